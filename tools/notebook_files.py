"""Tells a notebook that the build wrote from one that someone has worked in since."""

import hashlib
import json
from pathlib import Path
from typing import Any

KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
# What Jupyter writes in a cell's metadata without being asked.
VIEW_STATE = {"collapsed", "scrolled", "execution", "jupyter", "jp-MarkdownHeadingCollapsed"}
SEAL = "<!-- built as "
BLANK = {"tags": [], "editable": True, "trusted": True, "slideshow": {"slide_type": ""}}


def fingerprint(cells: list[Any]) -> str:
    """Changes when a cell is edited, tagged, added or removed, but not when one is run."""
    written = [
        (cell["cell_type"], "".join(cell["source"]), *_labels(cell["metadata"]))
        for cell in cells
        if "".join(cell["source"]).strip()
    ]
    return hashlib.sha256(json.dumps(written, sort_keys=True).encode()).hexdigest()[:16]


def _labels(metadata: dict[str, Any]) -> list[tuple[str, Any]]:
    chosen = (item for item in metadata.items() if item[0] not in VIEW_STATE)
    return sorted((key, value) for key, value in chosen if value != BLANK.get(key))


def _stored(path: Path) -> tuple[dict[str, Any], list[Any]]:
    """A notebook's metadata and cells. Both are empty where it is missing or damaged."""
    try:
        notebook = json.loads(path.read_bytes())
        return dict(notebook["metadata"]), list(notebook["cells"])
    except (OSError, ValueError, KeyError, TypeError):
        return {}, []


def stored_metadata(path: Path) -> dict[str, Any]:
    return _stored(path)[0]


def sealed(page: str) -> str:
    """A page of HTML with a last line by which an edit shows."""
    return f"{page}{SEAL}{hashlib.sha256(page.encode()).hexdigest()[:16]} -->\n"


def worked_in(path: Path) -> bool:
    """Whether a notebook, or a sealed page, holds anything that a build did not put there."""
    if path.suffix == ".html" and path.exists():
        text = path.read_text(encoding="utf-8", errors="replace")
        return text != sealed(text.rpartition(SEAL)[0])
    metadata, cells = _stored(path)
    return path.exists() and metadata.get("built_as") != fingerprint(cells)
