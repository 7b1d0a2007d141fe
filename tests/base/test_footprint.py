"""What the package loads, exposes and allocates."""

import doctest
import inspect
import platform
import sysconfig
import typing

import pytest

import mont256


def test_import_loads_nothing_heavy(python):
    script = "import logging, sys, typing; old = {*sys.modules}; import mont256"
    script += "; print(*{*sys.modules} - old)"
    loaded = {name.partition(".")[0] for name in python("-c", script).stdout.split()}
    light = {"contextlib", "copyreg", "importlib", "math", "warnings"}
    assert "mont256" in loaded
    assert loaded <= {"mont256", *light}


NAMES = [name for name in mont256.__all__ if inspect.ismodule(getattr(mont256, name))]
MODULES = [mont256, *(getattr(mont256, name) for name in NAMES)]
EXPORTS = [getattr(module, name) for module in MODULES for name in module.__all__]
CLASSES = [x for x in EXPORTS if isinstance(x, type) and not issubclass(x, Exception)]


def members(kind):
    return {name: getattr(kind, name) for name in dir(kind) if not name.startswith("_")}


def test_every_annotation_can_be_evaluated():
    methods = [getattr(x, "fget", x) for kind in CLASSES for _, x in inspect.getmembers(kind)]
    functions = [x for x in [*EXPORTS, *methods] if inspect.isfunction(x) or inspect.ismethod(x)]
    hints = {x: typing.get_type_hints(x) for x in [*functions, *CLASSES]}
    assert hints[mont256.PrivateKey.public_key]["return"] is mont256.PublicKey
    assert hints[mont256.EdwardsCurve]["montgomery"] is mont256.MontgomeryCurve


def test_everything_public_has_a_line_of_help():
    for value in [*MODULES, *filter(callable, EXPORTS)]:
        assert value.__doc__, value
    for kind in CLASSES:
        for name, member in members(kind).items():
            assert inspect.getdoc(member), (kind, name)
        for name in getattr(kind, "__dataclass_fields__", []):
            assert f"{name}: " in kind.__doc__


def test_the_overview_runs_and_names_every_module():
    [example] = doctest.DocTestFinder(recurse=False).find(mont256)
    assert doctest.DocTestRunner().run(example) == (0, 4)
    assert all(name in mont256.__doc__ for name in NAMES)


@pytest.mark.parametrize("module", MODULES)
def test_only_what_is_exported_is_public(module):
    """`dir` shows `__all__` alone, so this looks at what the module itself defines."""
    own = (
        x
        for x, value in vars(module).items()
        if getattr(value, "__module__", "") == module.__name__
    )
    assert {name for name in own if not name.startswith("_")} <= set(module.__all__)
    assert all(hasattr(module, name) for name in module.__all__)


@pytest.mark.uninstrumented
@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="counts through glibc's malloc")
@pytest.mark.skipif(
    bool(sysconfig.get_config_var("Py_GIL_DISABLED")),
    reason="a free-threaded build cannot use malloc",
)
def test_an_exchange_allocates_only_its_result(python, build):
    counter = build.make("count_allocations") / "libcount_allocations.so"
    script = """
import ctypes, itertools, mont256
allocations = ctypes.c_size_t.in_dll(ctypes.CDLL(None), "allocations")
key = mont256.PrivateKey.generate(mont256.M506)
peer = key.public_key()
def count(calls):
    before = allocations.value
    for _ in itertools.repeat(None, calls):
        key.exchange(peer)
    return allocations.value - before
count(2000)  # the interpreter allocates as it warms up
print(count(300) - count(100))
"""
    assert int(python("-c", script, LD_PRELOAD=str(counter), PYTHONMALLOC="malloc").stdout) == 200
