import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import course_utils as cu

cars = cu.cars()
x, y = cars.x[:100], cars.y[:100]


def sklearn_errors(degree, model):
    pairs = [(np.setdiff1d(np.arange(100), rows), rows) for rows in cu.folds(100)]
    steps = StandardScaler(), PolynomialFeatures(degree, include_bias=False), StandardScaler()
    options = {"cv": pairs, "scoring": "neg_mean_squared_error"}
    return -cross_val_score(make_pipeline(*steps, model), np.c_[x], y, **options)


def test_folds_hold_each_row_out_once():
    parts = cu.folds(11, 3)
    assert [len(rows) for rows in parts] == [4, 4, 3]
    assert sorted(np.concatenate(parts)) == list(range(11))


@pytest.mark.parametrize(
    ("penalty", "model"),
    [
        ({}, LinearRegression(tol=0)),
        ({"ridge": 0.1}, Ridge(alpha=80 * 0.1)),
        ({"lasso": 0.1}, Lasso(alpha=0.05, tol=1e-12, max_iter=100_000)),
    ],
)
def test_fold_errors_match_scikit_learn(penalty, model):
    result = cu.cross_validate(x, y, [1, 4], **penalty)
    expected = np.c_[sklearn_errors(1, model), sklearn_errors(4, model)]
    assert_allclose(result.fold_errors, expected, rtol=1e-6)
    assert_allclose(result.standard_errors, expected.std(axis=0, ddof=1) / 5**0.5, rtol=1e-6)


def test_penalties_come_largest_first():
    result = cu.cross_validate_penalty(x, y, 4, [0, 10, 0.1])
    assert result.candidates.tolist() == [10, 0.1, 0]
    assert_allclose(result.fold_errors[:, 1], sklearn_errors(4, Ridge(alpha=8)))
    assert_allclose(result.fold_errors[:, 2], sklearn_errors(4, LinearRegression(tol=0)))


def test_published_leave_one_out_errors():
    result = cu.cross_validate(cars.x, cars.y, range(1, 6), k=392)
    published = [24.23151, 19.24821, 19.33498, 19.42443, 19.03321]
    assert result.errors == pytest.approx(published, abs=5e-6)
    assert (result.lowest, result.first_rise, result.one_standard_error) == (5, 2, 2)


@pytest.mark.parametrize("x", [[0, 1, 2, 3, 4, 5], [0, 0, 1, 1, 2, 2], [0, 1, 2, 3, 4, 1e4]])
@pytest.mark.parametrize("top", [2, 6])
def test_leave_one_out_equals_refitting(x, top):
    y = np.array([1, 4, 2, 8, 5, 7])
    result = cu.cross_validate(x, y, range(top + 1), k=6)
    for [row], errors in zip(cu.folds(6, 6), result.fold_errors, strict=True):
        fits = [cu.fit_polynomial(np.delete(x, row), np.delete(y, row), p) for p in result.degrees]
        assert_allclose(errors, [(fit.predict(x[row]) - y[row]) ** 2 for fit in fits], rtol=1e-6)


def test_sorted_rows_are_shuffled():
    order = np.argsort(cars.x)
    assert 18.5 < cu.cross_validate(cars.x[order], cars.y[order], [2]).errors[0] < 20.5


def test_exact_data_choose_the_true_degree():
    x = np.linspace(-3, 3, 40)
    assert cu.cross_validate(x, 1 + x**3, range(9)).lowest == 3


def test_the_three_rules():
    errors = [9, 5, 6, 2.2, 2, 3]
    assert (cu.lowest(errors), cu.first_rise(errors)) == (4, 1)
    assert cu.one_standard_error(errors, [9, 9, 9, 0, 0.3, 9]) == 3
    assert cu.first_rise([3, 2, 1]) == 2


@pytest.mark.parametrize("odd", [0.5, 1e6, -1e6, 0.1 + 0.2])
@pytest.mark.parametrize("values", [4, 30])
def test_five_folds_equal_refitting_when_one_row_is_unlike_the_rest(odd, values):
    rng = np.random.default_rng(0)
    x, y = np.r_[odd, rng.integers(values, size=39) * 0.3], rng.normal(size=40)
    result = cu.cross_validate(x, y, range(7))
    for rows, errors in zip(cu.folds(40), result.fold_errors, strict=True):
        fits = [cu.fit_polynomial(np.delete(x, rows), np.delete(y, rows), p) for p in range(7)]
        assert_allclose(errors, [cu.mse(y[rows], fit.predict(x[rows])) for fit in fits], rtol=1e-7)


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
@pytest.mark.parametrize("n", [20, 100])
def test_a_penalty_curve_on_many_inputs_equals_refitting(kind, n):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(n, 30)), rng.normal(size=n)
    result, rows = cu.cross_validate_penalty(x, y, 1, [0, 0.01, 0.3], kind=kind), cu.folds(n)[0]
    for penalty, error in zip(result.candidates, result.fold_errors[0], strict=True):
        fit = cu.fit_polynomial(np.delete(x, rows, 0), np.delete(y, rows), 1, **{kind: penalty})
        assert error == pytest.approx(cu.mse(y[rows], fit.predict(x[rows])))


@pytest.mark.filterwarnings("error")
def test_one_extreme_input_leaves_the_low_degrees_to_choose_from():
    x = np.append(np.linspace(0, 10, 59), 1e9)
    curve = cu.cross_validate(x, 2 * x + np.sin(9 * x), range(16))
    assert (curve.lowest, curve.one_standard_error) == (1, 1)
