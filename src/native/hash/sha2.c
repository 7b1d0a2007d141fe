// FIPS 180-4, 6.2.2 and 6.4.2, which differ in the word, the count of rounds and the rotations.
#include "hash/blocks.h"
#include "hash_constants.h"

static const uint64_t round_constants[80] = SHA_2_ROUND_CONSTANTS;

// On words, or on vectors of them.
#define ROTATE(x, n) ((x) >> (n) | (x) << (8 * sizeof *w - (n)))
#define BIG_SIGMA(x, i, j, k) (ROTATE(x, i) ^ ROTATE(x, j) ^ ROTATE(x, k))
#define SMALL_SIGMA(x, i, j, k) (ROTATE(x, i) ^ ROTATE(x, j) ^ (x) >> (k))
#define APPLY(sigma, x, ...) sigma(x, __VA_ARGS__)
#define SPREAD(...) __VA_ARGS__

// Instead of moving the eight variables along, round t takes them from rotated places.
#define V(i) v[((i) + 16 - t) % 8]
// Words i and i + 1 of the schedule, counted from the even round at or before t.
#define EVEN_PAIR(i) pairs[(t + (i)) / 2 % 8]
#define ODD_PAIR(i) ((pair){EVEN_PAIR((i) - 1)[1], EVEN_PAIR((i) + 1)[0]})

// The schedule runs 16 rounds ahead, on two words at a time in vector registers.
#define DEFINE_COMPRESS(name, word, rounds, big_0, big_1, small_0, small_1)                        \
    void name(uint64_t state[8], const uint8_t *block) {                                           \
        typedef word pair __attribute__((vector_size(2 * sizeof(word))));                          \
        enum { SHIFT = 64 - 8 * sizeof(word), PER_LOAD = 8 / sizeof(word) };                       \
        word v[8], w[16];                                                                          \
        pair pairs[8];                                                                             \
        FOR_UNROLLED (i, 8)                                                                        \
            v[i] = (word)(state[i] >> SHIFT);                                                      \
        FOR_UNROLLED (i, 16) {                                                                     \
            const uint64_t loaded = load_little_endian(block + 8 * (i / PER_LOAD));                \
            w[i] = (word)(__builtin_bswap64(loaded) << SHIFT * (i % PER_LOAD) >> SHIFT);           \
        }                                                                                          \
        FOR_UNROLLED (i, 8)                                                                        \
            pairs[i] = (pair){w[2 * i], w[2 * i + 1]};                                             \
        for (size_t first = 0; first < (rounds); first += 16) {                                    \
            FOR_UNROLLED (t, 16) {                                                                 \
                const word k = (word)(round_constants[first + t] >> SHIFT);                        \
                const word choice = V(6) ^ (V(4) & (V(5) ^ V(6)));                                 \
                const word majority = V(1) ^ ((V(0) ^ V(1)) & (V(1) ^ V(2)));                      \
                V(7) += k + w[t] + choice + APPLY(BIG_SIGMA, V(4), SPREAD big_1);                  \
                if (t % 2 == 1 && first + 16 < (rounds)) {                                         \
                    EVEN_PAIR(0) += APPLY(SMALL_SIGMA, ODD_PAIR(1), SPREAD small_0) +              \
                                    ODD_PAIR(9) +                                                  \
                                    APPLY(SMALL_SIGMA, EVEN_PAIR(14), SPREAD small_1);             \
                    __builtin_memcpy(&w[t - 1], &EVEN_PAIR(0), sizeof(pair));                      \
                }                                                                                  \
                V(3) += V(7);                                                                      \
                V(7) += majority + APPLY(BIG_SIGMA, V(0), SPREAD big_0);                           \
            }                                                                                      \
        }                                                                                          \
        FOR_UNROLLED (i, 8)                                                                        \
            state[i] += (uint64_t)v[i] << SHIFT;                                                   \
    }

DEFINE_COMPRESS(sha_256_compress, uint32_t, 64, (2, 13, 22), (6, 11, 25), (7, 18, 3), (17, 19, 10))
DEFINE_COMPRESS(sha_512_compress, uint64_t, 80, (28, 34, 39), (14, 18, 41), (1, 8, 7), (19, 61, 6))
