#include "ephemeral/ladder.h"

#include "field/formula.h"

void ephemeral_init(ephemeral_curve *curve, const prime_table *prime, const number *a,
                    const number *b) {
    const field_table *field = prime->field;
    *curve = (ephemeral_curve){prime, {*a, MUL(*b, NUMBER(4))}};
}

bool ephemeral_scalarmult(const ephemeral_curve *curve, uint8_t *out, const uint8_t *scalar,
                          const uint8_t *x) {
    const field_table *field = curve->prime->field;
    number k, base;
    fraction both[2];
    number_clamp(&k, scalar, field->p->bits, 1);
    number_from_bytes(&base, x, field->p->bits);
    curve->prime->of_ladder->weierstrass(field, both, &base, &k, curve->coefficients);
    const number result = DIV(SELECT(IS_ODD(k), both[1].top, both[0].top),
                              SELECT(IS_ODD(k), both[1].bottom, both[0].bottom));
    number_to_bytes(out, modulus_bytes(field->p), &result);
    return !EQUAL(result, NUMBER(0));
}
