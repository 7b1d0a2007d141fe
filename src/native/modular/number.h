// Unsigned integers of one fixed size: the form in which values pass between modules.
// Values may be secret. Sizes, counts and bit positions are public.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define NUMBER_WORDS 10
#define NUMBER_BITS (64 * NUMBER_WORDS)

// The spare word holds what a reduction has yet to remove.
#define MODULUS_MAX_BITS (NUMBER_BITS - 64)
#define MODULUS_MAX_BYTES (MODULUS_MAX_BITS / 8)

#define ALWAYS_INLINE static inline __attribute__((always_inline))
#define FOR_UNROLLED(i, count) _Pragma("GCC unroll 80") for (unsigned i = 0; i < (count); i++)

__extension__ typedef unsigned __int128 wide;

typedef struct {
    uint64_t word[NUMBER_WORDS]; // least significant first
} number;

// Odd, public, and of exactly `bits` bits, at most MODULUS_MAX_BITS.
typedef struct {
    number value;
    unsigned bits;
} modulus;

// Converts a word to or from little-endian order.
static inline uint64_t little_endian(uint64_t word) {
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? word : __builtin_bswap64(word);
}

static inline size_t modulus_bytes(const modulus *m) { return (m->bits + 7) / 8; }

static inline uint64_t number_bit(const number *x, unsigned position) {
    return x->word[position / 64] >> (position % 64) & 1;
}

static inline void number_set_bit(number *x, unsigned position) {
    x->word[position / 64] |= UINT64_C(1) << (position % 64);
}

// 1 / m mod 2^64
uint64_t modulus_inverse_word(const modulus *m);

// The 64 bits of x from `position` up.
ALWAYS_INLINE uint64_t number_word_at(const number *x, unsigned position) {
    const unsigned i = position / 64, shift = position % 64;
    const uint64_t above = shift != 0 && i + 1 < NUMBER_WORDS ? x->word[i + 1] << (64 - shift) : 0;
    return x->word[i] >> shift | above;
}

// x div 2^shift, for a shift below 64.
static inline void number_shift_down(number *out, const number *x, unsigned shift) {
    for (unsigned w = 0; w < NUMBER_WORDS; w++)
        out->word[w] = number_word_at(x, 64 * w + shift);
}

// Reads ceil(bits / 8) little-endian bytes, and keeps the low `bits` bits.
void number_from_bytes(number *out, const uint8_t *bytes, unsigned bits);

// The same, clamped as in RFC 7748: a multiple of the cofactor, a power of 2, with its top bit set.
void number_clamp(number *out, const uint8_t *bytes, unsigned bits, unsigned cofactor);

void number_to_bytes(uint8_t *bytes, size_t size, const number *x);

// 1 if a = b, else 0.
uint64_t number_equal(const number *a, const number *b);
uint64_t bytes_equal(const uint8_t *a, const uint8_t *b, size_t size);

// out = mask ? if_set : if_clear
void number_choose(number *out, uint64_t mask, const number *if_set, const number *if_clear);

// These two wrap around at 2^NUMBER_BITS.
void number_add(number *out, const number *a, const number *b);
void number_subtract(number *out, const number *a, const number *b);

// 1 if x < m, else 0.
uint64_t number_is_reduced(const number *x, const modulus *m);

// The low `words` words of x - multiple * m, and the borrow out of them.
ALWAYS_INLINE uint64_t number_subtract_multiple(number *out, const number *x, const modulus *m,
                                                uint64_t multiple, unsigned words) {
    uint64_t carry = 0, borrow = 0;
    FOR_UNROLLED (i, words) {
        const wide product = (wide)m->value.word[i] * multiple + carry;
        const wide column = (wide)x->word[i] - (uint64_t)product - borrow;
        out->word[i] = (uint64_t)column;
        carry = (uint64_t)(product >> 64);
        borrow = (uint64_t)(column >> 64) & 1;
    }
    return borrow;
}

// Subtracts multiple * m from x, unless that would leave it negative.
void number_subtract_if_fits(number *x, const modulus *m, uint64_t multiple);
