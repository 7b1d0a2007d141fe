#include "subjects.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "dispatch/tables.h"

#define TABLES_OF(X, ...)                                                                          \
    FOR_EACH_PRIME(X, __VA_ARGS__) X(leaking_branch, __VA_ARGS__) X(leaking_address, __VA_ARGS__)
#define ROW(prime, scalar, one_job, many_jobs)                                                     \
    {#one_job "_" #prime, PRIME_TABLE(prime, scalar, one_job, many_jobs)},
#define SIZE_ROW(size, scalar, one_job, many_jobs)                                                 \
    {#one_job "_" #size, SIZE_TABLE(size, scalar, one_job, many_jobs)},
#define DECLARE(name, is_fallback, needs, fermat, ...)                                             \
    TABLES_OF(DECLARE_TABLES, __VA_ARGS__) FOR_EACH_SIZE(DECLARE_SIZE, __VA_ARGS__)
#define ROWS(name, is_fallback, needs, fermat, ...)                                                \
    TABLES_OF(ROW, __VA_ARGS__) FOR_EACH_SIZE(SIZE_ROW, __VA_ARGS__)

// The leaks are planted in the tables of a short prime.
#define ifma_paired_leaking_branch_points ifma_leaking_branch_points
#define ifma_paired_leaking_branch_ladder ifma_leaking_branch_ladder
#define ifma_paired_leaking_branch_exchange ifma_leaking_branch_exchange
#define ifma_paired_leaking_address_exchange ifma_leaking_address_exchange
#define ifma_paired_leaking_address_points ifma_leaking_address_points
#define ifma_paired_leaking_address_ladder ifma_leaking_address_ladder

FOR_EACH_BACKEND(DECLARE)

static const struct {
    const char *name;
    prime_table table;
} tables[] = {FOR_EACH_BACKEND(ROWS)};

const prime_table *chosen;
const field_table *field;
const mont256_curve *montgomery, *edwards, *quotient, *weierstrass;
secret_scalars scalars;
secret_points points;
secret_result result;

static const prime_table *chosen_size; // if one is chosen

bool __wrap_system_random(void *out, size_t size) {
    memcpy(out, scalars.bytes, size);
    return true;
}

// Its modulus is just below half of the largest, and need not be prime.
static void fill_size(uint64_t offset) {
    static runtime_prime prime;
    number p = {{0}};
    number_set_bit(&p, chosen_size->of_ladder->bits - 1);
    number_subtract(&p, &p, &(number){{offset}});
    runtime_prime_init(&prime, &p, chosen_size);
    chosen = &prime.table;
}

void choose_table(const char *name) {
    for (size_t i = 0; chosen == NULL && i < sizeof tables / sizeof *tables; i++)
        if (strcmp(tables[i].name, name) == 0)
            chosen = &tables[i].table;
    if (chosen == NULL) {
        fprintf(stderr, "this build has no table %s\n", name);
        exit(2);
    }
    if (chosen->field == NULL) {
        chosen_size = chosen;
        fill_size(5);
    }
    field = chosen->field;
}

// The code does the same whatever the public constants are, so they need not form a real curve.
void choose_family(unsigned n) {
    if (chosen_size != NULL)
        fill_size(n == 0 ? 5 : 3);
    const hash_kind kind = n == 0 ? SHA_512 : SHAKE256;
    const hash_kind for_eddsa = field->p->bits == 255 ? kind : SHAKE256;
    family_parameters given = {
        .names = {{n == 0 ? "curve25519" : "other", "", "", kind},
                  {"birational", "", "", for_eddsa},
                  {"isogenous", "", "", for_eddsa},
                  {"group", "", "", kind}},
        .p = field->p->value,
        .A = {{n == 0 ? 486662 : 121665}}, // (A + 2) / 4 is then a fraction
        .base_u = {{9}},
        .cofactor = n == 0 ? 8 : 4,
        .message_hash = kind,
        .uniform_scalar_bytes = 80,
    };
    for (unsigned i = 0; i < NUMBER_WORDS; i++)
        given.order.word[i] = number_word_at(&given.p, 64 * i + 2) | (i == 0);
    const curve_family *family = api_family_new(&given, chosen);
    montgomery = &family->member[MONTGOMERY];
    edwards = &family->member[n == 0 ? BIRATIONAL : ISOGENOUS];
    quotient = &family->member[GROUP];

    // A compiled prime has no ephemeral curves, so a short one stands in.
    const number p = chosen_size != NULL ? given.p : (number){{UINT64_MAX, 1}};
    const ephemeral_parameters fresh = {"ephemeral", p, given.A, given.A, {{9}}, 1, true};
    const prime_table *fitting =
        chosen_size != NULL ? chosen_size : backend_prime(backend_for(0, 0), &p);
    weierstrass = api_family_of_ephemeral(&fresh, fitting)->member;

    // The combs are built now, so that each operation does the same on every call.
    const mont256_curve *with_combs[] = {montgomery, edwards};
    for (size_t i = 0; i < 2; i++)
        if (api_comb_multiply(with_combs[i], &result.point, NULL, &given.A) != MONT256_OK)
            exit(2);
}

static void fill_bytes(uint8_t *bytes, size_t size, unsigned n) {
    uint32_t state = n + (uint32_t)size;
    for (size_t i = 0; i < size; i++) {
        state = state * 1664525 + 1013904223;
        bytes[i] = n == 0 ? 0 : n == 1 ? 0xff : (uint8_t)(state >> 24);
    }
}

void fill_secrets(unsigned n) {
    fill_bytes(scalars.bytes, sizeof scalars.bytes, n);
    fill_bytes(points.encoded, sizeof points.encoded, n);
    number *numbers[] = {&scalars.k,  &points.p.x, &points.p.y, &points.p.z, &points.p.t,
                         &points.q.x, &points.q.y, &points.q.z, &points.q.t};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        number_from_bytes(numbers[i], scalars.bytes + 11 * i, field->p->bits - 1);
    fill_bytes(scalars.key.scalar, sizeof scalars.key.scalar, n);
    fill_bytes(scalars.key.nonce_key, sizeof scalars.key.nonce_key, n);
    fill_bytes(scalars.schedule.secret, sizeof scalars.schedule.secret, n);
    fill_bytes(scalars.schedule.base_nonce, sizeof scalars.schedule.base_nonce, n);
}
