#include "scheme/agreement.h"

#include "api/steps.h"

mont256_status api_read_public_key(const mont256_curve *curve, uint8_t *reduced,
                                   const uint8_t *key) {
    return agreement_read_key(curve, reduced, key);
}

mont256_status api_public_key(const mont256_curve *curve, uint8_t *out, const uint8_t *scalar) {
    mont256_status status;
    TRY(prepare_comb(curve));
    PROTECTED(DEEP_STACK, status = agreement_public_key(curve, out, scalar));
    return status;
}

mont256_status api_precompute_peer(const mont256_curve *curve, edwards_point *point,
                                   comb_table *comb, const uint8_t *u) {
    return agreement_precompute(curve, point, comb, u);
}

mont256_status api_exchange(const mont256_curve *curve, uint8_t *out, const uint8_t *scalar,
                            const uint8_t *u, const comb_table *comb) {
    mont256_status status;
    PROTECTED(comb ? DEEP_STACK : SINGLE_STACK,
              status = agreement_exchange(curve, out, scalar, u, comb));
    return status;
}

mont256_status api_derive_key(const mont256_curve *curve, uint8_t *out, size_t size,
                              const uint8_t *scalar, const uint8_t *own_key, const uint8_t *peer,
                              const comb_table *comb, span info, span salt) {
    mont256_status status;
    PROTECTED(DEEP_STACK, status = agreement_derive_key(curve, out, size, scalar, own_key, peer,
                                                        comb, info, salt));
    return status;
}

mont256_status api_encapsulate(const kem_keys *keys, uint8_t *secret, uint8_t *encapsulated) {
    mont256_status status;
    TRY(prepare_comb(keys->curve));
    PROTECTED(DEEP_STACK, status = kem_encapsulate(keys, secret, encapsulated));
    return status;
}

mont256_status api_decapsulate(const kem_keys *keys, uint8_t *secret, const uint8_t *encapsulated) {
    mont256_status status;
    PROTECTED(DEEP_STACK, status = kem_decapsulate(keys, secret, encapsulated));
    return status;
}

size_t api_kem_secret_size(const mont256_curve *curve, bool is_hybrid) {
    return kem_secret_size(curve, is_hybrid);
}

void api_hpke_start(const mont256_curve *curve, hpke_schedule *out, const uint8_t *kem_secret,
                    const hpke_options *options) {
    PROTECTED(HASH_STACK, hpke_start(curve, out, kem_secret, options));
}

void api_hpke_nonce(const hpke_schedule *schedule, uint8_t *out, uint64_t sequence_number) {
    PROTECTED(SCALAR_STACK, hpke_nonce(schedule, out, sequence_number));
}

size_t api_hpke_longest_export(const hpke_schedule *schedule) {
    return HKDF_MAX_BLOCKS * hash_size(schedule->suite.kind);
}

void api_hpke_export(const hpke_schedule *schedule, uint8_t *out, size_t size, span context) {
    PROTECTED(HASH_STACK, hpke_export(schedule, out, size, context));
}
