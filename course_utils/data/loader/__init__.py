"""Loads your own file: text or a workbook, then a table, then numbers. No lesson needs this."""

from typing import Any

from ..columns import Column, Columns, listing
from ..dataset import Dataset
from .cells import holds_values
from .files import Source, open_source
from .header import Header
from .table import Table
from .table import from_table as from_table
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

    columns, index, names, attrs = _read(source, header, sep, sheet)
    frame = pd.DataFrame(dict(enumerate(columns)), index, dtype=object)
    frame.columns, frame.attrs = pd.Index(names, object), attrs | {"name": name or attrs["name"]}
    return frame


def _read(source: Source, header: Any, sep: Any, sheet: Any, parse: Any = None) -> Table:
    file, name = open_source(source)
    with file:
        book = file.read(4) == b"PK\x03\x04"  # a file's name may be wrong about its kind
        table = read_workbook(file, header, sheet) if book else read_text(file, header, sep, parse)
    table.attrs["name"] = name
    return table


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
