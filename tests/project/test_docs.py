"""The docs, the examples and the benchmarks run, and say what is so."""

import re
from inspect import ismodule
from pathlib import Path

import pytest

import mont256
from builds import ROOT, require_tool
from pages import PAGES, examples


@pytest.mark.parametrize("page", list(filter(examples, PAGES)), ids=lambda page: page.name)
def test_the_examples_of_a_page_run_in_order(page):
    if page.name == "custom-curves.md":
        require_tool("gp")
    namespace = {}
    for example in examples(page):
        exec(compile(example, page.name, "exec"), namespace)


def shell_examples(page):
    return re.findall(r"^\$ (.*)", page.read_text("utf-8"), re.M)


def test_examples_of_both_kinds_are_found():
    assert examples(ROOT / "README.md")
    assert shell_examples(ROOT / "docs/key-files.md")


@pytest.mark.uninstrumented
@pytest.mark.parametrize("page", list(filter(shell_examples, PAGES)), ids=lambda page: page.name)
def test_the_shell_examples_of_a_page_run_in_order(tool, page):
    Path("backup.tar").write_bytes(b"any file")
    for line in shell_examples(page):
        if " search " in line:
            require_tool("gp")
        tool(line)


def test_the_tables_of_curves_are_current(python):
    tables = python(ROOT / "docs/curve_tables.py", PYTHONUTF8="1").stdout
    assert all(f"| {curve.name} |" in tables for curve in mont256.edwards_curves())
    assert tables in (ROOT / "docs/curves.md").read_text("utf-8")


@pytest.mark.parametrize(
    "module", ["", *(name for name in mont256.__all__ if ismodule(getattr(mont256, name)))]
)
def test_the_reference_page_has_every_public_name(module):
    text, prefix = (ROOT / "docs/reference.md").read_text("utf-8"), f"{module}." * bool(module)
    owner = getattr(mont256, module, mont256)
    for name in owner.__all__:
        is_top_level = getattr(mont256, name, None) is getattr(owner, name)
        assert re.search(rf"`({prefix}){'?' * is_top_level}{name}\b", text), name


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
        assert not anchor or anchor in [title.lower().replace(" ", "-") for title in headings], (
            path,
            anchor,
        )
