import numpy as np
import pandas as pd
import pytest

import course_utils as cu

x, y = [1, 2, 3], [2, 4, 7]
X = cu.design_matrix(x)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: cu.fit_polynomial([1, np.nan, 3], y, 1), "x holds nan in row 1"),
        (lambda: cu.fit_polynomial(x, [1, 2, np.inf], 1), "y holds inf in row 2"),
        (lambda: cu.fit_polynomial([1, None, 3], y, 1), "x holds nan"),
        (lambda: cu.fit_polynomial([], [], 1), "x is empty"),
        (lambda: cu.fit_polynomial(x, [1, 2], 1), "x has 3 rows and y has 2 rows"),
        (lambda: cu.fit_polynomial(["a", "b", "c"], y, 1), "x holds text"),
        (lambda: cu.fit_polynomial(pd.Series(["1", "b", "3"]), y, 1), "column .x.: .b. is not a"),
        (lambda: cu.fit_polynomial([[1], [2, 3], [4]], y, 1), "rows of equal length"),
        (lambda: cu.fit_polynomial(x, y, -1), "degree must be a whole number"),
        (lambda: cu.fit_polynomial(x, y, 1.5), "degree must be a whole number"),
        (lambda: cu.fit_polynomial(x, y, "2"), "degree must be a whole number"),
        (lambda: cu.fit_polynomial(x, y, 1, ridge=-1), "ridge must be"),
        (lambda: cu.fit_polynomial(x, y, 1, ridge=1, lasso=1), "one penalty"),
        (lambda: cu.fit_polynomial(x, y, 1).predict(X), "fitted to 1"),
        (lambda: cu.polynomial_features(np.ones((5, 50)), 10), "75,394,027,566 features.*5,000"),
        (lambda: cu.polynomial_features(np.ones((10**5, 2)), 90), "limit is 250,000,000"),
        (lambda: cu.polynomial_features([1e9], 100), "overflow"),
        (lambda: cu.fit_polynomial(np.arange(50) / 1e12, range(50), 40).coefficients, "overflow"),
        (lambda: cu.fit_polynomials(x, y, 1), "a row for every data set"),
        (lambda: cu.fit_polynomials([x], [y], 1).predict(x, 2), "from 0 to 1"),
        (lambda: cu.mse([1e200], [0]), "y holds 1e\\+200"),
        (lambda: cu.mse(y, [1]), "prediction has 1 rows"),
        (lambda: cu.mse(X, X), "y has shape"),
        (lambda: cu.loss(X, y, [1, 2, 3]), "give 2 weights"),
        (lambda: cu.gradient_descent(X, y, np.nan), "step_size must be"),
        (lambda: cu.gradient_descent(X, y, 0.1, 10**9), "steps must be"),
        (lambda: cu.gradient_descent(X, y, 0.1, stop="soon"), "stop must be"),
        (lambda: cu.gradient_descent(X, y, 0.1, gradient=lambda *_: None), "returned None"),
        (lambda: cu.gradient_descent(X, y, 0.1, gradient=lambda *_: 1.0), "returned shape"),
        (lambda: cu.sgd(X, y, 0.1, 5, 0), "batch_size must be"),
        (lambda: cu.sgd(X, y, 0.1, 5, stop="loss"), "for sgd"),
        (lambda: cu.split(10, 20), "test_fraction must"),
        (lambda: cu.error_interval([1], [2]), "at least 2"),
        (lambda: cu.cross_validate(x, y, [1], k=4), "number of folds"),
        (lambda: cu.cross_validate(x, y, []), "degrees is empty"),
        (lambda: cu.bias_variance(X, y), "one column for each point"),
        (lambda: cu.Scaler.fit(X)(x), "fitted to 2"),
    ],
)
def test_bad_input_names_its_cause(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("wrap", [tuple, pd.Series, pd.DataFrame, lambda v: np.c_[v]])
def test_every_container_gives_the_same_fit(wrap):
    assert cu.fit_polynomial(wrap(x), wrap(y), 1).coefficients == pytest.approx([-2 / 3, 2.5])
    assert cu.least_squares(X, wrap(y)) == pytest.approx([-2 / 3, 2.5])
    assert cu.mse(y, wrap(y)) == 0
