// Decisions on secrets, as masks of all ones or all zeros.
#pragma once

#include <stdint.h>

#if defined(__has_feature)
#if __has_feature(memory_sanitizer)
#define MONT256_MEMORY_SANITIZER
#include <sanitizer/msan_interface.h>
#endif
#endif

// Hides a value's origin, so that the compiler cannot turn arithmetic on it back into a branch.
static inline uint64_t opaque(uint64_t value) {
#ifdef MONT256_MEMORY_SANITIZER
    // MemorySanitizer reports any secret that is handed to assembly. It also follows no carry, so
    // of a mask made from a secret bit it would mark that bit alone.
    if (__msan_test_shadow(&value, sizeof value) >= 0)
        __msan_poison(&value, sizeof value);
#else
    __asm__("" : "+r"(value));
#endif
    return value;
}

static inline uint64_t mask_if_odd(uint64_t value) { return opaque(-(value & 1)); }

static inline uint64_t mask_if_negative(uint64_t value) { return opaque(-(value >> 63)); }

static inline uint64_t mask_if_nonzero(uint64_t value) { return mask_if_negative(value | -value); }

static inline uint64_t choose(uint64_t mask, uint64_t if_set, uint64_t if_clear) {
    return if_clear ^ (mask & (if_set ^ if_clear));
}

static inline uint64_t negate_if(uint64_t mask, uint64_t value) { return (value ^ mask) - mask; }
