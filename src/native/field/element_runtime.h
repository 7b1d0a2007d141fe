// What the formulas for any prime are written in: Montgomery's arithmetic modulo the m of a ring.
// An element x is held as x R mod m, in the low words of a number. The other words mean nothing.
#pragma once

#define FE_AT_RUN_TIME
#define FE_LIMBS NUMBER_WORDS
#define FE_WORDS FE_LIMBS
#define FE_PRIME_MOD_4 0
#define FE_RADIX 64
#define FE_LANES 1
#define FE_ACROSS_LANES 0

#include "field/word.h"
#include "modular/ring.h"

typedef union {
    word limb[FE_LIMBS];
    number value;
} fe_term, fe_factor;

typedef struct {
    word limb[1];
} fe_small, fe_bits;

// x is below R.
static inline void fe_load_lane(const ring *m, word limbs[FE_LIMBS], unsigned lane,
                                const number *x) {
    (void)lane;
    number *out = (number *)limbs;
    *out = *x;
    m->sized.multiply(out, out, &m->r_squared, &m->sized);
}

static inline void fe_store_lane(const ring *m, number *out, const word limbs[FE_LIMBS],
                                 unsigned lane) {
    (void)lane;
    *out = (number){{1}};
    m->sized.multiply(out, (const number *)limbs, out, &m->sized);
}

static inline void fe_product(const ring *m, fe_term *out, const fe_term *a, const fe_term *b) {
    m->sized.multiply(&out->value, &a->value, &b->value, &m->sized);
}

static inline void fe_square(const ring *m, fe_term *out, const fe_term *a) {
    m->sized.square(&out->value, &a->value, &m->sized);
}

static inline void fe_sum(const ring *m, fe_term *out, const fe_term *a, const fe_term *b) {
    m->sized.add(&out->value, &a->value, &b->value, &m->sized);
}

static inline void fe_difference(const ring *m, fe_term *out, const fe_term *a, const fe_term *b) {
    m->sized.subtract(&out->value, &a->value, &b->value, &m->sized);
}

static inline void fe_copy(const ring *m, fe_term *out, const fe_term *a) {
    (void)m;
    *out = *a;
}

// By the top bit.
static inline void fe_select(const ring *m, fe_term *out, const fe_bits *bits,
                             const fe_term *if_set, const fe_term *if_clear) {
    const word mask = top_bit_mask(bits->limb[0]);
    for (unsigned i = 0; i < m->sized.words; i++)
        out->limb[i] = select_word(mask, if_set->limb[i], if_clear->limb[i]);
}

// `out` gets the bits as they were, and the next takes the top one's place.
static inline void fe_take_top_bit(const ring *m, fe_bits *out, fe_bits *bits) {
    (void)m;
    *out = *bits;
    bits->limb[0] <<= 1;
}
