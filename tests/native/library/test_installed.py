"""libmont256, built and installed by the README's commands, and used from outside."""

import os
import re
import shlex
import sys
from importlib.metadata import version

import pytest

import mont256
from builds import ROOT, require_tool, run_tool

pytestmark = [pytest.mark.packaging, pytest.mark.skipif(sys.platform != "linux", reason="uses nm")]

FOR_CMAKE = f"""
cmake_minimum_required(VERSION 3.24)
project(peer C)
find_package(mont256 {version("mont256")} EXACT REQUIRED)
add_executable(shared "{ROOT}/examples/peer.c")
target_link_libraries(shared mont256::mont256)
add_executable(static "{ROOT}/examples/peer.c")
target_link_libraries(static mont256::mont256_static)
"""


def run(*command):
    result = run_tool(*command)
    assert result.returncode == 0, result.stdout
    return result.stdout


def test_the_installed_library(python, tmp_path, monkeypatch):
    """It is one test, so that only one worker builds."""
    require_tool("pkg-config")
    (tmp_path / "src").symlink_to(ROOT / "src")
    monkeypatch.chdir(tmp_path)
    prefix, readme = tmp_path / "prefix", (ROOT / "README.md").read_text("utf-8")
    configure, build, install = map(
        shlex.split, re.findall(r"^cmake [^#\n]*", readme, re.MULTILINE)
    )
    run(*configure, "-DMONT256_PRIMES=m506", "-DCMAKE_COMPILE_WARNING_AS_ERROR=ON")
    run(*build)
    run(*install, "--prefix", prefix)
    [libraries] = (path.parent for path in prefix.rglob("libmont256.a"))

    [header] = (prefix / "include").iterdir()
    declared = set(re.findall(r"(mont256_\w+)\(", header.read_text()))
    for name, option in ("libmont256.so", "--dynamic"), ("libmont256.a", "--extern-only"):
        symbols = run("nm", option, "--defined-only", libraries / name)
        assert set(re.findall(r"^\w+ \w (.*)", symbols, re.MULTILINE)) == declared
    assert re.findall(r"NEEDED +lib(\w+)", run("objdump", "-p", libraries / "libmont256.so")) == [
        "c"
    ]
    for language in "-xc", "-std=c99", "-xc++":
        run("cc", "-fsyntax-only", "-Wall", "-Wextra", "-Wpedantic", "-Werror", language, header)

    monkeypatch.setenv("PKG_CONFIG_PATH", str(libraries / "pkgconfig"))
    monkeypatch.setenv("LD_LIBRARY_PATH", str(libraries), prepend=os.pathsep)
    flags = shlex.split(run("pkg-config", "--cflags", "--libs", "mont256"))
    run("cc", ROOT / "examples/peer.c", "-Wall", "-Wextra", "-Werror", *flags, "-o", "peer")
    (tmp_path / "CMakeLists.txt").write_text(FOR_CMAKE)
    run("cmake", "-GNinja", "-B", "user", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "user")
    for program in "./peer", "user/shared", "user/static":
        output = python(ROOT / "examples/peer.py", program).stdout
        assert output == "C and Python have the same key\n"
    forged = run_tool("sh", "-c", "head -c 256 /dev/zero | ./peer")
    assert (forged.returncode, forged.stdout[:6]) == (1, "peer: ")

    require_tool("rustc")
    [rust] = re.findall(
        r"```rust\n(.*?)```", (ROOT / "docs/other-libraries.md").read_text("utf-8"), re.DOTALL
    )
    (tmp_path / "key.rs").write_text(rust)
    run("rustc", "key.rs", "-L", libraries)
    public = mont256.PrivateKey.from_bytes(mont256.M506, b"\7" * 64).public_key()
    assert run("./key") == f"{list(bytes(public))}\n"

    (tmp_path / "careless.c").write_text(
        "#include <mont256.h>\nvoid f(void) { mont256_verify(0, 0, 0, 0, 0, 0, 0, 0, 0); }"
    )
    assert "unused-result" in run("cc", "-c", "careless.c", *flags)
