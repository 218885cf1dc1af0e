"""Opens a file, or says why it cannot. States the limits on size."""

import difflib
import io
import os
import re
from pathlib import Path
from typing import BinaryIO

import numpy as np

from ..columns import listing

LIMITS = {
    "bytes": 200_000_000,
    "bytes when unpacked": 500_000_000,  # an .xlsx file is a zip archive
    "lines": 5_000_000,
    "columns": 16_384,  # as in Excel
    "cells": 30_000_000,
}
SAVE_AS = "Save the table as 'CSV UTF-8' or as .xlsx, with no password."
_CHUNK = 2**18

Source = str | os.PathLike[str] | bytes | bytearray | memoryview


def check_size(size: int, unit: str) -> None:
    if size > LIMITS[unit]:
        raise ValueError(
            f"The file has {size:,} {unit} or more, and the limit is {LIMITS[unit]:,}. "
            "Save a copy with fewer rows or columns."
        )


def open_source(source: Source) -> tuple[BinaryIO, str]:
    """A file and its name, from a path or from the bytes of an upload."""
    if isinstance(source, bytes | bytearray | memoryview):
        check_size(len(source), "bytes")
        return io.BytesIO(source), "data"
    if not isinstance(source, str | os.PathLike):
        raise ValueError(
            f"Give the path of a file, not a {type(source).__name__}. "
            "For a DataFrame, use cu.from_table(frame, x, y)."
        )
    path = _existing_file(os.fspath(source))
    try:
        check_size(path.stat().st_size, "bytes")
        return path.open("rb"), path.name
    except OSError as error:
        raise ValueError(
            f"Cannot read {path}: {error.strerror}. If it is open in Excel, close it."
        ) from None


def as_text(file: BinaryIO) -> tuple[io.TextIOWrapper, int]:
    """The text and its number of lines. The first part that is not ASCII tells the encoding."""
    from bs4 import UnicodeDammit

    file.seek(0)
    part, lines, unended = b"", 0, False
    while chunk := file.read(_CHUNK):
        lines += max(int(np.count_nonzero(np.frombuffer(chunk, "u1") == end)) for end in b"\r\n")
        part, unended = part or (b"" if chunk.isascii() else chunk), chunk[-1] not in b"\r\n"
    if len(part) == _CHUNK and b"\0" not in part:
        part = part.rstrip(bytes(range(128, 256)))  # to end on a whole character
    name = UnicodeDammit(part or b" ", user_encodings=["utf-8", "cp1252"]).original_encoding or ""
    name = re.sub("[lb]e$", "", name).replace("utf-8", "utf-8-sig")  # these skip a byte-order mark
    file.seek(0)
    return io.TextIOWrapper(file, name, errors="replace"), lines + unended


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
