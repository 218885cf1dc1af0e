"""Finds the lessons, one folder each, and loads a lesson's code when it is first asked for."""

import re
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

PACKAGE = Path(__file__).resolve().parent
# Inside the package when it came from a wheel or the zip; beside it in a checkout.
FOLDER = PACKAGE / "lessons" if (PACKAGE / "lessons").is_dir() else PACKAGE.parent / "lessons"
__path__ = [str(FOLDER)]  # so that Python imports a lesson as course_utils.catalog.FOLDER_NAME

_preferred: list[Path] = []


def folders() -> list[Path]:
    """Each lesson's folder, in the order of the course."""
    return sorted(text.parent for text in FOLDER.glob("[0-9][0-9]_*/lesson.md"))


def code_files(folder: Path) -> list[Path]:
    """What the package needs of a lesson: all but its tests, teaching notes and data."""
    texts = {folder / "lesson.md", folder / "quiz.md"}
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
    names |= {path.relative_to(f).as_posix() for f in folders() for path in data_files(f)}
    return sorted(names | {f"solutions/{name}" for name in names})


def offered(folder: Path, part: str) -> list[str]:
    """The names of a lesson's "explorers" or "exercises", read without running its code."""
    paths = [folder / part / "__init__.py", folder / f"{part}.py"]
    source = next((path.read_text(encoding="utf-8-sig") for path in paths if path.is_file()), "")
    if listed := re.search(r"^__all__ = \[(.*?)\]", source, flags=re.M | re.S):
        return re.findall(r"\w+", listed[1])
    definition = r"^@exercise\b.*?^def (\w+)" if part == "exercises" else r"^def ([^\W_]\w*)"
    return re.findall(definition, source, flags=re.M | re.S)


def load(folder: Path, part: str) -> ModuleType:
    return import_module(f"{__name__}.{folder.name}.{part}")


def find(part: str, name: str) -> Any:
    """The explorer or exercise of this name, or None."""
    owners = (folder for folder in [*_preferred, *folders()] if name in offered(folder, part))
    return next((getattr(load(folder, part), name) for folder in owners), None)


def use_lesson(name: str | None) -> None:
    """Where two lessons have an explorer or an exercise of one name, take this lesson's.

    The build puts this call in the notebook of a lesson that began as a copy of another.
    """
    _preferred[:] = [folder for folder in folders() if folder.name == name]


def files(folder: Path) -> list[Path]:
    """Without hidden files, caches, and the lock files and backups of editors."""
    unwanted = re.compile(r"(^|/)(\.|~|__pycache__|Thumbs\.db|desktop\.ini)|~$")
    found = sorted(path for path in folder.rglob("*") if path.is_file())
    return [path for path in found if not unwanted.search(path.relative_to(folder).as_posix())]


def _is_code(path: Path, folder: Path) -> bool:
    return path.suffix == ".py" or path.is_relative_to(folder / "explorers")
