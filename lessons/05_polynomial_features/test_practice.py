"""The problems' keys by another route, and the derivations' algebra."""

import itertools
from functools import cache

import numpy as np
import pytest
import sympy as sp

import course_utils as cu

from . import practice


def test_fit_a_square(draws):
    for given, answers in draws(practice.fit_a_square):
        slope, intercept = np.polyfit(given.x**2, given.y, 1)
        assert answers == pytest.approx([intercept, slope])
        assert len(set(given.x**2)) == 3
        assert cu.mse(given.y, intercept + slope * given.x**2) > 1


def test_interaction_slope(draws):
    for given, answers in draws(practice.interaction_slope):
        inputs = [[given.a + nudge, given.b] for nudge in (-1, 0, 1)]
        low, here, high = cu.polynomial_features(inputs, 2) @ given.w
        assert answers == pytest.approx([here, (high - low) / 2])
        assert all([*answers, *given.terms])


def test_count_terms(draws):
    @cache
    def counts(d, p):
        products = itertools.combinations_with_replacement
        terms = [term for degree in range(p + 1) for term in products(range(d), degree)]
        return [len(terms), sum(len(set(term)) < 2 for term in terms)]

    for given, answers in draws(practice.count_terms):
        assert answers == counts(given.d, given.p)
        assert answers[0] > answers[1] > given.d + 1


def test_standardized_prediction(draws):
    for given, (prediction,) in draws(practice.standardized_prediction):
        training = given.mean + np.sqrt(given.variance) * np.array([-1, 1])
        model = np.polynomial.Polynomial(given.w, domain=training)  # maps these inputs to ±1
        assert prediction == pytest.approx(model(given.x))
        assert abs(given.z) not in (0, 1)


def test_when_the_fit_is_unique(claims):
    p, x, roots = 3, sp.Symbol("x"), sp.symbols("c1:4")

    def design(inputs):
        return sp.Matrix([[value**j for j in range(p + 1)] for value in inputs])

    enough = min(k for k in range(1, 7) if design([*range(k)] * 2).rank() == p + 1)
    claims(enough_inputs=enough, where={"p": p})
    v = sp.Matrix(sp.Poly(sp.prod(x - c for c in roots), x).all_coeffs()[::-1])
    assert v[-1] == 1
    assert sp.expand(design(roots) * v).is_zero_matrix


def test_a_parabola_on_symmetric_inputs(claims):
    a, b = sp.symbols("a b")
    X = sp.Matrix([[1, x, x**2] for x in (-b, -a, 0, a, b)])
    m2, m4 = 2 * (a**2 + b**2) / 5, 2 * (a**4 + b**4) / 5
    assert sp.expand(X.T * X / 5 - sp.Matrix([[1, 0, m2], [0, m2, 0], [m2, 0, m4]])).is_zero_matrix
    X, targets = X.subs({a: 1, b: 3}), sp.Matrix([4, 1, -2, 3, 9])
    w0, w1, w2 = map(float, X.solve_least_squares(targets))
    intercept, slope = map(float, X[:, :2].solve_least_squares(targets))
    x, y = np.array(X[:, 1], dtype=float).ravel(), np.array(targets, dtype=float).ravel()
    where = {"x": x, "y": y, r"\bar y": y.mean(), r"\hat w_2": w2}
    where |= {"m_2": np.mean(x**2), "m_4": np.mean(x**4)}
    claims(symmetric_w0=w0, symmetric_w1=w1, symmetric_w2=w2, where=where)
    claims(fourth_moment=float(m4.subs({a: 1, b: 3})), where=where)
    claims(line_w0=intercept, line_w1=slope, intercept_change=w0 - intercept, where=where)


def test_shifting_an_interaction(claims):
    symbols = w0, w1, w2, w3, a, b, z1, z2 = sp.symbols("w_0:4 a b z_1 z_2")
    x1, x2 = z1 + a, z2 + b
    f = w0 + w1 * x1 + w2 * x2 + w3 * x1 * x2
    values = dict(zip(symbols, [2, 3, 5, 7, 11, 13, 17, 19], strict=True))
    weights = [sp.Poly(f, z1, z2).coeff_monomial(term) for term in (1, z1, z2, z1 * z2)]
    assert sp.expand(weights[1] - sp.diff(f, z1).subs(z2, 0)) == 0
    v0, v1, v2, v3 = (float(v.subs(values)) for v in weights)
    where = {symbol.name: value for symbol, value in values.items()}
    claims(
        shifted=float(f.subs(values)), shifted_product=float((x1 * x2).subs(values)), where=where
    )
    claims(shifted_v0=v0, shifted_v1=v1, shifted_v2=v2, shifted_v3=v3, where=where)
