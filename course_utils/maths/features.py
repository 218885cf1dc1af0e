"""Polynomial features, and other sets of columns that span the same polynomials."""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import (
    EPSILON,
    LARGEST,
    Array,
    Names,
    Rows,
    as_count,
    as_inputs,
    as_matrix,
    column_names,
)
from .scaling import Scaler

MAX_DEGREE = 200
MAX_FEATURES = 5_000
MAX_CELLS = 250_000_000  # rows times features: 2 GB


def count_features(d: int, degree: int) -> int:
    """q = C(d + p, p): how many products of up to p of the d inputs there are, counting 1."""
    d, degree = as_count(d, "d", 1), as_count(degree, "degree")
    return math.comb(d + degree, degree)


def as_degree(degree: int, x: Array) -> int:
    """A degree whose features, for these inputs, are within the limits."""
    degree, (n, d) = as_count(degree, "degree", 0, MAX_DEGREE), x.shape
    q = count_features(d, degree)
    if q > MAX_FEATURES:
        raise ValueError(
            f"{d} inputs at degree {degree} make {q:,} features, and the limit is "
            f"{MAX_FEATURES:,}. Lower the degree or use fewer inputs."
        )
    if n * q > MAX_CELLS:
        raise ValueError(
            f"{n:,} rows of {q:,} features make {n * q:,} numbers, and the limit is "
            f"{MAX_CELLS:,}. Lower the degree or use fewer rows."
        )
    return degree


@lru_cache(maxsize=64)
def terms(d: int, degree: int) -> list[tuple[int, ...]]:
    """The inputs that each feature multiplies: (), (0,), (1,), (0, 0), (0, 1), (1, 1), …"""
    products = itertools.combinations_with_replacement
    return [term for p in range(degree + 1) for term in products(range(d), p)]


def polynomial_features(x: ArrayLike, degree: int) -> Array:
    """The (n, q) matrix of 1, x, x², …; for two inputs 1, a, b, a², ab, b², …"""
    x = as_matrix(x, "x")
    return Basis.powers(np.zeros(x.shape[1]), np.ones(x.shape[1]), as_degree(degree, x))(x)


@dataclass(frozen=True, eq=False)
class Basis:
    """Polynomial features in which the k-th factor of input j is (x − root[j, k])/scale[j, k].

    Any roots and scales span the same polynomials, but good ones lose fewer digits to rounding.
    """

    roots: Array  # (d, degree)
    scales: Array

    @classmethod
    def powers(cls, centre: Array, scale: Array, degree: int) -> "Basis":
        """The powers of (x − centre)/scale."""
        return cls(np.outer(centre, np.ones(degree)), np.outer(scale, np.ones(degree)))

    @cached_property
    def terms(self) -> list[tuple[int, ...]]:
        return terms(*self.roots.shape)

    @cached_property
    def exponents(self) -> Rows:
        """Shape (q, d): the power of each input in each feature."""
        d = len(self.roots)
        return np.array([np.bincount(np.array(t, dtype=int), minlength=d) for t in self.terms])

    def __call__(self, x: Array) -> Array:
        """The (n, q) features. Each is an earlier one times one more factor."""
        features = np.empty((len(self.terms), len(x)))
        features[0] = 1
        column = dict(zip(self.terms, features, strict=True))
        with np.errstate(over="ignore", invalid="ignore"):
            for term in self.terms[1:]:
                j, k = term[-1], term.count(term[-1]) - 1
                factor = (x[:, j] - self.roots[j, k]) / self.scales[j, k]
                np.multiply(column[term[:-1]], factor, out=column[term])
        if not -LARGEST <= features.min() <= features.max() <= LARGEST:
            raise ValueError("The powers of x overflow. Lower the degree, or use less extreme x.")
        return features.T

    def in_powers(self, centre: Array, scale: Array) -> Array:
        """The matrix that turns weights of this basis into weights of ((x − centre)/scale)ᵏ."""
        d, degree = self.roots.shape
        matrix = np.ones((len(self.terms), len(self.terms)))
        for j in range(d):
            expanded = np.eye(degree + 1)  # column k: the product of k factors, multiplied out
            for k in range(degree):
                offset = (centre[j] - self.roots[j, k]) / self.scales[j, k]
                slope = scale[j] / self.scales[j, k]
                expanded[:, k + 1] = np.convolve(expanded[:-1, k], [offset, slope])
            matrix *= expanded[np.ix_(self.exponents[:, j], self.exponents[:, j])]
        return matrix


def newton_basis(x: Array, degree: int) -> tuple[Basis, Rows]:
    """A basis that suits these inputs, and how many distinct values (up to p + 1) each has.

    Each new root is the data point at which the last column is largest (Leja's order). The next
    column is zero there and peaks somewhere else, so the columns stay unlike each other even
    when x is skewed or has outliers. Raw powers all peak at the same point.
    """
    scaler = Scaler.fit(x)
    basis = Basis.powers(scaler.mean, scaler.std, degree)  # kept where the points run out
    distinct = np.full(x.shape[1], degree + 1)
    for j, values in enumerate(np.ascontiguousarray(x.T)):
        column, root = np.ones(len(values)), values.min()
        for k in range(degree):
            basis.roots[j, k] = root
            column *= values - root
            peak = np.abs(column).argmax()
            root = values[peak]
            gap = np.abs(basis.roots[j, : k + 1] - root).min()
            if gap <= 4 * EPSILON * abs(root):  # every value is a root already, up to rounding
                distinct[j] = k + 1
                break
            basis.scales[j, k] = 2.0 ** math.frexp(column[peak])[1]  # dividing by 2ᵏ is exact
            column /= basis.scales[j, k]
    return basis, distinct


class StandardFeatures:
    """The features that penalties act on: standardise x, take its powers, standardise those.

    Call it on inputs to get their design matrix. Column 0 stays all ones.
    """

    def __init__(self, x: ArrayLike, degree: int, names: Names = None) -> None:
        self.names = names or column_names(x)
        x = as_matrix(x, "x")
        self.inputs = Scaler.fit(x)
        self.basis = Basis.powers(self.inputs.mean, self.inputs.std, as_degree(degree, x))
        self.columns = Scaler.fit(self.basis(x), noise=1e-9)
        self.columns.mean[0] = 0

    def __call__(self, x: ArrayLike) -> Array:
        return self.columns(self.basis(as_inputs(x, len(self.basis.roots), self.names)))

    def from_basis(self, basis: Basis) -> Array:
        """The matrix that turns weights of `basis` into weights of these features."""
        powers = basis.in_powers(self.inputs.mean, self.inputs.std)
        matrix = self.columns.std[:, None] * powers
        matrix[0] += self.columns.mean @ powers
        return matrix

    def to_powers(self, weights: Array) -> Array:
        """Turns weights of these features into weights of `self.basis`."""
        powers = (weights.T / self.columns.std).T
        powers[0] -= self.columns.mean @ powers
        return powers
