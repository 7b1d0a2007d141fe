#include "scheme/hpke.h"

#include "hash/hkdf.h"
#include "scheme/agreement.h"
#include "scheme/keys.h"

enum { MODE_PSK = 1, MODE_AUTH = 2 };
enum { AES_128_GCM = 1, EXPORT_ONLY = 0xffff };

static bool is_named(const mont256_curve *curve, const char *name) {
    return strcmp(curve->name, name) == 0;
}

static bool is_x25519(const mont256_curve *curve) { return is_named(curve, "curve25519"); }

static hash_kind hash_of_kem(const mont256_curve *curve) {
    return is_x25519(curve) ? SHA_256 : SHA_512;
}

static void append(hpke_suite *suite, spans text) {
    for (const span *part = text.part; part < text.part + text.count; part++) {
        memcpy(suite->bytes + suite->size, part->data, part->size);
        suite->size += part->size;
    }
}

#define OUR_HYBRID "mlkem1024-"

// Our suites' ids begin with 0, which the registry reserves, so they collide with no other.
static hpke_suite start_suite(hash_kind kind, span purpose, const mont256_curve *curve,
                              bool is_hybrid) {
    hpke_suite suite = {.kind = kind};
    append(&suite, JOINED(LITERAL("HPKE-v1"), purpose));
    if (is_x25519(curve))
        append(&suite, JOINED(BIG_ENDIAN_16(is_hybrid ? 0x647a : 0x0020)));
    else if (is_named(curve, "curve448") && !is_hybrid)
        append(&suite, JOINED(BIG_ENDIAN_16(0x0021)));
    else
        append(&suite, JOINED(BIG_ENDIAN_16(0), STRING(is_hybrid ? OUR_HYBRID : ""),
                              STRING(curve->name), ONE_BYTE(0)));
    return suite;
}

// LabeledExtract and LabeledExpand, from section 4.
static void extract(const hpke_suite *suite, const hmac_key *salt, uint8_t *out, span label,
                    span ikm) {
    hmac_of(salt, out, JOINED(SPAN(suite->bytes, suite->size), label, ikm));
}

static void expand(const hpke_suite *suite, const hmac_key *key, uint8_t *out, size_t size,
                   span label, span info) {
    hkdf_expand(key, out, size,
                JOINED(BIG_ENDIAN_16(size), SPAN(suite->bytes, suite->size), label, info));
}

static void extract_and_expand(const mont256_curve *curve, uint8_t *out, size_t size,
                               span extract_label, span ikm, span expand_label, span info) {
    const hpke_suite suite = start_suite(hash_of_kem(curve), LITERAL("KEM"), curve, false);
    uint8_t extracted[HASH_MAX_SIZE];
    hmac_key key;
    hmac_start(&key, suite.kind, NOTHING);
    extract(&suite, &key, extracted, extract_label, ikm);
    hmac_start(&key, suite.kind, SPAN(extracted, hash_size(suite.kind)));
    expand(&suite, &key, out, size, expand_label, info);
}

size_t kem_secret_size(const mont256_curve *curve, bool is_hybrid) {
    return hash_size(is_hybrid ? SHA3_256 : hash_of_kem(curve));
}

// `exchanged` is the shared secret of the ephemeral key, with room after it for that of the two
// static keys. `sender` is NULL unless the sender authenticates itself. The hybrid is X-Wing, from
// draft-connolly-cfrg-xwing-kem.
static mont256_status finish_kem(const kem_keys *keys, uint8_t *secret, uint8_t *exchanged,
                                 const uint8_t *encapsulated, const uint8_t *recipient,
                                 const uint8_t *sender) {
    const mont256_curve *curve = keys->curve;
    const size_t size = curve->key_size;
    uint8_t context[3 * KEY_MAX];
    memcpy(context, encapsulated, size);
    memcpy(context + size, recipient, size);
    if (keys->mlkem_secret != NULL) {
        hash_of(SHA3_256, secret, hash_size(SHA3_256),
                JOINED(SPAN(keys->mlkem_secret, MLKEM_SECRET_SIZE), SPAN(exchanged, size),
                       SPAN(context, 2 * size), STRING(is_x25519(curve) ? "\\.//^\\" : OUR_HYBRID),
                       STRING(is_x25519(curve) ? "" : curve->name)));
        return MONT256_OK;
    }
    const size_t more = sender != NULL ? size : 0;
    if (sender != NULL) {
        memcpy(context + 2 * size, sender, size);
        const mont256_status status =
            agreement_exchange(curve, exchanged + size, keys->scalar, keys->peer, keys->peer_comb);
        if (status != MONT256_OK)
            return status;
    }
    extract_and_expand(curve, secret, kem_secret_size(curve, false), LITERAL("eae_prk"),
                       SPAN(exchanged, size + more), LITERAL("shared_secret"),
                       SPAN(context, 2 * size + more));
    return MONT256_OK;
}

mont256_status kem_encapsulate(const kem_keys *keys, uint8_t *secret, uint8_t *encapsulated) {
    secret_key new_key;
    uint8_t exchanged[2 * KEY_MAX];
    mont256_status status = key_from_seed(keys->curve, &new_key, NULL, NULL);
    if (status == MONT256_OK)
        status = agreement_public_key(keys->curve, encapsulated, new_key.scalar);
    if (status == MONT256_OK)
        status =
            agreement_exchange(keys->curve, exchanged, new_key.scalar, keys->peer, keys->peer_comb);
    if (status == MONT256_OK)
        status = finish_kem(keys, secret, exchanged, encapsulated, keys->peer, keys->own_key);
    return status;
}

// The encapsulated key is hashed as it was sent, so that no bit of it can change unnoticed.
mont256_status kem_decapsulate(const kem_keys *keys, uint8_t *secret, const uint8_t *encapsulated) {
    uint8_t u[KEY_MAX], exchanged[2 * KEY_MAX];
    mont256_status status = agreement_read_key(keys->curve, u, encapsulated);
    if (status == MONT256_OK)
        status = agreement_exchange(keys->curve, exchanged, keys->scalar, u, NULL);
    if (status == MONT256_OK)
        status = finish_kem(keys, secret, exchanged, encapsulated, keys->own_key, keys->peer);
    return status;
}

// Section 7.1.3, as for X25519 and X448.
void kem_derive_key(const mont256_curve *curve, uint8_t *out, span ikm) {
    extract_and_expand(curve, out, curve->key_size, LITERAL("dkp_prk"), ikm, LITERAL("sk"),
                       NOTHING);
}

static span context_of(const hpke_schedule *schedule) {
    return SPAN(schedule->context, 1 + 2 * hash_size(schedule->suite.kind));
}

// Section 5.1
void hpke_start(const mont256_curve *curve, hpke_schedule *out, const uint8_t *kem_secret,
                const hpke_options *options) {
    static const hash_kind by_id[] = {SHA_256, SHA_384, SHA_512};
    const unsigned kdf_id = options->kdf_id ? options->kdf_id : is_x25519(curve) ? 1 : 3;
    const hash_kind kind = by_id[kdf_id - 1];
    const size_t size = hash_size(kind);
    hpke_suite *suite = &out->suite;
    *suite = start_suite(kind, LITERAL("HPKE"), curve, options->is_hybrid);
    append(suite, JOINED(BIG_ENDIAN_16(kdf_id), BIG_ENDIAN_16(options->aead_id)));

    hmac_key key;
    hmac_start(&key, kind, NOTHING);
    out->context[0] = (options->psk.size ? MODE_PSK : 0) | (options->has_sender ? MODE_AUTH : 0);
    extract(suite, &key, out->context + 1, LITERAL("psk_id_hash"), options->psk_id);
    extract(suite, &key, out->context + 1 + size, LITERAL("info_hash"), options->info);
    hmac_start(&key, kind, SPAN(kem_secret, kem_secret_size(curve, options->is_hybrid)));
    extract(suite, &key, out->secret, LITERAL("secret"), options->psk);

    hmac_start(&key, kind, SPAN(out->secret, size));
    out->key_size = options->aead_id == EXPORT_ONLY ? 0 : options->aead_id == AES_128_GCM ? 16 : 32;
    expand(suite, &key, out->key, out->key_size, LITERAL("key"), context_of(out));
    expand(suite, &key, out->base_nonce, HPKE_NONCE_SIZE, LITERAL("base_nonce"), context_of(out));
}

void hpke_nonce(const hpke_schedule *schedule, uint8_t *out, uint64_t sequence_number) {
    for (size_t i = HPKE_NONCE_SIZE; i-- > 0; sequence_number >>= 8)
        out[i] = schedule->base_nonce[i] ^ (uint8_t)sequence_number;
}

// Section 5.3
void hpke_export(const hpke_schedule *schedule, uint8_t *out, size_t size, span context) {
    const hpke_suite *suite = &schedule->suite;
    const size_t digest_size = hash_size(suite->kind);
    uint8_t exporter_secret[HASH_MAX_SIZE];
    hmac_key key;
    hmac_start(&key, suite->kind, SPAN(schedule->secret, digest_size));
    expand(suite, &key, exporter_secret, digest_size, LITERAL("exp"), context_of(schedule));
    hmac_start(&key, suite->kind, SPAN(exporter_secret, digest_size));
    expand(suite, &key, out, size, LITERAL("sec"), context);
}
