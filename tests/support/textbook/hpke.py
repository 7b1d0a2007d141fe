"""RFC 9180 and our KEMs, step by step, over chords and tangents. ML-KEM is `cryptography`'s."""

import hashlib
import hmac
from typing import Any, NamedTuple

from cryptography.hazmat.primitives.asymmetric import mlkem
from cryptography.hazmat.primitives.ciphers.aead import AESGCM, ChaCha20Poly1305

from mont256.reference._cubic import Cubic

_KEM_IDS = {"curve25519": 0x20, "curve448": 0x21, "mlkem768-curve25519": 0x647A}
_KDF_IDS = {"sha256": 1, "sha384": 2, "sha512": 3}
_AEADS: dict[str, tuple[int, int, Any]] = {
    "aes128gcm": (1, 16, AESGCM),
    "aes256gcm": (2, 32, AESGCM),
    "chacha20poly1305": (3, 32, ChaCha20Poly1305),
}


def _two_bytes(n: int) -> bytes:
    return n.to_bytes(2, "big")


def _kem_id(name: str) -> bytes:
    return _two_bytes(_KEM_IDS[name]) if name in _KEM_IDS else bytes(2) + name.encode() + bytes(1)


class _Kdf(NamedTuple):
    hash: str
    suite_id: bytes

    def extract(self, salt: bytes, label: bytes, ikm: bytes) -> bytes:
        return hmac.digest(salt, b"HPKE-v1" + self.suite_id + label + ikm, self.hash)

    def expand(self, prk: bytes, label: bytes, info: bytes, length: int = 0) -> bytes:
        length = length or len(prk)
        info = _two_bytes(length) + b"HPKE-v1" + self.suite_id + label + info
        blocks = [b""]
        while len(b"".join(blocks)) < length:
            blocks.append(hmac.digest(prk, blocks[-1] + info + bytes([len(blocks)]), self.hash))
        return b"".join(blocks)[:length]


class Dh(NamedTuple):
    """The function of RFC 7748, on a Montgomery or an ephemeral curve."""

    name: str
    cubic: Cubic
    cofactor: int
    base_x: int

    @property
    def size(self) -> int:
        return (self.cubic.p.bit_length() + 7) // 8

    @property
    def hash(self) -> str:
        return "sha256" if self.name == "curve25519" else "sha512"

    def exchange(self, private: bytes, public: bytes) -> bytes:
        top = 1 << self.cubic.p.bit_length() - 1
        k = (int.from_bytes(private, "little") % top + top) // self.cofactor * self.cofactor
        x = self.cubic.multiply(k, int.from_bytes(public, "little") % (2 * top))
        return (x or 0).to_bytes(self.size, "little")

    def public_key(self, private: bytes) -> bytes:
        return self.exchange(private, self.base_x.to_bytes(self.size, "little"))


class DhKem:
    def __init__(self, dh: Dh) -> None:
        self.dh, self.name = dh, dh.name
        self._kdf = _Kdf(dh.hash, b"KEM" + _kem_id(dh.name))

    def derive_private_key(self, ikm: bytes) -> bytes:
        return self._kdf.expand(self._kdf.extract(b"", b"dkp_prk", ikm), b"sk", b"", self.dh.size)

    def decapsulate(self, private: bytes, encapsulated: bytes, sender: bytes = b"") -> bytes:
        exchanged = b"".join(self.dh.exchange(private, x) for x in (encapsulated, sender) if x)
        context = encapsulated + self.dh.public_key(private) + sender
        prk = self._kdf.extract(b"", b"eae_prk", exchanged)
        return self._kdf.expand(prk, b"shared_secret", context)


class HybridKem:
    def __init__(self, dh: Dh) -> None:
        self.dh, self._is_x_wing = dh, dh.name == "curve25519"
        self.name = f"mlkem{768 if self._is_x_wing else 1024}-{dh.name}"

    def _expand(self, seed: bytes) -> tuple[Any, bytes]:
        expanded = hashlib.shake_256(seed).digest(64 + self.dh.size)
        kind = mlkem.MLKEM768PrivateKey if self._is_x_wing else mlkem.MLKEM1024PrivateKey
        return kind.from_seed_bytes(expanded[:64]), expanded[64:]

    def public_key(self, seed: bytes) -> bytes:
        lattice, private = self._expand(seed)
        return bytes(lattice.public_key().public_bytes_raw()) + self.dh.public_key(private)

    def decapsulate(self, seed: bytes, encapsulated: bytes) -> bytes:
        lattice, private = self._expand(seed)
        ciphertext, ephemeral = encapsulated[: -self.dh.size], encapsulated[-self.dh.size :]
        secrets = lattice.decapsulate(ciphertext) + self.dh.exchange(private, ephemeral)
        label = bytes.fromhex("5c2e2f2f5e5c") if self._is_x_wing else self.name.encode()
        return hashlib.sha3_256(secrets + ephemeral + self.dh.public_key(private) + label).digest()


class Context:
    """The key schedule. Encryption is deterministic, so `seal` serves to check both directions."""

    def __init__(
        self,
        kem: DhKem | HybridKem,
        shared_secret: bytes,
        *,
        info: bytes = b"",
        kdf: str = "",
        aead: str = "chacha20poly1305",
        has_sender: bool = False,
        psk: bytes = b"",
        psk_id: bytes = b"",
    ) -> None:
        kdf, (aead_id, key_size, cipher) = kdf or kem.dh.hash, _AEADS[aead]
        ids = _kem_id(kem.name) + _two_bytes(_KDF_IDS[kdf]) + _two_bytes(aead_id)
        self._kdf = hkdf = _Kdf(kdf, b"HPKE" + ids)
        context = bytes([2 * has_sender + bool(psk)]) + hkdf.extract(b"", b"psk_id_hash", psk_id)
        context += hkdf.extract(b"", b"info_hash", info)
        secret = hkdf.extract(shared_secret, b"secret", psk)
        self._cipher = cipher(hkdf.expand(secret, b"key", context, key_size))
        self._nonce = int.from_bytes(hkdf.expand(secret, b"base_nonce", context, 12), "big")
        self._exporter = hkdf.expand(secret, b"exp", context)

    def seal(self, number: int, plaintext: bytes, aad: bytes = b"") -> bytes:
        nonce = (self._nonce ^ number).to_bytes(12, "big")
        return bytes(self._cipher.encrypt(nonce, plaintext, aad))

    def export(self, context: bytes, length: int) -> bytes:
        return self._kdf.expand(self._exporter, b"sec", context, length)
