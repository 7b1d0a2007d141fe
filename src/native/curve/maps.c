// With F = 2 - a x^2 - y^2, the isogenies have two shapes:
//     (scale x y / F, (y^2 + x^2) / (y^2 - x^2))    from the isogenous curve, and to it if a = -1;
//     (scale x y / (y^2 - x^2), F / (y^2 + x^2))    to the isogenous curve if a = 1.
// No denominator vanishes. F = 1 - d x^2 y^2 and y^2 + a x^2 = 1 + d x^2 y^2 are those of the
// complete doubling. y^2 - x^2 with a = 1 is zero at order 8 only, and there the cofactor is 4:
// a family with a = 1 and cofactor 8 has no such isogeny, and never comes here.
#include "curve/maps.h"

#include "field/formula.h"

// sign (y + 1) / (y - 1)
fraction maps_montgomery_u(const edwards_curve *curve, const edwards_point *p) {
    const field_table *field = curve->field;
    return (fraction){ADD(p->y, p->z), curve->family.sign == 1 ? SUB(p->y, p->z) : SUB(p->z, p->y)};
}

fraction maps_edwards_y(const edwards_curve *curve, const fraction *u) {
    const field_table *field = curve->field;
    const number above = ADD(u->top, u->bottom), below = SUB(u->top, u->bottom);
    return curve->family.sign == 1 ? (fraction){above, below} : (fraction){below, above};
}

// x = delta u / v. As the Edwards curve is complete, v = 0 only at (0, 0), where x = 0.
edwards_point maps_from_montgomery(const edwards_curve *curve, const number *u, const number *v) {
    const field_table *field = curve->field;
    const fraction y = maps_edwards_y(curve, &(fraction){*u, NUMBER(1)});
    const number below = SELECT(EQUAL(*v, NUMBER(0)), NUMBER(1), *v);
    return edwards_from_fractions(field, MUL(curve->family.delta, *u), below, y.top, y.bottom);
}

void maps_to_montgomery(const edwards_curve *curve, number *u, number *v, const edwards_point *p) {
    const field_table *field = curve->field;
    const fraction ratio = maps_montgomery_u(curve, p);
    *u = DIV(ratio.top, ratio.bottom);
    *v = DIV(MUL(MUL(curve->family.delta, *u), p->z), p->x);
}

typedef struct {
    number scaled_xy, sum, difference, f;
} quadratics;

static quadratics quadratics_of(const edwards_curve *curve, const edwards_point *p,
                                const number *scale) {
    const field_table *field = curve->field;
    const number xx = SQUARE(p->x), yy = SQUARE(p->y), zz = SQUARE(p->z);
    const number sum = ADD(yy, xx), difference = SUB(yy, xx);
    const number f = SUB(ADD(zz, zz), curve->a == 1 ? sum : difference);
    return (quadratics){MUL(MUL(p->x, p->y), *scale), sum, difference, f};
}

void maps_from_isogenous(const edwards_curve *curve, edwards_point *out, const edwards_point *p) {
    const quadratics q = quadratics_of(curve, p, &curve->family.scale);
    *out = edwards_from_fractions(curve->field, q.scaled_xy, q.f, q.sum, q.difference);
}

void maps_to_isogenous(const edwards_curve *curve, edwards_point *out, const edwards_point *p) {
    const quadratics q = quadratics_of(curve, p, &curve->dual_scale);
    if (curve->a == 1)
        *out = edwards_from_fractions(curve->field, q.scaled_xy, q.difference, q.f, q.sum);
    else
        *out = edwards_from_fractions(curve->field, q.scaled_xy, q.f, q.sum, q.difference);
}
