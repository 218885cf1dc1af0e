"""Standardizing: give each column mean 0 and standard deviation 1."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import EPSILON, Array, Names, as_array, as_matrix, columns_named


@dataclass(frozen=True, eq=False)
class Scaler:
    """`scale = Scaler.fit(x_train)` learns the scaling, and `scale(x_new)` applies it."""

    mean: Array
    std: Array
    names: Names = ()

    @classmethod
    def fit(cls, x: ArrayLike, *, noise: float = 2 * EPSILON) -> "Scaler":
        """A constant column (std below `noise` times its mean) gets std 1, so it becomes zeros."""
        x, names = as_array(x, "x"), tuple(getattr(x, "columns", ()))
        shifted = x - x[0]  # exact zeros for a constant column, whatever its value
        shifted -= (offset := shifted.mean(axis=0))
        mean, std = x[0] + offset, np.sqrt(np.square(shifted, out=shifted).mean(axis=0))
        return cls(mean, np.where(std > noise * np.abs(mean), std, 1.0)[()], names)

    def __call__(self, x: ArrayLike) -> Array:
        columns, d = columns_named(x, self.names), np.size(self.mean)
        x = as_array(x, "x") if columns is None else as_array(columns, "x").T
        if as_matrix(x, "x").shape[1] != d and x.shape != (d,):
            raise ValueError(f"x has shape {x.shape}, but the scaler was fitted to {d} column(s).")
        return (x - self.mean) / self.std


def standardize(x: ArrayLike) -> Array:
    """(x − mean)/std for each column. Do it before adding the column of ones."""
    return Scaler.fit(x)(x)
