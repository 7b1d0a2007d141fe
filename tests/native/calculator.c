// The core without Python, for a CPU that is only emulated. It answers each line of its input:
//     ladder PRIME A COFACTOR N (SCALAR U)...     the N single results, then those of one batch
//     multiply CURVE N (SCALAR POINT)...          the N multiples, and then their sum
//     comb CURVE ORDER POINT N SCALAR...          the N multiples, and then the same as rows
//     decode CURVE N POINT...                     for each, x and y, or "none"
//     fermat BITS N NUMBER...                     for each number, 1 if it passes and else 0
// A CURVE is PRIME a D A IS_ISOGENOUS DELTA SCALE. With an A of 0, `multiply` gives only the sum.
// Byte strings and large numbers are in little-endian hex. The first line of output names the back
// end, and each answer has a line of its own. With --without-adx, it takes the CPU to lack ADX.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "curve/batch.h"
#include "curve/multiply.h"
#include "curve/window.h"
#include "dispatch/backend.h"

static const backend *best;

static void require(bool condition) {
    if (!condition)
        exit(2);
}

static int read_int(void) {
    int value;
    require(scanf("%d", &value) == 1);
    return value;
}

static size_t read_count(void) {
    const int count = read_int();
    require(count > 0 && count <= BATCH_ROWS);
    return (size_t)count;
}

// Returns the size, which is at most MODULUS_MAX_BYTES.
static unsigned read_bytes(uint8_t *out) {
    char hex[2 * MODULUS_MAX_BYTES + 1];
    require(scanf("%144s", hex) == 1);
    const unsigned size = (unsigned)strlen(hex) / 2;
    for (unsigned i = 0; i < size; i++)
        require(sscanf(&hex[2 * i], "%2hhx", &out[i]) == 1);
    return size;
}

static number read_number(void) {
    uint8_t bytes[MODULUS_MAX_BYTES];
    number out;
    number_from_bytes(&out, bytes, 8 * read_bytes(bytes));
    return out;
}

static const prime_table *read_prime(void) {
    char name[16];
    require(scanf("%15s", name) == 1);
    size_t i = 0;
    while (strcmp(best->primes[i].field->name, name) != 0)
        require(++i < PRIME_COUNT);
    return &best->primes[i];
}

static void read_edwards_curve(edwards_curve *curve) {
    const prime_table *table = read_prime();
    const int a = read_int();
    const number d = read_number();
    edwards_family family = {.A = {{(uint64_t)read_int()}}, .sign = a};
    family.is_isogenous = read_int();
    family.delta = read_number();
    family.scale = read_number();
    require(edwards_init(curve, table, a, &d, &family));
}

static unsigned read_jobs(void) {
    const size_t count = read_count();
    require(count <= MOST_JOBS);
    return (unsigned)count;
}

static void read_point(const edwards_curve *curve, edwards_point *out) {
    uint8_t bytes[MODULUS_MAX_BYTES];
    edwards_status status;
    require(read_bytes(bytes) == edwards_encoded_size(curve));
    edwards_decode(curve, out, &status, bytes, 0, 1);
    require(status == EDWARDS_DECODED);
}

static void print_bytes(const uint8_t *data, size_t size) {
    for (size_t i = 0; i < size; i++)
        printf("%02x", data[i]);
    printf("\n");
}

static void print_number(const number *x, const modulus *p) {
    uint8_t bytes[MODULUS_MAX_BYTES];
    number_to_bytes(bytes, modulus_bytes(p), x);
    print_bytes(bytes, modulus_bytes(p));
}

static void print_point(const edwards_curve *curve, const edwards_point *point) {
    uint8_t bytes[MODULUS_MAX_BYTES];
    edwards_encode(curve, bytes, point);
    print_bytes(bytes, edwards_encoded_size(curve));
}

static void ladder(void) {
    const prime_table *table = read_prime();
    const int A = read_int(), cofactor = read_int();
    const size_t rows = read_count(), size = modulus_bytes(table->field->p);
    uint8_t scalars[BATCH_ROWS * MODULUS_MAX_BYTES], us[sizeof scalars], out[sizeof scalars];
    montgomery_curve curve;
    require(montgomery_init(&curve, table, &(number){{(uint64_t)A}}, (unsigned)cofactor));
    for (size_t at = 0; at < rows * size; at += size) {
        require(read_bytes(scalars + at) == size && read_bytes(us + at) == size);
        montgomery_scalarmult(&curve, out, scalars + at, us + at);
        print_bytes(out, size);
    }
    batch_scalarmult(&curve, out, scalars, us, rows);
    for (size_t at = 0; at < rows * size; at += size)
        print_bytes(out + at, size);
}

static void multiply(void) {
    edwards_curve curve;
    edwards_point points[MOST_JOBS], sum;
    number k[MOST_JOBS];
    read_edwards_curve(&curve);
    const unsigned count = read_jobs(), bits = curve.field->p->bits;
    for (unsigned i = 0; i < count; i++) {
        k[i] = read_number();
        read_point(&curve, &points[i]);
    }
    require(window_multiscalar(&curve, &sum, k, points, count, bits));
    if (curve.family.A.word[0] != 0) {
        edwards_multiply(&curve, points, k, bits, count);
        for (unsigned i = 0; i < count; i++)
            print_point(&curve, &points[i]);
    }
    print_point(&curve, &sum);
}

static void comb(void) {
    static comb_table table;
    edwards_curve curve;
    edwards_point point;
    read_edwards_curve(&curve);
    modulus order = {read_number(), MODULUS_MAX_BITS};
    while (!number_bit(&order.value, order.bits - 1))
        require(--order.bits > 0);
    read_point(&curve, &point);
    comb_build(&curve, &table, &point, &order);
    number k[MOST_JOBS];
    edwards_point rows[MOST_JOBS];
    const unsigned count = read_jobs();
    for (unsigned i = 0; i < count; i++) {
        k[i] = read_number();
        comb_multiply(&curve, &point, &table, &k[i]);
        print_point(&curve, &point);
    }
    comb_multiply_rows(&curve, rows, &table, k, count);
    for (unsigned i = 0; i < count; i++)
        print_point(&curve, &rows[i]);
}

static void decode(void) {
    edwards_curve curve;
    edwards_point points[MOST_JOBS];
    edwards_status status[MOST_JOBS];
    uint8_t bytes[MOST_JOBS][MODULUS_MAX_BYTES];
    read_edwards_curve(&curve);
    const unsigned count = read_jobs();
    for (unsigned i = 0; i < count; i++)
        require(read_bytes(bytes[i]) == edwards_encoded_size(&curve));
    edwards_decode(&curve, points, status, bytes[0], sizeof bytes[0], count);
    for (unsigned i = 0; i < count; i++)
        if (status[i] == EDWARDS_DECODED) {
            print_number(&points[i].x, curve.field->p);
            print_number(&points[i].y, curve.field->p);
        } else {
            printf("none\n");
        }
}

static void fermat(void) {
    const int bits = read_int();
    const size_t count = read_count();
    number numbers[BATCH_ROWS];
    bool passed[BATCH_ROWS];
    for (size_t i = 0; i < count; i++)
        numbers[i] = read_number();
    best->fermat(passed, numbers, count, (unsigned)bits);
    for (size_t i = 0; i < count; i++)
        printf("%d\n", passed[i]);
}

static const struct {
    const char *name;
    void (*answer)(void);
} commands[] = {
    {"ladder", ladder}, {"multiply", multiply}, {"comb", comb},
    {"decode", decode}, {"fermat", fermat},
};

int main(int count, char **arguments) {
    require(count == 1 || strcmp(arguments[1], "--without-adx") == 0);
    best = backend_for(cpu_features_here() & (count == 1 ? ~0u : ~(unsigned)CPU_ADX), 0);
    printf("%s\n", best->name);
    for (char name[16]; scanf("%15s", name) == 1;) {
        size_t i = 0;
        while (strcmp(commands[i].name, name) != 0)
            require(++i < sizeof commands / sizeof *commands);
        commands[i].answer();
    }
    return 0;
}
