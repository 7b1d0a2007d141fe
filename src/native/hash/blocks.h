// What the hashes do to one block.
#pragma once

#include "modular/number.h"

// These take 64 and 128 bytes. SHA-256 keeps its words in the high halves of the state's.
void sha_256_compress(uint64_t state[8], const uint8_t *block);
void sha_512_compress(uint64_t state[8], const uint8_t *block);

void keccak_permute(uint64_t lanes[25]);

static inline uint64_t load_little_endian(const uint8_t *bytes) {
    uint64_t word;
    __builtin_memcpy(&word, bytes, sizeof word);
    return little_endian(word);
}
