"""A data set: inputs, targets, and what to call them on an axis."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """n examples. `x` has shape (n,) for one input and (n, d) for several; `y` has shape (n,)."""

    x: Array
    y: Array
    x_names: tuple[str, ...] = ()
    y_name: str = "y"
    name: str = "data"
    notes: tuple[str, ...] = ()  # sentences that say which rows were dropped, and why

    def __post_init__(self) -> None:
        x, y = _numbers(self.x, "x"), _numbers(self.y, "y")
        if x.ndim not in (1, 2):
            raise ValueError(f"x has shape {x.shape}. Give one row for each example.")
        if y.ndim != 1:
            raise ValueError(f"y has shape {y.shape}. Give one number for each example.")
        if len(x) != len(y):
            raise ValueError(f"x has {len(x)} rows and y has {len(y)}. Give one y for each x.")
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
        return replace(self, x=self.x[index], y=self.y[index])

    def __len__(self) -> int:
        return len(self.y)

    def __repr__(self) -> str:
        return f"<{self.name}: {self.y_name} against {self.x_name}, n = {len(self):,}>"


def _numbers(values: Any, name: str) -> Array:
    """A float copy of `values`, with a single column flattened."""
    try:
        array = np.array(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{name} must hold numbers only: {error}.") from None
    if array.size == 0:
        raise ValueError(f"{name} is empty. Give at least one example.")
    if not np.isfinite(array).all():
        raise ValueError(f"{name} holds nan or inf. Drop those rows first.")
    return array[:, 0] if array.ndim == 2 and array.shape[1] == 1 else array
