"""Copy the notebooks to a folder and open them. A notebook that you changed is never replaced."""

import argparse
import hashlib
import itertools
import json
import sys
from pathlib import Path

from course_utils.lab import FIRST_LESSON, PACKAGE, open_lab

RECORD = ".regression-course.json"  # in the student's folder: each file as it was handed out


def shipped_notebooks() -> Path:
    """Inside the package when it came from a wheel; beside it in a checkout."""
    inside = PACKAGE / "notebooks"
    return inside if inside.is_dir() else PACKAGE.parent / "notebooks"


def course_notebooks(folder: Path) -> list[Path]:
    """The lessons and their solutions, without checkpoints or scratch notebooks."""
    lesson = "[0-9][0-9]_*.ipynb"
    return sorted([*folder.glob(lesson), *folder.glob(f"solutions/{lesson}")])


def digest(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    """Write so that an interruption leaves the old file, not half of the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def read_record(folder: Path) -> dict[str, str]:
    """Without a readable record every notebook counts as changed, which is the safe side."""
    try:
        return dict(json.loads((folder / RECORD).read_text(encoding="utf-8")))
    except (FileNotFoundError, TypeError, ValueError):
        return {}


def place_beside(target: Path, new: str) -> Path:
    """The first of NAME.new.ipynb, NAME.new2.ipynb, ... that is free or is the new version."""
    paths = (target.with_suffix(f".new{n if n > 1 else ''}.ipynb") for n in itertools.count(1))
    return next(path for path in paths if not path.exists() or digest(path) == new)


def copy_notebooks(source: Path, folder: Path) -> list[str]:
    """Bring `folder` up to date with `source`, and say what was done."""
    notebooks = course_notebooks(source)
    if not notebooks:
        raise ValueError(f"There are no notebooks in {source}. Install the course again.")
    record = read_record(folder)
    news, copied = [], 0
    for notebook in notebooks:
        name = notebook.relative_to(source).as_posix()
        target, new, handed_out = folder / name, digest(notebook), record.get(name)
        if not target.exists():
            write_whole(target, notebook.read_bytes())
            copied += 1
        elif new not in (handed_out, digest(target)):
            if digest(target) == handed_out:
                news.append(f"Updated {name}, which you had not changed.")
            else:
                target = place_beside(target, new)
                news.append(f"Kept your {name}. The new version is beside it: {target.name}")
            write_whole(target, notebook.read_bytes())
        record[name] = new
    write_whole(folder / RECORD, json.dumps(record, indent=1).encode("utf-8"))
    if copied:
        news.append(f"Copied {copied} notebook{'s' * (copied > 1)} to {folder}")
    return news or [f"Nothing new to copy. Your notebooks are in {folder}"]


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="regression-course",
        usage="%(prog)s [FOLDER] [--copy-only] [JupyterLab options]",
        description=__doc__,
    )
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help="default: regression-course")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    # FOLDER comes before JupyterLab's options, so the 9000 of `--port 9000` is not taken for it.
    own: list[str] = []
    options: list[str] = []
    for word in sys.argv[1:] if arguments is None else arguments:
        is_folder = not options and not word.startswith("-")
        (own if is_folder or word in ("--copy-only", "-h", "--help") else options).append(word)
    chosen = parser.parse_args(own)

    folder = Path(chosen.folder or "regression-course").expanduser().resolve()
    try:
        print(*copy_notebooks(shipped_notebooks(), folder), sep="\n", flush=True)
    except (OSError, ValueError) as error:
        sys.exit(f"Could not copy the notebooks to {folder}: {error}")
    if not chosen.copy_only:
        open_lab(folder, FIRST_LESSON, options)
