import json
import os
import pickle
import shlex
import signal
import subprocess
import sys
import sysconfig
from functools import cache, partial
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import mont256
from builds import (
    BACKENDS,
    BUILT_TARGETS,
    CURVES,
    EMULATED,
    FEW_LISTED,
    FEW_PRIMES,
    INSPECTABLE,
    LAUNCHER,
    LISTED,
    ROOT,
    RUNNABLE,
    Build,
    require_tool,
)
from codegen.primes import PRIMES, SIZES
from codegen.targets import TARGETS
from fields import Field
from mont256 import _native, available_backends
from mont256._base.backend import prime_tables
from probes import Core
from twins import GROUP_CURVES, rebuilt, twin_of

settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=30,
    # No fixture here has state that an example could change.
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile("thorough", settings.get_profile("quick"), max_examples=240)
settings.register_profile("brief", settings.get_profile("quick"), max_examples=18)
settings.load_profile("quick")


def pytest_configure():
    """A job in the background or under nohup ignores signals that the tests send to their children.
    A child inherits an ignored signal, but not a handler."""
    for number in signal.SIGINT, getattr(signal, "SIGHUP", signal.SIGINT):
        if signal.getsignal(number) == signal.SIG_IGN:
            signal.signal(number, lambda *details: None)


def pytest_report_header():
    tested = *["ifma as plain C"] * EMULATED, *RUNNABLE
    return [f"native module: {_native.__file__}", f"back ends: {', '.join(tested)}"]


def has_its_code(item):
    """Not every target has code for every prime."""
    params = item.callspec.params if hasattr(item, "callspec") else {}
    return "field" not in params or TARGETS[params["field"]].serves(params["curve"].name)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The quick run takes three primes on every back end and in the probes. It takes the others on
    the back end in use, unless QEMU runs that, and in tests marked every_prime."""
    items[:] = filter(has_its_code, items)
    for item in items:
        params = item.callspec.params if hasattr(item, "callspec") else {}
        backend = params.get("backend") or params.get("field", "").partition("_")[0]
        is_rare = getattr(params.get("curve"), "name", "m506") not in FEW_PRIMES
        is_costly = backend and (LAUNCHER or backend != mont256.backend())
        is_costly = is_costly and not item.get_closest_marker("every_prime")
        is_emulated = backend == "ifma" and EMULATED
        is_probed = is_emulated or "build" in item.fixturenames
        is_long = is_emulated and item.get_closest_marker("long_on_emulators")
        if is_long or (is_rare and (is_costly or is_probed)):
            item.add_marker(pytest.mark.slow)
            item.add_marker(pytest.mark.repetitive)
        if any(map(item.get_closest_marker, ["slow", "bochs", "cross", "wine"])) or LAUNCHER:
            item.add_marker(pytest.mark.timeout(3600))
        if params.get("field", "portable") != "portable":  # a sanitizer cannot see into assembly
            item.add_marker(pytest.mark.uninstrumented)


@pytest.fixture(params=CURVES, ids=lambda curve: curve.name)
def curve(request):
    return request.param


@pytest.fixture(params=BACKENDS)
def backend(request):
    if request.param not in {"ifma", *available_backends()}:
        pytest.skip(f"this CPU cannot run {request.param}")
    return request.param


@pytest.fixture(scope="session")
def probed(request):
    """The primes and sizes of `build`. A quick run shares that of the constant-time checks."""
    is_thorough = any(item.get_closest_marker("slow") for item in request.session.items)
    return LISTED if is_thorough else tuple(name for name in FEW_LISTED if name in LISTED)


@pytest.fixture(scope="session")
def build(probed):
    if sys.platform == "win32":
        pytest.skip("the probes of the core are not built on Windows")
    return Build(emulated=EMULATED, primes=probed, flags=INSPECTABLE)


@pytest.fixture(scope="session")
def probes(build):
    """Builds the libraries of one target, and gives their folder."""
    return cache(lambda target: build.make(f"probes_{target}"))


@pytest.fixture(scope="session")
def core(build):
    return Core(build.make("probe_core"))


@pytest.fixture(params=BUILT_TARGETS)
def field(request, probes, curve):
    """The generated functions of each prime on each target."""
    if TARGETS[request.param].backend not in {*RUNNABLE, *["ifma"] * EMULATED}:
        pytest.skip(f"this CPU cannot run {request.param}")
    return Field(request.param, curve.name, probes(request.param))


@pytest.fixture(scope="session")
def families():
    return {}


@pytest.fixture
def family(on_backend, curve):
    return on_backend(curve)


@pytest.fixture
def scalarmult(family):
    return partial(mont256.scalarmult, family)


@pytest.fixture(params=["montgomery", "edwards", "isogenous_edwards"])
def twin(request, family):
    """Each of the family's three curves, on each back end, beside its reference."""
    return twin_of(getattr(family, request.param, family))


@pytest.fixture
def tables_on_backend(request, backend, probed):
    """Gives the tables of a prime or of its size on each back end: its own, or the emulated one."""

    def find(p):
        fitting = (name for name, largest in SIZES.items() if p <= largest)
        name = next((name for name in PRIMES if PRIMES[name] == p), next(fitting))
        if name not in (LISTED if backend in available_backends() else probed):
            pytest.skip(f"this build has {name} only in portable C")
        if backend in available_backends():
            return prime_tables(p, backend)
        return request.getfixturevalue("core").field_capsule(backend, p)

    return find


@pytest.fixture
def on_backend(families, backend, tables_on_backend):
    """Gives any curve or group of the package, built anew on each back end."""

    def rebuild(owner):
        montgomery = owner._montgomery
        if (backend, montgomery) not in families:
            families[backend, montgomery] = rebuilt(
                montgomery.name, tables_on_backend(montgomery.p)
            )
        family, group = families[backend, montgomery]
        members = family, family.edwards, family.isogenous_edwards, group
        return next(member for member in members if member.name == owner.name)

    return rebuild


@pytest.fixture(params=GROUP_CURVES, ids=lambda group: group.name)
def group(request, on_backend):
    return on_backend(request.param)


@pytest.fixture(scope="session")
def vectors():
    directory = Path(os.environ.get("MONT256_VECTORS", ROOT.parent / "shared" / "vectors"))
    if not directory.is_dir():
        give_up = pytest.fail if "CI" in os.environ else pytest.skip
        give_up(f"no known answers in {directory}; set MONT256_VECTORS to their folder")
    return lambda name: json.loads((directory / f"{name}.json").read_text())


@pytest.fixture
def tool(tmp_path, monkeypatch):
    """Runs a line such as "openssl version" in a fresh folder, which is also the test's own."""
    monkeypatch.chdir(tmp_path)

    def run(line, *, status=0, input=b"", **options):
        name, *arguments = shlex.split(line)
        environment = dict(os.environ)
        # age looks for our plugin there.
        environment["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        if name == "mont256":
            program = [sys.executable, "-m", "mont256"]
        else:
            require_tool(name)
            program = [name]
            environment.pop("LD_PRELOAD", None)  # a sanitizer
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        # In a session of its own it has no terminal to ask for a password.
        result = subprocess.run(
            [*program, *arguments],
            input=input,
            env=environment,
            start_new_session=True,
            creationflags=getattr(subprocess, "DETACHED_PROCESS", 0),
            timeout=300,
            **options,
        )
        assert result.returncode == status, result.stderr
        if status == 0 or not result.stderr:
            return result.stdout
        [message] = result.stderr.decode().splitlines()
        return message

    return run


@pytest.fixture(scope="session")
def python():
    """Runs a fresh interpreter with these arguments and extra environment variables."""

    def run(*arguments, check=True, launcher=(), **variables):
        command = [*launcher, sys.executable, *arguments]
        result = subprocess.run(
            command, env=os.environ | variables, capture_output=True, text=True, timeout=300
        )
        assert result.returncode == 0 or not check, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def planned_random(build):
    """The variable under which a child's random bytes can be planned."""
    if sys.platform != "linux":
        pytest.skip("needs LD_PRELOAD")
    return {"LD_PRELOAD": str(build.make("planned_random") / "libplanned_random.so")}


@pytest.fixture
def in_child(python, planned_random, tmp_path):
    """Calls a function of a test module in a fresh interpreter, where plan_randomness works."""
    script = """
import pathlib, pickle, runpy, sys
path, name, arguments, sys.path = pickle.loads(pathlib.Path(sys.argv[1]).read_bytes())
runpy.run_path(path)[name](*arguments)
"""

    def call(function, *arguments):
        job = function.__code__.co_filename, function.__name__, arguments, sys.path
        (tmp_path / "job").write_bytes(pickle.dumps(job))
        python("-c", script, tmp_path / "job", **planned_random)

    return call
