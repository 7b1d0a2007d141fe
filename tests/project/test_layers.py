"""Each part of the code uses only those below it, and no files import in a ring."""

import ast
import graphlib
import re
import sys
from pathlib import Path

import pytest

from builds import ROOT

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


def imports_of(package):
    """For each file, those that it imports: also inside a function, or only for type checking."""
    files = {}
    for path in package.rglob("*.py"):
        files[path] = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                module = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                for name in node.names:
                    within = module / name.name
                    places = f"{within}.py", f"{within}.pyi", within / "__init__.py"
                    places += f"{module}.py", f"{module}.pyi", module / "__init__.py"
                    files[path].add(next(filter(Path.exists, map(Path, places))))
    return files


def has_no_ring(graph):
    return set(graphlib.TopologicalSorter(graph).static_order()) >= set(graph)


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
