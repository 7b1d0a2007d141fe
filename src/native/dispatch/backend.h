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
    prime_table primes[PRIME_COUNT];
    fermat_test *fermat;
} backend;

// The back ends for these features, best first, and NULL past the last. There is always one.
const backend *backend_for(unsigned features, size_t index);

// Its tables for p, or NULL if that prime is not compiled.
const prime_table *backend_prime(const backend *chosen, const number *p);
