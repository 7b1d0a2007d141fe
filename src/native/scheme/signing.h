// Signing by EdDSA, from RFC 8032, and by Signal's XEdDSA. The caller absorbs the message between
// the steps, so the message may come in pieces. Both schemes need the curve's comb.
#pragma once

#include "scheme/keys.h"
#include "scheme/verifying.h"

#define XEDDSA_RANDOM_SIZE 64

typedef struct {
    const mont256_curve *curve;
    signing_domain domain;
    hash_state nonce_start, nonce, challenge;
    uint8_t random[XEDDSA_RANDOM_SIZE]; // which ends the nonce's hash
    size_t random_size;
    uint8_t scalar[KEY_MAX], verify_key[KEY_MAX], nonce_digest[2 * KEY_MAX], R[KEY_MAX];
} signing;

// Step 1, after which `nonce` absorbs the message. XEdDSA's step 1 is on edwards25519, for a key on
// curve25519, and draws `random` from the system if that is NULL.
void signing_start(signing *s, const mont256_curve *curve, const secret_key *key,
                   signing_domain domain);
mont256_status signing_start_xeddsa(signing *s, const mont256_curve *curve, const uint8_t *scalar,
                                    const uint8_t *random);

// Step 2, after which `challenge` absorbs the message.
void signing_commit(signing *s);

// If the message changed between its two readings, one nonce would answer two challenges, and that
// gives away the key. So a message that can change is absorbed by this function, which hashes the
// nonce again from the very bytes that the challenge gets.
void signing_absorb_checked(signing *s, span piece);

// Step 3, which releases nothing if that check fails.
mont256_status signing_respond(signing *s, uint8_t *signature, bool is_checked);
