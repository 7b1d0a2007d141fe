// The vector instructions that C has no operator for, to test a vector target on any CPU.
#pragma once

#include "field/word.h"

#define FE_EMULATED

// For a function of thousands of calls, which optimising would only make slow to compile.
#ifdef __clang__
#define UNOPTIMISED __attribute__((optnone))
#else
#define UNOPTIMISED __attribute__((optimize("O0")))
#endif

#define LOW_52 ((UINT64_C(1) << 52) - 1)

FE_FUNCTION word multiply_halves(word x, word y) { return (x & UINT32_MAX) * (y & UINT32_MAX); }

FE_FUNCTION word multiply_signed_halves(word x, word y) {
    for (unsigned i = 0; i < FE_LANES; i++)
        x[i] = (uint64_t)((int64_t)(int32_t)x[i] * (int32_t)y[i]);
    return x;
}

FE_FUNCTION word add_low(word total, word x, word y) {
    for (unsigned i = 0; i < FE_LANES; i++)
        total[i] += x[i] * y[i] & LOW_52;
    return total;
}

FE_FUNCTION word add_high(word total, word x, word y) {
    for (unsigned i = 0; i < FE_LANES; i++)
        total[i] += (uint64_t)((wide)(x[i] & LOW_52) * (y[i] & LOW_52) >> 52);
    return total;
}

// Lane i takes lane order[i] of a, with no address that depends on the order.
FE_FUNCTION word permute_by(word order, word a) {
    word result = WORD(0);
    for (unsigned i = 0; i < FE_LANES; i++)
        for (unsigned lane = 0; lane < FE_LANES; lane++)
            result[i] |= a[lane] & ~mask_if_nonzero(order[i] ^ lane);
    return result;
}
