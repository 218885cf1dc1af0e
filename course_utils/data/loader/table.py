"""A table of the rows that hold data, and the data set that its chosen columns make."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import numpy as np

from ...encoding import Input
from ..columns import Column, Columns, complete_rows, find_columns
from ..dataset import Dataset
from .cells import DATE, SAMPLE, UNSAVED, holds_levels, holds_values, kinds, rows_with
from .column import Reading, read_levels
from .dates import digit_dates, read_dates
from .header import filled
from .numbers import read_numbers, shown_mark, without_codes
from .summaries import summary_rows

EVIDENCE = 8  # columns of numbers that are searched for totals, whichever are chosen
Cells = list[np.ndarray]  # by column


class Table(NamedTuple):
    columns: Cells
    rows: Any  # a pandas Index: the file's lines, or the DataFrame's labels
    names: list[Any]
    attrs: dict[str, Any]  # name, notes, sep and so on, as a DataFrame carries them


def from_table(
    frame: Any,
    x: Columns | None = None,
    y: Column | None = None,
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    missing: Sequence[float] | None = None,
    keep_summaries: bool = False,
) -> Dataset:
    """The rows of a DataFrame that have both `x` and `y`. What was left out is in `.notes`.

    `decimal` is "." or ","; `dayfirst` says whether 01/02/2024 is in February; `missing` lists the
    numbers that stand for no value; `keep_summaries` keeps totals and means as examples.
    """
    if decimal not in (None, ".", ",") or dayfirst not in (None, True, False):
        raise ValueError("decimal must be '.' or ',', and dayfirst must be True or False.")
    table = frame if isinstance(frame, Table) else _table_of(frame)
    chosen, names = _choose(table, x, y)
    columns, index, _, attrs = table
    notes, declared = list(attrs.get("notes", ())), attrs.get("categories", ())
    inputs = {*chosen} - {chosen[-1]}
    levelled = {j for j in inputs if j in declared or holds_levels(columns[j])}
    typed = (cells[:SAMPLE] for cells in columns if cells.dtype == object)
    attrs = attrs | {"mark": attrs.get("mark") or shown_mark(typed)}
    numeric = [j for j, cells in enumerate(columns[:SAMPLE]) if holds_values(cells)]
    evidence = [j for j in numeric if not any(map(DATE.fullmatch, map(str, columns[j][:3])))]
    evidence = [] if keep_summaries else evidence[:EVIDENCE]
    read = {j: Reading(names[j], columns[j]) for j in {*chosen} - levelled | {*evidence}}
    for reading in read.values():
        read_column(reading, attrs, decimal, dayfirst)
    summaries, values = np.zeros(len(index), dtype=bool), {}
    if evidence:
        summaries = summary_rows(np.array([read[j].values for j in evidence]).T, columns, numeric)
    if summaries.any():
        notes.append(_left_out(index, summaries, "a total or the like; see keep_summaries="))
    for j in dict.fromkeys(chosen):
        if j in levelled:
            values[j] = read_levels(names[j], columns[j][~summaries])
            continue
        for rows, problem in read[j].problems:
            for row in np.flatnonzero(rows & ~summaries)[:1]:
                cell = str(columns[j][row]).strip()[:80]
                raise ValueError(f"{place(index, row)}, column {names[j]!r}: {cell!r} {problem}")
        kept = read[j].values[~summaries] if summaries.any() else read[j].values
        kept = digit_dates(read[j], without_codes(read[j], kept, missing))
        values[j] = Input(names[j], (), read[j].holds_dates, read[j].dayfirst), kept
        notes += read[j].notes
    return complete_rows([values[j] for j in chosen], attrs.get("name", "data"), notes)


def _table_of(frame: Any) -> Table:
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise ValueError(f"frame must be a pandas DataFrame, not a {type(frame).__name__}.")
    if frame.empty:
        raise ValueError("The table is empty. It needs a row for each example.")
    columns, attrs = cells_of(frame), dict(frame.attrs)
    attrs["categories"] = [j for j, dtype in enumerate(frame.dtypes) if dtype.name == "category"]
    return _data_rows(columns, frame.index, list(frame.columns), attrs)


def _choose(table: Table, x: Columns | None, y: Column | None) -> tuple[list[int], list[str]]:
    """Where several rows of labels head the table, the names may come from any of them."""
    if len(table.names) == 1:
        raise ValueError("The table has one column. If a file's separator was missed, pass sep=.")
    try:
        return find_columns(x, y, table.names), list(map(str, table.names))
    except ValueError as error:
        for names in table.attrs.get("other_names", ()):
            with suppress(ValueError):
                if len(names) == len(table.names):
                    return find_columns(x, y, names), names
        raise ValueError(" ".join([str(error), *table.attrs.get("notes", ())])) from None


def read_column(reading: Reading, attrs: Any, decimal: str | None, dayfirst: bool | None) -> None:
    """Fills in the reading's values. A cell that is missing, or is a problem, stays nan."""
    counts, having, values = reading.counts, reading.having, reading.values
    reading.refuse(having([UNSAVED]), "has no saved value. Open the workbook in Excel and save it.")
    for shape in [shape for shape in counts if shape.strip().lower() in ("true", "false")]:
        values[having([shape])] = shape.strip().lower() == "true"
        del counts[shape]
    dates = list(filter(DATE.fullmatch, counts))
    if dates and 2 * having(dates).sum() >= counts.total() + np.isfinite(values).sum():
        reading.refuse(np.isfinite(values) | having(counts.keys() - dates), "is not a date.")
        read_dates(reading, dates, dayfirst)
    elif counts:
        read_numbers(reading, decimal, attrs.get("mark"), attrs.get("sep"))
    reading.refuse(np.isinf(values), "is not finite. Correct it, or leave it empty.")


def cells_of(frame: Any) -> Cells:
    return [np.asarray(column) for _, column in frame.items()]


def place(index: Any, row: int) -> str:
    return f"{'Line' if index.name == 'line' else 'Row'} {index[row]}"


def _left_out(index: Any, rows: np.ndarray, what: str) -> str:
    more = f" and {rows.sum() - 1:,} more" if rows.sum() > 1 else ""
    return f"Left out {place(index, int(rows.argmax())).lower()}{more}: {what}."


def _data_rows(columns: Cells, index: Any, names: list[Any], attrs: dict[str, Any]) -> Table:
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
    notes = [*attrs.get("notes", ()), _left_out(index, idle, "only text or gaps")]
    return Table([cells[~idle] for cells in columns], index[~idle], names, attrs | {"notes": notes})


def named_table(columns: Cells, lines: Any, heads: list[list[Any]], **attrs: Any) -> Table:
    """`heads` is the header, then any other labels. Refuses a row that may have slid sideways."""
    import pandas as pd

    columns, index, head, attrs = _data_rows(columns, pd.Index(lines, name="line"), heads[0], attrs)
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
