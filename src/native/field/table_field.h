// Part of table.c: single operations on numbers.
#pragma once

#include "field/element.h"
#include "field/table.h"
#include "modular/words.h"

#define PRIME_WORDS ((FE_BITS + 63) / 64)

static void add_numbers(const field_table *field, number *out, const number *a, const number *b) {
    (void)field;
    words_add(out, a, b, &fe_prime.value, PRIME_WORDS);
    words_clear_above(out, PRIME_WORDS);
}

static void subtract_numbers(const field_table *field, number *out, const number *a,
                             const number *b) {
    (void)field;
    words_subtract(out, a, b, &fe_prime.value, PRIME_WORDS);
    words_clear_above(out, PRIME_WORDS);
}

static void multiply(const field_table *field, number *out, const number *a, const number *b) {
    fe_term x, y;
    fe_load_lane(field, x.limb, 0, a);
    fe_load_lane(field, y.limb, 0, b);
    FE_CALL(fe_multiply, &x, &y);
    fe_reduce_lane(out, x.limb, 0);
}

static void square(const field_table *field, number *out, const number *a) {
    fe_term x;
    fe_load_lane(field, x.limb, 0, a);
    FE_CALL(fe_square_times, &x, 1);
    fe_store_lane(field, out, x.limb, 0);
}

const field_table PART_OF(FE_TABLE, field) = {
    FE_NAME, NULL, NULL, &fe_prime, {FE_ZETA}, add_numbers, subtract_numbers, multiply, square,
};
