"""Copy the notebooks to a folder and open them. A notebook that you changed is never replaced."""

# run.py uses this file before anything is installed: standard library and relative imports only.
import argparse
import hashlib
import itertools
import json
import posixpath
import re
import sys
from pathlib import Path

from . import catalog
from .lab import PACKAGE, open_lab, takes_value

RECORD = ".regression-course.json"  # in the student's folder: each file as it was handed out
# The ending of a handout inside the package. Jupyter will not open it, so no work is done there.
ORIGINAL = ".original"
FIRST_ZIP = PACKAGE / "shipped" / "0.1.0.json"  # it put notebooks/ in place with no record
LINK_TO_TWIN = re.compile(rb"(\]\([^()\s]*)\.new\d*(\.\w+[)#])")


def shipped_notebooks() -> dict[str, bytes]:
    """What students are given, by name: from the package, or from notebooks/ in a checkout."""
    inside = PACKAGE / "notebooks"
    if not inside.is_dir():
        return {n: (PACKAGE.parent / "notebooks" / n).read_bytes() for n in catalog.handouts()}
    return {
        path.relative_to(inside).as_posix().removesuffix(ORIGINAL): path.read_bytes()
        for path in sorted(inside.rglob(f"*{ORIGINAL}"))
    }


def version_of(content: bytes) -> str:
    """The same for a notebook as shipped, and as copied with its links changed by `relinked`."""
    return hashlib.sha256(LINK_TO_TWIN.sub(rb"\1\2", content)).hexdigest()


def write_whole(path: Path, content: bytes) -> None:
    """Write so that an interruption leaves the old file, not half of the new one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    partial.write_bytes(content)
    partial.replace(path)


def read_record(path: Path) -> dict[str, str]:
    """Without a readable record every notebook counts as changed, which is the safe side."""
    try:
        return dict(json.loads(path.read_text(encoding="utf-8")))
    except (FileNotFoundError, TypeError, ValueError):
        return {}


def newest_place(folder: Path, name: str, new: str, earlier: list[str]) -> tuple[str, bool]:
    """Where the newest version is or belongs, and whether it may be written there.

    That is the first of NAME.ipynb, NAME.new.ipynb, NAME.new2.ipynb, ... that holds no work.
    `earlier` has the versions that may have been handed out, the latest first.
    """
    stem, suffix = posixpath.splitext(name)
    twins = (f"{stem}.new{n if n > 1 else ''}{suffix}" for n in itertools.count(1))
    place = name
    while (folder / place).exists():
        if version_of((folder / place).read_bytes()) in (new, *earlier):
            break
        twin = next(twins)
        if new in earlier[:1] and not (folder / twin).exists():
            return place, False  # the student has worked in the newest version
        place = twin
    return place, True


def relinked(name: str, content: bytes, places: dict[str, str]) -> bytes:
    """A notebook whose links lead to the newest version of each lesson."""
    here = posixpath.dirname(name) or "."
    for other, place in places.items():
        if other != place and name.endswith(".ipynb"):
            old, new = (f"]({posixpath.relpath(path, here)}".encode() for path in (other, place))
            content = content.replace(old, new)
    return content


def withdraw(folder: Path, dropped: dict[str, str]) -> list[str]:
    """Removes the unchanged notebooks of dropped lessons. Data stay, as work may need them."""
    news = []
    for name in [name for name in dropped if name.endswith(".ipynb") and (folder / name).is_file()]:
        if version_of((folder / name).read_bytes()) == dropped[name]:
            (folder / name).unlink()
            news.append(f"Removed {name}, which has left the course. You had not changed it.")
        else:
            news.append(f"Kept your {name}. It has left the course, so its checks may not run.")
    return news


def copy_notebooks(shipped: dict[str, bytes], folder: Path) -> tuple[dict[str, str], list[str]]:
    """Bring `folder` up to date. Returns where each newest version is, and what was done."""
    if not shipped:
        raise ValueError("The course has no notebooks. Install it again.")
    record = read_record(folder / RECORD)
    first = {name.removeprefix("notebooks/"): old for name, old in read_record(FIRST_ZIP).items()}
    versions = {name: version_of(content) for name, content in shipped.items()}
    found = {
        name: newest_place(folder, name, new, [old[name] for old in (record, first) if name in old])
        for name, new in versions.items()
    }
    places = {name: place for name, (place, _) in found.items()}
    news, copied = withdraw(folder, {n: v for n, v in record.items() if n not in shipped}), 0
    for name, place in [(name, place) for name, (place, free) in found.items() if free]:
        before = (folder / place).read_bytes() if (folder / place).exists() else None
        content = relinked(name, shipped[name], places)
        if content != before:
            write_whole(folder / place, content)
        if before is None and place == name:
            copied += 1
        elif before is None:
            news.append(f"Kept your {name}. The new version is beside it: {Path(place).name}")
        elif version_of(before) != versions[name]:
            news.append(f"Updated {place}, which you had not changed.")
    write_whole(folder / RECORD, json.dumps(versions, indent=1).encode("utf-8"))
    if copied:
        news.append(f"Copied {copied} file{'s' * (copied > 1)} to {folder}")
    return places, sorted(news, key=lambda line: line.startswith("Kept"))  # these matter most


def first_lesson(places: dict[str, str]) -> str:
    name = f"{catalog.folders()[0].name}.ipynb"
    return places.get(name, name)


def split_arguments(words: list[str]) -> tuple[list[str], list[str]]:
    """Ours, and JupyterLab's. The 9000 of `--port 9000` is not the folder."""
    own: list[str] = []
    options: list[str] = []
    for before, word in itertools.pairwise(["", *words]):
        if word.startswith("-"):
            is_ours = word in ("--copy-only", "-h", "--help")
        else:
            is_ours = not (options[-1:] == [before] and takes_value(before))
        (own if is_ours else options).append(word)
    return own, options


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        prog="regression-course",
        usage="%(prog)s [FOLDER] [--copy-only] [JupyterLab options]",
        description=__doc__,
    )
    parser.add_argument("folder", nargs="?", metavar="FOLDER", help="default: regression-course")
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    own, options = split_arguments(sys.argv[1:] if arguments is None else arguments)
    chosen = parser.parse_args(own)

    folder = Path(chosen.folder or "regression-course").expanduser().resolve()
    try:
        places, news = copy_notebooks(shipped_notebooks(), folder)
    except (OSError, ValueError) as error:
        sys.exit(f"Could not copy the notebooks to {folder}: {error}")
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    print("\n".join(news) or f"Nothing new to copy. Your notebooks are in {folder}", flush=True)
    if not chosen.copy_only:
        open_lab(folder, first_lesson(places), options)
