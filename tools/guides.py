"""Writes the parts of the README and the teaching guide that follow from the lessons' folders."""

import re
from pathlib import Path

from course_utils.catalog import PROJECT

from .lessons import ROOT, Lesson, course_map, lessons

PART = re.compile(r"(<!-- built: (\w+) -->\n).*?(<!-- end -->)", flags=re.DOTALL)
CLASS, QUESTIONS = 80, 5  # minutes in a class, and those that a lecture keeps for questions


def guides() -> dict[Path, str]:
    """Each page, as it should be."""
    course = lessons()
    parts = {
        "lessons": course_map(course, "notebooks/") + _project(course),
        "lectures": _lectures(course),
        "unit": _unit(course),
        "notes": _notes(course),
    }

    def filled(page: Path) -> str:
        text = page.read_text(encoding="utf-8")
        return PART.sub(lambda part: f"{part[1]}\n{parts[part[2]]}\n\n{part[3]}", text)

    return {page: filled(page) for page in (ROOT / "README.md", ROOT / "docs" / "teaching.md")}


def _project(course: list[Lesson]) -> str:
    has_one = any(lesson.read(PROJECT) for lesson in course)
    return "\n\nThe course ends with a [project](notebooks/project.ipynb)." * has_one


def class_minutes(lesson: Lesson) -> int:
    return sum(map(int, re.findall(r"(\d+) minutes in class", lesson.read("teaching.md"))[:1]))


def lecture_rows(lesson: Lesson) -> list[tuple[int, str]]:
    """The minutes, and the rest, of each row under "In a short lecture"."""
    plan = lesson.read("teaching.md").partition("## In a short lecture")[2]
    return [(int(m), rest) for m, rest in re.findall(r"^\| (\d+) (\|.*)", plan, flags=re.M)]


def _packed(course: list[Lesson], minutes: list[int], room: int) -> list[list[Lesson]]:
    """The lessons in order, with a new class wherever the next one does not fit."""
    classes: list[list[Lesson]] = []
    left = 0
    for lesson, needed in zip(course, minutes, strict=True):
        if needed > left:
            classes.append([])
            left = room
        if needed:
            classes[-1].append(lesson)
            left -= needed
    return classes


def _lectures(course: list[Lesson]) -> str:
    minutes = [sum(m for m, _ in lecture_rows(lesson)) for lesson in course]
    lines = []
    for number, group in enumerate(_packed(course, minutes, CLASS - QUESTIONS), start=1):
        rows = [(m, f"| {each.number} {rest}") for each in group for m, rest in lecture_rows(each)]
        rows.append((QUESTIONS, "| | | Questions |"))
        command = " ".join(["python run.py lecture", *(lesson.number for lesson in group)])
        lines += ["", f"### Lecture {number}", "", f"`{command}`", ""]
        lines += ["| Minutes | Lesson | Demos | On the board |", "|---|---|---|---|"]
        lines += [f"| {m} {rest}" for m, rest in rows]
    return "\n".join(lines[1:])


def _unit(course: list[Lesson]) -> str:
    lines = ["| Class | Lessons, with minutes | Practice | Afterwards |", "|---|---|---|---|"]
    for i, group in enumerate(_packed(course, list(map(class_minutes, course)), CLASS)):
        taught = ", ".join(f"{lesson.number} ({class_minutes(lesson)})" for lesson in group)
        notes = "".join(lesson.read("teaching.md") for lesson in group)
        after = " ".join(re.findall(r"^Afterwards: (.+)", notes, flags=re.M))
        practice = max(0, CLASS - sum(map(class_minutes, group)))
        day = f"Week {i // 2 + 1}, {['first', 'second'][i % 2]}"
        lines.append(f"| {day} | {taught} | {practice} | {after} |")
    return "\n".join(lines)


def _notes(course: list[Lesson]) -> str:
    noted = [lesson for lesson in course if lesson.read("teaching.md")]
    return "\n".join(f"- [{each.title}](../lessons/{each.name}/teaching.md)" for each in noted)
