"""Polynomial regression in four steps: map, transform the data, fit linearly, map to predict.

In exact arithmetic, all of it is:

    w = least_squares(polynomial_features(x, degree), y)
    predictions = polynomial_features(new_x, degree) @ w

The code below gives the same curve. It differs only to lose fewer digits and to use less memory.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array
from ..encoding import encode_examples
from .features import polynomial_features
from .linear import least_squares
from .numerics.basis import Basis, newton_basis
from .numerics.compressed import Compressed, blocks
from .numerics.model import Polynomial
from .numerics.paths import as_penalty, fit_penalized
from .numerics.terms import NO_PAIRS, Pairs, as_degree


def fit_polynomial(
    x: ArrayLike, y: ArrayLike, degree: int, ridge: float = 0.0, *, lasso: float = 0.0
) -> "PolynomialModel":
    """The polynomial that minimizes J + ridge·‖w₁…‖², or J + lasso·‖w₁…‖₁.

    x has shape (n,) or (n, d), or is a DataFrame, which may hold categories and dates. y has shape
    (n,), or (n, k) to fit k targets at once. The w are the weights of `StandardFeatures`. If the
    data do not fix them, the smallest are taken.
    """
    encoding, x, y = encode_examples(x, y, many_targets=True)  # categories become 0/1 columns
    degree, idle = as_degree(degree, x, encoding)
    kind, penalty = as_penalty(ridge, lasso)
    if penalty:
        basis, [w] = fit_penalized(x, y, [degree], [penalty], kind, idle)
    else:
        basis, [w] = fit_degrees(x, y, [degree], idle)
    return PolynomialModel(degree, x.copy(), basis, w, encoding)


def fit_degrees(
    x: Array, y: Array, degrees: Sequence[int], idle: Pairs = NO_PAIRS
) -> tuple[Basis, Array]:
    """The feature map, and the weights for each degree. A lower degree uses its first columns.

    `idle` lists products of inputs to leave out: the square of a 0/1 column, say, is that column.
    """
    # Step 1: choose the map. Its factors are shifted and scaled to suit x, which saves digits.
    basis = newton_basis(x, max(degrees), idle)
    # Step 2: transform the data set. A few rows with the same best weights stand in for all n.
    data = Compressed(x, y, basis, polynomial_features)
    weights = []
    for degree in degrees:
        X = data.features(degree)  # the design matrix, less any column that repeats earlier ones
        # Step 3: linear regression.
        w = least_squares(X, data.y)
        weights.append(data.complete(w, degree))  # with weights for the columns left out
    return basis, np.array(weights)


def evaluate(basis: Basis, w: Array, x: Array) -> Array:
    """Step 4: map the new inputs in the same way, and predict linearly."""
    parts = [polynomial_features(x[rows], basis.degree, basis=basis) @ w for rows in blocks(len(x))]
    return np.concatenate(parts)


class PolynomialModel(Polynomial):
    """What `fit_polynomial` returns. With k targets, predictions and weights have k columns."""

    def predict(self, x: ArrayLike) -> Array:
        """The predictions for inputs of shape (m,) or (m, d), for a table, or for one value."""
        predictions = evaluate(self.basis, self.basis_weights, self.encoding(x))
        return predictions if isinstance(x, dict) or np.ndim(x) else predictions[0]
