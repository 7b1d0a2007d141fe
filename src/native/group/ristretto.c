// RFC 9496, section 4.3, with the RFC's names. With a = -1, its SQRT_AD_MINUS_ONE is `root`, the
// odd root of -1 - d, and its INVSQRT_A_MINUS_D is `inverse_root`. Its SQRT_M1 is the field's zeta.
#include "field/formula.h"
#include "field/sqrt.h"
#include "group/group.h"

static const number one = {{1}};

static void find_constants(group *g) {
    const field_table *field = g->curve.field;
    const number square = NEG(ADD(one, g->curve.d));
    field_square_roots(g->curve.prime, &g->inverse_root, &(fraction){one, square}, 1);
    g->root = NEG(ABS(MUL(square, g->inverse_root)));
}

static uint64_t decode(const group *g, edwards_point out[], const number s[], unsigned count) {
    const field_table *field = g->curve.field;
    number u1[MOST_JOBS], v[MOST_JOBS], invsqrt[MOST_JOBS];
    fraction w[MOST_JOBS];
    FOR_EACH_JOB (i, count) {
        const number ss = SQUARE(s[i]), u2_sqr = SQUARE(ADD(one, ss));
        u1[i] = SUB(one, ss);
        v[i] = NEG(ADD(MUL(g->curve.d, SQUARE(u1[i])), u2_sqr));
        w[i] = (fraction){one, MUL(v[i], u2_sqr)};
    }
    uint64_t valid = field_square_roots(g->curve.prime, invsqrt, w, count);
    FOR_EACH_JOB (i, count) {
        const number u2 = SUB(NUMBER(2), u1[i]);
        const number den_x = MUL(invsqrt[i], u2), den_y = MUL(MUL(invsqrt[i], den_x), v[i]);
        const number x = ABS(MUL(ADD(s[i], s[i]), den_x)), y = MUL(u1[i], den_y);
        edwards_from_affine(&g->curve, &out[i], &x, &y);
        valid &= ~((IS_ODD(out[i].t) | EQUAL(y, NUMBER(0))) << i);
    }
    return valid;
}

static void encode(const group *g, number s[], const edwards_point points[], unsigned count) {
    const field_table *field = g->curve.field;
    number u1[MOST_JOBS], u2[MOST_JOBS], invsqrt[MOST_JOBS];
    fraction w[MOST_JOBS];
    FOR_EACH_JOB (i, count) {
        const edwards_point *p = &points[i];
        u1[i] = MUL(ADD(p->z, p->y), SUB(p->z, p->y));
        u2[i] = MUL(p->x, p->y);
        w[i] = (fraction){one, MUL(u1[i], SQUARE(u2[i]))};
    }
    field_square_roots(g->curve.prime, invsqrt, w, count);
    FOR_EACH_JOB (i, count) {
        const edwards_point *p = &points[i];
        const number den1 = MUL(invsqrt[i], u1[i]), den2 = MUL(invsqrt[i], u2[i]);
        const number z_inv = MUL(MUL(den1, den2), p->t);
        const uint64_t rotate = IS_ODD(MUL(p->t, z_inv));
        const number x = SELECT(rotate, MUL(p->y, field->zeta), p->x);
        const number y = SELECT(rotate, MUL(p->x, field->zeta), p->y);
        const number den_inv = SELECT(rotate, MUL(den1, g->inverse_root), den2);
        s[i] = ABS(MUL(den_inv, SUB(p->z, NEG_IF(IS_ODD(MUL(x, z_inv)), y))));
    }
}

static uint64_t equal(const field_table *field, const edwards_point *p, const edwards_point *q) {
    return EQUAL(MUL(p->x, q->y), MUL(p->y, q->x)) | EQUAL(MUL(p->y, q->y), MUL(p->x, q->x));
}

static void map(const group *g, edwards_point out[], const number t[], unsigned count) {
    const field_table *field = g->curve.field;
    const number d = g->curve.d;
    const number one_minus_d_sq = SUB(one, SQUARE(d)), d_minus_one_sq = SQUARE(SUB(d, one));
    number r[MOST_JOBS], roots[MOST_JOBS];
    fraction u_over_v[MOST_JOBS];
    FOR_EACH_JOB (i, count) {
        r[i] = MUL(field->zeta, SQUARE(t[i]));
        u_over_v[i].top = MUL(ADD(r[i], one), one_minus_d_sq);
        u_over_v[i].bottom = NEG(MUL(ADD(one, MUL(r[i], d)), ADD(r[i], d)));
    }
    const uint64_t squares = field_square_roots(g->curve.prime, roots, u_over_v, count);
    FOR_EACH_JOB (i, count) {
        const uint64_t was_square = squares >> i & 1;
        const number s = SELECT(was_square, roots[i], NEG(ABS(MUL(roots[i], t[i]))));
        const number c = SELECT(was_square, NEG(one), r[i]), ss = SQUARE(s), v = u_over_v[i].bottom;
        const number n = SUB(MUL(MUL(c, SUB(r[i], one)), d_minus_one_sq), v);
        out[i] = edwards_from_fractions(field, MUL(ADD(s, s), v), MUL(n, g->root), SUB(one, ss),
                                        ADD(one, ss));
    }
}

const group_construction ristretto = {find_constants, encode, decode, equal, map};
