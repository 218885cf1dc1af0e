"""Build notebooks/ from lessons/, and the lists of lessons in the README and the guide."""

import argparse
import re
import traceback
from functools import cached_property
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode

from course_utils import catalog
from course_utils.live.explorer import WIDGET_VIEW
from course_utils.start import write_whole

from .claims import MENTION, unchecked_numbers
from .copies import mark_copies
from .freshness import NOTEBOOKS, content_digest, source_digest, stale_handouts
from .guides import guides
from .lessons import ROOT, Lesson, lessons
from .links import dead_links, dead_links_in_notes
from .notebook_files import KERNEL, fingerprint, stored_metadata, worked_in
from .proofread import slips, unreadable
from .revision import revision_files

MEND = "Mend these, then build again:"
PARTS = ("explorers", "exercises", "practice")
UNSTORED = "unstored"  # the tag of a cell whose output differs between runs, such as a timing


class Project(Lesson):
    """A folder's project.md, which is built as its lesson.md is."""

    @property
    def name(self) -> str:
        return "project"

    @cached_property
    def written(self) -> str:
        return catalog.text(self.folder, catalog.PROJECT)

    @property
    def title(self) -> str:
        return self.written.lstrip().partition("\n")[0].removeprefix("# ")

    @property
    def number(self) -> str:
        return self.folder.name[:2]

    @property
    def marked(self) -> str:
        return self.read(catalog.PROJECT)

    def names_of_others(self) -> dict[str, Path]:
        return {}


def projects(chosen: list[Lesson]) -> list[Lesson]:
    """The course's one project, if it belongs to one of these lessons. A copy of it is ignored."""
    found = [Project(each.folder) for each in lessons() if each.read(catalog.PROJECT)]
    if len({each.marked for each in found}) > 1:
        paths = [str(each.folder / catalog.PROJECT) for each in found]
        refuse("These differ, but a course has one project. Delete all but one:", paths)
    return [each for each in found[:1] if Lesson(each.folder) in chosen]


def data_files(lesson: Lesson) -> dict[str, Path]:
    """By the names under which they stand beside the notebook."""
    paths = catalog.data_files(lesson.folder)
    return {path.relative_to(lesson.folder).as_posix(): path for path in paths}


def unrun_notebook(lesson: Lesson, solved: bool = False) -> NotebookNode:
    cells = lesson.cells(solved)
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    notebook: NotebookNode = nbformat.v4.new_notebook(cells=cells, metadata=metadata)
    notebook.metadata.built_as = fingerprint(cells)
    notebook.metadata.source_digest = source_digest(lesson.folder)
    if files := data_files(lesson):
        notebook.metadata.data_files = {name: content_digest(path) for name, path in files.items()}
    return notebook


def execute(notebook: NotebookNode, folder: Path) -> NotebookNode:
    """Run the notebook in a folder, and keep the outputs that mean something without a kernel."""
    this_python = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(notebook, this_python, timeout=120, coalesce_streams=True)
    client.record_timing = False
    client.extra_arguments = ["--IPKernelApp.log_level=ERROR"]
    client.execute(cleanup_kc=True, cwd=folder)
    notebook.metadata.language_info = {"name": "python"}
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [out for out in cell.outputs if WIDGET_VIEW not in out.get("data", {})]
            for data in (out.data for out in cell.outputs if "text/html" in out.get("data", {})):
                data["text/html"] = re.sub(r' class="cu-still-\w+"', "", data["text/html"])
    return notebook


def built_notebook(lesson: Lesson, solved: bool) -> NotebookNode:
    notebook = unrun_notebook(lesson, solved)
    if not solved:
        try:
            execute(notebook, NOTEBOOKS)
        except CellExecutionError as error:
            raise ValueError(f"{lesson.name}: {error}") from None
        for cell in notebook.cells:
            if UNSTORED in cell.metadata.get("tags", []):
                cell.outputs, cell.execution_count = [], None
    return notebook


def refuse(problem: str, cases: list[str]) -> None:
    if cases:
        raise SystemExit("\n  ".join([problem, *cases]))


def refuse_if_changed(paths: list[Path]) -> None:
    advice = "Someone has worked in these files. Move or rename them, then build again:"
    refuse(advice, [str(path) for path in paths])


def differ(one: Path, other: Path) -> bool:
    return content_digest(one) != content_digest(other)


def wanted_data() -> dict[Path, Path]:
    """Each place in notebooks/ for a data file, and the file."""
    places: dict[Path, Path] = {}
    for lesson in lessons():
        for name, path in data_files(lesson).items():
            for folder in (NOTEBOOKS, NOTEBOOKS / "solutions"):
                twin = places.setdefault(folder / name, path)
                if differ(twin, path):
                    refuse("These differ, but have one name. Rename one:", [str(twin), str(path)])
    return places


def copy_data() -> None:
    """Bring the copies up to date. The notebooks record them, so that no other file is touched."""
    built = {
        (notebook.parent / name, copied)
        for notebook in NOTEBOOKS.rglob("[0-9][0-9]_*.ipynb")
        for name, copied in stored_metadata(notebook).get("data_files", {}).items()
    }
    wanted = wanted_data()
    ours = {path for path, copied in built if path.exists() and content_digest(path) == copied}
    foreign = [place for place in wanted if place.exists() and place not in ours]
    refuse_if_changed([place for place in foreign if differ(place, wanted[place])])
    for place in ours - wanted.keys():
        place.unlink()
    for place, path in wanted.items():
        write_whole(place, path.read_bytes())


def remove_dropped() -> None:
    """The two editions of each lesson that is gone, unless someone has worked in them."""
    for solved in list(NOTEBOOKS.glob("solutions/*.ipynb")):
        student = NOTEBOOKS / solved.name
        ours = re.fullmatch(r"\d\d_\w+|project", solved.stem) and student.exists()
        if ours and solved.name not in catalog.handouts():
            for path in [path for path in (student, solved) if not worked_in(path)]:
                path.unlink()
                print("removed", path.relative_to(ROOT))


def built_pages() -> dict[Path, str]:
    """What is gathered from all the lessons, as it should be."""
    return guides() | {NOTEBOOKS / name: text for name, text in revision_files(lessons()).items()}


def stale() -> list[Path]:
    """The files in notebooks/ that a build would make from other text, code or data."""
    copies = [path for path, new in wanted_data().items() if path.exists() and differ(path, new)]
    fingerprints = {
        lesson.notebook_path(solved): fingerprint(lesson.cells(solved))
        for lesson in [*lessons(), *projects(lessons())]
        for solved in (False, True)
    }
    return copies + stale_handouts(fingerprints)


def remarks(lesson: Lesson) -> list[str]:
    """What an author should look at, though it stops no build."""
    modules = [path for path in catalog.code_files(lesson.folder) if path.match("[0-9]*/*.py")]
    unusual = [path.name for path in modules if path.stem not in PARTS]
    found = {"gives students these files": [*data_files(lesson), *unusual]}
    found["has numbers that no test checks"] = unchecked_numbers(lesson.marked)
    return [f"  it {what}: {', '.join(cases)}" for what, cases in found.items() if cases]


def mentions_of_gone_lessons() -> list[str]:
    """Dropping or renumbering a lesson outdates texts that are not built again."""
    numbers, found = {each.number for each in lessons()}, []
    texts = [path for each in lessons() for path in sorted(each.folder.glob("*.md"))]
    for path in [*texts, *sorted(ROOT.glob("homework/*.md"))]:
        phrases = " ".join(re.findall(MENTION, path.read_text(encoding="utf-8-sig")))
        if gone := ", ".join(sorted(set(re.findall(r"\d\d", phrases)) - numbers)):
            name = path.relative_to(ROOT).as_posix()
            found.append(f"{name} speaks of a lesson that is gone: {gone}")
    return found


def build(chosen: list[Lesson]) -> None:
    chosen, every = [*chosen, *projects(chosen)], [*lessons(), *projects(lessons())]
    dead = [*map(dead_links, every), *map(dead_links_in_notes, lessons())]
    refuse("These links lead nowhere:", [link for links in dead for link in links])
    refuse(MEND, [slip for each in chosen for slip in slips(each)])
    paths = [lesson.notebook_path(solved) for lesson in chosen for solved in (False, True)]
    pages = built_pages()
    paths += [path for path in pages if path.is_relative_to(NOTEBOOKS)]
    refuse_if_changed(list(filter(worked_in, paths)))
    NOTEBOOKS.mkdir(exist_ok=True)
    copy_data()
    remove_dropped()
    for lesson in chosen:
        for solved in (False, True):
            path, text = (
                lesson.notebook_path(solved),
                nbformat.writes(built_notebook(lesson, solved)),
            )
            refuse_if_changed(list(filter(worked_in, [path])))  # it may have been saved meanwhile
            write_whole(path, f"{text}\n".encode())
        print(f"built {lesson.name}", *remarks(lesson), sep="\n")
    for path, text in pages.items():
        write_whole(path, text.encode())
    for mention in mentions_of_gone_lessons():
        print(mention)


def explained(error: Exception) -> str:
    """An error in a lesson's own code is shown at its line there, without the build's frames."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).is_relative_to(catalog.FOLDER)]
    if own or isinstance(error, SyntaxError):
        return "".join([*traceback.format_list(own[-1:]), *traceback.format_exception_only(error)])
    if isinstance(error, ValueError):
        return str(error)
    raise error


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py build", description=__doc__)
    parser.add_argument("numbers", nargs="*", help="lessons to build, such as 03 (default: all)")
    parser.add_argument("--stale", action="store_true", help="only those that have changed")
    options = parser.parse_args()
    try:
        refuse(MEND, unreadable())
        mark_copies(lessons())
        chosen = lessons(*options.numbers)
        if options.stale:
            changed = {path.stem for path in stale()}
            chosen = [
                lesson
                for lesson in chosen
                if changed & {each.name for each in [lesson, *projects([lesson])]}
            ]
        build(chosen)
    except Exception as error:
        raise SystemExit(explained(error)) from None


if __name__ == "__main__":
    main()
