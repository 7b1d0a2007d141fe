// FIPS 180-4, 6.2.2 and 6.4.2, which differ in the word, the count of rounds and the rotations.
#include "hash/blocks.h"
#include "hash_constants.h"

static const uint64_t round_constants[80] = SHA_2_ROUND_CONSTANTS;

// On words, or on vectors of them.
#define ROTATE(x, n) ((x) >> (n) | (x) << (8 * sizeof *w - (n)))
// The nested forms of three rotations, and of two and a shift. They take fewer copies.
#define BIG_SIGMA(x, i, j, k) ROTATE(ROTATE(ROTATE(x, (k) - (j)) ^ (x), (j) - (i)) ^ (x), i)
#define SMALL_SIGMA(x, i, j, k) (ROTATE(ROTATE(x, (j) - (i)) ^ (x), i) ^ (x) >> (k))
#define APPLY(sigma, x, ...) sigma(x, __VA_ARGS__)
#define SPREAD(...) __VA_ARGS__

// Instead of moving the eight variables along, round t takes them from rotated places.
#define V(i) v[((i) + 16 - t) % 8]
#define PAIR(i) (*(pair *)&w[first + t + (i)])

// The schedule runs 16 rounds ahead, on two words at a time in the vector unit.
#define DEFINE_COMPRESS(name, word, rounds, big_0, big_1, small_0, small_1)                        \
    void name(uint64_t state[8], const uint8_t *block) {                                           \
        typedef word pair __attribute__((vector_size(2 * sizeof(word)), aligned(1)));              \
        enum { SHIFT = 64 - 8 * sizeof(word), PER_LOAD = 8 / sizeof(word) };                       \
        word v[8], w[rounds];                                                                      \
        FOR_UNROLLED (i, 8)                                                                        \
            v[i] = (word)(state[i] >> SHIFT);                                                      \
        FOR_UNROLLED (i, 16) {                                                                     \
            const uint64_t loaded = load_little_endian(block + 8 * (i / PER_LOAD));                \
            w[i] = (word)(__builtin_bswap64(loaded) << SHIFT * (i % PER_LOAD) >> SHIFT);           \
        }                                                                                          \
        for (size_t first = 0; first < (rounds); first += 16) {                                    \
            FOR_UNROLLED (t, 16) {                                                                 \
                const word k = (word)(round_constants[first + t] >> SHIFT);                        \
                const word choice = V(6) ^ (V(4) & (V(5) ^ V(6)));                                 \
                const word majority = V(1) ^ ((V(0) ^ V(1)) & (V(1) ^ V(2)));                      \
                if (t % 2 == 0 && first + 16 < (rounds))                                           \
                    PAIR(16) = PAIR(0) + APPLY(SMALL_SIGMA, PAIR(1), SPREAD small_0) + PAIR(9) +   \
                               APPLY(SMALL_SIGMA, PAIR(14), SPREAD small_1);                       \
                V(7) += k + w[first + t] + choice + APPLY(BIG_SIGMA, V(4), SPREAD big_1);          \
                V(3) += V(7);                                                                      \
                V(7) += majority + APPLY(BIG_SIGMA, V(0), SPREAD big_0);                           \
            }                                                                                      \
        }                                                                                          \
        FOR_UNROLLED (i, 8)                                                                        \
            state[i] += (uint64_t)v[i] << SHIFT;                                                   \
    }

DEFINE_COMPRESS(sha_256_compress, uint32_t, 64, (2, 13, 22), (6, 11, 25), (7, 18, 3), (17, 19, 10))
DEFINE_COMPRESS(sha_512_compress, uint64_t, 80, (28, 34, 39), (14, 18, 41), (1, 8, 7), (19, 61, 6))
