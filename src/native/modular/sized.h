// Montgomery arithmetic on a fixed count of words, for a modulus known at run time. Constant-time.
// With R = 2^(64 words), operands and results are below m, and a result may be any of its operands.
#pragma once

#include "modular/number.h"

typedef struct sized_modulus sized_modulus;
typedef void sized_operation(number *out, const number *a, const number *b, const sized_modulus *m);

// Each writes only the low words of `out`, and reads only those of a and b.
struct sized_modulus {
    number value;
    unsigned words;
    uint64_t minus_inverse;    // -1 / m mod 2^64
    sized_operation *multiply; // a b / R, for which a need only be below R
    sized_operation *add, *subtract;
};

void sized_init(sized_modulus *out, const modulus *m);
