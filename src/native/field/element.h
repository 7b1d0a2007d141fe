// The field that this translation unit is compiled for.
//
// The build defines FE_KERNELS as the generated header of one prime on one target, or as that for
// any prime. It declares the functions of codegen/formulas/functions.py, and these types:
//
//     fe_factor, fe_term   an element in each lane, as an input and as a result of a product
//     fe_small             a number below 2^FE_SMALL_BITS in each lane
//     fe_bits              secret decisions, from the top bit of each lane down
//     fe_point             four coordinates, each a term
//     fe_addend            four coordinates of a point that is ready to be added
//     fe_ladder_state      a point's coordinates, with x1, a small a24 and swaps
//
// fe_load_lane and fe_store_lane move a number into and out of an element. FE_CALL calls one of all
// these functions, for the `field` in scope.
#pragma once

#include FE_KERNELS

#include "field/table.h"

#ifndef __OPTIMIZE__
#error "Compile with -O1 or more. Without it, the kernels' stack is far more than is wiped."
#endif

// Coordinate c of a job is in lane LANE_OF(c, job) of the element coordinate[ELEMENT_OF(c)].
#if FE_ACROSS_LANES
#define FE_JOBS 1
#define ELEMENT_OF(c) 0
#define LANE_OF(c, job) (c)
#else
#define FE_JOBS FE_LANES
#define ELEMENT_OF(c) (c)
#define LANE_OF(c, job) (job)
#endif

// A word has a lane for each of this many elements. Any further lanes hold their upper limbs.
#define FE_ELEMENTS (FE_LANES * FE_WORDS / FE_LIMBS)
#define LIMB(words, i, lane) LANE((words)[(i) % FE_WORDS], (lane) + (i) / FE_WORDS * FE_ELEMENTS)
#define FOR_EACH_LIMB(i) FOR_UNROLLED (i, FE_LIMBS)

// The function of this name for the `a` in scope, which a compiled prime fixes.
#if FE_PRIME_MOD_4 == 3
#define FOR_A(function) ((void)a, function##_plus)
#elif FE_PRIME_MOD_4 == 1
#define FOR_A(function) ((void)a, function##_minus)
#else
#define FOR_A(function) (a == 1 ? function##_plus : function##_minus)
#endif

#ifdef FE_AT_RUN_TIME
#define FE_CALL(function, ...) (function)(field->arithmetic, __VA_ARGS__)
#else
#define FE_CALL(function, ...) ((void)field, (function)(__VA_ARGS__))
#include "field/element_compiled.h"
#endif

static inline void fe_load_point(const field_table *field, fe_point *out, unsigned job,
                                 const edwards_point *p) {
    const number *coordinates[] = {&p->x, &p->y, &p->z, &p->t};
    (void)job;
    FOR_UNROLLED (c, 4)
        FE_CALL(fe_load_lane, out->coordinate[ELEMENT_OF(c)].limb, LANE_OF(c, job), coordinates[c]);
}

static inline void fe_store_point(const field_table *field, edwards_point *out, const fe_point *p,
                                  unsigned job) {
    number *coordinates[] = {&out->x, &out->y, &out->z, &out->t};
    (void)job;
    FOR_UNROLLED (c, 4)
        FE_CALL(fe_store_lane, coordinates[c], p->coordinate[ELEMENT_OF(c)].limb, LANE_OF(c, job));
}
