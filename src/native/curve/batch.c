#include "curve/batch.h"

#include "curve/ladders.h"
#include "curve/maps.h"
#include "field/formula.h"

_Static_assert(BATCH_ROWS % MOST_JOBS == 0, "the last lanes would pass the end of a chunk");

static uint64_t divide_and_encode(const montgomery_curve *curve, uint8_t *out, fraction u[],
                                  size_t rows) {
    field_divide_all(curve->field, u, rows);
    uint64_t zeros = 0;
    for (size_t i = 0; i < rows; i++, out += modulus_bytes(curve->field->p))
        zeros |= (uint64_t)!montgomery_encode(curve, out, &u[i].top) << i;
    return zeros;
}

// For any curve. It has a frame of its own, so that its stack does not add to that of the proved
// path.
__attribute__((noinline)) static uint64_t by_ladders(const montgomery_curve *curve, uint8_t *out,
                                                     const uint8_t *scalars, const uint8_t *us,
                                                     size_t rows) {
    const modulus *p = curve->field->p;
    number k[BATCH_ROWS] = {0};
    fraction u[BATCH_ROWS] = {0};
    for (size_t i = 0; i < rows; i++) {
        montgomery_clamp(curve, &k[i], scalars + i * modulus_bytes(p));
        number_from_bytes(&u[i].top, us + i * modulus_bytes(p), p->bits);
        u[i].bottom = NUMBER(1);
    }
    run_ladders(curve->prime, u, NULL, k, p->bits, &curve->a24, rows);
    return divide_and_encode(curve, out, u, rows);
}

row_verdicts batch_scalarmult(const montgomery_curve *curve, uint8_t *out, const uint8_t *scalars,
                              const uint8_t *us, size_t rows) {
    if (!montgomery_is_proved(curve))
        return (row_verdicts){.zeros = by_ladders(curve, out, scalars, us, rows)};
    const prime_table *prime = curve->prime;
    const size_t last = rows & (prime->ladders->jobs - 1);
    const size_t in_lanes = ladder_for(prime, last) == prime->ladders ? rows : rows - last;
    exchange_rows some = {curve->field,   out, scalars, us, in_lanes, curve->a24.word[0],
                          curve->cofactor};
    row_verdicts verdicts = in_lanes > 0 ? prime->exchanges->many(&some) : (row_verdicts){0};
    if (in_lanes < rows) {
        const size_t at = in_lanes * modulus_bytes(curve->field->p);
        some.out += at, some.scalars += at, some.us += at, some.count = last;
        const row_verdicts rest = prime->exchange->many(&some);
        verdicts.zeros |= rest.zeros << in_lanes, verdicts.faults |= rest.faults << in_lanes;
    }
    return verdicts;
}

uint64_t batch_public_keys(const montgomery_curve *curve, uint8_t *out, const uint8_t *scalars,
                           size_t rows, const edwards_curve *birational, const comb_table *table) {
    fraction u[BATCH_ROWS];
    number k[MOST_JOBS];
    edwards_point points[MOST_JOBS];
    for (size_t first = 0; first < rows; first += MOST_JOBS) {
        const size_t some = rows - first < MOST_JOBS ? rows - first : MOST_JOBS;
        for (size_t i = 0; i < some; i++, scalars += modulus_bytes(curve->field->p))
            montgomery_reduce_scalar(curve, &k[i], scalars, &table->order);
        comb_multiply_rows(birational, points, table, k, some);
        for (size_t i = 0; i < some; i++)
            u[first + i] = maps_montgomery_u(birational, &points[i]);
    }
    return divide_and_encode(curve, out, u, rows);
}
