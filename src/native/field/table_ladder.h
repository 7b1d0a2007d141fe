// Part of table.c: the ladder.
#pragma once

#include "field/element.h"
#include "field/table.h"

enum { X2, Z2, X3, Z3 };

#define LIMBS_AND_LANE(c, job) state.coordinate[ELEMENT_OF(c)].limb, LANE_OF(c, job)

#ifdef FE_AT_RUN_TIME
#define IS_SMALL(a24) false
#define fe_ladder_steps(...) ((void)0)
#else
#define IS_SMALL(a24) is_small_constant(a24)
#endif

// A step swaps where the scalar's bit differs from the one above. This takes the next bits below
// `top` of each job's scalar, and returns how many steps those bits cover.
static inline unsigned take_swaps(fe_bits *out, const number k[], unsigned *top) {
    const unsigned steps = (*top - 1) % 64 + 1;
    *top -= steps;
    for (unsigned lane = 0; lane < FE_LANES; lane++) {
        const number *scalar = &k[lane % FE_JOBS];
        const uint64_t swaps = number_word_at(scalar, *top) ^ number_word_at(scalar, *top + 1);
        LANE(out->limb[0], lane) = swaps << (64 - steps);
    }
    return steps;
}

static void ladder(const field_table *field, fraction u[], fraction next[], const number k[],
                   unsigned bits, const number *a24) {
    fe_ladder_state state = {0};
    fe_factor wide_a24 = {0};
    const bool is_small = IS_SMALL(a24);
    for (unsigned job = 0; job < FE_JOBS; job++) {
        fe_load_lane(field, LIMBS_AND_LANE(X2, job), &(number){{1}});
        fe_load_lane(field, LIMBS_AND_LANE(X3, job), &u[job].top);
        fe_load_lane(field, LIMBS_AND_LANE(Z3, job), &u[job].bottom);
        // Each constant goes in the lane of the coordinate that it helps to make.
        if (is_small)
            for (unsigned lane = LANE_OF(Z2, job); lane < FE_LANES; lane += FE_ELEMENTS)
                LANE(state.a24.limb[0], lane) = a24->word[0];
        else
            fe_load_lane(field, wide_a24.limb, LANE_OF(Z2, job), a24);
        fe_load_lane(field, state.x1.limb, LANE_OF(Z3, job), &u[job].top);
        if (FE_ACROSS_LANES)
            fe_load_lane(field, state.x1.limb, LANE_OF(X3, job), &u[job].bottom);
    }

    // The last bit is 0, so the result ends in (x2 : z2).
    for (unsigned top = bits; top > 0;) {
        const unsigned steps = take_swaps(&state.swaps, k, &top);
        if (is_small)
            fe_ladder_steps(&state, steps);
        else
            FE_CALL(fe_wide_ladder_steps, &state, &wide_a24, steps);
    }

    for (unsigned job = 0; job < FE_JOBS; job++) {
        fe_store_lane(field, &u[job].top, LIMBS_AND_LANE(X2, job));
        fe_store_lane(field, &u[job].bottom, LIMBS_AND_LANE(Z2, job));
        if (next != NULL) {
            fe_store_lane(field, &next[job].top, LIMBS_AND_LANE(X3, job));
            fe_store_lane(field, &next[job].bottom, LIMBS_AND_LANE(Z3, job));
        }
    }
}

const ladder_table PART_OF(FE_TABLE, ladder) = {FE_JOBS, FE_ACROSS_LANES, ladder};
