#include "curve/edwards.h"

#include "curve/ladders.h"
#include "field/formula.h"
#include "field/sqrt.h"
#include "modular/divide.h"
#include "secret/mask.h"

static const number zero = {{0}}, one = {{1}};

number edwards_birational_d(const field_table *field, int a, const edwards_family *family) {
    const number twice = NEG_IF(family->sign == -1, NUMBER(2));
    return DIV(NEG_IF(a == -1, ADD(family->A, twice)), SUB(family->A, twice));
}

bool edwards_init(edwards_curve *curve, const prime_table *prime, int a, const number *d,
                  const edwards_family *family) {
    const field_table *field = prime->field;
    const point_table *points = prime->points;
    *curve = (edwards_curve){
        .prime = prime, .field = field, .points = points, .a = a, .d = *d, .family = *family};

    curve->birational_d = edwards_birational_d(field, a, family);
    curve->a24 = ladder_constant(field, family->A);
    curve->dual_scale = DIV(NUMBER(4), family->scale);

    const number factor = NUMBER(a == 1 ? 1 : 2);
    points->load_addend(curve->field, &curve->addend_scale,
                        (number[]){one, one, factor, MUL(factor, *d)});
    points->load(curve->field, &curve->identity, &(edwards_point){zero, one, one, zero});
    edwards_to_addend(curve, &curve->identity_addend, &curve->identity);
    return a == (field->p->value.word[0] % 4 == 3 ? 1 : -1) && field->p->value.word[0] % 8 != 1;
}

void edwards_from_affine(const edwards_curve *curve, edwards_point *out, const number *x,
                         const number *y) {
    *out = (edwards_point){.x = *x, .y = *y, .z = one};
    curve->field->multiply(curve->field, &out->t, x, y);
}

edwards_point edwards_from_fractions(const field_table *field, number e, number g, number h,
                                     number f) {
    return (edwards_point){MUL(e, f), MUL(g, h), MUL(f, g), MUL(e, h)};
}

void edwards_to_affine(const edwards_curve *curve, number *x, number *y, const edwards_point *p) {
    number inverse;
    modular_divide(&inverse, &one, &p->z, curve->field->p);
    curve->field->multiply(curve->field, x, &p->x, &inverse);
    curve->field->multiply(curve->field, y, &p->y, &inverse);
}

void edwards_encode(const edwards_curve *curve, uint8_t *bytes, const edwards_point *p) {
    const size_t size = edwards_encoded_size(curve);
    number x, y;
    edwards_to_affine(curve, &x, &y, p);
    number_to_bytes(bytes, size, &y);
    bytes[size - 1] |= (uint8_t)(number_bit(&x, 0) << 7);
}

void edwards_decode(const edwards_curve *curve, edwards_point out[], edwards_status status[],
                    const uint8_t *bytes, size_t stride, unsigned count) {
    const field_table *field = curve->field;
    const size_t size = edwards_encoded_size(curve);
    number x[MOST_JOBS], y[MOST_JOBS];
    fraction xx[MOST_JOBS];
    uint64_t reduced[MOST_JOBS];
    FOR_EACH_JOB (i, count) {
        number_from_bytes(&y[i], bytes + i * stride, 8 * (unsigned)size - 1);
        reduced[i] = number_is_reduced(&y[i], field->p);
        y[i] = SELECT(reduced[i], y[i], one); // the kernels take nothing larger
        const number yy = SQUARE(y[i]), dyy = MUL(curve->d, yy);
        xx[i] = (fraction){SUB(yy, one), curve->a == 1 ? SUB(dyy, one) : ADD(dyy, one)};
    }
    const uint64_t squares = field_square_roots(curve->prime, x, xx, count);
    FOR_EACH_JOB (i, count) {
        const uint64_t sign = bytes[i * stride + size - 1] >> 7, on_curve = squares >> i & 1;
        x[i] = NEG_IF(sign, x[i]);
        edwards_from_affine(curve, &out[i], &x[i], &y[i]);

        // Only x = 0 can still have the wrong sign.
        const uint64_t canonical = reduced[i] & ~(on_curve & (IS_ODD(x[i]) ^ sign));
        const uint64_t found = choose(mask_if_odd(on_curve), EDWARDS_DECODED, EDWARDS_OFF_CURVE);
        status[i] = (edwards_status)choose(mask_if_odd(canonical), found, EDWARDS_NOT_CANONICAL);
    }
}

bool edwards_equal(const edwards_curve *curve, const edwards_point *p, const edwards_point *q) {
    const field_table *field = curve->field;
    return EQUAL(MUL(p->x, q->z), MUL(q->x, p->z)) & EQUAL(MUL(p->y, q->z), MUL(q->y, p->z));
}

// Both cofactors divide 8.
bool edwards_has_small_order(const edwards_curve *curve, const edwards_point *p) {
    work_point multiple;
    edwards_point stored;
    curve->points->load(curve->field, &multiple, p);
    curve->points->double_times(curve->field, &multiple, 3, curve->a);
    curve->points->store(curve->field, &stored, &multiple);
    return number_equal(&stored.y, &stored.z);
}

void edwards_accumulate(const edwards_curve *curve, work_point *p, const work_point *q,
                        bool subtract) {
    work_addend addend;
    edwards_to_addend(curve, &addend, q);
    curve->points->add(curve->field, p, &addend, -(uint64_t)subtract, false, curve->a);
}

void edwards_add(const edwards_curve *curve, edwards_point *out, const edwards_point *p,
                 const edwards_point *q, bool subtract) {
    work_point sum, other;
    curve->points->load(curve->field, &sum, p);
    curve->points->load(curve->field, &other, q);
    edwards_accumulate(curve, &sum, &other, subtract);
    curve->points->store(curve->field, out, &sum);
}

// One inverse serves each point: that of z if a = 1, and else that of 2 z.
void edwards_affine_coordinates(const edwards_curve *curve, number out[][4],
                                const edwards_point p[], size_t count) {
    const field_table *field = curve->field;
    fraction inverses[AFFINE_AT_ONCE];
    FOR_EACH_JOB (i, count)
        inverses[i] = (fraction){one, curve->a == 1 ? p[i].z : ADD(p[i].z, p[i].z)};
    field_divide_all(field, inverses, count);
    for (size_t i = 0; i < count; i++) {
        const number x = MUL(p[i].x, inverses[i].top), y = MUL(p[i].y, inverses[i].top);
        const number dt = MUL(MUL(p[i].t, inverses[i].top), curve->d);
        const number minus = SUB(y, x), plus = ADD(y, x);
        if (curve->a == 1)
            out[i][0] = y, out[i][1] = minus, out[i][2] = plus, out[i][3] = dt;
        else
            out[i][0] = minus, out[i][1] = plus, out[i][2] = one, out[i][3] = ADD(dt, dt);
    }
}

void edwards_to_affine_addends(const edwards_curve *curve, work_addend out[],
                               const edwards_point p[], size_t count) {
    number coordinates[AFFINE_AT_ONCE][4];
    for (size_t some; count > 0; count -= some, p += some, out += some) {
        some = count < AFFINE_AT_ONCE ? count : AFFINE_AT_ONCE;
        edwards_affine_coordinates(curve, coordinates, p, some);
        for (size_t i = 0; i < some; i++)
            curve->points->load_addend(curve->field, &out[i], coordinates[i]);
    }
}
