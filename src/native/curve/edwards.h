// The group of a complete Edwards curve with a = 1 or -1. Every function is right for points of any
// order and constant-time in those points, and a result may be any of its operands.
#pragma once

#include "field/table.h"

// What ties the curve to its Montgomery curve, and to the family's other Edwards curve.
typedef struct {
    number A;
    int sign;          // the birational curve has y = (u + sign) / (u - sign)
    bool is_isogenous; // whether this curve is the isogenous one, or else the birational one
    number delta;      // the birational curve has x = delta u / v
    number scale;      // delta sign / c, for the isogenies of maps.c
} edwards_family;

typedef struct {
    const prime_table *prime;
    const field_table *field;  // the prime's
    const point_table *points; // likewise
    int a;
    number d;
    edwards_family family;
    number a24, birational_d, dual_scale;
    work_point identity;
    work_addend identity_addend, addend_scale;
} edwards_curve;

typedef enum { EDWARDS_DECODED, EDWARDS_NOT_CANONICAL, EDWARDS_OFF_CURVE } edwards_status;

// a (A + 2 sign) / (A - 2 sign)
number edwards_birational_d(const field_table *field, int a, const edwards_family *family);

// False unless a = +-1, and p has a square root that field/sqrt.c can take. All numbers are
// below p.
bool edwards_init(edwards_curve *curve, const prime_table *prime, int a, const number *d,
                  const edwards_family *family);

// x and y are below p, and the caller has seen that they are on the curve.
void edwards_from_affine(const edwards_curve *curve, edwards_point *out, const number *x,
                         const number *y);
void edwards_to_affine(const edwards_curve *curve, number *x, number *y, const edwards_point *p);

// The point (e / g, h / f).
edwards_point edwards_from_fractions(const field_table *field, number e, number g, number h,
                                     number f);

// RFC 8032's encoding: y, and the low bit of x in the top bit of the last byte.
static inline size_t edwards_encoded_size(const edwards_curve *curve) {
    return curve->field->p->bits / 8 + 1;
}
void edwards_encode(const edwards_curve *curve, uint8_t *bytes, const edwards_point *p);

// Decodes at most MOST_JOBS encodings, which lie `stride` bytes apart.
void edwards_decode(const edwards_curve *curve, edwards_point out[], edwards_status status[],
                    const uint8_t *bytes, size_t stride, unsigned count);

bool edwards_equal(const edwards_curve *curve, const edwards_point *p, const edwards_point *q);

// Whether the cofactor times p is the identity.
bool edwards_has_small_order(const edwards_curve *curve, const edwards_point *p);

// p + q, or p - q.
void edwards_add(const edwards_curve *curve, edwards_point *out, const edwards_point *p,
                 const edwards_point *q, bool subtract);

static inline void edwards_to_addend(const edwards_curve *curve, work_addend *out,
                                     const work_point *p) {
    curve->points->to_addend(curve->field, out, p, &curve->addend_scale, curve->a);
}

// p += q or p -= q, for a q that is not an addend yet.
void edwards_accumulate(const edwards_curve *curve, work_point *p, const work_point *q,
                        bool subtract);

// Affine addends, which are quicker to add. They share their divisions.
void edwards_to_affine_addends(const edwards_curve *curve, work_addend out[],
                               const edwards_point p[], size_t count);

// The coordinates of affine addends, for 1 to AFFINE_AT_ONCE points.
#define AFFINE_AT_ONCE 32
void edwards_affine_coordinates(const edwards_curve *curve, number out[][4],
                                const edwards_point p[], size_t count);
