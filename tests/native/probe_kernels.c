// The generated functions of one field, for ctypes to call on raw limbs.
#include "field/element.h"

void probe_store(number *out, const uint64_t *limbs) {
    fe_term term = {0};
    FOR_EACH_LIMB (i)
        LIMB(term.limb, i, FE_ELEMENTS - 1) = limbs[i];
    fe_store_lane(NULL, out, term.limb, FE_ELEMENTS - 1);
}

#define PROBE(function) void (*const probe_##function)(void) = (void (*)(void))function;
#if FE_PRIME_MOD_4 == 3
#define PROBE_FOR_A(function) PROBE(function##_plus)
#else
#define PROBE_FOR_A(function) PROBE(function##_minus)
#endif

PROBE(fe_product)
PROBE(fe_square)
PROBE(fe_small_product_plus)
PROBE(fe_sum)
PROBE(fe_difference)
PROBE(fe_to_factor)
PROBE(fe_to_term)
PROBE(fe_ladder_steps)
PROBE(fe_wide_ladder_steps)
#if !FE_ACROSS_LANES
PROBE(fe_multiply)
PROBE(fe_square_times)
#endif
PROBE_FOR_A(fe_double)
#if FE_JOBS == 1
PROBE_FOR_A(fe_to_addend)
PROBE_FOR_A(fe_add)
#endif
#if !FE_ACROSS_LANES || FE_PRIME_MOD_4 == 3
PROBE_FOR_A(fe_add_affine)
#endif
#if FE_LANES == 1
PROBE_FOR_A(fe_double_without_t)
#endif
