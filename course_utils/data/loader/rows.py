"""Keeps the rows that hold data: those with a number or a date, that are no comment."""

from typing import Any

import numpy as np

from .cells import holds_values, kinds
from .header import COMMENT, Rows, filled


def leave_out(frame: Any, rows: np.ndarray, what: str) -> Any:
    """The frame without these rows, and with a note that counts them."""
    if not rows.any():
        return frame
    rest, more = frame[~rows], f" and {rows.sum() - 1:,} more" * int(rows.sum() > 1)
    note = f"Left out {place(frame, int(rows.argmax())).lower()}{more}: {what}."
    rest.attrs = frame.attrs | {"notes": (*frame.attrs.get("notes", ()), note)}
    return rest


def place(frame: Any, row: int) -> str:
    return f"{'Line' if frame.index.name == 'line' else 'Row'} {frame.index[row]}"


def data_rows(frame: Any) -> Any:
    """One rule removes empty rows, units, ruled lines, a repeated header and most notes."""
    columns, idle = [np.asarray(column) for _, column in frame.items()], np.ones(len(frame), bool)
    for cells in sorted(columns, key=lambda cells: cells.dtype == object):
        cells = cells[idle]
        idle[idle] = [k != "v" for k in kinds(cells)] if cells.dtype == object else cells != cells
    if idle.all():
        raise ValueError("The table has no rows with numbers. It needs a row for each example.")
    if (first := columns[0]).dtype == object:
        marked = [row for row, cell in enumerate(first) if type(cell) is str and "#" in cell]
        idle[marked] |= np.array([bool(COMMENT.match(cell)) for cell in first[marked]], dtype=bool)
        if holds_values(first):  # then "Source: census, 2020" is a note too
            idle[-9:] |= [":" in str(cell) and kinds([cell]) == "w" for cell in first[-9:]]
    return leave_out(frame, idle, "only text or gaps")


def named_table(frame: Any, head: list[Any], labels: Rows, **attrs: Any) -> Any:
    """The rows of data under their names. Refuses a row whose cells may have slid sideways."""
    frame.attrs, frame.index.name = attrs, "line"
    frame = data_rows(frame)
    width, columns = len(head), [np.asarray(column) for _, column in frame.items()]
    uneven = [(cells == cells) & (cells != "") for cells in columns[width:]]
    uneven += [columns[width - 1] == ""] if attrs.get("sep") == " " else []
    for row in np.flatnonzero(np.any(uneven, axis=0))[:1]:
        raise ValueError(
            f"{place(frame, row)} has {len(filled(frame.iloc[row]))} cells and the table has "
            f"{width} columns. Give each column one name and one cell, in quotes if it holds the "
            "separator. If the separator or the header was misjudged, pass sep= or header=."
        )
    # A column with no name and no content is only a margin.
    used = [j for j in range(width) if filled([head[j]]) or any(map(filled, zip(columns[j])))]
    names, *others = (
        [str(row[j]).strip() or f"column {k + 1}" for k, j in enumerate(used)]
        for row in [head, *(row + [""] * width for row in labels.values())]
    )
    frame = frame if len(used) == len(columns) else frame[used]
    frame.columns, frame.attrs["other_names"] = names, others
    return frame
