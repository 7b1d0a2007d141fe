// The operations that the Python package needs beyond mont256.h. This header is not installed.
//
// Like the functions of mont256.h, each sets the CPU's mode, computes and wipes. Each checks
// values, but trusts the caller for pointers, for sizes, and for the form of the curve. A byte
// string with no size beside it has the curve's `key_size`. On failure an output may hold anything,
// so the caller wipes it. The headers of scheme/ describe the work.
#pragma once

#include "curve/batch.h"
#include "curve/sum.h"
#include "dispatch/backend.h"
#include "ephemeral/scan.h"
#include "hash/hkdf.h"
#include "scheme/hpke.h"
#include "scheme/signing.h"

#define API_CHECKED __attribute__((warn_unused_result)) mont256_status

// Such as "MONT256_BAD_SIGNATURE" or "NO_ELEMENT".
const char *api_status_name(mont256_status status);

// A message that lies in memory, or else comes in pieces from `next`. `next` starts again from the
// beginning if `is_first`, gives an empty piece at the end, and returns false on failure.
typedef struct {
    span whole;
    bool (*next)(void *reader, bool is_first, span *piece);
    void *reader;
    bool may_change;
    signing *room; // for the call's state. A reader that switches coroutines may copy the stack.
} api_message;

// ---- Curves: curves.c ----

// The back ends of this CPU, best first, and the rows of the catalog. NULL past the last.
const backend *api_backend(size_t index);
const family_parameters *api_catalog(size_t index);

// The tables of p if p is compiled, or else of the least size that fits p. NULL if none does.
const prime_table *api_prime_tables(const backend *chosen, const number *p);
bool api_tables_serve(const prime_table *tables, const number *p);

curve_family *api_family_new(const family_parameters *parameters, const prime_table *tables);
curve_family *api_family_of_ephemeral(const ephemeral_parameters *parameters,
                                      const prime_table *size);
void api_family_free(curve_family *family);

void api_sieve_init(sieve_table *table, const uint16_t d[], size_t rows, uint16_t bound);
size_t api_sieve_scan(const sieve_table *table, const sieve_segment *segment, uint8_t marks[],
                      const scan_goal *goal, size_t first);

// ---- Keys: keys.c ----
// A seed of NULL is drawn from the system.

API_CHECKED api_key_from_seed(const mont256_curve *curve, secret_key *key, edwards_point *point,
                              const uint8_t *seed);
API_CHECKED api_key_from_expanded(const mont256_curve *curve, secret_key *key, edwards_point *point,
                                  const number *scalar, const uint8_t *nonce_key);
API_CHECKED api_key_from_ikm(const mont256_curve *curve, secret_key *key, span ikm);
API_CHECKED api_key_of_hybrid(const mont256_curve *curve, secret_key *key, uint8_t *mlkem_seed,
                              const uint8_t *seed);
API_CHECKED api_key_hidden(const mont256_curve *curve, secret_key *key, uint8_t *representative);
void api_key_to_private(const mont256_curve *curve, secret_key *out, const secret_key *key);
void api_key_to_scalar(const mont256_curve *curve, number *out, const secret_key *key);
bool api_key_equal(const mont256_curve *curve, const secret_key *a, const secret_key *b);

// ---- Key agreement and HPKE: agreement.c ----

API_CHECKED api_read_public_key(const mont256_curve *curve, uint8_t *reduced, const uint8_t *key);
API_CHECKED api_public_key(const mont256_curve *curve, uint8_t *out, const uint8_t *scalar);
API_CHECKED api_precompute_peer(const mont256_curve *curve, edwards_point *point, comb_table *comb,
                                const uint8_t *u);
API_CHECKED api_exchange(const mont256_curve *curve, uint8_t *out, const uint8_t *scalar,
                         const uint8_t *u, const comb_table *comb);
API_CHECKED api_derive_key(const mont256_curve *curve, uint8_t *out, size_t size,
                           const uint8_t *scalar, const uint8_t *own_key, const uint8_t *peer,
                           const comb_table *comb, span info, span salt);
API_CHECKED api_encapsulate(const kem_keys *keys, uint8_t *secret, uint8_t *encapsulated);
API_CHECKED api_decapsulate(const kem_keys *keys, uint8_t *secret, const uint8_t *encapsulated);
size_t api_kem_secret_size(const mont256_curve *curve, bool is_hybrid);
void api_hpke_start(const mont256_curve *curve, hpke_schedule *out, const uint8_t *kem_secret,
                    const hpke_options *options);
void api_hpke_nonce(const hpke_schedule *schedule, uint8_t *out, uint64_t sequence_number);
size_t api_hpke_longest_export(const hpke_schedule *schedule);
void api_hpke_export(const hpke_schedule *schedule, uint8_t *out, size_t size, span context);

// ---- Signatures: signing.c ----

API_CHECKED api_sign(const mont256_curve *curve, uint8_t *signature, const secret_key *key,
                     signing_domain domain, const api_message *message);
API_CHECKED api_read_verify_key(const mont256_curve *curve, edwards_point *point,
                                const uint8_t *bytes);
API_CHECKED api_verify(const mont256_curve *curve, const verify_key *key, const uint8_t *signature,
                       signing_domain domain, const api_message *message, verify_rules rules);

// The two halves of api_verify, for many signatures at once.
API_CHECKED api_challenge(const mont256_curve *curve, uint8_t *digest, const uint8_t *key,
                          const uint8_t *signature, signing_domain domain,
                          const api_message *message);
API_CHECKED api_verify_many(const mont256_curve *curve, bool valid[], size_t count,
                            const eddsa_key keys[], const uint8_t *signatures,
                            const uint8_t *digests);

// These take the Montgomery curve.
API_CHECKED api_xeddsa_sign(const mont256_curve *curve, uint8_t *signature, const secret_key *key,
                            const uint8_t *random, const api_message *message);
API_CHECKED api_xeddsa_verify(const mont256_curve *curve, const uint8_t *u,
                              const uint8_t *signature, const api_message *message);

// ---- Scalars: points.c ----

// From at most KEY_MAX bytes to a number, and back.
void api_number_read(number *out, span bytes);
void api_number_write(uint8_t *out, size_t size, const number *x);

API_CHECKED api_scalar_read(const mont256_curve *curve, number *out, span bytes);
API_CHECKED api_scalar_random(const mont256_curve *curve, number *out);
void api_scalar_reduce(const mont256_curve *curve, number *out, span bytes);
bool api_scalar_equal(const number *a, const number *b);

typedef mont256_status api_scalar_operation(const mont256_curve *curve, number *out,
                                            const number *a, const number *b);
api_scalar_operation api_scalar_add, api_scalar_subtract, api_scalar_multiply, api_scalar_divide;

// ---- Points and elements: points.c ----

API_CHECKED api_point_decode(const mont256_curve *curve, edwards_point *out, const uint8_t *bytes);
void api_point_encode(const mont256_curve *curve, uint8_t *out, const edwards_point *p);
API_CHECKED api_point_from_coordinates(const mont256_curve *curve, edwards_point *out,
                                       const number *x, const number *y);
API_CHECKED api_point_to_coordinates(const mont256_curve *curve, number *x, number *y,
                                     const edwards_point *p);
bool api_point_equal(const mont256_curve *curve, const edwards_point *p, const edwards_point *q);
void api_point_add(const mont256_curve *curve, edwards_point *out, const edwards_point *p,
                   const edwards_point *q, bool subtract);
void api_point_map(const mont256_curve *to, edwards_point *out, const mont256_curve *from,
                   const edwards_point *p);

// p becomes k p, for an integer k below 2^bits.
void api_point_multiply(const mont256_curve *curve, edwards_point *p, const number *k,
                        unsigned bits);

// k is below the order. A comb of NULL is the generator's.
void api_comb_build(const mont256_curve *curve, comb_table *comb, const edwards_point *p);
API_CHECKED api_comb_multiply(const mont256_curve *curve, edwards_point *out,
                              const comb_table *comb, const number *k);

// The comb is built on first use, and lasts as long as the curve.
API_CHECKED api_generator_comb(const mont256_curve *curve, const comb_table **comb);

API_CHECKED api_multiscalar(const mont256_curve *curve, edwards_point *out, sum_terms terms);
API_CHECKED api_multiscalar_vartime(const mont256_curve *curve, edwards_point *out,
                                    sum_terms terms);

// ---- Hashing and Elligator: hashing.c ----

API_CHECKED api_expand_message(const mont256_curve *curve, uint8_t *out, size_t size,
                               const api_message *message, span dst);
API_CHECKED api_hash_to_point(const mont256_curve *curve, edwards_point *out,
                              const api_message *message, span dst, unsigned maps);
API_CHECKED api_hash_to_scalar(const mont256_curve *curve, number *out, const api_message *message,
                               span dst);

// `bytes` has twice the `key_size`.
void api_element_from_uniform(const mont256_curve *curve, edwards_point *out, const uint8_t *bytes);

void api_elligator_map(const mont256_curve *curve, uint8_t *u, const uint8_t *r);
API_CHECKED api_elligator_reveal(const mont256_curve *curve, uint8_t *u,
                                 const uint8_t *representative);

// ---- Batches: batch.c ----
// Each takes from 1 to BATCH_ROWS packed rows, and writes them all. If a row fails, the status is
// that of the first such row, and *row its index.

typedef mont256_status api_rows(const mont256_curve *curve, uint8_t *out, const uint8_t *scalars,
                                const uint8_t *inputs, size_t count, size_t *row);

api_rows api_exchange_rows; // whose inputs are u, or NULL for the public keys
api_rows api_multiply_rows; // whose inputs are elements
api_rows api_hash_rows;     // whose inputs are uniform bytes, and whose scalars are equal or NULL

// These take any number of rows, and stop at the first that fails.
API_CHECKED api_decode_rows(const mont256_curve *curve, edwards_point out[], const uint8_t *bytes,
                            size_t count, size_t *row);
void api_encode_rows(const mont256_curve *curve, uint8_t *out, const edwards_point p[],
                     size_t count);
API_CHECKED api_invert_rows(const mont256_curve *curve, fraction f[], size_t count, size_t *row);
