// A family of curves with all that is derived from its parameters, and each curve's view of it.
#pragma once

#include "curve/eddsa.h"
#include "curve/montgomery.h"
#include "ephemeral/ladder.h"
#include "field/runtime.h"
#include "group/group.h"
#include "hash/hash.h"
#include "scheme/status.h"

#define KEY_MAX MODULUS_MAX_BYTES // of a key, a seed, a scalar or an encoded point
#define NAME_MAX_SIZE 96          // with its zero byte

// An ephemeral curve is the only member of its family, and has keys but no points or scalars.
typedef enum { MONTGOMERY, BIRATIONAL, ISOGENOUS, GROUP, EPHEMERAL } curve_form;
#define FAMILY_MEMBERS 4

typedef struct {
    const char *name, *aliases, *eddsa_prefix;
    hash_kind eddsa_hash;
} curve_names;

// codegen/catalog.py says what each means. Zeros and empty strings give the rules of
// docs/custom-curves.md.
typedef struct {
    curve_names names[FAMILY_MEMBERS]; // by form
    number p, A, base_u, order, twist_order, isogenous_x, isogenous_y;
    unsigned cofactor, twist_cofactor;
    double security_bits;
    bool is_delta_odd, is_c_odd;
    hash_kind message_hash;
    size_t uniform_scalar_bytes;
} family_parameters;

// y^2 = x^3 + a x + b with cofactor 1, or y^2 = x^3 + a x^2 + x with cofactor 4. p is 3 mod 4.
typedef struct {
    const char *name;
    number p, a, b, base_x;
    unsigned cofactor;
    bool is_twist_secure;
} ephemeral_parameters;

typedef struct curve_family curve_family;

struct mont256_curve {
    curve_form form;
    char name[NAME_MAX_SIZE];
    size_t key_size; // which on an Edwards curve is that of a point
    const curve_family *family;

    const edwards_curve *edwards; // on which its points are held
    edwards_point generator;
    comb_table **comb; // the generator's, which is NULL until curve_prepare_comb

    hash_kind eddsa_hash;
    char eddsa_prefix[NAME_MAX_SIZE + 8];
    size_t eddsa_prefix_size;
};

// Its members point to one another, so it cannot be moved or copied.
struct curve_family {
    mont256_curve member[FAMILY_MEMBERS];
    runtime_prime own_prime; // unless p is compiled
    const prime_table *prime;
    ring field, order;
    unsigned cofactor;
    number A, base_u;
    montgomery_curve ladder;
    number order_8_u[4]; // on the curve and its twist; the rest are zeros
    edwards_curve birational, isogenous;
    group quotient;
    comb_table *combs[FAMILY_MEMBERS];
    hash_kind message_hash;
    size_t uniform_scalar_bytes;

    ephemeral_curve weierstrass;
    number b;
    bool is_twist_secure;
};

// NULL if memory ran out. The tables are those of p, or of a size that fits it. The parameters must
// be those of a curve that passes the checks of `define_curve`, with names that fit.
curve_family *family_new(const family_parameters *parameters, const prime_table *tables);
curve_family *family_of_ephemeral(const ephemeral_parameters *parameters, const prime_table *size);
void family_free(curve_family *family);

// Of the family: the size of a scalar, and of a key for agreement.
static inline size_t scalar_size(const mont256_curve *curve) {
    return modulus_bytes(&curve->family->field.m);
}

static inline bool is_edwards(const mont256_curve *curve) {
    return curve->form == BIRATIONAL || curve->form == ISOGENOUS;
}

static inline const comb_table *curve_comb(const mont256_curve *curve) {
    return __atomic_load_n(curve->comb, __ATOMIC_ACQUIRE);
}

// Builds the generator's comb. It takes no lock, which a fork could leave held: if threads race,
// the first to finish publishes its table. False if memory ran out.
bool curve_prepare_comb(const mont256_curve *curve);

// The image of a point under the map between two curves of a family, one of them the Montgomery
// curve.
void family_map(const mont256_curve *to, edwards_point *out, const mont256_curve *from,
                const edwards_point *p);

// u^3 + A u^2 + u
number family_v_squared(const curve_family *family, number u);
