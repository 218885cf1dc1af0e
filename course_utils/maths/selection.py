"""Error curves, cross-validation, and three rules for choosing from a curve."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import (
    Array,
    Rows,
    as_candidates,
    as_count,
    as_positive,
    as_vector,
    same_labels,
    same_length,
)
from ..encoding import encode_examples
from .numerics.basis import Basis
from .numerics.folds import quick_errors, without_rounding
from .numerics.paths import as_penalty, fit_penalized
from .numerics.terms import as_degree
from .polynomial import evaluate, fit_degrees

HOPELESS = 1e149  # a fold's larger error counts as this, so that it can still be squared


def error_curves(
    x: ArrayLike, y: ArrayLike, x_test: ArrayLike, y_test: ArrayLike, max_degree: int
) -> tuple[Array, Array]:
    """The training and the test error for each degree 0, 1, …, max_degree."""
    same_labels(x_test=x_test, y_test=y_test)
    encoding, x, y = encode_examples(x, y)
    x_test, y_test = encoding(x_test, "x_test"), as_vector(y_test, "y_test")
    same_length(x_test=x_test, y_test=y_test)
    top, idle = as_degree(max_degree, x, encoding)
    fits = fit_degrees(x, y, range(top + 1), idle)
    train = np.minimum.accumulate(_errors(*fits, x, y))  # only rounding could make it rise
    return train, _errors(*fits, x_test, y_test)


def _errors(basis: Basis, weights: Array, x: Array, y: Array) -> Array:
    """The mean squared error of each row of weights. Far beyond an outlier it can overflow."""
    with np.errstate(over="ignore"):
        return np.mean((y - evaluate(basis, weights.T, x).T) ** 2, axis=1)


def lowest(errors: ArrayLike) -> int:
    """The position of the lowest error. All three rules expect the simplest model first."""
    return int(as_vector(errors, "errors").argmin())


def first_rise(errors: ArrayLike) -> int:
    """The first position after which the error does not fall."""
    return int(np.argmax(np.diff(as_vector(errors, "errors"), append=np.inf) >= 0))


def one_standard_error(errors: ArrayLike, standard_errors: ArrayLike) -> int:
    """The first position whose error is within one standard error of the lowest."""
    errors, spread = as_vector(errors, "errors"), as_vector(standard_errors, "standard_errors")
    same_length(errors=errors, standard_errors=spread)
    best = lowest(errors)
    return int(np.argmax(errors <= errors[best] + spread[best]))


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """Validation errors of the candidates (degrees or penalties), the simplest model first."""

    candidates: NDArray[Any]
    fold_errors: Array  # (k, candidates)

    def __post_init__(self) -> None:
        object.__setattr__(self, "fold_errors", np.minimum(self.fold_errors, HOPELESS))

    @property
    def degrees(self) -> NDArray[Any]:
        """The candidates, by the name that suits `cross_validate`."""
        return self.candidates

    @property
    def errors(self) -> Array:
        """The mean over the folds."""
        return self.fold_errors.mean(axis=0)

    @property
    def standard_errors(self) -> Array:
        """s/√k. A rough guide only, as the folds share training rows."""
        return self.fold_errors.std(axis=0, ddof=1) / np.sqrt(len(self.fold_errors))

    @property
    def lowest(self) -> Any:
        """The candidate with the lowest error."""
        return self.candidates[lowest(self.errors)].item()

    @property
    def first_rise(self) -> Any:
        """The first candidate after which the error does not fall."""
        return self.candidates[first_rise(self.errors)].item()

    @property
    def one_standard_error(self) -> Any:
        """The simplest candidate within one standard error of the lowest."""
        return self.candidates[one_standard_error(self.errors, self.standard_errors)].item()


def folds(n: int, k: int = 5, seed: int = 0) -> list[Rows]:
    """The shuffled row numbers in k nearly equal parts: the rows that each fold holds out."""
    n = as_count(n, "n, the number of rows,", 2)
    k = as_count(k, "k, the number of folds,", 2, n)
    return np.array_split(np.random.default_rng(seed).permutation(n), k)


def cross_validate(
    x: ArrayLike,
    y: ArrayLike,
    degrees: Iterable[int],
    k: int = 5,
    seed: int = 0,
    ridge: float = 0.0,
    *,
    lasso: float = 0.0,
) -> CrossValidation:
    """The k-fold error of `fit_polynomial` at each degree, lowest first. k = n leaves one out."""
    degrees = sorted({as_count(degree, "degree") for degree in as_candidates(degrees, "degrees")})
    kind, penalty = as_penalty(ridge, lasso)
    return CrossValidation(np.array(degrees), _fold_errors(x, y, k, seed, degrees, [penalty], kind))


def cross_validate_penalty(
    x: ArrayLike,
    y: ArrayLike,
    degree: int,
    penalties: Iterable[float],
    k: int = 5,
    seed: int = 0,
    kind: str = "ridge",
) -> CrossValidation:
    """The k-fold error at each λ, for "ridge" or "lasso". `.candidates` has the largest λ first."""
    if kind not in ("ridge", "lasso"):
        raise ValueError(f'kind must be "ridge" or "lasso", not {kind!r}.')
    given = as_candidates(penalties, "penalties")
    penalties = sorted({as_positive(p, "penalty", or_zero=True) for p in given}, reverse=True)
    errors = _fold_errors(x, y, k, seed, [as_count(degree, "degree")], penalties, kind)
    return CrossValidation(np.array(penalties), errors)


def _fold_errors(
    x: Any, y: Any, k: int, seed: int, degrees: list[int], penalties: list[float], kind: str
) -> Array:
    """For each fold: fit everything, the scaling too, without its rows, and then test on them.

    Only the list of levels comes from all the rows, so that a fold may lack a rare one.
    """
    encoding, x, y = encode_examples(x, y)
    parts, (_, idle) = folds(len(y), k, seed), as_degree(degrees[-1], x, encoding)
    errors = quick_errors(x, y, parts, degrees, penalties, idle)  # nan where no shortcut is safe
    for fold in np.flatnonzero(np.isnan(errors).any(axis=1)):
        rows = parts[fold]
        train = np.delete(x, rows, axis=0), np.delete(y, rows)
        if any(penalties):
            basis, weights = fit_penalized(*train, degrees, penalties, kind, idle)
        else:
            basis, weights = fit_degrees(*train, degrees, idle)
        errors[fold] = _errors(basis, weights, x[rows], y[rows])
    return without_rounding(errors, y)
