// Miele and Lenstra's sieve over p = (u^2 + d v^2) / 4 and both orders at once. Nothing is secret.
//
// Four times p + 1 -+ u is (u -+ 2)^2 + d v^2. So a small prime divides one of the three numbers
// where v = +-t / sqrt(-d), for t = u, u - 2 or u + 2, and that one root serves every seed.
#pragma once

#include "modular/number.h"

#define SIEVE_MAX_ROWS 17

typedef struct {
    uint16_t prime;
    uint16_t slope[SIEVE_MAX_ROWS]; // 1 / sqrt(-d), or 0 if there is none
} sieve_prime;

typedef struct {
    size_t rows, count;
    uint16_t d[SIEVE_MAX_ROWS];
    sieve_prime primes[6541]; // the odd ones below 2^16
} sieve_table;

// For the odd primes up to `bound`.
void sieve_init(sieve_table *table, const uint16_t d[], size_t rows, uint16_t bound);

// The candidates with v = v[row] + i 2^shift, for i below `length`.
typedef struct {
    number u, v[SIEVE_MAX_ROWS];
    unsigned shift;
    size_t length;
} sieve_segment;

enum { SIEVE_P = 1, SIEVE_SMALLER_ORDER = 2, SIEVE_LARGER_ORDER = 4 };

// Sets in marks[length row + i] the flag of each number that has a prime factor in the table.
void sieve_mark(const sieve_table *table, const sieve_segment *segment, uint8_t marks[]);
