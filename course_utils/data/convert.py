"""Makes a data set from whichever form the user has it in: a table, a pair of arrays."""

from typing import TYPE_CHECKING, Any

from .columns import Column, Columns, complete_rows, find_column, find_columns, listing
from .dataset import Dataset

if TYPE_CHECKING:
    import pandas as pd


def as_dataset(thing: Any, y: Any = None) -> Dataset:
    """A Dataset from a Dataset, from x and y, from an (x, y) pair, or from a two-column table."""
    if y is not None:
        x_names = getattr(thing, "columns", [getattr(thing, "name", None)])  # pandas has names
        x_names = tuple(str(name) for name in x_names if name is not None)
        return Dataset(thing, y, x_names, str(getattr(y, "name", None) or "y"))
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


def usable_columns(frame: "pd.DataFrame") -> list[str]:
    """The names of the columns that hold mostly numbers or dates."""
    from .values import is_usable

    return [str(name) for name, column in frame.items() if is_usable(column)]


def from_table(
    frame: "pd.DataFrame",
    x: Columns | None = None,
    y: Column | None = None,
    *,
    decimal: str | None = None,
    dayfirst: bool | None = None,
) -> Dataset:
    """The rows of a DataFrame that have both `x` and `y`. See `load_csv` for the options.

    Prints nothing: what was dropped, and why, is in the result's `.notes`.
    """
    import pandas as pd

    from .table_column import TableColumn
    from .values import read_column

    if not isinstance(frame, pd.DataFrame):
        raise ValueError(f"frame must be a pandas DataFrame, not a {type(frame).__name__}.")
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', not {decimal!r}.")
    if dayfirst not in (None, True, False):
        raise ValueError(f"dayfirst must be True or False, not {dayfirst!r}.")
    if frame.empty:
        raise ValueError("The table is empty. It needs a row for each example.")
    notes = list(frame.attrs.get("notes", ()))
    try:
        chosen = _choose(x, y, [str(name) for name in frame.columns])
    except ValueError as error:  # the notes may explain why the names are not those expected
        raise ValueError(" ".join([str(error), *notes])) from None
    sources = [TableColumn(frame, j, decimal, dayfirst) for j in chosen]
    columns = [read_column(source) for source in sources]
    notes += [note for source in sources for note in source.notes]
    names = [source.name for source in sources]
    return complete_rows(columns, names, frame.attrs.get("name", "data"), notes)


def _choose(x: Columns | None, y: Column | None, names: list[str]) -> list[int]:
    """With two columns there is no need to name them."""
    if x is not None and y is not None:
        return find_columns(x, y, names)
    if len(names) == 1:
        raise ValueError(
            f"The table has one column, {names[0]!r}, and regression needs two. "
            "If a file's separator was missed, pass sep=."
        )
    if len(names) != 2:
        raise ValueError(f"Choose the columns with x=... and y=... from {listing(names)}.")
    if y is not None:
        return find_columns(1 - find_column(y, names), y, names)
    first = 0 if x is None else find_columns(x, 0, names)[0]
    return [first, 1 - first]
