// The field that this translation unit is compiled for.
//
// The build defines FE_KERNELS as the generated header of one prime or size on one target. That
// header declares the functions of codegen/formulas/functions.py, and these types:
//
//     fe_factor, fe_term   an element in each lane, as an input and as a result of a product
//     fe_small             a number below 2^FE_SMALL_BITS in each lane
//     fe_bits              secret decisions, from the top bit of each lane down
//     fe_point             four coordinates, each a term
//     fe_addend            four coordinates of a point that is ready to be added
//     fe_ladder_state      a point's coordinates, with x1, a small a24 and swaps
//
// FE_CALL calls one of those functions, for the `field` in scope. fe_load_lane and fe_store_lane
// move a number into and out of an element.
#pragma once

#include FE_KERNELS

#include "field/table.h"
#include "modular/limbs.h"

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

// src/native/proof checks every function for all values that its types allow. So nothing can
// overflow, provided that C only moves whole elements, or loads numbers below 2^FE_BITS.
static inline void fe_cut_lane(word limbs[FE_WORDS], unsigned lane, const number *x) {
    uint64_t serial[FE_LIMBS];
    number_to_limbs(serial, FE_LIMBS, FE_RADIX, x);
    FOR_EACH_LIMB (i)
        LIMB(limbs, i, lane) = serial[i];
}

#ifdef FE_AT_RUN_TIME
#include "field/element_runtime.h"
#else
#include "field/element_compiled.h"
#endif

static inline void fe_load_point(const field_table *field, fe_point *out, unsigned job,
                                 const edwards_point *p) {
    const number *coordinates[] = {&p->x, &p->y, &p->z, &p->t};
    (void)job;
    FOR_UNROLLED (c, 4)
        fe_load_lane(field, out->coordinate[ELEMENT_OF(c)].limb, LANE_OF(c, job), coordinates[c]);
}

static inline void fe_store_point(const field_table *field, edwards_point *out, const fe_point *p,
                                  unsigned job) {
    number *coordinates[] = {&out->x, &out->y, &out->z, &out->t};
    (void)job;
    FOR_UNROLLED (c, 4)
        fe_store_lane(field, coordinates[c], p->coordinate[ELEMENT_OF(c)].limb, LANE_OF(c, job));
}
