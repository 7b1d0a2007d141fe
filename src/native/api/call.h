// What every function of api/ does around its work. Nothing below this layer sets the CPU's mode or
// wipes the stack after itself.
#pragma once

#include "mont256.h"
#include "secret/mask.h"
#include "secret/wipe.h"

// More stack than each kind of work needs, which tests/native/residue.c checks.
#define SCALAR_STACK (3 * 1024)
#define HASH_STACK (6 * 1024)
#define POINT_STACK (8 * 1024)
#define SINGLE_STACK (16 * 1024)
#define DEEP_STACK (28 * 1024) // for combs, multiples and maps, whose arrays suit MOST_JOBS
#define BATCH_STACK (48 * 1024)

// The features of this CPU. To ask is slow, so the answer is kept.
unsigned call_features(void);

uint64_t call_enter(void);
void call_wipe_registers(void);
void call_leave(uint64_t mode_before, size_t depth);

// Runs a statement in the CPU's mode for secrets, and then zeroes the registers and `depth` bytes
// of stack. The statement calls into other files, so that none of its work is in this frame. The
// statement runs below a gap, as call_leave and wipe_stack cannot zero their own frames. The gap's
// size is hidden from the compiler, which would make it part of this frame.
#define PROTECTED(depth, ...)                                                                      \
    do {                                                                                           \
        const uint64_t mode_before = call_enter();                                                 \
        {                                                                                          \
            uint8_t gap[opaque(CALL_GAP)];                                                         \
            __asm__ volatile("" : : "r"(gap) : "memory");                                          \
            __VA_ARGS__;                                                                           \
            call_wipe_registers(); /* while a push of one still lands below the gap */             \
            __asm__ volatile("" : : "r"(gap) : "memory");                                          \
        }                                                                                          \
        call_leave(mode_before, (depth) + CALL_GAP);                                               \
    } while (0)
#define CALL_GAP 256

// Returns the status of a step that fails.
#define TRY(step)                                                                                  \
    do {                                                                                           \
        const mont256_status tried = (step);                                                       \
        if (tried != MONT256_OK)                                                                   \
            return tried;                                                                          \
    } while (0)
