#include "api/call.h"
#include "api/internal.h"
#include "catalog.h"

static const family_parameters catalog[] = {CATALOG_ROWS};
#define CATALOG_SIZE (sizeof catalog / sizeof *catalog)

const backend *api_backend(size_t index) { return backend_for(call_features(), index); }

const family_parameters *api_catalog(size_t index) {
    return index < CATALOG_SIZE ? &catalog[index] : NULL;
}

const prime_table *api_prime_tables(const backend *chosen, const number *p) {
    return backend_prime(chosen, p);
}

bool api_tables_serve(const prime_table *tables, const number *p) {
    return tables_serve(tables, p);
}

curve_family *api_family_new(const family_parameters *parameters, const prime_table *tables) {
    return family_new(parameters, tables);
}

curve_family *api_family_of_ephemeral(const ephemeral_parameters *parameters,
                                      const prime_table *size) {
    return family_of_ephemeral(parameters, size);
}

void api_family_free(curve_family *family) { family_free(family); }

void api_sieve_init(sieve_table *table, const uint16_t d[], size_t rows, uint16_t bound) {
    sieve_init(table, d, rows, bound);
}

size_t api_sieve_scan(const sieve_table *table, const sieve_segment *segment, uint8_t marks[],
                      const scan_goal *goal, size_t first) {
    sieve_mark(table, segment, marks);
    return scan_segment(table, segment, marks, goal, first);
}

// Each is derived on its first use, with no lock: if threads race, the first to finish is kept.
static const curve_family *named_family(size_t index) {
    static curve_family *kept[CATALOG_SIZE];
    curve_family *family = __atomic_load_n(&kept[index], __ATOMIC_ACQUIRE);
    if (family != NULL)
        return family;
    const family_parameters *row = &catalog[index];
    curve_family *built = family_new(row, backend_prime(api_backend(0), &row->p));
    if (__atomic_compare_exchange_n(&kept[index], &family, built, false, __ATOMIC_ACQ_REL,
                                    __ATOMIC_ACQUIRE))
        return built;
    family_free(built);
    return family;
}

const mont256_curve *mont256_get_curve(const char *name) {
    for (size_t i = 0; name != NULL && i < CATALOG_SIZE; i++)
        for (curve_form form = MONTGOMERY; form <= ISOGENOUS; form++)
            if (strcmp(catalog[i].names[form].name, name) == 0) {
                const curve_family *family = named_family(i);
                return family != NULL ? &family->member[form] : NULL;
            }
    return NULL;
}

size_t mont256_key_size(const mont256_curve *curve) { return curve != NULL ? curve->key_size : 0; }
