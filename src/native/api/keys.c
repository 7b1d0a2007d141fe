#include "scheme/keys.h"

#include "api/steps.h"
#include "scheme/points.h"

mont256_status api_key_from_seed(const mont256_curve *curve, secret_key *key, edwards_point *point,
                                 const uint8_t *seed) {
    mont256_status status;
    if (is_edwards(curve))
        TRY(prepare_comb(curve));
    PROTECTED(is_edwards(curve) ? DEEP_STACK : HASH_STACK,
              status = key_from_seed(curve, key, point, seed));
    return status;
}

mont256_status api_key_from_expanded(const mont256_curve *curve, secret_key *key,
                                     edwards_point *point, const number *scalar,
                                     const uint8_t *nonce_key) {
    mont256_status status;
    TRY(prepare_comb(curve));
    PROTECTED(DEEP_STACK, status = key_from_expanded(curve, key, point, scalar, nonce_key));
    return status;
}

mont256_status api_key_from_ikm(const mont256_curve *curve, secret_key *key, span ikm) {
    uint8_t derived[KEY_MAX];
    PROTECTED(HASH_STACK, kem_derive_key(curve, derived, ikm));
    const mont256_status status = api_key_from_seed(curve, key, NULL, derived);
    wipe(derived, sizeof derived);
    return status;
}

mont256_status api_key_of_hybrid(const mont256_curve *curve, secret_key *key, uint8_t *mlkem_seed,
                                 const uint8_t *seed) {
    mont256_status status;
    PROTECTED(HASH_STACK, status = key_of_hybrid(curve, key, mlkem_seed, seed));
    return status;
}

mont256_status api_key_hidden(const mont256_curve *curve, secret_key *key,
                              uint8_t *representative) {
    mont256_status status;
    TRY(prepare_comb(curve));
    PROTECTED(DEEP_STACK, status = point_hide_new_key(curve, key, representative));
    return status;
}

void api_key_to_private(const mont256_curve *curve, secret_key *out, const secret_key *key) {
    PROTECTED(HASH_STACK, key_to_private(curve, out, key));
}

void api_key_to_scalar(const mont256_curve *curve, number *out, const secret_key *key) {
    PROTECTED(HASH_STACK, key_to_scalar(curve, out, key));
}

bool api_key_equal(const mont256_curve *curve, const secret_key *a, const secret_key *b) {
    bool is_equal;
    PROTECTED(HASH_STACK, is_equal = key_equal(curve, a, b));
    return is_equal;
}
