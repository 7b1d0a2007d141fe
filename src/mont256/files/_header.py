"""The header, which seals the file's key to each recipient. docs/encryption.md has the format."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha512
from itertools import islice

from .. import hpke
from .._base.arguments import wrong_type
from .._base.errors import DecryptionError
from .._base.messages import BinaryFile
from .._curves.registry import is_in_catalog, montgomery_curves
from .._keys import kems
from .._keys.kinds import Identity, Recipient
from ._beneath import read_header_bytes, read_up_to

_NAME = b"mont256 file v1"
_FIRST_LINE = _NAME + b"\n"
_MOST_RECIPIENTS = 1000
_SEALED_KEY_BYTES = 32 + 16  # with its tag, after the encapsulated key

_SEALED_SIZES = {
    kems.name(curve, hybrid): kems.encapsulated_size(curve, hybrid) + _SEALED_KEY_BYTES
    for curve in montgomery_curves()
    for hybrid in (False, True)
}


def _kem_of(key: Identity | Recipient) -> str:
    if not is_in_catalog(key.curve):
        raise ValueError("a key on an ephemeral or custom curve takes no files; use hpke")
    return kems.name_of(key)


def _listed(recipients: Recipient | Iterable[Recipient]) -> list[Recipient]:
    is_many = isinstance(recipients, Iterable) and not isinstance(
        recipients, str | bytes | bytearray | memoryview
    )
    keys = list(islice(recipients, _MOST_RECIPIENTS + 1)) if is_many else [recipients]  # type: ignore[arg-type]
    if not 1 <= len(keys) <= _MOST_RECIPIENTS:
        raise ValueError(f"a file takes from 1 to {_MOST_RECIPIENTS:,} recipients")
    for key in keys:
        if not isinstance(key, Recipient):
            raise wrong_type(key, "a recipient", "a PublicKey or a HybridPublicKey")
    kems.are_hybrid(keys)
    return keys  # type: ignore[return-value]


def make_header(recipients: Recipient | Iterable[Recipient], key: bytes) -> tuple[bytes, bytes]:
    """The header and its digest."""
    keys = _listed(recipients)
    parts = [_FIRST_LINE, len(keys).to_bytes(2, "big")]
    for recipient in keys:
        name, sealed = _kem_of(recipient).encode(), hpke.seal(recipient, key, info=_NAME)
        parts += bytes([len(name)]), name, len(sealed).to_bytes(2, "big"), sealed
    header = b"".join(parts)
    return header, sha512(header).digest()


def open_header(file: BinaryFile, key: Identity) -> tuple[bytes, bytes]:
    """The file's key and the header's digest. One recipient's entry is in memory at a time."""
    if not isinstance(key, Identity):
        raise wrong_type(key, "the key", "a PrivateKey or a HybridPrivateKey")
    own_kem, digest = _kem_of(key), sha512(_FIRST_LINE)
    _read_first_line(file)

    def take(size: int) -> bytes:
        digest.update(data := read_header_bytes(file, size))
        return data

    def number(size: int) -> int:
        return int.from_bytes(take(size), "big")

    if not 1 <= (count := number(2)) <= _MOST_RECIPIENTS:
        raise DecryptionError(f"the header is damaged: it claims {count:,} recipients")
    file_key, known = None, set()
    for _ in range(count):
        kem, size = take(number(1)).decode("latin-1"), number(2)
        if _SEALED_SIZES.get(kem, size) != size:
            raise DecryptionError(f"the header is damaged: an entry for {kem} has the wrong size")
        known |= {kem} & _SEALED_SIZES.keys()
        sealed = take(size)
        if kem == own_kem and file_key is None:
            with suppress(DecryptionError):  # The entry is for another key.
                file_key = hpke.unseal(key, sealed, info=_NAME)
    if file_key is None:
        raise DecryptionError(_why_not_for(own_kem, known))
    return file_key, digest.digest()


def _why_not_for(own_kem: str, known: set[str]) -> str:
    if own_kem in known:
        return "the file is for other keys, or its header is damaged"
    others = " or ".join(sorted(known)) or "a kind that this release does not know"
    return f"the file is for other keys: those are of {others}, and this one is of {own_kem}"


def _read_first_line(file: BinaryFile) -> None:
    if (start := read_up_to(file, len(_FIRST_LINE))) == _FIRST_LINE:
        return
    if _FIRST_LINE.startswith(start):
        cause = "it is cut short" if start else "it is empty, or has been read to its end"
    elif start == _NAME + b"\r" or start.startswith((b"\xff\xfem\0", b"\xef\xbb\xbfmont")):
        cause = "it has been copied as text, which changes its bytes; copy it again as binary"
    elif start.startswith(_NAME[:-1]):
        cause = "its version is not 1, so it is damaged or needs a later release of mont256"
    elif start.startswith((b"age-encryption", b"-----BEGIN AGE")):
        cause = "it is a file of age; use `age --decrypt`"
    else:
        cause = f"it does not begin with `{_NAME.decode()}`"
    raise DecryptionError(f"the file cannot be decrypted: {cause}")
