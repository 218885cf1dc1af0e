import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import stats

import course_utils as cu

y, a, b = np.random.default_rng(0).normal(size=(3, 25))


@pytest.mark.parametrize(("n", "fraction", "m"), [(100, 0.2, 20), (3, 0.01, 1), (3, 0.99, 2)])
def test_split(n, fraction, m):
    train, test = cu.split(n, fraction)
    assert len(test) == m and sorted([*train, *test]) == list(range(n))


def test_intervals_match_scipy():
    single = stats.ttest_1samp((y - a) ** 2, 0).confidence_interval(0.9)
    assert cu.error_interval(y, a, 0.9) == pytest.approx((cu.mse(y, a), *single))
    paired = stats.ttest_rel((y - a) ** 2, (y - b) ** 2).confidence_interval()
    assert cu.paired_interval(y, a, b)[1:] == pytest.approx(tuple(paired))


@pytest.mark.parametrize(("m", "percent"), [(10, 86), (20, 89), (50, 92), (200, 94)])
def test_coverage_of_a_nominal_95_percent(m, percent):
    _, low, high = cu.mean_interval(np.random.default_rng(0).normal(size=(40_000, m)) ** 2)
    assert 100 * np.mean((low < 1) & (high > 1)) == pytest.approx(percent, abs=0.9)


def test_error_curves_equal_separate_fits_even_past_interpolation():
    train, test = cu.error_curves(a[:8], y[:8], a[8:], y[8:], 11)
    models = [cu.fit_polynomial(a[:8], y[:8], p) for p in range(12)]
    assert_allclose(train, [cu.mse(y[:8], m.predict(a[:8])) for m in models], atol=1e-12)
    assert_allclose(test, [cu.mse(y[8:], m.predict(a[8:])) for m in models], rtol=1e-6)
    assert (np.diff(train) <= 0).all()


def test_bias_and_variance_by_hand():
    assert_allclose(cu.bias_variance([[1, 0], [3, 0]], [0, 1]), [[2, 0], [4, 1], [1, 0]])


def test_variance_and_training_error_on_fixed_inputs():
    n, q, sigma = 20, 4, 0.5
    x = np.linspace(-1, 1, n)
    targets = x[:, None] ** 3 + np.random.default_rng(0).normal(0, sigma, (n, 20_000))
    predictions = cu.fit_polynomial(x, targets, q - 1).predict(x)
    _, bias_squared, variance = cu.bias_variance(predictions.T, x**3)
    assert bias_squared.max() < 1e-4
    assert variance.mean() == pytest.approx(sigma**2 * q / n, rel=0.02)
    assert np.mean((predictions - targets) ** 2) == pytest.approx(sigma**2 * (1 - q / n), rel=0.02)


@pytest.mark.parametrize("m", [2, 3, 4, 10, 41, 42, 100, 5_000, 300_000])
@pytest.mark.parametrize("confidence", [0.01, 0.5, 0.95, 0.9999])
def test_the_t_quantile_matches_scipy(m, confidence):
    values = np.arange(m) - (m - 1) / 2
    t = cu.mean_interval(values, confidence).high / stats.sem(values)
    assert t == pytest.approx(stats.t.ppf((1 + confidence) / 2, m - 1), rel=1e-9)


def test_the_lessons_maths_needs_numpy_alone():
    code = """
import sys
sys.modules.update(scipy=None, sklearn=None, pandas=None, matplotlib=None)
import course_utils as cu
x, y = range(8), [1, 4, 2, 8, 5, 7, 3, 6]
for penalty in [{}, {"ridge": 0.1}, {"lasso": 0.1}]:
    cu.error_interval(y, cu.fit_polynomial(x, y, 15, **penalty).predict(x))
"""
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(cu.__file__).parents[1])


def test_rmse_and_r_squared_agree_with_scikit_learn():
    from sklearn.metrics import r2_score, root_mean_squared_error

    y, guess = np.random.default_rng(0).normal(size=(2, 9))
    assert cu.rmse(y, guess[:, None]) == pytest.approx(root_mean_squared_error(y, guess))
    assert cu.r_squared(y, guess) == pytest.approx(r2_score(y, guess))
    assert cu.r_squared(y, y.mean()) == pytest.approx(0)
    with pytest.raises(ValueError, match="Every y is the same"):
        cu.r_squared([0.1, 0.1, 0.1], [1, 2, 3])
