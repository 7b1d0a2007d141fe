// ctypes calls the core's own functions. These are what it would need a struct's layout for.
#include <string.h>

#include "dispatch/backend.h"
#include "hash/hkdf.h"
#include "modular/ring.h"

const prime_table *probe_table(const char *backend_name, const number *p) {
    const backend *candidate;
    for (size_t i = 0; (candidate = backend_for(cpu_features_here(), i)) != NULL; i++)
        if (strcmp(candidate->name, backend_name) == 0)
            return backend_prime(candidate, p);
    return NULL;
}

const char *probe_backend_name(unsigned features, unsigned index) {
    const backend *found = backend_for(features, index);
    return found == NULL ? NULL : found->name;
}

void probe_ladder(const prime_table *table, fraction *u, const number *k, unsigned bits,
                  const number *a24) {
    table->ladder->run(table->field, u, NULL, k, bits, a24);
}

void probe_sum_and_difference(const prime_table *table, number *a, number *b) {
    const number first = *a;
    table->field->add(table->field, a, a, b);
    table->field->subtract(table->field, b, &first, b);
}

// The sum, the difference, the product, and the bytes reduced.
void probe_ring(number out[4], const number *m, const number *x, const number *y,
                const uint8_t *bytes, size_t size) {
    ring r;
    ring_init(&r, m);
    modular_add(&out[0], x, y, &r.m);
    modular_subtract(&out[1], x, y, &r.m);
    ring_multiply(&out[2], x, y, &r);
    ring_reduce_bytes(&out[3], bytes, size, &r);
}

void probe_hash(hash_kind kind, uint8_t *out, size_t size, const span *pieces, size_t count) {
    hash_state state;
    hash_start(&state, kind);
    for (size_t i = 0; i < count; i++)
        hash_absorb(&state, JOINED(pieces[i]));
    hash_finish(&state, out, size);
}

// The pieces are the key and the text. A size of 0 asks for HMAC, and any other for HKDF's Expand.
void probe_hkdf(hash_kind kind, uint8_t *out, size_t size, const span *pieces, size_t count) {
    hmac_key key;
    hmac_start(&key, kind, pieces[0]);
    if (size == 0)
        hmac_of(&key, out, JOINED(pieces[count - 1]));
    else
        hkdf_expand(&key, out, size, JOINED(pieces[count - 1]));
}
