// HMAC, from RFC 2104, and HKDF, from RFC 5869, on any hash of SHA-2.
#pragma once

#include "hash/hash.h"

#define HKDF_MAX_BLOCKS 255

// A key whose two padded blocks are already hashed.
typedef struct {
    hash_state inner, outer;
} hmac_key;

void hmac_start(hmac_key *key, hash_kind kind, span bytes);

// This is also HKDF's Extract, with the salt as the key. An empty salt is the RFC's default one.
void hmac_of(const hmac_key *key, uint8_t *out, spans text);

// `size` is at most HKDF_MAX_BLOCKS digests.
void hkdf_expand(const hmac_key *key, uint8_t *out, size_t size, spans info);
