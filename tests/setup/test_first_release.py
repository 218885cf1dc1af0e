"""Notebooks that students worked in under version 0.1.0 still run."""

import ast
import inspect
from operator import attrgetter
from pathlib import Path

import matplotlib.pyplot as plt
import nbformat
import pytest

import course_utils as cu
from course_utils import catalog
from course_utils.exercises import find_exercise

FILES = Path(__file__).with_name("first_release")
TAUGHT = [folder.name[:2] for folder in catalog.folders()]  # an instructor may have dropped some
LINES = (FILES / "calls.txt").read_text(encoding="utf-8").splitlines()
CALLS = [line.split(maxsplit=2) for line in LINES if line[:2] in TAUGHT]


@pytest.mark.parametrize("source", [source for _, kind, source in CALLS if kind == "call"])
def test_each_call_fits_its_function(source):
    call = ast.parse(source, mode="eval").body
    function = attrgetter(ast.unparse(call.func).removeprefix("cu."))(cu)
    inspect.signature(function).bind(*call.args, **{word.arg: word for word in call.keywords})


@pytest.mark.parametrize("source", [source for _, kind, source in CALLS if kind == "exercise"])
def test_each_exercise_takes_the_same_arguments(source):
    call = ast.parse(source, mode="eval").body
    stub = ast.parse(find_exercise(call.func.id).stub()).body
    (function,) = [node for node in stub if getattr(node, "name", "") == call.func.id]
    assert len(function.args.args) == len(call.args)


@pytest.mark.parametrize("number", [number for number in TAUGHT if number == "03"])
def test_a_worked_notebook_runs_and_its_answers_pass(number):
    # Not named .ipynb, so that nbval does not compare its outputs with today's wording.
    cells = nbformat.read(FILES / f"worked_{number}.json", 4).cells
    names = {"__name__": "lesson"}
    plt.switch_backend("svg")
    for cell in cells:
        if cell.cell_type == "code":
            exec(cell.source, names)
    plt.close("all")
    answers = [cell.metadata.exercise for cell in cells if "exercise" in cell.metadata]
    assert len(answers) == 5
    for name in answers:
        cu.check(names[name]).require()
