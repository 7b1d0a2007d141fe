// Runs exchanges on each back end and each curve of the catalog that it has. Prints their statuses:
// with a right inversion, with one whose result has a bit flipped, and with one that gives zero.
#include <stdio.h>

#include "api/internal.h"

enum { RIGHT, FLIPPED, ZERO };
static unsigned fault;

unsigned __real_modular_divide(number *out, const number *x, const number *y, const modulus *m);
unsigned __wrap_modular_divide(number *out, const number *x, const number *y, const modulus *m) {
    const unsigned steps = __real_modular_divide(out, x, y, m);
    out->word[1] ^= fault == FLIPPED;
    *out = fault == ZERO ? (number){{0}} : *out;
    return steps;
}

int main(void) {
    enum { ROWS = MOST_JOBS + 1 };
    uint8_t out[ROWS * KEY_MAX], in[ROWS * KEY_MAX];
    memset(in, 7, sizeof in);
    for (size_t i = 0; api_backend(i) != NULL; i++)
        for (size_t j = 0; api_catalog(j) != NULL; j++) {
            const prime_table *tables = api_prime_tables(api_backend(i), &api_catalog(j)->p);
            if (tables->field == NULL)
                continue;
            fault = RIGHT;
            curve_family *family = api_family_new(api_catalog(j), tables);
            printf("%s %s", api_backend(i)->name, family->member->name);
            for (; fault <= ZERO; fault++) {
                size_t row;
                printf(" %s", api_status_name(api_exchange(family->member, out, in, in, NULL)));
                printf(" %s",
                       api_status_name(api_exchange_rows(family->member, out, in, in, ROWS, &row)));
            }
            printf("\n");
            api_family_free(family);
        }
    return 0;
}
