// The operating system's randomness, with no copy on the way.
#pragma once

#include <stdbool.h>
#include <stddef.h>

// At most 256 bytes. False if the system has none to give.
__attribute__((warn_unused_result)) bool system_random(void *out, size_t size);
