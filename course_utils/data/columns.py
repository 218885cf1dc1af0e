"""Finds the columns that a user names, and makes a data set of their complete rows."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from numbers import Integral, Real

import numpy as np

from ..arrays import Array, listing
from ..encoding import Input, encode_columns
from .dataset import Dataset

Column = str | int  # a name, or a position counted from 0
Columns = Column | Sequence[Column]


def _loosely(name: object) -> str:
    """A name without its case, spaces, underscores and the "# " that numpy puts before a header."""
    text = unicodedata.normalize("NFKC", str(name)).casefold().removeprefix("# ")
    return "".join(text.replace("_", " ").split())


def find_column(wanted: Column, labels: Sequence[object]) -> int:
    """The position of one column. Where a DataFrame has numbers for labels, a number is a label."""
    names = [str(label) for label in labels]
    numbered = all(isinstance(label, Real) for label in labels)
    if isinstance(wanted, Integral) and (wanted < 0 or not numbered) and wanted not in labels:
        with suppress(IndexError):
            return range(len(names))[wanted]
    found = [j for j, label in enumerate(labels) if wanted in (label, names[j])]
    found = found or [j for j, name in enumerate(names) if _loosely(name) == _loosely(wanted)]
    if len(found) > 1:
        raise ValueError(
            f"{wanted!r} names the columns at positions {found}. Give the position of one."
        )
    if not found:
        close = difflib.get_close_matches(str(wanted), names, n=1)
        guess = f" Did you mean {close[0]!r}?" if close else ""
        raise ValueError(f"There is no column {wanted!r}.{guess} The columns are {listing(names)}.")
    return found[0]


def find_columns(x: Columns | None, y: Column | None, labels: Sequence[object]) -> list[int]:
    """The positions of the inputs, then of the target. Two columns need not be named."""
    inputs = list(x) if isinstance(x, Iterable) and not isinstance(x, str) else [x]
    found = [find_column(wanted, labels) for wanted in inputs if wanted is not None]
    target = [] if y is None or np.ndim(y) else [find_column(y, labels)]
    if len(labels) == 2 and x is None:
        found = [1 - target[0] if target else 0]
    if len(labels) == 2 and y is None and found:
        target = [1 - found[0]]
    if not (found and target):
        names = listing([str(label) for label in labels])
        raise ValueError(f"Choose one or more columns with x=, and one with y=, from {names}.")
    return found + target


def complete_rows(
    columns: Sequence[tuple[Input, Array]], name: str, notes: Sequence[str] = ()
) -> Dataset:
    """The rows with a value in every one of `columns`. The last column is the target."""
    present, notes = [np.isfinite(values) for _, values in columns], list(notes)
    keep, labels = np.logical_and.reduce(present), [c.label or str(c.name) for c, _ in columns]
    if not keep.all():
        counts = zip(labels, [(~mask).sum() for mask in present], strict=True)
        why = ", ".join(f"{count:,} in {label!r}" for label, count in counts if count)
        if not keep.any():
            raise ValueError(f"Every row has a missing value ({why}). Choose other columns.")
        notes.append(f"Dropped {(~keep).sum():,} of {len(keep):,} rows for missing values: {why}.")
        columns = [(column, values[keep]) for column, values in columns]
    (inputs, x), (_, y) = encode_columns(columns[:-1]), columns[-1]
    notes += [
        f"In {c.name!r}, the levels are {listing(c.levels, 8)}; the first is the baseline."
        for c in inputs
        if c.levels
    ]
    x_names = tuple(label for column in inputs for label in column.labels)
    dates = tuple(c.label or str(c.name) for c, _ in columns if c.dated)
    return Dataset(x, y, x_names, labels[-1], name, tuple(notes), keep, dates, inputs)
