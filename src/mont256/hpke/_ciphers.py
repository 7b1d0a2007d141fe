"""The AEADs of `cryptography`, on any buffer and with our errors."""

import io
from typing import Any, cast

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCM, ChaCha20Poly1305

from .._base.arguments import size_of
from .._base.errors import DecryptionError
from .._base.hints import Buffer
from .._base.messages import PIECE_BYTES

_TAG_BYTES, _EMPTY = 16, b""
_LONGEST = 2**31 - 1  # that `cryptography` takes

# The id and the class of each. The core's key has the size that goes with the id.
AEADS: dict[str | None, tuple[int, Any]] = {
    "aes128gcm": (1, AESGCM),
    "aes256gcm": (2, AESGCM),
    "chacha20poly1305": (3, ChaCha20Poly1305),
    None: (0xFFFF, None),
}


def _flat(data: Buffer) -> memoryview:
    """`cryptography` takes only contiguous bytes, so any other layout is copied. Use it in a
    `with`, which lets go of the buffer."""
    with memoryview(data) as view:
        return view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())


def check_plaintext(plaintext: Buffer, aad: Buffer) -> None:
    for data, what in (plaintext, "the plaintext"), (aad, "aad"):
        if (len(data) if type(data) is bytes else size_of(data, what)) > _LONGEST:
            raise ValueError(f"{what} must be below 2 GiB; for a large file, use mont256.files")


def check_ciphertext(data: Buffer, what: str, head: int, aad: Buffer) -> None:
    """Refuses a ciphertext or an `aad` that is too long. The ciphertext follows `head` bytes."""
    if (len(data) if type(data) is bytes else size_of(data, what)) > head + _LONGEST + _TAG_BYTES:
        raise DecryptionError(f"{what} is too long: it must hold less than 2 GiB")
    if aad is not _EMPTY:
        check_plaintext(_EMPTY, aad)


def encrypt(cipher: Any, head: bytes, nonce: bytes, plaintext: Buffer, aad: Buffer) -> bytes:
    """The head, and then the ciphertext."""
    if type(plaintext) is type(aad) is bytes and len(plaintext) <= PIECE_BYTES:
        sealed: bytes = head + cipher.encrypt(nonce, plaintext, aad)
        return sealed
    with _flat(plaintext) as text, _flat(aad) as data:
        # BytesIO lends out the memory of a `bytes` and then hands it over, with no copy.
        output = io.BytesIO(bytes(len(head) + len(text) + _TAG_BYTES))
        output.write(head)
        with output.getbuffer() as whole, whole[len(head) :] as rest:
            cipher.encrypt_into(nonce, text, data, rest)
    return output.getvalue()


def head_of(data: Buffer, size: int) -> bytes:
    if type(data) is bytes:
        return data[:size]
    with _flat(data) as view:
        return view[:size].tobytes()


def decrypt(cipher: Any, nonce: bytes, data: Buffer, start: int, aad: Buffer) -> bytes:
    """The ciphertext is the data from `start` on."""
    if size_of(data, "a ciphertext") < start + _TAG_BYTES:
        raise DecryptionError(f"the ciphertext is cut short; expected {_TAG_BYTES} bytes or more")
    try:
        if type(data) is type(aad) is bytes and len(data) <= PIECE_BYTES:
            return cast(bytes, cipher.decrypt(nonce, data[start:], aad))
        with _flat(data) as whole, whole[start:] as ciphertext, _flat(aad) as associated:
            return cast(bytes, cipher.decrypt(nonce, ciphertext, associated))
    except InvalidTag:
        raise DecryptionError(
            "the message cannot be decrypted: it is damaged or out of order, or was sealed to "
            "another key, or with another aad or other options"
        ) from None
