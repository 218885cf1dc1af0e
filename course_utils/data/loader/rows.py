"""A table of the rows that hold data: those with a number or a date, that are no comment."""

from typing import Any, NamedTuple

import numpy as np

from .cells import holds_values, kinds, rows_with
from .header import filled

Cells = list[np.ndarray]  # by column


class Table(NamedTuple):
    columns: Cells
    rows: Any  # a pandas Index: the file's lines, or the DataFrame's labels
    names: list[Any]
    attrs: dict[str, Any]  # name, notes, sep, mark and other_names, as a DataFrame carries them


def cells_of(frame: Any) -> Cells:
    return [np.asarray(column) for _, column in frame.items()]


def place(index: Any, row: int) -> str:
    return f"{'Line' if index.name == 'line' else 'Row'} {index[row]}"


def left_out(index: Any, rows: np.ndarray, what: str) -> str:
    more = f" and {rows.sum() - 1:,} more" if rows.sum() > 1 else ""
    return f"Left out {place(index, int(rows.argmax())).lower()}{more}: {what}."


def data_rows(columns: Cells, index: Any, names: list[Any], attrs: dict[str, Any]) -> Table:
    """One rule removes empty rows, units, ruled lines, a repeated header and most notes."""
    idle = np.ones(len(index), dtype=bool)
    for cells in sorted(columns, key=lambda cells: cells.dtype == object):
        if cells.dtype == object:
            idle[idle] = [kind != "v" for kind in kinds(cells[idle])]
        else:
            idle &= cells != cells
    if idle.all():
        raise ValueError("The table has no rows with numbers. It needs a row for each example.")
    first, comments = columns[0], ("# ", "#") if attrs.get("sep") == " " else ("# ",)
    idle[[row for row in rows_with(first, "#") if first[row][:2] in comments]] = True
    if first.dtype == object and holds_values(first):  # then "Source: census, 2020" is a note too
        idle[-9:] |= [": " in f"{cell} " and kinds([cell]) == "w" for cell in first[-9:]]
    if not idle.any():
        return Table(columns, index, names, attrs)
    notes = [*attrs.get("notes", ()), left_out(index, idle, "only text or gaps")]
    return Table([cells[~idle] for cells in columns], index[~idle], names, attrs | {"notes": notes})


def named_table(columns: Cells, lines: Any, heads: list[list[Any]], **attrs: Any) -> Table:
    """`heads` is the header, then any other labels. Refuses a row that may have slid sideways."""
    import pandas as pd

    columns, index, head, attrs = data_rows(columns, pd.Index(lines, name="line"), heads[0], attrs)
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
    names, *others = (
        ["".join(filled(row[j : j + 1])) or f"column {k + 1}" for k, j in enumerate(used)]
        for row in heads
    )
    return Table([columns[j] for j in used], index, names, attrs | {"other_names": others})
