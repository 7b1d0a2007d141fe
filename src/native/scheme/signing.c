#include "scheme/signing.h"

#include "secret/declassify.h"
#include "secret/random.h"

static void start_nonce(signing *s, spans head) {
    eddsa_start_hash(&s->nonce, s->curve, s->domain);
    hash_absorb(&s->nonce, head);
    s->nonce_start = s->nonce;
}

static void finish_nonce(signing *s, uint8_t *digest) {
    hash_absorb(&s->nonce, JOINED(SPAN(s->random, s->random_size)));
    hash_finish(&s->nonce, digest, 2 * s->curve->key_size);
    s->nonce = s->nonce_start;
}

void signing_start(signing *s, const mont256_curve *curve, const secret_key *key,
                   signing_domain domain) {
    s->curve = curve, s->domain = domain, s->random_size = 0;
    memcpy(s->scalar, key->scalar, KEY_MAX);
    memcpy(s->verify_key, key->verify_key, KEY_MAX);
    start_nonce(s, JOINED(SPAN(key->nonce_key, curve->key_size)));
}

mont256_status signing_start_xeddsa(signing *s, const mont256_curve *curve, const uint8_t *scalar,
                                    const uint8_t *random) {
    const eddsa_curve e = eddsa_on(curve);
    s->curve = curve, s->domain = (signing_domain){NOTHING, false};
    s->random_size = XEDDSA_RANDOM_SIZE;
    if (random != NULL)
        memcpy(s->random, random, XEDDSA_RANDOM_SIZE);
    else if (!system_random(s->random, XEDDSA_RANDOM_SIZE))
        return MONT256_NO_RANDOMNESS;
    number k;
    montgomery_reduce_scalar(&curve->family->ladder, &k, scalar, &e.order->m);
    eddsa_even_key_pair(&e, s->verify_key, s->scalar, &k);
    uint8_t ones[KEY_MAX]; // The specification's hash_1 begins with 2^256 - 2.
    memset(ones, 0xff, sizeof ones);
    start_nonce(s, JOINED(ONE_BYTE(0xfe), SPAN(ones, curve->key_size - 1),
                          SPAN(s->scalar, scalar_size(curve))));
    return MONT256_OK;
}

void signing_commit(signing *s) {
    const eddsa_curve e = eddsa_on(s->curve);
    finish_nonce(s, s->nonce_digest);
    eddsa_commit(&e, s->R, s->nonce_digest);
    verifying_start(&s->challenge, s->curve, s->domain, s->R, s->verify_key);
}

void signing_absorb_checked(signing *s, span piece) {
    uint8_t copy[1024];
    for (size_t at = 0, some; at < piece.size; at += some) {
        some = piece.size - at < sizeof copy ? piece.size - at : sizeof copy;
        memcpy(copy, piece.data + at, some);
        hash_absorb(&s->nonce, JOINED(SPAN(copy, some)));
        hash_absorb(&s->challenge, JOINED(SPAN(copy, some)));
    }
}

mont256_status signing_respond(signing *s, uint8_t *signature, bool is_checked) {
    const eddsa_curve e = eddsa_on(s->curve);
    const size_t size = s->curve->key_size;
    uint8_t digest[2 * KEY_MAX];
    if (is_checked) {
        finish_nonce(s, digest);
        if (!declassify(bytes_equal(digest, s->nonce_digest, 2 * size)))
            return MESSAGE_CHANGED;
    }
    hash_finish(&s->challenge, digest, 2 * size);
    memcpy(signature, s->R, size);
    eddsa_respond(&e, signature + size, s->nonce_digest, digest, s->scalar);
    return MONT256_OK;
}
