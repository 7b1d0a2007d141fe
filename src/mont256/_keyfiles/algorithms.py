"""What a file says that its key is, and from the raw parts of the file to that key."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._base.errors import InvalidKey
from .._keys.kinds import KINDS, AnyCurve, Key, Kind, Private
from .errors import several

Reader = Callable[[], Key]  # of one key, so that keys can be counted before any is opened

_MOST_READ = 4  # a private key, and its public key in three formats


class Algorithm(NamedTuple):
    kind: Kind
    curve: AnyCurve

    def public_key(self, data: bytes) -> Key:
        key: Key = self.kind.public.from_bytes(self.curve, data)
        return key

    def private_key(self, data: bytes, public: bytes | None = None) -> Key:
        key: Private = self.kind.private.from_bytes(self.curve, data)
        if public is not None and self.public_key(public) != key.public_key():
            raise InvalidKey(
                "the public key in the file does not match its private key, so one of them is "
                "damaged; restore the file from a backup"
            )
        return key


def algorithms_in(format: str) -> list[Algorithm]:
    kinds = (kind for kind in KINDS if format in kind.formats)
    return [Algorithm(kind, curve) for kind in kinds for curve in kind.curves]


def the_one_key(readers: Sequence[Reader]) -> Key:
    """A file holds one key, or a private key and its own public key."""
    if len(readers) == 1:
        return readers[0]()
    if len(readers) <= _MOST_READ:
        try:
            keys = [read() for read in readers]
        except InvalidKey as error:
            cause = f"the data holds {len(readers)} keys, and one is not read: {error}"
            raise type(error)(cause) from None
        for key in keys:
            if isinstance(key, Private) and keys.count(key.public_key()) == len(keys) - 1:
                return key
    raise several(len(readers))
