"""Write the students' zip: run.py, the package, the notebooks and their solutions, a few docs."""

import argparse
import io
import sys
import zipfile
from collections.abc import Callable
from pathlib import Path

from course_utils.start import course_notebooks, write_whole
from launcher.environment import FREEZE_LINE

ROOT = Path(__file__).resolve().parent.parent
FOLDER = "regression-course"  # the one folder that the zip unpacks to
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

The lessons are in `notebooks/`, and worked solutions in `notebooks/solutions/`.
If something goes wrong, see [docs/install.md](docs/install.md).
"""


def student_files(root: Path) -> list[Path]:
    files = [root / name for name in FILES] + course_notebooks(root / "notebooks")
    files += [path for path in sorted((root / "docs").glob("*.md")) if path.name in DOCS]
    for package in PACKAGES:
        for path in sorted((root / package).rglob("*")):
            parts = path.relative_to(root).parts
            if path.is_file() and not any(p.startswith((".", "__pycache__")) for p in parts):
                files.append(path)
    return files


def check_notebooks(root: Path, worked_in: Callable[[Path], bool]) -> None:
    notebooks = course_notebooks(root / "notebooks")
    if not notebooks:
        raise ValueError("There are no notebooks. Run `python run.py build` first.")
    if used := [path.relative_to(root).as_posix() for path in notebooks if worked_in(path)]:
        raise ValueError(
            f"Someone has worked in {', '.join(used)}, and students would get that work.\n"
            "Move those notebooks elsewhere and run `python run.py build`."
        )


def make_zip(root: Path, freeze: bool = False) -> bytes:
    """The zip's bytes, which are the same whenever the files are."""
    contents = {p.relative_to(root).as_posix(): p.read_bytes() for p in student_files(root)}
    contents["README.md"] = README.encode("utf-8")
    if freeze:
        contents["requirements.txt"] += f"\n{FREEZE_LINE}\n".encode()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in contents.items():
            entry = zipfile.ZipInfo(f"{FOLDER}/{name}")
            entry.external_attr = 0o100644 << 16  # an ordinary file, readable by everyone
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python run.py zip", description=__doc__)
    parser.add_argument("file", type=Path, metavar="FILE", help="for example, course.zip")
    parser.add_argument("--freeze", action="store_true", help="install the tested versions only")
    parser.add_argument("--force", action="store_true", help="replace FILE if it exists")
    chosen = parser.parse_args(arguments)
    if chosen.file.suffix.lower() != ".zip":
        parser.error(f"{chosen.file} does not end in .zip. Give a name such as course.zip.")
    if chosen.file.exists() and not chosen.force:
        parser.error(f"{chosen.file} exists. Choose another name, or add --force to replace it.")

    from tools.build import worked_in

    try:
        check_notebooks(ROOT, worked_in)
        write_whole(chosen.file, make_zip(ROOT, chosen.freeze))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    print(f"Wrote {chosen.file}. Students extract it and run `python run.py` in {FOLDER}/.")


if __name__ == "__main__":
    main()
