"""Penalized polynomial fits, for several degrees or penalties at once."""

import numpy as np

from ...arrays import Array, as_positive
from ..features import StandardFeatures
from ..penalties import ridge
from .basis import Basis
from .compressed import from_standard
from .lasso import lasso_path
from .solving import compress
from .terms import Pairs


def as_penalty(ridge: float, lasso: float) -> tuple[str, float]:
    """Which of the two was asked for, and its λ."""
    ridge = as_positive(ridge, "ridge", or_zero=True)
    lasso = as_positive(lasso, "lasso", or_zero=True)
    if ridge and lasso:
        raise ValueError("Both ridge and lasso are above 0. Give one penalty at a time.")
    return ("lasso", lasso) if lasso else ("ridge", ridge)


def fit_penalized(
    x: Array, y: Array, degrees: list[int], penalties: list[float], kind: str, idle: Pairs
) -> tuple[Basis, Array]:
    """Ridge or lasso on `StandardFeatures`: a row of weights for each degree and penalty."""
    features = StandardFeatures(x, max(degrees), idle)
    X = features(x)
    solves = len(degrees) * (len(penalties) if kind == "ridge" else 1)
    if solves > 1 and len(X) > X.shape[1]:
        X, y = compress(X, y)
        penalties = [penalty * len(x) / len(X) for penalty in penalties]  # J is a mean over rows
    weights = np.zeros((len(degrees), len(penalties), X.shape[1], *y.shape[1:]))
    for path, degree in zip(weights, degrees, strict=True):
        q = features.basis.count(degree)
        if kind == "lasso":
            path[:, :q] = lasso_path(X[:, :q], y, penalties)
        else:
            path[:, :q] = [ridge(X[:, :q], y, penalty) for penalty in penalties]
    return features.basis, np.array([from_standard(w, features) for w in np.concatenate(weights)])
