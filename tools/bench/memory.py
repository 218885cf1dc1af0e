"""Measure one kernel's memory after Run All in each notebook, to size a hub."""

import argparse
from pathlib import Path
from typing import NamedTuple

import nbformat

from course_utils import catalog

from ..build import execute

NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"
# The system's own high-water mark, in bytes: sampling from outside would miss a short peak.
PEAK_CELL = """\
import sys, psutil
if sys.platform == "win32":
    print(psutil.Process().memory_info().peak_wset)
elif sys.platform == "darwin":
    import resource
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
else:  # Linux's ru_maxrss starts at the size of the parent process
    with open("/proc/self/status", encoding="utf-8") as status:
        print(1024 * int(status.read().split("VmHWM:")[1].split()[0]))
"""
RESIDENT_CELL = "import psutil; print(psutil.Process().memory_info().rss)"


class Memory(NamedTuple):
    """A kernel's resident memory in megabytes (10⁶ bytes), shared libraries included."""

    at_end: float
    peak: float


def kernel_memory(path: Path) -> Memory:
    """Run the notebook in a new kernel. The file is left as it is."""
    notebook = nbformat.read(path, as_version=4)
    probes = [nbformat.v4.new_code_cell(code) for code in (RESIDENT_CELL, PEAK_CELL)]
    notebook.cells += probes
    execute(notebook, path.parent)
    return Memory(*(int(probe.outputs[0].text) / 1e6 for probe in probes))


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.bench.memory", description=__doc__)
    parser.add_argument("notebooks", nargs="*", type=Path, help="default: every lesson")
    lessons = [NOTEBOOKS / f"{folder.name}.ipynb" for folder in catalog.folders()]
    print("| Notebook | After Run All, MB | Peak, MB |\n|---|---:|---:|")
    for path in parser.parse_args(arguments).notebooks or lessons:
        memory = kernel_memory(path)
        print(f"| {path.stem} | {memory.at_end:.0f} | {memory.peak:.0f} |", flush=True)


if __name__ == "__main__":
    main()
