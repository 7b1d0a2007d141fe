#include "dispatch/backend.h"

#include "dispatch/tables.h"

#define DECLARE(name, is_fallback, needs, fermat, ...)                                             \
    FOR_EACH_PRIME(DECLARE_TABLES, __VA_ARGS__) FOR_EACH_SIZE(DECLARE_SIZE, __VA_ARGS__)
#define ROW(name, is_fallback, needs, fermat, ...)                                                 \
    {#name,                                                                                        \
     is_fallback,                                                                                  \
     needs,                                                                                        \
     {FOR_EACH_PRIME(PRIME_TABLE, __VA_ARGS__) FOR_EACH_SIZE(SIZE_TABLE, __VA_ARGS__)},            \
     fermat},

FOR_EACH_BACKEND(DECLARE)

static const backend backends[] = {FOR_EACH_BACKEND(ROW)};

const backend *backend_for(unsigned features, size_t index) {
    bool is_offered = false; // under the name of this row
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++) {
        is_offered &= backends[i].is_fallback;
        if (is_offered || (backends[i].needs & ~features) != 0)
            continue;
        if (index-- == 0)
            return &backends[i];
        is_offered = true;
    }
    return NULL;
}

bool tables_serve(const prime_table *tables, const number *p) {
    if (tables->field != NULL)
        return number_equal(&tables->field->p->value, p);
    modulus limit = {{{0}}, tables->of_ladder->bits + 1};
    number_set_bit(&limit.value, limit.bits - 1);
    return number_is_reduced(p, &limit);
}

const prime_table *backend_prime(const backend *chosen, const number *p) {
    for (size_t i = 0; i < PRIME_COUNT + SIZE_COUNT; i++)
        if (tables_serve(&chosen->primes[i], p))
            return &chosen->primes[i];
    return NULL;
}
