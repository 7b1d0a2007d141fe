"""Reading the raw bytes of a key, and naming what was given in their place."""

from .._base.arguments import read_bytes, size_of
from .._base.errors import InvalidKey
from .._base.hints import Buffer

_FILE_STARTS = b"-----BEGIN", b"ssh-", b"openssh-key", b'{"', b"{\n", b"age1", b"AGE-", b"# "
_OF_SIGNAL = (
    "; Signal adds the byte 5 before a public key for key agreement, "
    "so use PublicKey.from_bytes(CURVE25519, data[1:])"
)


def key_bytes(data: Buffer, size: int, what: str, curve: str) -> Buffer:
    if (actual := size_of(data, what)) != size:
        advice = _advice(read_bytes(data, what), curve) if actual < 1 << 16 else ""
        raise InvalidKey(f"{what} on {curve} must be {size} bytes, not {actual}{advice}")
    return data


def public_bytes(data: Buffer, size: int, what: str, curve: str) -> bytes:
    """The key as `bytes`. Any other buffer is copied."""
    return read_bytes(key_bytes(data, size, what, curve), what)


def _advice(data: bytes, curve: str) -> str:
    if curve in ("curve25519", "edwards25519") and len(data) == 33 and data[0] == 5:
        return _OF_SIGNAL
    rest = len(data) - 2
    der_starts = [b"0%c" % rest] if 0 <= rest < 0x80 else [b"0\x81", b"0\x82"]
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((*_FILE_STARTS, *der_starts)):
        return "; this looks like a key file, which load_key reads"
    return ""
