"""Finding the keys in a file, whatever their formats."""

import re
from functools import partial
from typing import Any

from .._base.errors import InvalidKey
from .._keys.kinds import AnyCurve, Key
from . import age, asn1, bare, dek_info, der, jwk, openssh, others, pem
from .algorithms import Reader, the_one_key
from .errors import quoted
from .text import decode_text, split_comments

Expected = tuple[AnyCurve, type[Key]]  # what a bare key does not say of itself

_KEY = re.compile(
    rf"(?P<pem>{pem.BEGIN})|{openssh.PUBLIC_KEY}|(?P<age>{age.WORD})|(?P<json>{jwk.START})"
    rf"|(?P<other>{others.KEY})",
    re.MULTILINE,
)
_REMARK = re.compile(r"([ \t]+#.*)?")  # after a key, on its line


def read_jwk(members: dict[str, Any]) -> Key:
    return the_one_key(jwk.keys_in(members))


def read_key(data: bytes | str, password: bytes | None, expected: Expected | None) -> Key:
    if isinstance(data, bytes) and (data.startswith(openssh.MAGIC) or der.is_der(data)):
        return _read_binary(data, password, "the DER encoding")
    text, comments = split_comments(data if isinstance(data, str) else decode_text(data))
    if expected and (key := bare.read(text, *expected)):
        return key
    readers, other_blocks = _gather(text, password)
    if readers := readers or other_blocks[:1]:
        return the_one_key(readers)
    is_commented = '"kty"' in comments or any(not x["json"] for x in _KEY.finditer(comments))
    raise InvalidKey(others.IN_A_COMMENT if is_commented else others.describe(data, text.strip()))


def _gather(text: str, password: bytes | None) -> tuple[list[Reader], list[Reader]]:
    """The keys, and the blocks that are labelled as something else, such as certificates.

    Each key is passed over whole, so that nothing inside it counts as another.
    """
    keys: list[Reader] = []
    other_blocks: list[Reader] = []
    end, last_jwk = 0, text.rfind('"kty"')
    while found := _KEY.search(text, end):
        before, end, comment = text[end : found.start()], found.end(), _REMARK
        if found["pem"]:
            block, end = pem.block_at(text, found.start())
            kind = keys if "KEY" in block.label.replace(" ", "") else other_blocks
            kind.append(partial(_read_block, block, password))
        elif found["ssh"]:
            keys.append(partial(openssh.read_public, found["ssh"]))
            comment = openssh.comment_pattern(before)
        elif found["age"]:
            keys.append(partial(age.read, found["age"].rstrip(".")))
        elif found["other"]:
            keys.append(partial(others.refuse, found["other"]))
        elif found.start() < last_jwk:
            members, end = jwk.object_at(text, found.start())
            keys += jwk.keys_in(members)
        else:
            continue
        end = comment.match(text, end).end()  # type: ignore[union-attr]
    return keys, other_blocks


def _read_block(block: pem.Block, password: bytes | None) -> Key:
    data = block.decode()
    if header := block.lock:
        data = dek_info.unlock(header, data, password)
    return _read_binary(data, password, f"the PEM block labelled {quoted(block.label)}")


def _read_binary(data: bytes, password: bytes | None, what: str) -> Key:
    if data.startswith(openssh.MAGIC):
        return openssh.read_private(data, password)
    if data.startswith(asn1.SEQUENCE) and (key := der.read(data, password)):
        return key
    raise InvalidKey(
        f"{what} holds no key in a known form; "
        "expected PKCS#8, SubjectPublicKeyInfo or OpenSSH's format"
    )
