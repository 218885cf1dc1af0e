"""The problems' keys by another route, and the derivations' algebra."""

from functools import cache
from itertools import product

import numpy as np
import pytest
import sympy as sp

from . import practice

x, w0, w1, e1, e2 = sp.symbols("x w0 w1 e1 e2", real=True)
sigma, h = sp.symbols("sigma h", positive=True)


def over_x(expression):
    return sp.integrate(sp.expand(expression), (x, -1, 1)) / 2


def test_two_test_errors(draws):
    for given, answers in draws(practice.two_test_errors):
        fits = [np.polyfit([0, 2], [given.y1, given.y2], p) for p in (0, 1)]
        errors = [np.mean((np.polyval(fit, given.x) - given.y) ** 2) for fit in fits]
        assert answers == pytest.approx(errors)
        assert 0 < answers[given.winner] < answers[1 - given.winner]


def test_exact_error(draws):
    for given, (reducible, total) in draws(practice.exact_error):
        inputs = np.repeat([0, 1, 2], np.rint(10 * given.chances).astype(int))
        residuals = inputs**2 - given.w0 - given.w1 * inputs
        assert reducible == pytest.approx(np.mean(residuals**2))
        assert total == pytest.approx(np.mean((residuals + [[given.sigma], [-given.sigma]]) ** 2))
        assert 0 < reducible < total


def test_learning_curve(draws):
    @cache
    def noise_left(n, p):
        X = np.vander(np.linspace(-1, 1, n), p + 1)
        return np.sum((np.eye(n) - X @ np.linalg.pinv(X)) ** 2) / n

    for given, (variance, later) in draws(practice.learning_curve):
        assert variance * noise_left(given.n, given.p) == pytest.approx(given.now)
        assert variance * noise_left(given.more, given.p) == pytest.approx(later)
        assert 0 < given.now < later < variance


def test_magnified_noise(draws):
    for given, (change,) in draws(practice.magnified_noise):
        targets = np.array([3.0, -1, 4])
        both = targets, targets + given.noise * np.eye(3)[given.moved]
        old, new = (np.polyval(np.polyfit([0, 1, 2], y, 2), given.x) for y in both)
        assert change == pytest.approx(new - old)
        assert abs(change) > abs(given.noise)


def test_the_best_line_for_a_parabola(claims):
    square = (w0 + w1 * x - x**2) ** 2
    reducible = over_x(square)
    best = sp.solve([reducible.diff(w0), reducible.diff(w1)])
    assert best == {w0: sp.Rational(1, 3), w1: 0}
    assert [over_x(x**k) for k in (1, 2, 3, 4)] == [0, sp.Rational(1, 3), 0, sp.Rational(1, 5)]
    at = {w0: 0.7, w1: -1.3, x: 0.4}
    claims(
        even_moment=float(over_x(x**6)),
        fourth_moment=float(over_x(x**4)),
        least_reducible=float(reducible.subs(best)),
        multiplied_out=float(square.subs(at)),
        line_reducible=float(reducible.subs(at)),
        line_error=float(reducible.subs(at)) + 0.3**2,
        line_floor=float(reducible.subs(best)) + 0.3**2,
        where={"w_0": 0.7, "w_1": -1.3, "x": 0.4, "k": 6, r"\sigma": 0.3, r"\mathbb E[x^4]": 0.2},
    )


def test_no_training_error_and_any_generalization_error(claims):
    truth = w0 + w1 * x
    fit = sp.interpolate([(-h, truth.subs(x, -h) + e1), (h, truth.subs(x, h) + e2)], x)
    b, a = sp.Poly(sp.expand(fit - truth), x).all_coeffs()
    error = sigma**2 + over_x((fit - truth) ** 2)
    at = {h: 0.4, sigma: 0.3, e1: 0.2, e2: -0.7}

    def over_noise(quadratic):  # only the means and variances matter, so ±σ will do
        signs = product([sigma, -sigma], repeat=2)
        return sum(quadratic.subs({e1: one, e2: two}) for one, two in signs) / 4

    assert sp.limit(sp.expand(over_noise(error)), h, 0) == sp.oo

    def value(expression):
        return float(expression.subs(at))

    where = {"h": 0.4, r"\sigma": 0.3, r"\varepsilon_1": 0.2, r"\varepsilon_2": -0.7}
    claims(
        gap_intercept=value(a),
        gap_slope=value(b),
        one_fit_error=value(error),
        mean_a_squared=value(over_noise(a**2)),
        mean_b_squared=value(over_noise(b**2)),
        two_point_error=value(over_noise(error)),
        where=where | {"a": value(a), "b": value(b)},
    )
