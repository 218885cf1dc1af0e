"""Cross-validation, and three rules for choosing from its curve."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import (
    EPSILON,
    Array,
    Rows,
    as_count,
    as_examples,
    as_positive,
    as_vector,
    same_length,
)
from .features import as_degree
from .fitting import NestedFits, evaluate, fit_each

MAX_REFITS = 5_000
Settings = list[tuple[int, float, float]]  # (degree, ridge, lasso) for each candidate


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
    x, y = as_examples(x, y)
    degrees = sorted({as_degree(degree, x) for degree in _several(degrees, "degrees")})
    settings = [(degree, ridge, lasso) for degree in degrees]
    return CrossValidation(np.array(degrees), _fold_errors(x, y, settings, k, seed))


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
    x, y = as_examples(x, y)
    degree = as_degree(degree, x)
    checked = {as_positive(p, "penalty", or_zero=True) for p in _several(penalties, "penalties")}
    penalties = sorted(checked, reverse=True)
    settings = [(degree, p, 0.0) if kind == "ridge" else (degree, 0.0, p) for p in penalties]
    return CrossValidation(np.array(penalties), _fold_errors(x, y, settings, k, seed))


def _several(values: Iterable[Any], name: str) -> list[Any]:
    listed = list(values) if isinstance(values, Iterable) else [values]
    if not listed:
        raise ValueError(f"{name} is empty. Give at least one candidate.")
    return listed


def _fold_errors(x: Array, y: Array, settings: Settings, k: int, seed: int) -> Array:
    parts = folds(len(y), k, seed)
    if k == len(y) and not any(ridge or lasso for _, ridge, lasso in settings):
        errors = _leave_one_out(x, y, settings)[np.concatenate(parts)]
    elif k > MAX_REFITS:
        raise ValueError(f"k = {k:,} needs that many fits, past the limit of {MAX_REFITS:,}.")
    else:
        errors = np.array([_held_out_errors(x, y, settings, rows) for rows in parts])
    # Exact fits tie at zero, so that rounding does not choose among them.
    return np.where(errors > (32 * EPSILON * np.abs(y).max()) ** 2, errors, 0.0)


def _held_out_errors(x: Array, y: Array, settings: Settings, rows: Rows) -> Array:
    """Fits everything, the scaling too, without these rows, and then tests on them."""
    basis, weights = fit_each(np.delete(x, rows, axis=0), np.delete(y, rows), settings)
    predictions = evaluate(basis, np.column_stack(weights), x[rows])
    return np.mean((predictions - y[rows, None]) ** 2, axis=0)


def _leave_one_out(x: Array, y: Array, settings: Settings) -> Array:
    """Leaving a row out divides its residual by 1 − leverage, so one fit is enough."""
    fits = NestedFits(x, y, settings[-1][0])
    last = [fits.rank(degree) - 1 for degree, _, _ in settings]
    Q = np.linalg.qr(fits.basis(x)[:, fits.kept])[0]
    residuals = y[:, None] - np.cumsum(Q * (y @ Q), axis=1)[:, last]
    slack = 1 - np.cumsum(Q**2, axis=1)[:, last]
    errors = (residuals / np.maximum(slack, 1e-6)) ** 2
    for row in np.flatnonzero(slack.min(axis=1) < 1e-6):  # nearly 0/0: fit these the long way
        errors[row] = _held_out_errors(x, y, settings, np.array([row]))
    return errors
