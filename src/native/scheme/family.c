// docs/custom-curves.md publishes these rules, and no release may change them.
#include "scheme/family.h"

#include "curve/heap.h"
#include "curve/maps.h"
#include "curve/multiply.h"
#include "field/formula.h"
#include "field/sqrt.h"
#include "modular/divide.h"

static curve_family *start_family(const number *p, const prime_table *tables, const number *A,
                                  const number *base_u, unsigned cofactor) {
    curve_family *family = heap_allocate(sizeof *family);
    if (family == NULL)
        return NULL;
    memset(family, 0, sizeof *family);
    if (tables->field == NULL)
        runtime_prime_init(&family->own_prime, p, tables);
    family->prime = tables->field ? tables : &family->own_prime.table;
    family->A = *A, family->base_u = *base_u, family->cofactor = cofactor;
    ring_init(&family->field, p);
    montgomery_init(&family->ladder, family->prime, A, cofactor);
    return family;
}

static void name_member(curve_family *family, mont256_curve *curve, curve_form form,
                        const char *name) {
    curve->form = form, curve->family = family;
    curve->key_size = is_edwards(curve) ? family->field.m.bits / 8 + 1 : scalar_size(curve);
    memcpy(curve->name, name, strlen(name));
}

// Points of order 8 double to u = +-1. With w = u + 1 / u, the u of a double is
// (w^2 - 4) / (4 (w + A)).
static void find_order_8(curve_family *family) {
    const field_table *field = family->prime->field;
    unsigned found = 0;
    for (unsigned i = 0; i < 4 && found < 4; i++) {
        const number doubled = NEG_IF(i / 2, NUMBER(1));
        number root, offset;
        if (!field_square_root(family->prime, &root, ADD(NUMBER(2), MUL(doubled, family->A))))
            continue;
        const number half_w = ADD(doubled, NEG_IF(i % 2, root));
        if (field_square_root(family->prime, &offset, SUB(SQUARE(half_w), NUMBER(1)))) {
            family->order_8_u[found++] = ADD(half_w, offset);
            family->order_8_u[found++] = SUB(half_w, offset);
        }
    }
}

static void derive_edwards_curves(curve_family *family, const family_parameters *given) {
    const prime_table *prime = family->prime;
    const field_table *field = prime->field;
    const int a = given->p.word[0] % 4 == 3 ? 1 : -1; // a square, and -1 is the faster
    number root;
    const int sign = field_square_root(prime, &root, SUB(given->A, NUMBER(2))) ? 1 : -1;

    // delta^2 = a (A - 2 sign), and c^2 = sign.
    const number shifted = SUB(given->A, NEG_IF(sign == -1, NUMBER(2)));
    field_square_root(prime, &root, NEG_IF(a == -1, shifted));
    const number delta = NEG_IF(given->is_delta_odd, root);
    const number c = a == -1 && sign == -1 ? NEG_IF(given->is_c_odd, field->zeta) : NUMBER(1);
    edwards_family ties = {given->A, sign, false, delta, MUL(delta, c)};
    number d = edwards_birational_d(field, a, &ties);
    edwards_init(&family->birational, prime, a, &d, &ties);

    // With cofactor 8 and p = 3 mod 4, the sign is no square. Then the only complete curve that is
    // 4-isogenous to this one is itself, by doubling. Any other has d = (2 a - sign A) / 4.
    ties.is_isogenous = !(a == 1 && sign == -1);
    if (ties.is_isogenous)
        d = DIV(SUB(NEG_IF(a == -1, NUMBER(2)), NEG_IF(sign == -1, given->A)), NUMBER(4));
    edwards_init(&family->isogenous, prime, a, &d, &ties);
}

static void derive_generators(curve_family *family, const family_parameters *given) {
    const edwards_curve *birational = &family->birational;
    const field_table *field = birational->field;
    mont256_curve *member = family->member;

    // The encoding of y alone is that of the point with the even x.
    const fraction ratio = maps_edwards_y(birational, &(fraction){given->base_u, NUMBER(1)});
    const number y = DIV(ratio.top, ratio.bottom);
    uint8_t encoded[KEY_MAX];
    edwards_point G;
    number_to_bytes(encoded, sizeof encoded, &y);
    edwards_decode(birational, &G, &(edwards_status){0}, encoded, 0, 1);
    member[MONTGOMERY].generator = member[BIRATIONAL].generator = G;

    edwards_point *other = &member[ISOGENOUS].generator;
    if (EQUAL(given->isogenous_x, NUMBER(0))) {
        // There and back, the isogeny multiplies by 4. So the image of G / 4 goes back to G.
        number quarter;
        modular_divide(&quarter, &NUMBER(1), &NUMBER(2), &family->order.m);
        ring_multiply(&quarter, &quarter, &quarter, &family->order);
        edwards_multiply(birational, &G, &quarter, family->order.m.bits, 1);
        family_map(&member[ISOGENOUS], other, &member[MONTGOMERY], &G);
    } else {
        edwards_from_affine(&family->isogenous, other, &given->isogenous_x, &given->isogenous_y);
    }
}

// Ristretto has the generator of the birational curve, and Decaf twice that of the isogenous curve.
static void derive_group(curve_family *family) {
    mont256_curve *curve = &family->member[GROUP];
    const mont256_curve *base = &family->member[family->birational.a == 1 ? ISOGENOUS : BIRATIONAL];
    curve->edwards = base->edwards, curve->generator = base->generator;
    if (base->form == ISOGENOUS)
        edwards_add(base->edwards, &curve->generator, &base->generator, &base->generator, false);
    else
        curve->comb = base->comb;
    group_init(&family->quotient, base->edwards);
}

static void choose_eddsa(mont256_curve *curve, const curve_names *names) {
    const bool is_ours = *names->eddsa_prefix == 0;
    strcpy(curve->eddsa_prefix, is_ours ? "SigEd:" : names->eddsa_prefix);
    strcat(curve->eddsa_prefix, is_ours ? names->name : "");
    curve->eddsa_prefix_size = strlen(curve->eddsa_prefix) + is_ours; // ours ends in a zero byte
    curve->eddsa_hash = names->eddsa_hash;
}

curve_family *family_new(const family_parameters *given, const prime_table *tables) {
    curve_family *family =
        start_family(&given->p, tables, &given->A, &given->base_u, given->cofactor);
    if (family == NULL)
        return NULL;
    ring_init(&family->order, &given->order);
    family->message_hash = given->message_hash;
    family->uniform_scalar_bytes = given->uniform_scalar_bytes;
    for (curve_form form = MONTGOMERY; form <= GROUP; form++) {
        mont256_curve *curve = &family->member[form];
        name_member(family, curve, form, given->names[form].name);
        choose_eddsa(curve, &given->names[form]);
        curve->edwards = form == ISOGENOUS ? &family->isogenous : &family->birational;
        curve->comb = &family->combs[form == MONTGOMERY ? BIRATIONAL : form];
    }
    if (given->cofactor == 8)
        find_order_8(family);
    derive_edwards_curves(family, given);
    derive_generators(family, given);
    if (*given->names[GROUP].name != 0)
        derive_group(family);
    return family;
}

curve_family *family_of_ephemeral(const ephemeral_parameters *given, const prime_table *size) {
    curve_family *family =
        start_family(&given->p, size, &given->a, &given->base_x, given->cofactor);
    if (family == NULL)
        return NULL;
    family->b = given->b, family->is_twist_secure = given->is_twist_secure;
    ephemeral_init(&family->weierstrass, family->prime, &given->a, &given->b);
    name_member(family, &family->member[0], EPHEMERAL, given->name);
    return family;
}

void family_free(curve_family *family) {
    for (unsigned i = 0; family != NULL && i < FAMILY_MEMBERS; i++)
        heap_release(family->combs[i]);
    heap_release(family);
}

bool curve_prepare_comb(const mont256_curve *curve) {
    comb_table *table = heap_allocate(sizeof *table), *none = NULL;
    if (table == NULL)
        return false;
    comb_build(curve->edwards, table, &curve->generator, &curve->family->order.m);
    if (!__atomic_compare_exchange_n(curve->comb, &none, table, false, __ATOMIC_ACQ_REL,
                                     __ATOMIC_ACQUIRE))
        heap_release(table);
    return true;
}

// A Montgomery point is held on the birational curve, so only the isogeny computes.
void family_map(const mont256_curve *to, edwards_point *out, const mont256_curve *from,
                const edwards_point *p) {
    const edwards_curve *isogenous = &to->family->isogenous;
    if (from->form != ISOGENOUS && to->form != ISOGENOUS)
        memmove(out, p, sizeof *out); // an assignment may become a memcpy onto itself
    else if (!isogenous->family.is_isogenous)
        edwards_add(isogenous, out, p, p, false);
    else
        (to->form == ISOGENOUS ? maps_to_isogenous : maps_from_isogenous)(isogenous, out, p);
}

number family_v_squared(const curve_family *family, number u) {
    const field_table *field = family->prime->field;
    return MUL(u, ADD(MUL(u, ADD(u, family->A)), NUMBER(1)));
}
