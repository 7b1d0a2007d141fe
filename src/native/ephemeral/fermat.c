#include "ephemeral/fermat.h"

#include "modular/sized.h"

void fermat_prepare(number *exponent, number *start, const number *n, unsigned bits, unsigned r) {
    number_add(exponent, n, &(number){{r - 1}});
    number_subtract(exponent, &(number){{0}}, exponent);
    *start = (number){{0}};
    number_set_bit(start, r - 256 + (uint8_t)number_word_at(exponent, bits - FERMAT_TOP_BITS));
}

void fermat_serial(bool passed[], const number n[], size_t count, unsigned bits) {
    for (size_t i = 0; i < count; i++) {
        sized_modulus m;
        number exponent, x;
        sized_init(&m, &(modulus){n[i], bits});
        fermat_prepare(&exponent, &x, &n[i], bits, 64 * m.words);
        for (unsigned bit = bits - FERMAT_TOP_BITS; bit-- > 0;) {
            m.multiply(&x, &x, &x, &m);
            if (number_bit(&exponent, bit))
                m.add(&x, &x, &x, &m);
        }
        passed[i] = number_equal(&x, &(number){{1}});
    }
}
