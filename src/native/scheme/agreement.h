// Key agreement on a Montgomery or an ephemeral curve. Every byte string has its `key_size`.
#pragma once

#include "scheme/family.h"

// Checks a public key, which is no secret, and gives its reduced form.
mont256_status agreement_read_key(const mont256_curve *curve, uint8_t *reduced, const uint8_t *key);

// On a Montgomery curve this needs the curve's comb.
mont256_status agreement_public_key(const mont256_curve *curve, uint8_t *out,
                                    const uint8_t *scalar);

// For a reduced key on a Montgomery curve: its part of prime order, and that point's comb. A key on
// the twist has neither, and gives U_ON_TWIST.
mont256_status agreement_precompute(const mont256_curve *curve, edwards_point *point,
                                    comb_table *comb, const uint8_t *u);

// A result of zeros is written, and is also a failure. On an ephemeral curve, the caller must have
// checked u. The comb is that of agreement_precompute, or NULL.
mont256_status agreement_exchange(const mont256_curve *curve, uint8_t *out, const uint8_t *scalar,
                                  const uint8_t *u, const comb_table *comb);

// The same for at most BATCH_ROWS packed rows, or if `us` is NULL their public keys.
row_verdicts agreement_rows(const mont256_curve *curve, uint8_t *out, const uint8_t *scalars,
                            const uint8_t *us, size_t count);

// Both public keys are reduced, and `size` is at most what HKDF-SHA-512 gives.
mont256_status agreement_derive_key(const mont256_curve *curve, uint8_t *out, size_t size,
                                    const uint8_t *scalar, const uint8_t *own_key,
                                    const uint8_t *peer, const comb_table *comb, span info,
                                    span salt);
