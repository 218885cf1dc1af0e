"""Linear prediction: the loss J, its gradient and curvature, and the weights that minimise it."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import (
    EPSILON,
    Array,
    as_array,
    as_examples,
    as_matrix,
    as_vector,
    same_labels,
    same_length,
)


def mse(y: ArrayLike, prediction: ArrayLike) -> float:
    """The mean squared error."""
    return float(np.mean(squared_errors(y, prediction)))


def squared_errors(y: ArrayLike, prediction: ArrayLike, name: str = "prediction") -> Array:
    """One squared error for each example. A single number predicts the same for all."""
    same_labels(y=y, **{name: prediction})
    y, guess = as_vector(y, "y"), as_vector(prediction, name)
    if np.ndim(prediction) > 0:
        same_length(y=y, **{name: guess})
    return (guess - y) ** 2


def design_matrix(x: ArrayLike) -> Array:
    """X: a column of ones, then the inputs."""
    x = as_matrix(x, "x")
    return np.column_stack([np.ones(len(x)), x])


def as_problem(X: ArrayLike, y: ArrayLike, *, many_targets: bool = False) -> tuple[Array, Array]:
    """A checked design matrix and its targets."""
    return as_examples(X, y, "X", many_targets=many_targets)


def as_weights(w: ArrayLike, X: Array, name: str = "w") -> Array:
    """One weight for each column of X, or a stack of such vectors along the last axis."""
    w, q = as_array(w, name), X.shape[1]
    w = w[:, 0] if w.shape == (q, 1) else w
    if w.shape[-1] != q:
        raise ValueError(f"{name} has shape {w.shape}, but X has {q} columns: give {q} weights.")
    return w


def compress(X: Array, y: Array) -> tuple[Array, Array]:
    """A small triangular problem (R, z) with ‖Rw − z‖ = ‖Xw − y‖ for every w.

    Rotating the residuals leaves their length alone, and the QR factorisation finds a rotation
    that turns all but the first few rows of [X, y] into zeros.
    """
    q = X.shape[1]
    both = np.asarray(np.linalg.qr(np.vstack([X.T, y.T]).T, mode="r"))
    return both[:, :q], both[:, q:].reshape(len(both), *y.shape[1:])


def column_sizes(X: Array) -> Array:
    """The root mean square of each column, or 1 for a column of zeros."""
    sizes = np.sqrt(np.einsum("ij,ij->j", X, X) / len(X))
    return np.where(sizes > 0, sizes, 1.0)


def least_squares(X: ArrayLike, y: ArrayLike) -> Array:
    """The weights that minimise J; the shortest such weights when there are many.

    For y of shape (n, k), column j of the answer fits column j of y.
    """
    X, y = as_problem(X, y, many_targets=True)
    sizes = column_sizes(X)  # equal columns, so that a small one is not mistaken for rounding
    noise = 8 * EPSILON * max(X.shape[1], np.sqrt(len(X)))
    scaled, _, rank, _ = np.linalg.lstsq(X / sizes, y, rcond=noise)
    w: Array = (scaled.T / sizes).T
    if rank == X.shape[1]:
        return w
    if sizes.max() < 1e3 * sizes.min():  # like columns: the solver can find the shortest itself
        return np.asarray(np.linalg.lstsq(X, y, rcond=noise)[0], dtype=float)
    # Some directions change no prediction. The shortest weights have no part along them.
    free = np.linalg.svd(np.linalg.qr(X / sizes, mode="r"))[2][rank:].T
    free[np.abs(free).max(axis=1) < noise] = 0
    free = free / sizes[:, None]
    free = free / column_sizes(free)
    shortest = w - free @ np.linalg.lstsq(free, w)[0]
    # With extreme inputs they do change it. Then a good fit matters more than a short w.
    before, after = (np.linalg.norm(X @ v - y, axis=0) for v in (w, shortest))
    allowed = 1e-7 * np.linalg.norm(y - y[0], axis=0) + 1e-13 * np.linalg.norm(y, axis=0)
    return np.where(after <= before + allowed, shortest, w)


def loss(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """J(w) = ‖Xw − y‖²/n. A stack of weights, shape (..., q), gives losses of shape (...)."""
    X, y = as_problem(X, y)
    w, n = as_weights(w, X), len(y)
    if w.ndim > 1:
        X, y = compress(X, y)  # now a whole grid of weights costs no more for a large n
    return np.sum((w @ X.T - y) ** 2, axis=-1) / n


def gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike) -> Array:
    """∇J(w) = (2/n) Xᵀ(Xw − y). A stack of weights gives a stack of gradients."""
    X, y = as_problem(X, y)
    return unchecked_gradient(X, y, as_weights(w, X))


def unchecked_gradient(X: Array, y: Array, w: Array) -> Array:
    """∇J for a loop that has checked its arrays already."""
    return (w @ X.T - y) @ X * (2 / len(y))


def curvatures(X: ArrayLike) -> Array:
    """The eigenvalues μ of A = XᵀX/n, smallest first."""
    X = as_matrix(X, "X")
    singular = np.linalg.svd(X, compute_uv=False)  # forming A would lose the small ones
    return np.concatenate([np.zeros(X.shape[1] - len(singular)), singular[::-1] ** 2 / len(X)])


def stable_step(X: ArrayLike) -> float:
    """1/μ_max: descent converges from every start exactly when the step size is below this."""
    X = as_matrix(X, "X")
    steepest = float(np.linalg.eigvalsh(X.T @ X / len(X))[-1])
    return 1 / steepest if steepest > 0 else np.inf


def best_step(X: ArrayLike) -> float:
    """1/(μ_max + μ_min), the fastest constant step size. Flat directions (μ = 0) do not count."""
    mu = curvatures(X)
    mu = mu[mu > mu[-1] * (100 * EPSILON) ** 2]
    return float(1 / (mu[-1] + mu[0])) if len(mu) else np.inf
