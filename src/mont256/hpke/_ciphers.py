"""The AEADs of `cryptography`, on any buffer and with our errors."""

import io
from functools import cache
from typing import Any, NamedTuple

from .._base.arguments import PIECE_BYTES, byte_view
from .._base.errors import DecryptionError
from .._base.first_use import IMPORTING
from .._base.hints import Buffer

NONCE_BYTES, TAG_BYTES = 12, 16
_LONGEST = 2**31 - 1  # that `cryptography` takes


class Aead(NamedTuple):
    id: bytes
    key_size: int
    class_name: str


AEADS = {
    "aes128gcm": Aead(b"\0\1", 16, "AESGCM"),
    "aes256gcm": Aead(b"\0\2", 32, "AESGCM"),
    "chacha20poly1305": Aead(b"\0\3", 32, "ChaCha20Poly1305"),
}


@cache
def _library(aead: Aead) -> tuple[Any, type[Exception]]:
    with IMPORTING:
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers import aead as module
    return getattr(module, aead.class_name), InvalidTag


def _flat(view: memoryview) -> memoryview:
    """`cryptography` takes only contiguous bytes, so any other layout is copied."""
    return view.cast("B") if view.c_contiguous and view.nbytes else memoryview(view.tobytes())


def read_message(data: Buffer, what: str) -> memoryview:
    """Use it in a `with`, which lets go of the buffer."""
    if type(data) is bytes and len(data) <= _LONGEST:
        return memoryview(data)
    with byte_view(data, what) as view:
        if view.nbytes > _LONGEST:
            raise ValueError(
                f"{what} must be below 2 GiB; to encrypt a large file, use age with the plugin "
                "age-plugin-mont256"
            )
        return _flat(view)


def read_ciphertext(data: Buffer, what: str, head: int = 0) -> memoryview:
    """The same for a ciphertext, which may follow `head` other bytes."""
    with byte_view(data, what) as view:
        if view.nbytes > head + _LONGEST + TAG_BYTES:
            raise DecryptionError(f"{what} is too long: it must hold less than 2 GiB")
        return _flat(view)


class Cipher:
    __slots__ = ("_cipher", "_invalid_tag")

    def __init__(self, aead: Aead, key: bytes) -> None:
        cipher_class, self._invalid_tag = _library(aead)
        self._cipher = cipher_class(key)

    def seal(self, head: bytes, nonce: bytes, plaintext: memoryview, aad: memoryview) -> bytes:
        """The head, and then the ciphertext."""
        if len(plaintext) <= PIECE_BYTES:
            return head + bytes(self._cipher.encrypt(nonce, plaintext, aad))
        # BytesIO lends out the memory of a `bytes` and then hands it over, with no copy.
        output = io.BytesIO(bytes(len(head) + len(plaintext) + TAG_BYTES))
        output.write(head)
        with output.getbuffer() as whole, whole[len(head) :] as rest:
            self._cipher.encrypt_into(nonce, plaintext, aad, rest)
        return output.getvalue()

    def unseal(self, nonce: bytes, ciphertext: memoryview, aad: memoryview) -> bytes:
        if len(ciphertext) < TAG_BYTES:
            raise DecryptionError(
                f"the ciphertext is cut short; expected {TAG_BYTES} bytes or more"
            )
        try:
            return bytes(self._cipher.decrypt(nonce, ciphertext, aad))
        except self._invalid_tag:
            raise DecryptionError(
                "the message cannot be decrypted: it is damaged or out of order, or was sealed to "
                "another key, or with another aad or other options"
            ) from None
