"""Loads your own file: text or a workbook, then a table, then numbers. No lesson needs this."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from ..columns import Column, Columns, complete_rows, find_columns, listing
from ..dataset import Dataset
from .cells import SAMPLE, holds_levels, holds_values, shown_mark
from .column import Reading, read_levels
from .files import Source, open_source
from .layout import Header, Table, cells_of, place
from .summaries import summary_rows
from .text import read_text
from .workbook import read_workbook


def load_csv(
    path: Source, x: Columns | None = None, y: Column | None = None, **options: Any
) -> Dataset:
    """Reads a data set from a text table or an .xlsx file, and prints what it left out.

    `x` is a column or a list of them and `y` a column: each a name, or a position from 0.
    A file of two columns needs neither. Dates become decimal years. Where the file leaves a doubt,
    a message names the option to pass. `read_table` explains `header`, `sep` and `sheet`;
    `from_table` explains `decimal`, `dayfirst`, `missing` and `keep_summaries`.
    """
    layout = options.pop("header", "auto"), options.pop("sep", None), options.pop("sheet", None)
    data = from_table(_read(path, *layout, parse=options), x, y, **options)
    for note in data.notes:
        print(note)
    return data


def read_table(
    source: Source,
    name: str | None = None,
    *,
    header: Header = "auto",
    sep: str | None = None,
    sheet: str | None = None,
) -> Any:
    """A DataFrame of a file's cells as typed, indexed by line. `name` is what to call the data.

    `header` is the line with the names, counted from 1, or None; `sep` parts the cells.
    """
    import pandas as pd

    table = _read(source, header, sep, sheet)
    frame = pd.DataFrame(dict(enumerate(table.columns)), table.index, dtype=object)
    frame.columns = pd.Index(table.names, object)
    frame.attrs = table.attrs | {"name": name or table.attrs["name"]}
    return frame


def _read(source: Source, header: Any, sep: Any, sheet: Any, parse: Any = None) -> Table:
    file, name = open_source(source)
    with file:
        book = file.read(4) == b"PK\x03\x04"  # a file's name may be wrong about its kind
        table = read_workbook(file, header, sheet) if book else read_text(file, header, sep, parse)
    table.attrs["name"] = name
    return table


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
    table, declared = frame, []
    if hasattr(frame, "iterrows"):
        table = Table(cells_of(frame), frame.index, list(frame.columns), dict(frame.attrs))
        declared = [j for j, dtype in enumerate(frame.dtypes) if dtype.name == "category"]
    elif not isinstance(frame, Table):
        raise ValueError(f"frame must be a pandas DataFrame, not a {type(frame).__name__}.")
    columns, (chosen, names) = table.columns, _choose(table, x, y)
    typed = (cells[:SAMPLE] for cells in columns if cells.dtype == object)
    how = table.attrs | {"decimal": decimal, "dayfirst": dayfirst}
    how["mark"] = how.get("mark") or shown_mark(typed)
    read = cache(lambda j: Reading(names[j], columns[j], how))
    (summaries, notes), values = _summaries(table, read, keep_summaries), {}
    for j in dict.fromkeys(chosen):
        if j != chosen[-1] and (j in declared or holds_levels(columns[j])):
            values[j] = read_levels(names[j], columns[j][~summaries])
        else:
            values[j] = read(j).examples(table.index, ~summaries, missing)
            notes += read(j).notes
    return complete_rows([values[j] for j in chosen], how.get("name", "data"), notes)


def _summaries(table: Table, read: Any, keep: bool) -> tuple[np.ndarray, list[str]]:
    """Which rows are totals and the like, and the notes so far."""
    none = np.zeros(len(table.index), dtype=bool)
    found, labels = (none, {}) if keep else summary_rows(table.columns, table.index, read)
    notes = table.notes(found, "a total or the like; see keep_summaries=")
    for row in [r for r, label in labels.items() if "total" in label.lower() and not found[r]][-1:]:
        where = f"{place(table.index, row).lower()}, {labels[row]!r},"
        notes.append(f"Kept {where} since its numbers are not sums. If it is a total, delete it.")
    return found, notes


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
        raise ValueError(" ".join([str(error), *table.attrs["notes"]])) from None


def usable_columns(frame: Any) -> list[str]:
    """The names of the columns that hold mostly numbers or dates."""
    return [str(name) for name, column in frame.items() if holds_values(column.to_numpy())]


def as_dataset(thing: Any, y: Any = None) -> Dataset:
    """A Dataset from a Dataset, from x and y, from an (x, y) pair, or from a two-column table."""
    if y is not None:
        named = hasattr(thing, "to_frame") and thing.name is not None  # pandas has names
        x = thing.to_frame() if named else thing
        return Dataset(x, y, y_name=str(getattr(y, "name", None) or "y"))
    if isinstance(thing, Dataset):
        return thing
    if hasattr(thing, "columns"):
        if len(thing.columns) != 2:
            raise ValueError(
                f"The table has {len(thing.columns)} columns. Choose among "
                f"{listing(list(map(str, thing.columns)))} with cu.from_table(frame, x=..., y=...)."
            )
        return from_table(thing)
    if isinstance(thing, tuple | list) and len(thing) == 2 and thing[1] is not None:
        return as_dataset(*thing)
    raise ValueError(
        f"Cannot use this {type(thing).__name__} as data. Give a pair (x, y) of arrays, "
        "a DataFrame with two columns, or the result of cu.load_csv(...)."
    )
