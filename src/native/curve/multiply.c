// The ladder takes an even multiplier, and the way from the isogenous curve and back multiplies by
// 4. So the ladder does all but the low bit of k, or on the isogenous curve the low three.
// Additions do those bits.
#include "curve/multiply.h"

#include "curve/ladders.h"
#include "curve/maps.h"
#include "field/formula.h"

#define SHORT_BITS 8 // for which additions alone are quicker

// Q, from P and the y-coordinates y2 of Q and y3 of Q + P, on the birational curve. By the addition
// law, x2 = (y3 - y1 y2) / (x1 (d y1 y2 y3 - a)). The last factor could vanish only with the
// numerator, and then d (y1 y2)^2 = a; but a / d is no square. If x1 = 0 then 2 P is the identity,
// and so is Q.
static edwards_point recover(const edwards_curve *curve, const edwards_point *p, fraction y2,
                             fraction y3) {
    const field_table *field = curve->field;
    const number yy = MUL(p->y, y2.top), zz = MUL(p->z, y2.bottom);
    const number dyyy = MUL(curve->birational_d, MUL(yy, y3.top)), zzz = MUL(zz, y3.bottom);
    const number e = MUL(p->z, SUB(MUL(y3.top, zz), MUL(yy, y3.bottom)));
    const number g = MUL(p->x, curve->a == 1 ? SUB(dyyy, zzz) : ADD(dyyy, zzz));

    const number zero = NUMBER(0), one = NUMBER(1);
    const uint64_t is_tiny = EQUAL(p->x, zero);
    return edwards_from_fractions(field, SELECT(is_tiny, zero, e), SELECT(is_tiny, one, g),
                                  SELECT(is_tiny, one, y2.top), SELECT(is_tiny, one, y2.bottom));
}

// Each point of the birational curve, times k div 2^shift without its low bit.
static void multiply_on_ladders(const edwards_curve *curve, edwards_point p[], const number k[],
                                unsigned bits, unsigned shift, unsigned count) {
    number even[MOST_JOBS] = {0};
    fraction u[MOST_JOBS] = {0}, next[MOST_JOBS];
    for (unsigned i = 0; i < count; i++) {
        u[i] = maps_montgomery_u(curve, &p[i]);
        number_shift_down(&even[i], &k[i], shift);
        even[i].word[0] &= ~UINT64_C(1);
    }
    if (!ladder_for(curve->prime, count)->takes_fractions)
        field_divide_all(curve->field, u, count);
    run_ladders(curve->prime, u, next, even, bits - shift, &curve->a24, count);
    for (unsigned i = 0; i < count; i++)
        p[i] = recover(curve, &p[i], maps_edwards_y(curve, &u[i]), maps_edwards_y(curve, &next[i]));
}

// p = start + (k mod 2^bits) p
static void add_short_multiple(const edwards_curve *curve, edwards_point *p,
                               const edwards_point *start, const number *k, unsigned bits) {
    const point_table *points = curve->points;
    work_point sum, power;
    work_addend choices[2] = {curve->identity_addend}, addend;
    points->load(curve->field, &sum, start);
    points->load(curve->field, &power, p);
    for (unsigned bit = 0; bit < bits; bit++) {
        if (bit > 0)
            points->double_times(curve->field, &power, 1, curve->a);
        edwards_to_addend(curve, &choices[1], &power);
        points->look_up(&addend, choices, 2, number_bit(k, bit));
        points->add(curve->field, &sum, &addend, 0, false, curve->a);
    }
    points->store(curve->field, p, &sum);
}

void edwards_multiply(const edwards_curve *curve, edwards_point p[], const number k[],
                      unsigned bits, unsigned count) {
    if (bits <= SHORT_BITS) {
        for (unsigned i = 0; i < count; i++)
            add_short_multiple(curve, &p[i], &(edwards_point){.y = {{1}}, .z = {{1}}}, &k[i], bits);
        return;
    }
    const bool is_isogenous = curve->family.is_isogenous;
    const unsigned shift = is_isogenous ? 2 : 0;
    edwards_point high[MOST_JOBS];
    FOR_EACH_JOB (i, count) {
        high[i] = p[i];
        if (is_isogenous)
            maps_from_isogenous(curve, &high[i], &high[i]);
    }
    multiply_on_ladders(curve, high, k, bits, shift, count);
    FOR_EACH_JOB (i, count) {
        if (is_isogenous)
            maps_to_isogenous(curve, &high[i], &high[i]);
        add_short_multiple(curve, &p[i], &high[i], &k[i], shift + 1);
    }
}
