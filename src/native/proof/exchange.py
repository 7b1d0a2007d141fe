"""Joins the contracts of single functions into the theorem on a whole exchange.

fe_ladder gives the x2 and z2 that RFC 7748 has after its loop and its last swap. The contracts of
fe_checked_quotient and fe_to_words then give the bytes of x2 z2^(p - 2), or a check that is not 0.
"""

import re
from collections.abc import Mapping

from . import rfc7748
from .algebra.polynomial import Polynomial
from .algebra.words import UnprovedError
from .contracts import Contract, in_words
from .readers.header import BITS, WHOLE_LADDER, Header

# The functions that the theorem rests on, with the types of their parameters.
PARTS = {
    "fe_from_words": "fe_factor fe_words",
    "fe_find_swaps": "fe_swaps fe_words fe_curve",
    "fe_start_ladder": "fe_ladder_state fe_factor fe_curve",
    "fe_ladder_steps": "fe_ladder_state unsigned",
    "fe_checked_quotient": "fe_ratio fe_factor",
    "fe_to_words": "fe_words fe_term",
}
_PARAMETERS = [("fe_ratio", "out"), ("fe_words", "k"), ("fe_words", "u"), ("fe_curve", "curve")]
_START = """fe_factor x1;
fe_swaps swaps;
fe_ladder_state state;
fe_from_words(&x1, u);
fe_find_swaps(&swaps, k, curve);
fe_start_ladder(&state, &x1, curve);
"""
_STEPS = r"state\.swaps = swaps\.coordinate\[(\d)\];\nfe_ladder_steps\(&state, ([1-9]\d?)\);\n"


def prove_exchange(header: Header, contracts: Mapping[str, Contract]) -> None:
    """Given that each of the PARTS meets its contract."""
    _check_names(header)
    copies = range(1 if header.is_across else 2)
    end = "".join(f"out->coordinate[{i}] = state.coordinate[{i}];\n" for i in copies)
    if not re.fullmatch(
        f"{re.escape(_START)}(?:{_STEPS})*{re.escape(end)}", header.whole_ladder, re.ASCII
    ):
        raise UnprovedError("it is not the start, then steps, and then a copy of x2 and z2")

    bits = header.p.bit_length()
    k = [Polynomial({(i,): 1}) for i in range(bits)]
    for is_cofactor_8 in False, True:
        *wanted, after_the_loop = rfc7748.swaps(k, bits, is_cofactor_8)
        words, taken = dict(enumerate(in_words(wanted))), list[Polynomial]()
        for index, count in re.findall(_STEPS, header.whole_ladder):
            if int(count) > len(word := words.get(int(index), [])):
                raise UnprovedError("it takes more steps than a word has swaps")
            taken += word[: int(count)]
        if taken != wanted or after_the_loop:
            raise UnprovedError("its steps do not take the swaps of RFC 7748")

    state, x1, a24 = k[:4], k[4], k[5]
    difference = [rfc7748.ONE, x1] if header.is_across else [x1]  # as fe_start_ladder leaves it
    for swap in False, True:
        ours = contracts["fe_ladder_steps"].formula(*state, *difference, a24, swap)
        if list(ours) != rfc7748.one_pass(state, x1, a24 - 1, swap):
            raise UnprovedError("a step is not a pass of RFC 7748")


def _check_names(header: Header) -> None:
    """Contracts know a member by its position, and the C by its name."""
    types = {name: " ".join(x for x, _ in header.parameters[name]) for name in PARTS}
    state, ratio, swaps = map(header.words, ("fe_ladder_state", "fe_ratio", "fe_swaps"))
    if not (
        (types, header.parameters.get(WHOLE_LADDER)) == (PARTS, _PARAMETERS)
        and state[: len(ratio)] == ratio
        and all(path.startswith("coordinate[") for path, _ in ratio)
        and state[-1] == ("swaps.limb[0]", BITS)
        and swaps == [(f"coordinate[{i}].limb[0]", BITS) for i in range(len(swaps))]
    ):
        raise UnprovedError("its types are not those of the contracts")
