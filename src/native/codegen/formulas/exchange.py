"""What surrounds the ladder's steps in an exchange, from the words of its bytes to those of its
result. field/table_exchange.h calls these functions, and docs/proof.md says what is proved of
them."""

from functools import partial

from ..fields.layout import divide_up
from ..ir import opcodes as op
from ..ir.values import WORD_BITS
from .elements import Element, Scope
from .functions import Form
from .serial import Variables
from .signatures import BITS, FACTOR, SMALL, TERM, WORDS, Function, Record

CURVE = Record("fe_curve", 0, [("a24", SMALL), ("is_cofactor_8", BITS)])


def functions(form: Form, bits: int) -> list[Function]:
    swaps = Record("fe_swaps", divide_up(bits, WORD_BITS), (), BITS)
    ratio = Record("fe_ratio", _parts_of_a_ratio(form))
    start, divide = (partial(f, is_across=form.is_across) for f in (start_ladder, checked_quotient))
    apart = partial(Function, may_alias=False)
    return [
        apart("fe_from_words", {"out": FACTOR, "words": WORDS}, from_words),
        apart("fe_find_swaps", {"out": swaps, "k": WORDS, "curve": CURVE}, find_swaps),
        apart("fe_start_ladder", {"out": form.state, "u": FACTOR, "curve": CURVE}, start),
        apart("fe_checked_quotient", {"ratio": ratio, "inverse": FACTOR}, divide),
        apart("fe_to_words", {"out": WORDS, "a": TERM}, to_words),
    ]


def whole_ladder(form: Form, bits: int) -> str:
    """The C that loads u, finds the swaps, starts the ladder and runs its steps. It gives x2 and
    z2, which need no last swap since a clamped scalar is even."""
    lines = [
        "fe_factor x1;",
        "fe_swaps swaps;",
        "fe_ladder_state state;",
        "fe_from_words(&x1, u);",
        "fe_find_swaps(&swaps, k, curve);",
        "fe_start_ladder(&state, &x1, curve);",
    ]
    for i, top in enumerate(reversed(range(0, bits, WORD_BITS))):
        steps = min(bits - top, WORD_BITS)
        lines += f"state.swaps = swaps.coordinate[{i}];", f"fe_ladder_steps(&state, {steps});"
    lines += (
        f"out->coordinate[{i}] = state.coordinate[{i}];" for i in range(_parts_of_a_ratio(form))
    )
    takes = "fe_ratio *out, const fe_words *k, const fe_words *u, const fe_curve *curve"
    body = "".join(f"    {line}\n" for line in lines)
    return f"FE_FUNCTION void fe_ladder({takes}) {{\n{body}}}\n"


def _parts_of_a_ratio(form: Form) -> int:
    return divide_up(form.coordinates, 2)


def from_words(out: Element, words: Element) -> None:
    out.set(Element(out.scope, FACTOR, out.scope.field.load(words.limbs)))


def to_words(out: Element, a: Element) -> None:
    out.set(Element(out.scope, WORDS, out.scope.field.least_residue(a.limbs)))


def find_swaps(out: Variables, k: Element, curve: Variables) -> None:
    """Clamps k, and finds each step's swap: whether its bit of k differs from the bit above. The
    top word comes first."""
    scope, code = k.scope, k.scope.code
    words, top_bits = k.limbs[: len(out)], (scope.types.layout.p.bit_length() - 1) % WORD_BITS + 1
    for_8, for_4 = (code.shift_left(code.shift_right(words[0], n), n) for n in (3, 2))
    words[0] = scope.field.select_word(curve[1].top_bit(), for_8, for_4)
    words[-1] = code.add(code.split(words[-1], top_bits - 1)[0], code.constant(1 << top_bits - 1))
    above, shift = code.zero, WORD_BITS - top_bits
    for variable, word in zip(out, reversed(words), strict=True):
        lowest, rest = code.split(word, 1)
        both = code.shift_left(word, shift), code.shift_left(code.add(rest, above), shift)
        variable.set(Element(scope, BITS, code.emit(op.exclusive_or, *both)))
        above, shift = code.shift_left(lowest, WORD_BITS - 1), 0


def start_ladder(state: Variables, u: Element, curve: Variables, is_across: bool) -> None:
    """(x2 : z2) is infinity, and both (x3 : z3) and their difference are u."""
    scope, [a24, _] = u.scope, curve
    one = _constant(scope, 1)
    if is_across:
        u = u.permute(0, 0, 0, 0)
        [in_one_lane] = scope.field.blend([scope.code.zero], [a24.limbs], (0, 1, 0, 0))
        points = one.permute(0, None, 2, 3).blend(u, (0, 0, 1, 0))
        values = [points, one.blend(u, (0, 0, 0, 1)), Element(scope, SMALL, in_one_lane)]
    else:
        values = [one, _constant(scope, 0), u, one, u, a24]
    for variable, value in zip(
        state, [*values, Element(scope, BITS, scope.code.zero)], strict=True
    ):
        variable.set(Element(scope, value.type, value.limbs))


def _constant(scope: Scope, value: int) -> Element:
    words = [scope.code.constant(value), *[scope.code.zero] * len(scope.types.words(WORDS))]
    return Element(scope, FACTOR, scope.field.load(words))


def checked_quotient(ratio: Variables, inverse: Element, is_across: bool) -> None:
    """(x, z) becomes (x i e, z e - z), where e = z i for the claimed inverse i.

    If z = 0, both are 0. Else the second is 0 just if e = 1, and then the first is x / z.
    """
    if is_across:
        both = ratio[0].permute(0, 1, 0, 1)
        products = both * inverse.permute(0, 0, 0, 0)  # x i, e
        products = products.blend(both, (0, 1, 0, 1)) * products.permute(1, 1, 1, 1)
        ratio[0].set(products - both.permute(None, 1, None, 3))
    else:
        x, z = ratio
        e, quotient = z * inverse, x * inverse
        residue = z * e - z
        x.set(quotient * e)
        z.set(residue)
