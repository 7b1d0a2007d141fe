"""What the benchmarks time. A suite gives labelled workloads, and its docstring is their title."""

import io
import operator
import os
import random
import runpy
import shutil
import subprocess
import sysconfig
from collections.abc import Callable
from functools import partial
from hashlib import sha512
from itertools import accumulate, repeat
from pathlib import Path
from tempfile import TemporaryDirectory
from types import SimpleNamespace
from typing import Any, NamedTuple

import nacl.bindings as sodium
from cryptography.cobblestone import Cobblestone256Decryptor, Cobblestone256Encryptor
from cryptography.hazmat.primitives import hpke as their_hpke
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, mlkem, x448, x25519

import mont256
from mont256 import (
    CURVE448,
    CURVE25519,
    DECAF506,
    E521,
    EDWARDS448,
    EDWARDS25519,
    M506,
    M510,
    M521,
    RISTRETTO255,
    Element,
    HybridPrivateKey,
    HybridSigningKey,
    PrivateKey,
    PublicKey,
    Scalar,
    SigningKey,
    _native,
    batch,
    ephemeral,
    files,
    hpke,
)

YARDSTICK = "cryptography X448 exchange"
PEERS = "cryptography", "PyNaCl", "age"
MAIN_CURVES = M506, M521, CURVE448, CURVE25519
SIGNING_CURVES = M506.edwards, E521, EDWARDS448, EDWARDS25519
M_511 = {
    "p": 2**511 - 187,
    "A": 530438,
    "order": 2**508 + 10724754759635747624044531514068121842070756627434833028965540808827675062043,
    "cofactor": 8,
    "base_u": 5,
}
MESSAGE, DST = bytes(64), b"benchmark"

new_x448, new_x25519 = x448.X448PrivateKey.generate, x25519.X25519PrivateKey.generate
new_p521 = partial(ec.generate_private_key, ec.SECP521R1())


class Workload(NamedTuple):
    call: Callable[[], object]
    items: int = 1  # the time is given for one of these


Workloads = dict[str, Workload]


def one(function: Callable[..., object], *arguments: object, **options: object) -> Workload:
    return Workload(partial(function, *arguments, **options))


def many(
    items: int, function: Callable[..., object], *arguments: object, **options: object
) -> Workload:
    return Workload(partial(function, *arguments, **options), items)


def yardstick() -> Workload:
    return one(new_x448().exchange, new_x448().public_key())


def _exchange(curve: mont256.MontgomeryCurve | mont256.EphemeralCurve) -> Workload:
    return one(PrivateKey.generate(curve).exchange, PrivateKey.generate(curve).public_key())


def exchange() -> Workloads:
    """One exchange"""
    return {curve.name: _exchange(curve) for curve in mont256.montgomery_curves()} | {
        "cryptography X25519": one(new_x25519().exchange, new_x25519().public_key()),
        "cryptography P-521": one(new_p521().exchange, ec.ECDH(), new_p521().public_key()),
        "PyNaCl X25519": one(sodium.crypto_scalarmult, *sodium.crypto_box_keypair()[::-1]),
    }


def keygen() -> Workloads:
    """A key pair, to the public key's bytes"""

    def key_pair(curve: mont256.MontgomeryCurve) -> bytes:
        return PrivateKey.generate(curve).public_key().to_bytes()

    return {curve.name: one(key_pair, curve) for curve in MAIN_CURVES} | {
        "cryptography X25519": one(lambda: new_x25519().public_key().public_bytes_raw()),
        "cryptography X448": one(lambda: new_x448().public_key().public_bytes_raw()),
        "PyNaCl X25519": one(sodium.crypto_box_keypair),
    }


def _public_key_and_exchange(curve: mont256.MontgomeryCurve) -> Workload:
    key, u = PrivateKey.generate(curve), bytes(PrivateKey.generate(curve).public_key())
    return one(lambda: (_native.public_key(key), _native.exchange(key, u, None)))


def encryption() -> Workloads:
    """HPKE on 1 KiB"""
    text, workloads = bytes(1024), {}
    for curve in M506, CURVE25519:
        plain = PrivateKey.generate(curve)
        for label, key in (
            (curve.name, plain),
            (f"{curve.name} hybrid", HybridPrivateKey.generate(curve)),
        ):
            sealed = hpke.seal(public := key.public_key(), text)
            workloads[f"{label}, `seal`"] = one(hpke.seal, public, text)
            workloads[f"{label}, `unseal`"] = one(hpke.unseal, key, sealed)
    x_wing = their_hpke.MLKEM768X25519PrivateKey(mlkem.MLKEM768PrivateKey.generate(), new_x25519())
    for label, kem, key in [
        ("X25519", their_hpke.KEM.X25519, new_x25519()),
        ("X-Wing", their_hpke.KEM.MLKEM768_X25519, x_wing),
    ]:
        suite = their_hpke.Suite(kem, their_hpke.KDF.HKDF_SHA256, their_hpke.AEAD.CHACHA20_POLY1305)
        sealed = suite.encrypt(text, public := key.public_key())
        workloads[f"cryptography {label}, encrypt"] = one(suite.encrypt, text, public)
        workloads[f"cryptography {label}, decrypt"] = one(suite.decrypt, sealed, key)
    # These come before ML-KEM, which takes twice as long if ChaCha20 was the last vector code.
    for curve in M506, CURVE25519:
        workloads[f"{curve.name}, the curve's part of `seal`"] = _public_key_and_exchange(curve)
        workloads[f"{curve.name}, the curve's part of `unseal`"] = _exchange(curve)
    for level in 768, 1024:
        key = getattr(mlkem, f"MLKEM{level}PrivateKey").generate()
        _, sent = (public := key.public_key()).encapsulate()
        workloads[f"cryptography ML-KEM-{level} alone, encapsulate"] = one(public.encapsulate)
        workloads[f"cryptography ML-KEM-{level} alone, decapsulate"] = one(key.decapsulate, sent)
    return workloads


def short_calls() -> Workloads:
    """What the interface adds"""
    key, k = PrivateKey.generate(M506), Scalar.random(M506)
    peer, element = key.public_key(), k * DECAF506.generator
    signer, text = SigningKey.generate(EDWARDS25519), bytes(256 * 1024)
    return {
        "m506, `exchange`": one(key.exchange, peer),
        "m506, `derive_key`": one(key.derive_key, peer),
        "m506, `PublicKey.from_bytes`": one(PublicKey.from_bytes, M506, bytes(peer)),
        "m506, `Scalar * Scalar`": one(operator.mul, k, k + 1),
        "decaf506, `Element + Element`": one(operator.add, element, -element),
        "edwards25519, signing 256 KiB": one(signer.sign, text),
        "two passes of `hashlib.sha512` over it": one(lambda: [sha512(text), sha512(text)]),
    }


def age_plugin() -> Workloads:
    """The plugin for age, from its start to its exit"""
    command = [
        Path(sysconfig.get_path("scripts"), "age-plugin-mont256"),
        "--age-plugin=recipient-v1",
    ]
    recipient = mont256.dump_key(HybridPrivateKey.generate(M506).public_key(), "age")
    talk = b"-> add-recipient %s\n-> wrap-file-key\n%s\n-> done\n\n-> ok\n\n" % (
        recipient,
        b"A" * 22,
    )
    return {"m506 hybrid, one file": one(subprocess.check_output, command, input=talk)}


def large_files() -> Workloads:
    """Each MiB of a large file"""
    key, piece, count = HybridPrivateKey.generate(M506), os.urandom(1 << 20), 64
    bare_key, public = os.urandom(32), key.public_key()

    def encrypt(sink: Any) -> None:
        with files.writer(sink, public) as out:
            for _ in range(count):
                out.write(piece)

    def encrypt_bare(sink: Any) -> None:
        cipher = Cobblestone256Encryptor(bare_key, b"")
        for _ in range(count):
            sink.write(cipher.update(piece))
        sink.write(cipher.finalize())

    def decrypt(data: bytes) -> None:
        with files.reader(io.BytesIO(data), key) as source:
            while source.read(len(piece)):
                pass

    def decrypt_bare(data: bytes) -> None:
        cipher, source = Cobblestone256Decryptor(bare_key, b""), io.BytesIO(data)
        while sealed := source.read(len(piece)):
            cipher.update(sealed)
        cipher.finalize()

    encrypt(ours := io.BytesIO())
    encrypt_bare(bare := io.BytesIO())
    nowhere = SimpleNamespace(write=len)
    return {
        "m506 hybrid, `files.writer`": many(count, encrypt, nowhere),
        "m506 hybrid, `files.reader`": many(count, decrypt, ours.getvalue()),
        "cryptography Cobblestone-256, encrypt": many(count, encrypt_bare, nowhere),
        "cryptography Cobblestone-256, decrypt": many(count, decrypt_bare, bare.getvalue()),
    }


def file_commands() -> Workloads:
    """Each MiB of a file of 512, through a command"""
    folder, count = TemporaryDirectory(), 512
    ours = Path(sysconfig.get_path("scripts"), "mont256")

    def run(*command: object) -> None:
        subprocess.run(command, cwd=folder.name, stdout=subprocess.DEVNULL, check=True)

    with Path(folder.name, "text").open("wb") as file:
        file.writelines(repeat(os.urandom(1 << 20), count))
    keys = {
        "m506": (HybridPrivateKey.generate(M506), "pem"),
        "age": (PrivateKey.generate(CURVE25519), "age"),
    }
    for name, (key, format) in keys.items():
        Path(folder.name, f"{name}.key").write_bytes(mont256.dump_key(key, format))
        Path(folder.name, f"{name}.pub").write_bytes(mont256.dump_key(key.public_key(), format))
    run(ours, "encrypt", "-r", "m506.pub", "text", "-o", "ours")
    commands = {
        "m506 hybrid, `mont256 encrypt`": (ours, "encrypt", "-r", "m506.pub", "text"),
        "m506 hybrid, `mont256 decrypt`": (ours, "decrypt", "m506.key", "ours"),
    }
    if shutil.which("age"):
        run("age", "-R", "age.pub", "-o", "theirs", "text")
        commands["age X25519, encrypt"] = "age", "-R", "age.pub", "text"
        commands["age X25519, decrypt"] = "age", "-d", "-i", "age.key", "theirs"
    return {label: many(count, run, *command) for label, command in commands.items()}


def _signers() -> dict[str, Any]:
    return {curve.name: SigningKey.generate(curve) for curve in SIGNING_CURVES} | {
        "m506-edwards hybrid": HybridSigningKey.generate(M506.edwards),
        "cryptography Ed25519": ed25519.Ed25519PrivateKey.generate(),
        "cryptography Ed448": ed448.Ed448PrivateKey.generate(),
    }


def sign() -> Workloads:
    """Signing 64 bytes"""
    return {label: one(signer.sign, MESSAGE) for label, signer in _signers().items()} | {
        "PyNaCl Ed25519": one(sodium.crypto_sign, MESSAGE, sodium.crypto_sign_keypair()[1])
    }


def verify() -> Workloads:
    """Verifying"""
    public, secret = sodium.crypto_sign_keypair()
    singles = {
        label: one(signer.public_key().verify, signer.sign(MESSAGE), MESSAGE)
        for label, signer in _signers().items()
    }
    return singles | {
        "PyNaCl Ed25519": one(sodium.crypto_sign_open, sodium.crypto_sign(MESSAGE, secret), public)
    }


def verify_many() -> Workloads:
    """Each signature in `verify_many`"""

    def signatures(curve: mont256.EdwardsCurve, count: int, bad: int = 0) -> Workload:
        keys = [SigningKey.generate(curve) for _ in range(count)]
        forged = set(random.Random(0).sample(range(count), bad))
        items = [
            (key.public_key(), key.sign(b"" if i in forged else MESSAGE), MESSAGE)
            for i, key in enumerate(keys)
        ]
        return many(count, mont256.verify_many, items)

    return {
        "m506-edwards, 256": signatures(M506.edwards, 256),
        "edwards25519, 256": signatures(EDWARDS25519, 256),
        "edwards25519, 1,000 with 1% bad": signatures(EDWARDS25519, 1000, bad=10),
        "edwards25519, 256 that are all bad": signatures(EDWARDS25519, 256, bad=256),
    }


def multiply() -> Workloads:
    """Points and elements"""
    workloads = {}
    for owner in *SIGNING_CURVES, DECAF506:
        k, point = Scalar.random(owner), Scalar.random(owner) * owner.generator
        workloads[f"{owner.name}, `Scalar * P`"] = one(point.__mul__, k)
    for group in DECAF506, RISTRETTO255:
        element = mont256.hash_to_group(group, MESSAGE, dst=DST)
        workloads |= {
            f"{group.name}, `hash_to_group`": one(mont256.hash_to_group, group, MESSAGE, dst=DST),
            f"{group.name}, decoding": one(Element.from_bytes, group, bytes(element)),
            f"{group.name}, `precomputed`": one(element.precomputed),
            f"{group.name}, `Scalar * P` after it": one(
                element.precomputed().__mul__, Scalar.random(group)
            ),
        }
    return workloads


def precomputed() -> Workloads:
    """With precomputed keys and points"""
    workloads = {}
    for curve, group in (M506, DECAF506), (CURVE25519, RISTRETTO255):
        key, signer = PrivateKey.generate(curve), SigningKey.generate(curve.edwards)
        peer, verifier = key.public_key().precomputed(), signer.public_key().precomputed()
        items = [(verifier, signer.sign(text), text) for text in map(os.urandom, [64] * 256)]
        scalars = [Scalar.random(group) for _ in range(2)]
        bases = [(k * group.generator).precomputed() for k in scalars]
        workloads |= {
            f"{curve.name}, `precomputed`": one(key.public_key().precomputed),
            f"{curve.name}, exchange": one(key.exchange, peer),
            f"{curve.name}, `seal` on 1 KiB": one(hpke.seal, peer, bytes(1024)),
            f"{curve.edwards.name}, verifying": one(verifier.verify, *items[0][1:]),
            f"{curve.edwards.name}, each of 256 by one key": many(256, mont256.verify_many, items),
            f"{group.name}, `multiscalar` of two": one(mont256.multiscalar, scalars, bases),
        }
    return workloads


def bulk() -> Workloads:
    """Each of 512 elements"""
    workloads = {}
    for group in DECAF506, RISTRETTO255:
        scalars = [Scalar.random(group) for _ in range(512)]
        elements = list(accumulate(repeat(scalars[0] * group.generator, 512)))
        packed = [b"".join(map(bytes, column)) for column in (scalars, elements)]
        calls = {
            "`multiscalar_vartime`": partial(mont256.multiscalar_vartime, scalars, elements),
            "`multiscalar`": partial(mont256.multiscalar, scalars, elements),
            "`batch.multiply`": partial(batch.multiply, group, *packed),
            "`batch.hash_to_group`": partial(batch.hash_to_group, group, [MESSAGE] * 512, dst=DST),
            "`batch.decode`": partial(batch.decode, group, packed[1]),
            "`batch.encode`": partial(batch.encode, elements),
            "`batch.invert`": partial(batch.invert, scalars),
        }
        workloads |= {f"{group.name}, {name}": many(512, call) for name, call in calls.items()}
    return workloads


def intersection() -> Workloads:
    """Each item in the private intersection of two sets of 100,000"""
    example = runpy.run_path(str(Path(__file__).parent.parent / "examples/set_intersection.py"))
    sets = example["overlapping_sets"](100_000)
    return {"ristretto255, both sides": many(100_000, example["intersect"], RISTRETTO255, *sets)}


def _rows(curve: mont256.MontgomeryCurve, rows: int, threads: int = 1) -> Workload:
    scalars, us = (os.urandom(rows * curve.key_size) for _ in range(2))
    return many(rows, batch.scalarmult, curve, scalars, us, threads=threads)


def batches() -> Workloads:
    """A row in a batch of 256"""
    workloads = {f"{curve.name}, `scalarmult`": _rows(curve, 256) for curve in MAIN_CURVES}
    for curve in MAIN_CURVES:
        scalars = os.urandom(256 * curve.key_size)
        workloads[f"{curve.name}, `public_keys`"] = many(256, batch.public_keys, curve, scalars)
    return workloads


def growth() -> Workloads:
    """A row on curve25519, as the batch grows"""
    return {f"{rows:,} rows": _rows(CURVE25519, rows) for rows in (10**4, 10**5, 10**6)}


def threads() -> Workloads:
    """A row on m506, in a batch of 1,024"""
    return {f"`threads={count}`": _rows(M506, 1024, count) for count in (1, 2)}


def ephemeral_curves() -> Workloads:
    """Twist-secure ephemeral curves"""

    def search(bits: int, seeds: int) -> Workload:
        return many(
            seeds, lambda: [ephemeral.generate(bits, seed=bytes([n]) * 32) for n in range(seeds)]
        )

    curve = ephemeral.generate(128, seed=bytes(32))
    return {
        "`generate`, 128 bits, mean of 100 seeds": search(128, 100),
        "`generate`, 256 bits, mean of 30 seeds": search(256, 30),
        "`reconstruct`, 128 bits": one(
            ephemeral.reconstruct, 128, seed=curve.seed, hint=curve.hint
        ),
        "exchange, 128 bits": _exchange(curve),
        "exchange, 256 bits": _exchange(ephemeral.generate(256, seed=bytes(32))),
        "exchange, 128 bits, cofactor 4": _exchange(ephemeral.generate(128, cofactor=4)),
    }


def own_curves() -> Workloads:
    """Curves from `define_curve`"""

    def like(curve: mont256.MontgomeryCurve, A: int, base_u: int) -> mont256.MontgomeryCurve:
        sizes = {"p": curve.p, "order": curve.order, "cofactor": curve.cofactor}
        return mont256.define_curve(**sizes, A=A, base_u=base_u)

    def define_anew() -> None:
        mont256.define_curve(**M_511 | {"base_u": next(bases)})

    m511 = mont256.define_curve(**M_511)
    bases = (point.coordinates()[0] for point in accumulate(repeat(2 * m511.generator)))
    signer = SigningKey.generate(m511.edwards)
    # With p = 1 mod 4, to negate A and u gives the same group.
    wide = like(M510, -M510.A, -M510.base_u)
    return {
        "m510, exchange": _exchange(M510),
        "m510 with another base, exchange": _exchange(
            like(M510, M510.A, (2 * M510.generator).coordinates()[0])
        ),
        "m510 with -A, exchange": _exchange(wide),
        "m510, a row in a batch": _rows(M510, 64),
        "m510 with -A, a row in a batch": _rows(wide, 64),
        "M-511, exchange": _exchange(m511),
        "M-511, signing": one(signer.sign, MESSAGE),
        "M-511, verifying": one(signer.public_key().verify, signer.sign(MESSAGE), MESSAGE),
        "M-511, `define_curve`": one(define_anew),
    }


_SINGLE = exchange, keygen, encryption, short_calls, age_plugin, sign, verify, multiply, precomputed
_MANY = large_files, file_commands, verify_many, bulk, intersection, batches, growth, threads
SUITES = {suite.__name__: suite for suite in (*_SINGLE, *_MANY, ephemeral_curves, own_curves)}
