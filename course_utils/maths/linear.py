"""Linear prediction: the loss J, its gradient and curvature, and the weights that minimize it."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import EPSILON, Array, as_examples, as_matrix, as_predictions, as_weights
from .numerics.solving import column_sizes, compress, rounding, shortest_weights


def mse(y: ArrayLike, prediction: ArrayLike) -> float:
    """The mean squared error. A single number predicts the same for every example."""
    y, prediction = as_predictions(y, prediction)
    return float(np.mean((y - prediction) ** 2))


def design_matrix(x: ArrayLike) -> Array:
    """X: a column of ones, then the inputs."""
    x = as_matrix(x, "x")
    return np.column_stack([np.ones(len(x)), x])


def loss(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """J(w) = ‖Xw − y‖²/n. A stack of weights, shape (..., q), gives losses of shape (...)."""
    (X, y), w = as_examples(X, y, "X"), as_weights(w, X)
    n, q = X.shape
    if w.size > q * q:
        X, y = compress(X, y)  # now a whole grid of weights costs no more for a large n
    return np.sum((w @ X.T - y) ** 2, axis=-1) / n


def gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """∇J(w) = (2/n) Xᵀ(Xw − y). A stack of weights gives a stack of gradients."""
    return unchecked_gradient(*as_examples(X, y, "X"), as_weights(w, X))


def unchecked_gradient(X: Array, y: Array, w: Array) -> Array:
    return (w @ X.T - y) @ X * (2 / len(y))


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """The weights that minimize J, by the SVD; the shortest such weights when there are many.

    For y of shape (n, k), column j of the answer fits column j of y.
    """
    X, y = as_examples(X, y, "X", many_targets=True)
    sizes = column_sizes(X)  # equal columns, so that a small one is not mistaken for rounding
    scaled, _, rank, _ = np.linalg.lstsq(X / sizes, y, rcond=rounding(X))
    w: Array = (scaled.T / sizes).T
    return w if rank == X.shape[1] else shortest_weights(X, y, w, int(rank))


def curvatures(X: ArrayLike) -> Array:
    """The eigenvalues μ of A = XᵀX/n, smallest first."""
    X = as_matrix(X, "X")
    n, q = X.shape
    singular = np.linalg.svdvals(X if n >= q else X.T)  # forming A would lose the small ones
    return np.concatenate([np.zeros(q - len(singular)), singular[::-1] ** 2 / n])


def stable_step(X: ArrayLike) -> float:
    """1/μ_max: descent converges from every start exactly when the step size is below this."""
    X = as_matrix(X, "X")
    n, q = X.shape
    A = (X.T @ X if n >= q else X @ X.T) / n  # both have the same largest eigenvalue
    steepest = float(np.linalg.eigvalsh(A)[-1])
    return 1 / steepest if steepest > 0 else np.inf


def best_step(X: ArrayLike) -> float:
    """1/(μ_max + μ_min), the fastest constant step size. Flat directions (μ = 0) do not count."""
    mu = curvatures(X)
    mu = mu[mu > mu[-1] * (100 * EPSILON) ** 2]
    return float(1 / (mu[-1] + mu[0])) if len(mu) else np.inf
