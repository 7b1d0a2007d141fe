// The tables of one prime or size on one target. The build compiles this file for each, and defines
// FE_TABLE as the start of the tables' names.
#define PASTE(table, part) table##_##part
#define PART_OF(table, part) PASTE(table, part)

#include "field/table_ladder.h"

#ifdef FE_AT_RUN_TIME
#include "field/table_runtime.h"
#else
#include "field/table_exchange.h"
#endif
#if !defined(FE_AT_RUN_TIME) && !FE_ACROSS_LANES
#include "field/table_power.h"
#if FE_LANES == 1
#include "field/table_field.h"
#endif
#endif
#if FE_HAS_POINTS
#include "field/table_points.h"
#endif
#if !FE_ACROSS_LANES
#include "field/table_combs.h"
#endif
