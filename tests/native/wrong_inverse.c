// Runs exchanges on each back end and each curve of the catalog that it has. Prints their statuses:
// with a right inversion, with one whose result has a bit flipped, and with one that gives zero.
// In a batch only the last division is wrong, and a line ends with their number and the row blamed.
#include <stdio.h>

#include "api/internal.h"

enum { RIGHT, FLIPPED, ZERO };
static unsigned fault, divisions, wrong_division;

unsigned __real_modular_divide(number *out, const number *x, const number *y, const modulus *m);
unsigned __wrap_modular_divide(number *out, const number *x, const number *y, const modulus *m) {
    const unsigned steps = __real_modular_divide(out, x, y, m);
    if (++divisions == wrong_division) {
        out->word[1] ^= fault == FLIPPED;
        *out = fault == ZERO ? (number){{0}} : *out;
    }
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
            unsigned in_a_batch = 0;
            size_t row;
            for (; fault <= ZERO; fault++) {
                divisions = 0, wrong_division = 1;
                printf(" %s", api_status_name(api_exchange(family->member, out, in, in, NULL)));
                divisions = 0, wrong_division = in_a_batch;
                printf(" %s",
                       api_status_name(api_exchange_rows(family->member, out, in, in, ROWS, &row)));
                in_a_batch = divisions;
            }
            printf(" %u %zu\n", in_a_batch, row);
            api_family_free(family);
        }
    return 0;
}
