// What the checks run: every function of api/ that is handed a secret, on any one table.
#pragma once

#include "api/internal.h"

#define ROWS_BYTES (2 * (MOST_JOBS + 1) * MODULUS_MAX_BYTES)

// Everything that an operation reads, but for the public curve. The system's randomness comes from
// these bytes too.
typedef struct {
    uint8_t bytes[ROWS_BYTES];
    number k;
    secret_key key;
    hpke_schedule schedule; // whose suite is public, and is set by the operation
} secret_scalars;

typedef struct {
    uint8_t encoded[ROWS_BYTES];
    edwards_point p, q;
} secret_points;

typedef union {
    uint8_t bytes[ROWS_BYTES];
    edwards_point point;
    secret_key key;
} secret_result;

typedef struct {
    const char *name;
    bool reads_scalars;
    void (*run)(void);
} operation;

extern const prime_table *chosen;
extern const field_table *field; // the chosen one
extern const mont256_curve *montgomery, *edwards, *quotient, *weierstrass;
extern secret_scalars scalars;
extern secret_points points;
extern secret_result result;         // its first byte depends on the operation's secrets
extern const operation operations[]; // ends with a null name

// Chooses a table such as "ifma_m506", "avx2_any512" or "portable_leaking_branch", or exits. The
// tables are taken directly, since Valgrind hides features from CPUID.
void choose_table(const char *name);

// Sets up the curves of one of two families, which take different paths: a small A or a wide one,
// SHA-2 or Keccak, the birational curve or the isogenous, and on a size a = 1 or -1.
#define FAMILIES 2
void choose_family(unsigned n);

// Fills the secrets with the n-th pattern: zeros, ones, then arbitrary bits.
void fill_secrets(unsigned n);
