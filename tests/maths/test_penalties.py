import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import course_utils as cu

pytestmark = pytest.mark.filterwarnings("error")
rng = np.random.default_rng(0)
x = rng.normal(3, [1, 5], size=(50, 2))
y = x[:, 0] ** 2 - x[:, 1] + rng.normal(size=50)


def oracle(kind, penalty):
    if kind == "ridge":
        return Ridge(alpha=len(y) * penalty)
    return Lasso(alpha=penalty / 2, tol=1e-13, max_iter=100_000)


@pytest.mark.parametrize("kind", ["ridge", "lasso"])
@pytest.mark.parametrize("penalty", [0.01, 1, 1e4])
def test_penalties_match_scikit_learn(kind, penalty):
    plain = oracle(kind, penalty).fit(x, y)
    weights = getattr(cu, kind)(cu.design_matrix(x), y, penalty)
    assert_allclose(weights, [plain.intercept_, *plain.coef_], rtol=1e-7)

    steps = StandardScaler(), PolynomialFeatures(3, include_bias=False), StandardScaler()
    pipeline = make_pipeline(*steps, oracle(kind, penalty)).fit(x, y)
    model = cu.fit_polynomial(x, y, 3, **{kind: penalty})
    assert_allclose(model.weights[1:], pipeline[-1].coef_, rtol=1e-6)  # so zeros must be exact
    assert_allclose(model.predict(x + 1), pipeline.predict(x + 1), rtol=1e-7)
    assert_allclose(cu.polynomial_features(x, 3) @ model.coefficients, model.predict(x))


@pytest.mark.parametrize("solve", [cu.ridge, cu.lasso])
def test_no_penalty_and_many_targets(solve):
    X = cu.design_matrix(x)
    assert_allclose(solve(X, y, 0), cu.least_squares(X, y))
    assert_allclose(solve(X, np.c_[y, -y], 0.5), np.outer(solve(X, y, 0.5), [1, -1]))


@pytest.mark.parametrize("n", [1, 2, 6, 13, 100])
@pytest.mark.parametrize("penalty", [1e-6, 1e-4, 1e-2, 1])
def test_lasso_is_optimal_on_high_powers(n, penalty):
    rng = np.random.default_rng(n)
    x = rng.uniform(size=n)
    X, y = cu.StandardFeatures(x, 12)(x), np.sin(6 * x) + rng.normal(0, 0.3, n)
    assert_optimal(X, y, cu.lasso(X, y, penalty), penalty)


@settings(derandomize=True, deadline=None, max_examples=25, database=None)
@given(st.integers(2, 80), st.integers(1, 80), st.sampled_from([0, 1, 30]), st.integers(-5, 0))
def test_lasso_is_optimal_on_many_alike_inputs(n, d, shared, power):
    rng = np.random.default_rng(n)
    X = cu.design_matrix(rng.normal(size=(n, d)) + shared * rng.normal(size=(n, 1)))
    y = X[:, -1] + rng.normal(size=n)
    assert_optimal(X, y, cu.lasso(X, y, 10.0**power), 10.0**power)


@pytest.mark.parametrize("seed", range(10))
def test_lasso_on_raw_powers_of_timestamps_is_no_worse_than_the_mean(seed):
    rng = np.random.default_rng(seed)
    X, y = cu.polynomial_features(1.7e9 + rng.uniform(0, 1e5, 9), 12), rng.normal(size=9)
    assert cu.loss(X, y, cu.lasso(X, y, 0.01)) <= y.var()


@pytest.mark.parametrize(("n", "d"), [(30, 4), (4, 9), (4, 210), (1, 3)])
@pytest.mark.parametrize("shift", [0, 1e4])
@pytest.mark.parametrize("alike", [1, 1e-4])
def test_ridge_of_any_shape_matches_the_svd(n, d, shift, alike):
    rng = np.random.default_rng(0)
    x, y = shift + rng.normal(size=(n, 1)) + alike * rng.normal(size=(n, d)), rng.normal(size=n)
    expected = Ridge(alpha=n * 1e-6, solver="svd").fit(x, y)
    w = cu.ridge(cu.design_matrix(x), y, 1e-6)
    assert_allclose(w, [expected.intercept_, *expected.coef_], rtol=1e-4, atol=1e-6)


def assert_optimal(X, y, w, penalty):
    pull = -cu.gradient(X, y, w) / penalty
    assert abs(pull[0]) < 1e-4 and np.abs(pull).max() < 1 + 1e-4
    assert_allclose(pull[1:][w[1:] != 0], np.sign(w[1:][w[1:] != 0]), atol=1e-4)


def test_soft_threshold():
    assert cu.soft_threshold([-3, -1, 0.5, 2], 1).tolist() == [-2, 0, 0, 1]
    assert cu.soft_threshold(3, 1) == 2
