#include "curve/montgomery.h"

#include "curve/maps.h"
#include "modular/divide.h"
#include "plan.h"

bool montgomery_init(montgomery_curve *curve, const prime_table *table, uint32_t A,
                     unsigned cofactor) {
    *curve = (montgomery_curve){table->field, table->ladder, table->batch, A / 4 + 1, cofactor};
    return A % 4 == 2 && curve->a24 >> FE_SMALL_BITS == 0 && (cofactor == 4 || cofactor == 8);
}

void montgomery_clamp(const montgomery_curve *curve, number *k, const uint8_t *scalar) {
    number_clamp(k, scalar, curve->field->p->bits, curve->cofactor);
}

bool montgomery_encode(const montgomery_curve *curve, uint8_t *out, const number *u) {
    number_to_bytes(out, modulus_bytes(curve->field->p), u);
    return !number_equal(u, &(number){{0}});
}

bool montgomery_scalarmult(const montgomery_curve *curve, uint8_t *out, const uint8_t *scalar,
                           const uint8_t *u) {
    const modulus *p = curve->field->p;
    number k, x, z, point;
    montgomery_clamp(curve, &k, scalar);
    number_from_bytes(&point, u, p->bits);
    curve->ladder->run(&x, &z, &k, p->bits, &point, curve->a24);
    modular_divide(&point, &x, &z, p);
    return montgomery_encode(curve, out, &point);
}

bool montgomery_public_key(const montgomery_curve *curve, uint8_t *out, const uint8_t *scalar,
                           const edwards_curve *birational, const comb_table *table) {
    number x, z;
    montgomery_multiply_base(curve, &x, &z, scalar, birational, table);
    modular_divide(&x, &x, &z, curve->field->p);
    return montgomery_encode(curve, out, &x);
}

void montgomery_multiply_base(const montgomery_curve *curve, number *x, number *z,
                              const uint8_t *scalar, const edwards_curve *birational,
                              const comb_table *table) {
    number k;
    edwards_point point;
    montgomery_reduce_scalar(curve, &k, scalar, &table->order);
    comb_multiply(birational, &point, table, &k);
    maps_montgomery_u(birational, x, z, &point);
}

void montgomery_reduce_scalar(const montgomery_curve *curve, number *out, const uint8_t *scalar,
                              const modulus *order) {
    // The curve has about p points, so the scalar is below 2 cofactor order.
    montgomery_clamp(curve, out, scalar);
    for (uint64_t multiple = curve->cofactor; multiple > 0; multiple >>= 1)
        number_subtract_if_fits(out, order, multiple);
}
