"""Builds of tests/native, kept under build/checks so that a second run compiles nothing."""

import hashlib
import os
import platform
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from filelock import FileLock

import mont256
from codegen.primes import MODULI, SIZES
from codegen.targets import targets_for

ROOT = Path(__file__).parents[2]

GCC, CLANG = os.environ.get("GCC", "gcc"), os.environ.get("CLANG", "clang-19")
OBJDUMP = os.environ.get("OBJDUMP", "objdump")
INSPECTABLE = "-gdwarf-4 -fstack-usage"  # Valgrind 3.19 cannot read the DWARF 5 of Clang

ARCHITECTURE = platform.machine().replace("arm64", "aarch64").replace("AMD64", "x86_64")
IS_X86_LINUX = (sys.platform, ARCHITECTURE) == ("linux", "x86_64")
on_x86_linux = pytest.mark.skipif(not IS_X86_LINUX, reason="needs x86-64 Linux")
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX")
# Under an emulator, these name the Python that builds, and what starts the programs that are built.
BUILD_PYTHON = os.environ.get("BUILD_PYTHON", sys.executable)
LAUNCHER = shlex.split(os.environ.get("LAUNCHER", ""))
on_a_real_cpu = pytest.mark.skipif(bool(LAUNCHER), reason="QEMU takes more time and memory")

BACKENDS = ("ifma", "avx2", "adx", "portable") if IS_X86_LINUX else mont256.available_backends()
BUILT_TARGETS = [name for name, x in targets_for(ARCHITECTURE).items() if x.backend in BACKENDS]
# What the package has on every back end, as CMake's option of this name lists it.
LISTED = tuple(filter(None, os.environ.get("MONT256_PRIMES", "").split(";"))) or tuple(MODULI)
PRIMES = tuple(name for name in LISTED if name not in SIZES)
FEW_PRIMES = ("curve25519", "curve448", "m506")
FEW_LISTED = (*FEW_PRIMES, "any256")
CURVES = tuple(curve for curve in mont256.montgomery_curves() if curve.name in PRIMES)

# Set MONT256_TEST_EMULATION to test ifma as plain C on a CPU that can run its assembly.
EMULATED = "ifma" in BACKENDS and (
    "ifma" not in mont256.available_backends() or "MONT256_TEST_EMULATION" in os.environ
)
RUNNABLE = tuple(name for name in mont256.available_backends() if name != "ifma" or not EMULATED)


def require_tool(name):
    if not shutil.which(name):
        (pytest.fail if "CI" in os.environ else pytest.skip)(f"needs {name}")


def run_tool(*command):
    """Runs a build tool, which may be pip's, and which a preloaded sanitizer would only slow."""
    environment = {name: value for name, value in os.environ.items() if name != "LD_PRELOAD"}
    environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return subprocess.run(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )


class Build:
    """A release build, with the compiler in CC and the flags in CFLAGS unless others are given."""

    def __init__(
        self, *, emulated, primes=LISTED, compiler=None, flags="", level="-O3", options=()
    ):
        settings = [
            "-DCMAKE_BUILD_TYPE=Release",
            f"-DCMAKE_C_COMPILER={compiler or os.environ.get('CC', GCC)}",
            f"-DCMAKE_C_FLAGS_RELEASE={level} -DNDEBUG {flags} {os.environ.get('CFLAGS', '')}",
            f"-DCMAKE_COMPILE_WARNING_AS_ERROR={'CI' in os.environ}",
            f"-DMONT256_PRIMES={';'.join(primes)}",
            f"-DMONT256_EMULATE_IFMA={emulated}",
            f"-DPython_EXECUTABLE={BUILD_PYTHON}",
            *options,
        ]
        name = hashlib.sha256(repr(settings).encode()).hexdigest()[:12]
        self.path = ROOT / "build" / "checks" / name
        self.path.mkdir(parents=True, exist_ok=True)
        result = self._cmake("-GNinja", "-S", ROOT / "tests/native", "-B", self.path, *settings)
        assert result.returncode == 0, result.stdout

    def _cmake(self, *arguments):
        with FileLock(self.path / "lock"):  # pytest's workers share the folder
            return run_tool("cmake", *arguments)

    def attempt(self, *targets):
        return self._cmake("--build", self.path, "--target", *targets)

    def make(self, *targets):
        result = self.attempt(*targets)
        assert result.returncode == 0, result.stdout
        return self.path
