"""Ridge where the matrix A = XᵀX/n would be too large, or would lose digits."""

import numpy as np

from ...arrays import Array
from ..linear import least_squares
from .solving import keeps_digits, row_space, with_intercept, without_intercept


def careful_ridge(X: Array, y: Array, penalty: float) -> Array:
    n, q = X.shape
    if penalty == 0 or q == 1:
        return least_squares(X, y)
    if n > 1 and X[:, 0].any():
        Z, t = without_intercept(X, y)
        # (ZᵀZ + nλI)⁻¹Zᵀ equals Zᵀ(ZZᵀ + nλI)⁻¹, so solve whichever system is smaller.
        A = (Z.T @ Z if q <= n else Z @ Z.T) + n * penalty * np.eye(min(n, q) - 1)
        if keeps_digits(A):
            w = np.linalg.solve(A, Z.T @ t) if q <= n else Z.T @ np.linalg.solve(A, t)
            return with_intercept(X, y, w)
    if q <= max(2 * n, 200):
        return _with_extra_rows(X, y, penalty)
    Q, L = row_space(X[:, 1:])  # w₁… is a mix of the n rows, so n weights are enough
    w = _with_extra_rows(np.column_stack([X[:, 0], L]), y, penalty)
    return np.concatenate([w[:1], Q @ w[1:]])


def _with_extra_rows(X: Array, y: Array, penalty: float) -> Array:
    """The penalty is the squared error of extra rows, each asking one weight to be zero."""
    extra = np.sqrt(len(X) * penalty) * np.eye(X.shape[1])[1:]
    zeros = np.zeros((len(extra), *y.shape[1:]))
    return least_squares(np.vstack([X, extra]), np.concatenate([y, zeros]))
