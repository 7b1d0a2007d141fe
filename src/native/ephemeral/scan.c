#include "ephemeral/scan.h"

#define BATCH 32 // so that the orders of the few p that pass still fill some lanes

// total += a b, wrapping around.
static void add_product(number *total, const number *a, const number *b) {
    for (unsigned i = 0; i < NUMBER_WORDS; i++) {
        wide sum = 0;
        for (unsigned j = 0; a->word[i] != 0 && i + j < NUMBER_WORDS; j++) {
            sum = (sum >> 64) + (wide)a->word[i] * b->word[j] + total->word[i + j];
            total->word[i + j] = (uint64_t)sum;
        }
    }
}

static void shift_down(number *x, unsigned shift) {
    for (unsigned i = 0; i < NUMBER_WORDS; i++)
        x->word[i] = number_word_at(x, 64 * i + shift);
}

static number p_of(const sieve_segment *segment, const number *uu, size_t i, size_t row,
                   uint16_t d) {
    number step = {{0}}, v = segment->v[row], vv = {{0}}, p = *uu;
    number_set_bit(&step, segment->shift);
    add_product(&v, &(number){{i}}, &step);
    add_product(&vv, &v, &v);
    add_product(&p, &(number){{d}}, &vv);
    shift_down(&p, 2);
    return p;
}

typedef struct {
    size_t count, index[BATCH];
    uint8_t marks[BATCH];
    number p[BATCH];
} candidates;

static bool is_promising(uint8_t marks, const scan_goal *goal) {
    return goal->both_orders
               ? marks == 0
               : !(marks & SIEVE_P) && marks != (SIEVE_SMALLER_ORDER | SIEVE_LARGER_ORDER);
}

// Marks the numbers that fail, and returns the first candidate that is left, or their count.
static size_t first_to_pass(candidates *batch, const number *u, const scan_goal *goal) {
    const unsigned twos = (unsigned)__builtin_ctz(goal->cofactor);
    bool passed[2 * BATCH];
    number orders[2 * BATCH];
    uint8_t owner[2 * BATCH], flag[2 * BATCH];
    size_t count = 0;

    goal->test(passed, batch->p, batch->count, goal->bits);
    for (uint8_t i = 0; i < batch->count; i++) {
        if (!passed[i])
            batch->marks[i] |= SIEVE_P;
        for (uint8_t side = SIEVE_SMALLER_ORDER; side <= SIEVE_LARGER_ORDER; side *= 2) {
            if (batch->marks[i] & (SIEVE_P | side))
                continue;
            number *q = &orders[count];
            number_add(q, &batch->p[i], &(number){{1}});
            (side == SIEVE_SMALLER_ORDER ? number_subtract : number_add)(q, q, u);
            shift_down(q, twos);
            owner[count] = i;
            flag[count++] = side;
        }
    }
    if (count == 0)
        return batch->count;
    goal->test(passed, orders, count, goal->bits - twos);
    for (size_t j = 0; j < count; j++)
        if (!passed[j])
            batch->marks[owner[j]] |= flag[j];

    size_t first = 0;
    while (first < batch->count && !is_promising(batch->marks[first], goal))
        first++;
    return first;
}

size_t scan_segment(const sieve_table *table, const sieve_segment *segment, const uint8_t marks[],
                    const scan_goal *goal, size_t first) {
    number uu = {{0}};
    add_product(&uu, &segment->u, &segment->u);
    candidates batch = {.count = 0};
    const size_t end = table->rows * segment->length;
    for (size_t i = 0, index = 0; i < segment->length; i++)
        for (size_t row = 0; row < table->rows; row++, index++) {
            const uint8_t mark = marks[segment->length * row + i];
            if (is_promising(mark, goal) && index >= first) {
                batch.index[batch.count] = index;
                batch.marks[batch.count] = mark;
                batch.p[batch.count++] = p_of(segment, &uu, i, row, table->d[row]);
            }
            if (batch.count == BATCH || index + 1 == end) {
                const size_t found = first_to_pass(&batch, &segment->u, goal);
                if (found < batch.count)
                    return batch.index[found];
                batch.count = 0;
            }
        }
    return end;
}
