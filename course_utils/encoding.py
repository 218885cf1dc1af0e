"""One-hot encoding: a table with categories and dates becomes a matrix of numbers.

A category with k levels becomes k − 1 indicator columns of 0 and 1. The first level is the
baseline and gets none: with all k, the columns would add up to the column of ones.
"""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from .arrays import Array, as_examples, as_matrix, columns_named, listing, same_labels

MAX_LEVELS = 100


def is_identifier(levels: int, rows: int) -> bool:
    """Whether a category has so many levels that it names the rows, and does not group them."""
    return levels > MAX_LEVELS or levels > max(12, rows / 2)


@dataclass(frozen=True)
class Input:
    """One column of a table. A category's values are positions among its `levels`.

    `cells` has what the table held for each level, such as 6 for "6", or "M" and "m" for "M".
    """

    name: Hashable
    levels: tuple[str, ...] = ()
    dated: bool = False  # its values are dates, as decimal years
    dayfirst: bool | None = None  # how its dates were typed
    label: str = ""  # for an axis, if not the name
    cells: Mapping[str, list[Any]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def labels(self) -> list[str]:
        """A name for each column that it becomes."""
        if self.levels:
            return [f"{self.name} = {level}" for level in self.levels[1:]]
        return [self.label or str(self.name)]

    def encode(self, values: Array) -> Array:
        """A category's indicators, one a row. Numbers stay as they are."""
        if not self.levels:
            return values
        return 1.0 * (values == np.arange(1, len(self.levels))[:, None])


def encode_columns(columns: Sequence[tuple[Input, Array]]) -> tuple[tuple[Input, ...], Array]:
    """The inputs, each with only the levels that occur, and their matrix."""
    inputs, parts = [], []
    for column, values in columns:
        if column.levels:
            seen, positions = np.unique(values, return_inverse=True)
            values = positions.astype(float)
            column = replace(column, levels=tuple(column.levels[int(i)] for i in seen))
        if is_identifier(len(column.levels), len(values)):
            raise ValueError(
                f"{column.name!r} has {len(column.levels):,} levels in {len(values):,} rows "
                f"({listing(column.levels, 3)}): too many for a category. If they are names or "
                "ids, leave the column out. If not, merge the rare levels."
            )
        inputs.append(column)
        parts.append(column.encode(values))
    if all(len(column.levels) == 1 for column in inputs):
        name, [level] = inputs[0].name, inputs[0].levels
        raise ValueError(f"{name!r} is {level!r} in every row. Choose an input that varies.")
    return tuple(inputs), np.vstack(parts).T


@dataclass(frozen=True)
class Encoding:
    """What a fit learned of its d inputs. Call it on new inputs to encode them in the same way."""

    d: int
    inputs: tuple[Input, ...] = ()  # none for a plain array, whose columns go by position

    @classmethod
    def fit(cls, x: Any) -> tuple["Encoding", Array]:
        """The encoding of an array, a DataFrame or a dict of columns, and x as a matrix."""
        if hasattr(x, "to_frame") and x.dtype.kind not in "iuf":
            x = x.to_frame("x" if x.name is None else x.name)
        if not (isinstance(x, Mapping) or hasattr(x, "columns")) or not len(x.keys()):
            x = as_matrix(x, "x")
            return cls(x.shape[1]), x
        same_labels(x=x)
        columns = [_read(name, cells) for name, cells in x.items()]
        if len({len(values) for _, values in columns}) > 1:
            raise ValueError("The columns of x differ in length. Give each a value for every row.")
        inputs, x = encode_columns(columns)
        return cls(x.shape[1], inputs), as_matrix(x, "x")

    @property
    def labels(self) -> list[str]:
        """A name for each of the d columns."""
        if self.inputs:
            return [label for column in self.inputs for label in column.labels]
        return ["x"] if self.d == 1 else [f"x{j + 1}" for j in range(self.d)]

    def __call__(self, x: Any, name: str = "x") -> Array:
        cells = columns_named(x, tuple(column.name for column in self.inputs), name)
        if cells is None and any(column.levels or column.dated for column in self.inputs):
            cells = self._by_position(x)
        if cells is None:
            array = as_matrix(x, name)
            array = array.T if np.shape(x) == (self.d,) else array  # d numbers are one example
            if (d := array.shape[1]) != self.d:
                raise ValueError(f"{name} has {d} column(s), but the model was fitted to {self.d}.")
            return array
        pairs = zip(self.inputs, cells, strict=True)
        columns = [_read(known.name, new, known)[1] for known, new in pairs]
        if len({len(values) for values in columns} - {1}) > 1:
            raise ValueError(f"The columns of {name} differ in length. Give each as many values.")
        parts = map(Input.encode, self.inputs, np.broadcast_arrays(*columns))
        return as_matrix(np.vstack(list(parts)).T, name)

    def _by_position(self, x: Any) -> list[Any] | None:
        """An array's columns, if they are the table's. None if they are encoded already."""
        array, count = np.asanyarray(x), len(self.inputs)
        rows = array.reshape(-1, 1) if count == 1 and array.ndim < 2 else np.atleast_2d(array)
        words = any(letter.isalpha() for column in self.inputs for letter in "".join(column.levels))
        encoded = rows.shape[1:] != (count,) or (words and array.dtype.kind in "iuf")
        return None if encoded else list(rows.T)


def encode_examples(x: Any, y: Any, *, many_targets: bool = False) -> tuple[Encoding, Array, Array]:
    """The encoding of the inputs, their matrix, and the targets row for row."""
    same_labels(x=x, y=y)
    encoding, x = Encoding.fit(x)
    return encoding, *as_examples(x, y, many_targets=many_targets)


def _read(name: Hashable, cells: Any, known: Input | None = None) -> tuple[Input, Array]:
    """Plain numbers need no reading. All else goes by the file loader's rules."""
    plain = getattr(getattr(cells, "dtype", None), "kind", "O") in "iuf" and cells.ndim == 1
    if plain and not (known and (known.levels or known.dated)):
        values = np.asarray(cells, dtype=float)
        if np.isfinite(values).all() and not np.ma.is_masked(cells):
            return Input(name), values
    from .data.typed import read_input  # not at the top, since `data` is built on this file

    return read_input(name, cells, known)
