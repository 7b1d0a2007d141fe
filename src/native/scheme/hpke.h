// HPKE, from RFC 9180, without its ciphers: the KEMs, and the key schedule. docs/encryption.md
// describes the suites that are ours, and the hybrid KEMs.
#pragma once

#include "scheme/family.h"

#define MLKEM_SECRET_SIZE 32
#define HPKE_NONCE_SIZE 12
#define HPKE_MAX_KEY_SIZE 32

// The keys that one side has. The public ones are reduced, and all have the curve's `key_size`.
typedef struct {
    const mont256_curve *curve;
    const uint8_t *scalar, *own_key; // NULL for a sender that does not authenticate itself
    const uint8_t *peer;             // NULL for a recipient that does not know the sender
    const uint8_t *mlkem_secret;     // NULL unless the keys are hybrid, and then with no sender
    const comb_table *peer_comb;     // NULL unless the peer's key is precomputed
} kem_keys;

size_t kem_secret_size(const mont256_curve *curve, bool is_hybrid);

// `encapsulated` is the curve's part of what is sent. Encapsulating needs the curve's comb.
mont256_status kem_encapsulate(const kem_keys *keys, uint8_t *secret, uint8_t *encapsulated);
mont256_status kem_decapsulate(const kem_keys *keys, uint8_t *secret, const uint8_t *encapsulated);

// DeriveKeyPair
void kem_derive_key(const mont256_curve *curve, uint8_t *out, span ikm);

typedef struct {
    bool is_hybrid, has_sender;
    unsigned kdf_id;  // from 1 to 3, or 0 for the KEM's own
    unsigned aead_id; // from 1 to 3, or 0xffff to export only
    span info, psk, psk_id;
} hpke_options;

// What labels each input of HKDF.
typedef struct {
    hash_kind kind;
    uint8_t bytes[NAME_MAX_SIZE + 32];
    size_t size;
} hpke_suite;

typedef struct {
    hpke_suite suite;
    uint8_t secret[HASH_MAX_SIZE], context[1 + 2 * HASH_MAX_SIZE];
    uint8_t key[HPKE_MAX_KEY_SIZE], base_nonce[HPKE_NONCE_SIZE];
    size_t key_size;
} hpke_schedule;

void hpke_start(const mont256_curve *curve, hpke_schedule *out, const uint8_t *kem_secret,
                const hpke_options *options);
void hpke_nonce(const hpke_schedule *schedule, uint8_t *out, uint64_t sequence_number);

// `size` is at most what the suite's HKDF gives.
void hpke_export(const hpke_schedule *schedule, uint8_t *out, size_t size, span context);
