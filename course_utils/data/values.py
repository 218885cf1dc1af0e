"""Turns one column of a table into floats. Imports pandas, so import it only when needed."""

from decimal import Decimal
from numbers import Real

import numpy as np
import pandas as pd

from ..arrays import Array
from .cells import is_value
from .parse_dates import as_years, holds_dates, read_dates
from .parse_numbers import read_numbers
from .table_column import SAMPLE, TableColumn, texts


def is_usable(column: pd.Series) -> bool:
    """Whether a column is mostly numbers or dates, judged by cells from all along it."""
    if column.dtype.kind in "biufM":
        return bool(column.notna().any())
    present = column[column.notna() & (column != "")]
    cells = texts(present.iloc[:: 1 + len(present) // SAMPLE])
    return len(cells) > 0 and sum(map(is_value, cells)) >= len(cells) / 2


def read_column(source: TableColumn) -> Array:
    """The column as floats, with nan where a cell is missing."""
    if source.column.dtype.kind == "M":
        values = as_years(source, source.column)
    elif source.column.dtype.kind in "biuf":
        values = source.column.to_numpy(dtype=float, na_value=np.nan)
    else:
        values = _mixed(source)
    source.refuse(source.column[np.isinf(values)], "is not finite. Correct it, or leave it empty.")
    _note_suspects(source, values[np.isfinite(values)])
    return values


def _note_suspects(source: TableColumn, values: Array) -> None:
    """Points out numbers that often stand for something else."""
    if "date" in source.name.lower() and len(values) and 1e4 < values.min() <= values.max() < 8e4:
        source.note(
            f"{values[0]:g} looks like Excel's count of days, and was kept as a number. "
            "For years, format the column as dates in Excel."
        )
    for code in (-99.99, -999, -999.9, -9999):
        if (values == code).any() and (values[values < 0] == code).all():
            source.note(f"{code} was kept as a number. If it means missing, empty those cells.")


def _mixed(source: TableColumn) -> Array:
    """Cells that are numbers already, as in a spreadsheet, stay as they are."""
    values = np.full(len(source.column), np.nan)
    everything = source.column.tolist()
    kinds = {kind for kind in set(map(type, everything)) if issubclass(kind, Real | Decimal)}
    ready = np.fromiter(map(kinds.__contains__, map(type, everything)), dtype=bool)
    values[ready] = source.column[ready].to_numpy(dtype=float)
    cells = texts(source.column[~ready])
    if len(cells):
        dated = not np.isfinite(values).any() and holds_dates(source, cells)
        values[cells.index] = read_dates(source, cells) if dated else read_numbers(source, cells)
    return values
