// Which instruction sets the CPU and the operating system allow, and which mode secrets need.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "secret/timing.h"

// A word that the CPU does not offer is zero.
typedef struct {
    uint32_t leaf1_ecx;  // CPUID with EAX = 1
    uint32_t leaf7_ebx;  // CPUID with EAX = 7, ECX = 0
    uint32_t xcr0;       // the registers that the system saves on a context switch
    uint32_t leaf1_eax;  // which holds the family
    uint32_t amd_widths; // EAX, with EAX = 0x8000001A
} cpu_words;

enum { CPU_ADX = 1, CPU_AVX2 = 2, CPU_IFMA = 4, CPU_AVX = 8, CPU_AVX_512 = 16 };
enum { CPU_WHOLE_512 = 32 }; // the CPU does not run a 512-bit instruction as two halves

// The CPU_ flags: which targets for x86-64 can run, and which registers there are to wipe.
unsigned cpu_features(const cpu_words *cpu);

// The same for this CPU.
unsigned cpu_features_here(void);

// More words of CPUID. Here too, one that the CPU does not offer is zero.
typedef struct {
    uint32_t vendor[3];   // EBX, EDX and ECX, with EAX = 0
    uint32_t leaf7_eax;   // with EAX = 7, ECX = 0: the last value that ECX may take
    uint32_t leaf7_2_edx; // with EAX = 7, ECX = 2
} mxcsr_words;

// Whether it is an Intel CPU that does not rule out timing that depends on MXCSR.
bool cpu_needs_mxcsr(const mxcsr_words *cpu);

// The mode for this CPU. To ask is slow, so callers keep the answer.
timing_mode cpu_timing_mode(void);
