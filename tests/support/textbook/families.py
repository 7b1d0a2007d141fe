"""The published rules that fix a family, and the catalog derived by them."""

from hashlib import shake_256

from gmpy2 import jacobi

from codegen import catalog

from .parameters import (
    SHA_512,
    SHAKE256,
    Edwards,
    Family,
    birational_d,
    birational_y,
    edwards_a,
    even_root,
)
from .points import MontgomeryGroup, isogeny

HASHES = {"SHA_512": SHA_512, "SHAKE256": SHAKE256}


def _derive(p, row):
    def root(square, is_odd=False):
        even = even_root(square, p) or 0
        return p - even if is_odd else even

    def edwards(curve, x):
        options = {
            "eddsa_hash": HASHES[curve.eddsa_hash],
            "eddsa_prefix": curve.eddsa_prefix.encode(),
        }
        return Edwards(curve.name, x=x, always_prefixed=curve.name != "edwards25519", **options)

    a, sign = edwards_a(p), int(jacobi(row.A - 2, p))
    (top, bottom), y = birational_d(p, row.A, sign), birational_y(p, row.base_u, sign)
    x = root(bottom * (y * y - 1) * pow(top * y * y - a * bottom, -1, p))
    family = Family(
        row.name,
        p=p,
        A=row.A,
        u=row.base_u,
        trace=row.trace,
        edwards=edwards(row.birational, x),
        delta=root(a * (row.A - 2 * sign), row.is_delta_odd),
        isogenous=edwards(row.isogenous, 0),
        c=root(-1, row.is_c_odd) if a == sign == -1 else 1,
        message_hash=HASHES[row.message_hash],
    )
    family.isogenous.generator = row.isogenous_generator
    if row.isogenous_generator == (0, 0):
        # There and back, the isogeny multiplies by 4. So this goes to the Montgomery generator.
        quarter = MontgomeryGroup(family).multiply(pow(4, -1, family.order), family.generator)
        family.isogenous.generator = isogeny(family).to_edwards(quarter) or (0, 1)
    return family


def derive_family(p, A, order, cofactor, base_u):
    text = b"".join(n.to_bytes((p.bit_length() + 7) // 8, "little") for n in (p, A, base_u))
    name = f"custom-{shake_256(text).hexdigest(32)}"
    curves = (catalog.Curve(name + end, "") for end in ("", "-edwards", "-isogenous"))
    return _derive(p, catalog.Family(*curves, A, base_u, trace=p + 1 - cofactor * order))


FAMILIES = tuple(_derive(row.p, row) for row in catalog.FAMILIES)
