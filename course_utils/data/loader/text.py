"""Reads a text file. Its first lines show the layout; pandas then reads the rest."""

import csv
import re
import warnings
from itertools import compress, islice, zip_longest
from typing import Any, BinaryIO, TextIO

import numpy as np

from .cells import MISSING, SAMPLE, holds_values, kind, kinds, rows_with, shapes, shown_mark
from .files import SAVE_AS, as_text, check_size
from .layout import Header, Table, cells_of, filled, find_header, named_table

_QUOTE = 'Line {} has a quote (") that is not closed. Mend that line.'
_WHOLE_RECORD = re.compile(r'[^"]*("([^"]*[\w)])?"[^"]*)*')  # each quote closes, after a word
_ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d([ T][\d:.]+)?")
_GAPS = {*MISSING, *map(str.upper, MISSING), "NaN"} - {"none", "NONE", "-"}  # these may be levels


def read_text(file: BinaryIO, header: Header, sep: Any, parse: Any = None) -> Table:
    """Cells stay as typed, unless there are options with which to `parse` the plain numbers."""
    text, length = as_text(file)
    check_size(length, "lines")
    start = list(islice(text, SAMPLE + max(0, header if isinstance(header, int) else 0)))
    if "\0" in "".join(start):
        raise ValueError(f"The file is not text or .xlsx: it holds a zero byte. {SAVE_AS}")
    sep = _separator(start) if sep is None else sep
    if not isinstance(sep, str) or len(sep) != 1 or sep in '"\r\n':
        raise ValueError(f"sep must be one character, such as ';' or ' ', not {sep!r}.")
    rows = _split(start, sep)
    line, labels, notes = find_header(rows, header, sep)
    body = [row for n, row in rows.items() if n > line] or [[""]]
    head = rows.get(line) or [""] * len(body[len(body) // 2])
    if _has_row_labels(head, body, sep, start[-1].startswith('"')):
        head, labels = ["", *head], []
    mark, how = shown_mark(zip_longest(*body)), dict[str, Any](dtype=object, na_filter=False)
    if parse is not None:  # while the decimal mark is in doubt, only whole numbers are plain
        known = parse.get("decimal") or mark or ("." if sep == "," else None)
        how = {"decimal": known if known in (".", ",") else "\1", "keep_default_na": False}
        how["na_values"] = _GAPS - {""} if sep == " " else _GAPS
        dated = [j for j, cell in enumerate(body[len(body) // 2]) if _ISO_DATE.fullmatch(cell)]
        how |= {"parse_dates": dated, "date_format": "ISO8601"} if dated else {}
    how["skipinitialspace"] = sep + " " in "".join(start)
    columns = cells_of(_parse(text, start[:line], length, sep, max(map(len, [head, *body])), how))
    lines = range(line + 1, length + 1)
    if len(lines) != len(columns[0]):
        lines = _lines(columns, line + 1, sep, len(head))
    text.detach()  # the caller closes the file
    return named_table(columns, lines, [head, *labels], sep=sep, mark=mark, notes=notes)


def _split(lines: list[str], sep: str) -> dict[int, list[str]]:
    """The rows that are not empty, by the line on which each ends."""
    if sep == " ":  # numpy writes a header as "# x y"
        words = [line.split() for line in lines]
        width = next((len(row) for row in words[::-1] if row and row[0] != "#"), 0)
        named = [row[:1] == ["#"] and kinds(row[1:]) == "w" * width for row in words]
        lines = [" ".join(row[1:] if cut else row) for row, cut in zip(words, named, strict=True)]
    reader = csv.reader(lines, delimiter=sep, skipinitialspace=True)
    try:
        return {reader.line_num: row for row in reader if "".join(row).strip()}  # noqa: B035
    except csv.Error:
        raise ValueError(_QUOTE.format(f"{reader.line_num} or one above")) from None


def _separator(start: list[str]) -> str:
    """The separator that frees the most numbers and dates; the comma loses a tie."""
    lines, scores = shapes([line[:5000] for line in start if line.strip()][-20:]), {}
    for sep in filter("".join(lines).__contains__, "\t;|, "):
        rows = ["".join(map(kind, row)) for line in lines for row in _split([line], sep).values()]
        split = [row for row in rows if len(row) > 1]
        if split and (len(split) > len(rows) / 4 or len(rows[-1]) > 1):
            found = "".join(row for row in split if "v" in row)
            scores[sep] = found.count("v"), found.count("w")
    spaces = scores.pop(" ", None)
    best = max(scores, key=lambda sep: scores[sep][0], default=" " if spaces else ",")
    # Spaces also occur inside cells, so they must free as many values and leave fewer words.
    values, words = scores.get(best, (0, 0))
    return " " if spaces and spaces[0] >= values and spaces[1] < words else best


def _has_row_labels(head: list[str], body: list[list[str]], sep: str, quoted: bool) -> bool:
    """Whether the header is one name short because each row begins with a label, as R writes."""
    if set(map(len, body)) != {len(head) + 1} or len(head) == 1:
        return False
    firsts, lasts = [row[0] for row in body], filled(row[-1] for row in body)
    plain = firsts == [str(i + 1) for i in range(len(body))] or "v" not in kinds(firsts)
    plain = plain and sep in " \t" and "w" not in kinds(lasts)
    return len(set(firsts)) == len(body) and bool(lasts) and (quoted or plain)


def _parse(text: TextIO, top: list[str], length: int, sep: str, width: int, how: Any) -> Any:
    """Every record below the lines `top`, as wide as the widest."""
    import pandas as pd

    check_size(width, "columns")
    check_size(width * (length - len(top)), "cells")
    if tuple(map(int, pd.__version__.split(".")[:2])) < (3, 1):
        how["float_precision"] = "round_trip"  # later versions always round correctly
    how |= {"sep": r"\s+" if sep == " " else sep, "names": range(width), "skip_blank_lines": False}
    # pandas reads a path on several cores. It skips records, so each line of `top` must be one.
    plain = text.newlines in ("\n", "\r\n") and all(map(_WHOLE_RECORD.fullmatch, top))
    if plain and text.encoding == "utf-8-sig" and hasattr(text, "name"):
        source: Any = text.name
        usual = sep != " " and len(top) == 1 and len(_split(top, sep).get(1, ())) == width
        above = {"header": 0} if usual else {"skiprows": len(top)}  # skipping slows every row
        where = above | {"encoding_errors": "replace", "compression": None}
    else:
        source, where = text, {}
        text.seek(0)
        list(islice(text, len(top)))
    try:
        with warnings.catch_warnings(action="ignore"):  # that a column mixes numbers and text
            return pd.read_csv(source, index_col=False, **how, **where)
    except pd.errors.ParserError as error:  # its message ends with a row's width, or its number
        number = int(re.findall(r"\d+", f"0 {error}")[-1])
        if "saw" not in str(error):
            raise ValueError(_QUOTE.format(number + 1 + len(top) * (source is text))) from None
        return _parse(text, top, length, sep, max(number, 2 * width), how)


def _lines(columns: list[np.ndarray], first: int, sep: str, width: int) -> Any:
    """Where each row starts. A cell of several lines may be rows that follow a stray quote."""
    lines, tall = range(first, first + len(columns[0])), np.zeros(len(columns[0]), dtype=int)
    numeric = list(map(holds_values, columns[:width]))
    for j, cells in enumerate(columns):
        for row in rows_with(cells, "\n"):  # such rows have numbers where the columns have them
            parts = re.sub("\n+", sep, cells[row]).split(sep)
            found = kinds(compress(parts, numeric[j:] + numeric[:j]))
            if cells[row].count(sep) >= width - 1 and found.count("v") > found.count("w"):
                raise ValueError(_QUOTE.format(lines[row] + tall[:row].sum()))
            tall[row] += cells[row].count("\n")
    return lines + tall.cumsum() - tall
