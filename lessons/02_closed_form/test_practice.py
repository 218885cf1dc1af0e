"""The problems' keys by another route, and the derivations' algebra."""

import numpy as np
import pytest
import sympy as sp

import course_utils as cu

from . import practice


def fitted(x, y):
    return np.polyval(np.polyfit(x, y, 1), x)


def test_three_points(draws):
    for given, answers in draws(practice.three_points):
        assert answers == pytest.approx(np.polyfit(given.x, given.y, 1)[::-1])
        assert np.all(np.abs(given.y - np.polyval(answers[::-1], given.x)) > 0.5)
        assert given.x.sum() > 0 and np.all(given.y % 1 == 0)


def test_missing_residuals(draws):
    for given, answers in draws(practice.missing_residuals):
        residuals = [given.r1, given.r2, *answers]
        assert fitted(given.x, residuals) == pytest.approx(np.zeros(4), abs=1e-9)
        assert 0 not in residuals and len(set(given.x)) == 4


def test_leverage(draws):
    for given, (h, rise) in draws(practice.leverage):
        raised = fitted(given.x, given.change * (given.x == given.own))[given.i]
        assert [h, rise] == pytest.approx([raised / given.change, raised])
        assert 0.21 < h < 0.999


def test_minimum_norm(draws):
    x = np.array([1, 2, 4])
    for given, answers in draws(practice.minimum_norm):
        X = np.column_stack([x, given.c * x])
        assert answers == pytest.approx(np.linalg.lstsq(X, given.slope * x)[0])
        assert abs(given.c) > 1


def test_the_offset(claims):
    w0, v = sp.Symbol("w0"), sp.Matrix(sp.symbols("v1 v2"))
    Z, y = sp.Matrix([[1, 0], [2, 3], [4, 1], [0, 2], [3, 3]]), sp.Matrix(sp.symbols("y1:6"))
    centre = sp.eye(5) - sp.ones(5) / 5
    r, centred = y - w0 * sp.ones(5, 1) - Z * v, centre * (y - Z * v)
    J = r.dot(r) / 5
    (offset,) = sp.solve(J.diff(w0), w0)
    lowest = J.subs(w0, offset)
    assert sp.expand(lowest - centred.dot(centred) / 5) == 0

    Z, targets, some = np.array(Z, dtype=float), np.array([1, 4, 2, 7, 3]), np.array([2, -1])
    at = dict(zip([w0, *v, *y], [0.5, *some, *targets], strict=True))
    best, Zc = cu.least_squares(cu.design_matrix(Z), targets), Z - Z.mean(axis=0)
    claims(
        offset_intercept=best[0],
        offset_side=Zc.T @ targets,
        offset_derivative=float(J.diff(w0).subs(at)),
        offset_loss=float(lowest.subs(at)),
        offset_gradient=np.array([float(lowest.diff(each).subs(at)) for each in v]),
        where={"Z_c": Zc, r"\mathbf y_c": targets - targets.mean(), "n": 5, "w_0": 0.5}
        | {r"\bar y": targets.mean(), r"\bar{\mathbf z}": Z.mean(axis=0)}
        | {r"\mathbf v": some, r"\hat{\mathbf v}": best[1:]},
    )


def test_splitting_the_variance(claims):
    X, y = sp.Matrix([[1, 0], [1, 1], [1, 3], [1, 7]]), sp.Matrix(sp.symbols("y1:5"))
    mean = sp.ones(4) * y / 4

    def left_over(X):
        fit = X * (X.T * X).inv() * X.T * y
        total, explained, rss = (v.dot(v) for v in (y - mean, fit - mean, y - fit))
        return sp.expand(total - explained - rss)

    assert left_over(X) == 0
    assert left_over(X[:, 1]) != 0

    y = np.array([1, 4, 2, 7])
    fit = fitted([0, 1, 3, 7], y)
    where = {"y_i": y, r"\bar y": y.mean(), r"\hat y_i": fit, "r_i": y - fit}
    claims(total_squares=4 * y.var(), where=where)
    claims(expanded_squares=4 * y.var(), where=where | {r"\hat y_i": y / 3, "r_i": y - y / 3})
