#include "hash/hash.h"

#include "hash/blocks.h"
#include "hash_constants.h"

#define RATE 136 // of SHAKE256, and of SHA3-256

static void keccak_absorb(uint64_t lanes[25], const uint8_t *block) {
    for (unsigned i = 0; i < RATE / 8; i++)
        lanes[i] ^= load_little_endian(block + 8 * i);
    keccak_permute(lanes);
}

static const struct {
    size_t size, block_size;
    void (*absorb)(uint64_t *state, const uint8_t *block);
    uint8_t first_of_padding;
    uint64_t start[8];
} kinds[] = {
    [SHAKE256] = {0, RATE, keccak_absorb, 0x1f, {0}},
    [SHA3_256] = {32, RATE, keccak_absorb, 0x06, {0}},
    [SHA_256] = {32, 64, sha_256_compress, 0x80, SHA_512_START},
    [SHA_384] = {48, 128, sha_512_compress, 0x80, SHA_384_START},
    [SHA_512] = {64, 128, sha_512_compress, 0x80, SHA_512_START},
};

size_t hash_size(hash_kind kind) { return kinds[kind].size; }

size_t hash_block_size(hash_kind kind) { return kinds[kind].block_size; }

void hash_start(hash_state *state, hash_kind kind) {
    *state = (hash_state){.kind = kind};
    memcpy(state->word, kinds[kind].start, sizeof kinds[kind].start);
}

static void absorb(hash_state *state, const uint8_t *data, size_t left) {
    const size_t block_size = hash_block_size(state->kind);
    state->total += left;
    for (size_t some; left > 0; left -= some, data += some) {
        const size_t room = block_size - state->filled;
        some = left < room ? left : room;
        if (some < block_size)
            memcpy(state->block + state->filled, data, some);
        state->filled = some < room ? state->filled + some : 0;
        if (some == room)
            kinds[state->kind].absorb(state->word, some < block_size ? state->block : data);
    }
}

void hash_absorb(hash_state *state, spans text) {
    for (size_t i = 0; i < text.count; i++)
        absorb(state, text.part[i].data, text.part[i].size);
}

static void store(uint8_t *bytes, uint64_t word) {
    word = little_endian(word);
    memcpy(bytes, &word, sizeof word);
}

// The last eighth of the last block holds the length in bits, which here fits one 64-bit word.
static void finish_sha_2(hash_state *state, uint8_t *out, size_t size) {
    const size_t block_size = hash_block_size(state->kind), word_size = block_size / 16;
    if (state->filled >= block_size - block_size / 8) {
        kinds[state->kind].absorb(state->word, state->block);
        memset(state->block, 0, block_size);
    }
    store(state->block + block_size - 8, __builtin_bswap64(8 * state->total));
    kinds[state->kind].absorb(state->word, state->block);
    for (unsigned i = 0; i < 8; i++)
        store(state->block + word_size * i, __builtin_bswap64(state->word[i]));
    memcpy(out, state->block, size);
}

static void finish_keccak(hash_state *state, uint8_t *out, size_t size) {
    state->block[RATE - 1] |= 0x80;
    keccak_absorb(state->word, state->block);
    for (;; out += RATE, size -= RATE) {
        for (unsigned i = 0; i < RATE / 8; i++)
            store(state->block + 8 * i, state->word[i]);
        memcpy(out, state->block, size < RATE ? size : RATE);
        if (size <= RATE)
            return;
        keccak_permute(state->word);
    }
}

void hash_finish(hash_state *state, uint8_t *out, size_t size) {
    memset(state->block + state->filled, 0, sizeof state->block - state->filled);
    state->block[state->filled] = kinds[state->kind].first_of_padding;
    (hash_block_size(state->kind) == RATE ? finish_keccak : finish_sha_2)(state, out, size);
}

void hash_of(hash_kind kind, uint8_t *out, size_t size, spans text) {
    hash_state state;
    hash_start(&state, kind);
    hash_absorb(&state, text);
    hash_finish(&state, out, size);
}
