// The tables that field/table.c defines, as each back end of plan.h puts them together.
#pragma once

#include "field/table.h"
#include "plan.h"

#define DECLARE_TABLES(prime, scalar, one_job, many_jobs)                                          \
    extern const field_table scalar##_##prime##_field;                                             \
    extern const point_table one_job##_##prime##_points;                                           \
    extern const ladder_table one_job##_##prime##_ladder, many_jobs##_##prime##_ladder;            \
    extern const power_table scalar##_##prime##_power, many_jobs##_##prime##_power;                \
    extern const comb_runner many_jobs##_##prime##_combs;

#define PRIME_TABLE(prime, scalar, one_job, many_jobs)                                             \
    {&scalar##_##prime##_field,     &one_job##_##prime##_points, &one_job##_##prime##_ladder,      \
     &many_jobs##_##prime##_ladder, &scalar##_##prime##_power,   &many_jobs##_##prime##_power,     \
     &many_jobs##_##prime##_combs},
