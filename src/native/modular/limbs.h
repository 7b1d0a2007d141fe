// Between a number and limbs of up to 64 bits. Inline, since most of the work folds away where the
// layout and the modulus are constants.
#pragma once

#include "modular/number.h"
#include "secret/mask.h"

// Cuts the low count * radix bits of x into limbs.
ALWAYS_INLINE void number_to_limbs(uint64_t *limbs, unsigned count, unsigned radix,
                                   const number *x) {
    FOR_UNROLLED (i, count)
        limbs[i] = number_word_at(x, radix * i) & UINT64_MAX >> (64 - radix);
}

// The sum of limbs[i] * 2^(radix * i), which must fit a number. A limb may have any value.
ALWAYS_INLINE void number_from_limbs(number *out, const uint64_t *limbs, unsigned count,
                                     unsigned radix) {
    // `pending` is what the limbs so far add from word w up. Each limb lies within two words of
    // there.
    wide pending = 0, above = 0;
    unsigned w = 0;
    FOR_UNROLLED (i, count) {
        if (radix * i / 64 > w) {
            out->word[w++] = (uint64_t)pending;
            pending = (pending >> 64) + above;
            above = 0;
        }
        pending += limbs[i] << radix * i % 64;
        above += limbs[i] >> 1 >> (63 - radix * i % 64);
    }
    for (; w < NUMBER_WORDS; w++, above = 0) {
        out->word[w] = (uint64_t)pending;
        pending = (pending >> 64) + above;
    }
}

// The same sum, reduced modulo a prime of the generator's table.
//
// The generator ensures radix * (count - 1) < bits, so the sum is below 2^(bits + 64) and
// q = sum >> bits is one word. It also ensures 2^bits - p < 2^(bits - 65), so sum - q p < 2 p.
ALWAYS_INLINE void limbs_reduce(number *out, const uint64_t *limbs, unsigned count, unsigned radix,
                                const modulus *p) {
    const unsigned words = p->bits / 64 + 1; // enough for 2 p
    number sum, below_2p, below_p;
    number_from_limbs(&sum, limbs, count, radix);
    number_subtract_multiple(&below_2p, &sum, p, number_word_at(&sum, p->bits), words);
    const uint64_t negative =
        mask_if_odd(number_subtract_multiple(&below_p, &below_2p, p, 1, words));
    FOR_UNROLLED (i, NUMBER_WORDS)
        out->word[i] = i < words ? choose(negative, below_2p.word[i], below_p.word[i]) : 0;
}
