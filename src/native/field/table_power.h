// Part of table.c: the power that gives a square root.
#pragma once

#include "field/element.h"
#include "field/table.h"

#define LOG_LONGEST_RUN 6

static bool ones_below(unsigned position, unsigned count) {
    return (~number_word_at(&fe_prime.value, position - count) << (64 - count)) == 0;
}

// The exponent is public and nearly all ones, so it is taken in runs of 2^j ones. The generator
// ensures that p begins with the longest run.
static void power(const field_table *field, number x[]) {
    fe_term run[LOG_LONGEST_RUN + 1]; // run[j] = x^(2^(2^j) - 1)
    for (unsigned job = 0; job < FE_JOBS; job++)
        fe_load_lane(field, run[0].limb, job, &x[job]);
    for (unsigned j = 0; j < LOG_LONGEST_RUN; j++) {
        run[j + 1] = run[j];
        fe_square_times(&run[j + 1], 1u << j);
        fe_multiply(&run[j + 1], &run[j]);
    }

    fe_term result = run[LOG_LONGEST_RUN];
    const unsigned shift = fe_prime.value.word[0] % 4 == 3 ? 2 : 3;
    for (unsigned position = FE_BITS - (1u << LOG_LONGEST_RUN); position > shift;) {
        unsigned j = LOG_LONGEST_RUN;
        while (j > 0 && (position - shift < 1u << j || !ones_below(position, 1u << j)))
            j--;
        position -= 1u << j;
        fe_square_times(&result, 1u << j);
        if (number_bit(&fe_prime.value, position))
            fe_multiply(&result, &run[j]);
    }
    for (unsigned job = 0; job < FE_JOBS; job++)
        fe_store_lane(field, &x[job], result.limb, job);
}

const power_table PART_OF(FE_TABLE, power) = {FE_JOBS, power};
