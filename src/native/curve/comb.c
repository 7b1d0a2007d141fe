// An odd k below 2^n is the sum of +-2^i over all i < n, where the sign is that of bit i + 1 of
// k + 2^n. Tooth j of comb c starts at i = (COMB_TEETH c + j) spacing, and all teeth then slide
// over `spacing` positions together. The entries of a comb are the sums of its teeth's points in
// which the top one is positive; the other sums are their negatives.
//
// Each position is one round of a comb_runner. For one scalar, the lanes share out the positions,
// and Horner's rule joins their sums. For many, each lane takes all the positions of one scalar.
#include "curve/comb.h"

#include "secret/mask.h"

// A comb's teeth must fit one word. Lanes are only for the compiled primes, whose spacing is 8.
#define WIDEST_SPACING 9
#define MOST_DIGITS (WIDEST_SPACING * MOST_COMBS * MOST_JOBS)
static_assert(WIDEST_SPACING * MOST_COMBS * COMB_TEETH >= MODULUS_MAX_BITS, "the teeth fall short");

static unsigned divide_up(unsigned a, unsigned b) {
    unsigned quotient = 0; // by counting, as the core has no instruction that divides
    while (opaque(quotient * b) < a)
        quotient++;
    return quotient;
}

void comb_build(const edwards_curve *curve, comb_table *table, const edwards_point *base,
                const modulus *order) {
    const point_table *points = curve->points;
    const comb_runner *runner = curve->prime->combs;
    table->order = *order;
    table->spacing = divide_up(order->bits, MOST_COMBS * COMB_TEETH * runner->jobs) * runner->jobs;
    table->count = divide_up(order->bits, COMB_TEETH * table->spacing);
    edwards_point entries[COMB_ENTRIES] = {*base, {.y = {{1}}, .z = {{1}}}};
    edwards_to_affine_addends(curve, table->base_and_identity, entries, 2);

    work_point next;
    work_addend teeth[COMB_TEETH - 1];
    points->load(curve->field, &next, base);
    for (unsigned comb = 0; comb < table->count; comb++) {
        for (unsigned tooth = 0; tooth < COMB_TEETH - 1; tooth++) {
            edwards_to_addend(curve, &teeth[tooth], &next);
            points->double_times(curve->field, &next, table->spacing, curve->a);
        }
        for (unsigned signs = 0; signs < COMB_ENTRIES; signs++) {
            work_point entry = next;
            for (unsigned tooth = 0; tooth < COMB_TEETH - 1; tooth++)
                points->add(curve->field, &entry, &teeth[tooth], mask_if_odd(~signs >> tooth),
                            false, curve->a);
            points->store(curve->field, &entries[signs], &entry);
        }
        number coordinates[COMB_ENTRIES][4];
        edwards_affine_coordinates(curve, coordinates, entries, COMB_ENTRIES);
        for (unsigned i = 0; i < COMB_ENTRIES; i++)
            runner->load_entry(curve->field, &table->combs[comb], i, coordinates[i]);
        points->double_times(curve->field, &next, table->spacing, curve->a);
    }
}

// One job's digits, for `rounds` positions from `lowest` up. They lie `jobs` apart.
static void find_digits(uint8_t *digits, unsigned jobs, const comb_table *table, const number *k,
                        unsigned lowest, unsigned rounds) {
    const unsigned spacing = table->spacing, width = COMB_TEETH * spacing;
    number signs_of_k = *k;
    number_set_bit(&signs_of_k, table->count * width);
    for (unsigned comb = 0; comb < table->count; comb++) {
        uint64_t bits = number_word_at(&signs_of_k, comb * width + lowest + 1);
        for (unsigned round = rounds; round-- > 0; bits >>= 1) {
            uint64_t signs = 0;
            FOR_UNROLLED (tooth, COMB_TEETH)
                signs |= (bits >> tooth * spacing & 1) << tooth;
            const uint64_t negative = ~mask_if_odd(signs / COMB_ENTRIES);
            digits[(round * table->count + comb) * jobs] =
                (uint8_t)((signs ^ negative) % COMB_ENTRIES | (negative & COMB_ENTRIES));
        }
    }
}

// The sum of parts[i] 2^(shift i). The digits assume that k is odd, so this also corrects for an
// even k.
static void join(const edwards_curve *curve, edwards_point *out, const comb_table *table,
                 const number *k, const edwards_point parts[], unsigned count, unsigned shift) {
    const point_table *points = curve->points;
    work_point sum, part;
    points->load(curve->field, &sum, &parts[count - 1]);
    for (unsigned i = count - 1; i-- > 0;) {
        points->double_times(curve->field, &sum, shift, curve->a);
        points->load(curve->field, &part, &parts[i]);
        edwards_accumulate(curve, &sum, &part, false);
    }
    work_addend found;
    points->look_up(&found, table->base_and_identity, 2, number_bit(k, 0));
    points->add(curve->field, &sum, &found, UINT64_MAX, true, curve->a);
    points->store(curve->field, out, &sum);
}

static void multiply(const edwards_curve *curve, edwards_point *out, const comb_table *table,
                     const number *k, bool is_secret) {
    const comb_runner *runner = curve->prime->combs;
    const unsigned rounds = table->spacing >> __builtin_ctz(runner->jobs);
    uint8_t digits[MOST_DIGITS];
    edwards_point parts[MOST_JOBS];
    for (unsigned job = 0; job < runner->jobs; job++)
        find_digits(digits + job, runner->jobs, table, k, job * rounds, rounds);
    runner->run(curve->field, parts, table->combs, table->count, digits, rounds, is_secret,
                curve->a);
    join(curve, out, table, k, parts, runner->jobs, rounds);
}

void comb_multiply(const edwards_curve *curve, edwards_point *out, const comb_table *table,
                   const number *k) {
    multiply(curve, out, table, k, true);
}

void comb_multiply_vartime(const edwards_curve *curve, edwards_point *out, const comb_table *table,
                           const number *k) {
    multiply(curve, out, table, k, false);
}

void comb_multiply_rows(const edwards_curve *curve, edwards_point out[], const comb_table *table,
                        const number k[], size_t rows) {
    const comb_runner *runner = curve->prime->combs;
    uint8_t digits[MOST_DIGITS];
    for (; rows >= runner->jobs; rows -= runner->jobs, k += runner->jobs, out += runner->jobs) {
        for (unsigned job = 0; job < runner->jobs; job++)
            find_digits(digits + job, runner->jobs, table, &k[job], 0, table->spacing);
        runner->run(curve->field, out, table->combs, table->count, digits, table->spacing, true,
                    curve->a);
        for (unsigned job = 0; job < runner->jobs; job++)
            join(curve, &out[job], table, &k[job], &out[job], 1, 0);
    }
    for (size_t row = 0; row < rows; row++)
        comb_multiply(curve, &out[row], table, &k[row]);
}
