// mont256.h: each function checks its arguments, and then calls those of internal.h.
#include "api/call.h"
#include "api/internal.h"
#include "curve/heap.h"

// ---- Checks, each of which returns from the function that it is in ----

#define REQUIRE(condition, otherwise) TRY((condition) ? MONT256_OK : (otherwise))
#define ANY_SIZE(buffer) REQUIRE((buffer) != NULL || buffer##_size == 0, MONT256_NULL_ARGUMENT)
#define OF_SIZE(buffer, expected, otherwise)                                                       \
    ANY_SIZE(buffer);                                                                              \
    REQUIRE(buffer##_size == (expected), otherwise)
#define ANY_CURVE(curve) REQUIRE((curve) != NULL, MONT256_NULL_ARGUMENT)
#define OF_FORM(curve, wants_edwards)                                                              \
    ANY_CURVE(curve);                                                                              \
    REQUIRE(is_edwards(curve) == (wants_edwards), MONT256_WRONG_FORM)

#define FOR_AGREEMENT(curve) OF_FORM(curve, false)
#define FOR_SIGNATURES(curve) OF_FORM(curve, true)
#define OUTPUT(buffer, expected) OF_SIZE(buffer, expected, MONT256_WRONG_OUTPUT_SIZE)
#define SECRET(buffer) OF_SIZE(buffer, curve->key_size, MONT256_WRONG_SECRET_SIZE)
#define PUBLIC(buffer) OF_SIZE(buffer, curve->key_size, MONT256_WRONG_KEY_SIZE)
#define MESSAGE_AND_CONTEXT()                                                                      \
    ANY_SIZE(message);                                                                             \
    ANY_SIZE(context);                                                                             \
    REQUIRE(context_size <= CONTEXT_MAX_SIZE, MONT256_CONTEXT_TOO_LONG)

// Each function with an output is a pair: an inner one that may fail at any line, and a public one
// that passes the inner one's status through here.
static mont256_status zero_unless_ok(mont256_status status, uint8_t *out, size_t out_size) {
    if (status != MONT256_OK)
        mont256_wipe(out, out_size);
    return status;
}

// ---- Keys ----

// Derives a key from `seed`, or a new one if that is NULL. Writes its seed or its public key.
static mont256_status part_of_key(const mont256_curve *curve, uint8_t *out, const uint8_t *seed,
                                  bool wants_seed) {
    secret_key key;
    edwards_point point;
    const mont256_status status = api_key_from_seed(curve, &key, &point, seed);
    memcpy(out, wants_seed ? key.seed : key.verify_key, curve->key_size);
    wipe(&point, sizeof point);
    mont256_wipe(&key, sizeof key);
    return status;
}

static mont256_status generate_key(const mont256_curve *curve, uint8_t *out, size_t out_size) {
    ANY_CURVE(curve);
    OUTPUT(out, curve->key_size);
    return part_of_key(curve, out, NULL, true);
}

mont256_status mont256_generate_key(const mont256_curve *curve, uint8_t *out, size_t out_size) {
    return zero_unless_ok(generate_key(curve, out, out_size), out, out_size);
}

static mont256_status public_key(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                 const uint8_t *secret, size_t secret_size) {
    ANY_CURVE(curve);
    OUTPUT(out, curve->key_size);
    SECRET(secret);
    return is_edwards(curve) ? part_of_key(curve, out, secret, false)
                             : api_public_key(curve, out, secret);
}

mont256_status mont256_public_key(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                  const uint8_t *secret, size_t secret_size) {
    return zero_unless_ok(public_key(curve, out, out_size, secret, secret_size), out, out_size);
}

// ---- Key agreement ----

static mont256_status exchange(const mont256_curve *curve, uint8_t *out, size_t out_size,
                               const uint8_t *secret, size_t secret_size, const uint8_t *peer,
                               size_t peer_size) {
    uint8_t u[KEY_MAX];
    FOR_AGREEMENT(curve);
    OUTPUT(out, curve->key_size);
    SECRET(secret);
    PUBLIC(peer);
    TRY(api_read_public_key(curve, u, peer));
    return api_exchange(curve, out, secret, peer, NULL);
}

mont256_status mont256_exchange(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                const uint8_t *secret, size_t secret_size, const uint8_t *peer,
                                size_t peer_size) {
    return zero_unless_ok(exchange(curve, out, out_size, secret, secret_size, peer, peer_size), out,
                          out_size);
}

static mont256_status derive_key(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                 const uint8_t *secret, size_t secret_size, const uint8_t *peer,
                                 size_t peer_size, const uint8_t *info, size_t info_size,
                                 const uint8_t *salt, size_t salt_size) {
    uint8_t u[KEY_MAX], own_key[KEY_MAX];
    FOR_AGREEMENT(curve);
    ANY_SIZE(out);
    REQUIRE(out_size > 0 && out_size <= HKDF_MAX_BLOCKS * HASH_MAX_SIZE, MONT256_WRONG_OUTPUT_SIZE);
    SECRET(secret);
    PUBLIC(peer);
    ANY_SIZE(info);
    ANY_SIZE(salt);
    TRY(api_read_public_key(curve, u, peer));
    mont256_status status = api_public_key(curve, own_key, secret);
    if (status == MONT256_OK)
        status = api_derive_key(curve, out, out_size, secret, own_key, u, NULL,
                                SPAN(info, info_size), SPAN(salt, salt_size));
    wipe(own_key, sizeof own_key);
    return status;
}

mont256_status mont256_derive_key(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                  const uint8_t *secret, size_t secret_size, const uint8_t *peer,
                                  size_t peer_size, const uint8_t *info, size_t info_size,
                                  const uint8_t *salt, size_t salt_size) {
    return zero_unless_ok(derive_key(curve, out, out_size, secret, secret_size, peer, peer_size,
                                     info, info_size, salt, salt_size),
                          out, out_size);
}

size_t mont256_kem_secret_size(const mont256_curve *curve) {
    return curve == NULL || is_edwards(curve) ? 0 : api_kem_secret_size(curve, false);
}

static mont256_status encapsulate(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                  uint8_t *encapsulated, size_t encapsulated_size,
                                  const uint8_t *peer, size_t peer_size) {
    uint8_t u[KEY_MAX];
    FOR_AGREEMENT(curve);
    OUTPUT(out, mont256_kem_secret_size(curve));
    OUTPUT(encapsulated, curve->key_size);
    PUBLIC(peer);
    TRY(api_read_public_key(curve, u, peer));
    return api_encapsulate(&(kem_keys){.curve = curve, .peer = u}, out, encapsulated);
}

mont256_status mont256_encapsulate(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                   uint8_t *encapsulated, size_t encapsulated_size,
                                   const uint8_t *peer, size_t peer_size) {
    const mont256_status status =
        encapsulate(curve, out, out_size, encapsulated, encapsulated_size, peer, peer_size);
    return zero_unless_ok(zero_unless_ok(status, out, out_size), encapsulated, encapsulated_size);
}

static mont256_status decapsulate(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                  const uint8_t *secret, size_t secret_size,
                                  const uint8_t *encapsulated, size_t encapsulated_size) {
    uint8_t own_key[KEY_MAX];
    FOR_AGREEMENT(curve);
    OUTPUT(out, mont256_kem_secret_size(curve));
    SECRET(secret);
    PUBLIC(encapsulated);
    mont256_status status = api_public_key(curve, own_key, secret);
    if (status == MONT256_OK)
        status = api_decapsulate(&(kem_keys){curve, secret, own_key, NULL, NULL, NULL}, out,
                                 encapsulated);
    wipe(own_key, sizeof own_key);
    return status;
}

mont256_status mont256_decapsulate(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                   const uint8_t *secret, size_t secret_size,
                                   const uint8_t *encapsulated, size_t encapsulated_size) {
    return zero_unless_ok(
        decapsulate(curve, out, out_size, secret, secret_size, encapsulated, encapsulated_size),
        out, out_size);
}

// ---- Batches ----

// Whether the size is a multiple of the key's. The core has no instruction that divides.
static bool is_whole(const mont256_curve *curve, size_t size) {
    for (unsigned shift = 56; shift-- > 0;)
        size -= size >= curve->key_size << shift ? curve->key_size << shift : 0;
    return size == 0;
}

// `peers` is NULL for public keys. With `is_shared`, `secrets` is one key.
static mont256_status run_rows(const mont256_curve *curve, uint8_t *out, size_t out_size,
                               const uint8_t *secrets, bool is_shared, const uint8_t *peers,
                               size_t *failed_row) {
    const size_t size = curve->key_size;
    mont256_status status = MONT256_OK;
    for (size_t first = 0, at = 0; status == MONT256_OK && at < out_size; first += BATCH_ROWS) {
        size_t count = 0, row = 0;
        for (; count < BATCH_ROWS && at + count * size < out_size; count++)
            // A shared key is copied into `out`: a batch reads all its inputs before it writes.
            if (is_shared)
                memcpy(out + at + count * size, secrets, size);
        status = api_exchange_rows(curve, out + at, is_shared ? out + at : secrets + at,
                                   peers ? peers + at : NULL, count, &row);
        if (status != MONT256_OK && status != MONT256_OUT_OF_MEMORY)
            *failed_row = first + row;
        // A peer of small order gives zeros too.
        if (status == MONT256_ZERO_SHARED_SECRET)
            TRY(api_read_public_key(curve, (uint8_t[KEY_MAX]){0}, peers + at + row * size));
        at += count * size;
    }
    return status;
}

static mont256_status public_keys(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                  const uint8_t *secrets, size_t secrets_size, size_t *failed_row) {
    *failed_row = SIZE_MAX;
    FOR_AGREEMENT(curve);
    ANY_SIZE(secrets);
    REQUIRE(is_whole(curve, secrets_size), MONT256_WRONG_SECRET_SIZE);
    OUTPUT(out, secrets_size);
    return run_rows(curve, out, out_size, secrets, false, NULL, failed_row);
}

mont256_status mont256_public_keys(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                   const uint8_t *secrets, size_t secrets_size,
                                   size_t *failed_row) {
    return zero_unless_ok(public_keys(curve, out, out_size, secrets, secrets_size,
                                      failed_row ? failed_row : &(size_t){0}),
                          out, out_size);
}

static mont256_status exchange_many(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                    const uint8_t *secrets, size_t secrets_size,
                                    const uint8_t *peers, size_t peers_size, size_t *failed_row) {
    *failed_row = SIZE_MAX;
    FOR_AGREEMENT(curve);
    ANY_SIZE(peers);
    REQUIRE(is_whole(curve, peers_size), MONT256_WRONG_KEY_SIZE);
    const bool is_shared = secrets_size == curve->key_size;
    OF_SIZE(secrets, is_shared ? secrets_size : peers_size, MONT256_WRONG_SECRET_SIZE);
    OUTPUT(out, peers_size);
    return run_rows(curve, out, out_size, secrets, is_shared, peers, failed_row);
}

mont256_status mont256_exchange_many(const mont256_curve *curve, uint8_t *out, size_t out_size,
                                     const uint8_t *secrets, size_t secrets_size,
                                     const uint8_t *peers, size_t peers_size, size_t *failed_row) {
    return zero_unless_ok(exchange_many(curve, out, out_size, secrets, secrets_size, peers,
                                        peers_size, failed_row ? failed_row : &(size_t){0}),
                          out, out_size);
}

// ---- Signatures ----

struct mont256_signer {
    const mont256_curve *curve;
    secret_key key;
    edwards_point point;
};

static mont256_status expand(const mont256_curve *curve, mont256_signer *signer,
                             const uint8_t *seed, size_t seed_size) {
    FOR_SIGNATURES(curve);
    SECRET(seed);
    signer->curve = curve;
    return api_key_from_seed(curve, &signer->key, &signer->point, seed);
}

static mont256_status sign(const mont256_signer *signer, uint8_t *out, size_t out_size,
                           const uint8_t *message, size_t message_size, const uint8_t *context,
                           size_t context_size) {
    REQUIRE(signer != NULL, MONT256_NULL_ARGUMENT);
    OUTPUT(out, 2 * signer->curve->key_size);
    MESSAGE_AND_CONTEXT();
    return api_sign(signer->curve, out, &signer->key,
                    (signing_domain){SPAN(context, context_size), false},
                    &(api_message){.whole = SPAN(message, message_size)});
}

mont256_status mont256_sign(const mont256_curve *curve, uint8_t *out, size_t out_size,
                            const uint8_t *seed, size_t seed_size, const uint8_t *message,
                            size_t message_size, const uint8_t *context, size_t context_size) {
    mont256_signer signer;
    mont256_status status = expand(curve, &signer, seed, seed_size);
    if (status == MONT256_OK)
        status = sign(&signer, out, out_size, message, message_size, context, context_size);
    wipe(&signer, sizeof signer);
    return zero_unless_ok(status, out, out_size);
}

mont256_status mont256_signer_new(const mont256_curve *curve, mont256_signer **signer,
                                  const uint8_t *seed, size_t seed_size) {
    REQUIRE(signer != NULL, MONT256_NULL_ARGUMENT);
    *signer = heap_allocate(sizeof **signer);
    REQUIRE(*signer != NULL, MONT256_OUT_OF_MEMORY);
    const mont256_status status = expand(curve, *signer, seed, seed_size);
    if (status != MONT256_OK) {
        mont256_signer_free(*signer);
        *signer = NULL;
    }
    return status;
}

mont256_status mont256_signer_sign(const mont256_signer *signer, uint8_t *out, size_t out_size,
                                   const uint8_t *message, size_t message_size,
                                   const uint8_t *context, size_t context_size) {
    return zero_unless_ok(sign(signer, out, out_size, message, message_size, context, context_size),
                          out, out_size);
}

void mont256_signer_free(mont256_signer *signer) {
    mont256_wipe(signer, sizeof *signer);
    heap_release(signer);
}

mont256_status mont256_verify(const mont256_curve *curve, const uint8_t *signature,
                              size_t signature_size, const uint8_t *key, size_t key_size,
                              const uint8_t *message, size_t message_size, const uint8_t *context,
                              size_t context_size) {
    verify_key read = {0};
    FOR_SIGNATURES(curve);
    OF_SIZE(signature, 2 * curve->key_size, MONT256_WRONG_SIGNATURE_SIZE);
    PUBLIC(key);
    MESSAGE_AND_CONTEXT();
    memcpy(read.bytes, key, key_size);
    TRY(api_read_verify_key(curve, &read.decoded.point, read.bytes));
    return api_verify(curve, &read, signature, (signing_domain){SPAN(context, context_size), false},
                      &(api_message){.whole = SPAN(message, message_size)}, OUR_RULES);
}
