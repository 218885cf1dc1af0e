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


def test_how_many_steps_are_enough(claims):
    X, y = cu.design_matrix([0, 1, 3]), np.array([1.0, 3, 2])
    (mu, vectors), best = np.linalg.eigh(X.T @ X / 3), cu.least_squares(X, y)
    alpha, kappa = 1 / (2 * mu[1]), mu[1] / mu[0]

    def run(start):
        descent = cu.gradient_descent(X, y, alpha, 5, start=start, stop=None)
        return (descent.path - best) @ vectors, descent.losses - cu.loss(X, y, best)

    c, excess = run([4, -1])
    where = {r"\mu_i": mu, r"\mu_{\max}": mu[1], "c_i": c[0], r"\alpha": alpha, r"\kappa": kappa}
    claims(excess=excess[0], part_factor=c[1] / c[0], where=where)
    _, slowest = run(best + vectors[:, 0])  # this start attains the bound
    assert excess[5] / excess[0] < slowest[5] / slowest[0]
    claims(excess_bound=slowest[5], where=where | {"t": 5, "E_0": slowest[0]})

    t, k, K = sp.symbols("t kappa K", positive=True)
    steps = sp.solveset(-2 * t / k + sp.log(K), t).args[0]
    assert sp.simplify(sp.exp(-2 * steps / k) - 1 / K) == 0
    assert sp.minimum(sp.exp(-t) - (1 - t), t, sp.Interval(0, 1)) == 0
    claims(enough_steps=float(steps.subs({k: kappa, K: 100})), where=where | {"K": 100})


def test_centring(claims):
    mean = sp.Symbol("m", real=True)
    X = sp.Matrix([[1, mean - 1], [1, mean + 1]])
    A = X.T * X / 2
    assert sp.expand(A) == sp.Matrix([[1, mean], [mean, 1 + mean**2]])
    a, b = A.eigenvals()
    assert sp.simplify(a / b + b / a - ((2 + mean**2) ** 2 - 2)) == 0
    a, b = float(a.subs(mean, 3)), float(b.subs(mean, 3))
    claims(centring=a / b + b / a, trace=a + b, determinant=a * b, where={r"\bar x": 3})
