"""`fit_polynomial` for hundreds of data sets at once, each with inputs of its own."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Array, as_array, as_candidates, as_count, as_matrix
from ...encoding import Encoding
from ..features import polynomial_features
from ..polynomial import fit_degrees
from .basis import newton_basis
from .solving import column_sizes, compress, nested_weights
from .terms import as_degree


class PolynomialFits:
    """What `fit_polynomials` returns: each data set's fit, at `degree` and every lower one."""

    def __init__(self, x: Array, y: Array, degree: int) -> None:
        self.x, self.y, self.degree, self.basis = x, y, degree, newton_basis(x, degree)
        R, z = compress(polynomial_features(x, degree, basis=self.basis) * self.basis.nonzero(), y)
        counts = [self.basis.count(p) for p in range(degree + 1)]
        self._weights = nested_weights(R, z, column_sizes(R), counts)  # (data sets, q, degrees)

    def predict(self, x: ArrayLike, degree: int | Iterable[int] | None = None) -> Array:
        """Shape (data sets, points). Several degrees give (degrees, data sets, points)."""
        asked = as_candidates(self.degree if degree is None else degree, "degree")
        degrees, top = [as_count(p, "degree", 0, self.degree) for p in asked], int(max(asked))
        x = Encoding(self.basis.d)(x)
        X = polynomial_features(np.broadcast_to(x, (len(self.y), *x.shape)), top, basis=self.basis)
        for i in np.flatnonzero(np.isnan(self._weights[:, 0, degrees]).any(axis=1)):
            weights = fit_degrees(self.x[i], self.y[i], degrees)[1].T  # these data barely fix it
            self._weights[i][:, degrees] = 0
            self._weights[i][: len(weights), degrees] = weights
        predictions = self._weights[:, : X.shape[-1], degrees].mT @ X.mT
        return predictions.swapaxes(0, 1) if isinstance(degree, Iterable) else predictions[:, 0]


def fit_polynomials(x: ArrayLike, y: ArrayLike, degree: int) -> PolynomialFits:
    """Fits row i of y, shape (data sets, n), to row i of x, of that shape or (data sets, n, d)."""
    x, y = as_array(x, "x"), as_matrix(y, "y")
    if x.shape[:2] != y.shape or x.ndim > 3:
        raise ValueError(
            f"x has shape {x.shape} and y has shape {y.shape}. Give each a row for every data set "
            "and a column for every example."
        )
    x = np.atleast_3d(x).copy()
    return PolynomialFits(x, y.copy(), as_degree(degree, x.reshape(y.size, -1))[0])
