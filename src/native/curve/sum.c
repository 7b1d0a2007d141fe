#include "curve/sum.h"

#include "curve/multiscalar.h"
#include "curve/window.h"

// More combs than this do not stay in the cache. In a constant-time sum, a comb then saves more
// time than it takes to fetch only if the order is long.
#define CACHED_COMBS 48
#define LONG_ORDER_BITS 400

typedef void comb_method(const edwards_curve *curve, edwards_point *out, const comb_table *table,
                         const number *k);

// A comb needs k below the order, and to reduce k would be wrong for a point with a part of small
// order. So the comb takes k div 2^excess, and additions do the bits below. The sum so far is that
// of 2^j parts[j], over all j.
static void add_term(const edwards_curve *curve, work_point parts[], const sum_terms *terms,
                     size_t n, comb_method *multiply) {
    const point_table *points = curve->points;
    number high;
    edwards_point product;
    work_point loaded;
    number_shift_down(&high, &terms->k[n], terms->excess);
    multiply(curve, &product, terms->combs[n], &high);
    points->load(curve->field, &loaded, &product);
    edwards_accumulate(curve, &parts[terms->excess], &loaded, false);
    if (terms->excess == 0)
        return;

    work_addend choices[2] = {curve->identity_addend}, addend;
    points->load(curve->field, &loaded, &terms->p[n]);
    edwards_to_addend(curve, &choices[1], &loaded);
    for (unsigned j = 0; j < terms->excess; j++) {
        points->look_up(&addend, choices, 2, number_bit(&terms->k[n], j));
        points->add(curve->field, &parts[j], &addend, 0, false, curve->a);
    }
}

// Sums the terms that have a comb, and leaves the others in `terms`. It has a frame of its own, so
// that its stack does not add to what those other terms need.
__attribute__((noinline)) static void take_combs(const edwards_curve *curve, edwards_point *out,
                                                 sum_terms *terms, comb_method *multiply) {
    work_point parts[MOST_EXCESS + 1];
    for (unsigned j = 0; j <= terms->excess; j++)
        parts[j] = curve->identity;
    size_t left = 0;
    for (size_t n = 0; n < terms->count; n++)
        if (terms->combs[n] != NULL)
            add_term(curve, parts, terms, n, multiply);
        else if (left++ < n)
            terms->k[left - 1] = terms->k[n], terms->p[left - 1] = terms->p[n];
    terms->count = left;
    for (unsigned j = terms->excess; j > 0; j--) {
        curve->points->double_times(curve->field, &parts[j], 1, curve->a);
        edwards_accumulate(curve, &parts[j - 1], &parts[j], false);
    }
    curve->points->store(curve->field, out, &parts[0]);
}

static bool sum(const edwards_curve *curve, edwards_point *out, sum_terms terms,
                const modulus *order, bool is_secret) {
    size_t combs = 0;
    for (size_t n = 0; n < terms.count; n++)
        combs += terms.combs[n] != NULL;
    const bool takes_combs = combs > 0 && (combs <= CACHED_COMBS || order->bits >= LONG_ORDER_BITS);
    if (takes_combs)
        take_combs(curve, out, &terms, is_secret ? comb_multiply : comb_multiply_vartime);
    if (terms.count == 0)
        return true;

    edwards_point spare, *rest = takes_combs ? &spare : out;
    const unsigned bits = order->bits + terms.excess;
    const bool is_done = is_secret
                             ? window_multiscalar(curve, rest, terms.k, terms.p, terms.count, bits)
                             : multiscalar_vartime(curve, rest, terms.k, terms.p, terms.count);
    if (is_done && takes_combs)
        edwards_add(curve, out, out, rest, false);
    return is_done;
}

bool sum_of_multiples(const edwards_curve *curve, edwards_point *out, sum_terms terms,
                      const modulus *order) {
    return sum(curve, out, terms, order, true);
}

bool sum_of_multiples_vartime(const edwards_curve *curve, edwards_point *out, sum_terms terms,
                              const modulus *order) {
    multiscalar_drop_slow_combs(terms.combs, terms.k, terms.count, order->bits);
    return sum(curve, out, terms, order, false);
}
