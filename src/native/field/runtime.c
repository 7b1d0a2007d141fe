#include "field/runtime.h"

#include "field/formula.h"

// field/table.c defines these, over the generated formulas for any prime.
extern const field_table runtime_any_field;
extern const point_table runtime_any_points;
extern const ladder_table runtime_any_ladder;
extern const power_table runtime_any_power;
extern const comb_runner runtime_any_combs;

// If p = 5 mod 8 then 2 is no square, so 2^((p - 1) / 4) is a root of -1.
static number find_zeta(const prime_table *prime) {
    const field_table *field = prime->field;
    if (field->p->value.word[0] % 4 == 3)
        return NEG(NUMBER(1));
    number power = NUMBER(2);
    prime->power->run(field, &power);
    return ABS(MUL(SQUARE(power), NUMBER(2)));
}

void runtime_prime_init(runtime_prime *prime, const number *p) {
    ring_init(&prime->arithmetic, p);
    prime->field = runtime_any_field;
    prime->field.p = &prime->arithmetic.m;
    prime->field.arithmetic = &prime->arithmetic;
    prime->table = (prime_table){
        &prime->field,      &runtime_any_points, &runtime_any_ladder, &runtime_any_ladder,
        &runtime_any_power, &runtime_any_power,  &runtime_any_combs,
    };
    prime->field.zeta = find_zeta(&prime->table);
}
