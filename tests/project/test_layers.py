"""Each part of the code uses only those below it, and no files import in a ring."""

import ast
import graphlib
import inspect
import re
import sys
from pathlib import Path

import pytest

from builds import ROOT
from codegen.targets import TARGETS

NATIVE = ROOT / "src/native"
LAYERS = (
    ["include", "secret"],
    ["modular"],
    ["hash"],
    ["field"],
    ["curve"],
    ["ephemeral", "group"],
    ["dispatch"],
    ["scheme"],
    ["api"],
    ["bindings"],
)
PACKAGE = ROOT / "src/mont256"
PACKAGE_LAYERS = (
    ["_native"],
    ["_base"],
    ["_curves"],
    ["_keys", "reference"],
    ["_keyfiles"],
    ["analysis", "batch", "compat", "elligator", "ephemeral", "hpke", "maps", "xeddsa"],
    ["files"],
    ["__init__"],
    ["_age_plugin", "_cli"],
    ["__main__"],
)


def test_a_folder_includes_only_lower_ones():
    graph = {}
    for rank, siblings in enumerate(LAYERS):
        for path in (path for folder in siblings for path in (NATIVE / folder).iterdir()):
            layer, included = path.parent.name, re.findall(r'#include "(\w+/.+)"', path.read_text())
            assert {x.split("/")[0] for x in included} <= {layer}.union(*LAYERS[:rank]), path
            graph[f"{layer}/{path.name}"] = included
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(graph)


def test_the_bindings_include_api_alone():
    """test_packaging.py checks what the compiled bindings call."""
    text = "".join(path.read_text() for path in (NATIVE / "bindings").iterdir())
    assert set(re.findall(r'#include "(\w+)/', text)) == {"api", "bindings"}


def test_the_proof_imports_only_itself_and_the_standard_library():
    text = "".join(path.read_text() for path in (NATIVE / "proof").rglob("*.py"))
    imported = set(re.findall(r"^\s*(?:from|import) (\w+)", text, re.MULTILINE))
    assert "re" in imported
    assert imported <= sys.stdlib_module_names


def named_by(node, path, package):
    """The modules of the package that a statement imports from, each with a name in it."""
    if isinstance(node, ast.ImportFrom):
        start = path.parents[node.level - 1] if node.level else package.parent
        found = [(start.joinpath(*(node.module or "").split(".")), x.name) for x in node.names]
    elif isinstance(node, ast.Import):
        found = [(package.parent.joinpath(*x.name.split(".")), "__init__") for x in node.names]
    else:
        found = []
    return [(module, name) for module, name in found if module.is_relative_to(package)]


def imports_of(package):
    """For each file, those that it imports: also inside a function, or only for type checking."""
    files = {}
    for path in package.rglob("*.py"):
        files[path] = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            for module, name in named_by(node, path, package):
                within = module / name
                places = f"{within}.py", f"{within}.pyi", within / "__init__.py"
                places += f"{module}.py", f"{module}.pyi", module / "__init__.py"
                files[path].add(next(filter(Path.exists, map(Path, places))))
    return files


def has_no_ring(graph):
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError:
        return False
    return True


@pytest.mark.parametrize(
    "back", ["from . import a", "import ring.a", "def f():\n  from ring.a import x"]
)
def test_a_planted_ring_is_found(tmp_path, back):
    (package := tmp_path / "ring").mkdir()
    (package / "a.py").write_text("from .b import y")
    (package / "b.py").write_text(back)
    assert not has_no_ring(imports_of(package))


def test_two_texts_of_each_formula_serve_every_prime_and_target():
    texts = {NATIVE / f"codegen/formulas/{name}.py" for name in ("serial", "lanes")}
    for form in [t.adapted_to(p).form for t in TARGETS.values() for p in ("m506", "any256")]:
        for function in form.ladder(), form.weierstrass_ladder(), *form.points(1), *form.points(-1):
            formula = getattr(function.formula, "func", function.formula)
            assert Path(inspect.getfile(formula)) in texts
    imports = imports_of(NATIVE / "codegen")
    assert {x.parent.name for text in texts for x in imports[text]} == {"formulas", "ir"}


@pytest.mark.parametrize("package", ["codegen", "proof"])
def test_no_python_of_the_core_imports_in_a_ring(package):
    files, folders = imports_of(NATIVE / package), {}
    for path, imported in files.items():
        folders.setdefault(path.parent, set()).update({x.parent for x in imported} - {path.parent})
    assert has_no_ring(files)
    assert has_no_ring(folders)


def test_a_part_of_the_package_imports_only_lower_ones():
    def part(path):
        return path.relative_to(PACKAGE).parts[0].partition(".")[0]

    files = imports_of(PACKAGE)
    assert has_no_ring(files)
    ranks = {name: rank for rank, siblings in enumerate(PACKAGE_LAYERS) for name in siblings}
    for path, imported in files.items():
        for other in imported:
            assert part(other) == part(path) or ranks[part(other)] < ranks[part(path)], (
                path,
                other,
            )


def test_the_bindings_import_no_python():
    assert not any("import(" in path.read_text() for path in (NATIVE / "bindings").iterdir())


def test_the_package_knows_nothing_of_its_command_line():
    for path in PACKAGE.rglob("*.py"):
        text = path.read_text("utf-8")
        assert "_mont256_command" not in text, path
        is_program = path.parent.name in ("_age_plugin", "_cli") or '"__main__"' in text
        assert is_program or "argv" not in text, path


def test_every_late_import_has_the_one_idiom():
    for path in PACKAGE.rglob("*.py"):
        for parent in ast.walk(tree := ast.parse(path.read_text("utf-8"))):
            for node in ast.iter_child_nodes(parent):
                if isinstance(node, ast.Import | ast.ImportFrom) and parent is not tree:
                    first_line = ast.unparse(parent).partition("\n")[0]
                    assert re.match("with IMPORTING:|if .*(TYPE_CHECKING|sys)", first_line), path
