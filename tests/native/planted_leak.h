// Included ahead of a table's source, this makes the ladder's swap and the table look-up leak.
#include "field/element.h"

static volatile uint8_t observable[2];

static inline uint64_t leak_by_branch(uint64_t value) {
    if (value & 1)
        observable[0] = 1;
    return mask_if_odd(value);
}

static inline uint64_t leak_by_address(uint64_t value) {
    observable[0] = observable[value & 1];
    return mask_if_odd(value);
}

static inline uint64_t leak_by_division(uint64_t value) {
    observable[0] = (uint8_t)(UINT64_MAX / (opaque(value) | 2));
    return mask_if_odd(value);
}

static inline void leak_swaps(const fe_ladder_state *state, unsigned count) {
    for (unsigned step = 0; step < count; step++)
        LEAK(LANE(state->swaps.limb[0], 0) >> (63 - step));
}

static inline void leaking_steps(fe_ladder_state *state, unsigned count) {
    leak_swaps(state, count);
    fe_ladder_steps(state, count);
}
#undef fe_ladder_steps
#define fe_ladder_steps leaking_steps

#define fe_ladder(out, k, u, curve) (LEAK(LANE((k)->limb[0], 0) >> 8), fe_ladder(out, k, u, curve))

#define mask_if_nonzero(value) LEAK(mask_if_nonzero(value))

#if FE_LANES > 1 && !FE_ACROSS_LANES
#include "field/word_pick.h"
#define pick(limbs, indexes) (LEAK((indexes)[0]), pick(limbs, indexes))
#endif
