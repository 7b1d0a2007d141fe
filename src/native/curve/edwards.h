// The group of a complete Edwards curve with a = 1 or -1. Every function is right for points of any
// order and constant-time in them, and a result may be any of its operands.
#pragma once

#include "field/table.h"

typedef struct {
    const field_table *field;
    int a;
    number d;
    work_point identity; // also its own addend
    work_point d_in_t;
} edwards_curve;

typedef enum { EDWARDS_DECODED, EDWARDS_NOT_CANONICAL, EDWARDS_OFF_CURVE } edwards_status;

// False unless a = +-1, and p has a square root that field/sqrt.c can take. d is below p.
bool edwards_init(edwards_curve *curve, const field_table *field, int a, const number *d);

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
edwards_status edwards_decode(const edwards_curve *curve, edwards_point *out, const uint8_t *bytes);

bool edwards_equal(const edwards_curve *curve, const edwards_point *p, const edwards_point *q);

// p + q, or p - q.
void edwards_add(const edwards_curve *curve, edwards_point *out, const edwards_point *p,
                 const edwards_point *q, bool subtract);

// p += q or p -= q, for a q that is not an addend yet.
void edwards_accumulate(const edwards_curve *curve, work_point *p, const work_point *q,
                        bool subtract);
