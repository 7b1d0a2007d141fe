// The tables that field/table.c defines, as each back end of plan.h puts them together.
#pragma once

#include "field/table.h"
#include "plan.h"

#define DECLARE_TABLES(prime, field_target, ladder_target, batch_target)                           \
    extern const field_table field_target##_##prime##_field;                                       \
    extern const ladder_table ladder_target##_##prime##_ladder, batch_target##_##prime##_ladder;

#define PRIME_TABLE(prime, field_target, ladder_target, batch_target)                              \
    {&field_target##_##prime##_field, &ladder_target##_##prime##_ladder,                           \
     &batch_target##_##prime##_ladder},
