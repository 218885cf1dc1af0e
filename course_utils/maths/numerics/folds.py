"""Cross-validation errors without fitting each fold afresh."""

import numpy as np

from ...arrays import EPSILON, Array, Rows
from ..features import polynomial_features
from .basis import Basis, newton_basis
from .compressed import Compressed
from .solving import column_sizes, compress, nested_weights
from .terms import Pairs, terms

MAX_REFITS = 5_000


def quick_errors(
    x: Array, y: Array, parts: list[Rows], degrees: list[int], penalties: list[float], idle: Pairs
) -> Array:
    """The error of each fold and candidate, or nan where it must be found the long way."""
    if len(parts) == len(y) and not any(penalties):
        return _leave_one_out(x, y, newton_basis(x, degrees[-1], idle), degrees)[np.hstack(parts)]
    if len(parts) > MAX_REFITS:
        raise ValueError(
            f"k = {len(parts):,} needs that many fits, past the limit of {MAX_REFITS:,}."
        )
    if any(penalties) or 2 * len(terms(x.shape[1], degrees[-1], idle)) > len(y):
        return np.full((len(parts), len(degrees) * len(penalties)), np.nan)
    return _from_triangles(x, y, parts, newton_basis(x, degrees[-1], idle), degrees)


def _from_triangles(
    x: Array, y: Array, parts: list[Rows], basis: Basis, degrees: list[int]
) -> Array:
    """Compresses each fold once. Its triangle then stands for its rows, in training and in tests.

    The basis has seen every row, but nothing leaks: where the training rows fix the curve, it is
    the same in any basis.
    """
    counts = [basis.count(degree) for degree in degrees]
    folds = [Compressed(x[rows], y[rows], basis) for rows in parts]
    X, z = np.vstack([fold.X for fold in folds]), np.concatenate([fold.y for fold in folds])
    owner = np.repeat(np.arange(len(folds)), [len(fold.y) for fold in folds])
    lengths, errors = column_sizes(X) * np.sqrt(len(X)), []
    for i, fold in enumerate(folds):
        R, t = compress(X[owner != i], z[owner != i])
        weights = nested_weights(R, t, lengths / np.sqrt(len(R)), counts)
        errors.append(np.sum((fold.y[:, None] - fold.X @ weights) ** 2, axis=0) / len(fold.x))
    return np.array(errors)


def _leave_one_out(x: Array, y: Array, basis: Basis, degrees: list[int]) -> Array:
    """Leaving a row out divides its residual by 1 − leverage, so one fit is enough."""
    data = Compressed(x, y, basis)
    last = [len(data.used(degree)) - 1 for degree in degrees]
    Q = np.linalg.qr(polynomial_features(x, degrees[-1], basis=basis)[:, data.independent])[0]
    residuals = y[:, None] - np.cumsum(Q * (y @ Q), axis=1)[:, last]
    slack = 1 - np.cumsum(Q**2, axis=1)[:, last]
    return (residuals / np.where(slack < 1e-6, np.nan, slack)) ** 2  # nan where nearly 0/0


def without_rounding(errors: Array, y: Array) -> Array:
    """Exact fits tie at zero, so that rounding does not choose among them."""
    return np.where(errors > (32 * EPSILON * np.abs(y).max()) ** 2, errors, 0.0)
