// The hashes of FIPS 180-4 and FIPS 202 that the schemes use. They are constant-time, and their
// whole state is the caller's, who can wipe it.
#pragma once

#include "hash/span.h"

typedef enum { SHAKE256, SHA3_256, SHA_256, SHA_384, SHA_512 } hash_kind;

#define HASH_MAX_SIZE 64
#define HASH_MAX_BLOCK 136

typedef struct {
    hash_kind kind;
    size_t filled;  // bytes of `block`
    uint64_t total; // bytes so far
    uint64_t word[25];
    uint8_t block[HASH_MAX_BLOCK];
} hash_state;

// The size of a digest. Not for SHAKE256, whose output has any size.
size_t hash_size(hash_kind kind);
size_t hash_block_size(hash_kind kind);

void hash_start(hash_state *state, hash_kind kind);
void hash_absorb(hash_state *state, spans text);

// The first `size` bytes of the digest. The state is then spent.
void hash_finish(hash_state *state, uint8_t *out, size_t size);

// Starts, absorbs and finishes in one call.
void hash_of(hash_kind kind, uint8_t *out, size_t size, spans text);
