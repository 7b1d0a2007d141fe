"""Mutates key files for a number of seconds, and prints those that raise a wrong error."""

import functools
import random
import sys
import time
from unittest.mock import patch

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from mont256 import EDWARDS25519, M506, InvalidKey, PrivateKey, SigningKey, dump_key, load_key
from mont256._keyfiles import pbes2, pem
from saved_keys import PASSWORD

PIECES = [
    b"\x30\x80",
    b"\0\0",
    b"\xff" * 9,
    b"\x88",
    b"\x24\x80",
    b"\x03\x00",
    b"\xa1\x00",
    b"[",
    b"-----",
]


@functools.cache
def samples():
    """By name, bytes to mutate and the function that then makes a file of them."""
    key, signer = (
        PrivateKey.from_bytes(M506, bytes(64)),
        SigningKey.from_bytes(EDWARDS25519, bytes(32)),
    )
    theirs = Ed25519PrivateKey.from_private_bytes(bytes(32))
    with patch.object(pbes2, "_ROUNDS", 1), patch("os.urandom", bytes):
        locked = dump_key(key, "der", password=PASSWORD)
        ssh = theirs.private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.OpenSSH,
            serialization.NoEncryption(),
        )
    version_2 = b"\x30\x57\x02\x01\x01" + dump_key(signer, "der")[5:]
    version_2 += b"\xa0\x02\x30\x00\xa1\x23\x03\x21\x00" + bytes(signer.public_key())
    files = {
        "private DER": dump_key(key, "der"),
        "version 2": version_2,
        "public DER": dump_key(signer.public_key(), "der"),
        "locked": locked,
        "PEM": dump_key(key),
        "UTF-16": dump_key(signer).decode().encode("utf-16"),
        "JWK": dump_key(signer, "jwk"),
        "OpenSSH public": theirs.public_key().public_bytes(
            serialization.Encoding.OpenSSH, serialization.PublicFormat.OpenSSH
        ),
    }
    body = pem.block_at(ssh.decode(), 0)[0].decode()
    found = {name: (data, bytes) for name, data in files.items()}
    found["OpenSSH private"] = body, functools.partial(pem.write, "OPENSSH PRIVATE KEY")
    for data, wrap in found.values():
        load_key(wrap(data), password=PASSWORD)
    return found


def mutate(data, rng):
    for _ in range(rng.randint(1, 3)):
        at, other = (rng.randint(0, len(data)) for _ in range(2))
        pieces = [b"", rng.randbytes(1), bytes([rng.randrange(49)]), data[other : other + 9]]
        piece = rng.choice([*pieces, rng.choice(PIECES)])
        data = data[:at] + piece + data[at + rng.choice([0, 1, len(piece), len(piece)]) :]
    return data


def main(seconds):
    rng, end, tried, faults = random.Random(), time.monotonic() + seconds, 0, {}
    while time.monotonic() < end:
        for data, wrap in samples().values():
            variant, tried = wrap(mutate(data, rng)), tried + 1
            try:
                load_key(variant, password=PASSWORD)
            except InvalidKey:
                pass
            except Exception as error:
                faults.setdefault(repr(error)[:60], variant.hex())
    print(f"{tried} files, {len(faults)} kinds of fault", *faults.items(), sep="\n")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main(float(sys.argv[1])))
