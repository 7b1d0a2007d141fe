"""The subcommands that work on keys."""

import os
from argparse import Namespace
from contextlib import nullcontext, suppress

from .. import (
    HybridSigningKey,
    HybridVerifyKey,
    InvalidSignature,
    PrivateKey,
    PublicKey,
    SigningKey,
    VerifyKey,
    dump_key,
    get_curve,
)
from .._keyfiles.files import LOCKABLE_FORMATS
from .._keyfiles.text import decode_base64, decode_text
from .._keys.kinds import KIND_OF, KINDS, Private
from .files import STANDARD, check_paths, open_input, read_at_most, rereadable, show, write
from .loading import check_files, load, load_as
from .passwords import get_password

_LONGEST_SIGNATURE_FILE = 1 << 16


def keygen(options: Namespace) -> None:
    curve, password = get_curve(options.curve), None
    check_files(options)
    [kind] = (kind for kind in KINDS if curve in kind.curves and kind.is_hybrid == options.hybrid)
    key = kind.private.generate(curve)
    if options.encrypt or options.password_file is not None:
        if options.format not in LOCKABLE_FORMATS:
            what = "a JWK" if options.format == "jwk" else "a key of age"
            raise ValueError(f"{what} cannot be locked with a password; use --format pem or der")
        password = get_password(options.password_file, "Password for the new key: ", confirm=True)
    data = dump_key(key, options.format, password=password)
    write(options.output, data, force=options.force, private=True)


def pubkey(options: Namespace) -> None:
    check_files(options, options.key)
    key = load(options.key, options)
    public = key.public_key() if isinstance(key, Private) else key
    write(options.output, dump_key(public, options.format), force=options.force)


def derive(options: Namespace) -> None:
    if options.raw and (options.info is not None or options.length is not None):
        raise ValueError("--raw gives the bare secret, so it takes neither --info nor --length")
    check_files(options, options.key, options.peer)
    peer, key = load_as((PublicKey,), options.peer), load_as((PrivateKey,), options.key, options)
    if options.raw:
        secret = key.exchange(peer)
    else:
        length = 32 if options.length is None else options.length
        secret = key.derive_key(peer, info=os.fsencode(options.info or ""), length=length)
    write(options.output, f"{secret.hex()}\n".encode(), force=options.force, private=True)


def _signing_options(key: SigningKey | VerifyKey, options: Namespace) -> dict[str, object]:
    context = os.fsencode(options.context)
    if not KIND_OF[type(key)].is_hybrid:
        return {"context": context, "prehash": options.prehash}
    if options.prehash:
        raise ValueError("a hybrid key always signs a file's hash, so it takes no --prehash")
    return {"context": context}


def sign(options: Namespace) -> None:
    check_files(options, options.key, options.file)
    with open_input(options.file) as file:
        key = load_as((SigningKey, HybridSigningKey), options.key, options)
        chosen = _signing_options(key, options)
        is_read_twice = isinstance(key, SigningKey) and not options.prehash
        with rereadable(file) if is_read_twice else nullcontext(file) as message:
            signature = key.sign(message, **chosen)
    write(options.output, signature, force=options.force)


def _decode_signature(data: bytes, key: VerifyKey | HybridVerifyKey) -> bytes:
    """Raw bytes, hex and base64 all differ in length, so none is taken for another."""
    size = key._signature_size
    if len(data) == size:
        return data
    if len(data) <= _LONGEST_SIGNATURE_FILE:
        text = "".join(decode_text(data).split())
        with suppress(ValueError):
            signature = bytes.fromhex(text) if len(text) == 2 * size else decode_base64(text)
            if len(signature) == size:
                return signature
    raise InvalidSignature(
        f"the signature is too {'long' if len(data) > size else 'short'}: on {key.curve.name} "
        f"this key's must be {size} bytes, raw or in hex or base64"
    )


def verify(options: Namespace) -> None:
    check_paths([options.public, options.file, options.signature], STANDARD, force=False)
    key = load_as((VerifyKey, HybridVerifyKey), options.public)
    chosen = _signing_options(key, options)
    signature = read_at_most(options.signature, _LONGEST_SIGNATURE_FILE)
    with open_input(options.file) as file:
        key.verify(_decode_signature(signature, key), file, **chosen)
    show("The signature is valid.")
