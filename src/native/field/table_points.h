// Part of table.c: Edwards points.
#pragma once

#include "field/element.h"
#include "field/table.h"

// An addend's limbs go to a multiplier of 32 bits, so a lane can store two. That halves a table.
#if FE_ACROSS_LANES && FE_RADIX < 32
#define ADDEND_WORDS ((FE_LIMBS + 1) / 2)

static inline void pack(work_addend *out, const fe_addend *addend) {
    const word *limbs = addend->coordinate[0].limb;
    FOR_UNROLLED (i, ADDEND_WORDS)
        ((word *)out)[i] =
            2 * i + 1 < FE_LIMBS ? limbs[2 * i] | limbs[2 * i + 1] << 32 : limbs[2 * i];
}

static inline const fe_addend *unpacked(const work_addend *addend, fe_addend *room) {
    FOR_EACH_LIMB (i) {
        const word pair = ((const word *)addend)[i / 2];
        room->coordinate[0].limb[i] = i % 2 ? pair >> 32 : pair & UINT32_MAX;
    }
    return room;
}
#else
#define ADDEND_WORDS (sizeof(fe_addend) / sizeof(word))

static inline void pack(work_addend *out, const fe_addend *addend) { *(fe_addend *)out = *addend; }

static inline const fe_addend *unpacked(const work_addend *addend, fe_addend *room) {
    (void)room;
    return (const fe_addend *)addend;
}
#endif

_Static_assert(sizeof(fe_point) <= sizeof(work_point), "a work_point is too small");
_Static_assert(ADDEND_WORDS * sizeof(word) <= sizeof(work_addend), "a work_addend is too small");

static void load(const field_table *field, work_point *out, const edwards_point *p) {
    fe_load_point(field, (fe_point *)out, 0, p);
}

static void store(const field_table *field, edwards_point *out, const work_point *p) {
    fe_store_point(field, out, (const fe_point *)p, 0);
}

static void load_addend(const field_table *field, work_addend *out, const number coordinates[4]) {
    fe_addend addend;
    for (unsigned c = 0; c < 4; c++)
        fe_load_lane(field, addend.coordinate[ELEMENT_OF(c)].limb, LANE_OF(c, 0), &coordinates[c]);
    pack(out, &addend);
}

static void to_addend(const field_table *field, work_addend *out, const work_point *p,
                      const work_addend *scale, int a) {
    fe_addend addend, room;
    FE_CALL(FOR_A(fe_to_addend), &addend, (const fe_point *)p, unpacked(scale, &room));
    pack(out, &addend);
}

static void double_times(const field_table *field, work_point *point, unsigned times, int a) {
    fe_point *p = (fe_point *)point;
#if !FE_ACROSS_LANES
    if (times > 1)
        FE_CALL(FOR_A(fe_double_without_t), p, times - 1);
    times = 1;
#endif
    FE_CALL(FOR_A(fe_double), p, times);
}

#if FE_ACROSS_LANES
#define fe_add_affine_minus fe_add_minus
#endif

static void add(const field_table *field, work_point *point, const work_addend *addend,
                uint64_t subtract, bool affine, int a) {
    fe_addend room;
    const fe_bits negate = {{WORD(subtract)}};
    FE_CALL(affine ? FOR_A(fe_add_affine) : FOR_A(fe_add), (fe_point *)point,
            unpacked(addend, &room), &negate);
}

#if FE_LANES == 1 || defined(__aarch64__)
#define REGISTER_BYTES 16
#else
#define REGISTER_BYTES sizeof(word)
#endif

// Explicit vectors, and as many in a pass as fit the registers, so that compilers agree on the
// code.
static void look_up(work_addend *out, const work_addend *table, unsigned count, uint64_t index) {
    typedef uint64_t vector __attribute__((vector_size(REGISTER_BYTES)));
    enum { PASSES = FE_LANES == 1 ? 2 : 1 };
    enum { AT_ONCE = ADDEND_WORDS * sizeof(word) / sizeof(vector) / PASSES };
    for (unsigned first = 0; first < PASSES * AT_ONCE; first += AT_ONCE) {
        vector found[AT_ONCE] = {0};
        for (unsigned entry = 0; entry < count; entry++) {
            const uint64_t wanted = ~mask_if_nonzero(entry ^ index);
            FOR_UNROLLED (i, AT_ONCE)
                found[i] |= ((const vector *)&table[entry])[first + i] & wanted;
        }
        FOR_UNROLLED (i, AT_ONCE)
            ((vector *)out)[first + i] = found[i];
    }
}

static void prefetch(const work_addend *table, unsigned count) {
    enum { CACHE_LINE = 64 };
    for (unsigned entry = 0; entry < count; entry++)
        FOR_UNROLLED (line, (ADDEND_WORDS * sizeof(word) + CACHE_LINE - 1) / CACHE_LINE)
            __builtin_prefetch((const char *)&table[entry] + CACHE_LINE * line);
}

const point_table PART_OF(FE_TABLE, points) = {
    load, store, load_addend, to_addend, double_times, add, look_up, prefetch,
};
