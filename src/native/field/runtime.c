#include "field/runtime.h"

#include "field/formula.h"

static void add(const field_table *field, number *out, const number *a, const number *b) {
    modular_add(out, a, b, field->p);
}

static void subtract(const field_table *field, number *out, const number *a, const number *b) {
    modular_subtract(out, a, b, field->p);
}

// The first product is reduced, so only one factor of the second can be above p, which
// ring_montgomery allows.
static void multiply(const field_table *field, number *out, const number *a, const number *b) {
    number scaled;
    ring_montgomery(&scaled, a, &field->arithmetic->r_squared, field->arithmetic);
    ring_montgomery(out, b, &scaled, field->arithmetic);
}

static void square(const field_table *field, number *out, const number *a) {
    multiply(field, out, a, a);
}

// If p = 5 mod 8 then 2 is no square, so 2^((p - 1) / 4) is a root of -1.
static number find_zeta(const prime_table *prime) {
    const field_table *field = prime->field;
    if (field->p->value.word[0] % 4 == 3)
        return NEG(NUMBER(1));
    number power = NUMBER(2);
    prime->power->run(field, &power);
    return ABS(MUL(SQUARE(power), NUMBER(2)));
}

void runtime_prime_init(runtime_prime *prime, const number *p, const prime_table *size) {
    const ring *arithmetic = &prime->arithmetic;
    ring_init(&prime->arithmetic, p);
    size->of_points->prepare(prime->moduli, arithmetic);
    size->of_ladder->prepare(prime->moduli, arithmetic);
    prime->field = (field_table){
        NULL, arithmetic, prime->moduli, &arithmetic->m, {{0}}, add, subtract, multiply, square,
    };
    prime->table = *size;
    prime->table.field = &prime->field;
    prime->field.zeta = find_zeta(&prime->table);
}
