"""Reads a lesson's folder, and expands its text, exercises and quiz into cells."""

import ast
import io
import itertools
import re
from contextlib import chdir, redirect_stdout
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import jupytext
import matplotlib.pyplot as plt
from nbformat import NotebookNode

from course_utils import catalog
from course_utils.exercises import Exercise, Question, Template, find_exercise, read_quiz
from course_utils.exercises.standing import items
from course_utils.live import Explorer

from .derivations import Derivation, read_derivations
from .editions import Edition, in_edition

ROOT = Path(__file__).resolve().parent.parent
EXERCISE = re.compile(r"# exercise: (\w+)")
EXERCISE_HEADING = re.compile(r"^#+ Exercise(?=:|$)", flags=re.MULTILINE)
DEMO_NOTE = re.compile(r"^<!-- demo:(.*?)--> *\n", flags=re.MULTILINE | re.DOTALL)
NOTE = re.compile(r"^<!-- (\w+):(.*?)--> *\n", flags=re.MULTILINE | re.DOTALL)  # for the tools
BUILT_PART = re.compile(r"<!-- (derivations|notation|map|next) -->")
SOLVED = ", record=False).require()"  # a model answer is no progress of the student's
OPTIONAL = re.compile(r"#+ Optional: ")  # the heading of a section that starts folded
QUIZ = """Decide on an answer, then click its letter. Your first click counts.

```python
cu.quiz("{}")
```"""
PROBLEMS = """Solve these with pen and paper. Type each answer as a decimal or a fraction.

```python
cu.practice("{}")
```"""


@dataclass
class Lesson:
    folder: Path

    @property
    def name(self) -> str:
        return self.folder.name

    @property
    def number(self) -> str:
        return self.name[:2]

    def read(self, name: str) -> str:
        """One of the lesson's files. Only lesson.md must exist."""
        path = self.folder / name
        return path.read_text(encoding="utf-8-sig") if path.exists() else ""

    @cached_property
    def written(self) -> str:
        return catalog.text(self.folder, "lesson.md")

    @property
    def title(self) -> str:
        return catalog.title(self.folder)

    @property
    def question(self) -> str:
        return dict(NOTE.findall(self.written)).get("question", "").strip()

    @cached_property
    def text(self) -> str:
        return self.text_for("notebook")

    def text_for(self, edition: Edition) -> str:
        """What a student reads: numbered, and without the notes for the tools."""
        body = NOTE.sub("", self.written).lstrip().partition("\n")[2].lstrip()
        body = body.replace("<!-- quiz -->", self._quiz_and_practice())
        count = itertools.count(1)
        body = EXERCISE_HEADING.sub(lambda h: f"{h[0]} {int(self.number)}.{next(count)}", body)
        return f"# {self.title}\n\n{in_edition(body, edition, self.name)}"

    @property
    def exercises(self) -> list[Exercise]:
        return [self._exercise(name) for name in EXERCISE.findall(self.text)]

    @property
    def quiz(self) -> list[Question]:
        return read_quiz(self.folder)

    @property
    def problems(self) -> list[Template]:
        return [item.load() for item in items(self.folder, "problem")]

    @property
    def derivations(self) -> list[Derivation]:
        return read_derivations(self.folder)

    @property
    def marked(self) -> str:
        """All its texts, with their claims still marked."""
        return "\n".join(map(self.read, ["lesson.md", "quiz.md", "derivations.md"]))

    def names_of_others(self) -> dict[str, Path]:
        """Its explorers and exercises whose names another lesson keeps, with that one's folder."""
        keepers = {
            name: catalog.owners(part, name)[:1]
            for part in ("explorers", "exercises")
            for name in catalog.offered(self.folder, part)
        }
        return {name: each for name in keepers for each in keepers[name] if each != self.folder}

    def link(self, folder: str = "") -> str:
        return f"[{self.title}]({folder}{self.name}.ipynb)"

    def notebook_path(self, solved: bool = False) -> Path:
        return ROOT / "notebooks" / ("solutions" if solved else "") / f"{self.name}.ipynb"

    def cells(self, solved: bool = False) -> list[NotebookNode]:
        """The student's edition or the solved one. An exercise's cell names it in its metadata."""
        cells = self._cells(self.text, solved)
        for position, cell in enumerate(cells):
            if name := cell.metadata.get("exercise"):
                cell.source = _missing_imports(self._exercise(name), cells[:position]) + cell.source
        if self.names_of_others():
            for cell in [cell for cell in cells if cell.cell_type == "code"][:1]:
                cell.source += f'\n\ncu.use_lesson("{self.name}")'
        return cells

    def site_cells(self) -> list[NotebookNode]:
        """The site's prose, and those code cells of the notebook that the site has too."""
        cells = self._cells(self.text_for("site"))
        remaining = zip(self._cells(self.text), self.cells(), strict=True)

        def twin(cell: NotebookNode) -> NotebookNode:
            return next(final for plain, final in remaining if plain.source == cell.source)

        return [twin(cell) if cell.cell_type == "code" else cell for cell in cells]

    def _cells(self, text: str, solved: bool = False) -> list[NotebookNode]:
        # Two blank lines end a cell. JupyterLab folds only the cells after a heading's own.
        text = re.sub(rf"^({OPTIONAL.pattern}.*)\n+", r"\1\n\n\n", text, flags=re.MULTILINE)
        cells = jupytext.reads(text, {"extension": ".md", "split_at_heading": True}).cells
        for position, cell in enumerate(cells):
            cell.id = f"cell-{position}"
            cell.metadata.pop("lines_to_next_cell", None)
            if cell.cell_type == "markdown":
                cell.source = BUILT_PART.sub(lambda part: self._built(part[1]), cell.source).strip()
                if OPTIONAL.match(cell.source):
                    cell.metadata["jp-MarkdownHeadingCollapsed"] = True
            elif found := EXERCISE.fullmatch(cell.source.strip()):
                task = self._exercise(found[1])
                code, ending = (task.solution(), SOLVED) if solved else (task.stub(), ")")
                cell.source = f"{code}\n\n\ncu.check({task.name}{ending}"
                cell.metadata.exercise = task.name
        return list(cells)

    def run(self, solved: bool = False, only: set[str] | None = None) -> "LessonRun":
        """Run the code cells, or only those with these ids, in this process with no kernel."""
        run = LessonRun({"__name__": "lesson"}, {}, {})
        plt.switch_backend("svg")  # opens no window
        catalog.use_lesson(self.name)
        for cell in self.cells(solved):
            if cell.cell_type == "code" and (only is None or cell.id in only):
                with chdir(self.folder), redirect_stdout(io.StringIO()) as printed:
                    run.results[cell.id] = _run_cell(cell.source, run.names)
                run.printed[cell.id] = printed.getvalue()
        catalog.use_lesson(None)
        plt.close("all")
        return run

    def _built(self, part: str) -> str:
        later = [lesson for lesson in lessons() if lesson.number > self.number]
        if part == "next":
            return f"Next lesson: {later[0].link()}" if later else ""
        if part == "map":
            return course_map(later)
        if part == "notation":
            return _notation()
        numbered = enumerate(self.derivations, start=1)
        return "\n\n".join(each.markdown(f"{int(self.number)}.{i}") for i, each in numbered)

    def _quiz_and_practice(self) -> str:
        parts = [QUIZ.format(self.number)] * bool(self.quiz)
        problems = catalog.offered(self.folder, "practice")
        if problems or self.derivations:
            parts.append("## Practice for the exam")
        parts += [PROBLEMS.format(self.number)] * bool(problems)
        return "\n\n".join(parts + ["<!-- derivations -->"] * bool(self.derivations))

    def _exercise(self, name: str) -> Exercise:
        own = name in catalog.offered(self.folder, "exercises")
        task = getattr(catalog.load(self.folder, "exercises"), name) if own else find_exercise(name)
        if task is None:
            raise ValueError(f"{self.name} names an exercise that does not exist: {name}.")
        return task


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
    every = [Lesson(folder) for folder in catalog.folders()]
    for one, other in itertools.pairwise(every):
        if one.number == other.number:
            raise SystemExit(f"{one.name} and {other.name} have one number. Rename a folder.")
    try:
        return [Lesson(catalog.folder_of(number)) for number in numbers] or every
    except ValueError as error:
        raise SystemExit(str(error)) from None


def course_map(chosen: list[Lesson], folder: str = "") -> str:
    rows = [f"| {lesson.link(folder)} | {lesson.question} |" for lesson in chosen]
    return "\n".join(["| Lesson | Question |", "|---|---|", *rows])


def _missing_imports(task: Exercise, above: list[NotebookNode]) -> str:
    """An exercise's cell imports what it needs, unless a cell above has."""
    needed = ["import numpy as np"] * ("np." in task.solution()) + ["import course_utils as cu"]
    code = "\n".join(cell.source for cell in above if cell.cell_type == "code")
    lines = "".join(f"{line}\n" for line in needed if line not in code)
    return lines and f"{lines}\n\n"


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
