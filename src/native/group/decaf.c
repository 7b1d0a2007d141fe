// RFC 9496, section 5.3, for any d, with the RFC's names. Its SQRT_MINUS_D is `root`, the even root
// of -d, and its INVSQRT_MINUS_D is `inverse_root`.
#include "field/formula.h"
#include "field/sqrt.h"
#include "group/group.h"
#include "modular/divide.h"

static const number one = {{1}};

static void find_constants(group *g) {
    const field_table *field = g->curve.field;
    field_square_roots(g->curve.prime, &g->root, &(fraction){NEG(g->curve.d), one}, 1);
    modular_divide(&g->inverse_root, &one, &g->root, field->p);
}

static uint64_t decode(const group *g, edwards_point out[], const number s[], unsigned count) {
    const field_table *field = g->curve.field;
    number u1[MOST_JOBS], u2[MOST_JOBS], invsqrt[MOST_JOBS];
    fraction w[MOST_JOBS];
    FOR_EACH_JOB (i, count) {
        u1[i] = ADD(one, SQUARE(s[i]));
        const number u1_sqr = SQUARE(u1[i]);
        u2[i] = SUB(u1_sqr, MUL(g->curve.d, SQUARE(ADD(s[i], s[i]))));
        w[i] = (fraction){one, MUL(u2[i], u1_sqr)};
    }
    const uint64_t squares = field_square_roots(g->curve.prime, invsqrt, w, count);
    FOR_EACH_JOB (i, count) {
        const number scale = MUL(invsqrt[i], u1[i]);
        const number u3 = ABS(MUL(MUL(ADD(s[i], s[i]), scale), g->root));
        const number x = MUL(MUL(u3, invsqrt[i]), MUL(u2[i], g->inverse_root));
        const number y = MUL(SUB(NUMBER(2), u1[i]), scale); // with 1 - s^2
        edwards_from_affine(&g->curve, &out[i], &x, &y);
    }
    return squares;
}

static void encode(const group *g, number s[], const edwards_point p[], unsigned count) {
    const field_table *field = g->curve.field;
    number u1[MOST_JOBS], scaled_x[MOST_JOBS], invsqrt[MOST_JOBS];
    fraction w[MOST_JOBS];
    FOR_EACH_JOB (i, count) {
        u1[i] = MUL(ADD(p[i].x, p[i].t), SUB(p[i].x, p[i].t));
        scaled_x[i] = MUL(SUB(one, g->curve.d), p[i].x);
        w[i] = (fraction){one, MUL(MUL(u1[i], scaled_x[i]), p[i].x)};
    }
    field_square_roots(g->curve.prime, invsqrt, w, count);
    FOR_EACH_JOB (i, count) {
        const number ratio = ABS(MUL(MUL(invsqrt[i], u1[i]), g->root));
        const number u2 = SUB(MUL(MUL(g->inverse_root, ratio), p[i].z), p[i].t);
        s[i] = ABS(MUL(MUL(scaled_x[i], invsqrt[i]), u2));
    }
}

static uint64_t equal(const field_table *field, const edwards_point *p, const edwards_point *q) {
    return EQUAL(MUL(p->x, q->y), MUL(p->y, q->x));
}

static void map(const group *g, edwards_point out[], const number t[], unsigned count) {
    const field_table *field = g->curve.field;
    const number d = g->curve.d, one_minus_two_d = SUB(one, ADD(d, d));
    number r[MOST_JOBS], roots[MOST_JOBS];
    fraction w[MOST_JOBS];
    FOR_EACH_JOB (i, count) {
        r[i] = NEG(SQUARE(t[i]));
        const number u0 = MUL(d, SUB(r[i], one)), u1 = MUL(ADD(u0, one), SUB(u0, r[i]));
        w[i] = (fraction){one_minus_two_d, MUL(ADD(r[i], one), u1)};
    }
    const uint64_t squares = field_square_roots(g->curve.prime, roots, w, count);
    FOR_EACH_JOB (i, count) {
        const uint64_t was_square = squares >> i & 1;
        const number v = SELECT(was_square, roots[i], MUL(t[i], roots[i]));
        const number s = MUL(v, ADD(r[i], one)), abs_s = ABS(s), ss = SQUARE(s);
        const number sgn = SELECT(was_square, one, NEG(one));
        const number w3 = ADD(MUL(MUL(v, s), MUL(SUB(r[i], one), one_minus_two_d)), sgn);
        out[i] = edwards_from_fractions(field, ADD(abs_s, abs_s), ADD(ss, one), SUB(ss, one), w3);
    }
}

const group_construction decaf = {find_constants, encode, decode, equal, map};
