"""Loads the user's own file: bytes, then rows, then a table, then a data set."""

from typing import TYPE_CHECKING

import numpy as np

from .columns import Column, Columns
from .convert import from_table
from .dataset import Dataset
from .files import Source, read_source
from .layout import Header, split_table
from .rows import split_rows

if TYPE_CHECKING:
    import pandas as pd


def load_csv(
    path: Source,
    x: Columns | None = None,
    y: Column | None = None,
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
    header: Header = "auto",
    sep: str | None = None,
    sheet: str | None = None,
) -> Dataset:
    """Reads a data set from a text table or an .xlsx file, and prints what it left out.

    `x` is a column or a list of them and `y` a column: each a name, or a position from 0.
    A file of two columns needs neither. Dates become decimal years.

    The rest is worked out from the file, and a message asks when the file cannot tell:
    `decimal` is "." or ","; `dayfirst` says whether 01/02/2024 is in February; `header` is the
    line with the names, counted from 1, or None; `sep` parts the cells; `sheet` is a sheet's name.
    """
    frame = read_table(path, header=header, sep=sep, sheet=sheet)
    data = from_table(frame, x, y, decimal=decimal, dayfirst=dayfirst)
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
) -> "pd.DataFrame":
    """The table in a file, given as a path or as bytes, with the line numbers as its index.

    Cells stay as they were typed; `from_table` turns the chosen columns into numbers.
    `name` is what to call the data. See `load_csv` for the options.
    """
    import pandas as pd

    content, file_name = read_source(source)
    rows = split_rows(content, sep, sheet)
    names, body, notes = split_table(rows, header)
    cells = np.array(list(body.values()), dtype=object)
    # A column with no name and no content is only a margin.
    used = [j for j, name in enumerate(names) if name or any(str(c).strip() for c in cells[:, j])]
    names = [names[j] or f"column {k + 1}" for k, j in enumerate(used)]
    lines = pd.Index(np.fromiter(body, dtype=int), name="line")
    frame = pd.DataFrame(cells[:, used], lines, names, dtype=object)
    frame.attrs = {"name": name or file_name, "sep": rows.sep, "notes": tuple(notes)}
    return frame
