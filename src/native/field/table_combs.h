// Part of table.c: combs, with a sum in each lane.
#pragma once

#include "field/element.h"
#include "field/table.h"

#if FE_LANES == 1
#include "field/table_points.h"

static void load_entry(const field_table *field, comb_entries *comb, unsigned index,
                       const number coordinates[4]) {
    load_addend(field, &comb->storage[index], coordinates);
}

ALWAYS_INLINE const fe_addend *find(work_addend *room, const comb_entries *comb,
                                    const comb_entries *next, word digit, bool is_secret) {
    if (!is_secret)
        return (const fe_addend *)&comb->storage[digit % COMB_ENTRIES];
    look_up(room, comb->storage, COMB_ENTRIES, digit % COMB_ENTRIES);
    prefetch(next->storage, COMB_ENTRIES);
    return (const fe_addend *)room;
}

typedef work_addend room_for_addend;
#else
#include "field/word_pick.h"

_Static_assert(FE_BITS <= 521, "in lanes, the teeth of curve/comb.c span no larger order");

// One limb of all the entries lies together, so that every lane can pick its own at once.
typedef pick_limb comb_limbs[4][FE_LIMBS][COMB_ENTRIES];
_Static_assert(sizeof(comb_limbs) <= sizeof(comb_entries), "comb_entries is too small");

static void load_entry(const field_table *field, comb_entries *comb, unsigned index,
                       const number coordinates[4]) {
    (void)field;
    for (unsigned c = 0; c < 4; c++) {
        uint64_t limbs[FE_LIMBS];
        number_to_limbs(limbs, FE_LIMBS, FE_RADIX, &coordinates[c]);
        FOR_EACH_LIMB (i)
            (*(comb_limbs *)comb)[c][i][index] = (pick_limb)limbs[i];
    }
}

ALWAYS_INLINE const fe_addend *find(fe_addend *room, const comb_entries *comb,
                                    const comb_entries *next, word digits, bool is_secret) {
    (void)next, (void)is_secret;
    for (unsigned c = 0; c < 4; c++)
        FOR_EACH_LIMB (i)
            room->coordinate[c].limb[i] =
                pick((*(const comb_limbs *)comb)[c][i], digits % COMB_ENTRIES);
    return room;
}

typedef fe_addend room_for_addend;
#endif

static void run_combs(const field_table *field, edwards_point sums[], const comb_entries combs[],
                      unsigned count, const uint8_t *digits, unsigned rounds, bool is_secret,
                      int a) {
    fe_point sum = {0};
    room_for_addend room;
    for (unsigned job = 0; job < FE_JOBS; job++) {
        fe_load_lane(field, sum.coordinate[1].limb, job, &(number){{1}});
        fe_load_lane(field, sum.coordinate[2].limb, job, &(number){{1}});
    }
    for (unsigned round = 0; round < rounds; round++) {
        if (round > 0)
            FE_CALL(FOR_A(fe_double), &sum, 1);
        for (unsigned comb = 0; comb < count; comb++, digits += FE_JOBS) {
            word digit = {0};
            FOR_UNROLLED (job, FE_JOBS)
                LANE(digit, job) = digits[job];
            const comb_entries *next = &combs[comb + 1 < count ? comb + 1 : 0];
            const fe_bits subtract = {{digit / COMB_ENTRIES << 63}};
            FE_CALL(FOR_A(fe_add_affine), &sum, find(&room, &combs[comb], next, digit, is_secret),
                    &subtract);
        }
    }
    for (unsigned job = 0; job < FE_JOBS; job++)
        fe_store_point(field, &sums[job], &sum, job);
}

const comb_runner PART_OF(FE_TABLE, combs) = {FE_JOBS, load_entry, run_combs};
