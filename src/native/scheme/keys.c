#include "scheme/keys.h"

#include "secret/declassify.h"
#include "secret/random.h"

#define TOY_BITS 64 // Only an order this short has a real chance to divide a random key.

static const number zero = {{0}};

static bool take_seed(secret_key *key, const uint8_t *seed, size_t size) {
    *key = (secret_key){.seed_size = size};
    if (seed == NULL)
        return system_random(key->seed, size);
    memcpy(key->seed, seed, size);
    return true;
}

static mont256_status find_verify_key(const mont256_curve *curve, secret_key *key,
                                      edwards_point *point) {
    number k;
    key_to_scalar(curve, &k, key);
    comb_multiply(curve->edwards, point, curve_comb(curve), &k);
    edwards_encode(curve->edwards, key->verify_key, point);
    return declassify(number_equal(&k, &zero)) ? MONT256_ZERO_SIGNING_SCALAR : MONT256_OK;
}

// RFC 8032, 5.1.5 and 5.2.5.
static mont256_status expand_seed(const mont256_curve *curve, secret_key *key,
                                  edwards_point *point) {
    const size_t size = curve->key_size;
    uint8_t digest[2 * KEY_MAX];
    number clamped;
    hash_of(curve->eddsa_hash, digest, 2 * size, JOINED(SPAN(key->seed, size)));
    montgomery_clamp(&curve->family->ladder, &clamped, digest);
    number_to_bytes(key->scalar, scalar_size(curve), &clamped);
    memcpy(key->nonce_key, digest + size, size);
    return find_verify_key(curve, key, point);
}

static bool is_zero_on_a_toy(const mont256_curve *curve, const secret_key *key) {
    if (curve->form == EPHEMERAL || curve->family->order.m.bits > TOY_BITS)
        return false;
    number k;
    key_to_scalar(curve, &k, key);
    return declassify(number_equal(&k, &zero));
}

mont256_status key_from_seed(const mont256_curve *curve, secret_key *key, edwards_point *point,
                             const uint8_t *seed) {
    mont256_status status = MONT256_OK;
    do {
        if (!take_seed(key, seed, curve->key_size))
            return MONT256_NO_RANDOMNESS;
        if (is_edwards(curve))
            status = expand_seed(curve, key, point);
        else
            memcpy(key->scalar, key->seed, curve->key_size);
    } while (seed == NULL && is_zero_on_a_toy(curve, key));
    return status;
}

mont256_status key_from_expanded(const mont256_curve *curve, secret_key *key, edwards_point *point,
                                 const number *scalar, const uint8_t *nonce_key) {
    *key = (secret_key){.seed_size = 0};
    number_to_bytes(key->scalar, scalar_size(curve), scalar);
    memcpy(key->nonce_key, nonce_key, curve->key_size);
    return find_verify_key(curve, key, point);
}

mont256_status key_of_hybrid(const mont256_curve *curve, secret_key *key, uint8_t *mlkem_seed,
                             const uint8_t *seed) {
    uint8_t expanded[MLKEM_SEED_SIZE + KEY_MAX];
    if (!take_seed(key, seed, HYBRID_SEED_SIZE))
        return MONT256_NO_RANDOMNESS;
    hash_of(SHAKE256, expanded, sizeof expanded, JOINED(SPAN(key->seed, HYBRID_SEED_SIZE)));
    memcpy(mlkem_seed, expanded, MLKEM_SEED_SIZE);
    memcpy(key->scalar, expanded + MLKEM_SEED_SIZE, curve->key_size);
    return MONT256_OK;
}

void key_to_private(const mont256_curve *curve, secret_key *out, const secret_key *key) {
    key_from_seed(&curve->family->member[MONTGOMERY], out, NULL, key->scalar);
}

void key_to_scalar(const mont256_curve *curve, number *out, const secret_key *key) {
    const curve_family *family = curve->family;
    if (is_edwards(curve))
        ring_reduce_bytes(out, key->scalar, scalar_size(curve), &family->order);
    else
        montgomery_reduce_scalar(&family->ladder, out, key->scalar, &family->order.m);
}

// Private keys are compared once clamped, and signing keys modulo the order.
static number value_of(const mont256_curve *curve, const secret_key *key) {
    number k;
    if (is_edwards(curve))
        key_to_scalar(curve, &k, key);
    else
        number_clamp(&k, key->scalar, curve->family->field.m.bits, curve->family->cofactor);
    return k;
}

bool key_equal(const mont256_curve *curve, const secret_key *a, const secret_key *b) {
    const number first = value_of(curve, a), second = value_of(curve, b);
    return number_equal(&first, &second) & bytes_equal(a->nonce_key, b->nonce_key, KEY_MAX);
}
