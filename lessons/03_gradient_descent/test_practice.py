"""The problems' keys by another route, and the derivations' algebra."""

import numpy as np
import pytest
import sympy as sp

import course_utils as cu

from . import practice


def test_two_steps(draws):
    for given, answers in draws(practice.two_steps):
        run = cu.gradient_descent(given.x, given.y, given.alpha, 2, start=[given.start], stop=None)
        assert answers == pytest.approx(run.path[1:, 0])
        assert run.losses[2] < run.losses[1] - 1e-9 < run.losses[0]


def test_stable_rate(draws):
    for given, (limit,) in draws(practice.stable_rate):
        assert np.linalg.norm(np.eye(2) - 2 * limit * given.A, 2) == pytest.approx(1)
        assert limit > 0 < np.linalg.det(given.A)


def test_best_rate(draws):
    for given, (alpha, factor) in draws(practice.best_rate):
        rates = alpha * np.array([[1], [0.99], [1.01]])
        worst = np.abs(1 - 2 * rates * [given.small, given.large]).max(axis=1)
        assert worst.argmin() == 0
        assert worst[0] == pytest.approx(factor)


def test_the_line_search(claims):
    alpha, w = sp.Symbol("alpha"), sp.Matrix(sp.symbols("w0 w1"))
    X, y = sp.Matrix([[1, 0], [1, 1], [1, 3]]), sp.Matrix([1, 3, 2])

    def J(w):
        return (X * w - y).dot(X * w - y) / 3

    A, g = X.T * X / 3, sp.Matrix([J(w)]).jacobian(w).T
    along = sp.expand(J(w - alpha * g))
    assert sp.expand(along - (J(w) - alpha * g.dot(g) + alpha**2 * g.dot(A * g))) == 0
    best = -along.coeff(alpha, 1) / (2 * along.coeff(alpha, 2))
    after = g.subs(dict(zip(w, w - alpha * g, strict=True)), simultaneous=True)
    assert sp.cancel(after.dot(g).subs(alpha, best)) == 0

    def at(expression):
        return np.squeeze(np.array(expression.subs({w[0]: 2, w[1]: -1, alpha: 0.1}), dtype=float))

    where = {r"\mathbf g": at(g), "A": at(A), r"\alpha": 0.1, r"J(\mathbf w)": at(J(w))}
    claims(line_search=at(best), along_gradient=at(along), next_gradient=at(after), where=where)


def test_centring(claims):
    mean = sp.Symbol("m", real=True)
    X = sp.Matrix([[1, mean - 1], [1, mean + 1]])
    A = X.T * X / 2
    assert sp.expand(A) == sp.Matrix([[1, mean], [mean, 1 + mean**2]])
    a, b = A.eigenvals()
    assert sp.simplify(a / b + b / a - ((2 + mean**2) ** 2 - 2)) == 0
    a, b = float(a.subs(mean, 3)), float(b.subs(mean, 3))
    claims(centring=a / b + b / a, trace=a + b, determinant=a * b, where={r"\bar x": 3})
