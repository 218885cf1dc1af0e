"""Finds a lesson's demos: the explorer cells that have a note above them."""

import ast
import re
from dataclasses import dataclass

from nbformat import NotebookNode

from course_utils.live import Explorer

from ..lessons import DEMO_NOTE, Lesson

FIELDS = re.compile(r"(?P<title>.+)\nask: (?P<question>.+)\nformula: (?P<formula>.+)")
FENCE = re.compile(r"^```python", flags=re.MULTILINE)
FORM = "<!-- demo: TITLE\nask: QUESTION\nformula: TEX -->"


@dataclass
class Demo:
    title: str
    question: str  # plain text, with TeX between dollars
    formula: str  # TeX
    cell: str  # the id of the explorer's cell


def demos(lesson: Lesson) -> list[Demo]:
    """In the lesson's order."""
    cells = [cell for cell in lesson.cells() if cell.cell_type == "code"]
    found = []
    for note in DEMO_NOTE.finditer(lesson.written):
        fields, above = FIELDS.fullmatch(note[1].strip()), lesson.written[: note.start()]
        if not (fields and FENCE.match(lesson.written[note.end() :].lstrip())):
            line = above.count("\n") + 1
            raise ValueError(
                f"{lesson.name}/lesson.md, line {line}: a demo's note stands just above an "
                f"explorer's cell, and has three lines:\n{FORM}"
            )
        found.append(Demo(**fields.groupdict(), cell=cells[len(FENCE.findall(above))].id))
    return found


def staged(lesson: Lesson) -> list[tuple[Demo, Explorer]]:
    """Each demo with its explorer. Of the other cells, only those that a demo needs are run."""
    found = demos(lesson)
    needed = with_prerequisites({demo.cell for demo in found}, lesson.cells(solved=True))
    explorers = lesson.run(solved=True, only=needed).explorers
    for demo in found:
        if demo.cell not in explorers:
            raise ValueError(f"The cell of the demo {demo.title!r} must end with an explorer.")
    return [(demo, explorers[demo.cell]) for demo in found]


def with_prerequisites(ids: set[str], cells: list[NotebookNode]) -> set[str]:
    """These cells, and the earlier ones that define a name which they use."""
    needed, wanted = set(ids), set[str]()
    for cell in reversed(cells):
        if cell.cell_type == "code":
            nodes = list(ast.walk(ast.parse(cell.source)))
            if cell.id in ids or wanted & set(map(_name_defined, nodes)):
                needed.add(cell.id)
                wanted |= {node.id for node in nodes if isinstance(node, ast.Name)}
    return needed


def _name_defined(node: ast.AST) -> str | None:
    match node:
        case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
            return name
        case ast.alias(name, nickname):
            return nickname or name.partition(".")[0]
    return None
