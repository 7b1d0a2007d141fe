"""The ASN.1 types of key files, for pyasn1."""

from contextlib import suppress
from typing import Any

from pyasn1.codec.ber import decoder
from pyasn1.codec.der.encoder import encode as encode_der
from pyasn1.codec.native.decoder import decode as from_python
from pyasn1.error import SubstrateUnderrunError
from pyasn1.type import univ
from pyasn1.type.namedtype import NamedType, NamedTypes, OptionalNamedType
from pyasn1.type.tag import Tag, tagClassContext, tagFormatSimple

from .._base.errors import InvalidKey
from .errors import damaged, malformed

_LONGEST = 1 << 16  # far above any key, and pyasn1 is slow
_DEEPEST = 12


def _sequence(optional: dict[str, Any] | None = None, **required: Any) -> Any:
    fields = [NamedType(*field) for field in required.items()]
    fields += [OptionalNamedType(*field) for field in (optional or {}).items()]
    return univ.Sequence(componentType=NamedTypes(*fields))


def _implicit(number: int, spec: Any) -> Any:
    return spec.subtype(implicitTag=Tag(tagClassContext, tagFormatSimple, number))


def _explicit(number: int, spec: Any) -> Any:
    return spec.subtype(explicitTag=Tag(tagClassContext, tagFormatSimple, number))


SEQUENCE, NULL = b"\x30", b"\x05\x00"
INTEGER, OCTETS, OID = univ.Integer(), univ.OctetString(), univ.ObjectIdentifier()
ANY_SEQUENCE = univ.SequenceOf(componentType=univ.Any())
ALGORITHM = _sequence(oid=OID, optional={"parameters": univ.Any()})

# RFC 5280 and RFC 5958
PUBLIC_KEY = _sequence(algorithm=ALGORITHM, key=univ.BitString())
PRIVATE_KEY = _sequence(
    version=univ.Integer(),
    algorithm=ALGORITHM,
    key=OCTETS,
    optional={
        "attributes": _implicit(0, univ.SetOf(componentType=univ.Any())),
        # The explicit tag that ring used to write is, in BER, this string in constructed form.
        "public": _implicit(1, univ.BitString()),
    },
)
LOCKED_KEY = _sequence(algorithm=ALGORITHM, ciphertext=OCTETS)

# RFC 5915, in which Erlang writes its Edwards keys
EC_PRIVATE_KEY = _sequence(
    version=univ.Integer(),
    key=OCTETS,
    optional={"parameters": _explicit(0, univ.Any()), "public": _explicit(1, univ.BitString())},
)

# RFC 8018 and RFC 7914
PBES2 = _sequence(kdf=ALGORITHM, cipher=univ.Any())
PBKDF2 = _sequence(
    salt=OCTETS, rounds=univ.Integer(), optional={"length": univ.Integer(), "prf": ALGORITHM}
)
SCRYPT = _sequence(salt=OCTETS, n=INTEGER, r=INTEGER, p=INTEGER, optional={"length": INTEGER})


class _ItemDecoder(decoder.SingleItemDecoder):  # type: ignore[misc]
    """pyasn1 recurses, and its own limit on the depth is too much for a thread's small stack."""

    def __call__(self, *arguments: Any, depth: int = 0, **options: Any) -> Any:
        if depth > _DEEPEST:
            raise RecursionError
        return super().__call__(*arguments, depth=depth + 1, **options)


class _StreamDecoder(decoder.StreamingDecoder):  # type: ignore[misc]
    SINGLE_ITEM_DECODER = _ItemDecoder


class _Decoder(decoder.Decoder):  # type: ignore[misc]
    STREAMING_DECODER = _StreamDecoder


def _decode(data: bytes, spec: Any) -> Any:
    return _Decoder()(data[:_LONGEST], asn1Spec=spec)


def fields_of(data: bytes) -> tuple[list[bytes], bytes]:
    """The encoded fields of a file's outer sequence, and the bytes after that sequence. Only here
    can a file prove to be cut short: within a sequence that is whole, a fault is the writer's."""
    if len(data.rstrip()) > _LONGEST:
        raise InvalidKey("the DER encoding is above 64 KiB, so it is no key")
    try:
        fields, rest = _decode(data, ANY_SEQUENCE)
        return [bytes(field) for field in fields], rest.strip()
    except SubstrateUnderrunError:
        raise damaged("DER encoding") from None
    except Exception:  # pyasn1 raises built-in errors too, and its messages show the input
        raise malformed("DER encoding", "a sequence of fields") from None


def is_whole_sequence(data: bytes) -> bool:
    if data.startswith(SEQUENCE):
        with suppress(InvalidKey):
            fields, rest = fields_of(data)
            return len(fields) > 1 and not rest
    return False


def decode(data: bytes, spec: Any) -> Any:
    with suppress(Exception):
        value, rest = _decode(data, spec)
        if not rest.strip() and value.isValue and value.isSameTypeWith(spec):
            return value
    raise malformed("DER encoding", "the fields of RFC 8410, which `openssl pkey` writes")


def encode(value: object, spec: Any) -> bytes:
    """`value` is in Python's own types, with a dict for a sequence."""
    return bytes(encode_der(from_python(value, asn1Spec=spec)))


def encoded_parameters(algorithm: Any) -> bytes:
    return bytes(algorithm["parameters"]) if algorithm["parameters"].isValue else b""


def parameters(algorithm: Any, spec: Any) -> Any:
    return decode(encoded_parameters(algorithm), spec)


def oid_of(algorithm: Any) -> str:
    return str(algorithm["oid"])


def leading_oid(algorithm: bytes) -> str:
    """The OID of an encoded algorithm, read alone: OpenSSL writes some parameters as invalid
    BER."""
    with suppress(Exception):
        return str(_decode(algorithm[2 + max(algorithm[1] - 0x80, 0) :], OID)[0])
    raise malformed("algorithm", "an OID")


def bit_string(data: bytes) -> str:
    return "".join(f"{byte:08b}" for byte in data)


def bytes_of(bits: Any) -> bytes:
    if len(bits) % 8:
        raise malformed("public key", "a whole number of bytes")
    return bytes(bits.asOctets())
