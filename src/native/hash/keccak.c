// Keccak-p[1600, 24], from section 3 of FIPS 202. Lane (x, y) is at x + 5 y.
#include "hash/blocks.h"
#include "hash_constants.h"

static const uint64_t round_constants[24] = KECCAK_ROUND_CONSTANTS;
static const uint8_t rotations[25] = KECCAK_ROTATIONS;

static inline uint64_t rotate(uint64_t lane, unsigned n) { return lane << n | lane >> (-n % 64); }

ALWAYS_INLINE void round_of(uint64_t *restrict out, const uint64_t *restrict in, unsigned round) {
    uint64_t parity[5], theta[5], row[5];
    FOR_UNROLLED (x, 5)
        parity[x] = in[x] ^ in[x + 5] ^ in[x + 10] ^ in[x + 15] ^ in[x + 20];
    FOR_UNROLLED (x, 5)
        theta[x] = parity[(x + 4) % 5] ^ rotate(parity[(x + 1) % 5], 1);
    FOR_UNROLLED (y, 5) {
        FOR_UNROLLED (x, 5) {
            const unsigned column = (x + 3 * y) % 5, source = column + 5 * x; // pi
            row[x] = rotate(in[source] ^ theta[column], rotations[source]);   // rho
        }
        FOR_UNROLLED (x, 5)
            out[x + 5 * y] = row[x] ^ (~row[(x + 1) % 5] & row[(x + 2) % 5]); // chi
    }
    out[0] ^= round_constants[round]; // iota
}

void keccak_permute(uint64_t lanes[25]) {
    uint64_t other[25];
    for (unsigned round = 0; round < 24; round += 2) {
        round_of(other, lanes, round);
        round_of(lanes, other, round + 1);
    }
}
