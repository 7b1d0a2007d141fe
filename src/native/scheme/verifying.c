#include "scheme/verifying.h"

#include <stdlib.h>

#include "curve/maps.h"
#include "field/formula.h"
#include "secret/random.h"

eddsa_curve eddsa_on(const mont256_curve *curve) {
    return (eddsa_curve){curve->edwards, curve_comb(curve), &curve->family->order};
}

// dom2 or dom4. Plain Ed25519, the one scheme on SHA-512, has none.
void eddsa_start_hash(hash_state *state, const mont256_curve *curve, signing_domain domain) {
    hash_start(state, curve->eddsa_hash);
    if (curve->eddsa_hash != SHA_512 || domain.is_prehashed || domain.context.size > 0)
        hash_absorb(state, JOINED(SPAN(curve->eddsa_prefix, curve->eddsa_prefix_size),
                                  ONE_BYTE(domain.is_prehashed), ONE_BYTE(domain.context.size),
                                  domain.context));
}

mont256_status verifying_read_key(const mont256_curve *curve, edwards_point *point,
                                  const uint8_t *bytes) {
    edwards_status status;
    edwards_decode(curve->edwards, point, &status, bytes, 0, 1);
    if (status != EDWARDS_DECODED)
        return status == EDWARDS_OFF_CURVE ? MONT256_KEY_OFF_CURVE : MONT256_KEY_NOT_CANONICAL;
    return edwards_has_small_order(curve->edwards, point) ? MONT256_KEY_OF_SMALL_ORDER : MONT256_OK;
}

// The specification's convert_mont. Signal's libraries put the sign in the top bit of S.
mont256_status verifying_convert_key(const mont256_curve *curve, verify_key *key, const uint8_t *u,
                                     const uint8_t *signature) {
    const field_table *field = curve->edwards->field;
    const size_t size = curve->key_size;
    fraction ratio = {.bottom = {{1}}};
    number_from_bytes(&ratio.top, u, 8 * (unsigned)scalar_size(curve));
    if (!number_is_reduced(&ratio.top, field->p))
        return XEDDSA_LARGE_KEY;
    ratio = maps_edwards_y(curve->edwards, &ratio);
    const number y = DIV(ratio.top, ratio.bottom);
    number_to_bytes(key->bytes, size, &y);
    key->bytes[size - 1] |= signature[2 * size - 1] & 0x80;
    key->decoded.comb = NULL;
    const mont256_status status = verifying_read_key(curve, &key->decoded.point, key->bytes);
    return status == MONT256_OK ? MONT256_OK : XEDDSA_KEY_ON_TWIST;
}

void verifying_start(hash_state *challenge, const mont256_curve *curve, signing_domain domain,
                     const uint8_t *R, const uint8_t *key) {
    eddsa_start_hash(challenge, curve, domain);
    hash_absorb(challenge, JOINED(SPAN(R, curve->key_size), SPAN(key, curve->key_size)));
}

static const mont256_status statuses[] = {
    [VERIFY_VALID] = MONT256_OK,
    [VERIFY_INVALID] = MONT256_BAD_SIGNATURE,
    [VERIFY_MALFORMED_R] = MONT256_MALFORMED_R,
    [VERIFY_MALFORMED_S] = MONT256_MALFORMED_S,
    [VERIFY_OUT_OF_MEMORY] = MONT256_OUT_OF_MEMORY,
};

// OpenSSL's Ed25519 has no cofactor. Its Ed448 has one, but cannot decode an R with x = 0.
static mont256_status verify_as_openssl(const eddsa_curve *e, const eddsa_key *key,
                                        const uint8_t *signature, const uint8_t *digest) {
    const field_table *field = e->curve->field;
    number S, y;
    if (!verify_read_response(e, &S, signature))
        return MONT256_MALFORMED_S;
    if (e->curve->a == -1)
        return statuses[verify_exactly(e, key, signature, &S, digest)];
    number_from_bytes(&y, signature, field->p->bits);
    if (EQUAL(SQUARE(y), NUMBER(1)))
        return REFUSED_BY_OPENSSL;
    return statuses[verify_one(e, key, signature, digest)];
}

// XEdDSA has no cofactor, and S need only be as short as the order.
static mont256_status verify_as_xeddsa(const eddsa_curve *e, const eddsa_key *key,
                                       const uint8_t *signature, const uint8_t *digest) {
    const size_t size = edwards_encoded_size(e->curve);
    number S;
    number_from_bytes(&S, signature + size, 8 * (unsigned)size - 1);
    if (number_word_at(&S, e->order->m.bits) != 0)
        return XEDDSA_LARGE_S;
    number_subtract_if_fits(&S, &e->order->m, 1);
    return statuses[verify_exactly(e, key, signature, &S, digest)];
}

mont256_status verifying_finish(const mont256_curve *curve, const eddsa_key *key,
                                const uint8_t *signature, const uint8_t *digest,
                                verify_rules rules) {
    const eddsa_curve e = eddsa_on(curve);
    if (rules == OUR_RULES)
        return statuses[verify_one(&e, key, signature, digest)];
    return (rules == RULES_OF_OPENSSL ? verify_as_openssl : verify_as_xeddsa)(&e, key, signature,
                                                                              digest);
}

mont256_status verifying_many(const mont256_curve *curve, bool valid[], size_t count,
                              const eddsa_key keys[], const uint8_t *signatures,
                              const uint8_t *digests) {
    enum { AT_ONCE = 256 / VERIFY_WEIGHT_BYTES }; // weights in one draw
    const eddsa_curve e = eddsa_on(curve);
    uint8_t *weights = calloc(count + AT_ONCE, VERIFY_WEIGHT_BYTES);
    mont256_status status = weights != NULL ? MONT256_OK : MONT256_OUT_OF_MEMORY;
    for (size_t i = 0; status == MONT256_OK && i < count; i += AT_ONCE)
        if (!system_random(weights + i * VERIFY_WEIGHT_BYTES, AT_ONCE * VERIFY_WEIGHT_BYTES))
            status = MONT256_NO_RANDOMNESS;
    if (status == MONT256_OK && !verify_many(&e, valid, count, keys, signatures, digests, weights))
        status = MONT256_OUT_OF_MEMORY;
    free(weights);
    return status;
}
