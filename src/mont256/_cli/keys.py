"""The subcommands that work on keys."""

import os
from argparse import Namespace
from contextlib import nullcontext, suppress
from typing import TypeVar

from .. import (
    EdwardsCurve,
    InvalidKey,
    InvalidSignature,
    PrivateKey,
    PublicKey,
    SigningKey,
    VerifyKey,
    dump_key,
    get_curve,
    load_key,
)
from .._base.errors import PasswordNeeded
from .._keyfiles.files import LOCKABLE_FORMATS, MAX_BYTES
from .._keyfiles.text import decode_base64, decode_text
from .._keys.kinds import KIND_OF, KINDS, AnyCurve, Key, Private, describe
from .files import STANDARD, check_paths, open_input, read_at_most, rereadable, show, write
from .passwords import get_password

Wanted = TypeVar("Wanted", PrivateKey, PublicKey, SigningKey, VerifyKey)

_LONGEST_SIGNATURE_FILE = 4096
_TO_PUBLIC = "`mont256 pubkey` writes the public key of a private one"


def _load(path: str, options: Namespace | None) -> Key:
    """Without options, it asks for no password."""
    data = read_at_most(path, MAX_BYTES)
    try:
        try:
            return load_key(data)
        except PasswordNeeded:
            if options is None:
                raise InvalidKey(
                    f"this is a locked private key; expected a public one. {_TO_PUBLIC}"
                ) from None
        password = get_password(options.password_file, f"Password for {path!r}: ")
        return load_key(data, password=password)
    except InvalidKey as error:
        raise InvalidKey(f"{path!r}: {error}") from None


def _load_as(kind: type[Wanted], path: str, options: Namespace | None = None) -> Wanted:
    key = _load(path, options)
    if isinstance(key, kind):
        return key
    way_out = "Key agreement takes a Montgomery curve, and signatures an Edwards curve"
    if (found := KIND_OF[type(key)]) is KIND_OF[kind]:
        way_out = _TO_PUBLIC if kind is found.public else "Use the file that `mont256 keygen` wrote"
    elif found.is_hybrid:
        way_out = "A hybrid key is for encryption alone; make another key without --hybrid"
    what = f"{describe(type(key))} on {key.curve.name}"
    raise InvalidKey(f"{path!r} is {what}; expected {describe(kind)}. {way_out}")


def _check(options: Namespace, *inputs: str) -> None:
    password_file = [] if options.password_file is None else [options.password_file]
    check_paths([*inputs, *password_file], options.output, options.force)


def _generate(curve: AnyCurve, hybrid: bool) -> Private:
    for kind in KINDS:
        if curve in kind.curves and kind.is_hybrid == hybrid:
            key: Private = kind.private.generate(curve)
            return key
    raise ValueError(f"a hybrid key does not sign; use --curve {curve._montgomery.name}")


def keygen(options: Namespace) -> None:
    curve, password = get_curve(options.curve), None
    _check(options)
    key = _generate(curve, options.hybrid)
    if options.encrypt or options.password_file is not None:
        if options.format not in LOCKABLE_FORMATS:
            what = "a JWK" if options.format == "jwk" else "a key of age"
            raise ValueError(f"{what} cannot be locked with a password; use --format pem or der")
        password = get_password(options.password_file, "Password for the new key: ", confirm=True)
    data = dump_key(key, options.format, password=password)
    write(options.output, data, force=options.force, private=True)


def pubkey(options: Namespace) -> None:
    _check(options, options.key)
    key = _load(options.key, options)
    public = key.public_key() if isinstance(key, Private) else key
    write(options.output, dump_key(public, options.format), force=options.force)


def derive(options: Namespace) -> None:
    if options.raw and (options.info is not None or options.length is not None):
        raise ValueError("--raw gives the bare secret, so it takes neither --info nor --length")
    _check(options, options.key, options.peer)
    peer, key = _load_as(PublicKey, options.peer), _load_as(PrivateKey, options.key, options)
    if options.raw:
        secret = key.exchange(peer)
    else:
        length = 32 if options.length is None else options.length
        secret = key.derive_key(peer, info=os.fsencode(options.info or ""), length=length)
    write(options.output, f"{secret.hex()}\n".encode(), force=options.force, private=True)


def sign(options: Namespace) -> None:
    _check(options, options.key, options.file)
    with open_input(options.file) as file:
        key = _load_as(SigningKey, options.key, options)
        context = os.fsencode(options.context)
        with nullcontext(file) if options.prehash else rereadable(file) as message:
            signature = key.sign(message, context=context, prehash=options.prehash)
    write(options.output, signature, force=options.force)


def _decode_signature(data: bytes, curve: EdwardsCurve) -> bytes:
    """Raw bytes, hex and base64 all differ in length, so none is taken for another."""
    size = 2 * curve.point_size
    if len(data) == size:
        return data
    if len(data) <= _LONGEST_SIGNATURE_FILE:
        text = "".join(decode_text(data).split())
        with suppress(ValueError):
            signature = bytes.fromhex(text) if len(text) == 2 * size else decode_base64(text)
            if len(signature) == size:
                return signature
    raise InvalidSignature(
        f"the signature is too {'long' if len(data) > size else 'short'}: on {curve.name} it must "
        f"be {size} bytes, raw or in hex or base64"
    )


def verify(options: Namespace) -> None:
    check_paths([options.public, options.file, options.signature], STANDARD, force=False)
    key = _load_as(VerifyKey, options.public)
    signature = read_at_most(options.signature, _LONGEST_SIGNATURE_FILE)
    with open_input(options.file) as file:
        signature = _decode_signature(signature, key.curve)
        key.verify(signature, file, context=os.fsencode(options.context), prehash=options.prehash)
    show("The signature is valid.")
