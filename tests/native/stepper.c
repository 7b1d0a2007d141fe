#define _GNU_SOURCE
#include "stepper.h"

#include <cpuid.h>
#include <inttypes.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#define TRAP_FLAG 0x100

enum { PLAIN, IS_PROVED_FUNCTION, CANNOT_BE_TRACED };

typedef struct {
    uint64_t address;
    unsigned registers, kind;
    unsigned mask;                // its register, or 0 for none
    unsigned vector, index_words; // of a gather or a scatter
} operand;

static operand operands[1 << 20];
static size_t operand_count;
// Where XSAVE puts each part of the registers.
enum { YMM_UPPER = 2, MASKS = 5, ZMM_UPPER, ZMM_16_TO_31, PARTS };
static unsigned part_at[PARTS];
static trace so_far;
static volatile sig_atomic_t is_running;
static greg_t return_address;

void after_a_proved_function(void);
__asm__(".text; after_a_proved_function: int3");

void read_operands(const char *path) {
    FILE *file = fopen(path, "r");
    for (operand *x = operands; fscanf(file, "%" SCNu64 "%u%u%u%u%u", &x->address, &x->registers,
                                       &x->kind, &x->mask, &x->vector, &x->index_words) == 6;
         x++)
        if (++operand_count == sizeof operands / sizeof *operands)
            exit(2);
    fclose(file);
    for (unsigned part = YMM_UPPER, unused; part < PARTS; part++)
        __cpuid_count(0xd, part, unused, part_at[part], unused, unused);
}

static int by_address(const void *address, const void *row) {
    const uint64_t a = *(const uint64_t *)address, b = ((const operand *)row)->address;
    return (a > b) - (a < b);
}

static void record(uint64_t value) {
    so_far.hash = (so_far.hash ^ so_far.hash >> 29 ^ value) * UINT64_C(0x9e3779b97f4a7c15);
}

static void record_saved(const mcontext_t *machine, size_t offset) {
    uint64_t word;
    memcpy(&word, (const uint8_t *)machine->fpregs + offset, sizeof word);
    record(word);
}

static size_t vector_word_at(unsigned vector, unsigned word) {
    if (vector >= 16)
        return part_at[ZMM_16_TO_31] + 64 * (vector - 16) + 8 * word;
    if (word >= 4)
        return part_at[ZMM_UPPER] + 32 * vector + 8 * (word - 4);
    const size_t start = word >= 2 ? part_at[YMM_UPPER] : offsetof(struct _libc_fpstate, _xmm);
    return start + 16 * vector + 8 * (word % 2);
}

// It sees the registers before the instruction at REG_RIP runs.
static void on_trap(int signal, siginfo_t *details, void *context) {
    (void)signal, (void)details;
    const mcontext_t *machine = &((ucontext_t *)context)->uc_mcontext;
    greg_t *registers = ((ucontext_t *)context)->uc_mcontext.gregs;
    if (registers[REG_RIP] == (greg_t)(uintptr_t)after_a_proved_function + 1)
        registers[REG_RIP] = return_address;
    so_far.count++;
    record((uint64_t)registers[REG_RIP]);
    record((uint64_t)registers[REG_RSP]);

    bool steps = is_running;
    const operand *x = bsearch(&registers[REG_RIP], operands, operand_count, sizeof *x, by_address);
    for (unsigned i = 0; x != NULL && x->registers >> i != 0; i++)
        record(x->registers >> i & 1 ? (uint64_t)registers[i] : 0);
    for (unsigned i = 0; x != NULL && i < x->index_words; i++)
        record_saved(machine, vector_word_at(x->vector, i));
    if (x != NULL && x->mask != 0)
        record_saved(machine, part_at[MASKS] + 8 * x->mask);
    if (x != NULL && x->kind == IS_PROVED_FUNCTION) {
        greg_t *top = (greg_t *)registers[REG_RSP];
        return_address = *top, *top = (greg_t)(uintptr_t)after_a_proved_function;
        steps = false;
    } else if (x != NULL && x->kind == CANNOT_BE_TRACED) {
        abort();
    }
    registers[REG_EFL] = (registers[REG_EFL] & ~TRAP_FLAG) | (steps ? TRAP_FLAG : 0);
}

trace step_through(void (*run)(void)) {
    static uint8_t stack[1 << 16];
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    sigaction(SIGTRAP,
              &(struct sigaction){.sa_sigaction = on_trap, .sa_flags = SA_SIGINFO | SA_ONSTACK},
              NULL);
    so_far = (trace){0}, is_running = true;
    __asm__ volatile("int3" : : : "memory");
    run();
    is_running = false;
    __asm__ volatile("nop" : : : "memory");
    return so_far;
}
