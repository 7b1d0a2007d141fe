// Scalars, points and elements as users make and read them, on any curve but an ephemeral one.
#pragma once

#include "scheme/keys.h"

// From at most KEY_MAX bytes, whose value must be below the order.
mont256_status scalar_read(const mont256_curve *curve, number *out, span bytes);
mont256_status scalar_random(const mont256_curve *curve, number *out); // never zero
mont256_status scalar_divide(const mont256_curve *curve, number *out, const number *a,
                             const number *b);

// Each top becomes the inverse of its bottom. On failure, *row is the first whose bottom is zero.
mont256_status scalar_invert_all(const mont256_curve *curve, fraction f[], size_t count,
                                 size_t *row);

// On an Edwards curve or a group, in its `key_size` bytes.
mont256_status point_decode(const mont256_curve *curve, edwards_point *out, const uint8_t *bytes);
void point_encode(const mont256_curve *curve, uint8_t *out, const edwards_point *p);

bool point_equal(const mont256_curve *curve, const edwards_point *p, const edwards_point *q);

// On a curve, with coordinates below p. On a Montgomery curve, a y of NULL takes the even one.
mont256_status point_from_coordinates(const mont256_curve *curve, edwards_point *out,
                                      const number *x, const number *y);
mont256_status point_to_coordinates(const mont256_curve *curve, number *x, number *y,
                                    const edwards_point *p);

// p becomes its part of prime order.
void point_remove_torsion(const mont256_curve *curve, edwards_point *p);

// A new private key and its representative, or NOT_HIDDEN for the half of all keys that have none.
// This needs the curve's comb.
mont256_status point_hide_new_key(const mont256_curve *curve, secret_key *key,
                                  uint8_t *representative);

// The public key that a representative stands for.
mont256_status point_reveal(const mont256_curve *curve, uint8_t *u, const uint8_t *representative);
