"""Puts the site into the user's folder. It replaces only files that an earlier build wrote."""

import hashlib
import shutil
from pathlib import Path

RECORD = ".course-site"  # one line for each file of the site: its hash and its name


def refuse_if_foreign(folder: Path) -> None:
    if folder.is_file():
        raise FileExistsError(f"{folder} is a file. Name a new or empty folder.")
    if folder.exists() and any(folder.iterdir()) and not (folder / RECORD).is_file():
        raise FileExistsError(
            f"{folder} holds files that this command did not write. Name a new or empty folder."
        )


def refuse_to_drop(left_out: list[str], folder: Path) -> None:
    """Every page lists the lessons, so a site cannot be built a few lessons at a time."""
    if present := [name for name in left_out if (folder / f"{name}.html").exists()]:
        raise FileExistsError(
            f"This would delete {', '.join(present)} from the site in {folder}.\n"
            "Include those lessons, or name a new or empty folder."
        )


def copy_site(built: Path, folder: Path) -> list[str]:
    """Files that the user added stay. If one is in the way, or was edited, nothing is written.

    Returns the names of the files that the site no longer has, which were removed.
    """
    refuse_if_foreign(folder)
    folder.mkdir(parents=True, exist_ok=True)
    record = folder / RECORD
    recorded = set(record.read_text(encoding="utf-8").splitlines()) if record.exists() else set()
    new, present = _record_lines(built), _record_lines(folder)
    ours = {name for name, line in present.items() if line in recorded}
    if in_the_way := sorted(new.keys() & (present.keys() - ours)):
        advice = "These files were changed or added by hand. Move them, then build again:"
        raise FileExistsError("\n  ".join([advice, *(str(folder / name) for name in in_the_way)]))

    # Record both builds first, so that a copy that is cut short can be run again.
    record.write_text("\n".join([*recorded, *new.values()]), encoding="utf-8")
    shutil.copytree(built, folder, dirs_exist_ok=True)
    removed = sorted(ours - new.keys())
    for name in removed:
        (folder / name).unlink()
    record.write_text("\n".join(new.values()), encoding="utf-8")
    return removed


def _record_lines(folder: Path) -> dict[str, str]:
    files = {path.relative_to(folder).as_posix(): path for path in sorted(folder.rglob("*"))}
    return {
        name: f"{hashlib.sha256(path.read_bytes()).hexdigest()} {name}"
        for name, path in files.items()
        if path.is_file()
    }
