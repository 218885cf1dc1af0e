"""The files that students get, in the zip and in the wheel.

pip runs this with nothing installed, so it uses the standard library only.
"""

import hashlib
import json
from pathlib import Path

from launcher.environment import FREEZE_LINE
from launcher.package import ROOT, load
from launcher.upgrade import CURRENT, LISTS

from .freshness import NOTEBOOKS, catalog, stale_handouts
from .notebook_files import worked_in

# Only what is named here goes in, so a new folder of answers cannot leak.
FILES = ["run.py", "requirements.txt", "constraints.txt", "pyproject.toml", "LICENSE"]
PACKAGES = ["course_utils", "launcher"]
DOCS = ["install.md", "notation.md", "data.md", "reference.md"]

README = """\
# Regression

Extract the whole zip, open a terminal in this folder, and run:

    python run.py

You need Python 3.11 or newer. On Windows the command may be `py run.py`, and on macOS or Linux
`python3 run.py`. The first run downloads what the course needs, which takes a few minutes; then
the first lesson opens in your browser. From then on the same command works without the internet.

It puts the lessons in `notebooks/`, and worked solutions in `notebooks/solutions/`. A newer zip,
extracted over this folder, keeps your work. For that, or if something goes wrong, see
[docs/install.md](docs/install.md).
"""


def sources() -> dict[str, Path]:
    """Each file of the checkout that students get, by its path in their folder."""
    paths = [ROOT / name for name in FILES]
    paths += [path for path in (ROOT / "docs").glob("*.md") if path.name in DOCS]
    for package in PACKAGES:
        paths += [path for path in catalog.files(ROOT / package) if path.suffix != ".ipynb"]
    found = {path.relative_to(ROOT).as_posix(): path for path in paths}
    handouts = {name: NOTEBOOKS / name for name in catalog.handouts()}
    for folder in catalog.folders():
        for path in catalog.shipped_files(folder):
            found[f"course_utils/{path.relative_to(ROOT).as_posix()}"] = path
        for path in catalog.data_files(folder):  # not its copies, which someone may have edited
            name = path.relative_to(folder).as_posix()
            handouts |= {name: path, f"solutions/{name}": path}
    ending = load("start").ORIGINAL
    return found | {f"course_utils/notebooks/{n}{ending}": path for n, path in handouts.items()}


def refuse(problem: str, paths: list[Path]) -> None:
    if paths:
        raise ValueError("\n  ".join([problem, *(p.relative_to(ROOT).as_posix() for p in paths)]))


def refuse_if_stale(paths: list[Path]) -> None:
    refuse("These are not what lessons/ builds. Run `python run.py build` first:", paths)


def check_notebooks() -> None:
    """Raise ValueError unless the notebooks are what a build of lessons/ gives."""
    if not catalog.folders():
        raise ValueError(f"There are no lessons in {catalog.FOLDER}.")
    built = [NOTEBOOKS / name for name in catalog.handouts() if name.endswith(".ipynb")]
    built.append(NOTEBOOKS / catalog.FORMULA_SHEET)
    refuse(
        "Someone has worked in these notebooks, and students would get that work.\n"
        "Move them elsewhere and run `python run.py build`:",
        [path for path in built if worked_in(path)],
    )
    refuse_if_stale(stale_handouts({}))


def student_files(freeze: bool = False) -> dict[str, bytes]:
    """The content of each file, with the list by which a later zip tells what is left over."""
    check_notebooks()
    files = {name: path.read_bytes() for name, path in sorted(sources().items())}
    files["README.md"] = README.encode("utf-8")
    if freeze:
        files["requirements.txt"] += f"\n{FREEZE_LINE}\n".encode()
    digests = {name: hashlib.sha256(content).hexdigest() for name, content in files.items()}
    listed = json.dumps(digests, indent=1).encode("utf-8")
    name = f"{hashlib.sha256(listed).hexdigest()[:16]}.json"
    return files | {f"{LISTS}/{name}": listed, CURRENT: name.encode("utf-8")}
