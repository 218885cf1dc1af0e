"""Build notebooks/ from lessons/."""

import argparse
import hashlib
import json
import re
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode

from course_utils.live.explorer import WIDGET_VIEW

from .lessons import ROOT, Lesson, lessons

KERNEL = {"name": "python3", "display_name": "Python 3 (ipykernel)", "language": "python"}
UNSTORED = "unstored"  # the tag of a cell whose output differs between runs, such as a timing


def fingerprint(cells: list[NotebookNode]) -> str:
    """Changes when a cell is edited, added or removed, but not when one is run."""
    written = [(cell.cell_type, cell.source) for cell in cells if cell.source.strip()]
    return hashlib.sha256(json.dumps(written).encode()).hexdigest()[:16]


def worked_in(path: Path) -> bool:
    """Whether the notebook holds anything that a build did not put there."""
    if not path.exists():
        return False
    try:
        notebook = nbformat.read(path, as_version=4)
    except (ValueError, nbformat.ValidationError):  # damaged, but perhaps not beyond saving
        return True
    return bool(notebook.metadata.get("built_as") != fingerprint(notebook.cells))


def unrun_notebook(lesson: Lesson, solved: bool = False) -> NotebookNode:
    cells = lesson.cells(solved)
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    notebook: NotebookNode = nbformat.v4.new_notebook(cells=cells, metadata=metadata)
    notebook.metadata.built_as = fingerprint(cells)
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
        for cell in execute(notebook, ROOT / "notebooks").cells:
            if UNSTORED in cell.metadata.get("tags", []):
                cell.outputs, cell.execution_count = [], None
    return notebook


def refuse_if_worked_in(paths: list[Path]) -> None:
    if changed := [str(path) for path in paths if worked_in(path)]:
        advice = "Someone has worked in these notebooks. Move or rename them, then build again:"
        raise SystemExit("\n  ".join([advice, *changed]))


def build(chosen: list[Lesson]) -> None:
    editions = [(lesson, solved) for lesson in chosen for solved in (False, True)]
    refuse_if_worked_in([lesson.notebook_path(solved) for lesson, solved in editions])
    for lesson, solved in editions:
        path = lesson.notebook_path(solved)
        path.parent.mkdir(parents=True, exist_ok=True)
        text = nbformat.writes(built_notebook(lesson, solved)) + "\n"
        refuse_if_worked_in([path])  # it may have been saved in the meantime
        draft = path.with_suffix(".draft")
        draft.write_text(text, encoding="utf-8", newline="\n")
        draft.replace(path)
        print("built", path.relative_to(ROOT))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py build", description=__doc__)
    parser.add_argument("numbers", nargs="*", help="lessons to build, such as 03 (default: all)")
    build(lessons(*parser.parse_args().numbers))


if __name__ == "__main__":
    main()
