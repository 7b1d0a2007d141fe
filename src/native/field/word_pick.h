// A look-up for every lane at once. All 16 limbs are read into registers, and the choice is made
// there, so that no address depends on an index.
#pragma once

#include "field/word.h"

#if FE_RADIX <= 32
typedef uint32_t pick_limb;
#else
typedef uint64_t pick_limb;
#endif

// Each lane gets limbs[index], for its own index below 16. The limbs are aligned to 64 bytes.
ALWAYS_INLINE word pick(const pick_limb limbs[16], word index);

#if defined(FE_EMULATED)
ALWAYS_INLINE word pick(const pick_limb limbs[16], word index) {
    word found = WORD(0);
    for (unsigned lane = 0; lane < FE_LANES; lane++)
        for (unsigned i = 0; i < 16; i++)
            found[lane] |= limbs[i] & ~mask_if_nonzero(index[lane] ^ i);
    return found;
}
#elif defined(__aarch64__)
#include <arm_neon.h>

// The indices of a lane's four bytes, and then four that are out of range, which give zeros.
ALWAYS_INLINE word pick(const pick_limb limbs[16], word index) {
    const uint8x16x4_t table = vld1q_u8_x4((const uint8_t *)limbs);
    word bytes = index << 2 | index << 10;
    bytes = (bytes | bytes << 16) + UINT64_C(0xffffffff03020100);
    FOR_UNROLLED (half, 2)
        ((uint8x16_t *)&bytes)[half] = vqtbl4q_u8(table, ((uint8x16_t *)&bytes)[half]);
    return bytes;
}
#elif FE_LANES == 4
#include <immintrin.h>

ALWAYS_INLINE word pick(const pick_limb limbs[16], word index) {
    const word low = (word)_mm256_permutevar8x32_epi32(((const __m256i *)limbs)[0], (__m256i)index);
    const word high =
        (word)_mm256_permutevar8x32_epi32(((const __m256i *)limbs)[1], (__m256i)index);
    const word if_high = -(index >> 3) >> 32;
    return (high & if_high) | (low & (if_high ^ UINT32_MAX));
}
#else
#include <immintrin.h>

ALWAYS_INLINE word pick(const pick_limb limbs[16], word index) {
    const __m512i *halves = (const __m512i *)limbs;
    return (word)_mm512_permutex2var_epi64(halves[0], (__m512i)index, halves[1]);
}
#endif
