"""Fixtures for the tests in a lesson's folder."""

from types import SimpleNamespace

import numpy as np
import pytest

import course_utils as cu
from tools.claims import agrees, marks
from tools.lessons import Lesson

collect_ignore_glob = ["_*"]  # a lesson that is set aside


@pytest.fixture(scope="module", autouse=True)
def lesson(request):
    cu.use_lesson(request.path.parent.name)
    yield Lesson(request.path.parent)
    cu.use_lesson(None)


@pytest.fixture(scope="module")
def claims(lesson):
    """`claims(limit=value)` checks each `[[limit: ...]]` of the text and the quiz.

    For a formula, `where=` gives its symbols their values.
    """
    said = marks(lesson.marked)

    def check(where=None, **values):
        for name, value in values.items():
            assert name in said, f"the lesson has no [[{name}: ...]]"
            for written in said[name]:
                assert agrees(written, value, where or {}), f"{name} is {value}, not {written}"

    return check


@pytest.fixture(scope="module")
def key(lesson):
    """The right option of the quiz question of this name."""
    return lambda name: {question.name: question.right[0] for question in lesson.quiz}[name]


@pytest.fixture
def draws():
    """1,000 draws of a problem: for each, its numbers as attributes, and a list of its answers."""

    def drawn(template):
        rng = np.random.default_rng(0)
        for worked in (template.draw(rng) for _ in range(1000)):
            yield SimpleNamespace(**worked.numbers), list(worked.answers.values())

    return drawn
