"""Prints known-answers.json, from the gmpy2 reference alone."""

import hashlib
import hmac
import json
import sys
from pathlib import Path
from typing import Any

sys.path += [str(Path(__file__).parents[1] / folder) for folder in ("src/native", "tests/support")]

from mont256.reference._cubic import Cubic
from textbook import elligator as _elligator
from textbook import ephemeral as _ephemeral
from textbook import files as _files
from textbook import hpke as _hpke
from textbook.composite import Composite
from textbook.eddsa import EdDSA
from textbook.families import FAMILIES, derive_family
from textbook.groups import Decaf
from textbook.parameters import Edwards, Family
from textbook.points import EdwardsGroup, MontgomeryGroup, Point, birational, isogeny

MESSAGE, CONTEXT, DST = b"abc", b"context", b"mont256 known answers"
SALT, INFO = b"salt", b"info"
GROUPS = {"decaf506": "m506", "decaf521": "m521"}
# p, A, order, cofactor and base_u: M-221, and a toy curve for each other choice of a and the sign.
CUSTOM = [
    (2**221 - 3, 117050, 2**218 + 438651314700378199859927091142747, 8, 4),
    (263, 5, 73, 4, 4),
    (269, 6, 37, 8, 4),
    (263, 167, 37, 8, 3),
]


def _arbitrary(label: str, size: int) -> bytes:
    return hashlib.shake_256(label.encode()).digest(size)


def _encryption(
    kem: _hpke.DhKem | _hpke.HybridKem, private: bytes, sent: bytes
) -> dict[str, bytes]:
    context = _hpke.Context(kem, secret := kem.decapsulate(private, sent), info=INFO)
    return {
        "decapsulate": secret,
        "ciphertext": context.seal(0, MESSAGE),
        "export": context.export(CONTEXT, 32),
    }


def _dh(family: Family) -> _hpke.Dh:
    cubic = Cubic(family.p, family.A, 1, 0)
    return _hpke.Dh(family.name, cubic, family.cofactor, family.generator[0])


def _hybrid(family: Family) -> dict[str, str]:
    """ML-KEM decapsulates any bytes, and has no other input that is free of randomness."""
    kem = _hpke.HybridKem(dh := _dh(family))
    seed, other = _arbitrary(f"{kem.name} seed", 32), _arbitrary(f"{kem.name} peer", dh.size)
    sent = bytes(1088 if dh.name == "curve25519" else 1568) + dh.public_key(other)
    answers = {
        "seed": seed,
        "sha256_of_public": hashlib.sha256(kem.public_key(seed)).digest(),
        "peer": dh.public_key(other),
        **_encryption(kem, seed, sent),
    }
    return {name: value.hex() for name, value in answers.items()}


def _agreement(dh: _hpke.Dh) -> dict[str, str]:
    label, size, kem = dh.name, dh.size, _hpke.DhKem(dh)
    private, other = _arbitrary(f"{label} private", size), _arbitrary(f"{label} peer", size)
    public, peer = dh.public_key(private), dh.public_key(other)
    secret = dh.exchange(private, peer)
    info = b"mont256 key\0" + label.encode() + b"\0" + min(public, peer) + max(public, peer) + INFO
    key = hmac.digest(hmac.digest(SALT, secret, "sha512"), info + b"\1", "sha512")[:32]
    answers = {
        "private": private,
        "public": public,
        "peer": peer,
        "exchange": secret,
        "derive_key": key,
        # On a toy curve, the key is too short to serve as ikm.
        **({"derive_private_key": kem.derive_private_key(private)} if len(private) >= 16 else {}),
        **_encryption(kem, private, peer),
    }
    return {name: value.hex() for name, value in answers.items()}


def _hashes(family: Family, curve: Edwards | None) -> dict[str, list[str]]:
    answers = {}
    for name, count in ("hash_to_curve", 2), ("encode_to_curve", 1):
        point: Point = _elligator.sum_of_maps(family, MESSAGE, DST, count)
        if curve is not None:
            point = (birational if curve is family.edwards else isogeny)(family).to_edwards(point)
        group = MontgomeryGroup(family) if curve is None else EdwardsGroup(family, curve)
        answers[name] = [hex(n) for n in group.multiply(family.cofactor, point) or ()]
    return answers


def _montgomery(family: Family) -> dict[str, Any]:
    cubic, bits = Cubic(family.p, family.A, 1, 0), family.p.bit_length()
    representative = _arbitrary(f"{family.name} representative", (bits + 7) // 8)
    u, _ = _elligator.elligator(family, int.from_bytes(representative, "little") % (1 << bits - 1))
    revealed = cubic.multiply(family.cofactor * pow(family.cofactor, -1, family.order), u) or 0
    return {
        **_agreement(_dh(family)),
        "representative": representative.hex(),
        "reveal": revealed.to_bytes(len(representative), "little").hex(),
        **_hashes(family, None),
    }


def _edwards(family: Family, curve: Edwards) -> dict[str, Any]:
    scheme = EdDSA(family, curve)
    seed = _arbitrary(f"{curve.name} seed", scheme.size)
    return {
        "seed": seed.hex(),
        "public": scheme.public_key(seed).hex(),
        "sign": scheme.sign(seed, MESSAGE).hex(),
        "sign_with_context_and_prehash": scheme.sign(seed, MESSAGE, CONTEXT, prehash=True).hex(),
        **_hashes(family, curve),
    }


def _hybrid_signature(family: Family, curve: Edwards) -> dict[str, str]:
    """ML-DSA's part is random, so this has only what it signs."""
    scheme = Composite(family, curve)
    private = _arbitrary(f"{curve.name} hybrid seeds", 32 + scheme.eddsa.size)
    signed = scheme.to_be_signed(MESSAGE, CONTEXT)
    answers = {
        "private": private,
        "sha256_of_public": hashlib.sha256(scheme.public_key(private)).digest(),
        "signed": signed,
        "eddsa_part": scheme.eddsa.sign(private[32:], signed),
    }
    return {name: value.hex() for name, value in answers.items()}


def _file(family: Family, is_hybrid: bool) -> dict[str, str]:
    dh = _dh(family)
    kem = _hpke.HybridKem(dh) if is_hybrid else _hpke.DhKem(dh)
    private = _arbitrary(f"{family.name} file", 32 if is_hybrid else dh.size)
    sent = bytes(1568 * is_hybrid) + dh.public_key(_arbitrary("file peer", dh.size))
    key, salt = _arbitrary("file key", 32), _arbitrary("file salt", 24)
    header = _files.header([_files.entry(kem, private, sent, key)])
    whole = header + _files.body(header, key, salt, INFO, MESSAGE)
    return {"private": private.hex(), "file_key": key.hex(), "file": whole.hex()}


def _group(family: Family) -> dict[str, Any]:
    group = Decaf(family, family.isogenous)
    size = group.element_size
    uniform = _elligator.expand(family, MESSAGE, DST, 2 * size)
    scalar = int.from_bytes(_elligator.expand(family, MESSAGE, DST, size + 16), "little")
    return {
        "multiples": [group.encode(group.multiply(2 * k, group.generator)).hex() for k in range(4)],
        "hash_to_group": group.encode(group.from_uniform_bytes(uniform)).hex(),
        "hash_to_scalar": (scalar % family.order).to_bytes(size, "little").hex(),
    }


def _ephemeral_curve(
    bits: int, twist_secure: bool, friendly: bool, cofactor: int
) -> dict[str, Any]:
    seed = _arbitrary("ephemeral seed", 32)
    found: dict[str, Any] = _ephemeral.generate(bits, seed, twist_secure, friendly, cofactor)
    terms = (0, *found["coefficients"]) if cofactor == 1 else (*found["coefficients"], 1, 0)
    numbers = found["p"], *found["coefficients"], found["base_x"]
    text = b"".join(n.to_bytes((bits + 3) // 4, "little") for n in numbers)
    name = "ephemeral-" + hashlib.shake_256(text).hexdigest(32)
    return {
        "name": name,
        "security_bits": bits,
        "seed": seed.hex(),
        "twist_secure": twist_secure,
        "montgomery_friendly": friendly,
        "cofactor": cofactor,
        "hint": found["hint"].hex(),
        **{key: hex(found[key]) for key in ("p", "order", "base_x")},
        "coefficients": list(map(hex, found["coefficients"])),
        **_agreement(_hpke.Dh(name, Cubic(found["p"], *terms), cofactor, found["base_x"])),
    }


def _custom(parameters: tuple[int, int, int, int, int]) -> dict[str, Any]:
    family = derive_family(*parameters)
    names = "p", "A", "order", "cofactor", "base_u"
    answers = {
        "parameters": dict(zip(names, map(hex, parameters), strict=True)),
        "name": family.name,
        "generator": list(map(hex, family.generator)),
        **_montgomery(family),
    }
    for role, curve in ("edwards", family.edwards), ("isogenous_edwards", family.isogenous):
        answers[role] = {
            "d": hex(EdwardsGroup(family, curve).d),
            "generator": list(map(hex, curve.generator)),
            **_edwards(family, curve),
        }
    return answers


def _joint_seed() -> dict[str, str]:
    first, second = _arbitrary("first nonce", 32), _arbitrary("second nonce", 32)
    return {
        "first_nonce": first.hex(),
        "second_nonce": second.hex(),
        "commitment": hashlib.shake_256(b"mont256 commit\0" + first).hexdigest(64),
        "seed": hashlib.shake_256(b"mont256 seed\0" + first + second).hexdigest(64),
    }


def known_answers() -> dict[str, Any]:
    families = {family.name: family for family in FAMILIES}
    options = (
        (80, True, False, 1),
        (80, True, True, 4),
        (128, False, True, 1),
        (128, False, False, 4),
    )
    return {
        "about": "From mont256's gmpy2 reference. Integers begin with 0x; other hex is bytes.",
        "message": MESSAGE.hex(),
        "context": CONTEXT.hex(),
        "dst": DST.hex(),
        "salt": SALT.hex(),
        "info": INFO.hex(),
        "joint_seed": _joint_seed(),
        "montgomery": {name: _montgomery(family) for name, family in families.items()},
        "hybrid": {name: _hybrid(family) for name, family in families.items()},
        "edwards": {c.name: _edwards(f, c) for f in FAMILIES for c in (f.edwards, f.isogenous)},
        "hybrid_signatures": {
            c.name: _hybrid_signature(f, c) for f in FAMILIES for c in (f.edwards, f.isogenous)
        },
        "files": {
            "m506": _file(families["m506"], False),
            "mlkem1024-m506": _file(families["m506"], True),
        },
        "groups": {name: _group(families[family]) for name, family in GROUPS.items()},
        "custom": list(map(_custom, CUSTOM)),
        "ephemeral": [_ephemeral_curve(*row) for row in options],
    }


if __name__ == "__main__":
    print(json.dumps(known_answers(), indent=1))
