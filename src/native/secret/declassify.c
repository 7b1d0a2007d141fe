#include "secret/declassify.h"

uint64_t declassify(uint64_t verdict) { return verdict; }
