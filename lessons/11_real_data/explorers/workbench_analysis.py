"""The workbench's analysis of one choice of columns. Only `test` reads the test rows."""

import textwrap
from functools import lru_cache

import numpy as np

from course_utils import maths
from course_utils.data import Dataset
from course_utils.explore.contours import round_number
from course_utils.explore.style import number

MOST_DEGREE = 10
MOST_FEATURES = 60  # no higher degree is offered, so that the sliders stay quick
MOST_INPUTS = 200
STRENGTHS = [0, 1e-4, 3e-4, 0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10]


class Analysis:
    """A split of the data, and fits to its training part with a "ridge" or "lasso" penalty."""

    def __init__(self, data: Dataset, kind: str = "ridge") -> None:
        if len(data) < 3:
            raise ValueError(
                f"The data have {len(data)} complete row(s). Give at least 3: two to "
                "cross-validate on, and one to test on."
            )
        if len(data.x_names) > MOST_INPUTS:
            raise ValueError(f"There are {len(data.x_names):,} inputs. Choose up to {MOST_INPUTS}.")
        self.kind, self.notes = kind, data.notes
        self.train, self._test = data.split()
        if len(self.train) < 2:
            raise ValueError("Only one training row is complete. Choose columns with fewer gaps.")
        self.test_size, self.k = len(self._test), min(5, len(self.train))
        self.degrees = range(self._highest_degree() + 1)
        # Lasso's λ is in the units of y, and ridge's has none.
        unit = round_number(self.train.y.std() or 1.0) if kind == "lasso" else 1.0
        self.penalties = [float(f"{strength * unit:.2g}") for strength in STRENGTHS]
        self.curve = lru_cache(maxsize=len(STRENGTHS))(self._curve)

    def _highest_degree(self) -> int:
        """The highest whose weights the rows outside one fold could fix, but at least 1."""
        n, d = len(self.train), len(self.train.x_names)
        room = min(MOST_FEATURES, n * (self.k - 1) // self.k, len(np.unique(self.train.x, axis=0)))
        fitting = [p for p in range(MOST_DEGREE + 1) if maths.count_features(d, p) <= room]
        return max([1, *fitting])

    def _curve(self, penalty: float) -> maths.CrossValidation:
        x, y = self.train.x, self.train.y
        return maths.cross_validate(x, y, self.degrees, self.k, 0, **{self.kind: penalty})

    def fit(self, degree: int, penalty: float) -> maths.PolynomialModel:
        return maths.fit_polynomial(self.train.x, self.train.y, degree, **{self.kind: penalty})

    def describe(self, degree: int, penalty: float) -> str:
        return f"degree {degree}, " + (f"{self.kind} λ = {penalty:g}" if penalty else "no penalty")

    def test(self, degree: int, penalty: float) -> str:
        """The test error and its interval, in words."""
        y, prediction = self._test.y, self.fit(degree, penalty).predict(self._test.x)
        error = maths.mse(y, prediction)
        result = f"Test MSE {number(error)}, RMSE {number(error**0.5)}."
        if len(y) < 2:
            return f"{result} One test row cannot give an interval."
        _, low, high = maths.error_interval(y, prediction)
        low = max(low, 0)
        caution = "With so few, it is often" if len(y) < 50 else "With outliers, it can be"
        return (
            f"{result} Approximate 95% interval: {number(low)} to {number(high)}, or for the RMSE "
            f"{number(low**0.5)} to {number(high**0.5)}, from {len(y):,} test rows. "
            f"{caution} too narrow."
        )

    def code(self, loading: str, degree: int, penalty: float) -> str:
        """Python that repeats the analysis. `loading` sets `data`."""
        option = f", {self.kind}={penalty!r}" if penalty else ""
        score = "error_interval" if self.test_size > 1 else "mse"
        body = (
            f"import course_utils as cu\n\n{loading}\n"
            "train, test = data.split()\n"
            f"cv = cu.cross_validate(train.x, train.y, range({len(self.degrees)}), "
            f"k={self.k}{option})\n"
            f'print("Cross-validated MSE:", cv.errors[{degree}])\n'
            f"model = cu.fit_polynomial(train.x, train.y, {degree}{option})\n"
            f'print("Test MSE:", cu.{score}(test.y, model.predict(test.x)))  # last, and once\n'
            "return model"
        )
        return (
            "def workbench_model():  # a function, so that your own variables stay as they are\n"
            f"{textwrap.indent(body, '    ')}\n\nworkbench_model()"
        )
