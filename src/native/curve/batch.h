// Key agreement on a chunk of rows, which share one division. Each row's result is that of its
// function in montgomery.h, and everything is constant-time in the rows.
#pragma once

#include "curve/montgomery.h"

// All rows are packed, and `out` may be `scalars`. There are at most BATCH_ROWS.
row_verdicts batch_scalarmult(const montgomery_curve *curve, uint8_t *out, const uint8_t *scalars,
                              const uint8_t *us, size_t rows);

// The result has bit i set if row i of `out` is zero.
uint64_t batch_public_keys(const montgomery_curve *curve, uint8_t *out, const uint8_t *scalars,
                           size_t rows, const edwards_curve *birational, const comb_table *table);
