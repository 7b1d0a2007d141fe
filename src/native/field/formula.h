// Field arithmetic by value, so that a formula outside the hot loops reads as it is printed. It is
// constant-time. Numbers are below p, a condition is 1 or 0, and the macros use the `field` in
// scope.
#pragma once

#include "field/table.h"

#define NUMBER(small) ((number){{small}})

#define ADD(a, b) field_apply(field, field->add, a, b)
#define SUB(a, b) field_apply(field, field->subtract, a, b)
#define NEG(a) SUB(NUMBER(0), a)
#define MUL(a, b) field_apply(field, field->multiply, a, b)
#define DIV(a, b) field_divide(field, a, b) // which is 0 if b is 0
#define SQUARE(a) field_square(field, a)
#define NEG_IF(condition, a) field_negate_if(field, condition, a)
#define ABS(a) field_even(field, a) // the one of a and -a that is even
#define SELECT(condition, if_true, if_false) field_select(condition, if_true, if_false)
#define EQUAL(a, b) field_equal(a, b)
#define IS_ODD(a) ((a).word[0] & 1)

number field_apply(const field_table *field, field_operation *operation, number a, number b);
number field_divide(const field_table *field, number a, number b);
number field_square(const field_table *field, number a);
number field_negate_if(const field_table *field, uint64_t condition, number a);
number field_even(const field_table *field, number a);
number field_select(uint64_t condition, number if_true, number if_false);
uint64_t field_equal(number a, number b);

// Gives each fraction the bottom 1, with one division for all. One whose bottom is 0 becomes 0.
// Of the field it reads only `p` and `multiply`, so it serves scalars too.
void field_divide_all(const field_table *field, fraction f[], size_t count);
