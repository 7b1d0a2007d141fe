// Single-steps code on several secrets, and prints for each the number of instructions and a hash.
// For x86-64 Linux.
//
// `trace TABLE BITS [batch]` runs a table's ladders on BITS bits, or with 0 its other functions.
//
// `trace TABLE OPERANDS OPERATION...` runs whole operations, and hashes their addresses too.
#define _GNU_SOURCE
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "secret/mask.h"
#include "stepper.h"
#include "subjects.h"

static unsigned bits;
static bool in_batch;

// What the core declares public may differ, and so may the path after it. So every secret gets the
// verdicts of the first.
#define MOST_VERDICTS 256
static uint64_t *first_verdicts, is_first;
static size_t verdict_count;

uint64_t __wrap_declassify(uint64_t verdict) {
    uint64_t *kept = &first_verdicts[verdict_count++ % MOST_VERDICTS];
    return *kept = choose(is_first, verdict, *kept);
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

static void run_the_table(void) {
    number k[MOST_JOBS];
    fraction u[MOST_JOBS], next[MOST_JOBS];
    for (unsigned job = 0; job < MOST_JOBS; job++) {
        number_from_bytes(&k[job], scalars.bytes + job, bits);
        k[job].word[0] &= ~UINT64_C(1);
        u[job] = (fraction){points.p.x, points.p.y};
    }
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
}

// Each secret has a process of its own, so that all start with the same heap.
static void print_traces(void (*run)(void)) {
    static const unsigned secrets[] = {2, 0, 1};
    for (size_t i = 0; i < sizeof secrets / sizeof *secrets; i++) {
        int status = 1;
        if (fork() == 0) {
            fill_secrets(secrets[i]);
            is_first = i == 0 ? UINT64_MAX : 0, verdict_count = 0;
            const trace seen = step_through(run);
            printf("%" PRIu64 " %016" PRIx64 "\n", seen.count, seen.hash);
            exit(0);
        }
        wait(&status);
        if (status != 0) {
            fprintf(stderr, "the child did not run to its end: wait status %#x\n",
                    (unsigned)status);
            exit(2);
        }
    }
}

int main(int argc, char **argv) {
    is_first = UINT64_MAX;
    first_verdicts = mmap(NULL, MOST_VERDICTS * sizeof *first_verdicts, PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    choose_table(argc >= 3 ? argv[1] : "");
    if (sscanf(argv[2], "%u", &bits) == 1) {
        in_batch = argc > 3;
        print_traces(run_the_table);
        return 0;
    }
    read_operands(argv[2]);
    for (unsigned n = 0; n < FAMILIES; n++) {
        choose_family(n);
        for (int i = 3; i < argc; i++)
            for (const operation *subject = operations; subject->name != NULL; subject++)
                if (strcmp(argv[i], subject->name) == 0)
                    print_traces(subject->run);
    }
    return 0;
}
