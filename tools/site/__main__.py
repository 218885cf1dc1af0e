"""Write the course as a static site, which works from a folder with no network and no Python."""

import argparse
import tempfile
from pathlib import Path

from ..lessons import lessons
from .folder import copy_site, refuse_if_foreign, refuse_to_drop
from .plan import MOST_FRAMES
from .project import build_html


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
    options = parser.parse_args()
    if options.frames < 1:
        parser.error("--frames must be at least 1.")
    chosen = lessons(*sorted({number.zfill(2) for number in options.numbers}))
    left_out = {each.name for each in lessons()} - {each.name for each in chosen}
    try:
        refuse_if_foreign(options.folder)
        refuse_to_drop(sorted(left_out), options.folder)
        options.folder.mkdir(parents=True, exist_ok=True)  # fail now, not after the drawing
        with tempfile.TemporaryDirectory() as scratch:
            removed = copy_site(build_html(chosen, Path(scratch), options.frames), options.folder)
    except OSError as error:
        raise SystemExit(str(error)) from None
    for page in (name for name in removed if name.endswith(".html")):
        print(f"Removed {page}, which the course no longer has.")
    print("Open", (options.folder / "index.html").resolve())


if __name__ == "__main__":
    main()
