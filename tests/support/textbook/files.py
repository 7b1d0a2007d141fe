"""The format of encrypted files, and C2SP's chunked encryption with AES-256-GCM."""

import hashlib

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDFExpand

from .hpke import Context

CHUNK = 16 * 1024


def entry(kem, private, encapsulated, key):
    context = Context(kem, kem.decapsulate(private, encapsulated), info=b"mont256 file v1")
    return kem.name.encode(), encapsulated + context.seal(0, key)


def header(entries):
    parts = (bytes([len(name)]) + name + len(x).to_bytes(2, "big") + x for name, x in entries)
    return b"mont256 file v1\n" + len(entries).to_bytes(2, "big") + b"".join(parts)


def body(header, key, salt, info, plaintext):
    label = b"c2sp.org/chunked-encryption@v1+AEAD_AES_256_GCM\0"
    context = label + salt + hashlib.sha512(header).digest() + info
    derived = HKDFExpand(hashes.SHA512(), 32 + 12 + 32, context).derive(key)
    cipher, nonce, parts = AESGCM(derived[:32]), int.from_bytes(derived[32:44], "big"), []
    for i, start in enumerate(range(0, len(plaintext) + 1, CHUNK)):
        parts.append(
            cipher.encrypt((nonce ^ i).to_bytes(12, "big"), plaintext[start:][:CHUNK], None)
        )
    return salt + derived[44:] + b"".join(parts)
