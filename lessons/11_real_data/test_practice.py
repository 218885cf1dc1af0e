"""The problems' keys by another route, and the derivations' algebra."""

import numpy as np
import pytest
import sympy as sp
from scipy import stats
from sklearn.metrics import mean_absolute_error, r2_score, root_mean_squared_error

from . import practice


def columns(drawn, name):
    """One column for each draw, so that scikit-learn scores them all in one call."""
    return np.transpose([getattr(given, name) for given, _ in drawn])


def test_rmse_and_mae(draws):
    drawn = list(draws(practice.rmse_and_mae))
    both = columns(drawn, "targets"), columns(drawn, "predictions")
    rmse, mae = np.transpose([answers for _, answers in drawn])
    assert rmse == pytest.approx(root_mean_squared_error(*both, multioutput="raw_values"))
    assert mae == pytest.approx(mean_absolute_error(*both, multioutput="raw_values"))
    assert np.all(rmse > mae)


def test_held_out_r_squared(draws):
    drawn = list(draws(practice.held_out_r_squared))
    both = columns(drawn, "targets"), columns(drawn, "predictions")
    scores = np.ravel([answers for _, answers in drawn])
    assert scores == pytest.approx(r2_score(*both, multioutput="raw_values"))
    assert scores.all() and scores.min() < 0 < scores.max() < 1


def test_rmse_interval(draws):
    drawn = list(draws(practice.rmse_interval))
    mse, s, m = (columns(drawn, name) for name in ("mse", "s", "m"))
    low, high = np.transpose([answers for _, answers in drawn])
    law = stats.norm(mse, np.sqrt(s**2 / m))
    assert law.cdf(low**2) == pytest.approx(stats.norm.cdf(-2))
    assert law.sf(high**2) == pytest.approx(stats.norm.sf(2))
    assert low.min() > 0


def test_group_pattern(draws):
    species = np.eye(2)[[0, 0, 1, 1, 1]]
    for given, (constant, error) in draws(practice.group_pattern):
        constants, (squares,), *_ = np.linalg.lstsq(species, given.in_a + given.in_b)
        assert [constant, error] == pytest.approx([constants[1], squares / 5])
        assert constant < 0 < error < given.before


def test_how_far_apart_the_rmse_and_the_mae_can_be(claims):
    a = sp.symbols("a:3", nonnegative=True)
    mean, squares = sum(a) / 3, sum(each**2 for each in a)
    assert sp.expand(sum((each - mean) ** 2 for each in a) / 3 - (squares / 3 - mean**2)) == 0
    assert sp.expand(sum(a) ** 2 - squares).is_nonnegative

    def scores(r):
        rmse, mae = root_mean_squared_error(r, 0 * r), mean_absolute_error(r, 0 * r)
        return {r"\mathrm{RMSE}": rmse, r"\mathrm{MAE}": mae, "m": len(r)}

    r = np.array([1.0, -4, 2, 7, -3])
    claims(sum_of_squares=r @ r, square_of_sum=np.abs(r).sum() ** 2, where=scores(r))
    claims(size_variance=np.abs(r).var(), where=scores(r))
    lone = scores(np.array([0, 0, -3.0, 0, 0]))  # attains the upper bound
    claims(rmse_ceiling=lone[r"\mathrm{RMSE}"], where=lone)


def test_why_it_is_called_r_squared(claims):
    w, xx, yy, xy = sp.symbols("w xx yy xy", positive=True)
    left = (yy - 2 * w * xy + w**2 * xx).subs(w, xy / xx)
    assert sp.simplify(1 - left / yy - (xy / sp.sqrt(xx * yy)) ** 2) == 0

    x, y = np.array([0.0, 1, 3, 8]), np.array([2.0, -1, 4, 5])
    fit, sums = stats.linregress(x, y), 3 * np.cov(x, y)
    r = y - fit.intercept - fit.slope * x
    where = {"S_{xx}": sums[0, 0], "S_{yy}": sums[1, 1], "S_{xy}": sums[0, 1], r"\rho": fit.rvalue}
    where |= {"x_i": x, "y_i": y, r"\bar x": x.mean(), r"\bar y": y.mean(), r"\hat w_1": fit.slope}
    claims(correlation=fit.rvalue, centred_residual=r, left_over=r @ r, where=where)
    claims(line_r_squared=r2_score(y, y - r), where=where)
    claims(shifted_r_squared=r2_score([0, 2], [-1, 1]))
    assert np.corrcoef([-1, 1], [0, 2])[0, 1] == pytest.approx(1)
