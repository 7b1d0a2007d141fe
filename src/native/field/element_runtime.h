// Part of element.h: how numbers enter and leave the limbs of a prime that is known at run time.
// An element x is held as x R modulo p, for R = 2^(FE_RADIX FE_LIMBS).
#pragma once

#define FE_HAS_POINTS (FE_LANES == 1)

#define FE_MODULUS(moduli) (&(moduli)[FE_LANES > 1])
#define FE_CALL(function, first, ...)                                                              \
    (function)(first, (const fe_modulus *)FE_MODULUS(field->moduli)->storage, __VA_ARGS__)

#define FE_NUMBER_WORDS ((FE_RADIX * FE_LIMBS + 63) / 64) // of any element, since it is below R
_Static_assert(FE_NUMBER_WORDS <= NUMBER_WORDS, "an element does not fit a number");

// Fills one lane of the limbs of a factor or of a term. x must have no more bits than p.
FE_FUNCTION void fe_load_lane(const field_table *field, word limbs[FE_WORDS], unsigned lane,
                              const number *x) {
    number held;
    ring_montgomery(&held, x, &FE_MODULUS(field->moduli)->to_limbs, field->arithmetic);
    fe_cut_lane(limbs, lane, &held);
}

// The canonical number in one lane.
FE_FUNCTION void fe_store_lane(const field_table *field, number *out, const word limbs[FE_WORDS],
                               unsigned lane) {
    uint64_t serial[FE_LIMBS];
    FOR_EACH_LIMB (i)
        serial[i] = LIMB(limbs, i, lane);
    number_from_limbs(out, serial, FE_LIMBS, FE_RADIX);
    ring_weigh_digits(out, out, FE_NUMBER_WORDS, FE_MODULUS(field->moduli)->from_limbs,
                      field->arithmetic);
}
