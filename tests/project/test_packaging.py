"""The package installs into a fresh environment outside the checkout, and its command works."""

import os
import platform
import subprocess
import sys
import zipfile

import pytest

from builds import ROOT
from pages import examples

pytestmark = pytest.mark.packaging


def run(*command, cwd=None):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment["CMAKE_ARGS"] = "-DMONT256_PRIMES=m506"  # more would only take longer
    result = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def assert_agrees_a_key(requirement, folder):
    run(sys.executable, "-m", "venv", folder / "venv")
    run(folder / "venv/bin/pip", "install", requirement)

    def command(line):
        return run(folder / "venv/bin/mont256", *line.split(), cwd=folder)

    for name in "alice", "bob":
        command(f"keygen -o {name}")
        command(f"pubkey {name} -o {name}.pub")
    key = command("derive alice bob.pub")
    assert len(bytes.fromhex(key)) == 32
    assert key == command("derive bob alice.pub")
    assert command("pubkey alice --format age").startswith("age1mont256")
    run(folder / "venv/bin/python", "-c", examples(ROOT / "README.md")[0], cwd=folder)
    assert "age starts this plugin" in run(folder / "venv/bin/age-plugin-mont256", "--help")


@pytest.mark.slow
def test_the_source_archive(tmp_path, monkeypatch):
    has_cet = (sys.platform, platform.machine()) == ("linux", "x86_64")
    run(sys.executable, "-m", "build", "--sdist", "--outdir", tmp_path, ROOT)
    monkeypatch.setenv("CFLAGS", "-fcf-protection" * has_cet)
    monkeypatch.setenv("SKBUILD_BUILD_DIR", str(tmp_path / "build"))
    assert_agrees_a_key(*tmp_path.glob("*.tar.gz"), tmp_path)

    if has_cet:  # Debian's own start-up objects lack the marks, so this links ours alone
        objects = [
            x for x in tmp_path.glob("build/**/*.o") if x.stem.endswith((".c", ".cpp", ".S"))
        ]
        assert "module.cpp" in [path.stem for path in objects]
        run("ld", "-r", "-o", tmp_path / "all.o", *objects)
        assert "x86 feature: IBT, SHSTK" in run("readelf", "--notes", tmp_path / "all.o")


@pytest.mark.skipif(sys.platform != "linux", reason="auditwheel is for Linux")
def test_the_wheel(tmp_path, monkeypatch):
    monkeypatch.setenv("SKBUILD_BUILD_DIR", str(tmp_path / "build"))
    run(sys.executable, "-m", "build", "--outdir", tmp_path, ROOT)  # from the source archive
    [wheel] = tmp_path.glob("*.whl")
    assert_agrees_a_key(wheel, tmp_path)
    assert "manylinux" in run(sys.executable, "-m", "auditwheel", "show", wheel)
    with zipfile.ZipFile(wheel) as archive:
        assert "mont256/py.typed" in archive.namelist()
        [library] = (archive.extract(n, tmp_path) for n in archive.namelist() if n.endswith(".so"))
    assert run("nm", "--dynamic", "--defined-only", library).split()[2::3] == ["PyInit__native"]

    # The bindings call api/ alone.
    [bindings], [core] = tmp_path.rglob("module.cpp.o"), tmp_path.rglob("libmont256_core.a")
    called = {*run("nm", "-uj", bindings).split()} & {*run("nm", "-gUj", core).split()}
    assert "api_sign" in called
    assert [name for name in called if not name.startswith(("api_", "mont256_wipe"))] == []


@pytest.mark.slow
@pytest.mark.skipif(not (ROOT / ".git").exists(), reason="needs a clone")
def test_a_git_url(tmp_path):
    assert_agrees_a_key(f"git+{ROOT.resolve().as_uri()}", tmp_path)
