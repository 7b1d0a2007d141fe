"""Loading the keys that a subcommand names, with advice if one is of the wrong kind."""

import os
from argparse import Namespace
from typing import Any

from .. import InvalidKey, load_key
from .._base.errors import PasswordNeeded
from .._keyfiles.files import MAX_BYTES
from .._keys.kinds import KIND_OF, Key, describe
from .files import check_paths, read_at_most
from .passwords import get_password

_TO_PUBLIC = "`mont256 pubkey` writes the public key of a private one"


def check_files(options: Namespace, *inputs: str) -> None:
    password_file = [] if options.password_file is None else [options.password_file]
    check_paths([*inputs, *password_file], options.output, options.force)


def load(path: str, options: Namespace | None) -> Key:
    """The key in a file. If `options` is None, a locked key is refused and no password is asked."""
    if path.startswith("age1") and not os.path.exists(path):
        raise InvalidKey("a key is given by the name of its file, so save this recipient in one")
    if (data := read_at_most(path, MAX_BYTES)).startswith(b"mont256 file v"):
        raise InvalidKey(f"{path!r} is an encrypted file; expected a key, which comes before it")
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


def load_as(roles: tuple[type, ...], path: str, options: Namespace | None = None) -> Any:
    """A key of one of these classes: a plain one, and perhaps the hybrid that goes with it."""
    key = load(path, options)
    if isinstance(key, roles):
        return key
    found, wanted = KIND_OF[type(key)], KIND_OF[roles[0]]
    if found in map(KIND_OF.get, roles):
        is_public = roles[0] is wanted.public
        way_out = _TO_PUBLIC if is_public else "Use the file that `mont256 keygen` wrote"
    elif found.curves == wanted.curves:
        way_out = "A hybrid key is for encryption alone; make another key without --hybrid"
    else:
        way_out = (
            "Key agreement and encryption take a Montgomery curve, and signatures an Edwards curve"
        )
    expected = describe(roles[-1]).replace("hybrid ", "")
    what = f"{describe(type(key))} on {key.curve.name}"
    raise InvalidKey(f"{path!r} is {what}; expected {expected}. {way_out}")
