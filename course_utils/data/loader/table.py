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
from .rows import cells_of, data_rows, left_out, place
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
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise ValueError(f"frame must be a pandas DataFrame, not a {type(frame).__name__}.")
    if decimal not in (None, ".", ",") or dayfirst not in (None, True, False):
        raise ValueError("decimal must be '.' or ',', and dayfirst must be True or False.")
    chosen, names = _choose(frame, x, y)
    notes = list(frame.attrs.get("notes", ()))
    columns, index = data_rows(cells_of(frame), frame.index, notes)
    numeric = [j for j, cells in enumerate(columns[:SAMPLE]) if holds_values(cells)]
    evidence = [j for j in numeric if not any(map(DATE.fullmatch, map(str, columns[j][:3])))]
    evidence = [] if keep_summaries else evidence[:EVIDENCE]
    levelled = {j for j in chosen if j != chosen[-1] and holds_levels(frame.iloc[:, j])}
    read = {j: Reading(names[j], columns[j]) for j in {*chosen} - levelled | {*evidence}}
    for reading in read.values():
        read_column(reading, frame, decimal, dayfirst)
    summaries, values = summary_rows([read[j].values for j in evidence], columns, numeric), {}
    if summaries.any():
        notes.append(left_out(index, summaries, "a total or the like; see keep_summaries="))
    for j in dict.fromkeys(chosen):
        if j in levelled:
            values[j] = read_levels(names[j], pd.Series(columns[j][~summaries]))
            continue
        for rows, problem in read[j].problems:
            for row in np.flatnonzero(rows & ~summaries)[:1] if rows.any() else ():
                cell = str(columns[j][row]).strip()[:80]
                raise ValueError(f"{place(index, row)}, column {names[j]!r}: {cell!r} {problem}")
        kept = read[j].values[~summaries] if summaries.any() else read[j].values
        kept = digit_dates(read[j], without_codes(read[j], kept, missing))
        values[j] = Input(names[j], (), read[j].holds_dates, read[j].dayfirst), kept
        notes += read[j].notes
    return complete_rows([values[j] for j in chosen], frame.attrs.get("name", "data"), notes)


def _choose(frame: Any, x: Columns | None, y: Column | None) -> tuple[list[int], list[str]]:
    """Where several rows of labels head the table, the names may come from any of them."""
    if frame.empty:
        raise ValueError("The table is empty. It needs a row for each example.")
    if len(frame.columns) == 1:
        raise ValueError("The table has one column. If a file's separator was missed, pass sep=.")
    try:
        return find_columns(x, y, list(frame.columns)), list(map(str, frame.columns))
    except ValueError as error:
        for names in frame.attrs.get("other_names", ()):
            with suppress(ValueError):
                if len(names) == len(frame.columns):
                    return find_columns(x, y, names), names
        raise ValueError(" ".join([str(error), *frame.attrs.get("notes", ())])) from None


def read_column(reading: Reading, frame: Any, decimal: str | None, dayfirst: bool | None) -> None:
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
        mark = frame.attrs.get("mark") or shown_mark(frame.iloc[:SAMPLE].to_numpy(object))
        read_numbers(reading, decimal, mark, frame.attrs.get("sep"))
    reading.refuse(np.isinf(values), "is not finite. Correct it, or leave it empty.")
