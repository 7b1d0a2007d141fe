#include "modular/sized.h"

#include "modular/words.h"

// Column by column, a multiple q of m clears the low words of a b. The rest is below 2 m, as a b
// and q m are each below R m. The carry joins a column last, so that the CPU can sum several at
// once.
ALWAYS_INLINE void multiply(number *out, const number *a, const number *b, const sized_modulus *m,
                            unsigned words) {
    uint64_t q[NUMBER_WORDS], carry[2] = {0};
    limb rest[NUMBER_WORDS];
    FOR_UNROLLED (k, 2 * words - 1) {
        uint64_t column[3] = {0};
        FOR_UNROLLED (i, words)
            if (i <= k && k - i < words)
                add_product(column, a->word[i], b->word[k - i]);
        FOR_UNROLLED (i, words)
            if (i < k && k - i < words)
                add_product(column, q[i], m->value.word[k - i]);
        if (k > 0)
            add_words(column, carry[0], carry[1], 0);
        if (k < words) {
            q[k] = column[0] * m->minus_inverse;
            add_product(column, q[k], m->value.word[0]);
        } else {
            rest[k - words] = column[0];
        }
        carry[0] = column[1];
        carry[1] = column[2];
    }
    rest[words - 1] = carry[0];
    reduce_once(out, rest, carry[1], &m->value, words);
}

#define add(out, a, b, m, words) words_add(out, a, b, &m->value, words)
#define subtract(out, a, b, m, words) words_subtract(out, a, b, &m->value, words)

#define FOR_EACH_COUNT(X) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9)
#define DEFINE(name, words)                                                                        \
    static void name##_##words(number *out, const number *a, const number *b,                      \
                               const sized_modulus *m) {                                           \
        name(out, a, b, m, words);                                                                 \
    }
#define DEFINE_ALL(words) DEFINE(multiply, words) DEFINE(add, words) DEFINE(subtract, words)
#define ROW(n) {.words = n, .multiply = multiply_##n, .add = add_##n, .subtract = subtract_##n},

FOR_EACH_COUNT(DEFINE_ALL)

void sized_init(sized_modulus *out, const modulus *m) {
    static const sized_modulus table[MODULUS_MAX_BITS / 64] = {FOR_EACH_COUNT(ROW)};
    *out = table[(m->bits - 1) / 64];
    out->value = m->value;
    out->minus_inverse = -modulus_inverse_word(m);
}
