"""Finds the header and the rows of data among the titles, units and notes round them."""

import re
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np

from .cells import SAMPLE, holds_values, kinds, rows_with

Header = int | str | None  # a line number, "auto", or None for a file without one
Rows = dict[int, list[Any]]  # those that are not empty, by line number
_SYMBOL = re.compile(r"[(\[].*|.{0,3}[°%$€£/^²µ].{0,3}|[kcmn]?[smglVAWNKJ]")


def filled(row: Any) -> list[str]:
    return [text for cell in row if cell == cell and (text := str(cell).strip())]


def find_header(rows: Rows, header: Header, sep: str | None) -> tuple[int, list[Any], list[str]]:
    """The header's line, or 0; every row of labels above the numbers; and notes."""
    if not rows:
        raise ValueError("The file is empty. It needs a row for each example.")
    first = min(rows)
    if header not in ("auto", None, 0, 1, *rows):
        raise ValueError(f"header={header!r} is not a line with text. Count from 1, or pass None.")
    if header != "auto":
        return 0 if header is None or header is False else max(int(header), first), [], []
    line, labels = _guess(rows, sep)
    note = f"Took line {line} as the header; header= chooses another line."
    note = note if line else f"Found no header. If line {first} has the names, pass header={first}."
    return line, list(labels.values()), [note] * (line != first)


def _guess(rows: Rows, sep: str | None) -> tuple[int, Rows]:
    """The header is the fullest row that has words where the rows below have numbers."""
    comment = "#" if sep == " " else "# "
    plain = {n: row for n, row in rows.items() if not str(row[0]).startswith(comment)} or rows
    wide = [row[:SAMPLE] for row in list(plain.values())[-40:] if filled(row[1:SAMPLE])]
    columns = list(zip_longest(*map(kinds, wide[len(wide) // 2 :])))
    numeric = [j for j, c in enumerate(columns) if c.count("v") >= max(1, c.count("w") / 2)]
    if not numeric:
        return max(rows, key=lambda n: len(filled(rows[n]))), {}
    width, labels, unsure = len(columns), {}, []
    for start, row in rows.items():
        found = kinds(row[j] for j in numeric if j < len(row))
        if start in plain and "w" not in found and found.count("v") > len(numeric) / 2:
            break
        unsure += [start] * ("w" in found and start in plain)
        spans = filled(row[numeric[0] or 1 :]) and (start in plain or len(row) == width)
        if spans and found.count("w") > found.count("v"):
            labels[start] = row
    fullest = all(len(filled(other)) < len(filled(row)) for other in labels.values())
    if fullest and _are_years(row) and not _are_years(rows.get(start + 1, [])):
        return start, {}
    if not labels:
        return _numbers_for_names(plain, unsure, numeric), {}
    rank = {
        n: (n in plain, len(set(filled(row[:width]))), not filled(row[width:]))
        for n, row in labels.items()
    }
    line = max(rank, key=lambda n: (rank[n], n))
    # Units follow the names. But a title can be as wide as a narrow table, so look for symbols.
    wider = width > 2 and sep != " "
    while rank.get(line - 1) == rank[line]:
        if not (wider or any(map(_SYMBOL.fullmatch, filled(rows[line])))):
            break
        line -= 1
    return line, labels


def _are_years(row: list[Any]) -> bool:
    """Whether a row's numbers are all years, and begin evenly spaced, as a header's are."""
    numbers = [cell for cell in filled(row[:SAMPLE]) if kinds([cell]) == "v"]
    if len(numbers) < 3 or not all(re.fullmatch(r"(1[89]|20)\d\d", cell) for cell in numbers):
        return False
    steps = {*np.diff(list(map(int, numbers[:4])))}
    return len(steps) == 1 and 0 < abs(steps.pop()) <= 10


def _numbers_for_names(rows: Rows, unsure: list[int], numeric: list[int]) -> int:
    """Names can be 0, 1, … or years. An empty corner, as pandas leaves, is proof of it."""
    line, (first, *below) = (unsure or [*rows][:1])[-1], rows.values()
    texts = [" ".join(filled(row[j] for j in numeric if j < len(row))) for row in rows.values()]
    years = [bool(re.fullmatch(r"(19|20)\d\d( (19|20)\d\d)+", text)) for text in texts]
    counts = filled(first) == [str(j) for j in range(len(filled(first)))]
    named = below and (counts or (years[0] and not any(years[1:])))
    if named and not filled(first[:1]) and filled(below[0][:1]) and not unsure:
        return line
    if unsure or (named and not (counts and re.fullmatch(r"\s*\d\s*", str(below[0][0])))):
        raise ValueError(
            f"Cannot tell whether line {line}, {' | '.join(filled(rows[line]))[:80]!r}, is the "
            f"header. Pass header={line} if it holds the names, or header=None if no line does."
        )
    return 0


@dataclass
class Table:
    """The rows of data, as plain arrays: these are quicker to search than a DataFrame."""

    columns: list[np.ndarray]
    index: Any  # a pandas Index: the file's lines, or the DataFrame's labels
    names: list[Any]
    attrs: dict[str, Any]  # name, notes, sep and so on, as a DataFrame carries them

    def __post_init__(self) -> None:
        """One rule removes empty rows, units, ruled lines, a repeated header and most notes."""
        idle = np.ones(len(self.index), dtype=bool)
        for cells in sorted(self.columns, key=lambda cells: cells.dtype == object):
            if cells.dtype == object:
                idle[idle] = [kind != "v" for kind in kinds(cells[idle])]
            else:
                idle &= cells != cells
        if idle.all():
            raise ValueError("The table has no rows with numbers. It needs a row for each example.")
        first, comments = self.columns[0], ("# ", "#" if self.attrs.get("sep") == " " else "# ")
        remarks = [row for row in rows_with(first, "#") if first[row][:2] in comments]
        idle[remarks] |= np.delete(~idle, remarks).any()  # unless all are numbered "# 1", "# 2", …
        if first.dtype == object and holds_values(first):  # so "Source: census, 2020" is a note
            idle[-9:] |= [": " in f"{cell} " and kinds([cell]) == "w" for cell in first[-9:]]
        self.attrs["notes"] = self.notes(idle, "only text or gaps")
        if idle.any():
            self.columns, self.index = [cells[~idle] for cells in self.columns], self.index[~idle]

    def notes(self, left_out: np.ndarray, why: str) -> list[str]:
        """The notes so far, and one more if any rows are `left_out`."""
        notes, rows = list(self.attrs.get("notes", ())), np.flatnonzero(left_out)
        more = f" and {len(rows) - 1:,} more" if len(rows) > 1 else ""
        return notes + [f"Left out {place(self.index, i).lower()}{more}: {why}." for i in rows[:1]]


def named_table(columns: list[np.ndarray], lines: Any, heads: list[Any], **attrs: Any) -> Table:
    """`heads` is the header, then any other labels. Refuses a row that may have slid sideways."""
    import pandas as pd

    table = Table(columns, pd.Index(lines, name="line"), head := heads[0], attrs)
    if len(table.index) < len(lines) and any(cells.dtype == object for cells in columns):
        _refuse_second_table(columns, pd.Index(lines), table.index, heads)
    columns, index = table.columns, table.index
    uneven = [(cells == cells) & (cells != "") for cells in columns[len(head) :]]
    uneven += [columns[len(head) - 1] == ""] if attrs.get("sep") == " " else []
    for row in np.flatnonzero(np.any(uneven, axis=0))[:1]:
        raise ValueError(
            f"Line {index[row]} has {len(filled(c[row] for c in columns))} cells and the table has "
            f"{len(head)} columns. Give each column one name and one cell, in quotes if it holds "
            "the separator. If the separator or the header was misjudged, pass sep= or header=."
        )
    # A column with no name and no content is only a margin.
    used = [j for j, name in enumerate(head) if filled([name]) or any(map(filled, zip(columns[j])))]
    table.columns = [columns[j] for j in used]
    table.names, *attrs["other_names"] = (
        ["".join(filled(row[j : j + 1])) or f"column {k + 1}" for k, j in enumerate(used)]
        for row in heads
    )
    return table


def _refuse_second_table(columns: list[np.ndarray], lines: Any, kept: Any, heads: Any) -> None:
    """Between rows of data: an empty line, perhaps a title, and then other names."""
    skipped = np.flatnonzero(~lines.isin(kept) & (lines > kept[0]) & (lines < kept[-1]))
    cells = {lines[row]: filled(c[row] for c in columns) for row in skipped[:SAMPLE]}
    for line, names in cells.items():
        parted = any(not cells.get(above, above in lines) for above in (line - 1, line - 2))
        whole = kinds(set(names)) == "w" * len(names) and len(names) >= len(filled(heads[0])) > 1
        if parted and whole and names not in map(filled, heads):
            raise ValueError(
                f"Line {line}, {' | '.join(names)[:80]!r}, looks like the header of a second "
                "table. Put each table in a file or a sheet of its own."
            )


def cells_of(frame: Any) -> list[np.ndarray]:
    return [np.asarray(column) for _, column in frame.items()]


def place(index: Any, row: int) -> str:
    return f"{'Line' if index.name == 'line' else 'Row'} {index[row]}"
