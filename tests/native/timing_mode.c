// timing_mode BEFORE [MODE]: sets MXCSR or DIT to BEFORE, and runs some work in MODE, or else in
// the mode that is detected. Prints the mode, the register during the work, and the register after
// it. With "-" for BEFORE, it leaves alone a register that the CPU lacks, and prints zeros for it.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/call.h"
#include "dispatch/cpu.h"
#include "timing_register.h"

#ifdef __aarch64__
#include <sys/auxv.h>

// QEMU 7.2 emulates DIT but leaves it out of AT_HWCAP. So if the environment has HWCAP, that names
// the features which the core is told of.
unsigned long __real_getauxval(unsigned long type);

unsigned long __wrap_getauxval(unsigned long type) {
    const char *names = getenv("HWCAP");
    if (type != AT_HWCAP || names == NULL)
        return __real_getauxval(type);
    return (strstr(names, "dit") ? HWCAP_DIT : 0u) | (strstr(names, "sb") ? HWCAP_SB : 0u);
}
#endif

static bool has_register;
static uint64_t during;

static uint64_t look(void) { return has_register ? read_register() : 0; }

static const char *forced_mode;

timing_mode __real_cpu_timing_mode(void);
timing_mode __wrap_cpu_timing_mode(void) {
    return forced_mode != NULL ? (timing_mode)atoi(forced_mode) : __real_cpu_timing_mode();
}

int main(int argc, char **argv) {
    if (argc < 2)
        return 2;
    forced_mode = argc > 2 ? argv[2] : NULL;
    const timing_mode mode = cpu_timing_mode();
    has_register = strcmp(argv[1], "-") != 0;
    if (has_register)
        write_register(strtoull(argv[1], NULL, 0));
    PROTECTED(SINGLE_STACK, during = look());
    const uint64_t after = look();
    printf("%d %" PRIu64 " %" PRIu64 "\n", (int)mode, during, after);
    return 0;
}
