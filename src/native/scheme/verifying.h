// Verifying EdDSA and XEdDSA, in variable time, and the hashes that signing shares. The caller
// absorbs the message, so it may come in pieces. A verdict needs the curve's comb.
#pragma once

#include "curve/verify.h"
#include "scheme/family.h"

#define CONTEXT_MAX_SIZE 255

typedef struct {
    span context;
    bool is_prehashed;
} signing_domain;

eddsa_curve eddsa_on(const mont256_curve *curve);
void eddsa_start_hash(hash_state *state, const mont256_curve *curve, signing_domain domain);

typedef enum { OUR_RULES, RULES_OF_OPENSSL, RULES_OF_XEDDSA } verify_rules;

typedef struct {
    eddsa_key decoded;
    uint8_t bytes[KEY_MAX];
} verify_key;

mont256_status verifying_read_key(const mont256_curve *curve, edwards_point *point,
                                  const uint8_t *bytes);

// The Edwards key of an X25519 public key, with the sign that the signature carries.
mont256_status verifying_convert_key(const mont256_curve *curve, verify_key *key, const uint8_t *u,
                                     const uint8_t *signature);

// The challenge's hash, which then absorbs the message.
void verifying_start(hash_state *challenge, const mont256_curve *curve, signing_domain domain,
                     const uint8_t *R, const uint8_t *key);

mont256_status verifying_finish(const mont256_curve *curve, const eddsa_key *key,
                                const uint8_t *signature, const uint8_t *digest,
                                verify_rules rules);

// By our rules. Signatures and their digests are packed.
mont256_status verifying_many(const mont256_curve *curve, bool valid[], size_t count,
                              const eddsa_key keys[], const uint8_t *signatures,
                              const uint8_t *digests);
