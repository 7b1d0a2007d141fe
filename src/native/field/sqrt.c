#include "field/sqrt.h"

#include "field/formula.h"

// With w = u v, v (u power)^2 is u times w^((p - 1) / 2) or w^((p - 1) / 4). That is a power of
// zeta, and an even one if w is a square.
static uint64_t root_from_power(const field_table *field, number *x, const number *power,
                                const number *u, const number *v) {
    number root = MUL(*power, *u);
    const number found = MUL(SQUARE(root), *v);
    uint64_t is_square = EQUAL(found, *u);
    if (field->p->value.word[0] % 4 == 1) {
        const number negated = NEG(found);
        const uint64_t is_minus_u = EQUAL(negated, *u);
        is_square |= is_minus_u;
        root =
            SELECT(is_minus_u | EQUAL(negated, MUL(*u, field->zeta)), MUL(root, field->zeta), root);
    }
    *x = ABS(root);
    return is_square;
}

uint64_t field_square_roots(const prime_table *prime, number x[], const fraction ratios[],
                            unsigned count) {
    const field_table *field = prime->field;
    number w[MOST_JOBS] = {0};
    for (unsigned i = 0; i < count; i++)
        w[i] = MUL(ratios[i].top, ratios[i].bottom);
    for (unsigned first = 0; first < count;) {
        const power_table *power = count - first > 1 ? prime->powers : prime->power;
        power->run(field, &w[first]);
        first += power->jobs;
    }
    uint64_t squares = 0;
    for (unsigned i = 0; i < count; i++)
        squares |= root_from_power(field, &x[i], &w[i], &ratios[i].top, &ratios[i].bottom) << i;
    return squares;
}

uint64_t field_square_root(const prime_table *prime, number *x, number square) {
    return field_square_roots(prime, x, &(fraction){square, NUMBER(1)}, 1);
}
