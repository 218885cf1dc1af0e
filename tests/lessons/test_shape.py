"""What every lesson has, and that notebooks/ was built from today's sources."""

import ast

import nbformat
import pytest

from course_utils import catalog
from tests.published import is_published
from tools.build import built_pages, stale, unrun_notebook
from tools.claims import marks
from tools.lessons import lessons
from tools.links import dead_links, dead_links_in_notes
from tools.proofread import slips, unreadable

every_lesson = pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
WHOLE = [lesson for lesson in lessons() if is_published(lesson) and lesson.number != "00"]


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


def test_all_else_that_is_built_is_fresh():
    assert stale() == [], "run.py build"
    for page, text in built_pages().items():
        assert page.read_text(encoding="utf-8") == text, "run.py build"


@pytest.mark.parametrize("lesson", WHOLE, ids=lambda lesson: lesson.name)
def test_a_whole_lesson_has_exercises_with_help_and_a_quiz(lesson):
    def helpful(task):
        causes = {cause for cause, _ in task.mistakes}
        return len(task.hints) >= 3 and len(task.inputs()) >= 3 and len(causes) >= 2

    assert sum(map(helpful, lesson.exercises)) >= 4
    assert len(lesson.quiz) >= 5
    for question in lesson.quiz:
        assert len(question.wrong) >= 2
        assert all(len(reason) > 20 for _, reason in question.options())


@every_lesson
def test_its_exercises_and_explorers_are_its_own_and_all_in_use(lesson):
    placed = [task.name for task in lesson.exercises]
    assert sorted(placed) == sorted(catalog.offered(lesson.folder, "exercises"))
    for name in catalog.offered(lesson.folder, "explorers"):
        assert f"cu.explore.{name}(" in lesson.text


@every_lesson
def test_links_lead_somewhere(lesson):
    assert dead_links(lesson) + dead_links_in_notes(lesson) == []


@every_lesson
def test_the_build_finds_no_slip(lesson):
    assert slips(lesson) == []


def test_the_build_can_read_every_folder():
    assert unreadable() == []


@every_lesson
def test_a_test_checks_each_claim(lesson):
    nodes = ast.walk(ast.parse(lesson.read("test_lesson.py") + lesson.read("test_practice.py")))
    calls = [n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") == "claims"]
    checked = {keyword.arg for call in calls for keyword in call.keywords}
    assert marks(lesson.marked).keys() - checked == set()
