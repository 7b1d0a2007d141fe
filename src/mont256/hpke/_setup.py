"""The options of HPKE, and from them to its key schedule: section 5.1 of RFC 9180."""

from typing import Any, Literal, TypedDict

from .. import _native
from .._base.arguments import size_of, wrong_type
from .._base.hints import Buffer
from .._keys import kems
from .._keys.agreement import PrivateKey, PublicKey
from ._ciphers import AEADS

_KDFS = None, "sha256", "sha384", "sha512"  # by id, where 0 asks for the KEM's own
_AEAD_NAMES = tuple(AEADS)  # a tuple, since a bad option may be unhashable
_LEAST_PSK_BYTES = 32
_NONE = b""


class _Options(TypedDict, total=False):
    info: Buffer
    kdf: Literal["sha256", "sha384", "sha512"] | None
    aead: Literal["chacha20poly1305", "aes128gcm", "aes256gcm"] | None
    psk: Buffer
    psk_id: Buffer


class SenderOptions(_Options, total=False):
    sender: PrivateKey | None


class ReceiverOptions(_Options, total=False):
    sender: PublicKey | None


def options(
    key: Any,
    encapsulated: Any,
    is_sending: bool,
    /,
    info: Buffer = _NONE,
    kdf: Any = None,
    aead: Any = "chacha20poly1305",
    sender: Any = None,
    psk: Buffer = _NONE,
    psk_id: Buffer = _NONE,
) -> tuple[_native.Schedule, Any, bytes]:
    """The schedule, the cipher or None, and the encapsulated key if `is_sending`.

    Python gives this function's name in the error for an option that does not exist.
    """
    if kdf not in _KDFS:
        raise ValueError('kdf must be "sha256", "sha384", "sha512", or None for the default')
    if aead not in _AEAD_NAMES:
        raise ValueError(
            'aead must be "chacha20poly1305", "aes128gcm", "aes256gcm", or None to export only'
        )
    if psk is not _NONE or psk_id is not _NONE:
        _check_psk(size_of(psk, "psk"), size_of(psk_id, "psk_id"))
    if type(info) is not bytes:
        size_of(info, "info")
    is_hybrid = key._is_hybrid
    if has_sender := sender is not None:
        _check_sender(sender, is_hybrid, is_sending)

    if is_sending:
        curve, (secret, encapsulated) = key._curve, kems.encapsulate(key, sender)
    else:
        curve, secret = key._owner, kems.decapsulate(key, encapsulated, sender)
    aead_id, cipher_class = AEADS[aead]
    schedule = _native.start_schedule(
        curve, secret, is_hybrid, has_sender, _KDFS.index(kdf), aead_id, info, psk, psk_id
    )
    return schedule, cipher_class and cipher_class(schedule), encapsulated


def _check_psk(size: int, size_of_id: int) -> None:
    if 0 < size < _LEAST_PSK_BYTES:
        raise ValueError(f"psk must be at least {_LEAST_PSK_BYTES} bytes, not {size}")
    if bool(size) != bool(size_of_id):
        raise ValueError("psk and psk_id must be given together")


def _check_sender(sender: object, is_hybrid: bool, is_sending: bool) -> None:
    if is_hybrid:
        raise ValueError(
            "a hybrid key takes no sender, as ML-KEM cannot authenticate one; use a psk, or sign"
        )
    job, kind = ("seal", PrivateKey) if is_sending else ("unseal", PublicKey)
    if not isinstance(sender, kind):
        raise wrong_type(sender, f"to {job}, the sender", f"a {kind.__name__}")
