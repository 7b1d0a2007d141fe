// The one way in which a value that depends on a secret becomes public, so that code may branch.
#pragma once

#include <stdint.h>

// Returns its argument. The checks of constant time link a version of their own, which tells their
// tool that the value is public.
uint64_t declassify(uint64_t verdict);
