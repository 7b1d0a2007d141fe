// Part of element.h: how numbers enter and leave the limbs of a compiled prime.
#pragma once

#define FE_HAS_POINTS (FE_JOBS == 1)
#define FE_CALL(function, ...) ((void)field, (function)(__VA_ARGS__))

_Static_assert(FE_BITS <= MODULUS_MAX_BITS, "the prime does not fit a number");

static const modulus fe_prime = {{FE_PRIME}, FE_BITS};

// Fills one lane of the limbs of a factor or of a term. x must be below 2^FE_BITS.
static inline void fe_load_lane(const field_table *field, word limbs[FE_WORDS], unsigned lane,
                                const number *x) {
    (void)field;
    fe_cut_lane(limbs, lane, x);
}

// The canonical number in one lane.
ALWAYS_INLINE void fe_reduce_lane(number *out, const word limbs[FE_WORDS], unsigned lane) {
    uint64_t serial[FE_LIMBS];
    FOR_EACH_LIMB (i)
        serial[i] = LIMB(limbs, i, lane);
    limbs_reduce(out, serial, FE_LIMBS, FE_RADIX, &fe_prime);
}

// The same out of line, for callers that are long enough not to notice.
FE_FUNCTION void fe_store_lane(const field_table *field, number *out, const word limbs[FE_WORDS],
                               unsigned lane) {
    (void)field;
    fe_reduce_lane(out, limbs, lane);
}
