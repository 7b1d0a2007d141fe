// The prime-order groups of RFC 9496. An element is held as any Edwards point of its class, so the
// group law is that of the curve. Everything is constant-time, and byte strings have the field's
// size.
#pragma once

#include "curve/edwards.h"

typedef struct group group;

// s is the field element that encodes an element. A `count` is from 1 to MOST_JOBS entries, whose
// square roots share the lanes. Bit i of a result is the verdict on entry i.
typedef struct {
    void (*find_constants)(group *g);
    void (*encode)(const group *g, number s[], const edwards_point p[], unsigned count);
    uint64_t (*decode)(const group *g, edwards_point out[], const number s[], unsigned count);
    uint64_t (*equal)(const field_table *field, const edwards_point *p, const edwards_point *q);
    void (*map)(const group *g, edwards_point out[], const number t[], unsigned count);
} group_construction;

extern const group_construction ristretto, decaf;

struct group {
    edwards_curve curve;
    const group_construction *construction;
    number root, inverse_root; // of a constant that the construction names
};

// Ristretto on a curve with a = -1 and cofactor 8, or Decaf on one with a = 1 and cofactor 4.
void group_init(group *g, const edwards_curve *curve);

bool group_equal(const group *g, const edwards_point *p, const edwards_point *q);

// The rest take from 1 to MOST_JOBS packed rows. Bit i of a result is set if row i is invalid.
void group_encode(const group *g, uint8_t *bytes, const edwards_point p[], unsigned count);
uint64_t group_decode(const group *g, edwards_point out[], const uint8_t *bytes, unsigned count);

// Each row is two byte strings, one after the other.
void group_from_uniform_bytes(const group *g, edwards_point out[], const uint8_t *bytes,
                              unsigned count);

// The encoding of each scalar times its element. Both must be canonical.
uint64_t group_multiply_rows(const group *g, uint8_t *out, const uint8_t *scalars,
                             const uint8_t *elements, const modulus *order, unsigned count);

// The encoding of the element of each row of uniform bytes, times k unless that is NULL.
void group_hash_rows(const group *g, uint8_t *out, const uint8_t *uniform, const number *k,
                     const modulus *order, unsigned count);
