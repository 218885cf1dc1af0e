"""From a folder or a zip to the counts that the page and the spreadsheets show."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from course_utils import catalog
from course_utils.exercises.standing import items

from .. import lms
from .reading import Skipped, Work, read_work
from .students import Student, students
from .tally import Tally, tallies

STEM = "class-report"
OWN_OUTPUT = re.compile(rf"(.*/)?{STEM}[^/]*\.(html|csv|pdf|xlsx)")


@dataclass
class Report:
    students: list[Student]
    tallies: list[Tally]
    skipped: list[tuple[str, str]]  # each file, and why
    left_out: int  # results that are unreadable, or on items that the course does not have


def contents(source: Path, skipped: list[tuple[str, str]]) -> Iterator[tuple[str, bytes]]:
    """Each file's path and bytes, one at a time. Those that cannot be read join `skipped`."""
    count = size = 0
    with lms.open_download(source) as files:
        for outer in (file for file in files if not OWN_OUTPUT.fullmatch(file.name)):
            unpacker = lms.Unpacker(unread=skipped)
            for file, data in unpacker.unzip(unpacker.read([outer])):
                count, size = count + 1, size + file.size
                lms.check_total(source, count, size)
                yield file.name, data


def gather(source: Path) -> Report:
    course = [item for folder in catalog.folders() for item in items(folder)]
    known, homes = {item.key for item in course}, defaultdict(list)
    originals_first = sorted(course, key=lambda item: catalog.is_copy(item.folder))
    for kind, lesson, name in (item.key for item in originals_first):
        if kind == "exercise":
            homes[name].append(lesson)

    works: list[Work] = []
    skipped: list[tuple[str, str]] = []
    left_out = 0
    for path, data in contents(source, skipped):
        try:
            work = read_work(path, data, homes)
        except Skipped as reason:
            skipped.append((path, str(reason)))
            continue
        count = len(work.recorded) + len(work.shown) + work.unreadable
        work.recorded = [result for result in work.recorded if result[1:4] in known]
        work.shown = [result for result in work.shown if result[1:4] in known]
        if kept := len(work.recorded) + len(work.shown):
            works.append(work)
            left_out += count - kept
        else:
            skipped.append((path, "only answers to items that this course does not have"))
    people = students(works, [folder.name[3:] for folder in catalog.folders()])
    people.sort(key=lambda student: (not student.name, student.name.casefold()))
    return Report(people, tallies(course, people), skipped, left_out)
