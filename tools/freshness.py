"""Tells, with the standard library alone, whether the notebooks are what lessons/ now builds."""

import hashlib
from collections.abc import Mapping
from pathlib import Path

from launcher.package import ROOT, load

from .notebook_files import stored_metadata

catalog = load("catalog")
NOTEBOOKS = ROOT / "notebooks"


def content_digest(path: Path) -> str:
    """The same after git has changed the line endings."""
    return hashlib.sha256(path.read_bytes().replace(b"\r\n", b"\n")).hexdigest()


def source_digest(folder: Path) -> str:
    """Of all that a lesson's notebook shows, but the library's code. The build stores it there."""
    files = [*catalog.shipped_files(folder), *catalog.PACKAGE.glob("data/sets/*.csv")]
    later = [each.name + catalog.title(each) for each in catalog.folders() if each > folder]
    notation = content_digest(ROOT / "docs" / "notation.md")
    built_parts = {"<!-- next -->": later[:1], "<!-- map -->": later, "<!-- notation -->": notation}
    text = catalog.text(folder, "lesson.md")
    shown = [part for mark, part in built_parts.items() if mark in text]
    return hashlib.sha256(f"{sorted(map(content_digest, files))}{shown}".encode()).hexdigest()[:16]


def stale_handouts(fingerprints: Mapping[Path, str]) -> list[Path]:
    """The files in notebooks/ that are missing, or that a build would change.

    `fingerprints` are those of the cells that a build would write. Making them takes the course's
    packages, so pip goes without.
    """
    handouts = [NOTEBOOKS / name for name in catalog.handouts()]
    stale = {path for path in handouts if not path.exists() or _saved_by_jupyter(path)}
    for path, folder in _sources().items():
        stored = stored_metadata(path)
        other_cells = path in fingerprints and stored.get("built_as") != fingerprints[path]
        if other_cells or stored.get("source_digest") != source_digest(folder):
            stale.add(path)
    # The notebook of a deleted lesson goes at the next build. Until then, others link to it.
    for path in set(NOTEBOOKS.glob("*.ipynb")) - set(handouts):
        link = f"]({path.name}".encode()
        stale |= {each for each in handouts if each.exists() and link in each.read_bytes()}
    return sorted(stale)


def _saved_by_jupyter(path: Path) -> bool:
    return path.suffix == ".ipynb" and "version" in stored_metadata(path).get("language_info", {})


def _sources() -> dict[Path, Path]:
    """Each notebook that is built from one folder, and that folder."""
    folders = {folder.name: folder for folder in catalog.folders()}
    if projects := [folder for folder in folders.values() if (folder / catalog.PROJECT).is_file()]:
        folders["project"] = projects[0]
    editions = (NOTEBOOKS, NOTEBOOKS / "solutions")
    return {place / f"{name}.ipynb": folders[name] for name in folders for place in editions}
