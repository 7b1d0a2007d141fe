// The three kinds of secret key, from their seeds.
#pragma once

#include "scheme/family.h"

#define HYBRID_SEED_SIZE 32
#define MLKEM_SEED_SIZE 64

// Bytes that a kind does not use are zeros.
typedef struct {
    uint8_t seed[KEY_MAX]; // as it was given
    size_t seed_size;      // which is 0 for an expanded signing key
    uint8_t scalar[KEY_MAX];
    uint8_t nonce_key[KEY_MAX], verify_key[KEY_MAX]; // of a signing key
} secret_key;

// A private key, or on an Edwards curve a signing key. A seed of NULL is drawn from the system. A
// signing key needs the curve's comb, and also gives its public point.
mont256_status key_from_seed(const mont256_curve *curve, secret_key *key, edwards_point *point,
                             const uint8_t *seed);

mont256_status key_from_expanded(const mont256_curve *curve, secret_key *key, edwards_point *point,
                                 const number *scalar, const uint8_t *nonce_key);

// The curve's half of a hybrid key, and the seed of ML-KEM's half.
mont256_status key_of_hybrid(const mont256_curve *curve, secret_key *key, uint8_t *mlkem_seed,
                             const uint8_t *seed);

// A signing key's scalar, as a private key on its Montgomery curve.
void key_to_private(const mont256_curve *curve, secret_key *out, const secret_key *key);

// Modulo the order.
void key_to_scalar(const mont256_curve *curve, number *out, const secret_key *key);

bool key_equal(const mont256_curve *curve, const secret_key *a, const secret_key *b);
