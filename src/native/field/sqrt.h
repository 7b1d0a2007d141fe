// Constant-time square roots, for p = 3 mod 4 or p = 5 mod 8.
#pragma once

#include "field/table.h"

// Returns 1 and the even x with v x^2 = u, if there is one. Else it returns 0, and the even x with
// v x^2 = zeta u, or 0 if v is. u and v are below p. This is SQRT_RATIO_M1 of RFC 9496.
uint64_t field_sqrt_ratio(const field_table *field, number *x, const number *u, const number *v);
