"""The command's arguments."""

from argparse import Action, ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from typing import NoReturn

from .. import backend
from .._base.first_use import IMPORTING
from .._keyfiles.files import FORMATS
from . import analysis, curves, encryption, keys
from .files import STANDARD, show


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}; see `{self.prog} --help`")

    def print_help(self, file: object = None) -> None:
        show(self.format_help().rstrip("\n"))  # argparse itself would ignore a failed write


class _ShowVersion(Action):
    def __call__(self, parser: ArgumentParser, *arguments: object, **options: object) -> NoReturn:
        with IMPORTING:
            from importlib.metadata import version  # which is slow to import

        show(f"mont256 {version('mont256')}, back end {backend()}")
        parser.exit()


def _takes_output(command: ArgumentParser, has_private_key: bool = True) -> None:
    add = command.add_argument
    add("-o", "--output", metavar="FILE", default=STANDARD, help="write here, not to stdout")
    add("--force", action="store_true", help="overwrite FILE if it exists")
    if has_private_key:
        add("--password-file", metavar="FILE", help="its first line is the private key's password")


def _takes_stream(command: ArgumentParser) -> None:
    file = command.add_argument("file", metavar="[FILE]", default=STANDARD, help="default: stdin")
    file.required = False  # with nargs="?", older Pythons refuse a file after an option
    command.add_argument("--info", metavar="TEXT", default="", help="the file's purpose")


def _takes_format(command: ArgumentParser) -> None:
    command.add_argument("--format", choices=FORMATS, default="pem", help="default: pem")


def _takes_signing_options(command: ArgumentParser) -> None:
    command.add_argument("--context", metavar="TEXT", default="", help="the signature's purpose")
    command.add_argument("--prehash", action="store_true", help="the signature is on FILE's hash")


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="mont256",
        description="Elliptic curves up to the 256-bit security level. Any file may be -.\n"
        "Exit status: 0, 1 for a bad signature, a file that does not decrypt or a failed audit,\n"
        "and 2 for any other error.",
        formatter_class=RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--version", action=_ShowVersion, nargs=0, help="show the version and the back end"
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    examples = []

    def add(run: Callable[[Namespace], bool | None], summary: str, example: str) -> ArgumentParser:
        examples.append(f"  mont256 {run.__name__} {example}")
        command = commands.add_parser(
            run.__name__,
            help=summary,
            description=summary,
            epilog=f"example:\n{examples[-1]}",
            formatter_class=RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )
        command.set_defaults(run=run)
        return command

    command = add(curves.curves, "list the curves, or show one's parameters", "m506")
    command.add_argument("name", metavar="NAME", nargs="?")

    command = add(keys.keygen, "make a private key", "--hybrid -o carol.pem")
    command.add_argument(
        "--curve",
        default="m506",
        help="a Montgomery curve to encrypt or agree, or an Edwards curve to sign; default: m506",
    )
    command.add_argument(
        "--hybrid", action="store_true", help="add ML-KEM or ML-DSA, against quantum computers"
    )
    command.add_argument("--encrypt", action="store_true", help="lock the key with a password")
    _takes_format(command)
    _takes_output(command)

    command = add(keys.pubkey, "write the public key", "carol.pem -o carol.pub")
    command.add_argument("key", metavar="KEY", help="a private key, or a public key to convert")
    _takes_format(command)
    _takes_output(command)

    command = add(encryption.encrypt, "encrypt a file", "-r carol.pub report.pdf -o report.enc")
    command.add_argument(
        "-r",
        "--recipient",
        metavar="PUBLIC",
        action="append",
        required=True,
        help="a public key's file; may be repeated",
    )
    _takes_stream(command)
    _takes_output(command, has_private_key=False)

    command = add(encryption.decrypt, "decrypt a file", "carol.pem report.enc -o copy.pdf")
    command.add_argument("key", metavar="KEY", help="your private key")
    _takes_stream(command)
    _takes_output(command)

    command = add(keys.derive, "agree a symmetric key, in hex", "alice.pem bob.pub --info chat")
    command.add_argument("key", metavar="KEY", help="your private key")
    command.add_argument("peer", metavar="PEER", help="the other party's public key")
    command.add_argument("--info", metavar="TEXT", help="the key's purpose")
    command.add_argument("--length", type=int, help="in bytes; default: 32")
    command.add_argument("--raw", action="store_true", help="the bare secret, as OpenSSL gives it")
    _takes_output(command)

    command = add(keys.sign, "sign a file, in raw bytes", "signer.pem report.pdf -o report.sig")
    command.add_argument("key", metavar="KEY", help="a private key on an Edwards curve")
    command.add_argument("file", metavar="FILE")
    _takes_signing_options(command)
    _takes_output(command)

    command = add(
        keys.verify, "check a signature: raw, hex or base64", "signer.pub report.pdf report.sig"
    )
    for name in "public", "file", "signature":
        command.add_argument(name, metavar=name.upper())
    _takes_signing_options(command)

    command = add(analysis.audit, "check a curve's parameters", "m506")
    command.add_argument("curve", metavar="CURVE", nargs="?")
    own = command.add_argument_group("or, for a Montgomery curve of your own, sums such as 2^251-9")
    for option, name in zip(analysis.PARAMETERS.values(), ["PRIME", *"ANHU"], strict=True):
        own.add_argument(option, metavar=name)

    command = add(analysis.search, "find Montgomery curves", "2^251-9 --start 4690 --stop 4700")
    command.add_argument("prime", metavar="PRIME", help="as in 2^251-9")
    command.add_argument("--start", metavar="A", type=int, default=6, help="default: 6")
    command.add_argument("--stop", metavar="A", type=int, help="the first A not to try")
    command.add_argument("--jobs", metavar="N", type=int, default=1, help="cores; default: 1")

    command = add(curves.speed, "time the back end in use", "m506 curve448")
    command.add_argument("curves", metavar="CURVE", nargs="*")

    parser.epilog = "\n".join(["examples:", *examples])
    return parser
