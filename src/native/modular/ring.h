// Constant-time arithmetic modulo an odd number that is known at run time. Operands and results are
// below the modulus, and a result may be any of its operands.
#pragma once

#include "modular/sized.h"

void modular_add(number *out, const number *a, const number *b, const modulus *m);
void modular_subtract(number *out, const number *a, const number *b, const modulus *m);

// A modulus with what Montgomery's multiplication needs, for R = 2^(64 words).
typedef struct {
    modulus m;
    sized_modulus sized;
    number r, r_squared; // mod m
} ring;

// m is odd, above 1, and of at most MODULUS_MAX_BITS bits.
void ring_init(ring *r, const number *m);

void ring_multiply(number *out, const number *a, const number *b, const ring *r);

// a b / R, for which a need only be below R.
void ring_montgomery(number *out, const number *a, const number *b, const ring *r);

// A little-endian integer of any size, reduced.
void ring_reduce_bytes(number *out, const uint8_t *bytes, size_t size, const ring *r);

// Cuts x, which has `words` words, into digits in base R. Gives the sum of each digit times its
// weight, divided by R.
void ring_weigh_digits(number *out, const number *x, unsigned words, const number weights[],
                       const ring *r);
