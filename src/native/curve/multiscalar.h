// Sums of multiples, for public scalars only.
#pragma once

#include "curve/comb.h"

// The sum of k p over `count` terms, for integers k < 2^MODULUS_MAX_BITS. False if memory ran out.
bool multiscalar_vartime(const edwards_curve *curve, edwards_point *out, const number k[],
                         const edwards_point p[], size_t count);

// Sets to NULL the comb of each term that is quicker as part of multiscalar_vartime.
void multiscalar_drop_slow_combs(const comb_table *combs[], const number k[], size_t count,
                                 unsigned order_bits);
