"""The problems' keys by another route, and the derivations' algebra."""

from functools import cache
from itertools import product
from statistics import mean, pvariance

import numpy as np
import pytest
import sympy as sp

from . import practice


def test_shrunken_mean(draws):
    @cache
    def noise_means(n):  # of every data set whose noise terms are ±1
        return np.mean(list(product([-1, 1], repeat=n)), axis=1)

    for given, (bias, variance) in draws(practice.shrunken_mean):
        means = given.mu + given.sigma * noise_means(given.n)
        estimates = given.guess + given.c * (means - given.guess)
        assert [bias, variance] == pytest.approx([estimates.mean() - given.mu, estimates.var()])
        assert given.error == pytest.approx(np.mean((estimates - given.mu) ** 2))
        assert abs(bias) > 0.1


def test_parts_at_one_input(draws):
    for given, (squared, variance, total) in draws(practice.parts_at_one_input):
        targets = given.truth + given.sigma * np.array([[1], [-1]])
        assert total == pytest.approx(np.mean((targets - given.fits) ** 2))
        assert variance == pytest.approx(np.mean((given.fits - given.fits[:, None]) ** 2) / 2)
        assert squared == pytest.approx(np.mean((given.fits - given.truth) ** 2) - variance)
        assert min(squared, variance) > 0


def test_break_even(draws):
    @cache
    def variance(n, p):
        X = np.vander(np.linspace(-1, 1, n), p + 1)
        return np.sum((X @ np.linalg.pinv(X)) ** 2) / n

    for given, (n,) in draws(practice.break_even):
        extra = given.sigma**2 * (variance(n, given.high) - variance(n, given.low))
        assert extra == pytest.approx(given.squared)
        assert n > given.high + 1


def test_bootstrap_by_hand(draws):
    for given, (variance,) in draws(practice.bootstrap_by_hand):
        target = {1: int(given.y1), 2: int(given.y2), 3: int(given.y3)}
        samples = given.r1, given.r2, given.r3, given.r4
        assert variance == pytest.approx(pvariance(mean(map(target.get, s)) for s in samples))
        assert variance > 0
        assert any(len(set(sample)) == 2 for sample in samples)


def test_where_a_fitted_line_varies_most(claims):
    x, inputs = sp.Symbol("x", real=True), [0, 1, 3, 8, 9]
    X = sp.Matrix([[1, each] for each in inputs])
    shares = sp.Matrix([[1, x]]) * (X.T * X).inv() * X.T
    squares = shares.dot(shares)
    assert sp.solve(squares.diff(x)) == [sp.Rational(21, 5)]
    assert squares.subs(x, sp.Rational(21, 5)) == sp.Rational(1, 5)
    c = np.array(shares.subs(x, 7), dtype=float).ravel()
    where = {"x": 7, "x_i": np.array(inputs), r"\bar x": 4.2, "S": 5 * np.var(inputs)}
    claims(
        target_share=c,
        squared_shares=c @ c,
        line_variance=0.3**2 * c @ c,
        line_average=0.3**2 * float(sum(squares.subs(x, each) for each in inputs)) / 5,
        where=where | {"n": 5, r"\sigma": 0.3, "c_i": c},
    )


def test_how_many_rows_a_bootstrap_sample_contains(claims):
    samples, n = list(product(range(5), repeat=5)), sp.Symbol("n", positive=True)
    limit = float(sp.limit(1 - (1 - 1 / n) ** n, n, sp.oo))
    assert sp.limit(sp.log(1 - n) / n, n, 0) == -1
    claims(
        row_missing=np.mean([0 not in sample for sample in samples]),
        rows_present=np.mean([len(set(sample)) / 5 for sample in samples]),
        present_limit=limit,
        present_percent=100 * limit,
        where={"n": 5, "e": np.e},
    )
