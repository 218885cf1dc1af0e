"""Every exercise against its answer, its stub and its mistakes."""

import numpy as np
import pytest

import course_utils as cu
from course_utils.exercises.attempt import attempt, same
from course_utils.exercises.slips import slips_in
from tools.lessons import lessons


@pytest.fixture(
    params=[(lesson, task) for lesson in lessons() for task in lesson.exercises],
    ids=lambda pair: f"{pair[0].number}-{pair[1].name}",
)
def task(request):
    lesson, task = request.param
    cu.use_lesson(lesson.name)
    yield task
    cu.use_lesson(None)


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


def test_the_stub_is_not_started(task):
    assert cu.check(typed(task.stub(), task.name)).status == "not started"


def test_a_constant_fails(task):
    if len(task.inputs()) == 1:
        return
    constant = task.answer(*task.inputs()[0])  # the only one that gets past the first input
    assert not cu.check(named(lambda *_: constant, task.name)).passed


def test_each_mistake_gets_its_own_message(task):
    for cause, mistake in task.mistakes:
        feedback = cu.check(named(mistake, task.name))
        assert (feedback.status, feedback.message) == ("mistake", cause)


def test_the_answer_is_unchanged_while_no_slip_is_made_in_it(task):
    _, making = slips_in(task.answer)
    for case in task.inputs():
        assert same(attempt(making(), case).value, attempt(task.answer, case).value, 1e-12)


def test_the_task_fits_a_narrow_window(task):
    docstring = "".join(task.stub().split('"""')[1:2])
    assert all(len(line) <= 74 for line in docstring.splitlines())
