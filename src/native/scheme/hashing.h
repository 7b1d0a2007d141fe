// Hashing to curves, groups and scalars, from RFC 9380. It is constant-time in the message.
#pragma once

#include "scheme/family.h"

// Section 5.3, in two steps, between which the state absorbs the message. `dst` is not empty, and
// `size` is at most 255 digests of SHA-512.
void hashing_start(hash_state *state, const mont256_curve *curve);
void hashing_expand(hash_state *state, const mont256_curve *curve, uint8_t *out, size_t size,
                    span dst);

// Each of these can be that second step. On a group the result is an element. On a curve the result
// comes from `maps` applications of Elligator 2: two for hash_to_curve, and one for
// encode_to_curve.
void hashing_to_point(hash_state *state, const mont256_curve *curve, edwards_point *out, span dst,
                      unsigned maps);
void hashing_to_scalar(hash_state *state, const mont256_curve *curve, number *out, span dst);
