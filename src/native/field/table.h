// What is compiled for each prime on each back end: the hot loops, and nothing else. All of it is
// constant-time in its numbers, points, masks and indices. A result may be any of its operands.
#pragma once

#include <stdbool.h>

#include "modular/number.h"

// A point (x / z, y / z) of a x^2 + y^2 = 1 + d x^2 y^2, with t = x y / z. All four are below p.
typedef struct {
    number x, y, z, t;
} edwards_point;

// The same in the limbs of one table, which alone can read it. An addend is one with d t for t.
typedef struct {
    uint64_t storage[44];
} __attribute__((aligned(32))) work_point;

typedef struct {
    const char *name;
    const modulus *p;
    number zeta; // no square: -1 if p = 3 mod 4, and the even root of -1 if p = 5 mod 8

    // These take numbers below 2^p->bits, and give them below p.
    void (*multiply)(number *out, const number *a, const number *b);
    void (*square_times)(number *out, const number *a, unsigned times); // at least once

    void (*load)(work_point *out, const edwards_point *p);
    void (*store)(edwards_point *out, const work_point *p);

    // `d` is (1, 1, 1, d), as `load` gives it.
    void (*to_addend)(work_point *out, const work_point *p, const work_point *d);

    // p = 2^times p, on a curve with a = 1 or -1. `times` is at least 1.
    void (*double_times)(work_point *p, unsigned times, int a);

    // p += addend, or p -= addend if `subtract` is all ones. `affine` promises the addend's z = 1.
    void (*add)(work_point *p, const work_point *addend, uint64_t subtract, bool affine, int a);

    // table[index], found by reading all `count` entries.
    void (*look_up)(work_point *out, const work_point *table, unsigned count, uint64_t index);
} field_table;

// For each of `jobs` entries, (x : z) = k times the point u of the curve with (A + 2) / 4 = a24,
// both reduced mod p. k is even and below 2^bits, with bits <= p->bits. u is below 2^p->bits.
typedef struct {
    unsigned jobs;
    void (*run)(number x[], number z[], const number k[], unsigned bits, const number u[],
                uint32_t a24);
} ladder_table;

#define LADDER_MAX_JOBS 8

// One prime on one back end, which may take these from different targets.
typedef struct {
    const field_table *field;
    const ladder_table *ladder; // of one job
    const ladder_table *batch;
} prime_table;
