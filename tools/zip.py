"""Write the students' zip: run.py, the package, the notebooks and their solutions, a few docs."""

import argparse
import io
import sys
import time
import zipfile
from pathlib import Path

from course_utils.start import write_whole

from .build import stale
from .edition import check_notebooks, refuse_if_stale, sources, student_files

FOLDER = "regression-course"  # the one folder that the zip unpacks to
EARLIEST = (1981, 1, 1, 0, 0, 0)  # zip knows no date before 1980


def make_zip(freeze: bool = False) -> bytes:
    """The zip's bytes, which are the same until a file changes."""
    check_notebooks()
    refuse_if_stale(stale())
    # Python runs its cached copy of a file whose length and date are unchanged.
    changed = max(path.stat().st_mtime for path in sources().values())
    date = max(time.localtime(changed)[:6], EARLIEST)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in student_files(freeze).items():
            entry = zipfile.ZipInfo(f"{FOLDER}/{name}", date)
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

    try:
        write_whole(chosen.file, make_zip(chosen.freeze))
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    print(f"Wrote {chosen.file}. Students extract it and run `python run.py` in {FOLDER}/.")


if __name__ == "__main__":
    main()
