"""PKCS#8 and SubjectPublicKeyInfo, as in RFC 8410 and X-Wing's draft, and other tools' variants."""

from typing import Any

from .._base.errors import InvalidKey
from .._keys.kinds import AGREEMENT, Key, Kind, Private
from . import asn1, pbes2
from .algorithms import Algorithm, algorithms_in
from .errors import CERTIFICATE, NIST, WRONG_PASSWORD, foreign, malformed, quoted

BY_OID = {x.kind.oid(x.curve): x for x in algorithms_in("der")}

_INTEGER, _BITS, _OCTETS, _OID, _SEQUENCE = 0x02, 0x03, 0x04, 0x06, 0x30
_EC = "1.2.840.10045.2.1"  # whose parameters name the curve
_PKCS_7_ARC = "1.2.840.113549.1.7."
_NIST_AND_SEC_ARCS = "1.2.840.10045.3.", "1.3.132.0."
_FOREIGN = {
    "1.2.840.113549.1.1.1": "RSA",
    "1.2.840.113549.1.1.10": "RSA-PSS",
    "1.2.840.10040.4.1": "DSA",
    "1.2.840.113549.1.3.1": "finite-field DH",
    "1.2.840.10046.2.1": "finite-field DH",
    **{f"2.16.840.1.101.3.4.3.{n}": "ML-DSA alone" for n in (17, 18, 19)},
    **{f"2.16.840.1.101.3.4.4.{n}": "ML-KEM" for n in (1, 2, 3)},
}


def write(key: Key, kind: Kind) -> bytes:
    algorithm = {"oid": kind.oid(key.curve)}
    if not isinstance(key, Private):
        fields = {"algorithm": algorithm, "key": asn1.bit_string(key.to_bytes())}
        return asn1.encode(fields, asn1.PUBLIC_KEY)
    raw = key.to_bytes()
    wrapped = raw if kind.is_hybrid else asn1.encode(raw, asn1.OCTETS)
    return asn1.encode({"version": 0, "algorithm": algorithm, "key": wrapped}, asn1.PRIVATE_KEY)


def is_der(data: bytes) -> bool:
    """Whether the data is a whole sequence, or begins as one and holds the OID of a curve. A
    damaged file still holds that OID, and a raw key does not."""
    oids = (asn1.encode(oid, asn1.OID) for oid in BY_OID)
    return data.startswith(asn1.SEQUENCE) and (
        asn1.is_whole_sequence(data) or any(oid in data for oid in oids)
    )


def read(data: bytes, password: bytes | None) -> Key | None:
    """The key, or None for an unknown structure. The types of the outer fields tell which it is."""
    fields, rest = asn1.fields_of(data)
    shape = tuple(field[0] for field in fields if field)
    _refuse_other_structures(shape, fields)
    if rest:
        raise InvalidKey(
            "the DER encoding is whole, but what follows it is not blank; split the file"
        )
    if shape == (_SEQUENCE, _BITS):
        return _read_public(asn1.decode(data, asn1.PUBLIC_KEY))
    if shape[:3] == (_INTEGER, _SEQUENCE, _OCTETS):
        return _read_private(asn1.decode(data, asn1.PRIVATE_KEY))
    if shape == (_SEQUENCE, _OCTETS):
        plain = pbes2.unlock(data, password)
        try:
            info = asn1.decode(plain, asn1.PRIVATE_KEY)
        except InvalidKey:
            raise InvalidKey(WRONG_PASSWORD) from None
        return _read_private(info)
    if shape[:2] == (_INTEGER, _OCTETS):
        return _read_ec_private(data, None)
    return None


def _refuse_other_structures(shape: tuple[int, ...], fields: list[bytes]) -> None:
    if shape == (_SEQUENCE, _SEQUENCE, _BITS):
        raise InvalidKey(CERTIFICATE)
    is_versioned = shape[:2] == (_INTEGER, _SEQUENCE) and _OCTETS not in shape
    if is_versioned and int(asn1.decode(fields[0], asn1.INTEGER)) == 3:
        raise InvalidKey("this looks like PKCS#12; `openssl pkcs12 -nocerts` extracts its key")
    if shape[:1] == (_OID,) and str(asn1.decode(fields[0], asn1.OID)).startswith(_PKCS_7_ARC):
        raise InvalidKey(
            "this is PKCS#7, not a key; `openssl pkcs7 -print_certs` lists its contents"
        )
    if shape[:2] == (_INTEGER, _INTEGER) and (algorithm := _algorithm_of_integers(fields)):
        raise foreign(algorithm)


def _algorithm_of_integers(fields: list[bytes]) -> str | None:
    """The forms that are older than PKCS#8 have no OID, and only their numbers tell them apart."""
    first, second = (int(asn1.decode(field, asn1.INTEGER)) for field in fields[:2])
    if first in (0, 1):  # a private key's version
        return {6: "DSA", 9: "RSA", 10: "RSA"}.get(len(fields))
    if len(fields) == 2 and 0 < second < 1 << 64 < first:  # a generator or a public exponent
        return "finite-field DH" if second in (2, 5) else "RSA"
    if len(fields) == 3 and second >> 64 and first % second == 1:  # p, q and g
        return "DSA"
    return None


def _read_public(info: Any) -> Key:
    return _algorithm_of(info["algorithm"]).public_key(asn1.bytes_of(info["key"]))


def _read_private(info: Any) -> Key:
    algorithm, data = _algorithm_of(info["algorithm"]), bytes(info["key"])
    if int(info["version"]) not in (0, 1):
        raise InvalidKey("the PKCS#8 version is unknown; expected version 1 or 2")
    if asn1.oid_of(info["algorithm"]) == _EC:
        data = bytes(_read_ec_private(data, algorithm))
    elif not (algorithm.kind.is_hybrid or _is_of_java_11(info["algorithm"], algorithm, data)):
        data = bytes(asn1.decode(data, asn1.OCTETS))
    return algorithm.private_key(data, _public_in(info))


def _is_of_java_11(identifier: Any, algorithm: Algorithm, data: bytes) -> bool:
    """Java 11 writes NULL parameters, and no inner OCTET STRING. Bytes that begin like an OCTET
    STRING may be a key that is too short, so they are not taken for Java's layout."""
    return (
        algorithm.kind is AGREEMENT
        and asn1.encoded_parameters(identifier) == asn1.NULL
        and len(data) == algorithm.curve._montgomery.key_size
        and not data.startswith(bytes([_OCTETS, len(data) - 2]))
    )


def _read_ec_private(data: bytes, algorithm: Algorithm | None) -> Key:
    info = asn1.decode(data, asn1.EC_PRIVATE_KEY)
    if parameters := asn1.encoded_parameters(info):
        if algorithm not in (None, named := _named_curve(parameters)):
            raise malformed("key, which names two curves,", "one")
        algorithm = named
    if algorithm is None:
        raise InvalidKey("this is an EC private key that does not name its curve; expected PKCS#8")
    return algorithm.private_key(bytes(info["key"]), _public_in(info))


def _public_in(info: Any) -> bytes | None:
    return asn1.bytes_of(info["public"]) if info["public"].isValue else None


def _algorithm_of(identifier: Any) -> Algorithm:
    oid, parameters = asn1.oid_of(identifier), asn1.encoded_parameters(identifier)
    if oid == _EC:
        return _named_curve(parameters)
    if oid not in BY_OID:
        raise foreign(_FOREIGN.get(oid) or f"that of OID {quoted(oid)}")
    if parameters not in (b"", asn1.NULL):
        raise malformed("algorithm", "no parameters, or NULL")
    return BY_OID[oid]


def _named_curve(parameters: bytes) -> Algorithm:
    if parameters[:1] != bytes([_OID]):
        raise foreign("EC, on a curve that has no name")
    if (oid := str(asn1.decode(parameters, asn1.OID))) in BY_OID and not BY_OID[oid].kind.is_hybrid:
        return BY_OID[oid]
    is_nist = oid.startswith(_NIST_AND_SEC_ARCS)
    raise foreign(NIST if is_nist else f"EC, on the curve of OID {quoted(oid)}")
