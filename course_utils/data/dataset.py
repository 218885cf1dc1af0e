"""A data set: inputs, targets, and what to call them on an axis."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array, as_examples
from ..maths import split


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

    def __post_init__(self) -> None:
        x, y = (array.copy() for array in as_examples(self.x, self.y))
        x = x[:, 0] if x.shape[1] == 1 else x
        plain = ["x"] if x.ndim == 1 else [f"x{j + 1}" for j in range(x.shape[1])]
        names = (self.x_names,) if isinstance(self.x_names, str) else tuple(self.x_names or plain)
        if len(names) != len(plain):
            raise ValueError(f"x_names has {len(names)} names. Give {len(plain)}, one an input.")
        for field, value in (("x", x), ("y", y), ("x_names", names)):
            object.__setattr__(self, field, value)  # the class is frozen to everyone else

    @property
    def x_name(self) -> str:
        """The label of the input axis."""
        return ", ".join(self.x_names)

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
