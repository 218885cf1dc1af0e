"""The test command can fail: here it runs, with its own options, on a small made-up course."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from tools import test as command

ROOT = Path(__file__).resolve().parents[2]
# name: (code, stored output, whether nbval should pass it)
CELLS = {
    "right": ("print(x / 4)", "0.25", True),
    "wrong number": ("print(x / 4)", "0.26", False),
    "timings": ("print('9.1 ms, 8 times faster')", "1.2 s, 1,200 times faster", True),
    "address": ("print(object())", "<object object at 0x1f>", True),
    "number beside a timing": ("print('J = 0.5 in 9.1 ms')", "J = 0.6 in 9.1 ms", False),
    "steps are not seconds": ("print('12 steps')", "13 steps", False),
    "other ratios": ("print('12 times larger')", "13 times larger", False),
    "exception": ("print(x); 1 / 0", "1", False),
}
SKIPS = "import pytest\ndef test_skips(): pytest.skip('no browser')"


def write_notebook(path, cells):
    outputs = [(code, [new_output("stream", text=f"{text}\n")]) for code, text, *_ in cells]
    cells = [new_code_cell(code, outputs=out, execution_count=1) for code, out in outputs]
    nbformat.write(new_notebook(cells=cells), path)


@pytest.fixture(scope="module")
def outcome(tmp_path_factory):
    """The exit code, and for each file whether each of its tests passed."""
    folder = tmp_path_factory.mktemp("course")
    for name in ["tests", "tools", "notebooks", "lessons", "course_utils"]:
        (folder / name).mkdir()
    plugins = ["conftest.py", "tests/browser_fixtures.py", "course_utils/nbval_plugin.py"]
    for name in ["pyproject.toml", "tools/test.py", "tests/nbval_sanitize.cfg", *plugins]:
        shutil.copy(ROOT / name, folder / name)
    first = ("x = 1; print(x)", "1")
    write_notebook(folder / "notebooks" / "mixed.ipynb", [first, *CELLS.values()])
    counting = [("x += 1; print(x)", n) for n in range(2, 10)]
    write_notebook(folder / "notebooks" / "counting.ipynb", [first, *counting])
    (folder / "tests" / "test_skip.py").write_text(SKIPS, encoding="utf-8")
    (folder / "tests" / "test_import.py").write_text(
        "import pytest\npytest.importorskip('no_such_extra')", encoding="utf-8"
    )

    # The first of the command's two runs: the browser run would write over its report.
    code = "from tools import test as t; r = t.pytest_runs; t.pytest_runs = lambda a: r(a)[:1]"
    done = subprocess.run(
        [sys.executable, "-c", f"{code}; raise SystemExit(t.main())", "--junitxml=report.xml"],
        cwd=folder,
        env=os.environ | {"COURSE_REQUIRE_ALL": "1", "PYTHONPATH": str(folder)},
    )
    passed = {}
    for case in ElementTree.parse(folder / "report.xml").iter("testcase"):
        name = (case.get("classname") or case.get("name")).split(".")[1]
        passed.setdefault(name, []).append(not any(c.tag in ("failure", "error") for c in case))
    return done.returncode, passed


def test_nbval_goes_red_on_wrong_numbers_and_exceptions_only(outcome):
    code, passed = outcome
    assert code == pytest.ExitCode.TESTS_FAILED
    expected = {name: passes for name, (_, _, passes) in CELLS.items()}
    assert dict(zip(CELLS, passed["mixed"][1:], strict=True)) == expected


def test_a_notebook_stays_whole_and_in_order_on_two_workers(outcome):
    assert outcome[1]["counting"] == [True] * 9


def test_nothing_can_skip_when_all_is_required(outcome):
    assert outcome[1]["test_skip"] == [False]
    assert not any(outcome[1]["test_import"])


@pytest.mark.parametrize(
    "codes, expected", [([0, 0], 0), ([1, 0], 1), ([0, 1], 1), ([5, 0], 0), ([5, 5], 5)]
)
def test_either_run_can_fail_the_command(codes, expected):
    assert command.overall(codes) == expected


def test_a_path_narrows_the_run_and_an_options_value_does_not(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert command.pytest_runs(["tests/setup"]) == [[*command.NBVAL, "tests/setup"]]
    most, browser = command.pytest_runs(["-k", "tools"])
    assert "not browser" in most and str(ROOT / "notebooks") in most
    assert "browser" in browser and browser[-1] == "--numprocesses=0"
