"""Reads the lessons' sources, and expands their exercises and quizzes into cells."""

import ast
import importlib
import io
import re
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import jupytext
import matplotlib.pyplot as plt
from nbformat import NotebookNode

from course_utils.exercises import EXERCISES, Exercise, Question
from course_utils.live import Explorer

ROOT = Path(__file__).resolve().parent.parent
EXERCISE = re.compile(r"# exercise: (\w+)")
QUIZ, NOTATION = "<!-- quiz -->", "<!-- notation -->"
DEMO_NOTE = re.compile(r"^<!-- demo:(.*?)--> *\n", flags=re.MULTILINE | re.DOTALL)


@dataclass
class Lesson:
    source: Path

    @property
    def name(self) -> str:
        return self.source.stem

    @property
    def number(self) -> str:
        return self.name[:2]

    @cached_property
    def written(self) -> str:
        return self.source.read_text(encoding="utf-8-sig")

    @cached_property
    def text(self) -> str:
        """What a student reads: the source without its notes for lecture mode."""
        return DEMO_NOTE.sub("", self.written)

    @property
    def title(self) -> str:
        return re.findall(r"^# (.+)", self.text, flags=re.MULTILINE)[0]

    @property
    def exercises(self) -> list[Exercise]:
        return [self._exercise(name) for name in EXERCISE.findall(self.text)]

    @property
    def quiz(self) -> list[Question]:
        if QUIZ not in self.text:
            return []
        return list(importlib.import_module(f"course_utils.exercises.quiz_{self.number}").QUIZ)

    def notebook_path(self, solved: bool = False) -> Path:
        return ROOT / "notebooks" / ("solutions" if solved else "") / f"{self.name}.ipynb"

    def cells(self, solved: bool = False) -> list[NotebookNode]:
        """The student's edition or the solved one. An exercise's cell names it in its metadata."""
        cells = jupytext.reads(self.text, {"extension": ".md", "split_at_heading": True}).cells
        quiz = "\n\n<br>\n\n".join(
            question.markdown(i) for i, question in enumerate(self.quiz, start=1)
        )
        for position, cell in enumerate(cells):
            cell.id = f"cell-{position}"
            cell.metadata.pop("lines_to_next_cell", None)
            if cell.cell_type == "markdown":
                cell.source = cell.source.replace(QUIZ, quiz)
                if NOTATION in cell.source:
                    cell.source = cell.source.replace(NOTATION, _notation())
            elif found := EXERCISE.fullmatch(cell.source.strip()):
                task = self._exercise(found[1])
                code, ending = (task.solution(), ".require()") if solved else (task.stub(), "")
                cell.source = f"{code}\n\n\ncu.check({task.name}){ending}"
                cell.metadata.exercise = task.name
        return list(cells)

    def run(self, solved: bool = False, only: set[str] | None = None) -> "LessonRun":
        """Run the code cells, or only those with these ids, in this process with no kernel."""
        run = LessonRun({"__name__": "lesson"}, {}, {})
        plt.switch_backend("svg")  # opens no window
        for cell in self.cells(solved):
            if cell.cell_type == "code" and (only is None or cell.id in only):
                with redirect_stdout(io.StringIO()) as printed:
                    run.results[cell.id] = _run_cell(cell.source, run.names)
                run.printed[cell.id] = printed.getvalue()
        plt.close("all")
        return run

    def _exercise(self, name: str) -> Exercise:
        if name not in EXERCISES:
            raise ValueError(f"{self.source.name} names an exercise that does not exist: {name}.")
        return EXERCISES[name]


@dataclass
class LessonRun:
    names: dict[str, Any]  # the variables at the end
    results: dict[str, Any]  # each code cell's last expression, by cell id
    printed: dict[str, str]

    @property
    def explorers(self) -> dict[str, Explorer]:
        """By cell id. A result that wraps an explorer offers it as `.explorer`."""
        found = {id: getattr(result, "explorer", result) for id, result in self.results.items()}
        return {id: result for id, result in found.items() if isinstance(result, Explorer)}


def lessons(*numbers: str) -> list[Lesson]:
    """The lessons with these numbers, such as "03" or "3", or all of them."""
    every = {path.name[:2]: Lesson(path) for path in sorted(ROOT.glob("lessons/[0-9][0-9]_*.md"))}
    for number in numbers:
        if number.zfill(2) not in every:
            raise SystemExit(f"There is no lesson {number}. Choose from {', '.join(every)}.")
    return [every[number.zfill(2)] for number in numbers or every]


def _notation() -> str:
    """The notation page, for a fold: notebooks are also handed out without docs/."""
    _title, text = (ROOT / "docs" / "notation.md").read_text(encoding="utf-8").split("\n", 1)
    return re.sub(r"^## (.+)", r"**\1**", text.strip(), flags=re.MULTILINE)


def _run_cell(source: str, names: dict[str, Any]) -> Any:
    statements = ast.parse(source).body
    last = statements.pop() if statements and isinstance(statements[-1], ast.Expr) else None
    exec(compile(ast.Module(statements, []), "<cell>", "exec"), names)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), "<cell>", "eval"), names)
    return None
