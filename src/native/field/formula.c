#include "field/formula.h"

#include "modular/divide.h"
#include "secret/mask.h"

number field_apply(const field_table *field, field_operation *operation, number a, number b) {
    operation(field, &a, &a, &b);
    return a;
}

number field_divide(const field_table *field, number a, number b) {
    modular_divide(&a, &a, &b, field->p);
    return a;
}

number field_square(const field_table *field, number a) {
    field->square(field, &a, &a);
    return a;
}

number field_negate_if(const field_table *field, uint64_t condition, number a) {
    return SELECT(condition, NEG(a), a);
}

number field_even(const field_table *field, number a) { return NEG_IF(IS_ODD(a), a); }

number field_select(uint64_t condition, number if_true, number if_false) {
    number_choose(&if_true, mask_if_odd(condition), &if_true, &if_false);
    return if_true;
}

uint64_t field_equal(number a, number b) { return number_equal(&a, &b); }

// Montgomery's trick. On the way up, each top is multiplied by the bottoms before it. On the way
// down, it is divided by those bottoms and its own. A bottom of zero would spoil every fraction.
void field_divide_all(const field_table *field, fraction f[], size_t count) {
    static const number zero = {{0}}, one = {{1}};
    number product = one;
    for (size_t i = 0; i < count; i++) {
        const uint64_t is_infinite = mask_if_odd(number_equal(&f[i].bottom, &zero));
        number_choose(&f[i].top, is_infinite, &zero, &f[i].top);
        number_choose(&f[i].bottom, is_infinite, &one, &f[i].bottom);
        field->multiply(field, &f[i].top, &f[i].top, &product);
        field->multiply(field, &product, &product, &f[i].bottom);
    }
    modular_divide(&product, &one, &product, field->p);
    for (size_t i = count; i-- > 0;) {
        field->multiply(field, &f[i].top, &f[i].top, &product);
        field->multiply(field, &product, &product, &f[i].bottom);
        f[i].bottom = one;
    }
}
