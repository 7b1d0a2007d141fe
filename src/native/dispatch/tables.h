// The tables that field/table.c defines, as each back end of plan.h puts them together.
#pragma once

#include "field/table.h"
#include "plan.h"

#define DECLARE_TABLES(prime, scalar, one_job, many_jobs)                                          \
    extern const field_table scalar##_##prime##_field;                                             \
    extern const point_table one_job##_##prime##_points;                                           \
    extern const ladder_table one_job##_##prime##_ladder, many_jobs##_##prime##_ladder;            \
    extern const power_table scalar##_##prime##_power, many_jobs##_##prime##_power;                \
    extern const exchange_table one_job##_##prime##_exchange, many_jobs##_##prime##_exchange;      \
    extern const comb_runner many_jobs##_##prime##_combs;

#define PRIME_TABLE(prime, scalar, one_job, many_jobs)                                             \
    {&scalar##_##prime##_field,                                                                    \
     &one_job##_##prime##_points,                                                                  \
     &one_job##_##prime##_ladder,                                                                  \
     &many_jobs##_##prime##_ladder,                                                                \
     &scalar##_##prime##_power,                                                                    \
     &many_jobs##_##prime##_power,                                                                 \
     &many_jobs##_##prime##_combs,                                                                 \
     &one_job##_##prime##_exchange,                                                                \
     &many_jobs##_##prime##_exchange,                                                              \
     NULL,                                                                                         \
     NULL},

// A size uses lanes only within a single ladder.
#define DECLARE_SIZE(size, scalar, one_job, many_jobs)                                             \
    extern const point_table scalar##_##size##_points;                                             \
    extern const ladder_table one_job##_##size##_ladder;                                           \
    extern const power_table scalar##_##size##_power;                                              \
    extern const comb_runner scalar##_##size##_combs;                                              \
    extern const runtime_table scalar##_##size##_runtime, one_job##_##size##_runtime;

#define SIZE_TABLE(size, scalar, one_job, many_jobs)                                               \
    {NULL,                                                                                         \
     &scalar##_##size##_points,                                                                    \
     &one_job##_##size##_ladder,                                                                   \
     &one_job##_##size##_ladder,                                                                   \
     &scalar##_##size##_power,                                                                     \
     &scalar##_##size##_power,                                                                     \
     &scalar##_##size##_combs,                                                                     \
     NULL,                                                                                         \
     NULL,                                                                                         \
     &scalar##_##size##_runtime,                                                                   \
     &one_job##_##size##_runtime},
