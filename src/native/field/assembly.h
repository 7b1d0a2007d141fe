// What the generated assembly needs of ELF and of Mach-O: symbols, sections, unwind information and
// the marks of Intel's CET.
#pragma once

// clang-format off
#ifdef __APPLE__
#define SYMBOL(name) _##name
#define BEGIN_SYMBOL(name) .globl _##name; .private_extern _##name; _##name:
#define END_SYMBOL(name)
#define READ_ONLY .const
#else
#define SYMBOL(name) name
#define BEGIN_SYMBOL(name) .globl name; .hidden name; .type name, @function; name:
#define END_SYMBOL(name) .size name, . - name
#define READ_ONLY .section .rodata

// Without this note, the linker would ask for an executable stack.
.section .note.GNU-stack, "", @progbits

// The linker keeps CET's marks only if every object has them. CFLAGS do not reach the assembler, so
// they are always written: each function begins with endbr64, and returns to its caller.
.section .note.gnu.property, "a", @note
.p2align 3
.long 4, 16, 5      // the sizes of the name and the property; NT_GNU_PROPERTY_TYPE_0
.asciz "GNU"
.long 0xc0000002, 4 // GNU_PROPERTY_X86_FEATURE_1_AND, and its size
.long 3, 0          // indirect branch tracking and the shadow stack; padding
#endif

#define CONSTANTS(name) READ_ONLY; .p2align 6; name:
#define FUNCTION(name) .text; .p2align 5; BEGIN_SYMBOL(name) .cfi_startproc; endbr64
#define END(name) .cfi_endproc; END_SYMBOL(name)

#define SAVE(register) pushq register; .cfi_adjust_cfa_offset 8; .cfi_rel_offset register, 0
#define RESTORE(register) popq register; .cfi_adjust_cfa_offset -8; .cfi_restore register
#define GROW_FRAME(bytes) subq $(bytes), %rsp; .cfi_adjust_cfa_offset bytes
#define SHRINK_FRAME(bytes) addq $(bytes), %rsp; .cfi_adjust_cfa_offset -bytes
#define PROBE_STACK orq $0, (%rsp)

// An aligned frame has no fixed size, so the unwinder finds the caller's through rbp.
#define ALIGN_FRAME(bytes) SAVE(%rbp); movq %rsp, %rbp; .cfi_def_cfa_register %rbp; andq $(-bytes), %rsp
#define GROW_ALIGNED_FRAME(bytes) subq $(bytes), %rsp
#define LEAVE_ALIGNED_FRAME movq %rbp, %rsp; .cfi_def_cfa_register %rsp; RESTORE(%rbp)
// clang-format on
