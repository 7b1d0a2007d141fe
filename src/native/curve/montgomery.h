// Key agreement as in RFC 7748, on any Montgomery curve. Every byte string is
// modulus_bytes(curve->field->p) long, and everything is constant-time in those bytes.
#pragma once

#include "curve/comb.h"

typedef struct {
    const prime_table *prime;
    const field_table *field; // the prime's
    number a24;
    unsigned cofactor;
} montgomery_curve;

// False unless A is below p, and the cofactor is 4 or 8.
bool montgomery_init(montgomery_curve *curve, const prime_table *table, const number *A,
                     unsigned cofactor);

void montgomery_clamp(const montgomery_curve *curve, number *k, const uint8_t *scalar);

// Writes u, and returns whether it is nonzero.
bool montgomery_encode(const montgomery_curve *curve, uint8_t *out, const number *u);

// Whether the proved exchange serves this curve: on a compiled prime, with a small a24.
bool montgomery_is_proved(const montgomery_curve *curve);

// Writes the u-coordinate of the clamped scalar times u.
row_verdicts montgomery_scalarmult(const montgomery_curve *curve, uint8_t *out,
                                   const uint8_t *scalar, const uint8_t *u);

// The same for a point of prime order, such as the base point, through the table of its image on
// the birational Edwards curve. It returns whether the result is nonzero.
bool montgomery_public_key(const montgomery_curve *curve, uint8_t *out, const uint8_t *scalar,
                           const edwards_curve *birational, const comb_table *table);

// The clamped scalar, modulo the curve's prime order.
void montgomery_reduce_scalar(const montgomery_curve *curve, number *out, const uint8_t *scalar,
                              const modulus *order);
