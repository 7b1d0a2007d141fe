// Zeroing that the compiler may not remove: of memory, of the dead stack and of registers.
#pragma once

#include <stddef.h>

void wipe(void *memory, size_t size);

// Zeroes `depth` bytes below its own frame, where the locals and spills of earlier calls still lie.
void wipe_stack(size_t depth);

// Which vector registers an x86-64 CPU has. The C library's memcpy uses the widest.
typedef enum { VECTORS_PLAIN, VECTORS_AVX, VECTORS_AVX_512 } vector_registers;

// Zeroes the registers that a call need not preserve. A signal, or the dynamic linker, would later
// write them to the stack.
void wipe_registers(vector_registers vectors);
