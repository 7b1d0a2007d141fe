#include "curve/montgomery.h"

#include "curve/ladders.h"
#include "curve/maps.h"
#include "modular/divide.h"

bool montgomery_init(montgomery_curve *curve, const prime_table *table, const number *A,
                     unsigned cofactor) {
    *curve = (montgomery_curve){table, table->field, ladder_constant(table->field, *A), cofactor};
    return number_is_reduced(A, table->field->p) && (cofactor == 4 || cofactor == 8);
}

void montgomery_clamp(const montgomery_curve *curve, number *k, const uint8_t *scalar) {
    number_clamp(k, scalar, curve->field->p->bits, curve->cofactor);
}

bool montgomery_encode(const montgomery_curve *curve, uint8_t *out, const number *u) {
    number_to_bytes(out, modulus_bytes(curve->field->p), u);
    return !number_equal(u, &(number){{0}});
}

static bool divide_and_encode(const montgomery_curve *curve, uint8_t *out, fraction u) {
    modular_divide(&u.top, &u.top, &u.bottom, curve->field->p);
    return montgomery_encode(curve, out, &u.top);
}

bool montgomery_is_proved(const montgomery_curve *curve) {
    return curve->prime->exchange != NULL && is_small_constant(&curve->a24);
}

row_verdicts montgomery_scalarmult(const montgomery_curve *curve, uint8_t *out,
                                   const uint8_t *scalar, const uint8_t *u) {
    if (montgomery_is_proved(curve))
        return curve->prime->exchange->one(
            &(exchange_rows){curve->field, out, scalar, u, 1, curve->a24.word[0], curve->cofactor});
    const modulus *p = curve->field->p;
    number k;
    fraction point = {.bottom = {{1}}};
    montgomery_clamp(curve, &k, scalar);
    number_from_bytes(&point.top, u, p->bits);
    curve->prime->ladder->run(curve->field, &point, NULL, &k, p->bits, &curve->a24);
    return (row_verdicts){.zeros = !divide_and_encode(curve, out, point)};
}

bool montgomery_public_key(const montgomery_curve *curve, uint8_t *out, const uint8_t *scalar,
                           const edwards_curve *birational, const comb_table *table) {
    number k;
    edwards_point point;
    montgomery_reduce_scalar(curve, &k, scalar, &table->order);
    comb_multiply(birational, &point, table, &k);
    return divide_and_encode(curve, out, maps_montgomery_u(birational, &point));
}

void montgomery_reduce_scalar(const montgomery_curve *curve, number *out, const uint8_t *scalar,
                              const modulus *order) {
    // The curve has more than p / 2 points, so the scalar is below 4 cofactor order.
    montgomery_clamp(curve, out, scalar);
    for (uint64_t multiple = 2 * curve->cofactor; multiple > 0; multiple >>= 1)
        number_subtract_if_fits(out, order, multiple);
}
