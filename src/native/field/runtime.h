// The tables of a prime that is not compiled.
#pragma once

#include "field/table.h"

// Its members point to one another, so it cannot be moved or copied.
typedef struct {
    prime_table table;
    field_table field;
    ring arithmetic;
    work_modulus moduli[2];
} runtime_prime;

// p is an odd prime that fits the size. Square roots need p not to be 1 mod 8.
void runtime_prime_init(runtime_prime *prime, const number *p, const prime_table *size);
