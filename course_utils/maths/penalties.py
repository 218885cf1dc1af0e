"""Ridge and lasso. Column 0 of X is the intercept's, and its weight is not penalised."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import EPSILON, Array, as_array, as_positive
from .linear import as_problem, column_sizes, compress, least_squares


def ridge(X: ArrayLike, y: ArrayLike, penalty: float) -> Array:
    """The weights that minimise J + λ‖w₁…‖², and so solve (A + λD)w = b."""
    X, y = as_problem(X, y, many_targets=True)
    penalty = as_positive(penalty, "penalty", or_zero=True)
    # The penalty is the squared error of extra rows, each asking one weight to be zero.
    extra = np.sqrt(len(X) * penalty) * np.eye(X.shape[1])[1:]
    zeros = np.zeros((len(extra), *y.shape[1:]))
    return least_squares(np.vstack([X, extra]), np.concatenate([y, zeros]))


def soft_threshold(value: ArrayLike, threshold: float) -> Array:
    """Moves each value towards zero by `threshold`, and stops at zero."""
    value = as_array(value, "value").reshape(np.shape(value))
    threshold = as_positive(threshold, "threshold", or_zero=True)
    return value - np.clip(value, -threshold, threshold)


def lasso(X: ArrayLike, y: ArrayLike, penalty: float) -> Array:
    """The weights that minimise J + λ‖w₁…‖₁, with exact zeros.

    Once the sign of every weight is known, the objective is a quadratic with a closed form. So
    search for the signs (an active-set method): free the zero weight that the data pull hardest,
    solve again, and repeat until no pull beats the penalty. Coordinate descent gives the same
    answer, but takes millions of sweeps on features as alike as high powers.
    """
    X, y = as_problem(X, y, many_targets=True)
    penalty = as_positive(penalty, "penalty", or_zero=True)
    if penalty == 0:
        return least_squares(X, y)
    if y.ndim == 2:
        return np.column_stack([lasso(X, target, penalty) for target in y.T])
    if not X[:, 0].any():
        raise ValueError("Column 0 of X is all zeros. It must be the intercept's column of ones.")
    R, z = compress(X, y)  # only row 0 involves the intercept, which can always fit that row
    sizes = column_sizes(X)[1:]
    w = _search_signs(R[1:, 1:] / sizes, z[1:], len(y) * penalty / 2 / sizes) / sizes
    return np.concatenate([[(z[0] - R[0, 1:] @ w) / R[0, 0]], w])


def _search_signs(R: Array, z: Array, price: Array) -> Array:
    """Minimises ½‖Rw − z‖² + Σ price·|w|."""
    w = np.zeros(R.shape[1])
    tried = set()
    while (w == 0).any() and (pattern := tuple(np.sign(w))) not in tried:
        tried.add(pattern)  # each round lowers the objective, so only rounding repeats a pattern
        pull = R.T @ (z - R @ w)
        gain = np.where(w == 0, np.abs(pull) - price * (1 + 1e-10), 0)
        if gain.max() <= 0:
            break
        signs = np.sign(w)
        signs[gain.argmax()] = np.sign(pull[gain.argmax()])
        _minimise_with_signs(R, z, price, w, signs)
    return w


def _minimise_with_signs(R: Array, z: Array, price: Array, w: Array, signs: Array) -> None:
    """Moves w, in place, to the minimum for these signs. A weight that reaches zero stays there."""
    while len(free := np.flatnonzero(signs)):
        U, s, Vt = np.linalg.svd(R[:, free])
        tax = price[free] * signs[free]
        if len(s) < len(free) or s[-1] <= 8 * EPSILON * s[0]:
            # Dependent columns: one direction changes no prediction. Take it the cheaper way.
            direction, reach = -np.copysign(1, Vt[-1] @ tax) * Vt[-1], np.inf
        else:
            best = Vt.T @ ((U[:, : len(s)].T @ z - Vt @ tax / s) / s)
            direction, reach = best - w[free], 1.0
        shrinking = direction * signs[free] < 0
        to_zero = np.full(len(free), np.inf)
        to_zero[shrinking] = -w[free][shrinking] / direction[shrinking]
        w[free] += min(reach, to_zero.min()) * direction
        if reach < to_zero.min():
            return
        w[free[to_zero.argmin()]] = signs[free[to_zero.argmin()]] = 0
