"""The subcommands that encrypt and decrypt files."""

import os
import stat
from argparse import Namespace
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import mont256

from .. import HybridPrivateKey, HybridPublicKey, PrivateKey, PublicKey
from .files import Input, Output, check_paths, open_input, open_output
from .loading import check_files, load_as
from .progress import progress_bars

_STDERR = 2
# With pieces of 1 MiB, glibc takes fresh pages for each, which doubles the time to encrypt.
_COPIED_BYTES = 256 * 1024


def encrypt(options: Namespace) -> None:
    check_paths([*options.recipient, options.file], options.output, options.force)
    keys = [load_as((PublicKey, HybridPublicKey), path) for path in options.recipient]
    with (
        open_input(options.file) as source,
        open_output(options.output, force=options.force, private=False) as output,
    ):
        if output.file.isatty():
            raise ValueError("a terminal cannot show ciphertext; name a file with -o, or a pipe")
        _refuse_a_loop(source, output)
        with (
            _with_progress(source, output) as counted,
            mont256.files.writer(output, keys, info=os.fsencode(options.info)) as encrypting,
        ):
            _copy(counted.read, encrypting.write)


def decrypt(options: Namespace) -> None:
    check_files(options, options.key, options.file)
    with open_input(options.file) as source:
        if source.isatty():
            raise ValueError("a terminal cannot give ciphertext; name the encrypted file")
        key = load_as((PrivateKey, HybridPrivateKey), options.key, options)
        with open_output(options.output, force=options.force, private=True) as output:
            _refuse_a_loop(source, output)
            with (
                _with_progress(source, output) as counted,
                mont256.files.reader(counted, key, info=os.fsencode(options.info)) as decrypting,
            ):
                _copy(decrypting.read1, output.write)


def _copy(read: Callable[[int], bytes], write: Callable[[bytes], int]) -> None:
    while piece := read(_COPIED_BYTES):
        write(piece)


def _refuse_a_loop(source: Input, output: Output) -> None:
    """Refuses an output that is the input: with the shell's `>>`, it would fill the disk."""
    status = os.fstat(source.fileno())
    if stat.S_ISREG(status.st_mode) and os.path.samestat(status, os.fstat(output.file.fileno())):
        raise ValueError("the output is also the input; write to another file")


def _with_progress(source: Input, output: Output) -> AbstractContextManager[Any]:
    """The source, whose reads move a bar if a terminal shows nothing else."""
    if not os.isatty(_STDERR) or source.isatty() or output.file.isatty():
        return nullcontext(source)
    size = os.fstat(source.fileno()).st_size or None  # which a pipe does not know
    bar: AbstractContextManager[Any] = progress_bars().wrapattr(source, "read", size, leave=False)
    return bar
