#include "curve/verify.h"

#include <stdlib.h>
#include <string.h>

#include "curve/sum.h"
#include "field/formula.h"
#include "modular/divide.h"

// The most signatures in one sum. A longer sum is hardly cheaper for each signature, and a bad one
// would spoil more.
#define MOST_CLAIMS 64
#define CLAIMS_AFTER_A_FAILURE 24

bool verify_read_response(const eddsa_curve *e, number *S, const uint8_t *signature) {
    const size_t size = edwards_encoded_size(e->curve);
    number_from_bytes(S, signature + size, 8 * (unsigned)size);
    return number_is_reduced(S, &e->order->m);
}

// S B, less the sum of these multiples.
static bool find_error(const eddsa_curve *e, edwards_point *error, const number *S,
                       sum_terms terms) {
    edwards_point sum;
    if (!sum_of_multiples_vartime(e->curve, &sum, terms, &e->order->m))
        return false;
    comb_multiply_vartime(e->curve, error, e->generator, S);
    edwards_add(e->curve, error, error, &sum, true);
    return true;
}

// S B - k A, which is R if the signer was honest.
static bool find_commitment(const eddsa_curve *e, edwards_point *out, eddsa_key key,
                            const number *S, const uint8_t *digest) {
    number k = eddsa_reduce(e, digest);
    return find_error(e, out, S, (sum_terms){1, &k, &key.point, &key.comb, 0});
}

static bool is_encoded_as(const eddsa_curve *e, const edwards_point *p, const uint8_t *R) {
    uint8_t encoded[MODULUS_MAX_BYTES];
    edwards_encode(e->curve, encoded, p);
    return memcmp(encoded, R, edwards_encoded_size(e->curve)) == 0;
}

static bool read_commitment(const eddsa_curve *e, edwards_point *R, const uint8_t *signature) {
    edwards_status status;
    edwards_decode(e->curve, R, &status, signature, 0, 1);
    return status == EDWARDS_DECODED;
}

// To encode S B - k A is quicker than to decode R, and settles every honest signature.
static verify_result verify_on_combs(const eddsa_curve *e, const eddsa_key *key,
                                     const uint8_t *signature, number S, const uint8_t *digest) {
    edwards_point error, R;
    if (!find_commitment(e, &error, *key, &S, digest))
        return VERIFY_OUT_OF_MEMORY;
    if (is_encoded_as(e, &error, signature))
        return VERIFY_VALID;
    if (!read_commitment(e, &R, signature))
        return VERIFY_MALFORMED_R;
    edwards_add(e->curve, &error, &error, &R, true);
    return edwards_has_small_order(e->curve, &error) ? VERIFY_VALID : VERIFY_INVALID;
}

// Pornin, "Optimized lattice basis reduction in dimension 2": if k = v / w for numbers of half the
// length, then w S B = v A + w R takes half the doublings. As w is no multiple of the order, that
// equation holds just when S B = k A + R does, but for torsion.
static verify_result verify_shortened(const eddsa_curve *e, const edwards_point *key,
                                      const uint8_t *signature, number S, const uint8_t *digest) {
    const field_table *field = e->curve->field;
    edwards_point points[2] = {*key}, error;
    if (!read_commitment(e, &points[1], signature))
        return VERIFY_MALFORMED_R;

    const number k = eddsa_reduce(e, digest);
    number power = {{0}}, shifted, parts[2];
    number_set_bit(&power, e->order->m.bits - 1);
    ring_multiply(&shifted, &k, &power, e->order);
    const bool is_negative = modular_shorten(&parts[0], &parts[1], &power, &shifted, &e->order->m);
    if (EQUAL(parts[1], NUMBER(0))) {
        parts[0] = k;
        parts[1] = NUMBER(1);
    } else if (is_negative) {
        points[0] = (edwards_point){NEG(key->x), key->y, key->z, NEG(key->t)};
    }
    ring_multiply(&S, &S, &parts[1], e->order);
    if (!find_error(e, &error, &S, (sum_terms){2, parts, points, (const comb_table *[2]){0}, 0}))
        return VERIFY_OUT_OF_MEMORY;
    return edwards_has_small_order(e->curve, &error) ? VERIFY_VALID : VERIFY_INVALID;
}

verify_result verify_one(const eddsa_curve *e, const eddsa_key *key, const uint8_t *signature,
                         const uint8_t *digest) {
    number S;
    if (!verify_read_response(e, &S, signature))
        return VERIFY_MALFORMED_S;
    return key->comb != NULL ? verify_on_combs(e, key, signature, S, digest)
                             : verify_shortened(e, &key->point, signature, S, digest);
}

verify_result verify_exactly(const eddsa_curve *e, const eddsa_key *key, const uint8_t *R,
                             const number *S, const uint8_t *digest) {
    edwards_point expected;
    if (!find_commitment(e, &expected, *key, S, digest))
        return VERIFY_OUT_OF_MEMORY;
    return is_encoded_as(e, &expected, R) ? VERIFY_VALID : VERIFY_INVALID;
}

// The claim that z S B = z k A + z R, for the signature at `index` and its weight z.
typedef struct {
    size_t index;
    number z, z_S, z_k;
    edwards_point R;
} claim;

typedef struct {
    const eddsa_curve *e;
    const eddsa_key *keys;
    const uint8_t *signatures, *digests, *weights;
    bool *valid, is_out_of_memory;
    size_t settled, invalid; // so far
    claim claims[MOST_CLAIMS];

    // Room for the terms of one sum.
    number k[2 * MOST_CLAIMS];
    edwards_point p[2 * MOST_CLAIMS];
    const comb_table *combs[2 * MOST_CLAIMS];
} batch;

static size_t signature_size(const batch *b) { return 2 * edwards_encoded_size(b->e->curve); }

// Once more than one signature in ten is invalid, halving costs more than it saves.
static bool are_many_invalid(const batch *b) { return 10 * b->invalid > b->settled + 30; }

static void record(batch *b, size_t i, bool is_valid) {
    b->valid[i] = is_valid;
    b->settled++;
    b->invalid += !is_valid;
}

static void settle_alone(batch *b, size_t i) {
    const size_t offset = i * signature_size(b);
    const verify_result result =
        verify_one(b->e, &b->keys[i], b->signatures + offset, b->digests + offset);
    b->is_out_of_memory |= result == VERIFY_OUT_OF_MEMORY;
    record(b, i, result == VERIFY_VALID);
}

// Makes claims of the canonical signatures from `first` to `end`, and gives their count.
static size_t make_claims(batch *b, size_t first, size_t end) {
    const eddsa_curve *e = b->e;
    const size_t size = signature_size(b);
    edwards_point R[MOST_JOBS];
    edwards_status status[MOST_JOBS];
    size_t n = 0;
    for (size_t i = first; i < end; i++) {
        const uint8_t *signature = b->signatures + i * size;
        const size_t job = (i - first) % MOST_JOBS;
        if (job == 0)
            edwards_decode(e->curve, R, status, signature, size,
                           end - i < MOST_JOBS ? (unsigned)(end - i) : MOST_JOBS);
        number S, k = eddsa_reduce(e, b->digests + i * size);
        if (status[job] != EDWARDS_DECODED || !verify_read_response(e, &S, signature))
            continue;
        claim *c = &b->claims[n++];
        c->index = i, c->R = R[job];
        number_from_bytes(&c->z, b->weights + i * VERIFY_WEIGHT_BYTES, 8 * VERIFY_WEIGHT_BYTES);
        ring_multiply(&c->z_S, &c->z, &S, e->order);
        ring_multiply(&c->z_k, &c->z, &k, e->order);
    }
    return n;
}

// Terms with the same comb become one. That reduces their multipliers, and so changes only the
// sum's part of small order.
static void put_term(sum_terms *terms, const number *k, const edwards_point *p,
                     const comb_table *comb, const ring *order) {
    for (size_t n = 0; comb != NULL && n < terms->count; n++)
        if (terms->combs[n] == comb) {
            order->sized.add(&terms->k[n], &terms->k[n], k, &order->sized);
            return;
        }
    const size_t n = terms->count++;
    terms->k[n] = *k, terms->p[n] = *p, terms->combs[n] = comb;
}

// The error of these claims: the difference between the two sides of their sum.
static edwards_point error_of(batch *b, size_t first, size_t count) {
    const ring *order = b->e->order;
    sum_terms terms = {0, b->k, b->p, b->combs, 0};
    number total = {{0}};
    for (const claim *c = &b->claims[first]; c < &b->claims[first + count]; c++) {
        order->sized.add(&total, &total, &c->z_S, &order->sized);
        put_term(&terms, &c->z_k, &b->keys[c->index].point, b->keys[c->index].comb, order);
        put_term(&terms, &c->z, &c->R, NULL, order);
    }
    edwards_point error = {0};
    b->is_out_of_memory |= !find_error(b->e, &error, &total, terms);
    return error;
}

// A sum that fails is halved. The second half's error is the whole error less that of the first
// half.
static void settle(batch *b, size_t first, size_t count, edwards_point error) {
    const bool holds = edwards_has_small_order(b->e->curve, &error);
    if (holds || count == 1) {
        for (size_t n = first; n < first + count; n++)
            record(b, b->claims[n].index, holds);
    } else if (are_many_invalid(b)) {
        for (size_t n = first; n < first + count; n++)
            settle_alone(b, b->claims[n].index);
    } else {
        const size_t half = count / 2;
        const edwards_point of_first_half = error_of(b, first, half);
        edwards_add(b->e->curve, &error, &error, &of_first_half, true);
        settle(b, first, half, of_first_half);
        settle(b, first + half, count - half, error);
    }
}

bool verify_many(const eddsa_curve *e, bool valid[], size_t count, const eddsa_key keys[],
                 const uint8_t *signatures, const uint8_t *digests, const uint8_t *weights) {
    batch *b = calloc(1, sizeof *b);
    if (b == NULL)
        return false;
    b->e = e, b->valid = valid, b->keys = keys;
    b->signatures = signatures, b->digests = digests, b->weights = weights;
    memset(valid, 0, count * sizeof *valid);
    // Modulo a small order, the weights would let an invalid signature pass too often.
    const bool is_order_small = e->order->m.bits <= 8 * VERIFY_WEIGHT_BYTES;
    for (size_t first = 0; first < count;) {
        if (is_order_small || are_many_invalid(b) || count - first == 1) {
            settle_alone(b, first++);
            continue;
        }
        const size_t most = b->invalid > 0 ? CLAIMS_AFTER_A_FAILURE : MOST_CLAIMS;
        const size_t end = count - first < most ? count : first + most;
        const size_t claims = make_claims(b, first, end);
        if (claims > 0)
            settle(b, 0, claims, error_of(b, 0, claims));
        first = end;
    }
    const bool is_done = !b->is_out_of_memory;
    free(b);
    return is_done;
}
