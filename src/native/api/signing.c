#include "api/steps.h"

// From a started state to the signature. `status` is that of the start.
static mont256_status finish_signing(signing *s, mont256_status status, uint8_t *signature,
                                     const api_message *message) {
    if (status == MONT256_OK)
        status = absorb_message(message, &s->nonce, NULL);
    if (status == MONT256_OK) {
        PROTECTED(DEEP_STACK, signing_commit(s));
        status = absorb_message(message, message->may_change ? NULL : &s->challenge, s);
    }
    if (status == MONT256_OK)
        PROTECTED(HASH_STACK, status = signing_respond(s, signature, message->may_change));
    wipe(s, sizeof *s);
    return status;
}

mont256_status api_sign(const mont256_curve *curve, uint8_t *signature, const secret_key *key,
                        signing_domain domain, const api_message *message) {
    signing local, *s = ROOM_TO_SIGN(message, &local);
    TRY(prepare_comb(curve));
    PROTECTED(HASH_STACK, signing_start(s, curve, key, domain));
    return finish_signing(s, MONT256_OK, signature, message);
}

mont256_status api_xeddsa_sign(const mont256_curve *curve, uint8_t *signature,
                               const secret_key *key, const uint8_t *random,
                               const api_message *message) {
    const mont256_curve *edwards = &curve->family->member[BIRATIONAL];
    mont256_status status;
    signing local, *s = ROOM_TO_SIGN(message, &local);
    TRY(prepare_comb(edwards));
    PROTECTED(DEEP_STACK, status = signing_start_xeddsa(s, edwards, key->scalar, random));
    return finish_signing(s, status, signature, message);
}

mont256_status api_read_verify_key(const mont256_curve *curve, edwards_point *point,
                                   const uint8_t *bytes) {
    return verifying_read_key(curve, point, bytes);
}

// The message may be secret, though its signature is not.
mont256_status api_challenge(const mont256_curve *curve, uint8_t *digest, const uint8_t *key,
                             const uint8_t *signature, signing_domain domain,
                             const api_message *message) {
    hash_state local, *hash = ROOM_TO_HASH(message, &local);
    verifying_start(hash, curve, domain, signature, key);
    const mont256_status status = absorb_message(message, hash, NULL);
    PROTECTED(HASH_STACK, hash_finish(hash, digest, 2 * curve->key_size));
    wipe(hash, sizeof *hash);
    return status;
}

mont256_status api_verify(const mont256_curve *curve, const verify_key *key,
                          const uint8_t *signature, signing_domain domain,
                          const api_message *message, verify_rules rules) {
    uint8_t digest[2 * KEY_MAX];
    TRY(prepare_comb(curve));
    TRY(api_challenge(curve, digest, key->bytes, signature, domain, message));
    return verifying_finish(curve, &key->decoded, signature, digest, rules);
}

mont256_status api_verify_many(const mont256_curve *curve, bool valid[], size_t count,
                               const eddsa_key keys[], const uint8_t *signatures,
                               const uint8_t *digests) {
    TRY(prepare_comb(curve));
    return verifying_many(curve, valid, count, keys, signatures, digests);
}

mont256_status api_xeddsa_verify(const mont256_curve *curve, const uint8_t *u,
                                 const uint8_t *signature, const api_message *message) {
    const mont256_curve *edwards = &curve->family->member[BIRATIONAL];
    verify_key key;
    TRY(verifying_convert_key(edwards, &key, u, signature));
    return api_verify(edwards, &key, signature, (signing_domain){NOTHING, false}, message,
                      RULES_OF_XEDDSA);
}
