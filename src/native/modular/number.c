#include "modular/number.h"

#include <string.h>

#include "secret/mask.h"

// Each step of Newton's iteration doubles the correct bits. An odd number is its own inverse modulo
// 8, so the start has 3.
uint64_t modulus_inverse_word(const modulus *m) {
    const uint64_t odd = m->value.word[0];
    uint64_t inverse = odd;
    for (unsigned correct = 3; correct < 64; correct *= 2)
        inverse *= 2 - odd * inverse;
    return inverse;
}

void number_from_bytes(number *out, const uint8_t *bytes, unsigned bits) {
    *out = (number){{0}};
    memcpy(out->word, bytes, (bits + 7) / 8);
    for (unsigned i = 0; i < NUMBER_WORDS; i++)
        out->word[i] = little_endian(out->word[i]);
    out->word[bits / 64] &= (UINT64_C(1) << (bits % 64)) - 1;
}

void number_clamp(number *out, const uint8_t *bytes, unsigned bits, unsigned cofactor) {
    number_from_bytes(out, bytes, bits);
    out->word[0] &= -(uint64_t)cofactor;
    number_set_bit(out, bits - 1);
}

void number_to_bytes(uint8_t *bytes, size_t size, const number *x) {
    uint64_t words[NUMBER_WORDS];
    for (unsigned i = 0; i < NUMBER_WORDS; i++)
        words[i] = little_endian(x->word[i]);
    memcpy(bytes, words, size);
}

uint64_t number_equal(const number *a, const number *b) {
    uint64_t difference = 0;
    for (unsigned i = 0; i < NUMBER_WORDS; i++)
        difference |= a->word[i] ^ b->word[i];
    return ~mask_if_nonzero(difference) & 1;
}

uint64_t bytes_equal(const uint8_t *a, const uint8_t *b, size_t size) {
    uint64_t difference = 0;
    for (size_t i = 0; i < size; i++)
        difference = opaque(difference | (uint64_t)(a[i] ^ b[i]));
    return ~mask_if_nonzero(difference) & 1;
}

void number_choose(number *out, uint64_t mask, const number *if_set, const number *if_clear) {
    for (unsigned i = 0; i < NUMBER_WORDS; i++)
        out->word[i] = choose(mask, if_set->word[i], if_clear->word[i]);
}

// a + b if `flip` is 0, and a + ~b + 1 if it is all ones.
static void add_flipped(number *out, const number *a, const number *b, uint64_t flip) {
    wide sum = flip & 1;
    for (unsigned i = 0; i < NUMBER_WORDS; i++) {
        sum += (wide)a->word[i] + (b->word[i] ^ flip);
        out->word[i] = (uint64_t)sum;
        sum >>= 64;
    }
}

void number_add(number *out, const number *a, const number *b) { add_flipped(out, a, b, 0); }

void number_subtract(number *out, const number *a, const number *b) {
    add_flipped(out, a, b, UINT64_MAX);
}

uint64_t number_is_reduced(const number *x, const modulus *m) {
    number smaller = *x;
    number_subtract_if_fits(&smaller, m, 1);
    return number_equal(&smaller, x);
}

void number_subtract_if_fits(number *x, const modulus *m, uint64_t multiple) {
    number difference;
    // The top word of a modulus is zero, so the whole multiple fits a number.
    const uint64_t borrow = number_subtract_multiple(&difference, x, m, multiple, NUMBER_WORDS);
    number_choose(x, mask_if_odd(borrow), x, &difference);
}
