"""The glossary and the formula sheet, gathered from the lessons' notes, and the mock exam."""

import re
from dataclasses import dataclass
from html import escape
from itertools import groupby
from urllib.parse import quote

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell

from course_utils.catalog import FORMULA_SHEET, GLOSSARY, MOCK_EXAM
from course_utils.exercises.hand_in import HOLDS

from .lessons import NOTE, Lesson
from .notebook_files import KERNEL, fingerprint, sealed
from .typeset import svg

FENCED = re.compile(r"^(```|~~~).*?^\1", flags=re.MULTILINE | re.DOTALL)
FORMULA = re.compile(r"^<!-- formula:([^\n]*?)--> *\n(?:\$\$(.+?)[.,]?\s*\$\$)?", flags=re.M | re.S)
SHEET = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Formula sheet</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
@page {{ margin: 12mm; }}
body {{ max-width: 186mm; margin: auto; font: 9pt/1.25 sans-serif; background: white; }}
@media screen {{ body {{ padding: 1.5em; }} }}
main {{ columns: 2 80mm; column-gap: 7mm; column-rule: 1px solid #ccc; }}
h1 {{ font-size: 15pt; margin: 0 0 .2em; }}
h2 {{ font-size: 10pt; margin: 1em 0 .2em; color: #00598c; break-after: avoid; }}
h2:first-child {{ margin-top: 0; }}
figure {{ margin: 0 0 .55em; break-inside: avoid; }}
svg {{ max-width: 96%; height: auto; margin: .2em .4em 0 .8em; vertical-align: middle; }}
</style>
<h1>Formula sheet</h1>
<p>X is the design matrix, with n rows and a first column of ones. <b>y</b> holds the targets and
<b>w</b> the weights. A hat marks an estimate, and a star the true value.</p>
<main>
{}
</main></html>
"""
STANDING = """# Practice and progress

Choose **Run ▸ Run All Cells**. The table shows how your last attempt at each exercise, quiz \
question and problem went. The record stays on this computer."""
MOCK = """## A mock exam

These problems and questions are drawn from the whole course, and more often from those that you \
missed. Run the cell again for another exam, or name the lessons: `cu.practice("01", "02")`. \
You may want the [formula sheet](formula_sheet.html) and the [glossary](glossary.ipynb)."""
HAND_IN = f"""## If your instructor asks for your results

Put your name or student ID between the quotes below, delete the `#`, and run the cell. It writes \
a new file beside this notebook, which you can read before you hand it in.

{HOLDS}"""


@dataclass
class Term:
    name: str
    synonyms: str
    definition: str
    lesson: Lesson
    heading: str
    cell: str  # the id of the cell with that heading

    def anchor(self, in_jupyter: bool) -> str:
        """JupyterLab finds no heading in a notebook that is still opening, but it finds a cell."""
        if not in_jupyter:
            return quote(self.heading.replace(" ", "-"))
        return f"cell-id={self.cell}"


def terms(lesson: Lesson) -> list[Term]:
    """Each with the section that defines it. Exercises' headings do not count as sections."""
    found = []
    cells = {cell.source.partition("\n")[0].lstrip("# "): cell.id for cell in lesson.cells()}
    sections = re.split(r"^#+ (?!Exercise)(.+)", FENCED.sub("", lesson.written), flags=re.M)
    for i, (heading, text) in enumerate(zip(sections[1::2], sections[2::2], strict=True)):
        for note in [note for kind, note in NOTE.findall(text) if kind == "term"]:
            fields = [" ".join(field.split()) for field in note.split("|")]
            if len(fields) != 3 or f"**{fields[0].lower()}**" not in text.lower():
                raise ValueError(
                    f"{lesson.name}: the note on {fields[0]!r} must read `<!-- term: name | "
                    "synonyms | definition -->`, and its section must have that name in bold."
                )
            name, synonyms, definition = fields
            title = heading.strip() if i else lesson.title
            found.append(Term(name, synonyms, definition, lesson, title, cells[title]))
    return found


def formulas(lesson: Lesson) -> list[tuple[str, str]]:
    """The label and the TeX of each."""
    found = [(label.strip(), tex.strip()) for label, tex in FORMULA.findall(lesson.written)]
    for label in (label for label, tex in found if not tex):
        raise ValueError(f"{lesson.name}: the note {label!r} must stand just above a $$ formula.")
    return found


def course_terms(course: list[Lesson]) -> list[Term]:
    """In alphabetical order. A term that two lessons define keeps its first definition."""
    first = {term.name.lower(): term for lesson in reversed(course) for term in terms(lesson)}
    return [first[name] for name in sorted(first)]


def glossary(course: list[Lesson], in_jupyter: bool = False) -> str:
    """As Markdown."""
    parts = ["# Glossary", "Each term links to the section that explains it."]
    for letter, group in groupby(course_terms(course), key=lambda term: term.name[0].upper()):
        parts += [f"## {letter}", *(_entry(term, in_jupyter) for term in group)]
    return "\n\n".join(parts) + "\n"


def _entry(term: Term, in_jupyter: bool) -> str:
    def plain(text: str) -> str:
        return re.sub(r"[*_$<\\\[]", lambda sign: f"&#{ord(sign[0])};", text)

    link = f"[Lesson {term.lesson.number}](../{term.lesson.name}.ipynb#{term.anchor(in_jupyter)})"
    also = f" (also: {plain(term.synonyms)})" if term.synonyms else ""
    return f"**{plain(term.name)}**{also}. {plain(term.definition)} {link}"


def formulas_page(course: list[Lesson]) -> str:
    """As Markdown, for a screen."""
    parts = ["# Formula sheet", "There is also a [version for two pages](formula_sheet.html)."]
    for lesson in filter(formulas, course):
        parts.append(f"## {lesson.title}")
        parts += [f"{label}\n\n$${tex}$$" for label, tex in formulas(lesson)]
    return "\n\n".join(parts) + "\n"


def formula_sheet(course: list[Lesson]) -> str:
    """One page of HTML that needs no fonts and no network, and prints on two sheets."""
    parts = []
    for lesson in filter(formulas, course):
        parts.append(f"<h2>{escape(lesson.title)}</h2>")
        for label, tex in formulas(lesson):
            pieces = [piece for piece in re.split(r"\\qquad", tex) if piece.strip()]
            drawn = "".join(map(_svg, pieces))  # in pieces, so that a long line can wrap
            parts.append(f"<figure><figcaption>{escape(label)}</figcaption>{drawn}</figure>")
    return SHEET.format("\n".join(parts))


def _svg(tex: str) -> str:
    return svg(tex, 13).replace("<svg ", f'<svg role="img" aria-label="{escape(tex.strip())}" ', 1)


def revision_files(course: list[Lesson]) -> dict[str, str]:
    """The text of each, by its path under notebooks/."""
    sections = re.split(r"\n\n(?=## )", glossary(course, in_jupyter=True).strip())
    exam = [
        new_markdown_cell(STANDING),
        new_code_cell("import course_utils as cu\n\ncu.progress()"),
        new_markdown_cell(MOCK),
        new_code_cell("cu.practice()"),
        new_markdown_cell(HAND_IN),
        new_code_cell('# cu.hand_in("Your name")'),
    ]
    return {
        GLOSSARY: _notebook(list(map(new_markdown_cell, sections))),
        FORMULA_SHEET: sealed(formula_sheet(course)),
        MOCK_EXAM: _notebook(exam),
    }


def _notebook(cells: list[nbformat.NotebookNode]) -> str:
    for position, cell in enumerate(cells):
        cell.id = f"cell-{position}"
    metadata = {"kernelspec": KERNEL, "built_as": fingerprint(cells)}
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=metadata)) + "\n"
