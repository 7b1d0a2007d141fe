// Any number of ladders, in lanes where that pays.
#pragma once

#include "field/formula.h"

// (A + 2) / 4 mod p, for A below p.
static inline number ladder_constant(const field_table *field, number A) {
    number half;
    for (unsigned i = 0; i < NUMBER_WORDS; i++)
        half.word[i] = number_word_at(&field->p->value, 64 * i + 1); // which is -1 / 2
    return MUL(ADD(A, NUMBER(2)), SQUARE(half));
}

// Half-empty lanes are slower than single ladders.
static inline const ladder_table *ladder_for(const prime_table *prime, size_t count) {
    return 2 * count > prime->ladders->jobs ? prime->ladders : prime->ladder;
}

// Runs `count` ladders, with the arguments of a ladder_table. Spare lanes run too, so each array
// must have a multiple of MOST_JOBS entries, all initialised.
static inline void run_ladders(const prime_table *prime, fraction u[], fraction next[],
                               const number k[], unsigned bits, const number *a24, size_t count) {
    for (size_t first = 0; first < count;) {
        const ladder_table *ladder = ladder_for(prime, count - first);
        ladder->run(prime->field, &u[first], next ? &next[first] : NULL, &k[first], bits, a24);
        first += ladder->jobs;
    }
}
