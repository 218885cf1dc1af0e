"""Gets a file's bytes, or says why it cannot. States the limits on size."""

import difflib
import os
from pathlib import Path

from .columns import listing

MAX_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 500_000_000  # an .xlsx file is a zip archive
MAX_ROWS = 5_000_000
MAX_COLUMNS = 16_384  # as in Excel
MAX_CELLS = 30_000_000  # rows times the longest row

Source = str | os.PathLike[str] | bytes | bytearray | memoryview


def check_size(size: int, limit: int, unit: str) -> None:
    """Refuses a file that is past one of the limits."""
    if size > limit:
        raise ValueError(
            f"The file has {size:,} {unit}, and the limit is {limit:,}. "
            "Save a copy with fewer rows or columns."
        )


def read_source(source: Source) -> tuple[bytes, str]:
    """The content and the name of a file, given as a path or as bytes from an upload."""
    if isinstance(source, bytes | bytearray | memoryview):
        check_size(len(source), MAX_BYTES, "bytes")
        return bytes(source), "data"
    if not isinstance(source, str | os.PathLike):
        raise ValueError(
            f"Give the path of a file, not a {type(source).__name__}. "
            "For a DataFrame, use cu.from_table(frame, x, y)."
        )
    path = _existing_file(os.fspath(source))
    try:
        check_size(path.stat().st_size, MAX_BYTES, "bytes")
        return path.read_bytes(), path.name
    except OSError as error:
        raise ValueError(
            f"Cannot read {path}: {error.strerror}. If it is open in Excel, close it."
        ) from None


def _existing_file(typed: str) -> Path:
    # "Copy as path" on Windows puts quotes round the path.
    for text in (typed, typed.strip(" \u202a\u202c").strip("\"'")):
        path = Path(os.path.expanduser(text))
        if os.path.isfile(path):
            return path
    if any(character < " " for character in typed):
        raise ValueError(
            f"There is no file {typed[:200]!r}. Python reads \\t or \\n in a path as a tab or a "
            'new line. Put r before the quotes, as in r"C:\\temp\\new.csv", or use / for \\.'
        )
    if "://" in typed:
        raise ValueError(f"{typed} is a web address. Download the file, then give its path.")
    if os.path.isdir(path):
        raise ValueError(f"{path.absolute()} is a folder. Give the path of a file in it.")
    folder = path.absolute().parent
    if not os.path.isdir(folder):
        raise ValueError(f"There is no file {path.name!r}: the folder {folder} does not exist.")
    close = difflib.get_close_matches(path.name, [file.name for file in folder.glob("*")])
    advice = f"Did you mean {listing(close)}?" if close else "Put it there, or give its full path."
    raise ValueError(f"There is no file {path.name!r} in {folder}. {advice}")
