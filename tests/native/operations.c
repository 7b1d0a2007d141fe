// A call of each function of api/ that is handed a secret. A test fails if one is left out.
#include "subjects.h"

#define OUT result.bytes
#define SIZE montgomery->key_size
#define POINT_SIZE edwards->key_size
#define K scalars.bytes
#define SECRET_TEXT SPAN(points.encoded, 300)
#define MESSAGE (&(api_message){.whole = SECRET_TEXT})

static const uint8_t peers[ROWS_BYTES] = {9};
static const signing_domain domain = {{(const uint8_t *)"context", 7}, false};
static uint8_t spare[2 * KEY_MAX];
static edwards_point spare_point;
static size_t row;

// Enough to fill most of the lanes.
static unsigned rows(void) { return chosen->ladders->jobs / 2 + 1; }

// Verdicts are public, and many are failures on these curves. The work is done before them.
static void ignore(mont256_status status) { (void)status; }

static void multiply(unsigned bits) {
    result.point = points.p;
    api_point_multiply(edwards, &result.point, &scalars.k, bits);
}

// More terms than window.c takes at once. So many are slow, and so the order is taken to be short.
static void sum_in_two_parts(void) {
    enum { TERMS = 65, BITS = 4 };
    static number k[TERMS];
    static edwards_point p[TERMS];
    static const comb_table *combs[TERMS];
    static curve_family family;
    static mont256_curve curve;
    curve = *edwards, curve.family = &family, family.order.m.bits = 1;
    for (unsigned n = 0; n < TERMS; n++) {
        api_number_read(&k[n], SPAN(K + n, 1));
        k[n].word[0] %= 1 << BITS;
        p[n] = n % 2 ? points.p : points.q;
    }
    ignore(api_multiscalar(&curve, &result.point, (sum_terms){TERMS, k, p, combs, MOST_EXCESS}));
}

// The generator's comb stands in for that of a peer or of a term.
static const comb_table *any_comb(const mont256_curve *curve) {
    const comb_table *comb = NULL;
    ignore(api_generator_comb(curve, &comb));
    return comb;
}

// Of a term with a comb, and one without.
static void sum(void) {
    static number k[2];
    static edwards_point p[2];
    const comb_table *combs[] = {any_comb(edwards), NULL};
    k[0] = k[1] = scalars.k, p[0] = points.p, p[1] = points.q;
    ignore(api_multiscalar(edwards, &result.point, (sum_terms){2, k, p, combs, MOST_EXCESS}));
}

static edwards_point elements[MOST_JOBS];

static void decode_rows(void) {
    ignore(api_decode_rows(quotient, elements, points.encoded, rows(), &row));
    result.point = *elements;
}

static void encode_rows(void) {
    for (unsigned i = 0; i < rows(); i++)
        elements[i] = i % 2 ? points.p : points.q;
    api_encode_rows(quotient, OUT, elements, rows());
}

static void invert_rows(void) {
    static fraction f[2];
    f[0].bottom = scalars.k, f[1].bottom = points.p.x;
    ignore(api_invert_rows(montgomery, f, 2, &row));
    result.point.x = f[0].top;
}

static void precompute(void) {
    static comb_table comb;
    api_comb_build(edwards, &comb, &points.p);
    ignore(api_comb_multiply(edwards, &result.point, &comb, &(number){{121665}}));
}

// Of a message in two pieces, which the second reading checks.
static bool next_piece(void *reader, bool is_first, span *piece) {
    unsigned *count = reader;
    *count = is_first ? 0 : *count + 1;
    *piece = SPAN(points.encoded, *count < 2 ? 1100 : 0);
    return true;
}

static void sign_in_pieces(void) {
    static unsigned count;
    static signing room;
    const api_message message = {
        .next = next_piece, .reader = &count, .may_change = true, .room = &room};
    ignore(api_sign(edwards, OUT, &scalars.key, domain, &message));
}

static void sign_with_a_signer(void) {
    mont256_signer *signer;
    ignore(mont256_signer_new(edwards, &signer, K, POINT_SIZE));
    ignore(mont256_signer_sign(signer, OUT, 2 * POINT_SIZE, points.encoded, 9, NULL, 0));
    mont256_signer_free(signer);
}

static void kem(bool is_sending, const uint8_t *mlkem_secret) {
    const bool is_anonymous = is_sending && mlkem_secret != NULL;
    const kem_keys keys = {montgomery,
                           is_anonymous ? NULL : K,
                           is_anonymous ? NULL : peers,
                           is_sending || !mlkem_secret ? peers : NULL,
                           mlkem_secret,
                           is_anonymous ? any_comb(montgomery) : NULL};
    ignore(is_sending ? api_encapsulate(&keys, OUT, spare) : api_decapsulate(&keys, OUT, peers));
}

static void start_schedule(unsigned kdf_id) {
    static hpke_schedule schedule;
    const hpke_options options = {false, true, kdf_id, 3, SECRET_TEXT, SECRET_TEXT, SECRET_TEXT};
    api_hpke_start(montgomery, &schedule, K, &options);
    *OUT = *schedule.key;
}

static void export(void) {
    scalars.schedule.suite = (hpke_suite){.kind = SHA_512, .size = 20};
    api_hpke_export(&scalars.schedule, OUT, 200, SECRET_TEXT);
}

static void exchange_many(void) {
    static uint8_t two_peers[2 * KEY_MAX];
    memset(two_peers, 0, sizeof two_peers);
    two_peers[0] = two_peers[SIZE] = 9;
    ignore(mont256_exchange_many(montgomery, OUT, 2 * SIZE, K, SIZE, two_peers, 2 * SIZE, NULL));
}

// The comparisons take a value twice. MemorySanitizer takes a word of carries for public, and if
// two such words differ it takes the verdict for public too.
//
// X(name, reads_scalars, call)
// clang-format off
#define OPERATIONS(X) \
    X(scalarmult, true, ignore(api_exchange(montgomery, OUT, K, points.encoded, NULL))) \
    X(precomputed_exchange, true, ignore(api_exchange(montgomery, OUT, K, peers, any_comb(montgomery)))) \
    X(public_key, true, ignore(api_public_key(montgomery, OUT, K))) \
    X(ephemeral, true, ignore(api_exchange(weierstrass, OUT, K, points.encoded, NULL))) \
    X(batch_scalarmult, true, ignore(api_exchange_rows(montgomery, OUT, K, points.encoded, chosen->ladders->jobs + 1, &row))) \
    X(batch_public_keys, true, ignore(api_exchange_rows(montgomery, OUT, K, NULL, 2, &row))) \
    X(batch_multiply, true, ignore(api_multiply_rows(quotient, OUT, K, points.encoded, rows(), &row))) \
    X(batch_hash, true, ignore(api_hash_rows(quotient, OUT, K, points.encoded, rows(), &row))) \
    X(batch_decode, false, decode_rows()) \
    X(batch_encode, false, encode_rows()) \
    X(batch_invert, true, invert_rows()) \
    X(private_key, true, ignore(api_key_from_seed(montgomery, &result.key, NULL, K))) \
    X(signing_key, true, ignore(api_key_from_seed(edwards, &result.key, &spare_point, NULL))) \
    X(expanded_key, true, ignore(api_key_from_expanded(edwards, &result.key, &spare_point, &scalars.k, points.encoded)); *OUT = *result.key.verify_key) \
    X(key_from_ikm, false, ignore(api_key_from_ikm(montgomery, &result.key, SECRET_TEXT))) \
    X(hybrid_key, true, ignore(api_key_of_hybrid(montgomery, &result.key, spare, NULL)); *OUT = *spare) \
    X(hidden_key, true, ignore(api_key_hidden(montgomery, &result.key, spare)); *OUT = *spare) \
    X(key_to_private, true, api_key_to_private(edwards, &result.key, &scalars.key)) \
    X(key_to_scalar, true, api_key_to_scalar(montgomery, &result.point.x, &scalars.key)) \
    X(same_key, true, *OUT = api_key_equal(montgomery, &scalars.key, &scalars.key)) \
    X(same_signing_key, true, *OUT = api_key_equal(edwards, &scalars.key, &scalars.key)) \
    X(derive_key, true, ignore(api_derive_key(montgomery, OUT, 100, K, peers, peers, any_comb(montgomery), SECRET_TEXT, SECRET_TEXT))) \
    X(encapsulate, true, kem(true, NULL)) \
    X(decapsulate, true, kem(false, NULL)) \
    X(hybrid_encapsulate, true, kem(true, points.encoded)) \
    X(schedule, true, start_schedule(0); start_schedule(2)) \
    X(nonce, true, api_hpke_nonce(&scalars.schedule, OUT, 5)) \
    X(export, true, export()) \
    X(sign_in_pieces, true, sign_in_pieces()) \
    X(xeddsa, true, ignore(api_xeddsa_sign(montgomery, OUT, &scalars.key, NULL, MESSAGE))) \
    X(challenge, false, ignore(api_challenge(edwards, OUT, peers, peers, domain, MESSAGE))) \
    X(read_number, true, api_number_read(&result.point.x, SPAN(K, SIZE))) \
    X(write_number, true, api_number_write(OUT, KEY_MAX, &scalars.k)) \
    X(read_scalar, true, ignore(api_scalar_read(montgomery, &result.point.x, SPAN(K, SIZE)))) \
    X(random_scalar, true, ignore(api_scalar_random(montgomery, &result.point.x))) \
    X(reduce_bytes, true, api_scalar_reduce(montgomery, &result.point.x, SPAN(K, 1024))) \
    X(same_scalar, true, *OUT = api_scalar_equal(&scalars.k, &points.p.x)) \
    X(scalar_add, true, api_scalar_add(montgomery, &result.point.x, &scalars.k, &points.p.x)) \
    X(scalar_subtract, true, api_scalar_subtract(montgomery, &result.point.x, &points.p.x, &scalars.k)) \
    X(scalar_multiply, true, api_scalar_multiply(montgomery, &result.point.x, &scalars.k, &points.p.x)) \
    X(scalar_divide, true, api_scalar_divide(montgomery, &result.point.x, &points.p.x, &scalars.k)) \
    X(multiple, true, multiply(field->p->bits)) \
    X(short_multiple, true, multiply(4)) \
    X(multiscalar, true, sum()) \
    X(long_multiscalar, true, sum_in_two_parts()) \
    X(precompute, false, precompute()) \
    X(comb, true, ignore(api_comb_multiply(edwards, &result.point, NULL, &scalars.k))) \
    X(from_affine, false, ignore(api_point_from_coordinates(edwards, &result.point, &points.p.x, &points.p.y))) \
    X(to_affine, false, ignore(api_point_to_coordinates(edwards, &result.point.x, &result.point.y, &points.p))) \
    X(lift, false, ignore(api_point_from_coordinates(montgomery, &result.point, &points.p.x, NULL))) \
    X(to_u_and_v, false, ignore(api_point_to_coordinates(montgomery, &result.point.x, &result.point.y, &points.p))) \
    X(encode, false, api_point_encode(edwards, OUT, &points.p)) \
    X(decode, false, ignore(api_point_decode(edwards, &result.point, points.encoded))) \
    X(same_point, false, *OUT = api_point_equal(edwards, &points.p, &points.p)) \
    X(add, false, api_point_add(edwards, &result.point, &points.p, &points.q, false)) \
    X(subtract, false, api_point_add(edwards, &result.point, &points.p, &points.q, true)) \
    X(to_edwards, false, api_point_map(edwards, &result.point, montgomery, &points.p)) \
    X(to_montgomery, false, api_point_map(montgomery, &result.point, edwards, &points.p)) \
    X(group_encode, false, api_point_encode(quotient, OUT, &points.p)) \
    X(group_decode, false, ignore(api_point_decode(quotient, &result.point, points.encoded))) \
    X(group_equal, false, *OUT = api_point_equal(quotient, &points.p, &points.p)) \
    X(group_map, false, api_element_from_uniform(quotient, &result.point, points.encoded)) \
    X(expand_message, false, ignore(api_expand_message(quotient, OUT, 200, MESSAGE, SPAN(peers, 300)))) \
    X(hash_to_curve, false, ignore(api_hash_to_point(edwards, &result.point, MESSAGE, domain.context, 2))) \
    X(encode_to_curve, false, ignore(api_hash_to_point(montgomery, &result.point, MESSAGE, domain.context, 1))) \
    X(hash_to_group, false, ignore(api_hash_to_point(quotient, &result.point, MESSAGE, domain.context, 2))) \
    X(hash_to_scalar, false, ignore(api_hash_to_scalar(quotient, &result.point.x, MESSAGE, domain.context))) \
    X(elligator_map, false, api_elligator_map(montgomery, OUT, points.encoded)) \
    X(elligator_reveal, false, ignore(api_elligator_reveal(montgomery, OUT, points.encoded))) \
    X(c_generate_key, true, ignore(mont256_generate_key(montgomery, OUT, SIZE))) \
    X(c_public_key, true, ignore(mont256_public_key(edwards, OUT, POINT_SIZE, K, POINT_SIZE))) \
    X(c_exchange, true, ignore(mont256_exchange(montgomery, OUT, SIZE, K, SIZE, peers, SIZE))) \
    X(c_derive_key, true, ignore(mont256_derive_key(montgomery, OUT, 32, K, SIZE, peers, SIZE, NULL, 0, NULL, 0))) \
    X(c_encapsulate, true, ignore(mont256_encapsulate(montgomery, OUT, mont256_kem_secret_size(montgomery), spare, SIZE, peers, SIZE))) \
    X(c_decapsulate, true, ignore(mont256_decapsulate(montgomery, OUT, mont256_kem_secret_size(montgomery), K, SIZE, peers, SIZE))) \
    X(c_public_keys, true, ignore(mont256_public_keys(montgomery, OUT, 2 * SIZE, K, 2 * SIZE, NULL))) \
    X(c_exchange_many, true, exchange_many()) \
    X(c_sign, true, ignore(mont256_sign(edwards, OUT, 2 * POINT_SIZE, K, POINT_SIZE, points.encoded, 300, peers, 9))) \
    X(c_signer, true, sign_with_a_signer())
// clang-format on

#define DEFINE(name, reads_scalars, call)                                                          \
    static void run_##name(void) { call; }
#define LIST(name, reads_scalars, call) {#name, reads_scalars, run_##name},

OPERATIONS(DEFINE)

const operation operations[] = {OPERATIONS(LIST){NULL, false, NULL}};
