// The one way in which a value that depends on a secret becomes public, so that code may branch.
#pragma once

#include <stdint.h>

// Returns its argument. The checks of constant time link their own, which tells their tool.
uint64_t declassify(uint64_t verdict);
