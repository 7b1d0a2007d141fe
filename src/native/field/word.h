// A word of FE_LANES lanes of 64 bits, on which C's operators act lane by lane. The rest is what
// the generator's C is written in.
#pragma once

#include "modular/number.h"
#include "secret/mask.h"

#if FE_LANES == 1
typedef uint64_t word;
#else
typedef uint64_t word __attribute__((vector_size(8 * FE_LANES)));
#endif

#define LANE(word, lane) (((uint64_t *)&(word))[lane])

// The same value in every lane.
#define WORD(value) ((word){0} + (uint64_t)(value))

#define FE_FUNCTION static __attribute__((noinline, unused))

// The assembly is the same on every system, so Windows calls it by the convention of System V.
#if defined(_WIN32) && defined(__x86_64__)
#define FE_ASSEMBLY __attribute__((sysv_abi))
#else
#define FE_ASSEMBLY
#endif

ALWAYS_INLINE word top_bit_mask(word bits) {
    for (unsigned lane = 0; lane < FE_LANES; lane++)
        LANE(bits, lane) = mask_if_negative(LANE(bits, lane));
    return bits;
}

ALWAYS_INLINE word select_word(word mask, word if_set, word if_clear) {
    return if_clear ^ (mask & (if_set ^ if_clear));
}
