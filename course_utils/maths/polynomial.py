"""A fitted polynomial."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Names, as_examples, as_inputs, column_names
from .features import Basis, StandardFeatures, as_degree
from .fitting import NestedFits, evaluate, fit_each
from .formula import write_formula


@dataclass(frozen=True, eq=False, repr=False)
class PolynomialModel:
    """What `fit_polynomial` returns. With k targets, predictions and weights have k columns."""

    degree: int
    x: Array  # the training inputs, (n, d)
    basis: Basis
    basis_weights: Array
    names: Names = None

    def predict(self, x: ArrayLike) -> Array:
        """The predictions for inputs of shape (m,) or (m, d), or for a single number."""
        inputs = as_inputs(x, self.x.shape[1], self.names)
        predictions = evaluate(self.basis, self.basis_weights, inputs)
        return predictions if isinstance(x, dict) or np.ndim(x) else predictions[0]

    @cached_property
    def coefficients(self) -> Array:
        """The q weights of `polynomial_features(x, degree)`, constant first.

        Far from x = 0 their terms cancel and lose digits, so predict with `predict`.
        """
        d = self.x.shape[1]
        with np.errstate(over="ignore", invalid="ignore"):
            coefficients = self.basis.in_powers(np.zeros(d), np.ones(d)) @ self.basis_weights
        if not np.isfinite(coefficients).all():
            raise ValueError("The raw coefficients overflow. Rescale x, or use .weights instead.")
        return coefficients

    @cached_property
    def features(self) -> StandardFeatures:
        """The standardised feature map: `features(x) @ weights` is the prediction."""
        return StandardFeatures(self.x, self.degree, self.names)

    @cached_property
    def weights(self) -> Array:
        """The q weights of the standardised features. Penalties act on `weights[1:]`."""
        return self.features.from_basis(self.basis) @ self.basis_weights

    @cached_property
    def rank(self) -> int:
        """How many of the q features are independent on the training inputs."""
        return NestedFits(self.x, np.zeros(len(self.x)), self.degree).rank(self.degree)

    @property
    def determined(self) -> bool:
        """Whether the data alone fix every weight."""
        return self.rank == len(self.basis_weights)

    def formula(self, names: str | Sequence[str] | None = None) -> str:
        """A Python expression such as "1 + 2*x", with enough digits to reproduce the curve."""
        d = self.x.shape[1]
        if names is None:
            names = ["x"] if d == 1 else [f"x{j + 1}" for j in range(d)]
        names = [names] if isinstance(names, str) else list(names)
        if len(names) != d:
            raise ValueError(f"names has {len(names)} entries, but the model has {d} input(s).")
        if self.basis_weights.ndim > 1:
            raise ValueError("This model has several targets. Fit one column of y for a formula.")
        return write_formula(self.basis, self.basis_weights, self.x, names)

    def __repr__(self) -> str:
        return f"PolynomialModel(degree={self.degree}, inputs={self.x.shape[1]})"


def fit_polynomial(
    x: ArrayLike, y: ArrayLike, degree: int, ridge: float = 0.0, *, lasso: float = 0.0
) -> PolynomialModel:
    """The polynomial that minimises J + ridge·‖w₁…‖², or J + lasso·‖w₁…‖₁.

    x has shape (n,) or (n, d); y has shape (n,), or (n, k) to fit k targets at once. The w are
    the weights of `StandardFeatures`. If the data do not fix them, the smallest are taken.
    """
    names = column_names(x)
    x, y = as_examples(x, y, many_targets=True)
    degree = as_degree(degree, x)
    basis, [weights] = fit_each(x, y, [(degree, ridge, lasso)])
    return PolynomialModel(degree, x.copy(), basis, weights, names)
