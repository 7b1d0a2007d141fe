#include "modular/ring.h"

#include <string.h>

#include "modular/divide.h"

static const number one = {{1}};

void modular_add(number *out, const number *a, const number *b, const modulus *m) {
    number_add(out, a, b);
    number_subtract_if_fits(out, m, 1);
}

void modular_subtract(number *out, const number *a, const number *b, const modulus *m) {
    number negated;
    number_subtract(&negated, &m->value, b);
    modular_add(out, a, &negated, m);
}

void ring_montgomery(number *out, const number *a, const number *b, const ring *r) {
    number product = {{0}};
    r->sized.multiply(&product, a, b, &r->sized);
    *out = product;
}

void ring_init(ring *r, const number *m) {
    r->m = (modulus){.value = *m, .bits = MODULUS_MAX_BITS};
    while (!number_bit(m, r->m.bits - 1))
        r->m.bits--;
    sized_init(&r->sized, &r->m);
    number inverse;
    ring_montgomery(&inverse, &one, &one, r);
    ring_montgomery(&inverse, &inverse, &one, r);
    modular_divide(&r->r_squared, &one, &inverse, &r->m);
    ring_montgomery(&r->r, &r->r_squared, &one, r);
}

void ring_multiply(number *out, const number *a, const number *b, const ring *r) {
    ring_montgomery(out, a, b, r);
    ring_montgomery(out, out, &r->r_squared, r);
}

void ring_reduce_bytes(number *out, const uint8_t *bytes, size_t size, const ring *r) {
    // Horner's rule in base R, from the top.
    const size_t digit_size = 8 * r->sized.words;
    number total = {{0}}, digit;
    size_t start = 0;
    while (start + digit_size < size)
        start += digit_size;
    for (; size > 0; size = start, start -= digit_size) {
        number_from_bytes(&digit, bytes + start, 8 * (unsigned)(size - start));
        ring_montgomery(&digit, &digit, &r->r, r);
        r->sized.add(&total, &total, &digit, &r->sized);
        if (start > 0)
            ring_montgomery(&total, &total, &r->r_squared, r);
    }
    *out = total;
}

void ring_weigh_digits(number *out, const number *x, unsigned words, const number weights[],
                       const ring *r) {
    number total = {{0}}, digit;
    const number padded[2] = {*x};
    for (unsigned i = 0; i < words; i += r->sized.words) {
        memcpy(&digit, (const uint64_t *)padded + i, sizeof digit);
        r->sized.multiply(&digit, &digit, weights++, &r->sized);
        r->sized.add(&total, &total, &digit, &r->sized);
    }
    *out = total;
}
