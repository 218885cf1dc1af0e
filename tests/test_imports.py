"""Imports inside course_utils run one way."""

import ast
import subprocess
import sys
from importlib.util import resolve_name

import pytest

from tools.lessons import ROOT, lessons

MAY_USE = {
    "maths": {"arrays", "encoding"},
    "data": {"arrays", "encoding", "maths"},
    "live": set(),
    "explore": {"arrays", "catalog", "maths", "data", "live", "time_limit"},
    "exercises": {"arrays", "catalog", "live", "time_limit"},
}


def imported_names(path, package):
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
        for path in (ROOT / "course_utils" / part).rglob("*.py")
        for name in imported_names(path, ".".join(path.parent.relative_to(ROOT).parts))
    }
    used = {name.split(".")[1] for name in names if name.startswith("course_utils.")}
    assert part in used
    assert used <= MAY_USE[part] | {part}
    assert not {name.split(".")[0] for name in names} & {"tools", "lessons", "launcher"}
    assert "course_utils" not in names


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_a_lesson_imports_no_other(lesson):
    for path in lesson.folder.rglob("*.py"):
        for name in imported_names(path, ".".join(path.parent.relative_to(ROOT).parts)):
            if name.startswith(("lessons", "course_utils.catalog.")):
                assert name.startswith(f"lessons.{lesson.name}.")


def test_the_package_loads_numpy_alone_and_a_lesson_when_it_is_asked_for():
    program = """
import sys
before = set(sys.modules)
import course_utils as cu
def lessons(): return {name.split(".")[2][:2] for name in sys.modules if ".catalog." in name}
assert lessons() == set(), lessons()
cu.fit_polynomial(cu.cars().x, cu.cars().y, 2).formula()
cu.hint("step_limit")
assert lessons() == {"03"}, lessons()
new = {name for name in set(sys.modules) - before if getattr(sys.modules[name], "__file__", None)}
others = {name.split(".")[0] for name in new} - set(sys.stdlib_module_names)
assert {name for name in others if name[0] != "_"} == {"course_utils", "numpy"}, others
"""
    subprocess.run([sys.executable, "-c", program], cwd=ROOT, check=True)
