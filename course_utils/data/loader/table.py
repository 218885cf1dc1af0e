"""Makes a data set from a table: reads the chosen columns, and leaves out what is no example."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import numpy as np

from ...encoding import Input
from ..columns import Column, Columns, complete_rows, find_columns
from ..dataset import Dataset
from .cells import DATE, SAMPLE, UNSAVED, holds_levels, holds_values
from .column import Reading, read_levels
from .dates import digit_dates, read_dates
from .numbers import read_numbers, shown_mark, without_codes
from .rows import Table, cells_of, data_rows, left_out, place
from .summaries import summary_rows

EVIDENCE = 8  # columns of numbers that are searched for totals, whichever are chosen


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
    levelled = {
        j for j in chosen if j != chosen[-1] and (j in declared or holds_levels(columns[j]))
    }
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
        notes.append(left_out(index, summaries, "a total or the like; see keep_summaries="))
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
    return data_rows(columns, frame.index, list(frame.columns), attrs)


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
