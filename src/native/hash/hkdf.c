#include "hash/hkdf.h"

static void start_padded(hash_state *state, hash_kind kind, const uint8_t *key, uint8_t pad) {
    uint8_t block[HASH_MAX_BLOCK];
    for (size_t i = 0; i < sizeof block; i++)
        block[i] = key[i] ^ pad;
    hash_start(state, kind);
    hash_absorb(state, JOINED(SPAN(block, hash_block_size(kind))));
}

void hmac_start(hmac_key *key, hash_kind kind, span bytes) {
    uint8_t padded[HASH_MAX_BLOCK] = {0};
    if (bytes.size > hash_block_size(kind))
        hash_of(kind, padded, hash_size(kind), JOINED(bytes));
    else if (bytes.size > 0)
        memcpy(padded, bytes.data, bytes.size);
    start_padded(&key->inner, kind, padded, 0x36);
    start_padded(&key->outer, kind, padded, 0x5c);
}

// `state` is the key's inner hash, which has absorbed the text.
static void finish(const hmac_key *key, hash_state *state, uint8_t *out) {
    const size_t size = hash_size(state->kind);
    hash_finish(state, out, size);
    *state = key->outer;
    hash_absorb(state, JOINED(SPAN(out, size)));
    hash_finish(state, out, size);
}

void hmac_of(const hmac_key *key, uint8_t *out, spans text) {
    hash_state state = key->inner;
    hash_absorb(&state, text);
    finish(key, &state, out);
}

void hkdf_expand(const hmac_key *key, uint8_t *out, size_t size, spans info) {
    const size_t digest_size = hash_size(key->inner.kind);
    uint8_t block[HASH_MAX_SIZE];
    for (size_t counter = 1, some = 0; size > 0; counter++, out += some, size -= some) {
        hash_state state = key->inner;
        hash_absorb(&state, JOINED(SPAN(block, some)));
        hash_absorb(&state, info);
        hash_absorb(&state, JOINED(ONE_BYTE(counter)));
        finish(key, &state, block);
        some = size < digest_size ? size : digest_size;
        memcpy(out, block, some);
    }
}
