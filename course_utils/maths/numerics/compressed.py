"""A data set's polynomial features in a few rows, and the weights that the data leave open."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from ...arrays import EPSILON, Array, Rows
from ..features import StandardFeatures, polynomial_features
from ..linear import least_squares
from .basis import Basis, convert
from .solving import column_sizes, compress, rounding, safe_inverse
from .terms import MAX_DEGREE

BLOCK = 4096  # rows handled at a time, so that the features are never all in memory
MAX_CANCELLATION = 1e10  # a sum of terms this much larger than itself keeps 6 of its 16 digits


def blocks(n: int, size: int = BLOCK) -> list[slice]:
    return [slice(first, first + size) for first in range(0, n, size)]


class Compressed:
    """A triangle `X` and targets `y` with the same best weights as the features of x and y."""

    def __init__(
        self, x: Array, y: Array, basis: Basis, features: Callable[..., Array] = polynomial_features
    ) -> None:
        self.x, self.basis, q = x, basis, len(basis.terms)
        X, z = np.empty((0, q)), y[:0]
        for rows in blocks(len(x), max(BLOCK, 4 * q)):
            more = features(x[rows], basis.degree, basis=basis)
            X, z = compress(np.hstack([X.T, more.T]).T, np.concatenate([z, y[rows]]))
        self.X, self.y = X * basis.nonzero(), z

    @cached_property
    def independent(self) -> Rows:
        """The columns that earlier ones do not explain.

        A new direction is a mix of columns. One that needs huge multiples of them is only rounding.
        """
        (rows, q), sizes = self.X.shape, column_sizes(self.X)
        if rows >= q and np.isfinite(safe_inverse(self.X, sizes, MAX_CANCELLATION)).all():
            return np.arange(q)
        kept: list[int] = []
        Q, mixes = np.zeros((2, rows, rows))  # Q[i] mixes the kept columns by mixes[i]
        for j, column in enumerate((self.X / (sizes * np.sqrt(rows))).T):
            if (k := len(kept)) == min(rows, len(self.x)):
                break
            mix = np.eye(1, rows, k)[0]
            for _ in range(2):  # Gram-Schmidt; the second pass removes the first's rounding
                overlap = Q[:k] @ column
                column, mix = column - overlap @ Q[:k], mix - overlap @ mixes[:k]
            length = np.linalg.norm(column)
            if np.abs(mix).max() < MAX_CANCELLATION * length:
                Q[k], mixes[k] = column / length, mix / length
                kept.append(j)
        return np.array(kept)

    def used(self, degree: int) -> Rows:
        """The independent columns of this degree."""
        return self.independent[self.independent < self.basis.count(degree)]

    def features(self, degree: int) -> Array:
        return self.X[:, self.used(degree)]

    def complete(self, fitted: Array, degree: int) -> Array:
        """A weight for every column, given those of `features(degree)`.

        Of the curves that fit equally well, it takes the one with the smallest standardized
        weights. That is where ridge goes as λ → 0.
        """
        used, q = self.used(degree), self.basis.count(degree)
        w = np.zeros((self.X.shape[1], *fitted.shape[1:]))
        w[used] = fitted
        if len(used) == q:
            return w
        change = (self._few_spare if q - len(used) <= MAX_DEGREE else self._many_spare)(w, used, q)
        # With extreme inputs it changes the fit. Then a good fit matters more than a small w.
        harm = np.abs(self.X @ change) + EPSILON * np.abs(self.X) @ np.abs(change)
        return np.where(harm.max(axis=0) <= 1e-9 * np.abs(self.y).max(axis=0), w + change, w)

    def _few_spare(self, w: Array, used: Rows, q: int) -> Array:
        """Each spare feature gives a polynomial that vanishes on the data. Add the best mix."""
        spare = np.setdiff1d(np.arange(q), used)
        vanishing = (np.arange(len(w))[:, None] == spare).astype(float)
        vanishing[used] = -least_squares(self.X[:, used], self.X[:, spare]).reshape(len(used), -1)
        vanishing /= np.abs(self._penalized @ vanishing).max(axis=0)
        return -vanishing @ np.linalg.lstsq(self._penalized @ vanishing, self._penalized @ w)[0]

    def _many_spare(self, w: Array, used: Rows, q: int) -> Array:
        """Fit the same predictions afresh, with the shortest weights of the standard features."""
        fit = polynomial_features(self.x, self.basis.degree, basis=self.basis) @ w
        small = np.zeros(w.shape)
        small[0] = fit.mean(axis=0)
        X = self._standard(self.x)[:, 1:q]
        small[1:q] = np.linalg.lstsq(X, fit - small[0], rcond=rounding(X))[0]
        return convert(from_standard(small, self._standard), self._standard.basis, self.basis) - w

    @cached_property
    def _standard(self) -> StandardFeatures:
        return StandardFeatures(self.x, self.basis.degree, self.basis.idle)

    @cached_property
    def _penalized(self) -> Array:
        return to_standard(np.eye(self.X.shape[1]), self.basis, self._standard)[1:]


def to_standard(weights: Array, basis: Basis, features: StandardFeatures) -> Array:
    """Turns weights of `basis` into weights of the standardized features."""
    powers = convert(weights, basis, features.basis)
    standard = (powers.T * features.columns.std).T
    standard[0] += features.columns.mean @ powers
    return standard


def from_standard(weights: Array, features: StandardFeatures) -> Array:
    """Turns weights of the standardized features into weights of `features.basis`."""
    powers = (weights.T / features.columns.std).T
    powers[0] -= features.columns.mean @ powers
    return powers
