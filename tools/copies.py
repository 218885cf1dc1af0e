"""Lets a lesson keep the names of its explorers and exercises when an earlier one copies them.

A notebook that a student has saved calls these by name alone, and must find the same ones again.
"""

from course_utils import catalog
from course_utils.start import write_whole

from .lessons import Lesson

NOTICE = """This lesson shares explorers' or exercises' names with a later one that was there first.
The build wrote this file so that the other lesson keeps them in students' saved notebooks.
"""


def mark_copies(course: list[Lesson]) -> None:
    """Marks each lesson that would take a name from a notebook that has been built already."""
    while taken := [case for lesson in course for case in _taken_from(lesson)]:
        name, holder, taker = taken[0]
        if catalog.is_copy(taker.folder):
            raise SystemExit(
                f"{taker.name} would take the name {name} from the saved notebooks of "
                f"{holder.name}. Give it another name in {taker.name}."
            )
        write_whole(taker.folder / catalog.COPY, NOTICE.encode())
        print(f"{holder.name} keeps the names that {taker.name} shares with it")


def _taken_from(lesson: Lesson) -> list[tuple[str, Lesson, Lesson]]:
    path = lesson.notebook_path()
    built = path.read_bytes() if path.exists() else b""
    if b"cu.use_lesson(" in built:
        return []
    others = lesson.names_of_others().items()
    return [(name, lesson, Lesson(folder)) for name, folder in others if name.encode() in built]
