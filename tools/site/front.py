"""The front page: front.md, with a live figure and the table of lessons filled in."""

import re
from html import escape
from pathlib import Path

import course_utils as cu

from ..lessons import Lesson
from .figures import Figures
from .markdown import fenced, raw

INVITATION = """Try one: drag the slider to the right. The curve gets closer to the points. Is it
getting better?

"""


def front_page(chosen: list[Lesson], docs: list[str], figures: Figures) -> str:
    degree = getattr(cu.explore, "degree", None)  # its lesson may have been dropped
    parts = {
        "explorer": INVITATION + raw(figures.explorer("figure-front", degree())) if degree else "",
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
        "exercise": lesson.text.count("# Exercise "),
    }
    facts = " · ".join(f"{n} {thing}{'s' * (n != 1)}" for thing, n in counts.items() if n)
    return (
        f'<li><a href="{lesson.name}.html"><span class="cu-number">{lesson.number}</span>'
        f"<b>{escape(lesson.title.partition(' · ')[2])}</b>"
        f"<span>{escape(lesson.question)}</span>"
        f"<small>{facts}</small></a></li>"
    )


def _contents(caption: str, pages: list[str]) -> str:
    return fenced("{toctree}", "\n".join([":hidden:", f":caption: {caption}", "", *pages])) + "\n\n"
