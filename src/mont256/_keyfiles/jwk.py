"""JSON Web Keys, as in RFC 8037."""

import base64
import json
import re
from functools import partial
from typing import Any

from .._base.errors import InvalidKey
from .._keys.kinds import Key, Kind, Private
from .algorithms import Reader, algorithms_in
from .errors import NIST, damaged, foreign, malformed, quoted
from .text import decode_base64

START = r"""\{(?=\s*["'/])"""
NO_KEY = 'the JSON is no key; expected a JWK, which has a member "kty"'

BY_CRV = {x.kind.name(x.curve): x for x in algorithms_in("jwk")}
_FOREIGN = {"RSA": "RSA", "oct": "symmetric"}
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*"?|[][{}]', re.DOTALL)
_DEEPEST = 32


def write(key: Key, kind: Kind) -> bytes:
    parts = {"x": key.public_key(), "d": key} if isinstance(key, Private) else {"x": key}
    members = {"kty": "OKP", "crv": kind.name(key.curve)}
    for name, part in parts.items():
        members[name] = base64.urlsafe_b64encode(bytes(part)).decode().rstrip("=")
    return json.dumps(members).encode() + b"\n"


def object_at(text: str, start: int) -> tuple[dict[str, Any], int]:
    """The JSON object that starts there, and where it ends."""
    end = _end_of_object(text, start)
    try:
        # Not strict, since escaped line ends in strings have become true ones by now.
        return json.loads(text[start:end], strict=False), end
    except ValueError:
        raise malformed("JSON", "double quotes, no comments and no comma before a brace") from None


def keys_in(members: dict[str, Any]) -> list[Reader]:
    """A reader for each key of a JWK, or of a JWK set."""
    is_set = "kty" not in members and isinstance(members.get("keys"), list)
    keys = members["keys"] or [None] if is_set else [members]
    return [partial(_read_members, key) for key in keys]


def _end_of_object(text: str, start: int) -> int:
    """Python's parser recurses, so the depth is bounded first, for threads with small stacks."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text, start):
        depth += (token[0] in "{[") - (token[0] in "}]")
        if depth == 0:
            return token.end()
        if depth > _DEEPEST:
            raise malformed("JSON", f"at most {_DEEPEST} levels of brackets")
    raise damaged("JSON")


def _read_members(members: Any) -> Key:
    kty = members.get("kty") if isinstance(members, dict) else None
    if not isinstance(kty, str):
        raise InvalidKey(NO_KEY)
    is_known = isinstance(crv := members.get("crv"), str) and crv in BY_CRV
    if kty == "EC" and is_known:
        raise InvalidKey(f'the JWK is on {crv}, so its "kty" must be "OKP", not "EC"')
    if kty == "EC":
        is_nist = str(crv).startswith(("P-", "secp"))
        raise foreign(NIST if is_nist else f"EC, on a curve whose name is {quoted(crv)}")
    if kty != "OKP":
        raise foreign(_FOREIGN.get(kty) or f"that of kty {quoted(kty)}")
    if not is_known:
        raise InvalidKey(f'the JWK\'s "crv" is {quoted(crv)}; expected one such as Ed25519 or m506')
    if "d" not in members:
        return BY_CRV[crv].public_key(_member(members, "x"))
    public = _member(members, "x") if "x" in members else None
    return BY_CRV[crv].private_key(_member(members, "d"), public)


def _member(members: dict[str, Any], name: str) -> bytes:
    value = members.get(name)
    try:
        if isinstance(value, str):
            return decode_base64(value)
    except ValueError:
        pass
    raise InvalidKey(f'the JWK\'s "{name}" is missing or damaged; expected a string of base64url')
