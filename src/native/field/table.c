// The tables of one prime on one target: it moves numbers into and out of the generated functions.
// The build compiles it for each such pair, and defines FE_TABLE as the start of the tables' names.
#include "field/table.h"

#include "field/element.h"

#define PASTE(table, part) table##_##part
#define PART_OF(table, part) PASTE(table, part)

enum { X2, Z2, X3, Z3 };

static void ladder(number x[], number z[], const number k[], unsigned bits, const number u[],
                   uint32_t a24) {
    fe_ladder_state state = {0};
    for (unsigned job = 0; job < FE_JOBS; job++) {
        LANE(state.coordinate[ELEMENT_OF(X2)].limb[0], LANE_OF(X2, job)) = 1;
        LANE(state.coordinate[ELEMENT_OF(Z3)].limb[0], LANE_OF(Z3, job)) = 1;
        fe_load_lane(state.coordinate[ELEMENT_OF(X3)].limb, LANE_OF(X3, job), &u[job]);
        // Each constant goes in the lane of the coordinate that it helps to make.
        LANE(state.a24.limb[0], LANE_OF(Z2, job)) = a24;
        fe_load_lane(state.x1.limb, LANE_OF(Z3, job), &u[job]);
    }
    if (FE_ACROSS_LANES)
        LANE(state.x1.limb[0], LANE_OF(X3, 0)) = 1;

    // A step swaps where the scalar's bit differs from the one above. The last bit is 0, so the
    // result ends in (x2 : z2).
    for (unsigned top = bits; top > 0;) {
        const unsigned steps = (top - 1) % 64 + 1;
        top -= steps;
        for (unsigned lane = 0; lane < FE_LANES; lane++) {
            const number *scalar = &k[lane % FE_JOBS];
            const uint64_t swaps = number_word_at(scalar, top) ^ number_word_at(scalar, top + 1);
            LANE(state.swaps.limb[0], lane) = swaps << (64 - steps);
        }
        fe_ladder_steps(&state, steps);
    }

    for (unsigned job = 0; job < FE_JOBS; job++) {
        fe_store_lane(&x[job], state.coordinate[ELEMENT_OF(X2)].limb, LANE_OF(X2, job));
        fe_store_lane(&z[job], state.coordinate[ELEMENT_OF(Z2)].limb, LANE_OF(Z2, job));
    }
}

const ladder_table PART_OF(FE_TABLE, ladder) = {FE_JOBS, ladder};

#if FE_HAS_FIELD_TABLE
_Static_assert(sizeof(fe_point) <= sizeof(work_point), "a work_point is too small for this field");
_Static_assert(FE_JOBS == 1, "a work_point is one point");

static void multiply(number *out, const number *a, const number *b) {
    fe_factor left, right;
    fe_term product;
    fe_load(left.limb, a);
    fe_load(right.limb, b);
    fe_product(&product, &left, &right);
    fe_reduce_lane(out, product.limb, 0);
}

static void square_times(number *out, const number *a, unsigned times) {
    fe_term x;
    fe_load(x.limb, a);
    fe_square_times(&x, times);
    fe_store_lane(out, x.limb, 0);
}

static void load(work_point *out, const edwards_point *p) {
    const number *coordinates[] = {&p->x, &p->y, &p->z, &p->t};
    FOR_UNROLLED (c, 4)
        fe_load_lane(((fe_point *)out)->coordinate[ELEMENT_OF(c)].limb, LANE_OF(c, 0),
                     coordinates[c]);
}

static void store(edwards_point *out, const work_point *p) {
    number *coordinates[] = {&out->x, &out->y, &out->z, &out->t};
    FOR_UNROLLED (c, 4)
        fe_store_lane(coordinates[c], ((const fe_point *)p)->coordinate[ELEMENT_OF(c)].limb,
                      LANE_OF(c, 0));
}

static void to_addend(work_point *out, const work_point *p, const work_point *d) {
    fe_to_addend((fe_point *)out, (const fe_point *)p, (const fe_point *)d);
}

static void double_times(work_point *point, unsigned times, int a) {
    fe_point *p = (fe_point *)point;
#if !FE_ACROSS_LANES
    if (times > 1)
        (a == 1 ? fe_double_without_t_plus : fe_double_without_t_minus)(p, times - 1);
    times = 1;
#endif
    (a == 1 ? fe_double_plus : fe_double_minus)(p, times);
}

static void add(work_point *point, const work_point *addend, uint64_t subtract, bool affine,
                int a) {
    fe_point *p = (fe_point *)point;
    const fe_point *q = (const fe_point *)addend;
    const fe_bits negate = {{WORD(subtract)}};
    if (a == 1)
        (affine ? fe_add_affine_plus : fe_add_plus)(p, q, &negate);
#if !FE_ACROSS_LANES
    else if (affine)
        fe_add_affine_minus(p, q, &negate);
#endif
    else
        fe_add_minus(p, q, &negate);
}

// Explicit vectors, and as many in a pass as fit the registers, so that compilers agree on the
// code.
static void look_up(work_point *out, const work_point *table, unsigned count, uint64_t index) {
    typedef uint64_t vector __attribute__((vector_size(FE_LANES == 1 ? 16 : sizeof(word))));
    for (unsigned first = 0; first < sizeof(fe_point) / sizeof(vector); first += FE_LIMBS) {
        vector found[FE_LIMBS] = {0};
        for (unsigned entry = 0; entry < count; entry++) {
            const uint64_t wanted = ~mask_if_nonzero(entry ^ index);
            FOR_EACH_LIMB (i)
                found[i] |= ((const vector *)&table[entry])[first + i] & wanted;
        }
        FOR_EACH_LIMB (i)
            ((vector *)out)[first + i] = found[i];
    }
}

const field_table PART_OF(FE_TABLE, field) = {
    .name = FE_NAME,
    .p = &fe_prime,
    .zeta = {FE_ZETA},
    .multiply = multiply,
    .square_times = square_times,
    .load = load,
    .store = store,
    .to_addend = to_addend,
    .double_times = double_times,
    .add = add,
    .look_up = look_up,
};
#endif
