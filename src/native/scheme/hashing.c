#include "scheme/hashing.h"

#include "curve/elligator.h"

#define DST_MAX_SIZE 255
#define UNIFORM_MAX_SIZE (2 * (KEY_MAX + 32))

// The RFC's k.
static unsigned security_bits(const curve_family *family) {
    const unsigned half = (family->field.m.bits + 1) / 2;
    return half < 256 ? half : 256;
}

void hashing_start(hash_state *state, const mont256_curve *curve) {
    static const uint8_t zeros[HASH_MAX_BLOCK];
    const hash_kind kind = curve->family->message_hash;
    hash_start(state, kind);
    hash_absorb(state, JOINED(SPAN(zeros, kind == SHAKE256 ? 0 : hash_block_size(kind))));
}

// Section 5.3.1, from b_0 on.
static void expand_xmd(hash_state *state, uint8_t *out, size_t size, span dst) {
    const size_t digest_size = hash_size(state->kind);
    uint8_t first[HASH_MAX_SIZE], block[HASH_MAX_SIZE] = {0};
    hash_finish(state, first, digest_size);
    for (size_t counter = 1, some; size > 0; counter++, out += some, size -= some) {
        for (size_t i = 0; i < digest_size; i++)
            block[i] ^= first[i];
        hash_of(state->kind, block, digest_size,
                JOINED(SPAN(block, digest_size), ONE_BYTE(counter), dst, ONE_BYTE(dst.size)));
        some = size < digest_size ? size : digest_size;
        memcpy(out, block, some);
    }
}

void hashing_expand(hash_state *state, const mont256_curve *curve, uint8_t *out, size_t size,
                    span dst) {
    const bool is_xof = state->kind == SHAKE256;
    uint8_t short_dst[HASH_MAX_SIZE];
    if (dst.size > DST_MAX_SIZE) { // section 5.3.3
        const size_t short_size =
            is_xof ? (2 * security_bits(curve->family) + 7) / 8 : hash_size(state->kind);
        hash_of(state->kind, short_dst, short_size, JOINED(LITERAL("H2C-OVERSIZE-DST-"), dst));
        dst = SPAN(short_dst, short_size);
    }
    hash_absorb(state, JOINED(BIG_ENDIAN_16(size), SPAN("", !is_xof), dst, ONE_BYTE(dst.size)));
    if (is_xof)
        hash_finish(state, out, size);
    else
        expand_xmd(state, out, size, dst);
}

// Section 5.2, whose integers are big-endian.
static void hash_to_field(hash_state *state, const mont256_curve *curve, number out[], span dst,
                          unsigned count) {
    const curve_family *family = curve->family;
    const size_t size = (family->field.m.bits + security_bits(family) + 7) / 8;
    uint8_t uniform[UNIFORM_MAX_SIZE], reversed[UNIFORM_MAX_SIZE / 2];
    hashing_expand(state, curve, uniform, count * size, dst);
    for (unsigned n = 0; n < count; n++) {
        for (size_t i = 0; i < size; i++)
            reversed[i] = uniform[(n + 1) * size - 1 - i];
        ring_reduce_bytes(&out[n], reversed, size, &family->field);
    }
}

void hashing_to_point(hash_state *state, const mont256_curve *curve, edwards_point *out, span dst,
                      unsigned maps) {
    const curve_family *family = curve->family;
    if (curve->form == GROUP) {
        uint8_t uniform[2 * KEY_MAX];
        hashing_expand(state, curve, uniform, 2 * curve->key_size, dst);
        group_from_uniform_bytes(&family->quotient, out, uniform, 1);
        return;
    }
    number r[2];
    hash_to_field(state, curve, r, dst, maps);
    elligator_map(&family->birational, out, r, maps);
    family_map(curve, out, &family->member[MONTGOMERY], out);
    for (unsigned multiple = 1; multiple < family->cofactor; multiple *= 2)
        edwards_add(curve->edwards, out, out, out, false);
}

void hashing_to_scalar(hash_state *state, const mont256_curve *curve, number *out, span dst) {
    uint8_t uniform[UNIFORM_MAX_SIZE];
    const size_t size = curve->family->uniform_scalar_bytes;
    hashing_expand(state, curve, uniform, size, dst);
    ring_reduce_bytes(out, uniform, size, &curve->family->order);
}
