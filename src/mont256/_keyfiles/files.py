"""Reading and writing a key file. The formats are imported on first use."""

from collections.abc import Mapping
from typing import Any, Literal, TypeVar, overload

from .._base.arguments import byte_view, read_bytes, wrong_type
from .._base.errors import CurveMismatch, InvalidKey
from .._base.first_use import IMPORTING
from .._base.hints import Buffer
from .._curves.curves import Curve
from .._curves.registry import is_in_catalog
from .._keys.kinds import KIND_OF, AnyCurve, Key, Private, kind_of

Contents = Buffer | str | Mapping[str, Any]
Password = Buffer | str | None
Wanted = TypeVar("Wanted", bound=Key)

MAX_BYTES = 1 << 20
FORMATS = ("pem", "der", "jwk", "age")
LOCKABLE_FORMATS = ("pem", "der")


@overload
def load_key(
    data: Contents, *, password: Password = None, curve: AnyCurve | None = None, type: type[Wanted]
) -> Wanted: ...
@overload
def load_key(
    data: Contents, *, password: Password = None, curve: AnyCurve | None = None, type: None = None
) -> Key: ...
def load_key(
    data: Contents,
    *,
    password: Password = None,
    curve: AnyCurve | None = None,
    type: type[Any] | None = None,
) -> Key:
    """The one key in the contents of a PEM, DER, JWK, OpenSSH or age file, of at most 1 MiB.

    The key must be on `curve` and of the class `type`, if they are given. With both, it may also be
    bare hex or base64. A JWK may be a dict. A password that is not needed is ignored.
    """
    if curve is not None and not isinstance(curve, Curve):
        raise wrong_type(curve, "the curve", "a curve, such as M506, or None")
    if not any(type is kind for kind in (None, *KIND_OF)):
        raise TypeError("type must be a class of key, such as PrivateKey, or None")
    key = _read(data, _password_bytes(password), curve, type)
    if curve is not None and key.curve is not curve:
        raise CurveMismatch(f"the key is on {key.curve.name}; expected {curve.name}")
    if type is not None and not isinstance(key, type):
        found = key.__class__.__name__
        has_it = isinstance(key, Private) and isinstance(key.public_key(), type)
        advice = f". Load it with type={found}, and call its public_key()" * has_it
        raise InvalidKey(f"the key is a {found}; expected a {type.__name__}{advice}")
    return key


def _read(
    data: Contents, password: bytes | None, curve: AnyCurve | None, kind: type[Key] | None
) -> Key:
    with IMPORTING:
        from .detect import read_jwk, read_key

    if isinstance(data, Mapping):
        return read_jwk(dict(data))
    if isinstance(data, str):
        _check_size(len(data))
    else:
        with byte_view(data, "the contents of a key file") as view:
            _check_size(view.nbytes)
            data = view.tobytes()
    return read_key(data, password, (curve, kind) if curve and kind else None)


def dump_key(
    key: Key,
    format: Literal["pem", "der", "jwk", "age"] = "pem",
    *,
    password: Password = None,
) -> bytes:
    """The contents of a file that holds the key. A password locks a private key in PEM or DER."""
    with IMPORTING:
        from . import age, der, jwk, pbes2, pem

    if (kind := kind_of(key)) is None:
        raise wrong_type(
            key, "the key", "a PrivateKey, PublicKey, SigningKey, VerifyKey or hybrid key"
        )
    if not is_in_catalog(key.curve):
        raise ValueError("a key on an ephemeral or custom curve has no file form; use to_bytes()")
    if format not in FORMATS:
        raise ValueError('format must be "pem", "der", "jwk" or "age"')
    is_private, secret = isinstance(key, Private), _password_bytes(password)
    if secret is not None and (format not in LOCKABLE_FORMATS or not is_private):
        raise ValueError("only a private key in PEM or DER can be locked with a password")
    if secret == b"":
        raise ValueError("the password must not be empty")

    if format not in kind.formats:
        raise ValueError(kind.lacks)
    if format in ("age", "jwk"):
        return (age.write if format == "age" else jwk.write)(key, kind)
    data, label = der.write(key, kind), "PRIVATE KEY" if is_private else "PUBLIC KEY"
    if secret is not None:
        data, label = pbes2.lock(data, secret), "ENCRYPTED PRIVATE KEY"
    return data if format == "der" else pem.write(label, data)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise InvalidKey("the data is larger than 1 MiB, so it is no key file")


def _password_bytes(password: Password) -> bytes | None:
    if isinstance(password, str):
        try:
            return password.encode()
        except UnicodeEncodeError:  # whose message would show a part of it
            raise ValueError("the password is not valid Unicode; pass it as bytes") from None
    return None if password is None else read_bytes(password, "the password")
