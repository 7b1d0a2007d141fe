// The maps within a family, constant-time and defined on every point.
//
// A point of the Montgomery curve is held as its image on the birational Edwards curve, so the
// 4-isogeny and its dual both run between two Edwards curves with the same a.
#pragma once

#include "curve/edwards.h"

// In each function, `curve` may be either Edwards curve of the family.

// The u-coordinate of a point of the birational curve. Its bottom is 0 at infinity.
fraction maps_montgomery_u(const edwards_curve *curve, const edwards_point *p);

// The reverse, as far as u can tell: the y-coordinate.
fraction maps_edwards_y(const edwards_curve *curve, const fraction *u);

// Between the birational curve and the coordinates of a Montgomery point other than infinity.
edwards_point maps_from_montgomery(const edwards_curve *curve, const number *u, const number *v);
void maps_to_montgomery(const edwards_curve *curve, number *u, number *v, const edwards_point *p);

// One after the other, these two multiply by 4.
void maps_from_isogenous(const edwards_curve *curve, edwards_point *out, const edwards_point *p);
void maps_to_isogenous(const edwards_curve *curve, edwards_point *out, const edwards_point *p);
