"""Encryption of files of any size, to one public key or to many, in constant memory.

    >>> import io
    >>> from mont256 import M506, HybridPrivateKey, files
    >>> bob, stored = HybridPrivateKey.generate(M506), io.BytesIO()
    >>> with files.writer(stored, bob.public_key(), info=b"backups") as out:
    ...     size = out.write(b"hello")
    >>> with files.reader(io.BytesIO(stored.getvalue()), bob, info=b"backups") as source:
    ...     source.read()
    b'hello'

Anyone who has the public key can make such a file, so it does not tell who wrote it.
"""

import io
from collections.abc import Iterable

from cryptography.cobblestone import Cobblestone256Decryptor, Cobblestone256Encryptor

from .._base.arguments import read_bytes
from .._base.exports import publish
from .._base.hints import Buffer
from .._base.messages import BinaryFile
from .._keys.kinds import Identity, Recipient
from ._beneath import Sink, require_binary_file
from ._header import make_header, open_header
from ._streams import Reader, Writer

__all__ = ["reader", "writer"]


def writer(
    file: Sink, recipients: Recipient | Iterable[Recipient], *, info: Buffer = b""
) -> io.BufferedIOBase:
    """A binary file that encrypts into `file`, for one public key or for up to 1,000.

    The keys are all hybrid or all plain. `info` names the file's purpose, and the reader must give
    the same. To finish the file, leave the writer's `with` block without an exception, or call
    `close()`. A file that is not finished does not decrypt. `file` stays open.
    """
    require_binary_file(file, "write")
    info, file_key = read_bytes(info, "info"), Cobblestone256Encryptor.generate_key()
    header, digest = make_header(recipients, file_key)
    return Writer(file, header, Cobblestone256Encryptor(file_key, digest + info))


def reader(file: BinaryFile, key: Identity, *, info: Buffer = b"") -> io.BufferedIOBase:
    """A binary file that decrypts `file`, and gives only bytes that it has authenticated.

    A file that is damaged, cut short, extended or for other keys is `DecryptionError`. Leaving a
    `with` block without an exception checks all that was not read. `file` stays open.
    """
    require_binary_file(file, "read")
    info = read_bytes(info, "info")
    file_key, digest = open_header(file, key)
    return Reader(file, Cobblestone256Decryptor(file_key, digest + info))


publish(__name__)
