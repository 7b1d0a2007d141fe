// Verifying EdDSA, in variable time. A signature is valid if R and S are canonical, and the
// cofactor times R + k A - S B is the identity. Sizes are those of eddsa.h.
#pragma once

#include "curve/eddsa.h"

typedef enum {
    VERIFY_VALID,
    VERIFY_INVALID,
    VERIFY_MALFORMED_R,
    VERIFY_MALFORMED_S,
    VERIFY_OUT_OF_MEMORY
} verify_result;

typedef struct {
    edwards_point point;
    const comb_table *comb; // the point's, or NULL
} eddsa_key;

verify_result verify_one(const eddsa_curve *e, const eddsa_key *key, const uint8_t *signature,
                         const uint8_t *digest);

// The S of a signature, and whether it is below the order.
bool verify_read_response(const eddsa_curve *e, number *S, const uint8_t *signature);

// With no cofactor: whether R is the encoding of S B - k A. S is below the order.
verify_result verify_exactly(const eddsa_curve *e, const eddsa_key *key, const uint8_t *R,
                             const number *S, const uint8_t *digest);

#define VERIFY_WEIGHT_BYTES 16

// Sets valid[i] for each of `count` signatures. It checks sums of their equations, each times a
// random weight, so an invalid one passes with a chance below 2^-125. All arrays are packed. False
// if memory ran out.
bool verify_many(const eddsa_curve *e, bool valid[], size_t count, const eddsa_key keys[],
                 const uint8_t *signatures, const uint8_t *digests, const uint8_t *weights);
