#include "scheme/agreement.h"

#include "curve/batch.h"
#include "field/formula.h"
#include "field/sqrt.h"
#include "hash/hkdf.h"
#include "scheme/points.h"
#include "secret/declassify.h"

static bool is_weierstrass(const curve_family *family) { return family->cofactor == 1; }

static bool is_same(const number *a, const number *b) { return memcmp(a, b, sizeof *a) == 0; }

// u = 0 has order 2, and u = 1 and u = -1 have order 4.
static bool has_small_order(const curve_family *family, const number *u) {
    number minus_one = family->field.m.value;
    minus_one.word[0]--;
    bool is_small = is_same(u, &NUMBER(0)) || is_same(u, &NUMBER(1)) || is_same(u, &minus_one);
    for (unsigned i = 0; family->cofactor == 8 && i < 4; i++)
        is_small |= is_same(u, &family->order_8_u[i]);
    return is_small;
}

static bool is_on_ephemeral_curve(const curve_family *family, number x) {
    const field_table *field = family->prime->field;
    const number y_squared = is_weierstrass(family)
                                 ? ADD(MUL(x, ADD(SQUARE(x), family->A)), family->b)
                                 : family_v_squared(family, x);
    return field_square_root(family->prime, &x, y_squared);
}

mont256_status agreement_read_key(const mont256_curve *curve, uint8_t *reduced,
                                  const uint8_t *key) {
    const curve_family *family = curve->family;
    const modulus *p = &family->field.m;
    const bool is_ephemeral = curve->form == EPHEMERAL;
    number u;
    number_from_bytes(&u, key, is_ephemeral ? 8 * (unsigned)curve->key_size : p->bits);
    if (is_ephemeral && (is_same(&u, &NUMBER(0)) || !number_is_reduced(&u, p)))
        return PEER_OUT_OF_RANGE;
    number_subtract_if_fits(&u, p, 1);
    if (!is_weierstrass(family) && has_small_order(family, &u))
        return MONT256_PEER_OF_SMALL_ORDER;
    if (is_ephemeral && !family->is_twist_secure && !is_on_ephemeral_curve(family, u))
        return PEER_ON_TWIST;
    number_to_bytes(reduced, curve->key_size, &u);
    return MONT256_OK;
}

static row_verdicts multiply(const curve_family *family, uint8_t *out, const uint8_t *scalar,
                             const uint8_t *u) {
    if (is_weierstrass(family))
        return (row_verdicts){.zeros = !ephemeral_scalarmult(&family->weierstrass, out, scalar, u)};
    return montgomery_scalarmult(&family->ladder, out, scalar, u);
}

static mont256_status status_of(row_verdicts verdicts, mont256_status if_zero) {
    if (declassify(verdicts.faults))
        return MONT256_FAULT;
    return declassify(verdicts.zeros) ? if_zero : MONT256_OK;
}

mont256_status agreement_public_key(const mont256_curve *curve, uint8_t *out,
                                    const uint8_t *scalar) {
    const curve_family *family = curve->family;
    uint8_t base[KEY_MAX];
    number_to_bytes(base, sizeof base, &family->base_u);
    if (curve->form == EPHEMERAL)
        return status_of(multiply(family, out, scalar, base), MONT256_ZERO_PUBLIC_KEY);
    const bool is_nonzero =
        montgomery_public_key(&family->ladder, out, scalar, curve->edwards, curve_comb(curve));
    return declassify(is_nonzero) ? MONT256_OK : MONT256_ZERO_PUBLIC_KEY;
}

// A clamped scalar is a multiple of the cofactor, so the key's part of small order has no effect.
// Without that part, the scalar may be reduced modulo the order, as a comb needs. Either v serves.
mont256_status agreement_precompute(const mont256_curve *curve, edwards_point *point,
                                    comb_table *comb, const uint8_t *u) {
    number x;
    number_from_bytes(&x, u, curve->family->field.m.bits);
    const mont256_status status = point_from_coordinates(curve, point, &x, NULL);
    if (status == MONT256_OK) {
        point_remove_torsion(curve, point);
        comb_build(curve->edwards, comb, point, &curve->family->order.m);
    }
    return status;
}

mont256_status agreement_exchange(const mont256_curve *curve, uint8_t *out, const uint8_t *scalar,
                                  const uint8_t *u, const comb_table *comb) {
    const curve_family *family = curve->family;
    row_verdicts verdicts = {0};
    if (comb == NULL)
        verdicts = multiply(family, out, scalar, u);
    else
        verdicts.zeros = !montgomery_public_key(&family->ladder, out, scalar, curve->edwards, comb);
    return status_of(verdicts, MONT256_ZERO_SHARED_SECRET);
}

row_verdicts agreement_rows(const mont256_curve *curve, uint8_t *out, const uint8_t *scalars,
                            const uint8_t *us, size_t count) {
    const curve_family *family = curve->family;
    row_verdicts verdicts = {0};
    if (us == NULL)
        verdicts.zeros = batch_public_keys(&family->ladder, out, scalars, count, curve->edwards,
                                           curve_comb(curve));
    else if (!is_weierstrass(family))
        verdicts = batch_scalarmult(&family->ladder, out, scalars, us, count);
    else
        for (size_t i = 0, at = 0; i < count; i++, at += curve->key_size)
            verdicts.zeros |= multiply(family, out + at, scalars + at, us + at).zeros << i;
    return (row_verdicts){declassify(verdicts.zeros), declassify(verdicts.faults)};
}

mont256_status agreement_derive_key(const mont256_curve *curve, uint8_t *out, size_t size,
                                    const uint8_t *scalar, const uint8_t *own_key,
                                    const uint8_t *peer, const comb_table *comb, span info,
                                    span salt) {
    const size_t key_size = curve->key_size;
    uint8_t shared[KEY_MAX], extracted[HASH_MAX_SIZE];
    const mont256_status status = agreement_exchange(curve, shared, scalar, peer, comb);
    if (status != MONT256_OK)
        return status;

    // As memcmp. Our own key is computed from a secret, so its bytes must be declared public.
    size_t i = 0;
    while (i + 1 < key_size && declassify(own_key[i]) == peer[i])
        i++;
    const bool is_own_first = declassify(own_key[i]) < peer[i];

    hmac_key key;
    hmac_start(&key, SHA_512, salt);
    hmac_of(&key, extracted, JOINED(SPAN(shared, key_size)));
    hmac_start(&key, SHA_512, SPAN(extracted, sizeof extracted));
    hkdf_expand(&key, out, size,
                JOINED(LITERAL("mont256 key\0"), STRING(curve->name), ONE_BYTE(0),
                       SPAN(is_own_first ? own_key : peer, key_size),
                       SPAN(is_own_first ? peer : own_key, key_size), info));
    return MONT256_OK;
}
