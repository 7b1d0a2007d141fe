"""Every instruction there is. Each checks its operands, and derives the range of its results.

Lanes that are chosen by a tuple are public. Those chosen by a value may be secret.
"""

from collections import defaultdict
from collections.abc import Sequence
from math import prod

from .values import FULL_WORD, WORD_BITS, BoundError, Call, Kind, Place, Range, Value, require_fit

HALF_BITS = 32  # that `multiply` reads of a lane
IFMA_BITS = 52  # that `add_low` and `add_high` read

Lanes = tuple[int, ...]  # 1 for each lane that is chosen, else 0
Order = tuple[int | None, ...]  # the lane that each lane takes, or None for zero

_IFMA_ONES = (1 << IFMA_BITS) - 1
_ANY_WORD = Range(Kind.WORD, 0, FULL_WORD)


def _require(kind: Kind, *values: Value) -> None:
    for value in values:
        if value.kind is not kind:
            raise TypeError(f"expected a {kind.name}, not a {value.kind.name}")


def _width(a: Value) -> Kind:
    if a.kind is not Kind.WIDE:
        _require(Kind.WORD, a)
    return a.kind


def _exact(value: Value, what: str, bits: int = 0) -> int:
    """The bound of a value that must be its integer, with nothing wrapped around."""
    if value.low < 0:
        raise BoundError(f"{what} can be negative")
    width = WORD_BITS * (2 if _width(value) is Kind.WIDE else 1)
    require_fit(value.bound, bits or width, what)
    return value.bound


def _common_width(a: Value, b: Value) -> Kind:
    if _width(a) is _width(b):
        return a.kind
    _exact(a if a.kind is Kind.WORD else b, "a word that is widened")
    return Kind.WIDE


# Memory and constants


def constant(value: int) -> Range:
    require_fit(value, 2 * WORD_BITS, "a constant")
    return Range(Kind.WIDE if value > FULL_WORD else Kind.WORD, value, value)


def constant_lanes(values: tuple[int, ...]) -> Range:
    require_fit(max(values), WORD_BITS, "a constant")
    return Range(Kind.WORD, min(values), max(values))


def constant_mask(lanes: Lanes) -> Range:
    return Range(Kind.MASK, 0, FULL_WORD)


def constant_order(order: Order) -> Range:
    return Range(Kind.ORDER, 0, len(order) - 1)


def load(place: Place) -> Range:
    return Range(Kind.WORD, 0, place.bound)


def store(a: Value, place: Place) -> list[Range]:
    _require(Kind.WORD, a)
    if _exact(a, "a stored word") > place.bound:
        raise BoundError(f"a word outgrows its place in {place.block.c_type}")
    return []


def call(function: Call) -> list[Range]:
    for i, parameter in enumerate(function.parameters):
        for place, bound in zip(function.words(i), parameter.bounds, strict=True):
            if (bound > place.bound) if i == 0 else (place.bound > bound):
                raise BoundError(f"{parameter.name} of {function.name} has other bounds")
    return []


# Sums and shifts


def add(a: Value, b: Value) -> Range:
    return _sum(a, b, 1, Range(_common_width(a, b), a.low + b.low, a.bound + b.bound))


def subtract(a: Value, b: Value) -> Range:
    return _sum(a, b, -1, Range(_common_width(a, b), a.low - b.bound, a.bound - b.low))


def shift_left(a: Value, bits: int) -> Range:
    return Range(_width(a), a.low << bits, a.bound << bits)


def shift_right(a: Value, bits: int) -> Range:
    bound = _exact(a, "a carry's source") >> bits
    return Range(Kind.WIDE if bound > FULL_WORD else Kind.WORD, 0, bound)


def low_bits(a: Value, ones: Value) -> Range:
    """a & ones"""
    return Range(Kind.WORD, 0, min(_exact(a, "a masked word"), _exact(ones, "a mask", WORD_BITS)))


def exclusive_or(a: Value, b: Value) -> Range:
    bits = max(_exact(x, "a word of bits", WORD_BITS) for x in (a, b)).bit_length()
    return Range(Kind.WORD, 0, (1 << bits) - 1)


# Products


def multiply(x: Value, y: Value) -> Range:
    """Of two numbers of 32 bits. If either can be negative, both are read as signed."""
    _require(Kind.WORD, x, y)
    for operand in x, y:
        size = max(operand.bound, ~operand.low) << (min(x.low, y.low) < 0)
        require_fit(size, HALF_BITS, "the multiplier's input")
    corners = [i * j for i in (x.low, x.bound) for j in (y.low, y.bound)]
    return Range(Kind.WORD, min(corners), max(corners))


def multiply_cut(x: Value, y: Value) -> Range:
    """(x mod 2^32) y. The multiplier ignores the upper bits, which saves a mask."""
    cut = min(_exact(x, "a cut word"), (1 << HALF_BITS) - 1)
    return Range(Kind.WORD, 0, cut * _exact(y, "the multiplier's input", HALF_BITS))


def multiply_wide(x: Value, y: Value) -> Range:
    return Range(Kind.WIDE, 0, _exact(x, "a limb") * _exact(y, "a limb"))


def scale(a: Value, multiplier: int) -> Range:
    """Times a constant, in a's own width."""
    require_fit(multiplier, WORD_BITS, "a multiplier")
    return Range(_width(a), a.low * multiplier, a.bound * multiplier)


def _ifma_product(x: Value, y: Value, cuts: bool = False) -> int:
    """If it `cuts`, x stands for x mod 2^52. The multiplier ignores the other bits."""
    _require(Kind.WORD, x, y)
    first = _exact(x, "the IFMA input", WORD_BITS if cuts else IFMA_BITS)
    return min(first, _IFMA_ONES) * _exact(y, "the IFMA input", IFMA_BITS)


def add_low(total: Value, x: Value, y: Value, cuts: bool = False) -> Range:
    """total + x y mod 2^52"""
    return Range(Kind.WORD, total.low, total.bound + min(_ifma_product(x, y, cuts), _IFMA_ONES))


def add_high(total: Value, x: Value, y: Value, cuts: bool = False) -> Range:
    """total + x y div 2^52"""
    return Range(Kind.WORD, total.low, total.bound + (_ifma_product(x, y, cuts) >> IFMA_BITS))


def add_short(total: Value, x: Value, y: Value) -> Range:
    """total + x y, where the product has no high half."""
    product = _ifma_product(x, y)
    require_fit(product, IFMA_BITS, "a short product")
    return Range(Kind.WORD, total.low, total.bound + product)


# Public lanes


def _either(a: Range | Value, b: Range | Value) -> Range:
    return Range(a.kind, min(a.low, b.low), max(a.bound, b.bound))


def _require_public(lanes: Sequence[int | None]) -> None:
    if not isinstance(lanes, tuple) or not all(isinstance(lane, int | None) for lane in lanes):
        raise TypeError("these lanes must be public")


def blend(a: Value, b: Value, from_b: Lanes) -> Range:
    _require_public(from_b)
    _require(Kind.WORD, a, b)
    return _either(a, b)


def subtract_in_lanes(a: Value, b: Value, lanes: Lanes) -> Range:
    """a - b in these lanes, and b in the others."""
    _require_public(lanes)
    return _either(subtract(a, b), b)


def permute(a: Value, order: Order) -> Range:
    _require_public(order)
    _require(Kind.WORD, a)
    return Range(Kind.WORD, min(a.low, 0), max(a.bound, 0))


def halves(a: Value, b: Value, taken: tuple[int, int]) -> Range:
    """One half of a's lanes, and then one half of b's. The low half is 0, and the high half 1."""
    _require_public(taken)
    _require(Kind.WORD, a, b)
    return _either(a, b)


# Secret choices


def top_bit_mask(bits: Value) -> Range:
    _exact(bits, "a word of bits", WORD_BITS)
    return Range(Kind.MASK, 0, FULL_WORD)


def drop_top_bit(bits: Value) -> Range:
    """2 bits mod 2^64"""
    _require(Kind.WORD, bits)
    return _ANY_WORD


def select(mask: Value, if_set: Value, if_clear: Value) -> Range:
    _require(Kind.MASK, mask)
    _require(if_set.kind if if_set.kind in (Kind.MASK, Kind.ORDER) else Kind.WORD, if_set, if_clear)
    return _either(if_set, if_clear)


def permute_by(order: Value, a: Value) -> Range:
    _require(Kind.ORDER, order)
    _require(Kind.WORD, a)
    return Range(Kind.WORD, a.low, a.bound)


def condition(mask: Value) -> Range:
    """A mask, moved to where the machine's conditional instructions read it."""
    _require(Kind.MASK, mask)
    return Range(Kind.CONDITION, 0, 1)


def move_if(is_set: Value, if_set: Value, if_clear: Value) -> Range:
    _require(Kind.CONDITION, is_set)
    _require(Kind.WORD, if_set, if_clear)
    return _either(if_set, if_clear)


def subtract_if(is_set: Value, a: Value, b: Value) -> Range:
    """a - b where the condition is set, and b elsewhere."""
    _require(Kind.CONDITION, is_set)
    return _either(subtract(a, b), b)


# Full words. Any of them can be all ones, so fields/saturated.py bounds the numbers that they form.


def _whole_words(*values: Value) -> None:
    _require(Kind.WORD, *values)
    for value in values:
        _exact(value, "a full word")


def to_multiplier(a: Value) -> Range:
    _whole_words(a)
    return Range(Kind.MULTIPLIER, 0, a.bound)


def multiply_full(multiplier: Value, a: Value) -> list[Range]:
    """The low word and the high word. `a` may be the multiplier itself."""
    _require(Kind.MULTIPLIER, multiplier)
    if a is not multiplier:
        _whole_words(a)
    return [_ANY_WORD, Range(Kind.WORD, 0, multiplier.bound * a.bound >> WORD_BITS)]


def multiply_low(a: Value, multiplier: int) -> Range:
    """The low word of a product with a constant of 31 bits."""
    require_fit(multiplier, 31, "an immediate")
    _whole_words(a)
    return Range(Kind.WORD, 0, min(a.bound * multiplier, FULL_WORD))


def clear_carries() -> list[Range]:
    """A zero word, and a zero for each of two chains of carries."""
    return [Range(kind, 0, 0) for kind in (Kind.WORD, Kind.CARRY, Kind.SECOND_CARRY)]


def add_with_carry(a: Value, b: Value, *carry: Value) -> list[Range]:
    """The sum and its carry, in a chain that runs alone. Its first link takes no carry."""
    _whole_words(a, b)
    _require(Kind.CARRY, *carry)
    return [_ANY_WORD, Range(Kind.CARRY, 0, 1)]


def add_in_chain(a: Value, b: Value, carry: Value) -> list[Range]:
    """The same in one of two chains, leaving the other's carry alone."""
    _whole_words(a, b)
    if carry.kind is not Kind.SECOND_CARRY:
        _require(Kind.CARRY, carry)
    return [_ANY_WORD, Range(carry.kind, 0, 1)]


def subtract_with_borrow(a: Value, b: Value, *borrow: Value) -> list[Range]:
    _whole_words(a, b)
    _require(Kind.CARRY, *borrow)
    return [_ANY_WORD, Range(Kind.CARRY, 0, 1)]


def shift_pair_right(high: Value, low: Value, bits: int) -> Range:
    """The low word of (high 2^64 + low) div 2^bits."""
    _whole_words(high, low)
    bound = (high.bound << WORD_BITS | low.bound) >> bits
    return Range(Kind.WORD, 0, min(bound, FULL_WORD))


# Ranges alone cannot see that Karatsuba's terms cancel. So a sum that seems able to be negative is
# multiplied out, into a polynomial in values that cannot be negative, and is bounded term by term.

Polynomial = dict[tuple[Value, ...], int]


def _sum(a: Value, b: Value, sign: int, rough: Range) -> Range:
    if rough.low >= 0:
        return rough
    low = bound = 0
    for factors, coefficient in _combine(_expand(a), _expand(b), sign).items():
        ends = [coefficient * prod(x.low for x in factors)]
        ends.append(coefficient * prod(x.bound for x in factors))
        low, bound = low + min(ends), bound + max(ends)
    return Range(rough.kind, max(low, rough.low), min(bound, rough.bound))


def _combine(a: Polynomial, b: Polynomial, multiple: int) -> Polynomial:
    total = dict(a)
    for factors, coefficient in b.items():
        total[factors] = total.get(factors, 0) + multiple * coefficient
        if not total[factors]:
            del total[factors]
    return total


def _expand(value: Value) -> Polynomial:
    if value.expansion is None:
        value.expansion = _multiply_out(value)
    polynomial: Polynomial = value.expansion
    return polynomial


def _multiply_out(value: Value) -> Polynomial:
    opcode, operands, detail = value.source.opcode, value.source.operands, value.source.detail
    if opcode is constant:
        return {(): detail}
    if opcode in (add, subtract):
        return _combine(_expand(operands[0]), _expand(operands[1]), 1 if opcode is add else -1)
    if opcode in (shift_left, scale):
        return _combine({}, _expand(operands[0]), detail if opcode is scale else 1 << detail)
    if opcode in (multiply, multiply_wide):
        product: Polynomial = defaultdict(int)
        for left, i in _expand(operands[0]).items():
            for right, j in _expand(operands[1]).items():
                product[tuple(sorted(left + right, key=id))] += i * j
        return product
    if value.low < 0:
        raise BoundError(f"the result of {opcode.__name__} can be negative")
    return {(value,): 1}
