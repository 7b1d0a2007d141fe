// misuse SEED ROUNDS: calls each function of mont256.h with sizes, pointers and contents that are
// often wrong, from two threads. Every buffer is allocated at exactly its stated size, for the
// sanitizers. It prints the statuses that it met, and then how deep the stack was used.
#define _DEFAULT_SOURCE
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "mont256.h"

#define STACK_SIZE (1024 * 1024)
#define UNTOUCHED 0xa5
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define ENSURE(condition) ((condition) ? (void)0 : (printf("failed: %s\n", #condition), exit(1)))

typedef struct {
    uint8_t *data;
    size_t size;
} buffer;

static _Thread_local uint64_t state;
static _Thread_local buffer held[8];
static _Thread_local size_t held_count;
static _Thread_local bool is_misused;
static unsigned rounds, statuses;

static size_t below(size_t bound) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (size_t)(state >> 33) % bound;
}

// It should have a size of `right`, or any if that is SIZE_MAX.
static buffer make(size_t right) {
    const size_t odd[] = {0, 1, right - 1, right + 1, 2 * right, below(700)};
    const size_t size = right == SIZE_MAX ? below(280) : below(12) ? right : odd[below(6)] % 9999;
    buffer made = {below(40) ? malloc(size) : NULL, size};
    is_misused |= (right != SIZE_MAX && size != right) || (made.data == NULL && size > 0);
    const size_t filling = below(8);
    for (size_t i = 0; made.data != NULL && i < size; i++)
        made.data[i] = (uint8_t)(filling == 0 ? 0 : filling == 1 ? 0xff : below(256));
    if (made.data != NULL && size > 0 && filling > 4)
        made.data[size - 1] = 0; // so that it is often below p
    return held[held_count++] = made;
}

#define BUFFER(name) (name).data, (name).size

static void conclude(mont256_status status, size_t outputs) {
    ENSURE(status >= 0 && status <= MONT256_OUT_OF_MEMORY && *mont256_status_text(status));
    ENSURE(status != MONT256_OK || !is_misused);
    __atomic_fetch_or(&statuses, 1u << status, __ATOMIC_RELAXED);
    while (held_count-- > 0) {
        const buffer used = held[held_count];
        for (size_t i = 0; status != MONT256_OK && held_count < outputs && i < used.size; i++)
            ENSURE(used.data == NULL || used.data[i] == 0);
        free(used.data);
    }
    held_count = 0, is_misused = false;
}

static void sign(const mont256_curve *curve, size_t size) {
    const buffer out = make(2 * size), seed = make(size), message = make(SIZE_MAX);
    const buffer context = make(SIZE_MAX);
    if (below(2)) {
        conclude(mont256_sign(curve, BUFFER(out), BUFFER(seed), BUFFER(message), BUFFER(context)),
                 1);
        return;
    }
    mont256_signer *signer = (mont256_signer *)&size;
    ENSURE(mont256_signer_new(curve, NULL, BUFFER(seed)) == MONT256_NULL_ARGUMENT);
    ENSURE((mont256_signer_new(curve, &signer, BUFFER(seed)) == MONT256_OK) == (signer != NULL));
    conclude(mont256_signer_sign(signer, BUFFER(out), BUFFER(message), BUFFER(context)), 1);
    mont256_signer_free(signer);
}

static void call_one(const mont256_curve *curve) {
    const size_t size = mont256_key_size(curve), choice = below(11);
    const size_t rows = below(4) ? below(4) : below(80), kem = mont256_kem_secret_size(curve);
    size_t failed_row, *row = below(2) ? &failed_row : NULL;
    if (choice < 2) {
        sign(curve, size);
    } else if (choice == 2) {
        const buffer signature = make(2 * size), key = make(size), message = make(SIZE_MAX);
        const buffer context = make(SIZE_MAX);
        is_misused = true; // No random signature is valid.
        conclude(
            mont256_verify(curve, BUFFER(signature), BUFFER(key), BUFFER(message), BUFFER(context)),
            0);
    } else if (choice == 3) {
        const buffer out = make(size);
        conclude(mont256_generate_key(curve, BUFFER(out)), 1);
    } else if (choice == 4) {
        const buffer out = make(size), secret = make(size);
        conclude(mont256_public_key(curve, BUFFER(out), BUFFER(secret)), 1);
    } else if (choice == 5) {
        const buffer out = make(size), secret = make(size), peer = make(size);
        conclude(mont256_exchange(curve, BUFFER(out), BUFFER(secret), BUFFER(peer)), 1);
    } else if (choice == 6) {
        const buffer out = make(SIZE_MAX), secret = make(size), peer = make(size);
        const buffer info = make(SIZE_MAX), salt = make(SIZE_MAX);
        conclude(mont256_derive_key(curve, BUFFER(out), BUFFER(secret), BUFFER(peer), BUFFER(info),
                                    BUFFER(salt)),
                 1);
    } else if (choice == 7) {
        const buffer out = make(kem), sent = make(size), peer = make(size);
        conclude(mont256_encapsulate(curve, BUFFER(out), BUFFER(sent), BUFFER(peer)), 2);
    } else if (choice == 8) {
        const buffer out = make(kem), secret = make(size), sent = make(size);
        conclude(mont256_decapsulate(curve, BUFFER(out), BUFFER(secret), BUFFER(sent)), 1);
    } else {
        const buffer out = make(rows * size), secrets = make(below(2) ? rows * size : size);
        const buffer peers = choice == 9 ? make(rows * size) : secrets;
        is_misused = out.size != peers.size; // Other wrong sizes may fit another count of rows.
        conclude(choice == 9 ? mont256_exchange_many(curve, BUFFER(out), BUFFER(secrets),
                                                     BUFFER(peers), row)
                             : mont256_public_keys(curve, BUFFER(out), BUFFER(secrets), row),
                 1);
    }
}

// Returns where its stack begins.
static void *run(void *seed) {
    static const char *const names[] = {"m506",         "curve25519", "m521",    "m506-edwards",
                                        "edwards25519", "e521",       "unknown", NULL};
    state = (uintptr_t)seed;
    for (unsigned i = 0; i < rounds; i++)
        call_one(mont256_get_curve(names[below(below(4) ? 6 : COUNT(names))]));
    return __builtin_frame_address(0);
}

int main(int argc, char **argv) {
    ENSURE(argc == 3);
    rounds = (unsigned)atoi(argv[2]);
    pthread_t threads[2];
    uint8_t *stacks[2];
    for (uintptr_t i = 0; i < 2; i++) {
        pthread_attr_t attributes;
        stacks[i] = memset(aligned_alloc(1 << 16, STACK_SIZE), UNTOUCHED, STACK_SIZE);
        pthread_attr_init(&attributes);
        pthread_attr_setstack(&attributes, stacks[i], STACK_SIZE);
        void *seed = (void *)(2 * (uintptr_t)atoi(argv[1]) + i);
        ENSURE(pthread_create(&threads[i], &attributes, run, seed) == 0);
    }
    size_t deepest = 0;
    for (size_t i = 0; i < 2; i++) {
        void *top;
        pthread_join(threads[i], &top);
        const uint8_t *reached = stacks[i];
        while (*reached == UNTOUCHED)
            reached++;
        if ((uintptr_t)top - (uintptr_t)reached > deepest)
            deepest = (uintptr_t)top - (uintptr_t)reached;
    }
    printf("%u %zu %d\n", statuses, deepest, MONT256_MAX_STACK);
    return 0;
}
