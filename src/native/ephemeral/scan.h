// From a sieved segment to its first promising candidate. Nothing is secret.
#pragma once

#include "ephemeral/fermat.h"
#include "ephemeral/sieve.h"

typedef struct {
    unsigned bits;     // of p and both orders
    unsigned cofactor; // 1 or 4
    bool both_orders;
    fermat_test *test;
} scan_goal;

// The least index from `first` up at which p and an order over the cofactor pass the sieve and
// Fermat's test; both orders, if the goal says so. Candidate i of a row has the index rows i + row.
// If none passes, the result is rows times the length.
size_t scan_segment(const sieve_table *table, const sieve_segment *segment, const uint8_t marks[],
                    const scan_goal *goal, size_t first);
