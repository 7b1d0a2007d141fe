#include "scheme/points.h"

#include "curve/elligator.h"
#include "curve/maps.h"
#include "curve/multiply.h"
#include "field/formula.h"
#include "field/sqrt.h"
#include "modular/divide.h"
#include "secret/declassify.h"
#include "secret/random.h"

mont256_status scalar_read(const mont256_curve *curve, number *out, span bytes) {
    number_from_bytes(out, bytes.data, 8 * (unsigned)bytes.size);
    const uint64_t is_reduced = number_is_reduced(out, &curve->family->order.m);
    return declassify(is_reduced) ? MONT256_OK : SCALAR_TOO_LARGE;
}

// Reduces at least 256 bits more than the order has, which leaves no bias that can be seen.
mont256_status scalar_random(const mont256_curve *curve, number *out) {
    uint8_t bytes[KEY_MAX + 32];
    do {
        if (!system_random(bytes, sizeof bytes))
            return MONT256_NO_RANDOMNESS;
        ring_reduce_bytes(out, bytes, sizeof bytes, &curve->family->order);
    } while (declassify(EQUAL(*out, NUMBER(0))));
    return MONT256_OK;
}

mont256_status scalar_divide(const mont256_curve *curve, number *out, const number *a,
                             const number *b) {
    if (declassify(EQUAL(*b, NUMBER(0))))
        return ZERO_DIVISOR;
    modular_divide(out, a, b, &curve->family->order.m);
    return MONT256_OK;
}

// The modulus is the first member of its ring.
static void multiply_and_divide_by_r(const field_table *scalars, number *out, const number *a,
                                     const number *b) {
    const sized_modulus *order = &((const ring *)scalars->p)->sized;
    order->multiply(out, a, b, order);
}

// With Montgomery's product for its multiplication, field_divide_all gives top / (R bottom).
mont256_status scalar_invert_all(const mont256_curve *curve, fraction f[], size_t count,
                                 size_t *row) {
    const ring *order = &curve->family->order;
    for (*row = 0; *row < count; ++*row) {
        if (declassify(EQUAL(f[*row].bottom, NUMBER(0))))
            return ZERO_DIVISOR;
        f[*row].top = order->r;
    }
    field_divide_all(&(field_table){.p = &order->m, .multiply = multiply_and_divide_by_r}, f,
                     count);
    return MONT256_OK;
}

mont256_status point_decode(const mont256_curve *curve, edwards_point *out, const uint8_t *bytes) {
    if (curve->form == GROUP) {
        const uint64_t is_invalid = group_decode(&curve->family->quotient, out, bytes, 1);
        return declassify(is_invalid) ? NO_ELEMENT : MONT256_OK;
    }
    edwards_status status;
    edwards_decode(curve->edwards, out, &status, bytes, 0, 1);
    const uint64_t verdict = declassify(status);
    return verdict == EDWARDS_DECODED     ? MONT256_OK
           : verdict == EDWARDS_OFF_CURVE ? POINT_OFF_CURVE
                                          : POINT_NOT_CANONICAL;
}

void point_encode(const mont256_curve *curve, uint8_t *out, const edwards_point *p) {
    if (curve->form == GROUP)
        group_encode(&curve->family->quotient, out, p, 1);
    else
        edwards_encode(curve->edwards, out, p);
}

bool point_equal(const mont256_curve *curve, const edwards_point *p, const edwards_point *q) {
    return curve->form == GROUP ? group_equal(&curve->family->quotient, p, q)
                                : edwards_equal(curve->edwards, p, q);
}

mont256_status point_from_coordinates(const mont256_curve *curve, edwards_point *out,
                                      const number *x, const number *y) {
    const edwards_curve *edwards = curve->edwards;
    const field_table *field = edwards->field;
    if (is_edwards(curve)) {
        const number xx = SQUARE(*x), yy = SQUARE(*y);
        const number left = ADD(NEG_IF(edwards->a == -1, xx), yy);
        const uint64_t is_on = EQUAL(left, ADD(NUMBER(1), MUL(edwards->d, MUL(xx, yy))));
        edwards_from_affine(edwards, out, x, y);
        return declassify(is_on) ? MONT256_OK : NOT_ON_EDWARDS_CURVE;
    }
    const number v_squared = family_v_squared(curve->family, *x);
    number v;
    if (y == NULL)
        field_square_root(edwards->prime, &v, v_squared);
    else
        v = *y;
    *out = maps_from_montgomery(edwards, x, &v);
    if (declassify(EQUAL(SQUARE(v), v_squared)))
        return MONT256_OK;
    return y == NULL ? U_ON_TWIST : NOT_ON_MONTGOMERY_CURVE;
}

mont256_status point_to_coordinates(const mont256_curve *curve, number *x, number *y,
                                    const edwards_point *p) {
    if (is_edwards(curve))
        edwards_to_affine(curve->edwards, x, y, p);
    else if (declassify(EQUAL(p->y, p->z)))
        return POINT_AT_INFINITY;
    else
        maps_to_montgomery(curve->edwards, x, y, p);
    return MONT256_OK;
}

// A generator of the points of small order. Some of `order_8_u` may be on the twist.
static edwards_point torsion_generator(const mont256_curve *curve) {
    const curve_family *family = curve->family;
    edwards_point point = {.x = {{1}}, .z = {{1}}};
    for (unsigned i = 0; family->cofactor == 8 && i < 4; i++)
        if (point_from_coordinates(curve, &point, &family->order_8_u[i], NULL) == MONT256_OK)
            break;
    return point;
}

mont256_status point_hide_new_key(const mont256_curve *curve, secret_key *key,
                                  uint8_t *representative) {
    uint8_t random[ELLIGATOR_RANDOM_BYTES];
    if (key_from_seed(curve, key, NULL, NULL) != MONT256_OK ||
        !system_random(random, sizeof random))
        return MONT256_NO_RANDOMNESS;
    const edwards_point torsion = torsion_generator(curve);
    edwards_point point;
    number k;
    key_to_scalar(curve, &k, key);
    comb_multiply(curve->edwards, &point, curve_comb(curve), &k);
    const bool is_hidden = elligator_hide(curve->edwards, representative, &point, &torsion, random);
    return declassify(is_hidden) ? MONT256_OK : NOT_HIDDEN;
}

// To double a point and halve it modulo the order, as often as the cofactor asks, leaves its part
// of prime order.
void point_remove_torsion(const mont256_curve *curve, edwards_point *p) {
    const curve_family *family = curve->family;
    number inverse = NUMBER(1);
    for (unsigned multiple = 1; multiple < family->cofactor; multiple *= 2) {
        edwards_add(curve->edwards, p, p, p, false);
        modular_divide(&inverse, &inverse, &NUMBER(2), &family->order.m);
    }
    edwards_multiply(curve->edwards, p, &inverse, family->order.m.bits, 1);
}

mont256_status point_reveal(const mont256_curve *curve, uint8_t *u, const uint8_t *representative) {
    number r, v;
    edwards_point point;
    number_from_bytes(&r, representative, curve->family->field.m.bits - 1);
    elligator_map(curve->edwards, &point, &r, 1);
    point_remove_torsion(curve, &point);
    if (point_to_coordinates(curve, &r, &v, &point) != MONT256_OK)
        return REPRESENTATIVE_OF_SMALL_ORDER;
    number_to_bytes(u, curve->key_size, &r);
    return MONT256_OK;
}
