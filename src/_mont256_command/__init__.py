"""The start of the command, and of the plugin for age.

This module is outside the package so that a failure to import the package also ends with status 2.
Python would end with 1, and for `mont256 verify` that means "bad signature".
"""

import os
from importlib import import_module


def _run(name: str) -> int:
    try:
        program = import_module(name)
    except BaseException as error:
        cause = " ".join(f"{type(error).__name__}: {error}".removesuffix(": ").split())
        try:
            os.write(2, f"mont256: cannot start: {cause}\n".encode(errors="backslashreplace"))
        finally:
            os._exit(2)
    return int(program.main())


def main() -> int:
    return _run("mont256._cli")


def age_plugin() -> int:
    return _run("mont256._age_plugin")
