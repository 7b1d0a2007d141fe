// Multiplication of a fixed point, by Hamburg's signed all-bits-set combs.
#pragma once

#include <assert.h>

#include "curve/edwards.h"

// 65 teeth, 8 bits apart, just span the largest order of the catalog.
#define MOST_COMBS 13
#define COMB_TEETH 5
static_assert(COMB_ENTRIES == 1 << (COMB_TEETH - 1), "one tooth gives the sign");

typedef struct {
    modulus order;           // the curve's prime order
    unsigned count, spacing; // of the combs, and of their teeth in bits
    comb_entries combs[MOST_COMBS];
    work_addend base_and_identity[2];
} comb_table;

static_assert(sizeof(comb_table) <= 80 * 1024, "the table is larger than documented");

// The base may have any order. Constant-time in the base.
void comb_build(const edwards_curve *curve, comb_table *table, const edwards_point *base,
                const modulus *order);

// k times the base, for k below the order. comb_multiply is constant-time in k and in the base.
void comb_multiply(const edwards_curve *curve, edwards_point *out, const comb_table *table,
                   const number *k);
void comb_multiply_vartime(const edwards_curve *curve, edwards_point *out, const comb_table *table,
                           const number *k);

// The same for each of `rows` scalars, in constant time.
void comb_multiply_rows(const edwards_curve *curve, edwards_point out[], const comb_table *table,
                        const number k[], size_t rows);
