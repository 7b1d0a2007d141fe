// residue TABLE: runs each operation on two secrets, and prints how many bytes of the dead stack
// then differ: first with the core's wipe of the stack turned off, and then with it. Bytes that are
// not zero in memory that it frees count as well. Last come the depths of stack that both reached.
#include <stdio.h>
#include <stdlib.h>

#include "secret/mask.h"
#include "subjects.h"

#define DEPTH (128 * 1024)
#define UNTOUCHED 0xa5

static uint8_t stacks[2][DEPTH];
static unsigned turn; // not a local, which the operation would push along with its register
static bool is_wiped;

void __real_wipe_stack(size_t depth);
void __wrap_wipe_stack(size_t depth) { __real_wipe_stack(is_wiped ? depth : 1); }

// What the core declares public may differ, and so may the path after it. So the second secret gets
// the verdicts of the first.
static uint64_t verdicts[2][256];
static size_t verdict_count;

uint64_t __wrap_declassify(uint64_t verdict) {
    if (verdict_count == sizeof *verdicts / sizeof **verdicts)
        exit(2);
    verdicts[turn][verdict_count] = verdict;
    return verdicts[0][verdict_count++];
}

// Memory is used again, so that both secrets see the same addresses.
static size_t allocated, left_in_heap, spare_size;
static void *spare;

void *__real_heap_allocate(size_t size);
void *__wrap_heap_allocate(size_t size) {
    const bool is_reused = (allocated = size) == spare_size;
    spare_size = 0;
    return is_reused ? spare : __real_heap_allocate(size);
}

void __wrap_heap_release(void *memory) {
    for (spare = memory, spare_size = allocated; allocated > 0; allocated--)
        left_in_heap += ((const uint8_t *)memory)[allocated - 1] != 0;
}

// Returns the top of the stack that it cleared.
__attribute__((noinline)) static uintptr_t clear_dead_stack(void) {
    uint8_t dead[2 * DEPTH];
    memset(dead, UNTOUCHED, sizeof dead);
    __asm__ volatile("" : : "r"(dead) : "memory");
    return opaque((uintptr_t)dead + sizeof dead);
}

__attribute__((noinline)) static void record_dead_stack(const operation *subject) {
    fill_secrets(2 + turn);
    verdict_count = 0;
    mont256_wipe(NULL, 0); // for the registers, in which that has left secrets
    const volatile uint8_t *dead = (const uint8_t *)(clear_dead_stack() - DEPTH);
    subject->run();
    for (size_t i = 0; i < DEPTH; i++)
        stacks[turn][i] = dead[i];
}

static size_t residue(const operation *subject, bool wiped, size_t *depth) {
    left_in_heap = 0, is_wiped = wiped;
    for (turn = 0; turn < 2; turn++)
        record_dead_stack(subject);
    turn = 0;
    size_t differing = left_in_heap;
    for (size_t i = DEPTH; i-- > 0;) {
        differing += stacks[0][i] != stacks[1][i];
        *depth = stacks[0][i] != UNTOUCHED ? DEPTH - i : *depth;
    }
    return differing;
}

int main(int argc, char **argv) {
    choose_table(argc == 2 ? argv[1] : "");
    for (unsigned n = 0; n < FAMILIES; n++) {
        choose_family(n);
        for (const operation *subject = operations; subject->name != NULL; subject++) {
            size_t used = 0, wiped = 0;
            const size_t before = residue(subject, false, &used);
            const size_t after = residue(subject, true, &wiped);
            printf("%s %zu %zu %zu %zu\n", subject->name, before, after, used, wiped);
        }
    }
    return 0;
}
