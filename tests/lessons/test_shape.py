"""What every lesson has, and that notebooks/ was built from today's sources."""

import re

import nbformat
import pytest

from course_utils.exercises import EXERCISES
from tools.build import unrun_notebook
from tools.lessons import ROOT, lessons

every_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)


@every_lesson
@pytest.mark.parametrize("solved", [False, True])
def test_the_notebook_is_fresh(lesson, solved):
    stored = nbformat.read(lesson.notebook_path(solved), 4)
    fresh = unrun_notebook(lesson, solved)
    assert [c.source for c in stored.cells] == [c.source for c in fresh.cells], "run.py build"
    assert stored.metadata == fresh.metadata
    for cell in stored.cells:  # nbval compares nothing in a cell that was stored unrun
        if cell.cell_type == "code":
            unrun = solved or "unstored" in cell.metadata.get("tags", [])
            assert (cell.execution_count is None) == unrun
            assert not any(output.get("name") == "stderr" for output in cell.outputs)


def test_no_notebook_lacks_a_source():
    built = {lesson.notebook_path(solved) for lesson in lessons() for solved in (False, True)}
    assert {
        *ROOT.glob("notebooks/[0-9]*.ipynb"),
        *ROOT.glob("notebooks/solutions/*.ipynb"),
    } == built


@every_lesson
def test_exercises_and_quiz(lesson):
    assert len(lesson.exercises) >= (1 if lesson.number == "00" else 4)
    assert len(lesson.quiz) >= (1 if lesson.number == "00" else 5)
    for question in lesson.quiz:
        assert len(question.wrong) >= 2
        assert all(len(reason) > 20 for _, reason in question.options())


def test_every_exercise_is_in_one_lesson():
    placed = [task.name for lesson in lessons() for task in lesson.exercises]
    assert sorted(placed) == sorted(EXERCISES)


@every_lesson
def test_links_lead_somewhere_and_onward(lesson):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", lesson.text)
    assert [link for link in links if not (ROOT / "notebooks" / link).exists()] == []
    for following in [later for later in lessons() if later.number > lesson.number][:1]:
        assert f"{following.name}.ipynb" in links
