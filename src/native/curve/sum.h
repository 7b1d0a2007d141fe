// Sums of multiples, some of whose points have a comb.
#pragma once

#include "curve/comb.h"

// A sum may overwrite all three arrays. Which terms have a comb is public.
typedef struct {
    size_t count; // at least 1
    number *k;
    edwards_point *p;
    const comb_table **combs; // of each point, or NULL
    unsigned excess;          // each k is below 2^excess times the prime order
} sum_terms;

#define MOST_EXCESS 3 // with which k reaches the number of points, as both cofactors divide 8

// Both are exact for points of any order, and give false if memory ran out. sum_of_multiples is
// constant-time in k and p.
bool sum_of_multiples(const edwards_curve *curve, edwards_point *out, sum_terms terms,
                      const modulus *order);
bool sum_of_multiples_vartime(const edwards_curve *curve, edwards_point *out, sum_terms terms,
                              const modulus *order);
