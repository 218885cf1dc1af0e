"""Every exercise against its answer, another right answer, its stub and its mistakes."""

import runpy
from pathlib import Path

import numpy as np
import pytest

import course_utils as cu
from course_utils.exercises import EXERCISES

OTHER_ANSWERS = {}
for path in Path(__file__).with_name("other_answers").glob("*.py"):
    OTHER_ANSWERS |= runpy.run_path(str(path))

pytestmark = pytest.mark.parametrize(
    "task", EXERCISES.values(), ids=lambda task: f"{task.answer.__module__[-2:]}-{task.name}"
)


def typed(source, name):
    """The function as it would be in a notebook, which has only np and cu."""
    names = {"np": np, "cu": cu}
    exec(source, names)
    return names[name]


def named(function, name):
    def copy(*args):
        return function(*args)

    copy.__name__ = name
    return copy


def test_the_shown_solution_passes(task):
    cu.check(typed(task.solution(), task.name)).require()


def test_another_right_answer_passes(task):
    cu.check(OTHER_ANSWERS[task.name]).require()


def test_the_stub_is_not_started(task):
    assert cu.check(typed(task.stub(), task.name)).status == "not started"


def test_a_constant_fails(task):
    constant = task.answer(*task.inputs()[0])  # the only one that gets past the first input
    assert not cu.check(named(lambda *_: constant, task.name)).passed


def test_each_mistake_gets_its_own_message(task):
    assert len({cause for cause, _ in task.mistakes}) >= 2
    for cause, mistake in task.mistakes:
        feedback = cu.check(named(mistake, task.name))
        assert (feedback.status, feedback.message) == ("mistake", cause)


def test_there_is_help_and_several_inputs(task):
    assert len(task.hints) >= 3
    assert len(task.inputs()) >= 3
    assert task.answer.__doc__
    assert all(len(line) <= 74 for line in task.stub().split('"""')[1].splitlines())
