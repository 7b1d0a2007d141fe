"""One field's generated functions, with the bounds that the generator claims for their types."""

import functools

from gmpy2 import mpz

from codegen.compiler import compile_unit
from codegen.formulas.signatures import SMALL
from codegen.primes import MODULI
from codegen.targets import TARGETS
from probes import Functions
from values import awkward, limbs


@functools.cache
def unit_of(target, prime):
    adapted = TARGETS[target].adapted_to(prime)
    return compile_unit(adapted, adapted.field.layout_of(MODULI[prime]), all_kernels=True)


class Field:
    """An element is a list of limbs."""

    def __init__(self, target, prime, folder=None, p=None):
        """On a size, `p` is the modulus, by default the largest."""
        self.target, self.is_saturated = TARGETS[target], target == "adx"
        self.p, types = p or MODULI[prime], unit_of(target, prime).types
        self.is_at_run_time, self.bits = types.is_at_run_time, MODULI[prime].bit_length()
        self.limbs, self.radix, self.bounds = types.layout.limbs, types.layout.radix, types.bounds
        [self.largest_small] = types.words(SMALL)
        self.lanes = self.target.lanes // self.target.field.limbs_in_a_word
        self.is_across, self.a = self.target.form.is_across, 1 if self.p % 4 == 3 else -1
        self.compiled = folder and Functions(folder, target, prime)

    def call(self, name, arguments, count=1):
        return self.run(functools.partial(self.compiled.call, name, count=count), arguments)

    def run(self, function, arguments):
        """Each word of an argument has one limb of each element, however the target packs them."""
        if self.lanes == self.target.lanes:
            return function(arguments)
        half = self.limbs // 2

        def pairs(count):
            """The two words in each packed one. Those after the last element fill both halves."""
            whole = count - count % self.limbs
            low = (i for i in range(whole) if i % self.limbs < half)
            return [(i, i + half) for i in low] + [(i, i) for i in range(whole, count)]

        packed = function([[x[i] + x[j] for i, j in pairs(len(x))] for x in arguments])
        words = {}
        for (i, j), word in zip(pairs(len(arguments[0])), packed, strict=True):
            words[i], words[j] = word[: self.lanes], word[self.lanes :]
        return [word for _, word in sorted(words.items())]

    def value(self, element):
        return sum(mpz(limb) << self.radix * i for i, limb in enumerate(element))

    def cut(self, value):
        return [int(value >> self.radix * i) % (1 << self.radix) for i in range(self.limbs)]

    @functools.cached_property
    def scale(self):
        """What an element's value is multiplied by to give the residue that it stands for."""
        return pow(2, -self.radix * self.limbs * self.is_at_run_time, self.p)

    def allows(self, kind, element):
        measures = [int(self.value(element))] if self.is_saturated else element
        return all(map(int.__le__, measures, self.bounds[kind]))

    def largest(self, kind):
        return self.cut(*self.bounds[kind]) if self.is_saturated else self.bounds[kind]

    @functools.cached_property
    def elements(self):
        """A strategy for each kind. To build one takes longer than to draw from it."""
        return {kind: self._elements(kind) for kind in ("fe_factor", "fe_term")}

    def _elements(self, kind):
        loaded = awkward(self.p, 1 << self.p.bit_length()).map(self.cut)
        if not self.is_saturated:
            return limbs(self.bounds[kind], self.radix) | loaded
        [bound] = self.bounds[kind]
        words = limbs([2**64 - 1] * self.limbs, 63).map(lambda x: int(self.value(x)) % (bound + 1))
        return (words | awkward(self.p, bound + 1)).map(self.cut) | loaded

    def edge_element(self, kind, rng):
        """Its limbs are mostly near their least or their largest, so that carries run far."""
        if not self.is_saturated:
            full = (1 << self.radix) - 1
            return [
                min(
                    rng.choice(
                        [0, 0, 1, full, abs(bound - 1), bound, bound, rng.randint(0, bound)]
                    ),
                    bound,
                )
                for bound in self.bounds[kind]
            ]
        edges = [0, 0, 1, 2, 2**32, 2**63, 2**64 - 2**32, 2**64 - 2, 2**64 - 1, 2**64 - 1]
        words = [rng.choice([*edges, rng.getrandbits(64)]) for _ in range(self.limbs)]
        [bound] = self.bounds[kind]
        value = int(self.value(words)) % (1 << bound.bit_length())
        return self.cut(min(value, bound - rng.getrandbits(1)))


def transposed(rows):
    """From an element in each lane to words, and back."""
    return list(zip(*rows, strict=True))
