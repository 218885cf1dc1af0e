"""Write the homework into a folder as an nbgrader course. Files already there are kept."""

import argparse
import os
import re
from pathlib import Path

import jupytext
import nbformat
from nbformat import NotebookNode

SOURCES = Path(__file__).resolve().parent.parent / "homework"
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
PRIVATE = [
    *["/source/", "/received/", "/submitted/", "/autograded/", "/feedback/"],
    *["/gradebook.db", "/*.csv", "/*.xlsx", "/*.zip", "/submissions*/", "/class-report*"],
]

# The word on a code fence or a region, and the kind of nbgrader cell that it stands for.
ROLES = {
    "answer": {"solution": True, "grade": False, "locked": False},
    "tests": {"solution": False, "grade": True, "locked": True},
    "task": {"solution": False, "grade": False, "locked": True, "task": True},
    "locked": {"solution": False, "grade": False, "locked": True},
}


def read_cells(path: Path) -> list[NotebookNode]:
    """The cells of a Markdown source, with a new cell at each heading."""
    markdown = {"extension": ".md", "split_at_heading": True}
    return jupytext.reads(path.read_text(encoding="utf-8"), fmt=markdown).cells


def nbgrader_metadata(fence: NotebookNode) -> dict[str, object]:
    """Spell out a fence's short options, such as tests="name" points=4, as nbgrader wants them."""
    for role, flags in ROLES.items():
        if role in fence:
            points = {"points": fence.points} if role in ("tests", "task") else {}
            identity = {"schema_version": 3, "grade_id": f"{fence[role]}_{role}"}
            return {"nbgrader": {**identity, **flags, **points}}
    return {}


def source_notebook(path: Path) -> NotebookNode:
    """The instructor's edition of one assignment, with the preamble after its introduction."""
    introduction, *problems = read_cells(path)
    cells = [introduction, *read_cells(SOURCES / "preamble.md"), *problems]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"
        cell.metadata = nbgrader_metadata(cell.metadata)
    return nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": KERNEL})


def course_files() -> dict[str, str]:
    """The text of each file of the course, by its path in the course folder."""
    files = {"nbgrader_config.py": (SOURCES / "nbgrader_config.py").read_text(encoding="utf-8")}
    for path in sorted(SOURCES.glob("homework*.md")):
        files[f"source/{path.stem}/{path.stem}.ipynb"] = nbformat.writes(source_notebook(path))
    return files


def write_if_missing(path: Path, text: str) -> str:
    """Create the file unless it exists, and say which it was."""
    if path.exists():
        same = path.read_bytes().splitlines() == text.encode("utf-8").splitlines()
        return "up to date" if same else "kept yours, which differs"
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("x", encoding="utf-8", newline="\n") as file:
        file.write(text)
    return "written"


def ignore_private(folder: Path) -> str:
    """Add to the folder's .gitignore whatever it lacks, and say what was done."""
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / ".gitignore").open("a+b") as file:
        file.seek(0)
        present = file.read().splitlines()
        missing = [line for line in PRIVATE if line.encode() not in present]
        if not missing:
            return "up to date"
        file.write("\n".join(["", "# Answers, students' work and marks", *missing, ""]).encode())
    return f"added {', '.join(missing)}"


def would_leak_schemes(folder: Path, files: dict[str, str]) -> bool:
    """Whether a new assignment would join settings that leave its schemes in the feedback."""
    config = folder / "nbgrader_config.py"
    adding = not all((folder / name).exists() for name in files)
    kept = config.read_bytes() if config.is_file() else b""
    return adding and b"get_config" in kept and b"ClearMarkScheme" not in kept


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python run.py homework", description=__doc__)
    parser.add_argument("folder", type=Path, help="where the course goes; keep it private")
    folder = parser.parse_args(arguments).folder
    if not SOURCES.is_dir():
        parser.error("this copy of the course has no homework. Use the full repository.")
    if re.search(r"\[.*\]|\?", str(folder.resolve())):  # it reads the path as a pattern and a URL
        parser.error(f"nbgrader cannot work in {folder.resolve()}. Choose a path with no [ ] or ?.")
    try:
        print(f".gitignore: {ignore_private(folder)}")
        files = course_files()
        if would_leak_schemes(folder, files):
            parser.error(
                "this folder's nbgrader_config.py would show students the marking schemes of the "
                "new assignments. Rename that file and run this again, or choose a new folder."
            )
        for name, text in files.items():
            print(f"{name}: {write_if_missing(folder / name, text)}")
    except OSError as error:
        parser.error(f"{error}. Choose a folder that you can write to.")
    print("\nThe folder holds the answers: keep it private. Next, run")
    cd = "cd /d" if os.name == "nt" else "cd"  # or cmd stays on its drive
    print(f'    python run.py shell\n    {cd} "{folder.resolve()}"')
    print("    nbgrader generate_assignment homework1\n    exit")
    print("and hand out release/homework1/homework1.ipynb. To mark it, run")
    print(f'    python run.py mark "{folder}" homework1 submissions.zip')


if __name__ == "__main__":
    main()
