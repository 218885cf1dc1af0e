"""Finds a polynomial's weights. One QR factorisation serves every degree and every target."""

from functools import cached_property

import numpy as np

from ..arrays import EPSILON, Array, Rows, as_positive
from . import penalties
from .features import Basis, StandardFeatures, count_features, newton_basis
from .linear import column_sizes, compress

BLOCK = 4096  # rows handled at a time, so that the features are never all in memory
MAX_CANCELLATION = 1e10  # a sum of terms this much larger than itself keeps 6 of its 16 digits


class NestedFits:
    """Least squares on every degree up to `degree`.

    The features of a lower degree are the first columns, so its triangle is a corner of R.
    """

    def __init__(self, x: Array, y: Array, degree: int) -> None:
        self.x, self.degree = x, degree
        self.basis, distinct = newton_basis(x, degree)
        R, z = self._factorise(x, y)
        if distinct.min() <= degree:  # a feature with a root at every data point is zero
            R[:, (self.basis.exponents >= distinct).any(axis=1)] = 0
        self.kept, rotation = independent_columns(R)
        self.R, self.z = rotation.T @ R, rotation.T @ z

    def _factorise(self, x: Array, y: Array) -> tuple[Array, Array]:
        q = len(self.basis.terms)
        R, z, block = np.empty((0, q)), y[:0], max(BLOCK, 4 * q)
        for first in range(0, len(x), block):
            features = np.hstack([R.T, self.basis(x[first : first + block]).T]).T
            targets = np.concatenate([z, y[first : first + block]])
            if y.ndim == 1:
                R, z = compress(features, targets)
            else:  # many targets: form the rotation once, and apply it to them all
                Q, R = np.linalg.qr(features)
                z = Q.T @ targets
        return R, z

    def rank(self, degree: int) -> int:
        """How many of this degree's features are independent on the data."""
        return int(np.searchsorted(self.kept, count_features(self.x.shape[1], degree)))

    def weights(self, degree: int) -> Array:
        """The best weights of `self.basis` for this degree, with zeros for the higher ones."""
        q, rank = count_features(self.x.shape[1], degree), self.rank(degree)
        kept = self.kept[:rank]
        triangle = np.triu(self.R[:rank, kept])
        w = np.zeros((self.R.shape[1], *self.z.shape[1:]))
        w[kept] = np.linalg.solve(triangle, self.z[:rank])
        return w if rank == q else self._smallest(w, kept, np.setdiff1d(np.arange(q), kept))

    def _smallest(self, w: Array, kept: Rows, spare: Rows) -> Array:
        """Of the curves that fit as well as w, the one with the smallest standardised weights.

        That is where ridge goes as λ → 0. They differ by polynomials that vanish on the data.
        """
        R = self.R[: len(kept)]
        vanishing = np.eye(len(w))[:, spare]
        vanishing[kept] = -np.linalg.solve(np.triu(R[:, kept]), R[:, spare])
        penalised = self._to_standard[1:]
        vanishing /= np.abs(penalised @ vanishing).max(axis=0)
        change = vanishing @ np.linalg.lstsq(penalised @ vanishing, penalised @ w)[0]
        # With extreme inputs they only nearly vanish. Then a good fit matters more than a small w.
        harm = np.abs(self.R @ change) + EPSILON * np.abs(self.R) @ np.abs(change)
        return np.where(harm.max(axis=0) <= 1e-9 * np.abs(self.z).max(axis=0), w - change, w)

    @cached_property
    def _to_standard(self) -> Array:
        return StandardFeatures(self.x, self.degree).from_basis(self.basis)


def independent_columns(R: Array) -> tuple[Rows, Array]:
    """The columns of a triangle that earlier ones do not explain, and an orthonormal basis of them.

    Each basis vector is a mix of columns. One that needs huge multiples of them is only rounding.
    """
    rows, q = R.shape
    R = R / (column_sizes(R) * np.sqrt(rows))  # columns of length 1
    full = rows >= q and np.abs(np.diag(R)).min() > 1 / MAX_CANCELLATION
    if full and np.abs(np.linalg.inv(R[:q])).max() < MAX_CANCELLATION:
        return np.arange(q), np.eye(rows, q)
    kept: list[int] = []
    Q, mixes = np.zeros((rows, rows)), np.zeros((rows, q))  # Q[i] = R @ mixes[i]
    for j, column in enumerate(R.T):
        mix, k = np.eye(1, q, j)[0], len(kept)
        for _ in range(2):  # Gram-Schmidt; the second pass removes the first's rounding
            overlap = Q[:k] @ column
            column, mix = column - overlap @ Q[:k], mix - overlap @ mixes[:k]
        length = np.linalg.norm(column)
        if np.abs(mix).max() < MAX_CANCELLATION * length:
            Q[k], mixes[k] = column / length, mix / length
            kept.append(j)
    return np.array(kept), Q[: len(kept)].T


def fit_each(
    x: Array, y: Array, settings: list[tuple[int, float, float]]
) -> tuple[Basis, list[Array]]:
    """One basis, and its weights for each (degree, ridge, lasso) in `settings`."""
    for _, ridge, lasso in settings:
        ridge = as_positive(ridge, "ridge", or_zero=True)
        if as_positive(lasso, "lasso", or_zero=True) and ridge:
            raise ValueError("Both ridge and lasso are above 0. Give one penalty at a time.")
    top = max(degree for degree, _, _ in settings)
    if not any(ridge or lasso for _, ridge, lasso in settings):
        fits = NestedFits(x, y, top)
        return fits.basis, [fits.weights(degree) for degree, _, _ in settings]
    features = StandardFeatures(x, top)
    X, n = features(x), len(x)
    if len(settings) > 1:
        X, y = compress(X, y)
    solutions = []
    for degree, ridge, lasso in settings:
        q = count_features(x.shape[1], degree)
        solve = penalties.lasso if lasso else penalties.ridge
        w = np.zeros((X.shape[1], *y.shape[1:]))
        w[:q] = solve(X[:, :q], y, (lasso or ridge) * n / len(X))  # J is a mean over n rows
        solutions.append(features.to_powers(w))
    return features.basis, solutions


def evaluate(basis: Basis, weights: Array, x: Array) -> Array:
    """The polynomial's values at x."""
    return np.concatenate([basis(x[i : i + BLOCK]) @ weights for i in range(0, len(x), BLOCK)])
