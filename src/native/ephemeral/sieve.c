#include "ephemeral/sieve.h"

#include <stdbool.h>

#define HALF_WORDS NUMBER_WORDS // u and v fill at most half a number

static uint32_t power(uint32_t x, uint32_t exponent, uint32_t prime) {
    uint32_t result = 1;
    for (; exponent > 0; exponent /= 2, x = x * x % prime)
        if (exponent % 2)
            result = result * x % prime;
    return result;
}

// 1 / sqrt(x), or 0 if there is none. By Tonelli and Shanks, with prime - 1 = odd 2^twos and
// `generator` of order 2^twos.
static uint32_t inverse_sqrt(uint32_t x, uint32_t prime, unsigned twos, uint32_t generator) {
    uint32_t root = power(x, (prime >> twos) / 2, prime), error = root * root % prime * x % prime;
    for (unsigned order = twos; order-- > 1; generator = generator * generator % prime)
        if (power(error, 1u << (order - 1), prime) != 1) {
            root = root * generator % prime;
            error = error * generator % prime * generator % prime;
        }
    return error == 1 ? root : 0;
}

static bool has_factor_in(const sieve_table *table, uint32_t n) {
    for (size_t i = 0; i < table->count; i++) {
        const uint32_t prime = table->primes[i].prime;
        if (prime * prime > n || n % prime == 0)
            return n % prime == 0;
    }
    return false;
}

void sieve_init(sieve_table *table, const uint16_t d[], size_t rows, uint16_t bound) {
    table->rows = rows;
    table->count = 0;
    for (size_t row = 0; row < rows; row++)
        table->d[row] = d[row];
    for (uint32_t prime = 3; prime <= bound; prime += 2) {
        if (has_factor_in(table, prime))
            continue;
        const unsigned twos = (unsigned)__builtin_ctz(prime - 1);
        uint32_t non_square = 2;
        while (power(non_square, prime / 2, prime) == 1)
            non_square++;
        const uint32_t generator = power(non_square, prime >> twos, prime);
        sieve_prime *entry = &table->primes[table->count++];
        entry->prime = (uint16_t)prime;
        for (size_t row = 0; row < rows; row++)
            entry->slope[row] =
                (uint16_t)inverse_sqrt((prime - d[row] % prime) % prime, prime, twos, generator);
    }
}

// The sum of the 32-bit digits of x times their weights, reduced.
static uint32_t residue(const number *x, const uint32_t weights[HALF_WORDS], uint32_t prime) {
    uint64_t sum = 0;
    for (unsigned i = 0; i < HALF_WORDS; i++)
        sum += (uint64_t)(uint32_t)(x->word[i / 2] >> 32 * (i % 2)) * weights[i];
    return (uint32_t)(sum % prime);
}

static void mark_every(uint8_t marks[], size_t length, size_t first, size_t stride, uint8_t flag) {
    for (size_t i = first; i < length; i += stride)
        marks[i] |= flag;
}

static void mark_multiples(const sieve_table *table, const sieve_prime *entry,
                           const sieve_segment *segment, uint8_t marks[]) {
    const uint32_t prime = entry->prime, radix = (uint32_t)((UINT64_C(1) << 32) % prime);
    uint32_t weights[HALF_WORDS] = {1};
    for (unsigned i = 1; i < HALF_WORDS; i++)
        weights[i] = weights[i - 1] * radix % prime;

    // Everything is divided by the step of v, so that a root is an index.
    const uint32_t scale = power(prime / 2 + 1, segment->shift, prime);
    const uint32_t u = residue(&segment->u, weights, prime);
    const uint32_t t[] = {u * scale % prime, (u + prime - 2) % prime * scale % prime,
                          (u + 2) * scale % prime};
    const bool divides_a_t = t[0] == 0 || t[1] == 0 || t[2] == 0;

    const size_t length = segment->length;
    for (size_t row = 0; row < table->rows; row++, marks += length) {
        if (entry->slope[row] == 0 && !divides_a_t)
            continue;
        const uint32_t zero = (prime - residue(&segment->v[row], weights, prime)) * scale % prime;
        for (unsigned which = 0; which < 3; which++) {
            const uint8_t flag = (uint8_t)(1 << which);
            const uint32_t root = t[which] * entry->slope[row] % prime;
            if (root != 0) {
                mark_every(marks, length, (zero + root) % prime, prime, flag);
                mark_every(marks, length, (zero + prime - root) % prime, prime, flag);
            } else if (t[which] == 0) { // then the prime must divide d v
                const size_t stride = table->d[row] % prime == 0 ? 1 : prime;
                mark_every(marks, length, zero % stride, stride, flag);
            }
        }
    }
}

void sieve_mark(const sieve_table *table, const sieve_segment *segment, uint8_t marks[]) {
    for (size_t i = 0; i < table->count; i++)
        mark_multiples(table, &table->primes[i], segment, marks);
}
