"""The lasso's weights, exactly.

Once the sign of every weight is known, the objective is a quadratic with a closed form. So search
for the signs (an active-set method): free the zero weight that the data pull hardest, solve again,
and repeat until no pull beats the penalty. Coordinate descent is quicker on many features, but
takes millions of sweeps on features as alike as high powers, so it only gives a first answer.
"""

import warnings
from typing import Any

import numpy as np

from ...arrays import EPSILON, Array
from ..linear import least_squares
from .solving import column_sizes, compress, keeps_digits, with_intercept, without_intercept

FEW_FEATURES = 20


def lasso_path(X: Array, y: Array, penalties: list[float]) -> Array:
    """A row of weights for each penalty. The penalties come largest first."""
    if y.ndim == 2:
        return np.stack([lasso_path(X, target, penalties) for target in y.T], axis=-1)
    if penalties[-1] == 0:
        plain = least_squares(X, y)[None]
        return np.vstack([lasso_path(X, y, penalties[:-1]), plain]) if penalties[:-1] else plain
    if not X[:, 0].any():
        raise ValueError("Column 0 of X is all zeros. It must be the intercept's column of ones.")
    (Z, t), prices = without_intercept(X, y), len(y) * np.array(penalties) / 2
    many = Z.shape[1] > FEW_FEATURES and len(t) > 0
    path = _coordinate_descent(Z, t, prices) if many else np.zeros((len(prices), Z.shape[1]))
    pull = (t - path @ Z.T) @ Z / prices[:, None]
    off = np.where(path == 0, np.abs(pull) - 1, np.abs(pull - np.sign(path)))
    if len(unfinished := np.flatnonzero((off > 1e-7).any(axis=1))):
        R, z = compress(Z, t) if len(Z) > Z.shape[1] else (Z, t)
        lengths = column_sizes(X)[1:] * np.sqrt(len(X))
        for i in unfinished:
            start = path[i if many else i - 1] * lengths
            path[i] = _search_signs(R / lengths, z, prices[i] / lengths, start) / lengths
    return with_intercept(X, y[:, None], path.T).T


def _coordinate_descent(Z: Array, t: Array, prices: Array) -> Array:
    from sklearn import exceptions, linear_model

    options: dict[str, Any] = {"precompute": False, "check_input": False, "copy_X": False}
    if len(prices) > 1 and len(Z) > Z.shape[1]:
        options |= {"precompute": Z.T @ Z, "Xy": Z.T @ t}
    with warnings.catch_warnings(action="ignore", category=exceptions.ConvergenceWarning):
        _, path, _ = linear_model.lasso_path(
            np.asfortranarray(Z), t, alphas=prices / len(t), tol=1e-10, max_iter=500, **options
        )
    return np.array(path.T)


def _search_signs(R: Array, z: Array, price: Array, w: Array) -> Array:
    """Minimizes ½‖Rw − z‖² + Σ price·|w|, from the start w."""

    def cost(w: Array) -> float:  # huge weights that cancel are charged for their rounding
        miss = np.linalg.norm(R @ w - z) + EPSILON * np.abs(w).sum()
        return float(miss**2 / 2 + price @ np.abs(w))

    w = min(_minimize_with_signs(R, z, price, w, np.sign(w)), np.zeros(len(w)), key=cost)
    untried = w == 0
    while True:
        pull = R.T @ _residuals(R, z, price, w)
        gain = np.where(untried, np.abs(pull) - price * (1 + 1e-10), 0)
        if gain[j := gain.argmax()] <= 0:
            return w
        signs = np.sign(w)
        signs[j], untried[j] = np.sign(pull[j]), False
        if cost(trial := _minimize_with_signs(R, z, price, w, signs)) < cost(w):
            w, untried = trial, trial == 0


def _residuals(R: Array, z: Array, price: Array, w: Array) -> Array:
    """z − Rw. Where rounding would swamp the prices, use that each free weight's pull is known."""
    residuals, free = z - R @ w, w != 0
    if EPSILON * np.abs(w).sum() > 1e-6 * price.min():
        excess = residuals @ R[:, free] - (price * np.sign(w))[free]
        residuals -= np.linalg.lstsq(R[:, free].T, excess, rcond=EPSILON)[0]
    return residuals


def _minimize_with_signs(R: Array, z: Array, price: Array, w: Array, signs: Array) -> Array:
    """Walks from w to the minimum for these signs. A weight that reaches zero stays there."""
    w = w.copy()
    while len(free := np.flatnonzero(signs)):
        direction, reach = _way_down(R[:, free], z, price[free] * signs[free], w[free])
        shrinking = direction * signs[free] < 0
        to_zero = np.full(len(free), np.inf)
        to_zero[shrinking] = -w[free][shrinking] / direction[shrinking]
        w[free] += min(reach, to_zero.min()) * direction
        if reach < to_zero.min():
            break
        w[free[to_zero.argmin()]] = signs[free[to_zero.argmin()]] = 0
    return w


def _way_down(R: Array, z: Array, tax: Array, w: Array) -> tuple[Array, float]:
    """The direction to the minimum of ½‖Rw − z‖² + tax·w, and how many times it to go."""
    if len(w) <= len(R) and keeps_digits(A := R.T @ R):
        return np.linalg.solve(A, R.T @ z - tax) - w, 1.0
    U, s, Vt = np.linalg.svd(R, full_matrices=len(w) > len(R))
    if len(s) < len(w) or s[-1] <= 8 * EPSILON * s[0]:
        # Dependent columns: one direction changes no prediction. Take it the cheaper way.
        return -np.copysign(1, Vt[-1] @ tax) * Vt[-1], np.inf
    return Vt.T @ ((U.T @ z - Vt @ tax / s) / s) - w, 1.0
