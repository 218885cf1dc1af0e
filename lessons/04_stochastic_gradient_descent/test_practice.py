"""The problems' keys by another route, and the derivations' algebra."""

import numpy as np
import pytest
import sympy as sp
from scipy.linalg import solve_discrete_lyapunov
from scipy.optimize import brentq

import course_utils as cu

from . import practice


def test_batch_step(draws):
    for given, answers in draws(practice.batch_step):
        rows = [given.i - 1, given.j - 1]
        X, y = cu.design_matrix(given.x[rows]), given.y[rows]
        assert answers == pytest.approx(given.w - given.alpha * cu.gradient(X, y, given.w))
        assert given.i != given.j
        assert np.all(X @ given.w != y)
        assert np.all(answers != given.w)


def test_count_steps(draws):
    for given, (steps,) in draws(practice.count_steps):
        assert steps == sum(len(range(0, given.n, given.B)) for _ in range(given.epochs))
        assert given.n % given.B


def test_gradient_variance(draws):
    for given, answers in draws(practice.gradient_variance):
        values = np.array(given.gradients, dtype=int)
        chances = np.ones(1)  # of each sum of B draws
        for _ in range(given.B):
            chances = np.convolve(chances, np.bincount(values - values.min()) / len(values))
        g = values.min() + np.arange(len(chances)) / given.B
        assert answers == pytest.approx([chances @ g, chances @ (g - chances @ g) ** 2])
        assert all(answers)


def test_decay_constant(draws):
    for given, answers in draws(practice.decay_constant):
        C = brentq(lambda C, g=given: g.first * C / (C + g.t) - g.rate, 1, 1000)
        assert answers == pytest.approx([C, given.first * C / (C + given.later_t)])
        assert given.later_t > given.t != answers[0]


def test_steady_state(draws):
    def variance(alpha, B, mu=1e-3):
        return solve_discrete_lyapunov([[1 - 2 * alpha * mu]], [[alpha**2 / B]]).item()

    for given, (excess,) in draws(practice.steady_state):
        ratio = variance(given.new_alpha, given.new_B) / variance(given.alpha, given.B)
        assert excess == pytest.approx(given.excess * ratio, rel=1e-3)
        assert excess < given.excess


def test_one_step_on_one_example(claims):
    alpha, y = sp.symbols("alpha y")
    w, x = sp.Matrix(sp.symbols("w0 w1")), sp.Matrix(sp.symbols("x0 x1"))
    r = y - w.dot(x)
    gradient = sp.Matrix([r**2]).jacobian(w).T
    step = w - alpha * gradient
    after = y - step.dot(x)
    assert sp.expand(after - (1 - 2 * alpha * x.dot(x)) * r) == 0
    values = dict(zip([*w, *x, y], [2, -1, 1, 3, 4], strict=True))

    def at(expression):
        return np.squeeze(np.array(expression.subs(values | {alpha: 0.03}), dtype=float))

    (exact,) = sp.solve(after.subs(values), alpha)
    zero, limit = sorted(sp.solve((after**2 - r**2).subs(values), alpha))
    assert zero == 0 < exact < limit
    where = {r"\mathbf w": at(w), r"\mathbf x": at(x), "y": at(y), "r": at(r), r"\alpha": 0.03}
    claims(own_gradient=at(gradient), own_step=at(step), own_residual=at(after), where=where)
    claims(exact_fit=float(exact), own_limit=float(limit), where=where)


def test_sgd_computes_a_mean(claims):
    t, w = sp.Symbol("t", integer=True, nonnegative=True), sp.Symbol("w")
    targets, rate, path = sp.symbols("y1:6"), 1 / (2 * (t + 1)), [w]
    for k, y in enumerate(targets):
        path.append(path[-1] - rate.subs(t, k) * sp.diff((w - y) ** 2, w).subs(w, path[-1]))
        assert sp.expand(path[-1] - sum(targets[: k + 1]) / (k + 1)) == 0
    assert not sp.Sum(rate, (t, 0, sp.oo)).is_convergent()
    assert sp.Sum(rate**2, (t, 0, sp.oo)).is_convergent()
    values = dict(zip(targets, [3, 1, 4, 1, 5], strict=True))
    before, after = (float(sp.expand(each).subs(values)) for each in path[4:])
    variance = sum(float(sp.diff(path[4], y)) ** 2 * 3**2 for y in targets)
    where = {"t": 4, "w_t": before, "y_{t+1}": 5, r"\sigma": 3}
    claims(mean_rate=float(rate.subs(t, 4)), mean_update=after, mean_variance=variance, where=where)
