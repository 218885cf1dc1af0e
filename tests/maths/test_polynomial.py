from fractions import Fraction
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import PolynomialFeatures

import course_utils as cu

pytestmark = pytest.mark.filterwarnings("error")
examples = settings(derandomize=True, deadline=None, max_examples=15, database=None)
seeds = st.integers(0, 10**6)
INPUTS = {
    "even": lambda rng, n: rng.uniform(size=n),
    "repeated": lambda rng, n: 2000 + 0.1 * rng.integers(0, 6, n),
    "skewed": lambda rng, n: rng.lognormal(0, 3, n),
    "outliers": lambda rng, n: np.r_[rng.normal(size=n - 2), 1e4, -1e6],
    "two inputs": lambda rng, n: rng.lognormal(size=(n, 2)),
    "collinear": lambda rng, n: np.outer(rng.normal(size=n), [1, 3.3]) + [0, 2000],
    "two with an outlier": lambda rng, n: np.r_[rng.normal(size=(n - 1, 2)), [[1e3, -2e3]]],
}


def training_error(x, y, degree):
    return cu.mse(y, cu.fit_polynomial(x, y, degree).predict(x))


@pytest.mark.parametrize(("d", "degree"), [(1, 0), (1, 6), (2, 2), (4, 3)])
def test_features_match_scikit_learn(d, degree):
    x = np.random.default_rng(0).normal(size=(7, d))
    expected = PolynomialFeatures(degree).fit_transform(x)
    assert_allclose(cu.polynomial_features(x, degree), expected)
    assert cu.count_features(d, degree) == expected.shape[1]


def test_integer_powers_do_not_wrap():
    assert cu.polynomial_features([2020], 6)[0, -1] == pytest.approx(2020**6)


@pytest.mark.parametrize("targets", [1, 3])
def test_several_inputs_and_blocks_match_scikit_learn(targets):
    rng = np.random.default_rng(0)
    x, y = rng.normal(size=(9000, 3)), rng.normal(size=(9000, targets)).squeeze()
    features = PolynomialFeatures(3).fit_transform(x)
    oracle = LinearRegression(fit_intercept=False, tol=0).fit(features, y)
    model = cu.fit_polynomial(x, y, 3)
    assert_allclose(model.coefficients, oracle.coef_.T, atol=1e-12)
    assert_allclose(model.predict(x), oracle.predict(features), atol=1e-12)
    assert_allclose(model.features(x) @ model.weights, model.predict(x), atol=1e-12)


@pytest.mark.parametrize(
    ("x", "degree"),
    [
        (np.arange(1990, 2021), 10),
        (1.7e9 + 86400 * np.arange(31), 8),
        (np.linspace(-9, -3, 31), 10),
        (np.geomspace(1e-9, 1e-3, 31), 7),
    ],
)
def test_ill_conditioned_coefficients_match_exact_arithmetic(x, degree, exact_least_squares):
    y = np.random.default_rng(0).normal(size=31)
    exact = exact_least_squares(
        [[Fraction(v) ** k for k in range(degree + 1)] for v in x.tolist()], y
    )
    assert_allclose(cu.fit_polynomial(x, y, degree).coefficients, exact, rtol=1e-9)


def test_cars():
    cars = cu.cars()
    errors = [training_error(cars.x, cars.y, p) for p in (2, 5, 10)]
    assert errors == pytest.approx([18.9848, 18.4270, 18.0095], abs=5e-5)


def test_eleven_points_are_interpolated():
    assert training_error(np.arange(11), np.random.default_rng(0).normal(size=11), 10) < 1e-26


def test_coefficients_are_of_raw_powers():
    model = cu.fit_polynomial([10, 20, 30], [21, 41, 61], 2)
    assert model.coefficients == pytest.approx([1, 2, 0])
    assert model.formula() == "1 + 2*x"
    assert model.predict(40) == pytest.approx(81)


@pytest.mark.parametrize("degree", [0, 3, 10])
@pytest.mark.parametrize("kind", ["years", "even", "skewed", "outliers"])
def test_formula_reproduces_the_curve(kind, degree):
    rng = np.random.default_rng(0)
    x = np.arange(1990.0, 2020) if kind == "years" else INPUTS[kind](rng, 30)
    model = cu.fit_polynomial(x, rng.normal(size=30), degree)
    assert_allclose(eval(model.formula("t"), {"t": x}), model.predict(x), atol=1e-5)


def test_formula_of_two_inputs():
    a, b = np.random.default_rng(0).normal(size=(2, 20))
    assert cu.fit_polynomial(np.c_[a, b], a * b - 3, 2).formula() == "-3 + 1*x1*x2"


@pytest.mark.parametrize(
    ("x", "degree", "rank"),
    [
        ([1, 2, 4, 7], 7, 4),
        ([1, 1, 2, 2], 3, 2),
        ([0.3, 0.1 + 0.2, 1, 2], 3, 3),
        ([5, 5, 5, 5], 2, 1),
        ([[1, 7], [2, 7], [3, 7], [5, 7]], 1, 2),
        ([[1, 2], [2, 4], [3, 6], [5, 10]], 2, 3),
    ],
)
def test_undetermined_fits_have_the_smallest_weights(x, degree, rank):
    y = np.array([1.0, 3, 2, 6])
    model = cu.fit_polynomial(x, y, degree)
    assert (model.rank, model.determined) == (rank, False)
    smallest = np.linalg.pinv(model.features(x)[:, 1:], 1e-10) @ (y - 3)
    assert_allclose(model.weights, [3, *smallest], atol=1e-9)


@pytest.mark.parametrize("kind", INPUTS)
@examples
@given(seeds, st.integers(3, 60))
def test_training_error_never_rises(kind, seed, n):
    rng = np.random.default_rng(seed)
    x, y = INPUTS[kind](rng, n), rng.normal(size=n)
    errors = [training_error(x, y, p) for p in range(16 if x.ndim == 1 else 6)]
    assert np.diff(errors).max() < (1e-12 if x.ndim == 1 else 1e-6)


@pytest.mark.parametrize("penalty", [{}, {"ridge": 0.01}, {"lasso": 0.01}])
@examples
@given(seeds, st.integers(0, 10), st.sampled_from([0, 2000, 1.7e9]), st.integers(-30, 30))
def test_shift_scale_and_order_change_nothing(penalty, seed, degree, shift, power):
    rng = np.random.default_rng(seed)
    x, y, order = rng.integers(0, 60, 25), rng.normal(size=25), rng.permutation(25)
    model = cu.fit_polynomial(x, y, degree, **penalty)
    moved = cu.fit_polynomial((x[order] + shift) * -(2.0**power), y[order], degree, **penalty)
    new = x + 0.5
    assert_allclose(moved.predict((new + shift) * -(2.0**power)), model.predict(new), atol=1e-6)


def test_a_fit_goes_through_the_taught_steps(monkeypatch):
    calls = {}
    for name in ("polynomial_features", "least_squares"):
        calls[name] = Mock(wraps=getattr(cu, name))
        monkeypatch.setattr(cu.maths.polynomial, name, calls[name])
    cu.fit_polynomial([1, 2, 3], [1, 4, 9], 2).predict(4)
    assert [call.call_count for call in calls.values()] == [2, 1]


@pytest.mark.parametrize("x", [[1, 2, 3], np.arange(2000, 2020)])
def test_a_constant_has_a_plain_formula(x):
    assert cu.fit_polynomial(x, np.full(len(x), 5), 2).formula() == "5"


@pytest.mark.parametrize(("d", "degree"), [(300, 1), (22, 2)])
def test_hundreds_of_open_weights_are_the_smallest(d, degree):
    rng = np.random.default_rng(0)
    x, y = rng.normal(5, 2, size=(8, d)), rng.normal(size=8)
    model = cu.fit_polynomial(x, y, degree)
    smallest = np.linalg.pinv(model.features(x)[:, 1:], 1e-10) @ (y - y.mean())
    assert_allclose(model.weights, [y.mean(), *smallest], atol=1e-9)
    assert_allclose(cu.polynomial_features(x, degree) @ model.coefficients, y, atol=1e-9)


@pytest.mark.parametrize("kind", INPUTS)
@settings(examples, max_examples=6)
@given(seeds, st.integers(3, 30), st.integers(0, 6))
def test_many_data_sets_at_once_equal_one_at_a_time(kind, seed, n, degree):
    rng = np.random.default_rng(seed)
    xs, ys = np.array([INPUTS[kind](rng, n) for _ in range(3)]), rng.normal(size=(3, n))
    fits, new = cu.fit_polynomials(xs, ys, degree), xs[0]
    lower = degree // 2
    alone = [
        [cu.fit_polynomial(x, y, p).predict(new) for x, y in zip(xs, ys, strict=True)]
        for p in (lower, degree)
    ]
    assert_allclose(fits.predict(new, lower), alone[0], rtol=1e-6, atol=1e-6)
    assert_allclose(fits.predict(new, [lower, degree]), alone, rtol=1e-6, atol=1e-6)
    assert_allclose(fits.predict(new), alone[1], rtol=1e-6, atol=1e-6)
