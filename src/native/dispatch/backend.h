// The back ends of this build. Nothing here has state: callers hold the table that they chose.
#pragma once

#include "dispatch/cpu.h"
#include "ephemeral/fermat.h"
#include "field/table.h"
#include "plan.h"

typedef struct {
    const char *name;
    bool is_fallback; // for a CPU that cannot run the previous row of this name
    unsigned needs;   // features of the CPU
    prime_table primes[PRIME_COUNT + SIZE_COUNT]; // the sizes are last, and rise
    fermat_test *fermat;
} backend;

// The back ends for these features, best first, and NULL past the last. There is always one.
const backend *backend_for(unsigned features, size_t index);

// Whether these are the tables of p, or of a size that fits it.
bool tables_serve(const prime_table *tables, const number *p);

// The back end's tables for p if p is compiled, or else for the least size that fits, or else NULL.
const prime_table *backend_prime(const backend *chosen, const number *p);
