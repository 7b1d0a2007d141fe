// taint TABLE [OPERATION]: runs the operations with their secrets marked as uninitialised, so that
// Valgrind or MemorySanitizer reports any branch or address that depends on them.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "secret/mask.h"
#include "subjects.h"

#ifdef MONT256_MEMORY_SANITIZER
static void mark_secret(void *memory, size_t size) { __msan_poison(memory, size); }

static void mark_public(void *memory, size_t size) { __msan_unpoison(memory, size); }

static bool is_secret(const void *byte) { return __msan_test_shadow(byte, 1) == 0; }
#else
#include <valgrind/memcheck.h>

static void mark_secret(void *memory, size_t size) {
    (void)VALGRIND_MAKE_MEM_UNDEFINED(memory, size);
}

static void mark_public(void *memory, size_t size) {
    (void)VALGRIND_MAKE_MEM_DEFINED(memory, size);
}

static bool is_secret(const void *byte) {
    uint8_t undefined_bits = 0;
    return VALGRIND_GET_VBITS(byte, &undefined_bits, 1) == 1 && undefined_bits != 0;
}
#endif

uint64_t __wrap_declassify(uint64_t verdict) {
    mark_public(&verdict, sizeof verdict);
    return verdict;
}

static void check(const operation *subject, bool points_are_secret) {
    fill_secrets(2);
    memset(&result, 0, sizeof result);
    mark_secret(&scalars, sizeof scalars);
    if (points_are_secret)
        mark_secret(&points, sizeof points);
    subject->run();
    // A result that is not marked means that the checker is absent, or lost the secret on the way.
    if (!is_secret(&result)) {
        fprintf(stderr, "no checker followed the secret through %s\n", subject->name);
        exit(2);
    }
}

int main(int argc, char **argv) {
    choose_table(argc > 1 ? argv[1] : "");
    for (unsigned n = 0; n < FAMILIES; n++) {
        choose_family(n);
        for (const operation *subject = operations; subject->name != NULL; subject++) {
            if (argc > 2 && strcmp(argv[2], subject->name) != 0)
                continue;
            if (subject->reads_scalars)
                check(subject, false);
            check(subject, true);
            printf("%s\n", subject->name);
        }
    }
    return 0;
}
