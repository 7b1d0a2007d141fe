// The state that a CPU must be in before its maker promises a time that is independent of the data.
// That state belongs to the thread. timing_enter sets it and returns the old state, which
// timing_leave puts back.
#pragma once

#include <stdint.h>

// What this CPU needs: see cpu_timing_mode in dispatch/cpu.h.
typedef enum {
    TIMING_NONE,
    TIMING_MXCSR,      // x86-64
    TIMING_DIT,        // aarch64
    TIMING_DIT_WITH_SB // the same, on a CPU that has the barrier SB
} timing_mode;

#if defined(__x86_64__)

// Intel, "MXCSR Configuration Dependent Timing": with another value, vector multiplications may
// take a cycle more on some operands. This is the default with all six exception flags raised.
#define FIXED_TIME_MXCSR 0x1FBF

static inline uint64_t timing_enter(timing_mode mode) {
    const uint32_t fixed = FIXED_TIME_MXCSR;
    uint32_t before = 0;
    if (mode == TIMING_MXCSR) {
        __asm__ volatile("stmxcsr %0" : "=m"(before));
        __asm__ volatile("ldmxcsr %0\n\tlfence" : : "m"(fixed) : "memory");
    }
    return before;
}

static inline void timing_leave(timing_mode mode, uint64_t before) {
    const uint32_t mxcsr = (uint32_t)before;
    if (mode == TIMING_MXCSR)
        __asm__ volatile("lfence\n\tldmxcsr %0" : : "m"(mxcsr) : "memory");
}

#elif defined(__aarch64__)

// Encodings, because assemblers refuse the names DIT and SB unless the target is a recent CPU.
#define DIT_REGISTER "s3_3_c4_c2_5"
#define DIT_BIT (UINT64_C(1) << 24)
#define SB_INSTRUCTION ".inst 0xd50330ff"

// Apple, "Writing ARM64 code for Apple platforms": a speculation barrier follows the write.
static inline uint64_t timing_enter(timing_mode mode) {
    uint64_t before = 0;
    if (mode != TIMING_NONE) {
        __asm__ volatile("mrs %0, " DIT_REGISTER : "=r"(before));
        __asm__ volatile("msr " DIT_REGISTER ", %0" : : "r"(DIT_BIT) : "memory");
        if (mode == TIMING_DIT_WITH_SB)
            __asm__ volatile(SB_INSTRUCTION : : : "memory");
        else
            __asm__ volatile("dsb nsh\n\tisb sy" : : : "memory");
    }
    return before;
}

static inline void timing_leave(timing_mode mode, uint64_t before) {
    if (mode != TIMING_NONE)
        __asm__ volatile("msr " DIT_REGISTER ", %0" : : "r"(before) : "memory");
}

#else

static inline uint64_t timing_enter(timing_mode mode) {
    (void)mode;
    return 0;
}

static inline void timing_leave(timing_mode mode, uint64_t before) { (void)mode, (void)before; }

#endif
