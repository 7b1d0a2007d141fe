"""Private keys under a password: PBES2 of RFC 8018."""

import hashlib
import os
from collections.abc import Callable
from functools import partial
from typing import Any

from .._base.errors import InvalidKey
from . import asn1, cbc
from .errors import malformed, password_needed, quoted

_ROUNDS, _MOST_ROUNDS = 600_000, 10_000_000
# scrypt takes 128 r n bytes, and time in proportion to r n p. These limits allow a few seconds.
_MOST_SCRYPT_BYTES, _MOST_SCRYPT_WORK, _MOST_SCRYPT_RP = 1 << 28, 1 << 24, 1 << 13
_SALT_BYTES = _IV_BYTES = 16

_PBES2, _PBKDF2 = "1.2.840.113549.1.5.13", "1.2.840.113549.1.5.12"
_SCRYPT = "1.3.6.1.4.1.11591.4.11"
_HMAC_SHA_1, _HMAC_SHA_256 = "1.2.840.113549.2.7", "1.2.840.113549.2.9"
_HASHES = {
    _HMAC_SHA_1: "sha1",
    "1.2.840.113549.2.8": "sha224",
    _HMAC_SHA_256: "sha256",
    "1.2.840.113549.2.10": "sha384",
    "1.2.840.113549.2.11": "sha512",
    "1.2.840.113549.2.12": "sha512_224",
    "1.2.840.113549.2.13": "sha512_256",
}
_BY_OID = {cipher.oid: cipher for cipher in cbc.CIPHERS}
_OLD_METHODS = {
    "1.2.840.113549.1.5": "the old PBES1, whose cipher is DES or RC2",
    "1.2.840.113549.1.12.1": "the old method of PKCS#12, whose cipher is 3DES, RC2 or RC4",
}
_OTHER_CIPHERS = {  # by their OIDs or arcs
    **{
        f"2.16.840.1.101.3.4.1.{20 * size + number}": f"AES-{128 + 64 * size}-{mode}"
        for size in range(3)
        for number, mode in enumerate(
            ["ECB", "CBC", "OFB", "CFB", "wrap", "GCM", "CCM", "wrap-pad"], 1
        )
    },
    "1.2.410.200046.1.1": "ARIA",
    "1.2.392.200011.61.1.1.1": "Camellia",
    "0.3.4401.5.3.1.9": "Camellia",
    "1.2.156.10197.1.104": "SM4",
    "1.2.840.113549.3.2": "RC2",
    "1.3.14.3.2.7": "DES",
}


def lock(plain: bytes, password: bytes) -> bytes:
    salt, iv = os.urandom(_SALT_BYTES), os.urandom(_IV_BYTES)
    key = hashlib.pbkdf2_hmac("sha256", password, salt, _ROUNDS, cbc.AES_256.key_bytes)
    ciphertext = cbc.AES_256.encrypt(key, iv, plain)

    kdf = {"salt": salt, "rounds": _ROUNDS, "prf": {"oid": _HMAC_SHA_256, "parameters": asn1.NULL}}
    cipher = {"oid": cbc.AES_256.oid, "parameters": asn1.encode(iv, asn1.OCTETS)}
    scheme = {
        "kdf": {"oid": _PBKDF2, "parameters": asn1.encode(kdf, asn1.PBKDF2)},
        "cipher": asn1.encode(cipher, asn1.ALGORITHM),
    }
    algorithm = {"oid": _PBES2, "parameters": asn1.encode(scheme, asn1.PBES2)}
    return asn1.encode({"algorithm": algorithm, "ciphertext": ciphertext}, asn1.LOCKED_KEY)


def _one_of(algorithm: Any, *known: str) -> str:
    if (oid := asn1.oid_of(algorithm)) not in known:
        method = _OLD_METHODS.get(oid.rpartition(".")[0], f"the method of OID {quoted(oid)}")
        raise InvalidKey(
            f"the key is locked with {method}; expected PBKDF2 or scrypt, "
            "and AES-CBC, to which `openssl pkcs8 -topk8` converts it"
        )
    return oid


def _cipher(oid: str) -> cbc.Cipher:
    if oid in _BY_OID:
        return _BY_OID[oid]
    name = _OTHER_CIPHERS.get(oid) or _OTHER_CIPHERS.get(oid.rpartition(".")[0])
    raise InvalidKey(
        f"the key is locked with the cipher {name or f'of OID {quoted(oid)}'}; expected AES-CBC, "
        "to which `openssl pkcs8 -topk8` converts it"
    )


def _pbkdf2(algorithm: Any, size: int) -> Callable[[bytes], bytes]:
    kdf = asn1.parameters(algorithm, asn1.PBKDF2)
    prf = _one_of(kdf["prf"], *_HASHES) if kdf["prf"].isValue else _HMAC_SHA_1
    if not 1 <= (rounds := int(kdf["rounds"])) <= _MOST_ROUNDS:
        raise InvalidKey(f"the rounds of PBKDF2 must be from 1 to {_MOST_ROUNDS:,}; lock it anew")
    salt = bytes(kdf["salt"])
    return lambda password: hashlib.pbkdf2_hmac(_HASHES[prf], password, salt, rounds, size)


def _scrypt(algorithm: Any, size: int) -> Callable[[bytes], bytes]:
    kdf = asn1.parameters(algorithm, asn1.SCRYPT)
    salt, n, r, p = bytes(kdf["salt"]), int(kdf["n"]), int(kdf["r"]), int(kdf["p"])
    if min(n - 1, r, p) < 1 or n & n - 1 or n.bit_length() > 16 * r:
        raise malformed("cost of scrypt", "the parameters that RFC 7914 allows")
    if 128 * r * n > _MOST_SCRYPT_BYTES or r * n * p > _MOST_SCRYPT_WORK or r * p > _MOST_SCRYPT_RP:
        raise InvalidKey(
            "the key asks scrypt for more than 256 MiB of memory, or for too much time; "
            "lock it anew at a lower cost, with the tool that wrote it"
        )
    limit = 2 * _MOST_SCRYPT_BYTES  # OpenSSL also counts its working blocks
    return partial(hashlib.scrypt, salt=salt, n=n, r=r, p=p, maxmem=limit, dklen=size)


def unlock(data: bytes, password: bytes | None) -> bytes:
    locked = asn1.decode(data, asn1.LOCKED_KEY)
    _one_of(locked["algorithm"], _PBES2)
    scheme = asn1.parameters(locked["algorithm"], asn1.PBES2)
    read_kdf = _scrypt if _one_of(scheme["kdf"], _PBKDF2, _SCRYPT) == _SCRYPT else _pbkdf2
    cipher = _cipher(asn1.leading_oid(bytes(scheme["cipher"])))
    derive = read_kdf(scheme["kdf"], cipher.key_bytes)
    if password is None:
        raise password_needed()
    iv = bytes(asn1.parameters(asn1.decode(bytes(scheme["cipher"]), asn1.ALGORITHM), asn1.OCTETS))
    return cipher.decrypt(derive(password), iv, bytes(locked["ciphertext"]))
