"""The padded block ciphers that lock key files, from `cryptography`."""

from typing import Any, NamedTuple

from .._base.errors import InvalidKey
from .._base.first_use import IMPORTING
from .errors import WRONG_PASSWORD, malformed


class Cipher(NamedTuple):
    name: str  # as OpenSSL has it
    oid: str
    key_bytes: int

    def encrypt(self, key: bytes, iv: bytes, data: bytes) -> bytes:
        with IMPORTING:  # as `cryptography` imports more when a cipher starts
            cipher, padding = self._stages(key, iv)
            return _run(cipher.encryptor(), _run(padding.padder(), data))

    def decrypt(self, key: bytes, iv: bytes, data: bytes) -> bytes:
        with IMPORTING:
            cipher, padding = self._stages(key, iv)
            try:
                return _run(padding.unpadder(), _run(cipher.decryptor(), data))
            except ValueError:
                raise InvalidKey(WRONG_PASSWORD) from None

    def _stages(self, key: bytes, iv: bytes) -> tuple[Any, Any]:
        with IMPORTING:
            from cryptography.hazmat.decrepit.ciphers.algorithms import TripleDES
            from cryptography.hazmat.primitives import ciphers, padding

        algorithm = TripleDES(key) if self == TRIPLE_DES else ciphers.algorithms.AES(key)
        if 8 * len(iv) != algorithm.block_size:
            raise malformed("cipher's IV", "one block")
        return ciphers.Cipher(algorithm, ciphers.modes.CBC(iv)), padding.PKCS7(algorithm.block_size)


def _run(stage: Any, data: bytes) -> bytes:
    return bytes(stage.update(data) + stage.finalize())


AES_256 = Cipher("AES-256-CBC", "2.16.840.1.101.3.4.1.42", 32)
TRIPLE_DES = Cipher("DES-EDE3-CBC", "1.2.840.113549.3.7", 24)  # what `openssl req` 3.0 writes
CIPHERS = (
    Cipher("AES-128-CBC", "2.16.840.1.101.3.4.1.2", 16),
    Cipher("AES-192-CBC", "2.16.840.1.101.3.4.1.22", 24),
    AES_256,
    TRIPLE_DES,
)
