// Fermat's test to base 2, on public numbers.
//
// Montgomery's squaring takes 2^(r + e) to 2^(r + 2 e), where R = 2^r. So a chain can start from a
// plain power of 2, with the top bits of an exponent as e, and needs neither R mod n nor a
// division. For the exponent -(n - 1) - r it ends in 2^-(n - 1), which is 1 if n is prime.
#pragma once

#include <stdbool.h>

#include "modular/number.h"

#define FERMAT_MIN_BITS 129
#define FERMAT_MAX_BITS 520

// Tests `count` odd numbers that all have exactly `bits` bits.
typedef void fermat_test(bool passed[], const number n[], size_t count, unsigned bits);

fermat_test fermat_serial, fermat_in_lanes;

#define FERMAT_TOP_BITS 7

// Gives the exponent in two's complement, and the start of the chain. The start covers all but the
// exponent's low (bits - FERMAT_TOP_BITS) bits. Its e is from -129 to -65, so for 129 < r < bits +
// 64 the start is an integer below n.
void fermat_prepare(number *exponent, number *start, const number *n, unsigned bits, unsigned r);
