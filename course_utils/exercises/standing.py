"""Where the student stands, and a mock exam that leans to what they missed."""

from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np

from .. import catalog
from ..arrays import as_count
from . import record
from .quiz import read_quiz

KINDS = {"exercise": "Exercises", "question": "Quiz", "problem": "Problems"}
SIGNS = {"passed": "✓", "missed": "✗", "not tried": "○"}
CHANCES = {"passed": 1, "not tried": 3, "missed": 40}  # of being in a mock exam, relatively


class Item(NamedTuple):
    """Something to answer: an exercise, a quiz question or a problem."""

    kind: str
    folder: Path
    name: str

    @property
    def key(self) -> tuple[str, str, str]:
        return self.kind, self.folder.name[3:], self.name

    def load(self) -> Any:
        if self.kind == "question":
            return next(q for q in read_quiz(self.folder) if q.name == self.name)
        part = "practice" if self.kind == "problem" else "exercises"
        return getattr(catalog.load(self.folder, part), self.name)

    def remember(self, passed: bool, cause: str = "") -> None:
        record.remember(self.kind, self.folder.name, self.name, passed, cause)


def items(folder: Path, *kinds: str) -> list[Item]:
    names = {
        "exercise": catalog.offered(folder, "exercises"),
        "question": [question.name for question in read_quiz(folder)],
        "problem": catalog.offered(folder, "practice"),
    }
    return [Item(kind, folder, name) for kind in kinds or KINDS for name in names[kind]]


def states() -> dict[Item, str]:
    """Each item of the course, and how the last attempt at it went."""
    last = {(each.kind, each.lesson, each.name): each.passed for each in record.results()}
    words = {True: "passed", False: "missed", None: "not tried"}
    return {item: words[last.get(item.key)] for f in catalog.folders() for item in items(f)}


def mock_exam(folders: list[Path], count: int, rng: np.random.Generator) -> list[Item]:
    """Problems and questions, half and half. A lesson with any miss counts double."""
    state = {item: how for item, how in states().items() if item.folder in folders}
    weak = {item.folder for item, how in state.items() if how == "missed"}
    chosen: list[Item] = []
    for kind, wanted in [("problem", (count + 1) // 2), ("question", count)]:
        pool = [item for item in state if item.kind == kind]
        chances = [CHANCES[state[item]] * (1 + (item.folder in weak)) for item in pool]
        order = np.argsort(rng.exponential(size=len(pool)) / chances)  # a weighted shuffle
        chosen += [pool[i] for i in order[: wanted - len(chosen)]]
    return sorted(chosen, key=lambda item: item.folder)


@dataclass(repr=False)
class Progress:
    states: dict[Item, str]
    address: str = "{}.ipynb"  # of a lesson, from the name of its folder

    def count(self, state: str) -> int:
        return list(self.states.values()).count(state)

    def __repr__(self) -> str:
        return ", ".join(f"{self.count(state)} {state}" for state in SIGNS) + "."

    def _repr_html_(self) -> str:
        def row(tag: str, cells: list[str]) -> str:
            return "".join(f'<{tag} style="text-align: left">{cell}</{tag}>' for cell in cells)

        rows = [row("th", ["Lesson", *KINDS.values(), "To try again"])]
        rows += [row("td", self._cells(folder)) for folder in catalog.folders()]
        key = " &nbsp; ".join(f"{sign} {self.count(how)} {how}" for how, sign in SIGNS.items())
        table = "".join(f"<tr>{cells}</tr>" for cells in rows)
        return f'<p>{key}</p><table style="table-layout: auto; font-size: inherit">{table}</table>'

    def _cells(self, folder: Path) -> list[str]:
        own = {item: how for item, how in self.states.items() if item.folder == folder}
        address = self.address.format(quote(folder.name))
        marks = [
            "&nbsp;".join(
                f'<span title="{escape(item.name)}: {how}">{SIGNS[how]}</span>'
                for item, how in own.items()
                if item.kind == kind
            )
            for kind in KINDS
        ]
        missed = [f"{item.name} ({item.kind})" for item, how in own.items() if how == "missed"]
        link = f'<a href="{address}">{escape(catalog.title(folder))}</a>'
        return [link, *marks, escape(", ".join(missed))]


def progress() -> Progress:
    """Lesson by lesson, what you have passed, missed and not tried."""
    in_subfolder = Path.cwd().name in ("solutions", "revision")
    return Progress(states(), "../" * in_subfolder + "{}.ipynb")


def quiz(lesson: str | int) -> Any:
    """A lesson's quiz, as in `cu.quiz("03")`."""
    from .panels import quiz_panel

    return quiz_panel(items(catalog.folder_of(lesson), "question"))


def practice(*lessons: str | int, count: int = 10) -> Any:
    """One lesson's problems, with fresh numbers, as in `cu.practice("03")`.

    With several lessons or none, a mock exam of `count` items on those, or on the whole course.
    """
    from .panels import exam_panel, practice_panel

    folders = [catalog.folder_of(lesson) for lesson in lessons] or catalog.folders()
    if len(lessons) == 1:
        return practice_panel(items(folders[0], "problem"))
    exam = mock_exam(folders, as_count(count, "count", 1, 100), np.random.default_rng())
    return exam_panel(exam)
