// Key agreement by x-coordinates on a Weierstrass curve of prime order. Every byte string has the
// field's size, and everything is constant-time in those bytes.
#pragma once

#include "field/table.h"

typedef struct {
    const prime_table *prime;
    number coefficients[2]; // a and 4 b
} ephemeral_curve;

// y^2 = x^3 + a x + b, over a runtime_prime.
void ephemeral_init(ephemeral_curve *curve, const prime_table *prime, const number *a,
                    const number *b);

// Writes the x-coordinate of the clamped scalar times x, and returns whether it is nonzero.
// Infinity gives zero. x is from 1 to p - 1, and its point has odd order.
bool ephemeral_scalarmult(const ephemeral_curve *curve, uint8_t *out, const uint8_t *scalar,
                          const uint8_t *x);
