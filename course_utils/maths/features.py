"""The feature map: powers and products of the inputs."""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import LARGEST, Array, as_count, as_matrix
from ..encoding import Encoding
from .numerics.basis import Basis
from .numerics.terms import Pairs, as_degree, recipe
from .scaling import Scaler


def count_features(d: int, degree: int) -> int:
    """q = C(d + p, p): how many products of up to p of the d inputs there are, counting 1."""
    d, degree = as_count(d, "d", 1), as_count(degree, "degree")
    return math.comb(d + degree, degree)


@np.errstate(over="ignore", invalid="ignore")
def polynomial_features(x: ArrayLike, degree: int, *, basis: Basis | None = None) -> Array:
    """The (n, q) matrix of 1, x, x², …; for two inputs 1, a, b, a², ab, b², …

    The fits pass a `basis`, which shifts and scales each factor x before it is multiplied in.
    """
    if basis is None:
        x = as_matrix(x, "x")
        degree, idle = as_degree(degree, x)
        basis = Basis.powers(np.zeros(x.shape[1]), np.ones(x.shape[1]), degree, idle)
    x = np.asarray(x)
    X = np.ones((basis.count(degree), *x.shape[:-1]))
    for new, earlier, inputs, powers in recipe(basis.d, degree, basis.idle):
        X[new] = X[earlier] * basis.factors(x, inputs, powers)  # x³ is x² times x; ab is a times b
    if not -LARGEST <= X.min() <= X.max() <= LARGEST:
        raise ValueError("The powers of x overflow. Lower the degree, or use less extreme x.")
    return np.moveaxis(X, 0, -1)


class StandardFeatures:
    """The features that penalties act on: standardize x, take its powers, standardize those.

    Call it on inputs to get their design matrix. Column 0 stays all ones.
    """

    def __init__(self, x: ArrayLike, degree: int, idle: Pairs | None = None) -> None:
        self.encoding, x = Encoding.fit(x)
        if idle is None:  # a fit has found them already
            degree, idle = as_degree(degree, x, self.encoding if self.encoding.inputs else None)
        self.degree, self.inputs = degree, Scaler.fit(x)
        self.basis = Basis.powers(self.inputs.mean, self.inputs.std, self.degree, idle)
        self.columns = Scaler.fit(polynomial_features(x, self.degree, basis=self.basis), noise=1e-9)
        self.columns.mean[0] = 0

    def __call__(self, x: ArrayLike) -> Array:
        return self.columns(polynomial_features(self.encoding(x), self.degree, basis=self.basis))
