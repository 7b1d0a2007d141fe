"""Generating a curve from a seed, and reconstructing it from a hint."""

import copyreg
import os
from functools import partial
from typing import SupportsIndex

from .._base.arguments import byte_view, integer
from .._base.backend import backend
from .._base.hints import Buffer
from .._curves.cm_table import ROWS
from .._curves.ephemeral import EphemeralCurve
from ._candidates import Block, Options, good_order
from ._curve import HINT, HINT_VERSION, build_curve
from ._search import promising_candidates

_SEED_BYTES = 64


def read_sized(data: Buffer, what: str, least: int, most: int) -> bytes:
    with byte_view(data, what) as view:
        if not least <= view.nbytes <= most:
            expected = most if least == most else f"from {least} to {most}"
            raise ValueError(f"{what} must be {expected} bytes, not {view.nbytes}")
        return view.tobytes()


def _options(
    bits: SupportsIndex, seed: Buffer, twist_secure: bool, friendly: bool, cofactor: SupportsIndex
) -> Options:
    if not 80 <= (bits := integer(bits, "security_bits")) <= 260:
        raise ValueError("security_bits must be from 80 to 260")
    if (cofactor := integer(cofactor, "cofactor")) not in (1, 4):
        raise ValueError("cofactor must be 1 or 4")
    seed = read_sized(seed, "the seed", 32, _SEED_BYTES)
    return Options(bits, seed, bool(twist_secure), bool(friendly), cofactor)


def generate(
    security_bits: SupportsIndex = 128,
    *,
    seed: Buffer | None = None,
    twist_secure: bool = True,
    montgomery_friendly: bool = False,
    cofactor: SupportsIndex = 1,
) -> EphemeralCurve:
    """The first curve that the seed gives, the same on any machine. The default seed is random."""
    seed = os.urandom(_SEED_BYTES) if seed is None else seed
    options = _options(security_bits, seed, twist_secure, montgomery_friendly, cofactor)
    return next(
        build_curve(candidate, points, options)
        for candidate in promising_candidates(options, backend())
        if (points := good_order(candidate, options))
    )


def reconstruct(
    security_bits: SupportsIndex,
    *,
    seed: Buffer,
    hint: Buffer,
    twist_secure: bool = True,
    montgomery_friendly: bool = False,
    cofactor: SupportsIndex = 1,
) -> EphemeralCurve:
    """The curve that `hint` points to, after every test but without a search.

    This does not show that the curve is the seed's first curve: whoever made the hint had a choice.
    """
    options = _options(security_bits, seed, twist_secure, montgomery_friendly, cofactor)
    version, block, i, d = HINT.unpack(read_sized(hint, "the hint", HINT.size, HINT.size))
    if version != HINT_VERSION:
        raise ValueError(f"the hint begins with the byte {version}; expected {HINT_VERSION}")
    row = next((row for row in ROWS if row.d == d), None)
    if row is None or i >= options.block_length:
        raise ValueError("the hint names no candidate: its index or discriminant is out of range")
    candidate = Block(options, block).candidate(i, row)
    if not (points := good_order(candidate, options)):
        raise ValueError(
            "the hinted curve fails its tests; the hint is wrong, or for another seed or options"
        )
    return build_curve(candidate, points, options)


copyreg.pickle(
    EphemeralCurve, lambda curve: (partial(reconstruct, hint=curve.hint, **curve._options), ())
)
