// Part of table.c: what differs for a prime that is known at run time.
#pragma once

#include "field/table_ladder.h"
#include "modular/divide.h"

_Static_assert(sizeof(fe_modulus) <= offsetof(work_modulus, to_limbs), "work_modulus is too small");

static number reduced(number x, const ring *p) {
    uint8_t bytes[sizeof x];
    number_to_bytes(bytes, sizeof bytes, &x);
    ring_reduce_bytes(&x, bytes, sizeof bytes, p);
    return x;
}

// The four numbers are those of `Modulus` in codegen/fields/montgomery.py.
static void prepare(work_modulus moduli[2], const ring *p) {
    number radix = {{0}}, r = {{1}};
    number_set_bit(&radix, FE_RADIX);
    radix = reduced(radix, p);
    for (unsigned i = 0; i < FE_LIMBS; i++)
        ring_multiply(&r, &r, &radix, p);
    number parts[4] = {
        p->m.value, {{1}}, reduced((number){FE_BIAS}, p), {{p->sized.minus_inverse}}};
    modular_divide(&parts[1], &parts[1], &radix, &p->m);
    modular_subtract(&parts[2], &(number){{0}}, &parts[2], &p->m);

    work_modulus *out = FE_MODULUS(moduli);
    for (unsigned i = 0; i < 4; i++)
        for (unsigned lane = 0; lane < FE_LANES; lane++)
            fe_cut_lane(((fe_modulus *)out->storage)->coordinate[i].limb, lane, &parts[i]);
    ring_montgomery(&out->to_limbs, &r, &p->r_squared, p);
    modular_divide(&out->from_limbs[0], &p->r, &r, &p->m);
    for (unsigned i = 1; i < NUMBER_WORDS; i++)
        ring_montgomery(&out->from_limbs[i], &out->from_limbs[i - 1], &p->r_squared, p);
}

static void weierstrass(const field_table *field, fraction out[2], const number *x, const number *k,
                        const number coefficients[2]) {
    fe_weierstrass_state state = {0};
    fe_coefficients twice;
    const number start[4] = {{{1}}, {{0}}, *x, {{1}}};
    for (unsigned c = 0; c < 4; c++) {
        fe_load_lane(field, LIMBS_AND_LANE(c, 0), &start[c]);
        fe_load_lane(field, twice.coordinate[ELEMENT_OF(c)].limb, LANE_OF(c, 0),
                     &coefficients[c % 2]);
    }
    fe_load_lane(field, state.x1.limb, LANE_OF(Z3, 0), x);
    for (unsigned top = field->p->bits; top > 0;) {
        const unsigned steps = take_swaps(&state.swaps, k, &top);
        FE_CALL(fe_weierstrass_steps, &state, &twice, steps);
    }
    for (unsigned c = 0; c < 4; c++)
        fe_store_lane(field, c % 2 ? &out[c / 2].bottom : &out[c / 2].top, LIMBS_AND_LANE(c, 0));
}

const runtime_table PART_OF(FE_TABLE, runtime) = {FE_BITS, prepare, weierstrass};

#if FE_LANES == 1
#define WINDOW 4

// The exponent is public, so its windows may index a table.
static void power(const field_table *field, number x[]) {
    fe_term powers[1 << WINDOW];
    fe_load_lane(field, powers[0].limb, 0, &(number){{1}});
    fe_load_lane(field, powers[1].limb, 0, x);
    for (unsigned i = 2; i < 1 << WINDOW; i++) {
        powers[i] = powers[i - 1];
        FE_CALL(fe_multiply, &powers[i], &powers[1]);
    }

    const number *p = &field->p->value;
    const unsigned shift = p->word[0] % 4 == 3 ? 2 : 3;
    fe_term result = powers[0];
    for (unsigned window = field->p->bits / WINDOW + 1; window-- > 0;) {
        FE_CALL(fe_square_times, &result, WINDOW);
        const uint64_t digit = number_word_at(p, shift + WINDOW * window) % (1 << WINDOW);
        FE_CALL(fe_multiply, &result, &powers[digit]);
    }
    fe_store_lane(field, x, result.limb, 0);
}

const power_table PART_OF(FE_TABLE, power) = {1, power};
#endif
