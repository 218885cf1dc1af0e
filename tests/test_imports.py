"""Imports inside course_utils run one way."""

import ast
from importlib.util import resolve_name

import pytest

from tools.lessons import ROOT

MAY_USE = {
    "maths": {"arrays"},
    "data": {"arrays", "maths"},
    "live": set(),
    "explore": {"arrays", "time_limit", "maths", "data", "live"},
    "exercises": {"arrays", "time_limit", "maths", "data", "live"},
}


def imported_names(path, package):
    """`import course_utils as cu` is not among them: answers use it, as a student would."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("part", MAY_USE)
def test_imports_run_one_way(part):
    names = {
        name
        for path in (ROOT / "course_utils" / part).glob("*.py")
        for name in imported_names(path, f"course_utils.{part}")
    }
    used = {name.split(".")[1] for name in names if name.startswith("course_utils.")}
    assert part in used
    assert used <= MAY_USE[part] | {part}
    assert not {name.split(".")[0] for name in names} & {"tools", "sklearn", "launcher"}
    assert part == "exercises" or "course_utils" not in names
