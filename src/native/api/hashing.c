#include "scheme/hashing.h"

#include "api/steps.h"
#include "curve/elligator.h"
#include "scheme/points.h"

// Hashes the message into `state`, runs the last step unless that failed, and wipes the state.
#define AFTER_THE_MESSAGE(depth, last_step)                                                        \
    hash_state local, *state = ROOM_TO_HASH(message, &local);                                      \
    hashing_start(state, curve);                                                                   \
    const mont256_status status = absorb_message(message, state, NULL);                            \
    if (status == MONT256_OK)                                                                      \
        PROTECTED(depth, last_step);                                                               \
    wipe(state, sizeof *state);                                                                    \
    return status

mont256_status api_expand_message(const mont256_curve *curve, uint8_t *out, size_t size,
                                  const api_message *message, span dst) {
    AFTER_THE_MESSAGE(HASH_STACK, hashing_expand(state, curve, out, size, dst));
}

mont256_status api_hash_to_point(const mont256_curve *curve, edwards_point *out,
                                 const api_message *message, span dst, unsigned maps) {
    AFTER_THE_MESSAGE(DEEP_STACK, hashing_to_point(state, curve, out, dst, maps));
}

mont256_status api_hash_to_scalar(const mont256_curve *curve, number *out,
                                  const api_message *message, span dst) {
    AFTER_THE_MESSAGE(HASH_STACK, hashing_to_scalar(state, curve, out, dst));
}

void api_element_from_uniform(const mont256_curve *curve, edwards_point *out,
                              const uint8_t *bytes) {
    PROTECTED(DEEP_STACK, group_from_uniform_bytes(&curve->family->quotient, out, bytes, 1));
}

void api_elligator_map(const mont256_curve *curve, uint8_t *u, const uint8_t *r) {
    PROTECTED(DEEP_STACK, elligator_map_to_u(curve->edwards, u, r));
}

mont256_status api_elligator_reveal(const mont256_curve *curve, uint8_t *u,
                                    const uint8_t *representative) {
    mont256_status status;
    PROTECTED(DEEP_STACK, status = point_reveal(curve, u, representative));
    return status;
}
