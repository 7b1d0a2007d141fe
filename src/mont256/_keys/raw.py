"""Reading the raw bytes of a key, and naming what was given in their place."""

from .._base.arguments import byte_view
from .._base.errors import InvalidKey
from .._base.hints import Buffer

_FILE_STARTS = b"-----BEGIN", b"ssh-", b"openssh-key", b'{"', b"{\n", b"age1", b"AGE-", b"# "
_OF_SIGNAL = (
    "; Signal adds the byte 5 before a public key for key agreement, "
    "so use PublicKey.from_bytes(CURVE25519, data[1:])"
)


def key_view(data: Buffer, size: int, what: str, curve: str) -> memoryview:
    """Use it in a `with`, which lets go of the buffer."""
    view = byte_view(data, what)
    if (actual := view.nbytes) == size:
        return view
    with view:
        advice = _advice(view.tobytes(), curve) if actual < 1 << 16 else ""
    raise InvalidKey(f"{what} on {curve} must be {size} bytes, not {actual}{advice}")


def _advice(data: bytes, curve: str) -> str:
    if curve in ("curve25519", "edwards25519") and len(data) == 33 and data[0] == 5:
        return _OF_SIGNAL
    rest = len(data) - 2
    der_starts = [b"0%c" % rest] if 0 <= rest < 0x80 else [b"0\x81", b"0\x82"]
    if data.lstrip(b"\xef\xbb\xbf \t\r\n").startswith((*_FILE_STARTS, *der_starts)):
        return "; this looks like a key file, which load_key reads"
    return ""
