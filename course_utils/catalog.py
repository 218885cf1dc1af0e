"""Finds the lessons, one folder each, and loads a lesson's code when it is first asked for."""

import re
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

PACKAGE = Path(__file__).resolve().parent
# Inside the package when it came from a wheel or the zip; beside it in a checkout.
FOLDER = PACKAGE / "lessons" if (PACKAGE / "lessons").is_dir() else PACKAGE.parent / "lessons"
__path__ = [str(FOLDER)]  # so that Python imports a lesson as course_utils.catalog.FOLDER_NAME

GLOSSARY, FORMULA_SHEET = "revision/glossary.ipynb", "revision/formula_sheet.html"
DECORATED = r"^@(?:exercise|problem)\b.*?^def (\w+)"
MOCK_EXAM = "revision/practice.ipynb"
PROJECT = "project.md"  # in a lesson's folder; it becomes project.ipynb
COPY = "copy.md"  # in the folder of a lesson that yields its names to others; see tools/copies.py
CLAIM = re.compile(r"\[\[([a-z]\w*): (.+?)\]\](?!\])", flags=re.DOTALL)  # see tools/claims.py

_preferred: list[Path] = []


def folders() -> list[Path]:
    """Each lesson's folder, in the order of the course."""
    return sorted(text.parent for text in FOLDER.glob("[0-9][0-9]_*/lesson.md"))


def folder_of(lesson: str | int) -> Path:
    """By its number, such as "03" or 3."""
    every = {folder.name[:2]: folder for folder in folders()}
    if str(lesson).zfill(2) not in every:
        raise ValueError(f"There is no lesson {lesson!r}. Choose from {', '.join(every)}.")
    return every[str(lesson).zfill(2)]


def text(folder: Path, name: str) -> str:
    """One of a lesson's texts as a student reads it, or "" if the lesson has none."""
    path = folder / name
    return CLAIM.sub(r"\2", path.read_text(encoding="utf-8-sig")) if path.is_file() else ""


def title(folder: Path) -> str:
    """Its number comes from the folder's name."""
    if not (heading := re.match(r"\s*# (?:\d\d · )?(.+)", text(folder, "lesson.md"))):
        raise ValueError(f"{folder.name}/lesson.md must begin with its title, as `# Title`.")
    return f"{folder.name[:2]} · {heading[1]}"


def code_files(folder: Path) -> list[Path]:
    """What the package needs of a lesson: all but its tests, teaching notes and data."""
    texts = {folder / name for name in ("lesson.md", "quiz.md", "derivations.md", PROJECT, COPY)}
    return [
        path
        for path in files(folder)
        if path in texts or _is_code(path, folder) and not path.name.startswith("test_")
    ]


def data_files(folder: Path) -> list[Path]:
    """The files that go beside a lesson's notebook: whatever is not code or text."""
    others = (path for path in files(folder) if not _is_code(path, folder))
    return [path for path in others if path.suffix not in (".md", ".ipynb")]


def shipped_files(folder: Path) -> list[Path]:
    """What a lesson's notebook is built from, and what students get of its folder."""
    return code_files(folder) + data_files(folder)


def handouts() -> list[str]:
    """Every path under notebooks/ that students are given."""
    names = {f"{folder.name}.ipynb" for folder in folders()}
    names |= {"project.ipynb" for folder in folders() if (folder / PROJECT).is_file()}
    names |= {path.relative_to(f).as_posix() for f in folders() for path in data_files(f)}
    return sorted({*names, *(f"solutions/{n}" for n in names), GLOSSARY, FORMULA_SHEET, MOCK_EXAM})


def offered(folder: Path, part: str) -> list[str]:
    """The names of a lesson's "explorers", "exercises" or "practice", found without running it."""
    for path in (folder / part / "__init__.py", folder / f"{part}.py"):
        if path.is_file():
            status = path.stat()
            return list(_names_in(path, part, status.st_mtime_ns, status.st_size))
    return []


@lru_cache(maxsize=512)
def _names_in(path: Path, part: str, *_version: int) -> list[str]:
    """An edit gives the file another version, so it is then read again."""
    source = path.read_text(encoding="utf-8-sig")
    if listed := re.search(r"^__all__ = \[(.*?)\]", source, flags=re.M | re.S):
        return re.findall(r"\w+", listed[1])
    definition = r"^def ([^\W_]\w*)" if part == "explorers" else DECORATED
    return re.findall(definition, source, flags=re.M | re.S)


def load(folder: Path, part: str) -> ModuleType:
    return import_module(f"{__name__}.{folder.name}.{part}")


def is_copy(folder: Path) -> bool:
    return (folder / COPY).is_file()


def owners(part: str, name: str) -> list[Path]:
    """The folders that offer this explorer or exercise, with the one that keeps the name first."""
    return sorted((folder for folder in folders() if name in offered(folder, part)), key=is_copy)


def owner(part: str, name: str) -> Path | None:
    """The one of them that this notebook means."""
    return min(owners(part, name), key=lambda folder: folder not in _preferred, default=None)


def find(part: str, name: str) -> Any:
    """The explorer or exercise of this name, or None."""
    folder = owner(part, name)
    return folder and getattr(load(folder, part), name)


def use_lesson(name: str | None) -> None:
    """Where two lessons have an explorer or an exercise of one name, take this lesson's.

    The build puts this call in the notebook of a lesson that began as a copy of another.
    """
    _preferred[:] = [folder for folder in folders() if folder.name == name]


def files(folder: Path) -> list[Path]:
    """Without hidden files, editors' backups, and whatever is set aside with _ before its name."""
    hidden = r"(^|/)([.~#]|_(?![^/]*\.py$)|Thumbs\.db|desktop\.ini)"
    unwanted = re.compile(rf"{hidden}|(~|\.(bak|orig|rej|old|tmp))$")
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return [path for path in found if not unwanted.search(path.relative_to(folder).as_posix())]


def _is_code(path: Path, folder: Path) -> bool:
    return path.suffix == ".py" or path.is_relative_to(folder / "explorers")
