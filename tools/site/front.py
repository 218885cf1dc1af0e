"""The front page: front.md, with a live figure and the table of lessons filled in."""

import re
from html import escape
from pathlib import Path

import course_utils as cu

from ..lessons import Lesson
from .figures import Figures
from .markdown import fenced, raw

QUESTIONS = {
    "00": "How does the course work, and how much numpy will you need?",
    "01": "What makes one line better than another?",
    "02": "Can you find the best line without searching?",
    "03": "Can you reach the bottom by feeling the slope, and how long should your strides be?",
    "04": "Must every step look at every example?",
    "05": "The data bend. How can a linear model follow them?",
    "06": "A higher degree never fits worse. Why not take the highest?",
    "07": "Why do simple and flexible models both fail?",
    "08": "With one data set, how well can you know the error?",
    "09": "How do you choose a model without spending the test set?",
    "10": "Is there a gentler dial than dropping features?",
    "11": "What does the whole method look like, from a table to a finding?",
}


def front_page(chosen: list[Lesson], docs: list[str], figures: Figures) -> str:
    parts = {
        "explorer": raw(figures.explorer("figure-front", cu.explore.degree())),
        "lessons": raw(f'<ol class="cu-lessons">{"".join(map(_card, chosen))}</ol>'),
        "contents": _contents("Lessons", [lesson.name for lesson in chosen])
        + _contents("Look it up", docs),
    }
    text = Path(__file__).with_name("front.md").read_text(encoding="utf-8")
    return re.sub(r"<!-- (\w+) -->", lambda found: parts[found[1]], text)


def _card(lesson: Lesson) -> str:
    """A lesson's title, its question, and how much there is to do."""
    opening = lesson.text.partition("\n## ")[0]
    counts = {
        "minute": "".join(re.findall(r"(\d+) minutes", opening)[:1]),
        "figure": sum(c.cell_type == "code" and "cu.explore." in c.source for c in lesson.cells()),
        "exercise": lesson.text.count("\n### Exercise"),
    }
    facts = " · ".join(f"{n} {thing}{'s' * (n != 1)}" for thing, n in counts.items() if n)
    return (
        f'<li><a href="{lesson.name}.html"><span class="cu-number">{lesson.number}</span>'
        f"<b>{escape(lesson.title.partition(' · ')[2])}</b>"
        f"<span>{QUESTIONS.get(lesson.number, '')}</span><small>{facts}</small></a></li>"
    )


def _contents(caption: str, pages: list[str]) -> str:
    return fenced("{toctree}", "\n".join([":hidden:", f":caption: {caption}", "", *pages])) + "\n\n"
