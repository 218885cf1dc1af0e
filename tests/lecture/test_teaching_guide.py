"""Plays each lesson's teaching notes on the demos that lecture mode shows."""

import re

import pytest

from course_utils import explore
from tests.published import is_published
from tools.guides import CLASS, QUESTIONS, class_minutes, lecture_rows
from tools.lecture.demos import staged
from tools.lessons import ROOT, lessons

NOTED = [lesson for lesson in lessons() if lesson.read("teaching.md")]
pytestmark = pytest.mark.parametrize("lesson", NOTED, ids=lambda lesson: lesson.name)


def script(lesson):
    """The cells of each row that begins with an explorer's name."""
    lines = re.findall(r"^\| `.*", lesson.read("teaching.md"), flags=re.MULTILINE)
    return [[cell.strip(" `") for cell in line[1:-1].split("|")] for line in lines]


def names(text):
    return re.findall(r"`(\w+)`", text)


def test_the_script_matches_the_demos(lesson):
    sources, wrong = {cell.id: cell.source for cell in lesson.cells()}, []
    for (name, _, moves), (demo, explorer) in zip(script(lesson), staged(lesson), strict=True):
        assert f"cu.explore.{name}(" in sources[demo.cell]
        for preset, quote in re.findall(r"\*\*(.+?)\*\*|“(.+?)”", moves):
            if preset:
                explorer.preset(preset)
            elif quote not in explorer.caption:
                wrong.append(f"{name} does not say {quote!r}: {explorer.caption}")
    assert wrong == [], "\n".join(wrong)


def test_every_explorer_and_assignment_that_it_names_exists(lesson):
    assignments = {path.stem for path in ROOT.glob("homework/homework*.md")}
    checked = r".+" if is_published(lesson) else r"^(?:\||Afterwards:).*"
    plans = re.findall(checked, lesson.read("teaching.md"), flags=re.MULTILINE)
    assert set(names("\n".join(plans))) <= {*dir(explore), *assignments}


def test_its_plans_fit_a_class_and_follow_its_deck(lesson):
    assert class_minutes(lesson) <= CLASS
    assert class_minutes(lesson) > 0 or not is_published(lesson)
    assert sum(minutes for minutes, _ in lecture_rows(lesson)) <= CLASS - QUESTIONS
    deck = iter([row[0] for row in script(lesson)])
    assert all(name in deck for _, row in lecture_rows(lesson) for name in names(row))
