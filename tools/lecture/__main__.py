"""Serve the demos of one or more lessons for the projector, to this computer alone."""

import argparse
from contextlib import suppress

from ..lessons import lessons
from .demos import demos


def port(text: str) -> int:
    if not 1 <= int(text) <= 65535:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(text)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python run.py lecture", description=__doc__)
    parser.add_argument("numbers", nargs="+", metavar="LESSON", help="such as 03, or 01 02 03")
    parser.add_argument("--port", type=port, default=8866, help="or the next that is free")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    options = parser.parse_args(arguments)
    chosen = lessons(*options.numbers)
    for lesson in chosen:
        try:
            if not demos(lesson):
                parser.error(f"Lesson {lesson.number} has no demos. See docs/own-explorer.md.")
        except ValueError as error:
            parser.error(str(error))

    from .server import serve

    serve(chosen, options.port, open_browser=not options.no_browser)


if __name__ == "__main__":
    with suppress(KeyboardInterrupt):  # pressed while the server was still starting
        main()
