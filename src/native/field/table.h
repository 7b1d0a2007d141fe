// What is compiled for each prime on each back end: the hot loops, and nothing else. All of it is
// constant-time in its numbers, points, masks and indices. A result may be any of its operands.
//
// The tables of a size serve any prime that fits it (runtime.h). Their functions find the prime in
// `field`, their first argument. The functions of a compiled prime ignore that argument.
#pragma once

#include <stdbool.h>

#include "modular/ring.h"
#include "plan.h"

#define MOST_JOBS 8   // that any table runs at once
#define BATCH_ROWS 64 // the most that share a division, and a multiple of any table's jobs

// For a `count` from 1 to MOST_JOBS. The compiler sees that the body runs at least once, and so
// does not warn of unset arrays.
#define FOR_EACH_JOB(i, count) for (unsigned i = 0; i == 0 || i < (count); i++)

typedef struct {
    number top, bottom;
} fraction;

// A point (x / z, y / z) of a x^2 + y^2 = 1 + d x^2 y^2, with t = x y / z. All four are below p.
typedef struct {
    number x, y, z, t;
} edwards_point;

// The same in the limbs of one table, which alone can read it.
typedef struct {
    uint64_t storage[72];
} __attribute__((aligned(64))) work_point;

// A point that is ready to be added. codegen/formulas/serial.py lists its four coordinates.
typedef struct {
    uint64_t storage[48];
} __attribute__((aligned(64))) work_addend;

#define COMB_ENTRIES 16

// The affine addends of one comb, in the limbs and the order of the comb_runner that loaded them.
typedef struct {
    work_addend storage[COMB_ENTRIES];
} comb_entries;

// A prime that is known at run time, in the form that one size and target needs.
typedef struct {
    uint64_t storage[352];
    number to_limbs, from_limbs[NUMBER_WORDS]; // the weights into Montgomery's form and out of it
} __attribute__((aligned(64))) work_modulus;

typedef struct field_table field_table;
typedef void field_operation(const field_table *field, number *out, const number *a,
                             const number *b);

struct field_table {
    const char *name;           // of a compiled prime
    const ring *arithmetic;     // of a prime that is known at run time
    const work_modulus *moduli; // likewise: one for a single lane, and one for several
    const modulus *p;
    number zeta; // no square: -1 if p = 3 mod 4, and the even root of -1 if p = 5 mod 8

    // These take and give numbers below p.
    field_operation *add, *subtract;

    // These take any numbers below 2^p->bits.
    field_operation *multiply;
    void (*square)(const field_table *field, number *out, const number *a);
};

// Raises each of `jobs` numbers below p to the power p div 4 if p = 3 mod 4, and else to p div 8.
typedef struct {
    unsigned jobs;
    void (*run)(const field_table *field, number x[]);
} power_table;

// On a curve with a = 1 if p = 3 mod 4, and else with a = -1.
typedef struct {
    void (*load)(const field_table *field, work_point *out, const edwards_point *p);
    void (*store)(const field_table *field, edwards_point *out, const work_point *p);
    void (*load_addend)(const field_table *field, work_addend *out, const number coordinates[4]);

    // `scale` is (1, 1, 1, d) if a = 1, and else (1, 1, 2, 2 d).
    void (*to_addend)(const field_table *field, work_addend *out, const work_point *p,
                      const work_addend *scale, int a);

    // p = 2^times p, where `times` is at least 1.
    void (*double_times)(const field_table *field, work_point *p, unsigned times, int a);

    // p += addend, or p -= addend if `subtract` is all ones. `affine` names the addend's form.
    void (*add)(const field_table *field, work_point *p, const work_addend *addend,
                uint64_t subtract, bool affine, int a);

    // table[index], found by reading all `count` entries.
    void (*look_up)(work_addend *out, const work_addend *table, unsigned count, uint64_t index);

    // Lets these addends reach the cache during the next addition. Their address is public.
    void (*prefetch)(const work_addend *table, unsigned count);
} point_table;

static inline bool is_small_constant(const number *a24) {
    const number low = {{a24->word[0] % (1 << FE_SMALL_BITS)}};
    return number_equal(a24, &low);
}

// On the curve with (A + 2) / 4 = a24 mod p, each of `jobs` points u becomes k u. Unless `next` is
// NULL, `next` gets (k + 1) u. Each k is even and below 2^bits, and the parts of u are below
// 2^p->bits.
typedef struct {
    unsigned jobs;
    bool takes_fractions; // or else the bottom of u must be 1
    void (*run)(const field_table *field, fraction u[], fraction next[], const number k[],
                unsigned bits, const number *a24);
} ladder_table;

// Packed rows of RFC 7748's function, on a curve with a24 = (A + 2) / 4 below 2^FE_SMALL_BITS and a
// cofactor of 4 or 8. `out` may be `scalars`.
typedef struct {
    const field_table *field;
    uint8_t *out;
    const uint8_t *scalars, *us;
    size_t count;
    uint64_t a24;
    unsigned cofactor;
} exchange_rows;

// Bit i is for row i. A row has a fault if the check of its division fails, and then no result.
typedef struct {
    uint64_t zeros, faults;
} row_verdicts;

// `many` takes up to BATCH_ROWS rows. On a target that runs one row across lanes, it takes up to
// MOST_JOBS / 2.
typedef struct {
    row_verdicts (*one)(const exchange_rows *rows), (*many)(const exchange_rows *rows);
} exchange_table;

// Adds up entries of `count` combs, on the curves of a point_table. Each of `jobs` sums starts as
// the identity. A round doubles it, and then adds an entry of each comb.
typedef struct {
    unsigned jobs;
    void (*load_entry)(const field_table *field, comb_entries *comb, unsigned index,
                       const number coordinates[4]);

    // There is a digit for each job, in each comb, in each round. It is the index of an entry, plus
    // COMB_ENTRIES to subtract that entry. Unless `is_secret`, the time may depend on the digits.
    void (*run)(const field_table *field, edwards_point sums[], const comb_entries combs[],
                unsigned count, const uint8_t *digits, unsigned rounds, bool is_secret, int a);
} comb_runner;

// What only a size has.
typedef struct {
    unsigned bits; // of the largest prime
    void (*prepare)(work_modulus moduli[2], const ring *p);

    // On y^2 = x^3 + a x + b, with the `coefficients` a and 4 b, and for k below 2^p->bits: `out`
    // gets k x and (k + 1) x, the even multiple first.
    void (*weierstrass)(const field_table *field, fraction out[2], const number *x, const number *k,
                        const number coefficients[2]);
} runtime_table;

// One prime or size on one back end, which may take these tables from different targets.
typedef struct {
    const field_table *field; // NULL for a size
    const point_table *points;
    const ladder_table *ladder, *ladders;       // of one job, and of as many as the CPU can run
    const power_table *power, *powers;          // likewise
    const comb_runner *combs;                   // of as many jobs
    const exchange_table *exchange, *exchanges; // of one job and of many; NULL for a size
    const runtime_table *of_points, *of_ladder; // NULL for a compiled prime
} prime_table;
