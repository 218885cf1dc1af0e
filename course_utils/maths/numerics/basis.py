"""Other sets of columns that span the same polynomials as 1, x, x², … and lose fewer digits."""

from bisect import bisect
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ...arrays import EPSILON, Array, Rows
from ..scaling import Scaler
from .terms import NO_PAIRS, Pairs, Term, chains, terms


@dataclass(frozen=True, eq=False)
class Basis:
    """Features in which power k + 1 of input j adds the factor (x − root[j, k])/scale[j, k]."""

    roots: Array  # (d, degree), or (data sets, d, degree) for a basis of each one's own
    scales: Array
    idle: Pairs = NO_PAIRS
    distinct: Rows | None = None  # how many values each input takes in the data, up to degree + 1

    @classmethod
    def powers(cls, centre: Array, scale: Array, degree: int, idle: Pairs) -> "Basis":
        """The powers of (x − centre)/scale."""
        return cls(np.outer(centre, np.ones(degree)), np.outer(scale, np.ones(degree)), idle)

    def about(self, centre: Array) -> "Basis":
        """The same terms, as powers of x − centre."""
        return self.powers(centre, np.ones(self.d), self.degree, self.idle)

    @property
    def d(self) -> int:
        return self.roots.shape[-2]

    @property
    def degree(self) -> int:
        return self.roots.shape[-1]

    @property
    def terms(self) -> list[Term]:
        return terms(self.d, self.degree, self.idle)

    def count(self, degree: int) -> int:
        """How many of the first features make up a lower degree."""
        return bisect(self.terms, degree, key=len)

    def factors(self, x: Array, inputs: Rows, powers: Rows) -> Array:
        """What raises each of these inputs to its power from the one below. One row each."""
        roots, scales = (a[..., inputs, powers - 1].T[..., None] for a in (self.roots, self.scales))
        return (x.transpose(-1, *range(x.ndim - 1))[inputs] - roots) / scales

    def nonzero(self) -> NDArray[np.bool_]:
        """False for a feature with a root at every data point, which is only rounding there."""
        alive = np.ones((*self.roots.shape[:-2], 1, len(self.terms)), dtype=bool)
        if self.distinct is not None and self.distinct.min() <= self.degree:
            for i, term in enumerate(self.terms):
                for j in set(term):
                    alive[..., 0, i] &= term.count(j) < self.distinct[..., j]
        return alive


def newton_basis(x: Array, degree: int, idle: Pairs = NO_PAIRS) -> Basis:
    """A basis that suits inputs of shape (n, d), or one for each data set in a stack of them.

    Each new root is the data point at which the last column is largest (Leja's order). The next
    column is zero there and peaks somewhere else, so the columns stay unlike each other even
    when x is skewed or has outliers. Raw powers all peak at the same point.
    """
    shape = x.mT.shape[:-1]
    values = np.ascontiguousarray(x.mT).reshape(-1, x.shape[-2])  # one row an input
    roots, scales = np.empty((2, len(values), degree))
    each, distinct = np.arange(len(values)), np.full(len(values), degree + 1)
    column, root = np.ones(values.shape), values.min(axis=1)
    for k in range(degree):
        roots[:, k] = root
        column *= values - root[:, None]
        peak = np.abs(column).argmax(axis=1)
        root = values[each, peak]
        gap = np.abs(roots[:, : k + 1] - root[:, None]).min(axis=1)
        distinct[(gap <= 4 * EPSILON * np.abs(root)) & (distinct > k)] = k + 1  # none is left
        scales[:, k] = 2.0 ** np.frexp(column[each, peak])[1]  # dividing by 2ᵏ is exact
        column /= scales[:, k, None]
    if distinct.min() <= degree:  # where the points run out, go on with standardized x
        scaler, left = Scaler.fit(values.T), distinct[:, None] - np.arange(degree)
        roots = np.where(left > 0, roots, scaler.mean[:, None])
        scales = np.where(left > 1, scales, scaler.std[:, None])
    roots, scales = roots.reshape(*shape, degree), scales.reshape(*shape, degree)
    return Basis(roots, scales, idle, distinct.reshape(shape))


def convert(weights: Array, old: Basis, new: Basis) -> Array:
    """The weights of `new` that give the same polynomial as these weights of `old`."""
    d, degree = old.roots.shape
    expanded = np.tile(np.eye(degree + 1), (d, 1, 1))  # column k: k old factors, in new terms
    for k in range(degree):
        last, root, scale = expanded[:, :-1, k], old.roots[:, k, None], old.scales[:, k, None]
        expanded[:, :-1, k + 1] = last * ((new.roots - root) / scale)
        expanded[:, -1, k + 1] = 0
        expanded[:, 1:, k + 1] += last * (new.scales / scale)
    if degree == 1:  # all the inputs at once, as there may be thousands
        shifts, slopes = expanded[:, :, 1].T
        return np.concatenate([[weights[0] + shifts @ weights[1:]], (weights[1:].T * slopes).T])
    weights = weights.copy()
    for j, chain in chains(d, degree, old.idle):
        weights[chain] = expanded[j, : len(chain), : len(chain)] @ weights[chain]
    return weights
