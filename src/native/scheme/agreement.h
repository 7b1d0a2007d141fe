// Key agreement on a Montgomery or an ephemeral curve. Every byte string has its `key_size`.
#pragma once

#include "scheme/family.h"

// Checks a public key, which is no secret, and gives its reduced form.
mont256_status agreement_read_key(const mont256_curve *curve, uint8_t *reduced, const uint8_t *key);

// On a Montgomery curve this needs its comb.
mont256_status agreement_public_key(const mont256_curve *curve, uint8_t *out,
                                    const uint8_t *scalar);

// A result of zeros is written, and is also a failure. On an ephemeral curve, u must be checked.
mont256_status agreement_exchange(const mont256_curve *curve, uint8_t *out, const uint8_t *scalar,
                                  const uint8_t *u);

// The same for at most BATCH_ROWS packed rows, or if `us` is NULL their public keys. Bit i of the
// result is set if row i is zeros.
uint64_t agreement_rows(const mont256_curve *curve, uint8_t *out, const uint8_t *scalars,
                        const uint8_t *us, size_t count);

// Both public keys are reduced, and `size` is at most what HKDF-SHA-512 gives.
mont256_status agreement_derive_key(const mont256_curve *curve, uint8_t *out, size_t size,
                                    const uint8_t *scalar, const uint8_t *own_key,
                                    const uint8_t *peer, span info, span salt);
