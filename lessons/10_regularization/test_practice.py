"""The problems' keys by another route, and the derivations' algebra."""

import numpy as np
import pytest
import sympy as sp
from scipy import stats

import course_utils as cu

from . import practice


def test_ridge_line(draws):
    for given, answers in draws(practice.ridge_line):
        assert answers == pytest.approx(cu.ridge(cu.design_matrix(given.x), given.y, given.penalty))
        assert given.x.sum() == 0 and given.x.var() != 1 and 0 not in answers


def test_lasso_weight(draws):
    grid = np.arange(-400, 401) / 100

    def lowest(plain, penalty):
        return grid[np.argmin((grid - plain) ** 2 + penalty * abs(grid))]

    for given, (weight, limit) in draws(practice.lasso_weight):
        assert weight == pytest.approx(lowest(given.plain, given.penalty))
        assert lowest(given.plain, limit) == 0 != lowest(given.plain, limit - 0.02)
        assert weight != 0


def test_shrinkage_factors(draws):
    rng = np.random.default_rng(0)
    U, V = np.linalg.qr(rng.normal(size=(5, 3)))[0], np.linalg.qr(rng.normal(size=(3, 3)))[0]
    for given, answers in draws(practice.shrinkage_factors):
        X = U * np.sqrt(5 * given.mu) @ V.T
        solver = np.linalg.solve(X.T @ X + 5 * given.penalty * np.eye(3), X.T)
        weights = solver @ X @ V @ [1, 2, given.plain]
        assert answers == pytest.approx([V[:, 2] @ weights, np.trace(X @ solver)])
        assert given.m1 > given.m2 > given.m3 > 0


def test_prior_penalty(draws):
    rows = [(g.n, g.sigma, g.tau, *answers) for g, answers in draws(practice.prior_penalty)]
    n, sigma, tau, ridge, lasso = np.transpose(rows)

    def cost(distribution, scale, value):
        return distribution.logpdf(0, scale=scale) - distribution.logpdf(value, scale=scale)

    one_of_j = n * cost(stats.norm, sigma, 1)  # every residual grows from 0 to 1
    assert ridge * 3**2 == pytest.approx(cost(stats.norm, tau, 3) / one_of_j)
    assert lasso * 3 == pytest.approx(cost(stats.laplace, tau, 3) / one_of_j)
    assert np.all((sigma != 1) & (tau != 1) & ~np.isclose(ridge, lasso))


def test_the_best_penalty(claims):
    w, true, penalty, sigma = sp.symbols("w true penalty sigma", positive=True)
    x, noise = sp.Matrix([1, -1, 7, -7]) / 5, sp.Matrix(sp.symbols("e1:5"))
    r = true * x + noise - w * x
    (ridge,) = sp.solve((r.dot(r) / 4 + penalty * w**2).diff(w), w)
    bias = ridge.subs(dict.fromkeys(noise, 0)) - true
    variance = sigma**2 * sum(ridge.diff(e) ** 2 for e in noise)
    slope = sp.factor((bias**2 + variance).diff(penalty))
    assert sp.cancel(slope - 2 * (penalty * true**2 - sigma**2 / 4) / (1 + penalty) ** 3) == 0

    es = np.array([0.3, 0.5, -0.9, 0.2])
    at = dict(zip([true, penalty, sigma, *noise], [1.5, 0.3, 5, *es], strict=True))
    claims(
        ideal_penalty=float(sp.solve(slope, penalty)[0].subs(at)),
        noisy_ridge=float(ridge.subs(at)),
        weight_bias=float(bias.subs(at)),
        weight_variance=float(variance.subs(at)),
        weight_error=float((bias**2 + variance).subs(at)),
        weight_error_slope=float(slope.subs(at)),
        where={"w^*": 1.5, r"\lambda": 0.3, r"\sigma": 5, "n": 4}
        | {"x_i": np.array(x, dtype=float).ravel(), r"\varepsilon_i": es},
    )


def test_ridge_as_extra_rows(claims):
    penalty, D = sp.Symbol("penalty", positive=True), sp.diag(0, 1, 1)
    X = sp.Matrix(4, 3, sp.symbols("x:12"))
    stacked = X.col_join(sp.sqrt(4 * penalty) * D)
    assert sp.expand(stacked.T * stacked / 4 - X.T * X / 4 - penalty * D) == sp.zeros(3)

    rng, D = np.random.default_rng(0), np.diag([0, 1, 1])
    X, y, w = cu.design_matrix(rng.normal(size=(5, 2))), rng.normal(size=5), rng.normal(size=3)
    stacked, targets = np.vstack([X, 2 * D]), np.append(y, np.zeros(3))
    assert cu.least_squares(stacked, targets) == pytest.approx(cu.ridge(X, y, 0.8))
    claims(
        row_size=2.0,
        stacked_squares=np.sum((targets - stacked @ w) ** 2),
        stacked_gram=stacked.T @ stacked,
        stacked_right=stacked.T @ targets,
        where={"n": 5, "a": 2, r"\lambda": 0.8, "X": X, "D": D, r"\mathbf y": y}
        | {r"J(\mathbf w)": cu.mse(y, X @ w), "w_j": w[1:]},
    )
