#include "dispatch/backend.h"

#include <string.h>

#include "dispatch/tables.h"

#define DECLARE(name, needs, fermat, ...) FOR_EACH_PRIME(DECLARE_TABLES, __VA_ARGS__)
#define ROW(name, needs, fermat, ...)                                                              \
    {#name, needs, {FOR_EACH_PRIME(PRIME_TABLE, __VA_ARGS__)}, fermat},

FOR_EACH_BACKEND(DECLARE)

static const backend backends[] = {FOR_EACH_BACKEND(ROW)};

const backend *backend_for(unsigned features, size_t index) {
    const char *offered = ""; // rows of one name are adjacent, and only the best of them counts
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++) {
        const backend *candidate = &backends[i];
        if ((candidate->needs & ~features) != 0 || strcmp(candidate->name, offered) == 0)
            continue;
        if (index-- == 0)
            return candidate;
        offered = candidate->name;
    }
    return NULL;
}

const backend *backend_available(size_t index) {
    const cpu_words cpu = cpu_read();
    return backend_for(cpu_features(&cpu), index);
}
