"""Keeps the rows that hold data: those with a number or a date, that are no comment."""

from typing import Any

import numpy as np

from .cells import holds_values, kinds, rows_with
from .header import Rows, filled

Cells = list[np.ndarray]  # a table, by column


def cells_of(frame: Any) -> Cells:
    return [np.asarray(column) for _, column in frame.items()]


def place(index: Any, row: int) -> str:
    return f"{'Line' if index.name == 'line' else 'Row'} {index[row]}"


def left_out(index: Any, rows: np.ndarray, what: str) -> str:
    more = f" and {rows.sum() - 1:,} more" if rows.sum() > 1 else ""
    return f"Left out {place(index, int(rows.argmax())).lower()}{more}: {what}."


def data_rows(columns: Cells, index: Any, notes: list[str], sep: Any = None) -> tuple[Cells, Any]:
    """One rule removes empty rows, units, ruled lines, a repeated header and most notes."""
    idle = np.arange(len(index))
    for cells in sorted(columns, key=lambda cells: cells.dtype == object):
        cells = cells[idle] if len(idle) < len(index) else cells
        idle = idle[[k != "v" for k in kinds(cells)] if cells.dtype == object else cells != cells]
    if len(idle) == len(index):
        raise ValueError("The table has no rows with numbers. It needs a row for each example.")
    rows = np.zeros(len(index), dtype=bool)
    rows[idle] = True
    first, comments = columns[0], ("# ", "#") if sep == " " else ("# ",)
    rows[[row for row in rows_with(first, "#") if first[row][:2] in comments]] = True
    if first.dtype == object and holds_values(first):  # then "Source: census, 2020" is a note too
        rows[-9:] |= [": " in f"{cell} " and kinds([cell]) == "w" for cell in first[-9:]]
    if not rows.any():
        return columns, index
    notes.append(left_out(index, rows, "only text or gaps"))
    return [cells[~rows] for cells in columns], index[~rows]


def named_table(columns: Cells, lines: Any, head: list[Any], labels: Rows, **attrs: Any) -> Any:
    """A DataFrame of the rows of data. Refuses a row whose cells may have slid sideways."""
    import pandas as pd

    sep = attrs.get("sep")
    columns, index = data_rows(columns, pd.Index(lines, name="line"), attrs["notes"], sep)
    uneven = [(cells == cells) & (cells != "") for cells in columns[len(head) :]]
    uneven += [columns[len(head) - 1] == ""] if sep == " " else []
    for row in np.flatnonzero(np.any(uneven, axis=0))[:1]:
        raise ValueError(
            f"Line {index[row]} has {len(filled(c[row] for c in columns))} cells and the table has "
            f"{len(head)} columns. Give each column one name and one cell, in quotes if it holds "
            "the separator. If the separator or the header was misjudged, pass sep= or header=."
        )
    # A column with no name and no content is only a margin.
    used = [j for j, name in enumerate(head) if filled([name]) or any(map(filled, zip(columns[j])))]
    names, *others = (
        [str(row[j]).strip() or f"column {k + 1}" for k, j in enumerate(used)]
        for row in [head, *(row + [""] * len(head) for row in labels.values())]
    )
    series = {j: pd.Series(columns[j], index, columns[j].dtype, copy=False) for j in used}
    frame = pd.DataFrame(series, copy=False)
    frame.columns, frame.attrs = pd.Index(names, object), {**attrs, "other_names": others}
    return frame
