// Part of element.h: how numbers enter and leave the limbs of a compiled prime.
//
// src/native/proof checks every function for all values that its types allow. So nothing can
// overflow, provided that C only moves whole elements, or loads numbers below 2^FE_BITS.
#pragma once

#include "modular/limbs.h"

_Static_assert(FE_BITS <= MODULUS_MAX_BITS, "the prime does not fit a number");

static const modulus fe_prime = {{FE_PRIME}, FE_BITS};

// Fills one lane of the limbs of a factor or of a term. x must be below 2^FE_BITS.
static inline void fe_load_lane(word limbs[FE_WORDS], unsigned lane, const number *x) {
    uint64_t serial[FE_LIMBS];
    number_to_limbs(serial, FE_LIMBS, FE_RADIX, x);
    FOR_EACH_LIMB (i)
        LIMB(limbs, i, lane) = serial[i];
}

// The canonical number in one lane.
ALWAYS_INLINE void fe_reduce_lane(number *out, const word limbs[FE_WORDS], unsigned lane) {
    uint64_t serial[FE_LIMBS];
    FOR_EACH_LIMB (i)
        serial[i] = LIMB(limbs, i, lane);
    limbs_reduce(out, serial, FE_LIMBS, FE_RADIX, &fe_prime);
}

// The same out of line, for callers that are long enough not to notice.
FE_FUNCTION void fe_store_lane(number *out, const word limbs[FE_WORDS], unsigned lane) {
    fe_reduce_lane(out, limbs, lane);
}
