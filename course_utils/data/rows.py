"""Splits a text file or an Excel sheet into rows of cells."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from .cells import is_value, is_word
from .columns import listing
from .files import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, MAX_UNPACKED_BYTES, check_size

SAMPLE = 200  # rows, and columns, that decide how a file is laid out
Row = tuple[Any, ...]
_SAVE_AS = "Save the table as 'CSV UTF-8' or as .xlsx, with no password."


@dataclass
class Rows:
    """The rows that are not empty, by line number."""

    by_line: dict[int, Row]
    sep: str | None = None  # None for a spreadsheet
    notes: list[str] = field(default_factory=list)


def split_rows(content: bytes, sep: str | None, sheet: str | None) -> Rows:
    """The rows of a file. Its content tells its kind, as its name may be wrong."""
    rows = _excel(content, sheet) if content.startswith(b"PK\x03\x04") else _text(content, sep)
    if not rows.by_line:
        raise ValueError("The file is empty. It needs a row for each example.")
    width = max(map(len, rows.by_line.values()))
    check_size(width, MAX_COLUMNS, "columns")
    check_size(len(rows.by_line) * width, MAX_CELLS, "cells")
    return rows


def _text(content: bytes, sep: str | None) -> Rows:
    from bs4 import UnicodeDammit

    if not content:  # or the decoder would log a warning
        return Rows({})
    text = UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise ValueError(
            f"The file is neither plain text nor .xlsx: line {line} holds a zero byte. {_SAVE_AS}"
        )
    check_size(max(text.count("\n"), text.count("\r")), MAX_ROWS, "lines")
    if sep is None:
        sep = _separator(text[:500_000])
    if not isinstance(sep, str) or len(sep) != 1 or sep in '"\r\n':
        raise ValueError(f"sep must be one character, such as ';' or ' ', not {sep!r}.")
    if sep != " ":
        check_size(text.count(sep), MAX_CELLS, "cells")
    return Rows(dict(_records(text.rstrip("\x1a"), sep)), sep)


def _records(text: str, sep: str, careful: bool = True) -> Iterator[tuple[int, Row]]:
    """Each row that is not empty, with the line on which it starts."""
    lines: Iterator[str] = io.StringIO(text, newline=None)
    if sep == " ":
        lines = (" ".join(line.split()) + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    line = 1
    try:
        for row in reader:
            if careful and reader.line_num > line and _swallowed_rows(row, sep):
                raise csv.Error
            if "".join(row).strip():
                yield line, tuple(row)
            line = reader.line_num + 1
    except csv.Error:
        if careful:
            raise ValueError(
                f'Line {line} has a quote (") that is not closed, or a cell that is too long to '
                "read. Mend that line."
            ) from None


def _swallowed_rows(row: list[str], sep: str) -> bool:
    """Whether a cell of several lines is no note, but rows that follow a stray quote."""
    later = [line.split(sep) for cell in row for line in cell.split("\n")[1:]]
    return any(len(cells) >= max(2, len(row)) and any(map(is_value, cells)) for cells in later)


def _separator(text: str) -> str:
    """The separator that frees the most numbers and dates; the comma loses a tie."""
    counts = {}
    for sep in "\t;|, ":
        rows = [row for _, row in islice(_records(text, sep, careful=False), SAMPLE)]
        split = [row for row in rows if len(row) > 1]
        if split and (len(split) > len(rows) / 4 or len(rows[-1]) > 1):
            cells = [cell for row in split if any(map(is_value, row)) for cell in row]
            counts[sep] = sum(map(is_value, cells)), sum(map(is_word, cells))
    spaces = counts.pop(" ", None)
    best = max(counts, key=lambda sep: counts[sep][0], default=None)
    if best is None:
        return " " if spaces else ","
    # Spaces also occur inside cells, so they must free as many values and leave fewer words.
    values, words = counts[best]
    return " " if spaces and spaces[0] >= values and spaces[1] < words else best


def _excel(content: bytes, sheet: str | None) -> Rows:
    import openpyxl

    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        check_size(unpacked, MAX_UNPACKED_BYTES, "bytes when unpacked")
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not read
            book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
            return _chosen_sheet(book, sheet)
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError):  # broken XML is a SyntaxError
        raise ValueError(f"The file is damaged, or is not an .xlsx workbook. {_SAVE_AS}") from None


def _chosen_sheet(book: Any, sheet: str | None) -> Rows:
    """The named sheet, or else the first visible one that holds a table of numbers."""
    names = [page.title for page in book.worksheets]
    if sheet is not None:
        if sheet not in names:
            raise ValueError(f"There is no sheet {sheet!r}. The sheets are {listing(names)}.")
        return Rows(_sheet_rows(book[sheet]))
    best, most = Rows({}), -1
    for name in (name for name in names if book[name].sheet_state == "visible"):
        rows = _sheet_rows(book[name])
        count = sum(sum(map(is_value, row)) > 1 for row in islice(rows.values(), SAMPLE))
        if count > most:
            note = f"Read the sheet {name!r}. sheet= chooses among {listing(names)}."
            best, most = Rows(rows, notes=[note] if len(names) > 1 else []), count
        if count > 1:
            break
    return best


def _sheet_rows(page: Any) -> dict[int, Row]:
    page.reset_dimensions()  # the size that a sheet declares is often wrong
    rows: dict[int, Row] = {}
    width = 0
    for line, cells in enumerate(page.iter_rows(values_only=True), start=1):
        width = max(width, len(cells))
        check_size(line, MAX_ROWS, "lines or more")
        check_size(len(rows) * width, MAX_CELLS, "cells or more")
        row = tuple("" if cell is None else cell for cell in cells)
        if any(str(cell).strip() for cell in row):
            rows[line] = row
    return {line: row + ("",) * (width - len(row)) for line, row in rows.items()}
