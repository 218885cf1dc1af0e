"""Finds an author's slips that would otherwise build, and show only in front of a student."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir
from difflib import get_close_matches

import numpy as np

import course_utils as cu
from course_utils import catalog

from .editions import MARK
from .lessons import BUILT_PART, NOTE, Lesson

CODE = re.compile(r"(```|~~~).*?\1|`[^`\n]*`", flags=re.DOTALL)
NOTES = ["demo", "formula", "question", "term"]
PLACES = ["map", "next", "notation", "quiz", "notebook", "/notebook", "site", "/site"]


def unreadable() -> list[str]:
    """What must be mended before the lessons can be read at all."""
    headings = [_wrong_quiz_headings(Lesson(folder)) for folder in catalog.folders()]
    return [*_misnamed_folders(), *(slip for found in headings for slip in found)]


def _misnamed_folders() -> Iterator[str]:
    """A name that begins with _ sets a folder aside."""
    for folder in sorted(catalog.FOLDER.glob("[!_.]*/")):
        names = [path.name for path in catalog.files(folder)]
        if names and not re.fullmatch(r"\d\d_\w+", folder.name, flags=re.ASCII):
            if "lesson.md" in names:
                yield f"lessons/{folder.name}: use two digits, _ and a name, as in 04_my_trees"
        elif names and "lesson.md" not in names:
            yield f"lessons/{folder.name} has no lesson.md. Add it, or delete the folder"


def _wrong_quiz_headings(lesson: Lesson) -> list[str]:
    """Under the wrong heading, a question would merge with the one before, or be lost."""
    found = re.findall(r"^(?!## )(#+ .*)\n(?:(?!#).*\n)*?- \[", lesson.read("quiz.md"), flags=re.M)
    return [f"{lesson.name}/quiz.md: begin {heading!r} with `## `" for heading in found]


def slips(lesson: Lesson) -> list[str]:
    found = [*_mistyped_marks(lesson), *_mistyped_exercises(lesson), *_failing_answers(lesson)]
    names = Counter(question.name for question in lesson.quiz)
    found += [f"two quiz questions are called {name!r}" for name in names if names[name] > 1]
    return [f"{lesson.name}: {slip}" for slip in found]


def _mistyped_marks(lesson: Lesson) -> Iterator[str]:
    """What nearly is a mark. Any other comment is the author's own."""
    prose = CODE.sub("", catalog.CLAIM.sub("", lesson.marked))
    for claim in re.findall(r"\[\[ *[A-Za-z]\w* *:.*?\]\]", prose):
        yield f"write {claim} as [[name: value]], in lower case and with a space"
    prose = NOTE.sub(lambda note: "" if note[1] in NOTES else note[0], prose + "\n")
    prose = MARK.sub("", BUILT_PART.sub("", prose.replace("<!-- quiz -->", "")))
    for comment, word, colon in re.findall(r"(<!--\s*(/?\w+)\s*(?:(:)|-->))", prose):
        for meant in get_close_matches(word.lower(), NOTES if colon else PLACES, 1, 0.75):
            form = f"<!-- {meant}: ... --> on lines of its own" if colon else f"<!-- {meant} -->"
            yield f"write {comment} as {form}"


def _mistyped_exercises(lesson: Lesson) -> Iterator[str]:
    for cell in lesson.cells():
        if cell.cell_type == "code" and "exercise" not in cell.metadata:
            for name in re.findall(r"(?im)^ *# *exercise[\d. ]*: *(\w+) *$", cell.source):
                yield f"the cell of an exercise holds only this line: # exercise: {name}"


def _failing_answers(lesson: Lesson) -> Iterator[str]:
    """Checks each answer as the solutions notebook does."""
    catalog.use_lesson(lesson.name)
    for cell in lesson.cells(solved=True):
        if name := cell.metadata.get("exercise"):
            try:
                with chdir(lesson.folder):
                    exec(cell.source, {"np": np, "cu": cu})
            except AssertionError as verdict:
                yield f"the answer to {name} must run with only np and cu, but fails:\n{verdict}"
    catalog.use_lesson(None)
