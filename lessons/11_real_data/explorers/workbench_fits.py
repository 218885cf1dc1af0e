"""Every degree and penalty on one training set. The rows are read once, so sliders never wait.

The results are those of `cu.fit_polynomial` and `cu.cross_validate`, which read them each time.
"""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import Dataset
from course_utils.encoding import Encoding
from course_utils.maths.numerics.basis import Basis, convert, newton_basis
from course_utils.maths.numerics.compressed import Compressed, blocks
from course_utils.maths.numerics.lasso import lasso_path
from course_utils.maths.numerics.terms import Pairs, idle_pairs, terms
from course_utils.maths.polynomial import fit_degrees

MOST_DEGREE = 10
MOST_FEATURES = 60  # no higher degree is offered, so that the sliders stay quick
SAMPLE = 2000  # rows that are nearly always enough to show that the features are independent


class Standardized:
    """Some rows' standardized features and centred targets, summed up in one small square."""

    def __init__(self, x: Array, y: Array, degree: int, idle: Pairs) -> None:
        inputs = maths.Scaler.fit(x)
        self.basis = Basis.powers(inputs.mean, inputs.std, degree, idle)
        self.n, self.level = len(y), y.mean()
        products = self._products(x, y)
        mean, squares = products[0, :-1] / self.n, products.diagonal()[:-1] / self.n
        varies = squares - mean**2 > 1e-12 * squares
        self.std = np.sqrt(np.where(varies, squares - mean**2, 0))
        # The powers, times this matrix, are the standardized features. A constant one becomes 0.
        self.standardize = np.diag(1 / np.where(varies, self.std, np.inf))
        self.standardize[0] = -mean @ self.standardize
        self.standardize[0, 0] = 1
        self.X, self.y = self._few_rows(products)

    def path(self, degree: int, kind: str, penalties: Sequence[float]) -> Array:
        """A row of weights for each penalty, smallest penalty first. Higher powers get 0."""
        X = self.X[:, : self.basis.count(degree)]
        scaled = [penalty * self.n / len(X) for penalty in penalties]  # J is a mean over rows
        weights = np.zeros((len(penalties), self.X.shape[1]))
        if degree and kind == "lasso":
            weights[::-1, : X.shape[1]] = lasso_path(X, self.y, scaled[::-1])
        elif degree:
            weights[:, : X.shape[1]] = [maths.ridge(X, self.y, penalty) for penalty in scaled]
        return weights

    def summary(self, x: Array, y: Array) -> tuple[Array, Array]:
        """A few rows whose squared errors add up to the MSE on these, for any weights."""
        return self._few_rows(self._products(x, y) / len(y))

    def _products(self, x: Array, y: Array) -> Array:
        """MᵀM, where the columns of M are the powers and then the target."""
        total = np.zeros((len(self.basis.terms) + 1,) * 2)
        for rows in blocks(len(y)):
            powers = maths.polynomial_features(x[rows], self.basis.degree, basis=self.basis)
            part = np.vstack([powers.T, y[rows] - self.level])
            total += part @ part.T
        return total

    def _few_rows(self, products: Array) -> tuple[Array, Array]:
        """Any matrix with these products gives the same squared errors, so take a square one."""
        sizes = np.sqrt(products.diagonal())
        safe = np.where(sizes > 0, sizes, 1)
        values, vectors = np.linalg.eigh(products / np.outer(safe, safe))
        root = (
            np.sqrt(np.where(values > 1e-15 * values[-1], values, 0))[:, None] * vectors.T * sizes
        )
        return root[:, :-1] @ self.standardize, root[:, -1]


class Fits:
    """The models and cross-validated errors of a training set."""

    def __init__(self, train: Dataset) -> None:
        frame = train.frame
        self.encoding, x = Encoding.fit(frame)
        self.x = np.asfortranarray(x)  # features are made column by column
        self.y, self.k = train.y, min(5, len(train))
        self.idle = idle_pairs(self.x)
        self.degrees = range(self._highest_degree() + 1)
        self.top = self.degrees[-1]
        self.plain = maths.cross_validate(frame, self.y, self.degrees, self.k)
        self._basis, self._least_squares = fit_degrees(self.x, self.y, self.degrees, self.idle)
        self._all = Standardized(self.x, self.y, self.top, self.idle)
        self.fold_errors = lru_cache(maxsize=2)(self._fold_errors)
        self._path = lru_cache(maxsize=None)(self._all.path)

    def count(self, degree: int) -> int:
        """How many features a degree has, with the intercept."""
        return len(terms(self.x.shape[1], degree, self.idle))

    def model(
        self, degree: int, kind: str, penalties: tuple[float, ...], penalty: float
    ) -> tuple[maths.PolynomialModel, Array]:
        """The fit with one of the `penalties`, and its standardized weights but the intercept's.

        Both have the features of the highest degree, with a weight of 0 for those not in use.
        """
        if penalty:
            weights = self._path(degree, kind, penalties)[penalties.index(penalty)]
            basis, w = self._all.basis, self._all.standardize @ weights
            w[0] += self._all.level
        else:
            basis, w = self._basis, self._least_squares[degree]
            weights = convert(w, basis, self._all.basis) * self._all.std
        return maths.PolynomialModel(self.top, self.x, basis, w, self.encoding), weights[1:]

    def determined(self, degree: int) -> bool:
        """Whether the data alone fix every weight."""
        return len(self._independent.used(degree)) == self.count(degree)

    @cached_property
    def _independent(self) -> Compressed:
        for x in (self.x[:SAMPLE], self.x):
            found = Compressed(x, np.zeros(len(x)), newton_basis(x, self.top, self.idle))
            if len(found.independent) == self.count(self.top):
                break
        return found

    def _highest_degree(self) -> int:
        """The highest that adds features, and whose weights the rows outside one fold could fix."""
        from pandas import DataFrame

        distinct = len(np.unique(self.x[: 2 * MOST_FEATURES], axis=0))
        if distinct < MOST_FEATURES:
            distinct = len(DataFrame(self.x).drop_duplicates())
        room, top = min(MOST_FEATURES, len(self.y) * (self.k - 1) // self.k, distinct), 1
        while top < MOST_DEGREE and self.count(top) < self.count(top + 1) <= room:
            top += 1
        return top

    @cached_property
    def _folds(self) -> list[tuple[Standardized, Array, Array]]:
        """Each learns its scaling without the rows that it holds out."""
        found = []
        for held in maths.folds(len(self.y), self.k):
            rest = np.delete(np.arange(len(self.y)), held)
            fold = Standardized(self.x.T.take(rest, axis=1).T, self.y[rest], self.top, self.idle)
            found.append((fold, *fold.summary(self.x[held], self.y[held])))
        return found

    def _fold_errors(self, kind: str, penalties: tuple[float, ...]) -> Array:
        """Of shape (folds, degrees, penalties), with no penalty in front of those given."""
        errors = [
            [np.sum((fold.path(p, kind, penalties) @ X.T - y) ** 2, axis=1) for p in self.degrees]
            for fold, X, y in self._folds
        ]
        return np.concatenate([self.plain.fold_errors[..., None], errors], axis=2)
