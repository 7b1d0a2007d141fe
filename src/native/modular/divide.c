// Bernstein and Yang, "Fast constant-time gcd computation and modular inversion", starting from
// delta = 1/2. One divstep maps (delta, f, g), with f odd, to
//     (1 - delta, g, (g - f) / 2)              if delta > 0 and g is odd,
//     (1 + delta, f, (g + (g mod 2) f) / 2)    otherwise.
// From (f, g) = (m, y) it reaches (+-1, 0). The same steps, modulo m, take (d, e) = (0, x) along
// and keep d y = f x and e y = g x, so that d ends as +-x / y.
#include "modular/divide.h"

#include "modular/limbs.h"
#include "secret/mask.h"

// A run of steps fits one word. A batch is three runs, and has as many steps as a limb has bits, so
// that to divide by 2^BATCH is to drop a limb.
#define RUN 19
#define BATCH (3 * RUN)
#define LIMB_MASK ((UINT64_C(1) << BATCH) - 1)

// Enough for 0 <= g <= f <= 2^bits, by the theorem DIVSTEP_ENDTOEND_BITS_SIMPLE in HOL Light's
// Divstep library: 9437 bits + 1 <= 4096 steps.
#define STEPS(bits) ((9437 * (bits) + 1 + 4095) / 4096)

// |d| and |e| start below m and grow by at most m in a batch, so they stay below 2^GROWTH m.
#define GROWTH 5
_Static_assert(STEPS(MODULUS_MAX_BITS) / BATCH + 1 < 1 << GROWTH, "d and e outgrow their limbs");

#define LIMBS(bits) (((bits) + GROWTH + 1 + BATCH - 1) / BATCH)

__extension__ typedef __int128 signed_wide;

// The top limb carries the sign; the others are in [0, 2^BATCH).
typedef struct {
    int64_t limb[LIMBS(MODULUS_MAX_BITS)];
} integer;

// n steps map (f, g) to (u f + v g, q f + r g) / 2^n, with |u| + |v| and |q| + |r| at most 2^n.
typedef struct {
    int64_t u, v, q, r;
} transition;

// A run packs each row as f + 2^U_AT u + 2^V_AT v. The entries start as 0 or 2^RUN and are halved
// along with g, exactly. No field passes 2^RUN in size, so each stays clear of the next.
#define U_AT (RUN + 2)
#define V_AT (2 * U_AT)
_Static_assert(V_AT + RUN + 1 < 63, "the sum of two packed rows overflows");

// The field at `position` and those above it: the ones below are rounded away.
static int64_t fields_from(uint64_t row, unsigned position) {
    return (int64_t)(row + (UINT64_C(1) << (position - 1))) >> position;
}

// The low RUN bits of f and g decide up to RUN steps. The result is over 2^RUN even for fewer.
// `zeta` is -delta - 1/2, an integer that is negative just when delta > 0.
ALWAYS_INLINE transition run(uint64_t *zeta, uint64_t f, uint64_t g, unsigned steps) {
    const uint64_t one = UINT64_C(1) << RUN;
    uint64_t z = *zeta;
    f = (f & (one - 1)) + (one << U_AT);
    g = (g & (one - 1)) + (one << V_AT);
    // Each step waits for `odd`, so `odd` is read from the sum, before the shift. The 1 that
    // completes the negation of f is added to g.
    uint64_t odd = mask_if_odd(g);
    FOR_UNROLLED (step, RUN) {
        if (step == steps)
            break;
        const uint64_t positive = mask_if_negative(z), swap = positive & odd;
        const uint64_t sum = opaque(g - swap) + ((f ^ positive) & odd);
        f = choose(swap, g, f);
        g = (uint64_t)((int64_t)sum >> 1);
        odd = mask_if_negative(sum << 62);
        z = (z ^ swap) - 1;
    }
    *zeta = z;
    const int64_t v = fields_from(f, V_AT), r = fields_from(g, V_AT), gap = 1 << (V_AT - U_AT);
    return (transition){fields_from(f, U_AT) - v * gap, v, fields_from(g, U_AT) - r * gap, r};
}

// Each run leaves RUN fewer of the low bits of f and g correct, which is enough for the next.
ALWAYS_INLINE transition batch(uint64_t *zeta, uint64_t f, uint64_t g, unsigned steps) {
    transition all = {1, 0, 0, 1};
    for (unsigned done = 0; done < BATCH; done += RUN) {
        const transition t = run(zeta, f, g,
                                 steps >= BATCH ? RUN
                                 : steps > done ? steps - done
                                                : 0);
        const uint64_t next_f = ((uint64_t)t.u * f + (uint64_t)t.v * g) >> RUN;
        g = ((uint64_t)t.q * f + (uint64_t)t.r * g) >> RUN;
        f = next_f;
        all = (transition){t.u * all.u + t.v * all.q, t.u * all.v + t.v * all.r,
                           t.q * all.u + t.r * all.q, t.q * all.v + t.r * all.r};
    }
    return all;
}

// (a, b) = (u a + v b + j m, q a + r b + k m) / 2^BATCH, which the caller makes exact.
// The sums stay below 2^(2 BATCH + 2).
static inline void apply(integer *a, integer *b, transition t, int64_t j, int64_t k,
                         const integer *m, unsigned limbs) {
    signed_wide next_a = 0, next_b = 0;
    for (unsigned i = 0; i < limbs; i++) {
        const signed_wide a_i = a->limb[i], b_i = b->limb[i], m_i = m->limb[i];
        next_a += t.u * a_i + t.v * b_i + j * m_i;
        next_b += t.q * a_i + t.r * b_i + k * m_i;
        if (i > 0) {
            a->limb[i - 1] = (int64_t)((uint64_t)next_a & LIMB_MASK);
            b->limb[i - 1] = (int64_t)((uint64_t)next_b & LIMB_MASK);
        }
        next_a >>= BATCH;
        next_b >>= BATCH;
    }
    a->limb[limbs - 1] = (int64_t)next_a;
    b->limb[limbs - 1] = (int64_t)next_b;
}

// The j in [0, 2^BATCH) for which u d + v e + j m is a multiple of 2^BATCH.
static int64_t cancelling_multiple(int64_t u, int64_t v, const integer *d, const integer *e,
                                   uint64_t m_inverse) {
    const uint64_t low = (uint64_t)u * (uint64_t)d->limb[0] + (uint64_t)v * (uint64_t)e->limb[0];
    return (int64_t)(-low * m_inverse & LIMB_MASK);
}

static void to_integer(integer *out, const number *x, unsigned limbs) {
    number_to_limbs((uint64_t *)out->limb, limbs, BATCH, x);
}

// f and d, after this many steps.
ALWAYS_INLINE void take_steps(integer *f, integer *d, const number *x, const number *y,
                              const modulus *m, unsigned steps, bool in_whole_batches) {
    const unsigned limbs = LIMBS(m->bits);
    const uint64_t m_inverse = modulus_inverse_word(m);
    integer prime, g, e;
    to_integer(&prime, &m->value, limbs);
    to_integer(&g, y, limbs);
    to_integer(&e, x, limbs);
    *f = prime;
    *d = (integer){{0}};

    uint64_t zeta = (uint64_t)-1;
    for (unsigned done = 0; done < steps; done += BATCH) {
        const transition t = batch(&zeta, (uint64_t)f->limb[0], (uint64_t)g.limb[0],
                                   in_whole_batches ? BATCH : steps - done);
        const int64_t j = cancelling_multiple(t.u, t.v, d, &e, m_inverse);
        const int64_t k = cancelling_multiple(t.q, t.r, d, &e, m_inverse);
        apply(f, &g, t, 0, 0, &prime, limbs);
        apply(d, &e, t, j, k, &prime, limbs);
    }
}

static uint64_t sign_of(const integer *a, unsigned limbs) {
    return mask_if_negative((uint64_t)a->limb[limbs - 1]);
}

// a, or -a if the mask is set, plus `multiple` times m. The result must not be negative.
static void to_number(number *out, const integer *a, uint64_t negate, const modulus *m,
                      unsigned multiple) {
    const unsigned limbs = LIMBS(m->bits);
    uint64_t positive[LIMBS(MODULUS_MAX_BITS)];
    number_to_limbs(positive, limbs, BATCH, &m->value);
    signed_wide sum = 0;
    for (unsigned i = 0; i < limbs; i++) {
        sum += (int64_t)negate_if(negate, (uint64_t)a->limb[i]);
        sum += positive[i] * multiple;
        positive[i] = (uint64_t)sum & LIMB_MASK;
        sum >>= BATCH;
    }
    number_from_limbs(out, positive, limbs, BATCH);
}

unsigned modular_divide(number *out, const number *x, const number *y, const modulus *m) {
    const unsigned steps = (STEPS(m->bits) + BATCH - 1) / BATCH * BATCH;
    integer f, d;
    take_steps(&f, &d, x, y, m, steps, true);

    // d times the sign of f, plus 2^GROWTH m, lies between 0 and 2^(GROWTH + 1) m.
    to_number(out, &d, sign_of(&f, LIMBS(m->bits)), m, 1 << GROWTH);
    for (uint64_t multiple = 1 << GROWTH; multiple > 0; multiple >>= 1)
        number_subtract_if_fits(out, m, multiple);
    return steps;
}

// With x = 2^steps, d is an entry of the steps' own matrix, which grows by about half a bit in each
// step while f shrinks by as much.
bool modular_shorten(number *top, number *bottom, const number *x, const number *y,
                     const modulus *m) {
    integer f, d;
    take_steps(&f, &d, x, y, m, m->bits - 1, false);
    const uint64_t f_sign = sign_of(&f, LIMBS(m->bits)), d_sign = sign_of(&d, LIMBS(m->bits));
    to_number(top, &f, f_sign, m, 0);
    to_number(bottom, &d, d_sign, m, 0);
    return (f_sign ^ d_sign) & 1;
}
