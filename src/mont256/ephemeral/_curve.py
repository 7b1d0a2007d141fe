"""From a candidate that passed its tests to the curve object."""

import struct
from hashlib import shake_256

from .. import _native
from .._base.backend import prime_tables
from .._curves.ephemeral import EphemeralCurve
from . import _equation as equation
from ._candidates import Candidate, Options

HINT_VERSION = 1
HINT = struct.Struct("<BIHH")  # the version, the block, i and d


def build_curve(candidate: Candidate, points: int, options: Options) -> EphemeralCurve:
    p, cofactor, size = candidate.p, options.cofactor, (options.security_bits + 3) // 4
    coefficients = equation.coefficients(candidate, points, cofactor)
    base_x = equation.base_x(coefficients, p)
    description = b"".join(n.to_bytes(size, "little") for n in (p, *coefficients, base_x))
    twist_cofactor = cofactor if options.twist_secure else 1
    name = f"ephemeral-{shake_256(description).hexdigest(32)}"
    family = _native.ephemeral_family(
        name, p, coefficients, base_x, options.twist_secure, prime_tables(p)
    )
    curve = _native.new_curve(EphemeralCurve, family, 0)
    curve._fill(
        name=name,
        p=p,
        order=points // cofactor,
        cofactor=cofactor,
        twist_order=(2 * p + 2 - points) // twist_cofactor,
        twist_cofactor=twist_cofactor,
        discriminant=-candidate.row.d,
        key_size=size,
        form="weierstrass" if cofactor == 1 else "montgomery",
        coefficients=coefficients,
        base_x=base_x,
        seed=options.seed,
        hint=HINT.pack(HINT_VERSION, candidate.block, candidate.i, candidate.row.d),
        _options=options._asdict(),
    )
    return curve
