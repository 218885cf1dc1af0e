"""Finds the columns that a user names, and makes a data set of their complete rows."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence

import numpy as np

from ..arrays import Array
from .dataset import Dataset

Column = str | int  # a name, or a position counted from 0
Columns = Column | Sequence[Column]


def listing(names: Sequence[str], most: int = 40) -> str:
    """Names in quotes, for a message."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(repr, names[:most])) + more


def _loosely(name: str) -> str:
    """A name without its case, spaces, underscores and the "# " that numpy puts before a header."""
    name = unicodedata.normalize("NFKC", name).casefold().removeprefix("# ")
    return "".join(name.replace("_", " ").split())


def find_column(wanted: Column, names: Sequence[str]) -> int:
    """The position of one column. An exact name beats one that differs in case or spaces."""
    if isinstance(wanted, int | np.integer) and -len(names) <= wanted < len(names):
        return int(wanted) % len(names)
    wanted = str(wanted)
    found = [j for j, name in enumerate(names) if name == wanted]
    found = found or [j for j, name in enumerate(names) if _loosely(name) == _loosely(wanted)]
    if len(found) > 1:
        raise ValueError(
            f"{wanted!r} names the columns at positions {found}. Give the position of one."
        )
    if not found:
        close = difflib.get_close_matches(wanted, names, n=1)
        guess = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(f"There is no column {wanted!r}.{guess} The columns are {listing(names)}.")
    return found[0]


def find_columns(x: Columns, y: Column, names: Sequence[str]) -> list[int]:
    """The positions of the inputs, then of the target."""
    inputs = list(x) if isinstance(x, Iterable) and not isinstance(x, str) else [x]
    if not inputs:
        raise ValueError(f"x is empty. Choose one or more of {listing(names)}.")
    if isinstance(y, list | tuple):
        raise ValueError(f"y must be a single column. Choose one of {listing(names)}.")
    return [find_column(wanted, names) for wanted in [*inputs, y]]


def complete_rows(
    columns: Sequence[Array], labels: Sequence[str], name: str, notes: Sequence[str] = ()
) -> Dataset:
    """The rows with a value in every one of `columns`. The last column is the target."""
    table = np.column_stack(columns)
    missing = ~np.isfinite(table)
    keep = np.asarray(~missing.any(axis=1))
    if not keep.all():
        counts = zip(labels, missing.sum(axis=0), strict=True)
        why = ", ".join(f"{count:,} in {label!r}" for label, count in counts if count)
        if not keep.any():
            raise ValueError(f"Every row has a missing value ({why}). Choose other columns.")
        dropped = f"Dropped {(~keep).sum():,} of {len(table):,} rows for missing values: {why}."
        notes = [*notes, dropped]
    x, y = table[keep, :-1], table[keep, -1]
    return Dataset(x, y, tuple(labels[:-1]), labels[-1], name, tuple(notes), keep)
