"""The key encapsulation mechanisms (KEMs) of HPKE, around a plain or a hybrid key.

The core does the curve's part and combines the secrets. ML-KEM is that of `cryptography`.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from .. import _native
from .._base.arguments import read_bytes, sized
from .._base.errors import DecryptionError, InvalidKey
from .._base.hints import Buffer
from .._curves.curves import MontgomeryCurve, MontgomeryPoint


class MlKem(NamedTuple):
    """A parameter set of FIPS 203."""

    level: int
    public_size: int
    ciphertext_size: int


_MLKEM_768, _MLKEM_1024 = MlKem(768, 1184, 1088), MlKem(1024, 1568, 1568)


def mlkem_on(curve: Any) -> MlKem:
    return _MLKEM_768 if curve.name == "curve25519" else _MLKEM_1024


def name(curve: Any, hybrid: bool) -> str:
    return f"mlkem{mlkem_on(curve).level}-" * hybrid + str(curve.name)


def name_of(key: Any) -> str:
    return name(key.curve, key._is_hybrid)


def are_hybrid(recipients: Iterable[Any]) -> bool:
    """Whether the recipients of one file are hybrid. A mix of hybrid and plain keys is refused."""
    if len(answers := {key._is_hybrid for key in recipients}) > 1:
        raise ValueError(
            "a quantum computer could open the file through its plain recipient; "
            "encrypt to hybrid keys alone, or to plain keys alone"
        )
    return True in answers


def encapsulated_size(curve: Any, hybrid: bool) -> int:
    size: int = curve.key_size
    return size + mlkem_on(curve).ciphertext_size if hybrid else size


def point_with_table(key: Any) -> Any:
    """The precomputed point of a plain or a hybrid public key. None for a key on the twist or on an
    ephemeral curve."""
    curve = key._curve
    if key._point is not None or not isinstance(curve, MontgomeryCurve):
        return key._point
    return _native.precompute_peer(MontgomeryPoint, curve, key._canonical[-curve.key_size :])


def encapsulate(recipient: Any, sender: Any = None) -> tuple[_native.SecretBytes, bytes]:
    """Encap of RFC 9180, or with a sender's private key AuthEncap."""
    curve, of_mlkem, ciphertext = recipient._curve, None, b""
    if recipient._is_hybrid:
        of_mlkem, ciphertext = recipient._mlkem_key.encapsulate()
    u = (
        recipient._canonical[-curve.key_size :]
        if sender is None
        else sender._checked(recipient)._canonical
    )
    own = None if sender is None else sender.public_key()._canonical
    secret, ephemeral = _native.encapsulate(curve, u, recipient._point, of_mlkem, sender, own)
    return secret, ciphertext + ephemeral


def decapsulate(key: Any, encapsulated: Buffer, sender: Any = None) -> _native.SecretBytes:
    """Decap, or with a sender's public key AuthDecap."""
    curve, hybrid, what = key._owner, key._is_hybrid, "an encapsulated key"
    mlkem_key = key._mlkem_key if hybrid else None  # before `wipe` can drop it
    own = key.public_key()._canonical[-curve.key_size :]
    senders_u, table = (
        (None, None) if sender is None else (key._checked(sender)._canonical, sender._point)
    )
    size = encapsulated_size(curve, hybrid)
    if type(encapsulated) is not bytes or len(encapsulated) != size:
        sized(encapsulated, size, what, name(curve, hybrid), DecryptionError)
        encapsulated = read_bytes(encapsulated, what)
    cut = size - curve.key_size
    of_mlkem = None if mlkem_key is None else mlkem_key.decapsulate(encapsulated[:cut])
    try:
        return _native.decapsulate(key, own, encapsulated[cut:], of_mlkem, senders_u, table)
    except InvalidKey as error:
        _native.require_unwiped(key)
        raise DecryptionError(f"the encapsulated key is refused: {error}") from None
