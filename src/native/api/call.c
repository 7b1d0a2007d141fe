#include "api/call.h"

#include "dispatch/cpu.h"

enum { IS_KNOWN = 1 << 16, MODE_SHIFT = 8, FEATURES = (1 << MODE_SHIFT) - 1 };

// Threads that race all store the same word.
static inline unsigned this_cpu(void) {
    static unsigned kept;
    unsigned cpu = __atomic_load_n(&kept, __ATOMIC_RELAXED);
    if (cpu == 0) {
        cpu = IS_KNOWN | cpu_timing_mode() << MODE_SHIFT | cpu_features_here();
        __atomic_store_n(&kept, cpu, __ATOMIC_RELAXED);
    }
    return cpu;
}

static timing_mode mode_of(unsigned cpu) { return (timing_mode)(cpu >> MODE_SHIFT & FEATURES); }

static vector_registers vectors_of(unsigned cpu) {
    return cpu & CPU_AVX_512 ? VECTORS_AVX_512 : cpu & CPU_AVX ? VECTORS_AVX : VECTORS_PLAIN;
}

unsigned call_features(void) { return this_cpu() & FEATURES; }

uint64_t call_enter(void) { return timing_enter(mode_of(this_cpu())); }

void call_wipe_registers(void) { wipe_registers(vectors_of(this_cpu())); }

void call_leave(uint64_t mode_before, size_t depth) {
    wipe_stack(depth); // still in the mode, since DIT also covers the time of a store
    timing_leave(mode_of(this_cpu()), mode_before);
}

void mont256_wipe(void *memory, size_t size) {
    if (memory != NULL)
        wipe(memory, size);
    call_wipe_registers(); // which may hold what the caller copied
}
