// trace TABLE BITS [batch]: single-steps a table's functions on several secrets, and prints for
// each the number of instructions and a hash of their addresses. Each instruction costs a context
// switch, so the ladder takes only BITS bits; with 0, the other functions run instead. For x86-64
// Linux.
#define _GNU_SOURCE
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <unistd.h>

#include "subjects.h"

#define SECRETS 3

static void require(bool condition, const char *what) {
    if (!condition) {
        perror(what);
        exit(2);
    }
}

static void run_all_but_the_ladder(void) {
    const uint64_t subtract = -(scalars.k.word[0] & 1), index = scalars.k.word[1] % 16;
    const point_table *group_law = chosen->points;
    const int a = field->p->value.word[0] % 4 == 3 ? 1 : -1;
    static work_point sum;
    static work_addend addend, table[COMB_ENTRIES];
    field->add(field, &result.point.x, &points.p.x, &points.p.y);
    field->subtract(field, &result.point.x, &points.p.x, &points.p.y);
    field->multiply(field, &result.point.x, &points.p.x, &points.p.y);
    field->square(field, &result.point.x, &points.p.x);
    group_law->load(field, &sum, &points.p);
    group_law->load_addend(field, &addend, &points.q.x);
    group_law->to_addend(field, &table[3], &sum, &addend, a);
    group_law->look_up(&addend, table, COMB_ENTRIES, index);
    group_law->add(field, &sum, &addend, subtract, false, a);
    group_law->add(field, &sum, &addend, subtract, true, a);
    group_law->double_times(field, &sum, 1, a);
    group_law->store(field, &result.point, &sum);
}

static void run_two_rounds_of_a_comb(void) {
    static const comb_entries comb;
    uint8_t digits[2 * MOST_JOBS];
    edwards_point sums[MOST_JOBS];
    for (unsigned i = 0; i < sizeof digits; i++)
        digits[i] = scalars.bytes[i] % (2 * COMB_ENTRIES);
    chosen->combs->run(field, sums, &comb, 1, digits, 2, true, 1);
}

static void run_traced(unsigned bits, bool in_batch, unsigned secret) {
    number k[MOST_JOBS];
    fraction u[MOST_JOBS], next[MOST_JOBS];
    fill_secrets(secret);
    for (unsigned job = 0; job < MOST_JOBS; job++) {
        number_from_bytes(&k[job], scalars.bytes + job, bits);
        k[job].word[0] &= ~UINT64_C(1);
        u[job] = (fraction){points.p.x, points.p.y};
    }
    require(ptrace(PTRACE_TRACEME, 0, NULL, NULL) == 0, "PTRACE_TRACEME");
    raise(SIGSTOP);
    if (bits == 0)
        run_all_but_the_ladder();
    if (in_batch)
        run_two_rounds_of_a_comb();
    const ladder_table *ladder = in_batch ? chosen->ladders : chosen->ladder;
    if (bits > 0) {
        ladder->run(field, u, next, k, bits, &(number){{121666}});
        ladder->run(field, u, next, k, 2, &(number){{UINT32_MAX}}); // the wide step
    }
    if (bits > 0 && chosen->of_ladder != NULL) {
        field_table shortened = *field;
        shortened.p = &(modulus){.bits = bits};
        chosen->of_ladder->weierstrass(&shortened, u, &points.p.x, &scalars.k, &points.q.x);
    }
    _exit(0);
}

static void print_trace(pid_t child) {
    uint64_t count = 0, hash = 0;
    int status;
    require(waitpid(child, &status, 0) == child, "waitpid");
    while (WIFSTOPPED(status) && WSTOPSIG(status) == (count == 0 ? SIGSTOP : SIGTRAP)) {
        struct user_regs_struct registers;
        require(ptrace(PTRACE_GETREGS, child, NULL, &registers) == 0, "PTRACE_GETREGS");
        hash = (hash ^ registers.rip) * UINT64_C(0x100000001b3);
        count++;
        require(ptrace(PTRACE_SINGLESTEP, child, NULL, NULL) == 0, "PTRACE_SINGLESTEP");
        require(waitpid(child, &status, 0) == child, "waitpid");
    }
    if (!WIFEXITED(status) || WEXITSTATUS(status) != 0) {
        fprintf(stderr, "the child did not run to its end: wait status %#x\n", (unsigned)status);
        kill(child, SIGKILL);
        exit(2);
    }
    printf("%" PRIu64 " %016" PRIx64 "\n", count, hash);
}

int main(int argc, char **argv) {
    choose_table(argc >= 3 ? argv[1] : "");
    for (unsigned secret = 0; secret < SECRETS; secret++) {
        const pid_t child = fork();
        require(child >= 0, "fork");
        if (child == 0)
            run_traced((unsigned)atoi(argv[2]), argc > 3, secret);
        print_trace(child);
    }
    return 0;
}
