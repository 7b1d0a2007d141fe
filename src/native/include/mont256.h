// mont256: key agreement and signatures on elliptic curves, up to the 256-bit security level.
//
// Each function gives the bytes that the Python package gives. It needs no set-up, may run on any
// thread, takes a time that does not depend on a secret, and wipes its own copies of secrets.
//
// Every buffer is followed by its size, which must be exact. A buffer of no bytes may be NULL.
// Outputs must not overlap inputs, and an input must not change during the call. A function that
// fails zeroes its outputs.
#ifndef MONT256_H
#define MONT256_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define MONT256_API __attribute__((visibility("default")))
#else
#define MONT256_API
#endif

#if defined(__GNUC__)
#define MONT256_CHECKED MONT256_API __attribute__((warn_unused_result))
#else
#define MONT256_CHECKED MONT256_API
#endif

// No function uses more stack than this. The first use of a curve, and a batch, come nearest.
#define MONT256_MAX_STACK (52 * 1024)

// No key, seed, shared secret or secret of the KEM is longer. A signature is at most twice as long.
#define MONT256_MAX_KEY_SIZE 66

typedef int mont256_status;

// These numbers do not change from one release to the next.
enum {
    MONT256_OK = 0,
    MONT256_NULL_ARGUMENT = 1,
    MONT256_WRONG_FORM = 2, // key agreement takes a Montgomery curve, and signatures an Edwards one
    MONT256_WRONG_OUTPUT_SIZE = 3,
    MONT256_WRONG_SECRET_SIZE = 4,
    MONT256_WRONG_KEY_SIZE = 5,
    MONT256_WRONG_SIGNATURE_SIZE = 6,
    MONT256_CONTEXT_TOO_LONG = 7,
    MONT256_PEER_OF_SMALL_ORDER = 8,
    MONT256_ZERO_PUBLIC_KEY = 9,
    MONT256_ZERO_SHARED_SECRET = 10,
    MONT256_ZERO_SIGNING_SCALAR = 11,
    MONT256_KEY_NOT_CANONICAL = 12,
    MONT256_KEY_OFF_CURVE = 13,
    MONT256_KEY_OF_SMALL_ORDER = 14,
    MONT256_MALFORMED_R = 15,
    MONT256_MALFORMED_S = 16,
    MONT256_BAD_SIGNATURE = 17,
    MONT256_NO_RANDOMNESS = 18,
    MONT256_OUT_OF_MEMORY = 19,
    MONT256_FAULT = 20, // the library's check of its own result failed
};

// The cause in English, for any number. The text is static.
MONT256_API const char *mont256_status_text(mont256_status status);

// Zeroes memory, in a way that no compiler removes. Use it on your own copies of secrets.
MONT256_API void mont256_wipe(void *memory, size_t size);

// ---- Curves ----

typedef struct mont256_curve mont256_curve;

// A curve by its exact name, as `mont256 curves` lists them: "m506" for key agreement, say, or
// "m506-edwards" for signatures. NULL if the name is unknown, or if memory ran out. The curve stays
// valid until the process ends.
MONT256_API const mont256_curve *mont256_get_curve(const char *name);

// The size of a private key, a seed, a public key or a shared secret. A signature is twice as long.
// 0 for NULL.
MONT256_API size_t mont256_key_size(const mont256_curve *curve);

// ---- Keys, on either form of curve ----

// A new private key or seed, from the system's randomness.
MONT256_CHECKED mont256_status mont256_generate_key(const mont256_curve *curve, uint8_t *out,
                                                    size_t out_size);

// The public key of a private key or a seed.
MONT256_CHECKED mont256_status mont256_public_key(const mont256_curve *curve, uint8_t *out,
                                                  size_t out_size, const uint8_t *secret,
                                                  size_t secret_size);

// ---- Key agreement, on a Montgomery curve ----

// The raw shared secret, never zeros. It is not uniform, so use mont256_derive_key for a key.
MONT256_CHECKED mont256_status mont256_exchange(const mont256_curve *curve, uint8_t *out,
                                                size_t out_size, const uint8_t *secret,
                                                size_t secret_size, const uint8_t *peer,
                                                size_t peer_size);

// A symmetric key of 1 to 16,320 bytes, bound to the curve and to both public keys. Both parties
// get the same key, so give each direction an `info` of its own.
MONT256_CHECKED mont256_status mont256_derive_key(const mont256_curve *curve, uint8_t *out,
                                                  size_t out_size, const uint8_t *secret,
                                                  size_t secret_size, const uint8_t *peer,
                                                  size_t peer_size, const uint8_t *info,
                                                  size_t info_size, const uint8_t *salt,
                                                  size_t salt_size);

// The size of the KEM's secret: 32 on curve25519, else 64. 0 for NULL or an Edwards curve.
MONT256_API size_t mont256_kem_secret_size(const mont256_curve *curve);

// The KEM of HPKE: a new secret in `out`, and in `encapsulated` the key to send to the peer.
MONT256_CHECKED mont256_status mont256_encapsulate(const mont256_curve *curve, uint8_t *out,
                                                   size_t out_size, uint8_t *encapsulated,
                                                   size_t encapsulated_size, const uint8_t *peer,
                                                   size_t peer_size);

// Recovers the secret of mont256_encapsulate. Altered bytes give another secret, or a failure.
MONT256_CHECKED mont256_status mont256_decapsulate(const mont256_curve *curve, uint8_t *out,
                                                   size_t out_size, const uint8_t *secret,
                                                   size_t secret_size, const uint8_t *encapsulated,
                                                   size_t encapsulated_size);

// ---- Batches ----
// A batch's buffers hold keys one after another, and a key costs less than in a single call. If one
// key fails, the whole batch fails. Unless `failed_row` is NULL, it gets the index of the first key
// that failed, or SIZE_MAX if no one key is the cause.

// mont256_public_key of each private key on a Montgomery curve.
MONT256_CHECKED mont256_status mont256_public_keys(const mont256_curve *curve, uint8_t *out,
                                                   size_t out_size, const uint8_t *secrets,
                                                   size_t secrets_size, size_t *failed_row);

// mont256_exchange with each peer. `secrets` is one private key for all, or one for each.
MONT256_CHECKED mont256_status mont256_exchange_many(const mont256_curve *curve, uint8_t *out,
                                                     size_t out_size, const uint8_t *secrets,
                                                     size_t secrets_size, const uint8_t *peers,
                                                     size_t peers_size, size_t *failed_row);

// ---- Signatures, on an Edwards curve ----
// `context` names the purpose, in up to 255 bytes.

// The message is read twice. If it changed in between, the signature would give away the key.
MONT256_CHECKED mont256_status mont256_sign(const mont256_curve *curve, uint8_t *out,
                                            size_t out_size, const uint8_t *seed, size_t seed_size,
                                            const uint8_t *message, size_t message_size,
                                            const uint8_t *context, size_t context_size);

// MONT256_OK only if the signature is valid.
MONT256_CHECKED mont256_status mont256_verify(const mont256_curve *curve, const uint8_t *signature,
                                              size_t signature_size, const uint8_t *key,
                                              size_t key_size, const uint8_t *message,
                                              size_t message_size, const uint8_t *context,
                                              size_t context_size);

// A seed that is expanded once, so that each signature costs about half as much. Threads may share
// a signer. On failure, *signer is NULL.
typedef struct mont256_signer mont256_signer;

MONT256_CHECKED mont256_status mont256_signer_new(const mont256_curve *curve,
                                                  mont256_signer **signer, const uint8_t *seed,
                                                  size_t seed_size);

MONT256_CHECKED mont256_status mont256_signer_sign(const mont256_signer *signer, uint8_t *out,
                                                   size_t out_size, const uint8_t *message,
                                                   size_t message_size, const uint8_t *context,
                                                   size_t context_size);

// Wipes and frees a signer. NULL is ignored.
MONT256_API void mont256_signer_free(mont256_signer *signer);

#ifdef __cplusplus
}
#endif

#endif
