// Single-steps a function in this process, on x86-64 Linux.
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t count, hash; // of the instructions, and of all that decides their time
} trace;

// Reads rows of `address registers kind` in hex, by rising address: tests/support/operands.py says
// what they mean. Without them, a trace has only the addresses of the instructions.
void read_operands(const char *path);

trace step_through(void (*run)(void));
