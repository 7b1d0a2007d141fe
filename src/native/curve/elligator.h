// Elligator 2 on a Montgomery curve, in constant time. Z is -1 if p = 3 mod 4, and else 2. Points
// are held on the birational Edwards curve, as in maps.h.
#pragma once

#include "curve/edwards.h"

// The sum of the maps of RFC 9380, section 6.7.1, of one or two numbers below p.
void elligator_map(const edwards_curve *birational, edwards_point *out, const number r[],
                   unsigned count);

// The u-coordinate of the map of one r. u and r have the field's size, and may be the same bytes. r
// is masked to p's length.
void elligator_map_to_u(const edwards_curve *birational, uint8_t *u, const uint8_t *r);

#define ELLIGATOR_RANDOM_BYTES 2

// Adds a random multiple of `torsion`, which generates the points of small order, to a point of
// prime order. If the sum's u is in the map's image, as half of all u are, this returns true and
// writes a representative of the field's size.
bool elligator_hide(const edwards_curve *birational, uint8_t *out, const edwards_point *p,
                    const edwards_point *torsion, const uint8_t random[ELLIGATOR_RANDOM_BYTES]);
