"""The problems' keys by another route, and the derivations' algebra."""

import numpy as np
import pytest
import sympy as sp
from sklearn.model_selection import KFold

import course_utils as cu

from . import practice


def test_three_folds(draws):
    rounds = list(KFold(3).split(range(6)))
    for given, answers in draws(practice.three_folds):
        y = given.folds.ravel()
        errors = [np.mean((y[held] - y[rest].mean()) ** 2) for rest, held in rounds]
        assert answers == pytest.approx([errors[0], np.mean(errors)])
        assert min(errors) > 0 and len(set(given.fits)) == 3


def test_leave_one_out(draws):
    for given, (cv,) in draws(practice.leave_one_out):
        X = np.vander(given.x, 2)
        H = X @ np.linalg.pinv(X)
        residuals = (given.y - H @ given.y) / (1 - np.diag(H))
        assert cv == pytest.approx(np.mean(residuals**2))
        assert np.abs(residuals).min() > 0.5


def test_simplest_within(draws):
    for given, (standard_error, degree) in draws(practice.simplest_within):
        assert standard_error == pytest.approx(np.std(given.fold_errors, ddof=1) / 2)
        assert degree == 1 + cu.one_standard_error(given.errors, [standard_error] * 6)
        assert np.mean(given.fold_errors) == given.errors[given.best - 1] == min(given.errors)
        assert 1 < degree < given.best


def test_rows_and_fits(draws):
    for given, (seen, fits) in draws(practice.rows_and_fits):
        rows = np.arange(round(given.total * (1 - given.percent / 100)))
        sizes = [len(rest) for rest, _ in KFold(given.k).split(rows)]
        assert set(sizes) == {seen}
        assert fits == len([*sizes * len(range(given.highest + 1)), "refit"])


def expected_square(residual, targets):
    """Of a linear function of independent targets with one mean, and with variance 9."""
    assert sp.expand(residual.subs(dict.fromkeys(targets, sp.Symbol("mean")))) == 0
    return float(9 * sum(residual.diff(y) ** 2 for y in targets))


@pytest.mark.parametrize("k", [2, 3, 6])
def test_cross_validation_is_too_high(claims, k):
    *y, new = targets = sp.symbols("y0:7")
    losses = [
        expected_square(y[i] - sum(y[j] for j in rest) / len(rest), targets)
        for rest, held in KFold(k).split(y)
        for i in held
    ]
    refit, size = expected_square(new - sum(y) / 6, targets), 6 - 6 // k
    claims(
        expected_cv=np.mean(losses),
        loss_of_mean=losses[0],
        round_size=size,
        refit_error=refit,
        cv_excess=np.mean(losses) - refit,
        where={"n": 6, "k": k, "N": size, r"\sigma": 3},
    )


def test_the_size_of_a_leak(claims):
    y, values = sp.symbols("y0:5"), np.array([4, 1, 7, 2, 9])
    claims(
        leaky_cv=expected_square(y[0] - sum(y) / 5, y),
        leaky_residual=values[0] - values.mean(),
        where={"n": 5, r"\sigma": 3, "y_i": values[0], "y_j": values[1:]},
    )
