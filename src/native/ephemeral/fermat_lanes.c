// Eight candidates at a time, in limbs of 52 bits. R is at least 8 n, so x stays below 2 n without
// a subtraction: (2 x^2 + R n) / R < 2 n. A column is below 2^59.
#include "ephemeral/fermat.h"
#include "modular/limbs.h"

#define FE_LANES 8
#ifdef MONT256_EMULATE_IFMA
#include "field/word_emulated.h"

// Unrolled, the thousands of calls would only be slow to compile.
#undef FOR_UNROLLED
#define FOR_UNROLLED(i, count) for (unsigned i = 0; i < (count); i++)
#else
#include <immintrin.h>

#include "field/word.h"

// total + the low or the high 52 bits of (x mod 2^52) * (y mod 2^52)
ALWAYS_INLINE word add_low(word total, word x, word y) {
    return (word)_mm512_madd52lo_epu64((__m512i)total, (__m512i)x, (__m512i)y);
}

ALWAYS_INLINE word add_high(word total, word x, word y) {
    return (word)_mm512_madd52hi_epu64((__m512i)total, (__m512i)x, (__m512i)y);
}
#endif

#define RADIX 52
#define LIMBS_FOR(bits) (((bits) + 3 + RADIX - 1) / RADIX)
#define MOST_LIMBS LIMBS_FOR(FERMAT_MAX_BITS)

typedef struct {
    word n[MOST_LIMBS], x[MOST_LIMBS], exponent[NUMBER_WORDS], minus_inverse;
} chains;

// x = 2^bit x^2 / R
ALWAYS_INLINE void step(word x[], word bit, const chains *c, unsigned limbs) {
    word column[2 * MOST_LIMBS];
    FOR_UNROLLED (k, 2 * limbs) {
        word sum = WORD(0);
        FOR_UNROLLED (i, limbs) {
            if (2 * i < k && k - i < limbs)
                sum = add_low(sum, x[i], x[k - i]);
            if (2 * i + 1 < k && k - 1 - i < limbs)
                sum = add_high(sum, x[i], x[k - 1 - i]);
        }
        column[k] = (k % 2 ? add_high : add_low)(sum + sum, x[k / 2], x[k / 2]) << bit;
    }
    // Only the next q waits for this one, so its column takes the two products side by side.
    FOR_UNROLLED (i, limbs) {
        const word q = add_low(WORD(0), column[i], c->minus_inverse);
        const word carry =
            (column[i] + ((UINT64_C(1) << RADIX) - 1)) >> RADIX; // once column i is cleared
        column[i + 1] = add_low(column[i + 1], q, c->n[1]) + add_high(carry, q, c->n[0]);
        FOR_UNROLLED (j, limbs - 2)
            column[i + j + 2] =
                add_high(add_low(column[i + j + 2], q, c->n[j + 2]), q, c->n[j + 1]);
        column[i + limbs] = add_high(column[i + limbs], q, c->n[limbs - 1]);
    }
    word carry = WORD(0);
    FOR_UNROLLED (i, limbs) {
        x[i] = column[limbs + i] + carry; // the multiplier ignores the bits that carry on
        carry = x[i] >> RADIX;
    }
}

ALWAYS_INLINE void run(chains *c, unsigned bits, unsigned limbs) {
    word x[MOST_LIMBS];
    FOR_UNROLLED (i, limbs)
        x[i] = c->x[i];
    for (unsigned bit = bits - FERMAT_TOP_BITS; bit-- > 0;)
        step(x, c->exponent[bit / 64] >> bit % 64 & 1, c, limbs);
    FOR_UNROLLED (i, limbs)
        c->x[i] = x[i] & ((UINT64_C(1) << RADIX) - 1);
}

static void test_eight(bool passed[], const number n[], size_t count, unsigned bits) {
    const unsigned limbs = LIMBS_FOR(bits);
    chains c = {.minus_inverse = WORD(0)};
    for (size_t lane = 0; lane < count; lane++) {
        number exponent, start;
        fermat_prepare(&exponent, &start, &n[lane], bits, RADIX * limbs);
        for (unsigned i = 0; i < limbs; i++) {
            c.n[i][lane] = number_word_at(&n[lane], RADIX * i);
            c.x[i][lane] = number_word_at(&start, RADIX * i);
        }
        for (unsigned i = 0; i < NUMBER_WORDS; i++)
            c.exponent[i][lane] = exponent.word[i];
        c.minus_inverse[lane] = -modulus_inverse_word(&(modulus){n[lane], bits});
    }

#define CASE(size)                                                                                 \
    case size:                                                                                     \
        run(&c, bits, size);                                                                       \
        break;
    _Static_assert(LIMBS_FOR(FERMAT_MIN_BITS) == 3 && MOST_LIMBS == 11, "a size has no case");
    switch (limbs) { CASE(3) CASE(4) CASE(5) CASE(6) CASE(7) CASE(8) CASE(9) CASE(10) CASE(11) }

    for (size_t lane = 0; lane < count; lane++) {
        uint64_t serial[MOST_LIMBS];
        number x;
        for (unsigned i = 0; i < MOST_LIMBS; i++)
            serial[i] = c.x[i][lane];
        number_from_limbs(&x, serial, MOST_LIMBS, RADIX);
        number_subtract_if_fits(&x, &(modulus){n[lane], bits}, 1);
        passed[lane] = number_equal(&x, &(number){{1}});
    }
}

void fermat_in_lanes(bool passed[], const number n[], size_t count, unsigned bits) {
    for (size_t first = 0; first < count; first += FE_LANES)
        test_eight(passed + first, n + first, count - first < FE_LANES ? count - first : FE_LANES,
                   bits);
}
