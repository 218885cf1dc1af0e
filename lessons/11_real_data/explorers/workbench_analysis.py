"""The workbench's analysis of one choice of columns. Only `test` reads the test rows."""

import textwrap
from typing import Any

import numpy as np

from course_utils import maths
from course_utils.arrays import Array, Rows
from course_utils.data import Dataset
from course_utils.encoding import Input
from course_utils.explore.contours import round_number
from course_utils.explore.style import number

from .workbench_fits import Fits

MOST_INPUTS = 200
STRENGTHS = [1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]


class Analysis:
    """A split of the data, and the fits to its training part."""

    def __init__(self, data: Dataset) -> None:
        if len(data) < 3:
            raise ValueError(
                f"The data have {len(data)} complete row(s). Give at least 3: two to "
                "cross-validate on, and one to test on."
            )
        if len(data.x_names) > MOST_INPUTS:
            raise ValueError(
                f"There are {len(data.x_names):,} inputs, counting each indicator of a category. "
                f"Choose up to {MOST_INPUTS}."
            )
        self.notes, self._kept = data.notes, _kept(data)
        self.train, self._test = data.split()
        if len(self.train) < 2:
            raise ValueError("Only one training row is complete. Choose columns with fewer gaps.")
        self.test_size, self.fits = len(self._test), Fits(self.train)
        self.degrees, self.baseline = self.fits.degrees, self.fits.plain.errors[0]
        names = [column.name for column in data.inputs]
        self._by_name = len(set(names)) == len(names)  # a DataFrame needs a name for each column
        self._categories = [c.name for c in data.inputs if c.levels and self._by_name]

    def penalties(self, kind: str) -> tuple[float, ...]:
        """From 0 upwards. Lasso's λ is in the units of y, and ridge's has none."""
        unit = round_number(self.train.y.std() or 1.0) if kind == "lasso" else 1.0
        return 0.0, *(float(f"{strength * unit:.2g}") for strength in STRENGTHS)

    def over_degrees(self, kind: str, penalty: float) -> maths.CrossValidation:
        errors = self._errors(kind)[..., self.penalties(kind).index(penalty)]
        return maths.CrossValidation(np.array(self.degrees), errors)

    def over_penalties(self, kind: str, degree: int) -> maths.CrossValidation:
        """The simplest model comes first, so the largest λ."""
        errors = self._errors(kind)[:, degree, ::-1]
        return maths.CrossValidation(np.array(self.penalties(kind)[::-1]), errors)

    def fit(self, degree: int, kind: str, penalty: float) -> tuple[maths.PolynomialModel, Array]:
        return self.fits.model(degree, kind, self.penalties(kind)[1:], penalty)

    def beside(self, other: Dataset) -> tuple[Input, Array]:
        """Another column of the table, with a value or nan for each training row."""
        (column,), values = other.inputs, np.full(len(self._kept), np.nan)
        values[_kept(other)] = other.frame.iloc[:, 0].cat.codes if column.levels else other.x
        rows: Rows = maths.split(len(values))[0]
        return column, values[rows[self._kept[rows]]]

    def test(self, degree: int, kind: str, penalty: float) -> str:
        """The test error beside the baseline's, and its interval, in words."""
        test = self._test
        for name in self._categories:
            if not (seen := test.frame[name].isin(self.train.frame[name])).any():
                raise ValueError(f"No test row has a {name!r} that training saw. Untick it.")
            test = test.take(seen)
        y, prediction = test.y, self.fit(degree, kind, penalty)[0].predict(self._inputs(test))
        error, baseline = maths.mse(y, prediction), np.full(len(y), self.train.y.mean())
        result = (
            f"Test MSE {number(error)}, RMSE {number(error**0.5)}.{r_squared_sentence(error, y)} "
            f"The baseline's RMSE is {number(maths.rmse(y, baseline))}."
        )
        if unseen := self.test_size - len(y):
            result += f" Test rows left out for a level that training never saw: {unseen:,}."
        if len(y) < 2:
            return f"{result} One test row cannot give an interval."
        _, low, high = maths.error_interval(y, prediction)
        low = max(low, 0)
        caution = "With so few, it is often" if len(y) < 50 else "With outliers, it can be"
        return (
            f"{result} Approximate 95% interval for the MSE: {number(low)} to {number(high)}, or "
            f"for the RMSE {number(low**0.5)} to {number(high**0.5)}, from {len(y):,} test rows. "
            f"{caution} too narrow."
        )

    def code(self, loading: str, degree: int, kind: str, penalty: float) -> str:
        """Python that repeats the analysis. `loading` sets `data`."""
        option, x = f", {kind}={penalty!r}" if penalty else "", "frame" if self._by_name else "x"
        score = "error_interval" if self.test_size > 1 else "mse"
        seen = "".join(
            f"test = test.take(test.frame[{name!r}].isin(train.frame[{name!r}]))  # known levels\n"
            for name in self._categories
        )
        body = (
            f"import course_utils as cu\n\n{loading}\n"
            f"train, test = data.split()\n{seen}"
            f"cv = cu.cross_validate(train.{x}, train.y, range({len(self.degrees)}), "
            f"k={self.fits.k}{option})\n"
            f'print("Cross-validated MSE:", cv.errors[{degree}])\n'
            f"model = cu.fit_polynomial(train.{x}, train.y, {degree}{option})\n"
            f'print("Test MSE:", cu.{score}(test.y, model.predict(test.{x})))  # last, and once\n'
            "return model"
        )
        return (
            "def workbench_model():  # a function, so that your own variables stay as they are\n"
            f"{textwrap.indent(body, '    ')}\n\nworkbench_model()"
        )

    def _errors(self, kind: str) -> Array:
        return self.fits.fold_errors(kind, self.penalties(kind)[1:])

    def _inputs(self, data: Dataset) -> Any:
        return data.frame if self._by_name else data.x.reshape(len(data), -1)


def describe(degree: int, kind: str, penalty: float) -> str:
    return f"degree {degree}, " + (f"{kind} λ = {penalty:g}" if penalty else "no penalty")


def r_squared_sentence(error: float, y: Array) -> str:
    """Nothing where R² is undefined."""
    if y.min() == y.max():
        return ""
    score = 1 - error / y.var()
    return f" R² is {number(score) if score < -10 else format(score, 'z.2f')}.".replace("-", "−")


def _kept(data: Dataset) -> Any:
    return np.ones(len(data), dtype=bool) if data.kept is None else data.kept
