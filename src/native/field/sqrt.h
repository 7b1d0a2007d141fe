// Constant-time square roots, for p = 3 mod 4 or p = 5 mod 8.
#pragma once

#include "field/table.h"

// For each of at most MOST_JOBS fractions u / v, finds the even x with v x^2 = u, and sets that
// fraction's bit of the result. If there is no such x, the bit is clear, and x is the even root of
// v x^2 = zeta u, or 0 if v is 0. u and v are below p. This is SQRT_RATIO_M1 of RFC 9496.
uint64_t field_square_roots(const prime_table *prime, number x[], const fraction ratios[],
                            unsigned count);

// The same for one number.
uint64_t field_square_root(const prime_table *prime, number *x, number square);
