"""Plays the scripts of docs/teaching.md on the demos that lecture mode shows."""

import re

import pytest

from course_utils import explore
from tools.lecture.demos import staged
from tools.lessons import ROOT, lessons

GUIDE = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8")
SECTIONS = dict(re.findall(r"^### (.+)\n((?:(?!#).*\n)*)", GUIDE, flags=re.MULTILINE))


def rows(text):
    """The cells of the table in this text, without its heading."""
    lines = [line for line in text.splitlines() if line.startswith("|")]
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in lines[2:]]


def section(number):
    (text,) = [text for title, text in SECTIONS.items() if title.startswith(number)]
    return text


def names(text):
    return re.findall(r"`(\w+)`", text)


@pytest.mark.parametrize("lesson", lessons(), ids=lambda lesson: lesson.name)
def test_the_script_matches_the_demos(lesson):
    script, sources = rows(SECTIONS[lesson.title]), {c.id: c.source for c in lesson.cells()}
    wrong = []
    for (name, _, moves), (demo, explorer) in zip(script, staged(lesson), strict=True):
        assert f"cu.explore.{name.strip('`')}(" in sources[demo.cell]
        for preset, quote in re.findall(r"\*\*(.+?)\*\*|“(.+?)”", moves):
            if preset:
                explorer.preset(preset)
            elif quote not in explorer.caption:
                wrong.append(f"{name} does not say {quote!r}: {explorer.caption}")
    assert wrong == [], "\n".join(wrong)


def test_every_explorer_and_assignment_that_it_names_exists():
    assignments = {path.stem for path in ROOT.glob("homework/homework*.md")}
    unknown = {name for name in names(GUIDE) if not callable(getattr(explore, name, None))}
    assert unknown == assignments


@pytest.mark.parametrize("title", [title for title in SECTIONS if title.startswith("Lecture")])
def test_a_lecture_takes_80_minutes_and_follows_its_deck(title):
    plan = rows(SECTIONS[title])
    assert sum(int(row[0]) for row in plan) == 80
    numbers = re.search(r"run.py lecture ([\d ]+)", SECTIONS[title])[1].split()
    deck = iter([(n, names(row[0])[0]) for n in numbers for row in rows(section(n))])
    assert all((number, name) in deck for _, number, shown, _ in plan for name in names(shown))


def test_the_unit_gives_each_lesson_its_time():
    taught = []
    for _, parts, practice, _ in rows(GUIDE.split("\n## A four-week unit")[1].split("\n## ")[0]):
        slots = re.findall(r"(\d\d) \((\d+)\)", parts)
        assert sum(int(minutes) for _, minutes in slots) + int(practice) == 80
        for number, minutes in slots:
            assert section(number).lstrip().startswith(f"{minutes} minutes in class")
            taught.append(number)
    assert taught == [lesson.number for lesson in lessons()]
