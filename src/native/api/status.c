#include "api/internal.h"

#define ROW(status, text) [status] = {#status, text},
#define INTERNAL_ROW(status) [status] = {#status, NULL},

static const struct {
    const char *name, *text;
} rows[] = {
    // clang-format off
    ROW(MONT256_OK, "no failure")
    ROW(MONT256_NULL_ARGUMENT, "a curve, a signer or a buffer that has bytes is NULL")
    ROW(MONT256_WRONG_FORM, "key agreement takes a Montgomery curve, and signatures an Edwards curve")
    ROW(MONT256_WRONG_OUTPUT_SIZE, "an output does not have the size of its result")
    ROW(MONT256_WRONG_SECRET_SIZE, "a private key or a seed does not have the curve's key size")
    ROW(MONT256_WRONG_KEY_SIZE, "a public or encapsulated key does not have the curve's key size")
    ROW(MONT256_WRONG_SIGNATURE_SIZE, "the signature does not have twice the curve's key size")
    ROW(MONT256_CONTEXT_TOO_LONG, "the context has more than 255 bytes")
    ROW(MONT256_PEER_OF_SMALL_ORDER, "the public or encapsulated key is a point of small order")
    ROW(MONT256_ZERO_PUBLIC_KEY, "the private key's public key would be zero; generate another")
    ROW(MONT256_ZERO_SHARED_SECRET, "the shared secret would be zero; generate another private key")
    ROW(MONT256_ZERO_SIGNING_SCALAR, "the seed's scalar is zero; generate another seed")
    ROW(MONT256_KEY_NOT_CANONICAL, "the verify key is not the canonical encoding of a point")
    ROW(MONT256_KEY_OFF_CURVE, "the verify key is not on the curve")
    ROW(MONT256_KEY_OF_SMALL_ORDER, "the verify key is a point of small order, for which anyone can sign")
    ROW(MONT256_MALFORMED_R, "the signature is malformed: its R is not the canonical encoding of a point")
    ROW(MONT256_MALFORMED_S, "the signature is malformed: its S is not below the order")
    ROW(MONT256_BAD_SIGNATURE, "the signature is not that of this key on this message and context")
    ROW(MONT256_NO_RANDOMNESS, "the operating system gave no random bytes")
    ROW(MONT256_OUT_OF_MEMORY, "memory ran out")
    ROW(MONT256_FAULT, "the check of a division failed, so this build or this machine is faulty")
    FOR_EACH_INTERNAL_STATUS(INTERNAL_ROW)
    // clang-format on
};

const char *api_status_name(mont256_status status) { return rows[status].name; }

const char *mont256_status_text(mont256_status status) {
    const bool is_listed = status >= 0 && (size_t)status < sizeof rows / sizeof *rows;
    return is_listed && rows[status].text != NULL ? rows[status].text : "no status of mont256";
}
