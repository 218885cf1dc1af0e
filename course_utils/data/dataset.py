"""A data set: inputs, targets, and what to call them on an axis."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array
from ..encoding import Input, encode_examples
from ..maths import split
from .dates import as_dates


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """n examples. `x` has shape (n,) for one input and (n, d) for several; `y` has shape (n,)."""

    x: Array
    y: Array
    x_names: tuple[str, ...] = ()
    y_name: str = "y"
    name: str = "data"
    notes: tuple[str, ...] = ()  # sentences that say which rows were dropped, and why
    kept: NDArray[np.bool_] | None = None  # for each row of the table: is it among these examples?
    dates: tuple[str, ...] = ()  # the names of the columns whose values are dates, as decimal years
    inputs: tuple[Input, ...] = ()  # the table's columns from which x was encoded

    def __post_init__(self) -> None:
        encoding, x, y = encode_examples(self.x, self.y)
        x, y, plain = (x[:, 0] if encoding.d == 1 else x).copy(), y.copy(), encoding.labels
        names = (self.x_names,) if isinstance(self.x_names, str) else tuple(self.x_names or plain)
        if len(names) != len(plain):
            raise ValueError(f"x_names has {len(names)} names. Give {len(plain)}, one an input.")
        inputs = self.inputs or encoding.inputs
        if tuple(label for column in inputs for label in column.labels) != names:
            inputs = tuple(Input(name, dated=name in self.dates) for name in names)
        for field, value in (("x", x), ("y", y), ("x_names", names), ("inputs", inputs)):
            object.__setattr__(self, field, value)  # the class is frozen to everyone else

    @property
    def x_name(self) -> str:
        """The label of the input axis."""
        return ", ".join(self.x_names)

    @property
    def frame(self) -> Any:
        """The inputs as a DataFrame, with the table's own names, categories and dates."""
        import pandas as pd

        ends = np.cumsum([len(column.labels) for column in self.inputs])
        parts, columns = np.split(self.x.reshape(len(self), -1), ends[:-1], axis=1), []
        for column, part in zip(self.inputs, parts, strict=True):
            if column.levels:
                codes = (part @ np.arange(1, len(column.levels))).astype(int)
                columns.append(pd.Categorical.from_codes(codes, column.levels))
            else:
                columns.append(as_dates(part[:, 0]) if column.dated else part[:, 0])
        frame = pd.DataFrame(dict(enumerate(columns)))
        frame.columns = [column.name for column in self.inputs]
        frame.attrs = {"dayfirst": {c.name: c.dayfirst for c in self.inputs if c.dated}}
        return frame

    def take(self, rows: ArrayLike | slice) -> "Dataset":
        """The examples at `rows`: positions, a mask of True and False, or a slice."""
        index = np.atleast_1d(np.arange(len(self))[rows])  # type: ignore[index]
        return replace(self, x=self.x[index], y=self.y[index], kept=None)

    def split(self, test_fraction: float = 0.2, seed: int = 0) -> tuple["Dataset", "Dataset"]:
        """The training set and the test set.

        The table's rows are split before those with gaps are dropped, so a test row stays a test
        row whichever columns are chosen.
        """
        kept = np.ones(len(self), dtype=bool) if self.kept is None else self.kept
        place = np.cumsum(kept) - 1  # of each row of the table, among the examples
        train, test = (place[rows[kept[rows]]] for rows in split(len(kept), test_fraction, seed))
        if not (len(train) and len(test)):
            raise ValueError(
                f"Of the {len(self)} complete rows, {len(train)} fall in the training set and "
                f"{len(test)} in the test set. Choose columns with fewer gaps."
            )
        return self.take(train), self.take(test)

    def __len__(self) -> int:
        return len(self.y)

    def __repr__(self) -> str:
        return f"<{self.name}: {self.y_name} against {self.x_name}, n = {len(self):,}>"
