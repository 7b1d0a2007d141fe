#include "scheme/points.h"

#include "api/steps.h"
#include "curve/multiply.h"

void api_number_read(number *out, span bytes) {
    PROTECTED(SCALAR_STACK, number_from_bytes(out, bytes.data, 8 * (unsigned)bytes.size));
}

void api_number_write(uint8_t *out, size_t size, const number *x) {
    PROTECTED(SCALAR_STACK, number_to_bytes(out, size, x));
}

mont256_status api_scalar_read(const mont256_curve *curve, number *out, span bytes) {
    mont256_status status;
    PROTECTED(SCALAR_STACK, status = scalar_read(curve, out, bytes));
    return status;
}

mont256_status api_scalar_random(const mont256_curve *curve, number *out) {
    mont256_status status;
    PROTECTED(HASH_STACK, status = scalar_random(curve, out));
    return status;
}

void api_scalar_reduce(const mont256_curve *curve, number *out, span bytes) {
    PROTECTED(HASH_STACK, ring_reduce_bytes(out, bytes.data, bytes.size, &curve->family->order));
}

bool api_scalar_equal(const number *a, const number *b) {
    bool is_equal;
    PROTECTED(SCALAR_STACK, is_equal = number_equal(a, b));
    return is_equal;
}

mont256_status api_scalar_add(const mont256_curve *curve, number *out, const number *a,
                              const number *b) {
    PROTECTED(SCALAR_STACK, modular_add(out, a, b, &curve->family->order.m));
    return MONT256_OK;
}

mont256_status api_scalar_subtract(const mont256_curve *curve, number *out, const number *a,
                                   const number *b) {
    PROTECTED(SCALAR_STACK, modular_subtract(out, a, b, &curve->family->order.m));
    return MONT256_OK;
}

mont256_status api_scalar_multiply(const mont256_curve *curve, number *out, const number *a,
                                   const number *b) {
    PROTECTED(SCALAR_STACK, ring_multiply(out, a, b, &curve->family->order));
    return MONT256_OK;
}

mont256_status api_scalar_divide(const mont256_curve *curve, number *out, const number *a,
                                 const number *b) {
    mont256_status status;
    PROTECTED(HASH_STACK, status = scalar_divide(curve, out, a, b));
    return status;
}

mont256_status api_point_decode(const mont256_curve *curve, edwards_point *out,
                                const uint8_t *bytes) {
    mont256_status status;
    PROTECTED(SINGLE_STACK, status = point_decode(curve, out, bytes));
    return status;
}

void api_point_encode(const mont256_curve *curve, uint8_t *out, const edwards_point *p) {
    PROTECTED(SINGLE_STACK, point_encode(curve, out, p));
}

mont256_status api_point_from_coordinates(const mont256_curve *curve, edwards_point *out,
                                          const number *x, const number *y) {
    mont256_status status;
    PROTECTED(SINGLE_STACK, status = point_from_coordinates(curve, out, x, y));
    return status;
}

mont256_status api_point_to_coordinates(const mont256_curve *curve, number *x, number *y,
                                        const edwards_point *p) {
    mont256_status status;
    PROTECTED(SINGLE_STACK, status = point_to_coordinates(curve, x, y, p));
    return status;
}

bool api_point_equal(const mont256_curve *curve, const edwards_point *p, const edwards_point *q) {
    bool is_equal;
    PROTECTED(HASH_STACK, is_equal = point_equal(curve, p, q));
    return is_equal;
}

void api_point_add(const mont256_curve *curve, edwards_point *out, const edwards_point *p,
                   const edwards_point *q, bool subtract) {
    PROTECTED(POINT_STACK, edwards_add(curve->edwards, out, p, q, subtract));
}

void api_point_map(const mont256_curve *to, edwards_point *out, const mont256_curve *from,
                   const edwards_point *p) {
    PROTECTED(SINGLE_STACK, family_map(to, out, from, p));
}

void api_point_multiply(const mont256_curve *curve, edwards_point *p, const number *k,
                        unsigned bits) {
    PROTECTED(DEEP_STACK, edwards_multiply(curve->edwards, p, k, bits, 1));
}

void api_comb_build(const mont256_curve *curve, comb_table *comb, const edwards_point *p) {
    PROTECTED(BATCH_STACK, comb_build(curve->edwards, comb, p, &curve->family->order.m));
}

mont256_status api_comb_multiply(const mont256_curve *curve, edwards_point *out,
                                 const comb_table *comb, const number *k) {
    if (comb == NULL)
        TRY(api_generator_comb(curve, &comb));
    PROTECTED(DEEP_STACK, comb_multiply(curve->edwards, out, comb, k));
    return MONT256_OK;
}

mont256_status api_generator_comb(const mont256_curve *curve, const comb_table **comb) {
    TRY(prepare_comb(curve));
    *comb = curve_comb(curve);
    return MONT256_OK;
}

mont256_status api_multiscalar(const mont256_curve *curve, edwards_point *out, sum_terms terms) {
    const modulus *order = &curve->family->order.m;
    bool is_done;
    PROTECTED(DEEP_STACK, is_done = sum_of_multiples(curve->edwards, out, terms, order));
    return is_done ? MONT256_OK : MONT256_OUT_OF_MEMORY;
}

mont256_status api_multiscalar_vartime(const mont256_curve *curve, edwards_point *out,
                                       sum_terms terms) {
    const modulus *order = &curve->family->order.m;
    bool is_done;
    PROTECTED(DEEP_STACK, is_done = sum_of_multiples_vartime(curve->edwards, out, terms, order));
    return is_done ? MONT256_OK : MONT256_OUT_OF_MEMORY;
}
