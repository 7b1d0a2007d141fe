"""The curve object that `mont256.ephemeral` builds."""

from collections.abc import Mapping
from typing import Any, Literal

from .owner import Owner


class EphemeralCurve(Owner):
    """A curve for one key exchange, which `PrivateKey` and `PublicKey` take like any other.

    Its name is `ephemeral-`, and a hash of its parameters.
    """

    __slots__ = {
        "p": "The prime of the field.",
        "cofactor": "The number of points, divided by `order`: 1 or 4.",
        "twist_order": "The number of points on the twist, divided by `twist_cofactor`.",
        "twist_cofactor": "As `cofactor` if the twist is secure, and else 1.",
        "discriminant": "The discriminant of its complex multiplication, which is negative.",
        "form": '"weierstrass" with cofactor 1, and "montgomery" with cofactor 4.',
        "coefficients": "(a, b) of y^2 = x^3 + a x + b, or (A,) of y^2 = x^3 + A x^2 + x.",
        "base_x": "The x-coordinate of the base point.",
        "key_size": "The bytes in a private key, a public key or a shared secret.",
        "seed": "The bytes from which it was generated.",
        "hint": "With the seed, this lets `ephemeral.reconstruct` skip the search.",
        "_options": None,
    }
    _made_by = "ephemeral.generate or ephemeral.reconstruct"

    p: int
    cofactor: int
    twist_order: int
    twist_cofactor: int
    discriminant: int
    form: Literal["weierstrass", "montgomery"]
    coefficients: tuple[int, ...]
    base_x: int
    key_size: int
    seed: bytes
    hint: bytes
    _options: Mapping[str, Any]  # the arguments of `generate`

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, EphemeralCurve):
            return NotImplemented
        return self.name == other.name

    def __hash__(self) -> int:
        return hash(self.name)
