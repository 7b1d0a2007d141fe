// What the generated assembly needs of the object format (ELF, Mach-O or PE) and of the machine:
// symbols, sections, unwind information and the marks of branch protection.
#pragma once

// clang-format off

// Separates statements. Apple's assembler for Arm takes a semicolon as the start of a comment.
#if defined(__APPLE__) && defined(__aarch64__)
#define THEN %%
#else
#define THEN ;
#endif

#if defined(__APPLE__)
#define SYMBOL(name) _##name
#define BEGIN_SYMBOL(name) .globl _##name THEN .private_extern _##name THEN _##name: .cfi_startproc
#define END(name) .cfi_endproc
#define READ_ONLY .const
#elif defined(_WIN32)
#define SYMBOL(name) name
#define BEGIN_SYMBOL(name) .globl name; .def name; .scl 2; .type 32; .endef; .seh_proc name; name:
#define END(name) .seh_endproc
#define READ_ONLY .section .rdata, "dr"
#else
#define SYMBOL(name) name
#define BEGIN_SYMBOL(name) .globl name; .hidden name; .type name, %function; name: .cfi_startproc
#define END(name) .cfi_endproc; .size name, . - name
#define READ_ONLY .section .rodata

// Without this note, the linker would ask for an executable stack.
.section .note.GNU-stack, "", %progbits

// The linker keeps the marks of branch protection only if every object has them. CFLAGS do not
// reach the assembler, so the marks are always written: each function begins with a landing pad,
// and returns to its caller.
.section .note.gnu.property, "a", %note
.p2align 3
.long 4, 16, 5   // the sizes of the name and the property; NT_GNU_PROPERTY_TYPE_0
.asciz "GNU"
#ifdef __aarch64__
.long 0xc0000000 // GNU_PROPERTY_AARCH64_FEATURE_1_AND: BTI and signed return addresses
#else
.long 0xc0000002 // GNU_PROPERTY_X86_FEATURE_1_AND: indirect branch tracking and the shadow stack
#endif
.long 4, 3, 0    // its size, both of its bits, and padding
#endif

#define CONSTANTS(name) READ_ONLY THEN .p2align 6 THEN name:
#define FUNCTION(name) .text THEN .p2align 5 THEN BEGIN_SYMBOL(name) THEN LANDING_PAD

#ifdef __aarch64__
#include "field/assembly_arm.h"
#else
#include "field/assembly_x86.h"
#endif
// clang-format on
