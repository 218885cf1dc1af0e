"""Ridge and lasso. Column 0 of X is the intercept's, and its weight is not penalized."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, as_array, as_examples, as_positive
from .numerics.lasso import lasso_path
from .numerics.ridge import careful_ridge
from .numerics.solving import keeps_digits


def ridge(X: ArrayLike, y: ArrayLike, penalty: float) -> Array:
    """The weights that minimize J + λ‖w₁…‖², and so solve (A + λD)w = b."""
    X, y = as_examples(X, y, "X", many_targets=True)
    penalty, (n, q) = as_positive(penalty, "penalty", or_zero=True), X.shape
    if q <= n and penalty > 0:
        A, b, D = X.T @ X / n, X.T @ y / n, np.diag(np.arange(q) > 0)
        if keeps_digits(A + penalty * D):
            return np.asarray(np.linalg.solve(A + penalty * D, b), dtype=float)
    return careful_ridge(X, y, penalty)  # the same weights, where A is huge or nearly singular


def lasso(X: ArrayLike, y: ArrayLike, penalty: float) -> Array:
    """The weights that minimize J + λ‖w₁…‖₁, with exact zeros. They have no closed form."""
    X, y = as_examples(X, y, "X", many_targets=True)
    return lasso_path(X, y, [as_positive(penalty, "penalty", or_zero=True)])[0]


def soft_threshold(value: ArrayLike, threshold: float) -> Array:
    """Moves each value towards zero by `threshold`, and stops at zero."""
    value = as_array(value, "value").reshape(np.shape(value))
    threshold = as_positive(threshold, "threshold", or_zero=True)
    return value - np.clip(value, -threshold, threshold)
