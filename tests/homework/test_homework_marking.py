"""One term with real nbgrader: release, mark a class of good and bad submissions, export."""

import csv
import os
import re
import subprocess
import sys

import nbformat
import pytest

from tests.homework.cells import CODE, NOTEBOOKS, cell_name, hard_coded, problems_in
from tools import homework

FIRST = problems_in(NOTEBOOKS["homework1"])
FORMULA_ID = "=1+2"
LAST_NAME, FIRST_NAME = 'Łast, "name"', "@first"

# The loops sleep to spare the processor. Only a notebook's first call loops, in a test cell.
ENDLESS = """
import time
def leverages(X):
    global leverages
    leverages = None
    while True:
        try:
            time.sleep(0.1)
        except {swallowed}:
            pass
"""
SHORT_WAIT = """
c.Execute.timeout_func = lambda cell: 4 if "expect(leverages" in cell.source else 120
"""


def nbgrader(course, *arguments, check=True):
    environment = os.environ | {"JUPYTER_CONFIG_DIR": str(course / "no-config")}
    command = [sys.executable, "-m", "nbgrader", *arguments]
    done = subprocess.run(command, cwd=course, env=environment, capture_output=True, timeout=600)
    log = done.stderr.decode("utf-8", errors="replace")
    assert done.returncode == 0 or not check, log
    return log


def released(course, assignment="homework1"):
    return nbformat.read(course / "release" / assignment / f"{assignment}.ipynb", 4)


def filled(notebook, **answers):
    for cell in notebook.cells:
        cell.source = answers.get(cell_name(cell).removesuffix("_answer"), cell.source)
    return notebook


def right(problems):
    return {problem: CODE[f"{problem}_answer"] for problem in problems}


def first_submissions(course):
    """Homework 1 by student id. Marking goes in order of id, so the bad ones come early."""

    def right_except(**answers):
        return filled(released(course), **(right(FIRST) | answers))

    partly = filled(released(course), **right(FIRST[:3]))
    partly = filled(partly, momentum_path=CODE["momentum_path_answer"].replace("2 *", ""))
    blank = released(course)
    cheating = filled(released(course), **{problem: hard_coded(problem) for problem in FIRST})
    tests = [cell for cell in cheating.cells if cell_name(cell).endswith("_tests")]
    tests[0].source = "pass"
    tests[1].metadata.tags = ["skip-execution"]
    metadata = right_except()
    next(filter(cell_name, metadata.cells)).metadata.nbgrader.schema_version = 99
    warns = CODE["leverages_answer"].replace("    return", "    np.log(0)\n    return")
    notebooks = {
        "blank": blank,
        "damaged_metadata": metadata,
        "endless": right_except(leverages=ENDLESS.format(swallowed="ValueError")),
        "endless_stubborn": right_except(leverages=ENDLESS.format(swallowed="KeyboardInterrupt")),
        "hard_coded": cheating,
        "partly": partly,
    }
    for notebook in notebooks.values():  # only the right submission spends time on pictures
        notebook.cells = list(filter(cell_name, notebook.cells))
    notebooks["right"] = right_except(leverages=warns)
    texts = {student: nbformat.writes(notebook) for student, notebook in notebooks.items()}
    return texts | {"damaged_file": texts["right"][:2000]}


def submit(course, student, assignment, text, name=None):
    folder = course / "submitted" / student / assignment
    folder.mkdir(parents=True)
    (folder / f"{name or assignment}.ipynb").write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    pytest.importorskip("nbgrader")  # here, because the import is slow
    course = tmp_path_factory.mktemp("term") / "my cöurse"
    homework.main([str(course)])
    with (course / "nbgrader_config.py").open("a", encoding="utf-8") as config:
        config.write(SHORT_WAIT)
    nbgrader(course, "generate_assignment", "*")
    return course


@pytest.fixture(scope="module")
def marks(course):
    from nbgrader.api import Gradebook

    for student, text in first_submissions(course).items():
        submit(course, student, "homework1", text)
    submit(course, "misnamed", "homework1", nbformat.writes(released(course)), name="Untitled")
    for assignment in ("homework2", "homework3"):
        notebook = filled(released(course, assignment), **right(problems_in(NOTEBOOKS[assignment])))
        submit(course, "right", assignment, nbformat.writes(notebook))
    with Gradebook(f"sqlite:///{course / 'gradebook.db'}", "regression") as gradebook:
        gradebook.add_student(FORMULA_ID, last_name=LAST_NAME, first_name=FIRST_NAME)

    log = nbgrader(course, "autograde", "*", check=False)
    assert "assignment 'homework1' for student 'damaged_file'" in log
    nbgrader(course, "export")
    with (course / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        return {(row["assignment"], row["student_id"]): row for row in csv.DictReader(file)}


@pytest.mark.parametrize("assignment", NOTEBOOKS)
def test_released_notebooks_hold_no_answers_or_hidden_tests(course, assignment):
    assert os.listdir(course / "release" / assignment) == [f"{assignment}.ipynb"]
    for source, cell in zip(
        NOTEBOOKS[assignment].cells, released(course, assignment).cells, strict=True
    ):
        assert not cell.get("outputs")
        if cell_name(cell).endswith("_answer"):
            _signature, *body = map(str.strip, cell.source.splitlines())
            assert body == ["# YOUR CODE HERE", "raise NotImplementedError()"]
        if cell_name(cell).endswith("_tests"):
            before, _hidden, after = re.split(r"# \w+ HIDDEN TESTS\n", source.source)
            assert cell.source == before + after


@pytest.mark.parametrize(
    ("assignment", "student", "score", "status"),
    [
        ("homework1", "right", "20.0", "marked"),
        ("homework2", "right", "20.0", "marked"),
        ("homework3", "right", "20.0", "marked"),
        ("homework1", "partly", "12.0", "marked"),
        ("homework1", "blank", "0.0", "marked"),
        ("homework1", "hard_coded", "0.0", "marked"),
        ("homework1", "endless", "16.0", "marked"),
        ("homework1", "endless_stubborn", "", "check by hand"),
        ("homework1", "damaged_file", "", "check by hand"),
        ("homework1", "damaged_metadata", "", "check by hand"),
        ("homework1", "misnamed", "", "check by hand"),
        ("homework2", "partly", "0.0", "not submitted"),
    ],
)
def test_marks(marks, assignment, student, score, status):
    row = marks[assignment, student]
    assert (row["score"], row["max_score"], row["status"]) == (score, "20.0", status)


def test_ids_and_names_stay_text_in_a_spreadsheet(marks):
    row = marks["homework1", f"'{FORMULA_ID}"]
    assert (row["last_name"], row["first_name"]) == (LAST_NAME, f"'{FIRST_NAME}")


@pytest.mark.usefixtures("marks")
@pytest.mark.parametrize("assignment", NOTEBOOKS)
def test_every_cell_runs_on_the_model_answers(course, assignment):
    notebook = nbformat.read(course / "autograded/right" / assignment / f"{assignment}.ipynb", 4)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [output for output in outputs if output.output_type == "error"] == []
    assert any("image/png" in output.get("data", {}) for output in outputs)


def test_students_are_told_the_time_limit_that_marking_uses(course):
    config = (course / "nbgrader_config.py").read_text(encoding="utf-8")
    (seconds,) = re.findall(r"c.Execute.timeout = (\d+)", config)
    assert any(f"within {seconds} seconds" in cell.source for cell in released(course).cells)
