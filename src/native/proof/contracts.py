"""For each function, what its arguments hold and which formula gives its results."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from . import formulas, rfc7748
from .algebra.polynomial import Polynomial
from .readers.header import BITS, FACTOR, NUMBER, SMALL, TERM, WORDS
from .rfc7748 import ONE, ZERO

SMALL_BITS = 24

# A number is that constant. A name is an input of the formula, unless it begins with "_".
Content = str | int
UNSET = "_result"  # may hold anything, so it must be written before it is read

# A prime that is known at run time comes as four numbers. theorem.py says what it assumes of each.
PRIME, RADIX_INVERSE, MINUS_BIAS, MINUS_INVERSE = "_p", "_1 / B", "_-bias", "_-1 / p"


class Member(NamedTuple):
    """One element in memory. With one content, each lane has a value of its own."""

    type: str
    contents: Sequence[Content]


class Contract(NamedTuple):
    """The formula takes the named contents, in order, and gives new values for the first few
    members of the first argument. The other members stay as they were, but a word of bits moves up
    by one bit.

    An input of type WORDS is a list of bits, and a result of that type is the least residue.
    A looped function does this as often as its count says.
    """

    arguments: Sequence[Sequence[Member]]
    formula: Callable[..., Sequence[Polynomial]]
    is_looped: bool = False
    has_one_job: bool = False  # whose coordinates are spread over the lanes
    may_alias: bool = True  # whether the first argument may alias any other, except the modulus


def in_words(swaps: Sequence[Polynomial]) -> list[Sequence[Polynomial]]:
    """The swaps, cut into words. All but the first word have 64."""
    ends = range(len(swaps), 0, -64)
    return [swaps[max(end - 64, 0) : end] for end in reversed(ends)]


def contracts(
    bits: int, is_across: bool, has_lanes: bool, is_at_run_time: bool = False
) -> dict[str, Contract]:
    def one(type_name: str, name: str) -> list[Member]:
        return [Member(type_name, [name])]

    def four(*contents: Content, kind: str = TERM) -> list[Member]:
        return [Member(kind, contents)] if is_across else [Member(kind, [x]) for x in contents]

    def addend(*contents: Content) -> list[Member]:
        return four(*contents, kind=FACTOR if has_lanes else TERM)

    def ladder_step(*v: Any) -> Sequence[Polynomial]:
        return formulas.ladder_step(v[:4], v[4] if is_across else ONE, *v[-3:])

    def wide_ladder_step(*v: Any) -> Sequence[Polynomial]:
        return ladder_step(*v[:-2], v[-1], v[-2])

    def find_swaps(k: rfc7748.Bits, is_cofactor_8: bool) -> Sequence[Polynomial]:
        words = in_words(rfc7748.swaps(k, bits, is_cofactor_8)[:-1])
        values = [rfc7748.number(word[::-1]) * (1 << 64 - len(word)) for word in words]
        return [value for value in values for _ in range(4 if is_across else 1)]

    def start_ladder(u: Polynomial, a24: Polynomial) -> Sequence[Polynomial]:
        others = [ONE, ONE, ONE, u, ZERO, a24, *[ZERO] * 6] if is_across else [u, a24, ZERO]
        return [*rfc7748.first_state(u), *others]

    def checked_quotient(*v: Polynomial) -> Sequence[Polynomial]:
        return formulas.checked_quotient(*v) * (2 if is_across else 1)

    def in_first_lane(name: str) -> list[Member]:
        return [Member(FACTOR, [name, "_5", "_6", "_7"] if is_across else [name])]

    new_term, new_factor = one(TERM, UNSET), one(FACTOR, UNSET)
    factors, terms = ([one(type_name, name) for name in "ab"] for type_name in (FACTOR, TERM))
    point, subtract = four("x", "y", "z", "t"), one(BITS, "subtract")
    addition = [point, addend("q0", "q1", "q2", "q3"), subtract]
    state = [
        *four("x2", "z2", "x3", "z3"),
        Member(FACTOR, ["_0", "_1", "z1", "x1"] if is_across else ["x1"]),
        Member(SMALL, [0, "a24", 0, 0] if is_across else ["a24"]),
        Member(BITS, ["swaps"]),
    ]
    wide_state = [*state[:-2], Member(SMALL, ["_small"]), state[-1]]
    wide_a24 = [Member(FACTOR, ["_2", "a24", "_3", "_4"] if is_across else ["a24"])]
    weierstrass_state = [
        *four("x2", "z2", "x3", "z3", kind=FACTOR),
        Member(FACTOR, ["_0", "_1", "_2", "x1"] if is_across else ["x1"]),
        state[-1],
    ]
    curve = partial(Contract, has_one_job=is_across)

    found = {
        "fe_product": Contract([new_term, *factors], lambda a, b: [a * b]),
        "fe_square": Contract([new_term, factors[0]], lambda a: [a * a]),
        "fe_multiply": Contract(terms, lambda a, b: [a * b]),
        "fe_square_times": Contract([terms[0]], lambda a: [a * a], is_looped=True),
        "fe_small_product_plus": Contract(
            [new_factor, factors[0], one(SMALL, "small"), terms[1]], lambda a, s, b: [a * s + b]
        ),
        "fe_sum": Contract([new_factor, *terms], lambda a, b: [a + b]),
        "fe_difference": Contract([new_factor, *terms], lambda a, b: [a - b]),
        "fe_to_factor": Contract([new_factor, terms[0]], lambda a: [a]),
        "fe_to_term": Contract([new_term, factors[0]], lambda a: [a]),
        "fe_ladder_steps": curve([state], ladder_step, is_looped=True),
        "fe_wide_ladder_steps": curve([wide_state, wide_a24], wide_ladder_step, is_looped=True),
        "fe_weierstrass_steps": curve(
            [weierstrass_state, four("a", "4b", "a", "4b", kind=FACTOR)],
            lambda *v: formulas.weierstrass_step(v[:4], *v[4:]),
            is_looped=True,
        ),
        "fe_add_affine_plus": curve(
            addition, lambda *v: formulas.add_affine_plus(v[:4], v[4:8], v[8])
        ),
        "fe_add_affine_minus": curve(
            [point, addend("q0", "q1", "_q2", "q3"), subtract],
            lambda *v: formulas.add(-1, v[:4], (*v[4:6], ONE, v[6]), v[7]),
        ),
    }
    for sign, a in ("plus", 1), ("minus", -1):
        xyz = four("x", "y", "z", "_t")
        found |= {
            f"fe_double_{sign}": curve([xyz], partial(formulas.double, a), is_looped=True),
            f"fe_double_without_t_{sign}": curve(
                [xyz], lambda *xyz, a=a: formulas.double(a, *xyz)[:3], is_looped=True
            ),
            f"fe_to_addend_{sign}": curve(
                [addend(*[UNSET] * 4), point, addend(1, 1, 1 if a == 1 else 2, "scale")],
                partial(formulas.to_addend, a),
            ),
            f"fe_add_{sign}": curve(addition, lambda *v, a=a: formulas.add(a, v[:4], v[4:8], v[8])),
        }
    around_the_ladder = {
        "fe_from_words": Contract(
            [new_factor, one(WORDS, "u")], lambda u: [rfc7748.decode_u(u, bits)]
        ),
        "fe_find_swaps": curve(
            [
                one(BITS, UNSET) * -(-bits // 64),
                one(WORDS, "k"),
                [*one(SMALL, "_a24"), *one(BITS, "is_cofactor_8")],
            ],
            find_swaps,
        ),
        "fe_start_ladder": curve(
            [
                [Member(x.type, [UNSET]) for x in state],
                in_first_lane("u"),
                [*one(SMALL, "a24"), *one(BITS, "_cofactor")],
            ],
            start_ladder,
        ),
        "fe_checked_quotient": curve(
            [four("x", "z", "_2", "_3")[:2], in_first_lane("inverse")], checked_quotient
        ),
        "fe_to_words": Contract([one(WORDS, UNSET), terms[0]], lambda a: [a]),
    }
    found |= {name: x._replace(may_alias=False) for name, x in around_the_ladder.items()}
    numbers = [Member(NUMBER, [x]) for x in (PRIME, RADIX_INVERSE, MINUS_BIAS, MINUS_INVERSE)]
    for name, contract in found.items() if is_at_run_time else ():
        first, *others = contract.arguments
        found[name] = contract._replace(arguments=[first, numbers, *others])
    return found
