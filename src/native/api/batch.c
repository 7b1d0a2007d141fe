#include "api/steps.h"
#include "scheme/agreement.h"
#include "scheme/points.h"
#include "secret/declassify.h"

static size_t first_of(uint64_t rows) { return (size_t)__builtin_ctzll(rows); }

static unsigned jobs_from(size_t first, size_t count) {
    return count - first < MOST_JOBS ? (unsigned)(count - first) : MOST_JOBS;
}

mont256_status api_exchange_rows(const mont256_curve *curve, uint8_t *out, const uint8_t *scalars,
                                 const uint8_t *inputs, size_t count, size_t *row) {
    row_verdicts verdicts;
    *row = 0;
    if (inputs == NULL)
        TRY(prepare_comb(curve));
    PROTECTED(BATCH_STACK, verdicts = agreement_rows(curve, out, scalars, inputs, count));
    if ((verdicts.zeros | verdicts.faults) == 0)
        return MONT256_OK;
    *row = first_of(verdicts.faults ? verdicts.faults : verdicts.zeros);
    if (verdicts.faults)
        return MONT256_FAULT;
    return inputs == NULL ? MONT256_ZERO_PUBLIC_KEY : MONT256_ZERO_SHARED_SECRET;
}

mont256_status api_multiply_rows(const mont256_curve *curve, uint8_t *out, const uint8_t *scalars,
                                 const uint8_t *inputs, size_t count, size_t *row) {
    const curve_family *family = curve->family;
    const size_t size = curve->key_size;
    uint64_t bad = 0;
    PROTECTED(BATCH_STACK, {
        for (size_t i = 0, at = 0; i < count; i += MOST_JOBS, at = i * size)
            bad |=
                declassify(group_multiply_rows(&family->quotient, out + at, scalars + at,
                                               inputs + at, &family->order.m, jobs_from(i, count)))
                << i;
    });
    if (bad == 0)
        return MONT256_OK;
    edwards_point element;
    *row = first_of(bad);
    const mont256_status status = api_point_decode(curve, &element, inputs + *row * size);
    wipe(&element, sizeof element);
    return status == MONT256_OK ? SCALAR_TOO_LARGE : status;
}

mont256_status api_hash_rows(const mont256_curve *curve, uint8_t *out, const uint8_t *scalars,
                             const uint8_t *inputs, size_t count, size_t *row) {
    const curve_family *family = curve->family;
    const size_t size = curve->key_size;
    number k;
    *row = 0;
    if (scalars != NULL)
        api_number_read(&k, SPAN(scalars, size));
    PROTECTED(BATCH_STACK, {
        for (size_t i = 0, at = 0; i < count; i += MOST_JOBS, at = i * size)
            group_hash_rows(&family->quotient, out + at, inputs + 2 * at, scalars ? &k : NULL,
                            &family->order.m, jobs_from(i, count));
    });
    wipe(&k, sizeof k);
    return MONT256_OK;
}

mont256_status api_decode_rows(const mont256_curve *curve, edwards_point out[],
                               const uint8_t *bytes, size_t count, size_t *row) {
    const group *g = &curve->family->quotient;
    uint64_t bad = 0;
    PROTECTED(DEEP_STACK, {
        for (size_t i = 0; bad == 0 && i < count; i += MOST_JOBS) {
            bad = declassify(
                group_decode(g, &out[i], bytes + i * curve->key_size, jobs_from(i, count)));
            *row = bad == 0 ? i : i + first_of(bad);
        }
    });
    return bad == 0 ? MONT256_OK : NO_ELEMENT;
}

void api_encode_rows(const mont256_curve *curve, uint8_t *out, const edwards_point p[],
                     size_t count) {
    const group *g = &curve->family->quotient;
    PROTECTED(DEEP_STACK, {
        for (size_t i = 0; i < count; i += MOST_JOBS)
            group_encode(g, out + i * curve->key_size, &p[i], jobs_from(i, count));
    });
}

mont256_status api_invert_rows(const mont256_curve *curve, fraction f[], size_t count,
                               size_t *row) {
    mont256_status status;
    PROTECTED(HASH_STACK, status = scalar_invert_all(curve, f, count, row));
    return status;
}
