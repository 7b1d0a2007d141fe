#include "curve/multiscalar.h"

#include <stdlib.h>

#include "curve/heap.h"
#include "curve/window.h"

#define WIDEST_BUCKETS 16
#define NAF_WIDTH 5
#define ODD_MULTIPLES (1 << (NAF_WIDTH - 2))
// With more bits than this in all multipliers, Straus's tables outgrow the nearer caches, and each
// addition costs a third more.
#define CACHED_BITS 150000

// The cost of a comb, counted in additions, as measured with AVX2. Each comb but the first takes
// COMB_FETCH more, as it is seldom in the nearest caches.
#define COMB_COST(order_bits) ((order_bits) / 7 + 20)
#define COMB_FETCH 18

static unsigned bit_length(const number *k) {
    for (unsigned w = NUMBER_WORDS; w-- > 0;)
        if (k->word[w] != 0)
            return 64 * (w + 1) - (unsigned)__builtin_clzll(k->word[w]);
    return 0;
}

// The addends p, 3 p, 5 p, ...
static void odd_multiples(const edwards_curve *curve, work_addend out[ODD_MULTIPLES],
                          const edwards_point *p) {
    work_point multiple, doubled;
    work_addend twice;
    curve->points->load(curve->field, &multiple, p);
    doubled = multiple;
    curve->points->double_times(curve->field, &doubled, 1, curve->a);
    edwards_to_addend(curve, &twice, &doubled);
    for (unsigned i = 0; i < ODD_MULTIPLES; i++) {
        if (i > 0)
            curve->points->add(curve->field, &multiple, &twice, 0, false, curve->a);
        edwards_to_addend(curve, &out[i], &multiple);
    }
}

// One digit of a non-adjacent form, in a list of those at the same position.
typedef struct addition {
    const work_addend *addend;
    uint64_t negative;
    const struct addition *next;
} addition;

// Puts each nonzero digit of k on its list, and gives the end of the room that it took.
static addition *recode(const addition *lists[], addition *room, const number *k,
                        const work_addend multiples[ODD_MULTIPLES]) {
    for (unsigned i = 0, carry = 0, bits = bit_length(k); i <= bits;) {
        // Zeros give no digit, and nor do ones that a carry runs through.
        const uint64_t ahead = number_word_at(k, i);
        const unsigned skip = (unsigned)__builtin_ctzll((ahead ^ -(uint64_t)carry) | 1ull << 32);
        if ((i += skip) > bits || skip == 32)
            continue;
        const unsigned window = (unsigned)(ahead >> skip) % (1 << NAF_WIDTH) + carry;
        carry = window >> (NAF_WIDTH - 1);
        const unsigned size = carry ? (1 << NAF_WIDTH) - window : window;
        *room = (addition){&multiples[size / 2], -(uint64_t)carry, lists[i]};
        lists[i] = room++;
        i += NAF_WIDTH;
    }
    return room;
}

// Straus: the sliding windows of all terms share their doublings.
static bool straus(const edwards_curve *curve, work_point *sum, const number k[],
                   const edwards_point p[], size_t count, unsigned bits) {
    const size_t most_digits = bits / NAF_WIDTH + 1;
    const size_t each = ODD_MULTIPLES * sizeof(work_addend) + most_digits * sizeof(addition);
    work_addend *multiples = heap_allocate(count * each);
    if (multiples == NULL)
        return false;
    const addition *lists[MODULUS_MAX_BITS + 1] = {0};
    addition *room = (addition *)&multiples[count * ODD_MULTIPLES];
    for (size_t n = 0; n < count; n++) {
        odd_multiples(curve, &multiples[n * ODD_MULTIPLES], &p[n]);
        room = recode(lists, room, &k[n], &multiples[n * ODD_MULTIPLES]);
    }

    unsigned owed = 0; // doublings, which are cheaper in a run
    for (unsigned i = bits + 1; i-- > 0; owed++) {
        if (owed > 0 && (lists[i] != NULL || i == 0)) {
            curve->points->double_times(curve->field, sum, owed, curve->a);
            owed = 0;
        }
        for (const addition *digit = lists[i]; digit != NULL; digit = digit->next) {
            if (digit->next != NULL)
                curve->points->prefetch(digit->next->addend, 1);
            curve->points->add(curve->field, sum, digit->addend, digit->negative, false, curve->a);
        }
    }
    heap_release(multiples);
    return true;
}

// Pippenger: in each window, bucket j collects the points whose digit is +-(j + 1).
static bool pippenger(const edwards_curve *curve, work_point *sum, const number k[],
                      const edwards_point p[], size_t count, unsigned bits, unsigned width) {
    const point_table *points = curve->points;
    const size_t bucket_count = (size_t)1 << (width - 1);
    work_point *buckets =
        heap_allocate(bucket_count * sizeof(work_point) + count * sizeof(work_addend));
    if (buckets == NULL)
        return false;
    work_addend *addends = (work_addend *)(buckets + bucket_count);
    const bool affine = curve->a == 1; // where a = -1, that would save little or nothing
    if (affine)
        edwards_to_affine_addends(curve, addends, p, count);
    for (size_t n = 0; !affine && n < count; n++) {
        points->load(curve->field, buckets, &p[n]);
        edwards_to_addend(curve, &addends[n], buckets);
    }

    for (unsigned i = window_count(bits, width); i-- > 0;) {
        size_t used = 0;
        for (size_t n = 0; n < count; n++) {
            const window_digit digit = window_digit_of(&k[n], i, width);
            while (used < digit.size)
                buckets[used++] = curve->identity;
            if (digit.size != 0)
                points->add(curve->field, &buckets[digit.size - 1], &addends[n], digit.negative,
                            affine, curve->a);
        }
        // Bucket j is in j + 1 of these running sums.
        work_point running = curve->identity;
        for (size_t j = used; j-- > 0;) {
            edwards_accumulate(curve, &running, &buckets[j], false);
            edwards_accumulate(curve, sum, &running, false);
        }
        if (i > 0)
            points->double_times(curve->field, sum, width, curve->a);
    }
    heap_release(buckets);
    return true;
}

// What the time of a sum depends on.
typedef struct {
    size_t count, all_bits;
    unsigned bits; // of the longest multiplier
} sum_size;

static void count_term(sum_size *size, unsigned length) {
    size->count++, size->all_bits += length;
    size->bits = length > size->bits ? length : size->bits;
}

typedef struct {
    unsigned width; // of Pippenger's windows, or 0 for Straus's method
    size_t cost;    // in additions
} sum_plan;

// To make an addend costs half an addition, so a bucket costs three. A doubling costs about 3/4.
static sum_plan cheapest_plan(sum_size size) {
    sum_plan best = {0, size.all_bits / (NAF_WIDTH + 1) + size.count * (1 + 3 * ODD_MULTIPLES / 2)};
    best.cost += size.all_bits > CACHED_BITS ? best.cost / 3 : 0;
    for (unsigned width = 2; width <= WIDEST_BUCKETS; width++) {
        const size_t on_buckets = window_count(size.bits, width) * ((size_t)3 << (width - 1));
        const size_t additions = size.all_bits / width + size.count + on_buckets;
        if (additions < best.cost)
            best = (sum_plan){width, additions};
    }
    best.cost += 3 * size.bits / 4;
    return best;
}

bool multiscalar_vartime(const edwards_curve *curve, edwards_point *out, const number k[],
                         const edwards_point p[], size_t count) {
    sum_size size = {0};
    for (size_t n = 0; n < count; n++)
        count_term(&size, bit_length(&k[n]));
    const unsigned width = cheapest_plan(size).width;
    work_point sum = curve->identity;
    const bool done = width == 0 ? straus(curve, &sum, k, p, count, size.bits)
                                 : pippenger(curve, &sum, k, p, count, size.bits, width);
    curve->points->store(curve->field, out, &sum);
    return done;
}

// A comb takes as long for any k. So it loses on a short k, and among many terms, which
// share their doublings anyway.
void multiscalar_drop_slow_combs(const comb_table *combs[], const number k[], size_t count,
                                 unsigned order_bits) {
    const size_t comb_cost = COMB_COST(order_bits);
    sum_size all = {0}, without_comb = {0};
    for (size_t n = 0; n < count; n++) {
        const unsigned length = bit_length(&k[n]);
        if (length <= comb_cost) // as a bit costs about one addition, even alone
            combs[n] = NULL;
        count_term(&all, length);
        if (combs[n] == NULL)
            count_term(&without_comb, length);
    }
    if (without_comb.count == count)
        return;
    const size_t on_combs = (count - without_comb.count) * (comb_cost + COMB_FETCH) - COMB_FETCH;
    if (cheapest_plan(all).cost < cheapest_plan(without_comb).cost + on_combs)
        for (size_t n = 0; n < count; n++)
            combs[n] = NULL;
}
