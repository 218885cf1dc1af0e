"""Write the course as a static site, in which exercises are checked with no server."""

import argparse
import tempfile
from pathlib import Path

from ..lessons import lessons
from .folder import copy_site, refuse_if_foreign, refuse_to_drop
from .plan import MOST_FRAMES
from .project import build_html
from .runtime import Unavailable, fetched

SERVE = """Code runs only at a web address. To try it on this computer, run
  python -m http.server --bind 127.0.0.1 --directory "{}"
and open http://127.0.0.1:8000"""
READING_ONLY = """This is the reading edition, with no editors, checks, fresh problems or mock exam.
For those, build again with npm installed and the network up."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python run.py site", description=__doc__)
    parser.add_argument("folder", type=Path, help="new, empty, or made by this command")
    parser.add_argument("numbers", nargs="*", help="lessons to include, such as 03 (default: all)")
    parser.add_argument(
        "--frames",
        type=int,
        default=MOST_FRAMES,
        help="the most frames to store for an explorer; its main slider and presets always work "
        "(default: %(default)s)",
    )
    parser.add_argument(
        "--require-python",
        action="store_true",
        help="stop if Python for the pages cannot be fetched, and build no reading edition",
    )
    options = parser.parse_args()
    if options.frames < 1:
        parser.error("--frames must be at least 1.")
    if len(str(options.folder)) < 3 and str(options.folder).isdigit():
        parser.error(f"Name the folder before the lessons, as in: site public {options.folder}")
    chosen = lessons(*sorted({number.zfill(2) for number in options.numbers}))
    left_out = {each.name for each in lessons()} - {each.name for each in chosen}
    try:
        refuse_if_foreign(options.folder)
        refuse_to_drop(sorted(left_out), options.folder)
        options.folder.mkdir(parents=True, exist_ok=True)  # fail now, not after the drawing
        packages = python_for_the_pages(options.folder, options.require_python)
        with tempfile.TemporaryDirectory() as scratch:
            built = build_html(chosen, Path(scratch), options.frames, packages)
            removed = copy_site(built, options.folder)
    except OSError as error:
        raise SystemExit(str(error)) from None
    for page in (name for name in removed if name.endswith(".html")):
        print(f"Removed {page}, which the course no longer has.")
    print("Open", (options.folder / "index.html").resolve())
    print(SERVE.format(options.folder) if packages else READING_ONLY)


def python_for_the_pages(folder: Path, required: bool) -> Path | None:
    try:
        return fetched()
    except Unavailable as problem:
        missing = f"Python and the editor for the pages cannot be fetched: {problem}"
        if required:
            raise SystemExit(missing) from None
        if any(folder.glob("python/*.bin")):
            advice = f"The site in {folder} would lose them. Mend that, or name another folder."
            raise SystemExit(f"{missing}\n{advice}") from None
        print(f"{missing}\nBuilding the reading edition.", flush=True)
        return None


if __name__ == "__main__":
    main()
