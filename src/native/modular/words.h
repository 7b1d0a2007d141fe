// Constant-time sums modulo m, on the low `words` words of numbers that are below m. They are
// inline, for callers in which that count is a constant.
#pragma once

#include "modular/number.h"
#include "secret/mask.h"

#if defined(__x86_64__) && !defined(MONT256_MEMORY_SANITIZER)
#include <x86intrin.h>

// C cannot name the carry flag, so on x86-64 these four use it directly.
ALWAYS_INLINE void add_product(uint64_t column[3], uint64_t a, uint64_t b) {
    __asm__("mulq %4; addq %%rax, %0; adcq %%rdx, %1; adcq $0, %2"
            : "+&r"(column[0]), "+&r"(column[1]), "+&r"(column[2]), "+a"(a)
            : "rm"(b)
            : "rdx", "cc");
}

ALWAYS_INLINE void add_words(uint64_t column[3], uint64_t low, uint64_t middle, uint64_t high) {
    __asm__("addq %3, %0; adcq %4, %1; adcq %5, %2"
            : "+&r"(column[0]), "+&r"(column[1]), "+r"(column[2])
            : "r"(low), "r"(middle), "re"(high)
            : "cc");
}

typedef unsigned long long limb;
#define add_with_carry _addcarry_u64
#define subtract_with_borrow _subborrow_u64
#else
ALWAYS_INLINE void add_product(uint64_t column[3], uint64_t a, uint64_t b) {
    const wide low = (wide)a * b + column[0], high = (low >> 64) + column[1];
    column[0] = (uint64_t)low;
    column[1] = (uint64_t)high;
    column[2] += (uint64_t)(high >> 64);
}

ALWAYS_INLINE void add_words(uint64_t column[3], uint64_t low, uint64_t middle, uint64_t high) {
    const wide first = (wide)column[0] + low, second = (first >> 64) + column[1] + middle;
    column[0] = (uint64_t)first;
    column[1] = (uint64_t)second;
    column[2] += (uint64_t)(second >> 64) + high;
}

typedef uint64_t limb;

ALWAYS_INLINE uint8_t add_with_carry(uint8_t carry, limb a, limb b, limb *out) {
    const wide sum = (wide)a + b + carry;
    *out = (limb)sum;
    return (uint8_t)(sum >> 64);
}

ALWAYS_INLINE uint8_t subtract_with_borrow(uint8_t borrow, limb a, limb b, limb *out) {
    return add_with_carry(borrow ^ 1, a, ~b, out) ^ 1;
}
#endif

// out = x, plus m if the mask is set.
ALWAYS_INLINE void add_back(number *out, const limb *x, uint64_t mask, const number *m,
                            unsigned words) {
    limb masked[NUMBER_WORDS];
    uint8_t carry = 0;
    FOR_UNROLLED (i, words)
        masked[i] = opaque(m->word[i] & mask); // or the masking would interrupt the carry chain
    FOR_UNROLLED (i, words)
        carry = add_with_carry(carry, x[i], masked[i], (limb *)&out->word[i]);
}

// x + top R, which is below 2 m, reduced.
ALWAYS_INLINE void reduce_once(number *out, limb *x, uint64_t top, const number *m,
                               unsigned words) {
    uint8_t borrow = 0;
    FOR_UNROLLED (i, words)
        borrow = subtract_with_borrow(borrow, x[i], m->word[i], &x[i]);
    add_back(out, x, opaque(top - borrow), m, words);
}

ALWAYS_INLINE void words_add(number *out, const number *a, const number *b, const number *m,
                             unsigned words) {
    limb sum[NUMBER_WORDS];
    uint8_t carry = 0;
    FOR_UNROLLED (i, words)
        carry = add_with_carry(carry, a->word[i], b->word[i], &sum[i]);
    reduce_once(out, sum, carry, m, words);
}

ALWAYS_INLINE void words_subtract(number *out, const number *a, const number *b, const number *m,
                                  unsigned words) {
    limb difference[NUMBER_WORDS];
    uint8_t borrow = 0;
    FOR_UNROLLED (i, words)
        borrow = subtract_with_borrow(borrow, a->word[i], b->word[i], &difference[i]);
    add_back(out, difference, mask_if_odd(borrow), m, words);
}

ALWAYS_INLINE void words_clear_above(number *x, unsigned words) {
    for (unsigned i = words; i < NUMBER_WORDS; i++)
        x->word[i] = 0;
}
