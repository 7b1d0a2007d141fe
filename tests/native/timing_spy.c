// A copy of a prime's table that counts the calls of its arithmetic in Intel's mode and outside it.
#include <stdatomic.h>

#include "field/table.h"
#include "timing_register.h"

atomic_uint calls_inside, calls_outside;

static const prime_table *real;

static void count(void) { ++*(read_register() == 0x1FBF ? &calls_inside : &calls_outside); }

static void multiply(const field_table *field, number *out, const number *a, const number *b) {
    count();
    real->field->multiply(field, out, a, b);
}

static void add(const field_table *field, work_point *p, const work_addend *addend,
                uint64_t subtract, bool affine, int a) {
    count();
    real->points->add(field, p, addend, subtract, affine, a);
}

static void run_ladder(const field_table *field, fraction u[], fraction next[], const number k[],
                       unsigned bits, const number *a24) {
    count();
    real->ladder->run(field, u, next, k, bits, a24);
}

const prime_table *spy_on(const prime_table *table) {
    static field_table copy;
    static point_table points;
    static prime_table spy;
    static const ladder_table ladder = {1, false, run_ladder};
    real = table;
    copy = *table->field;
    copy.multiply = multiply;
    points = *table->points;
    points.add = add;
    spy = *table;
    spy.field = &copy, spy.points = &points, spy.ladder = spy.ladders = &ladder;
    spy.exchange = spy.exchanges = NULL; // so that an exchange takes the ladder
    return &spy;
}
