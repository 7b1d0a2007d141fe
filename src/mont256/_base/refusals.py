"""The error for each cause of failure that the core names. `{}` is the curve or the group."""

from .errors import Error, InvalidKey, InvalidPoint, InvalidScalar, InvalidSignature

_OFF_CURVE = "the encoding is not on {}: no point has this y"
_NOT_CANONICAL = (
    "the encoding is not canonical: on {}, y must be below p, and the sign bit must be clear if "
    "x is 0"
)
_ZERO = (
    "the private key is a multiple of a prime order of {}, so %s would be zero; generate another "
    "key"
)
_ANOTHER_CURVE = "the public key %s; was it made on another curve than {}?"
_NOT_SIGNED = "the signature is not that of this key on this message"

_ERRORS: dict[type[Exception], dict[str, str]] = {
    InvalidKey: {
        "KEY_WIPED": "the key has been wiped and can no longer be used",
        "ZERO_PUBLIC_KEY": _ZERO % "its public key",
        "ZERO_SHARED_SECRET": _ZERO % "the secret",
        "ZERO_SIGNING_SCALAR": "the key's scalar is zero, for which anyone can sign",
        "PEER_OF_SMALL_ORDER": "the public key is a point of small order on {} or its twist, which "
        "would make the shared secret zero; a key from public_key() never is",
        "PEER_OF_SMALL_ORDER on EphemeralCurve": _ANOTHER_CURVE % "is a point of small order",
        "PEER_OUT_OF_RANGE": _ANOTHER_CURVE % "must be from 1 to p - 1",
        "PEER_ON_TWIST": _ANOTHER_CURVE % "is on the twist, which is not secure",
        "KEY_NOT_CANONICAL": f"the verify key is no point: {_NOT_CANONICAL}",
        "KEY_OFF_CURVE": f"the verify key is no point: {_OFF_CURVE}",
        "KEY_OF_SMALL_ORDER": "the verify key is a point of small order on {}, for which anyone "
        "can sign; a key from public_key() never is",
        "REPRESENTATIVE_OF_SMALL_ORDER": "the representative stands for a point of small order on "
        "{}; one from elligator.generate never does",
    },
    InvalidPoint: {
        "POINT_NOT_CANONICAL": _NOT_CANONICAL,
        "POINT_OFF_CURVE": _OFF_CURVE,
        "NO_ELEMENT": "the bytes encode no element of {}; expected the result of "
        "Element.to_bytes(). To hash other bytes to an element, use hash_to_group",
        "NOT_ON_EDWARDS_CURVE": "(x, y) is not on {}: a x^2 + y^2 must be 1 + d x^2 y^2",
        "NOT_ON_MONTGOMERY_CURVE": "(u, v) is not on {}: v^2 must be u^3 + A u^2 + u",
        "U_ON_TWIST": "u is on the twist of {}: u^3 + A u^2 + u must be a square",
        "POINT_AT_INFINITY": "the point at infinity has no coordinates; test is_identity() first",
    },
    InvalidScalar: {
        "SCALAR_TOO_LARGE": "a scalar on {} must be below its order; if your protocol reduces "
        "larger values, use Scalar.reduce",
        "SCALAR_TOO_LARGE on Group": "a scalar on {} must be below its order",
        "ZERO_DIVISOR": "the scalar is zero, which has no inverse",
    },
    InvalidSignature: {
        "MALFORMED_R": "the signature is malformed: its R is not the canonical encoding of a point",
        "MALFORMED_S": "the signature is malformed: its S is not below the order",
        "BAD_SIGNATURE": f"{_NOT_SIGNED}, context and prehash",
        "BAD_SIGNATURE on MontgomeryCurve": _NOT_SIGNED,
        "REFUSED_BY_OPENSSL": "the signature is crafted, and OpenSSL refuses it",
        "XEDDSA_LARGE_S": "the signature is malformed: its S is not below 2^253",
        "XEDDSA_LARGE_KEY": "no signature is valid under this key, as its u is not below p",
        "XEDDSA_KEY_ON_TWIST": "no signature is valid under this key on the twist",
    },
    Error: {
        "FAULT": "the check of a division on {} failed, so this build or this machine is faulty",
        "MESSAGE_CHANGED": "the message changed while it was being signed; sign it when it is "
        "complete",
    },
    OSError: {"NO_RANDOMNESS": "the operating system gave no random bytes"},
    MemoryError: {"OUT_OF_MEMORY": "memory ran out"},
}
_BY_CAUSE = {cause: (kind, text) for kind, row in _ERRORS.items() for cause, text in row.items()}


def refusal(cause: str, owner_class: str, owner_name: str, row: int | None) -> Exception:
    cause = cause.removeprefix("MONT256_")
    kind, text = _BY_CAUSE.get(f"{cause} on {owner_class}") or _BY_CAUSE[cause]
    place = "" if row is None else f"{'peer' if kind is InvalidKey else 'row'} {row}: "
    return kind(place + text.format(owner_name))
