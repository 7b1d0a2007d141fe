// Part of table.c: an exchange on the generated functions, which src/native/proof proves from the
// words of its bytes to those of its result. This file is what docs/proof.md calls the glue.
#pragma once

#include <string.h>

#include "field/element.h"
#include "field/formula.h"
#include "modular/divide.h"

#define KEY_BYTES ((FE_BITS + 7) / 8)
#define KEY_WORDS (FE_BITS / 64 + 1)
// A table of single ladders gets only the rows that ladder_for() keeps from the batch's lanes.
#define MOST_ROWS (FE_ACROSS_LANES ? MOST_JOBS / 2 : BATCH_ROWS)

// Each job's bytes, in all of its lanes. A job past the last row repeats the first.
static inline void spread(fe_words *out, const uint8_t *bytes, size_t rows) {
    FOR_UNROLLED (lane, FE_LANES) {
        uint64_t words[KEY_WORDS] = {0};
        memcpy(words, bytes + (lane % FE_JOBS < rows ? lane % FE_JOBS : 0) * KEY_BYTES, KEY_BYTES);
        FOR_UNROLLED (i, KEY_WORDS)
            LANE(out->limb[i], lane) = little_endian(words[i]);
    }
}

// Returns zero only if all the words are zero.
static inline uint64_t gather(uint8_t *bytes, const fe_words *from, unsigned lane) {
    uint64_t words[KEY_WORDS], any = 0;
    FOR_UNROLLED (i, KEY_WORDS)
        any |= words[i] = little_endian(LANE(from->limb[i], lane));
    memcpy(bytes, words, KEY_BYTES);
    return any;
}

// Nothing rests on these inverses being right, since fe_checked_quotient checks them.
static void find_inverses(const field_table *field, fraction z[], const fe_ratio ratios[],
                          size_t rows) {
    for (size_t row = 0; row < rows; row++) {
        z[row].top = NUMBER(1);
        fe_store_lane(field, &z[row].bottom, ratios[row / FE_JOBS].coordinate[ELEMENT_OF(1)].limb,
                      LANE_OF(1, row % FE_JOBS));
    }
    if (rows == 1)
        modular_divide(&z->top, &z->top, &z->bottom, field->p);
    else
        field_divide_all(field, z, rows);
}

FE_FUNCTION row_verdicts exchange(const exchange_rows *given, fe_ratio ratios[],
                                  fraction inverses[]) {
    const size_t rows = given->count;
    const fe_curve curve = {{{WORD(given->a24)}}, {{WORD((uint64_t)(given->cofactor == 8) << 63)}}};
    fe_words first, second;
    for (size_t row = 0; row < rows; row += FE_JOBS) {
        spread(&first, given->scalars + row * KEY_BYTES, rows - row);
        spread(&second, given->us + row * KEY_BYTES, rows - row);
        fe_ladder(&ratios[row / FE_JOBS], &first, &second, &curve);
    }
    find_inverses(given->field, inverses, ratios, rows);

    row_verdicts verdicts = {0};
    for (size_t row = 0; row < rows; row += FE_JOBS) {
        fe_ratio *ratio = &ratios[row / FE_JOBS];
        fe_factor inverse;
        uint8_t bytes[FE_JOBS * KEY_BYTES];
        for (size_t job = 0; job < FE_JOBS && row + job < rows; job++)
            number_to_bytes(bytes + job * KEY_BYTES, KEY_BYTES, &inverses[row + job].top);
        spread(&first, bytes, rows - row);
        fe_from_words(&inverse, &first);
        fe_checked_quotient(ratio, &inverse);
        fe_to_words(&first, &ratio->coordinate[0]);
        if (!FE_ACROSS_LANES)
            fe_to_words(&second, &ratio->coordinate[ELEMENT_OF(1)]);
        for (unsigned job = 0; job < FE_JOBS && row + job < rows; job++) {
            const uint64_t result =
                gather(given->out + (row + job) * KEY_BYTES, &first, LANE_OF(0, job));
            const uint64_t check =
                gather(bytes, FE_ACROSS_LANES ? &first : &second, LANE_OF(1, job));
            verdicts.zeros |= (~mask_if_nonzero(result) & 1) << (row + job);
            verdicts.faults |= (mask_if_nonzero(check) & 1) << (row + job);
        }
    }
    return verdicts;
}

// One row has a function of its own, so that it leaves less stack to wipe.
static row_verdicts exchange_one(const exchange_rows *given) {
    fe_ratio ratio;
    fraction inverse;
    return exchange(given, &ratio, &inverse);
}

static row_verdicts exchange_many(const exchange_rows *given) {
    fe_ratio ratios[MOST_ROWS / FE_JOBS];
    fraction inverses[MOST_ROWS];
    return exchange(given, ratios, inverses);
}

const exchange_table PART_OF(FE_TABLE, exchange) = {exchange_one, exchange_many};
