"""The problems' keys by another route, and the derivations' algebra."""

from functools import cache

import numpy as np
import pytest
import sympy as sp
from sklearn.impute import SimpleImputer

import course_utils as cu

from . import practice


@cache
def ranks(d, a, b):
    """The independent columns, when every level keeps its indicator."""
    rng = np.random.default_rng(0)
    x, district = rng.normal(size=(40 * a, d)), np.eye(a)[np.arange(40 * a) % a]
    plain = cu.design_matrix(np.hstack([x, district, np.eye(b)[rng.integers(b, size=len(x))]]))
    full = np.hstack([plain, *(x * z[:, None] for z in district.T)])
    return [np.linalg.matrix_rank(plain), np.linalg.matrix_rank(full)]


def test_count_weights(draws):
    for given, answers in draws(practice.count_weights):
        assert answers == ranks(given.d, given.a, given.b)


def test_read_interaction(draws):
    for given, answers in draws(practice.read_interaction):
        rows = [[1, x, z, x * z] for x, z in [(given.x, 0), (given.x, 1), (given.x + 1, 1)]]
        a, b, further = np.array(rows) @ [given.w0, given.w1, given.w2, given.w3]
        assert answers == pytest.approx([further - b, b - a])
        assert 0 not in answers


def test_change_baseline(draws):
    for given, answers in draws(practice.change_baseline):
        y = cu.design_matrix(np.eye(3)[:, [1, 2]]) @ [given.w0, given.b, given.c]
        assert answers == pytest.approx(np.linalg.solve(cu.design_matrix(np.eye(3)[:, [0, 2]]), y))
        assert len(set(y)) == 3


def test_leave_out(draws):
    x1, off_the_line = np.array([-1, 0, 1]), np.array([1, -2, 1])
    for given, (slope,) in draws(practice.leave_out):
        y = given.w0 + given.w1 * x1 + given.w2 * (given.a + given.c * x1 + off_the_line)
        assert slope == pytest.approx(np.polyfit(x1, y, 1)[0])
        assert slope not in (0, given.w1)


def test_impute_and_predict(draws):
    drawn = list(draws(practice.impute_and_predict))
    columns = np.transpose([given.train for given, _ in drawn])
    medians = SimpleImputer(strategy="median").fit(columns).statistics_
    for (given, answers), median in zip(drawn, medians, strict=True):
        assert answers == pytest.approx([median, np.polyval([given.w1, given.w0], median)])
        assert median != np.median(given.train + given.test)


def test_the_means_of_the_levels(claims):
    y, c = sp.Matrix(sp.symbols("y:6")), sp.Symbol("c")
    X = sp.Matrix([[1, 0, 0]] * 2 + [[1, 1, 0]] * 3 + [[1, 0, 1]])
    w, means = (X.T * X).inv() * X.T * y, [sum(y[:2]) / 2, sum(y[2:5]) / 3, y[5]]
    assert list(sp.expand(w)) == [means[0], means[1] - means[0], means[2] - means[0]]
    slope = sp.diff(sum((each - c) ** 2 for each in y[2:5]), c)
    values = dict(zip([*y, c], [1, 4, 2, 8, 11, 5, 3], strict=True))
    w0, w1, slope = (float(each.subs(values)) for each in (w[0], w[1], slope))
    where = {r"\bar y_1": 2.5, r"\bar y_k": 7, "n_k": 3, "c_k": 3}
    claims(first_mean=w0, mean_difference=w1, part_slope=slope, where=where)


def test_an_input_left_out(claims):
    x1, x2 = sp.Matrix([-2, -1, 0, 3]), sp.Matrix([-1, -2, 2, 1])
    y, X = sp.Matrix(sp.symbols("y:4")), x1.row_join(x2)
    w, c = (X.T * X).inv() * X.T * y, x1.dot(x2) / x1.dot(x1)
    assert sp.expand(x1.dot(y) / x1.dot(x1) - w[0] - c * w[1]) == 0
    (x1, x2), y = np.array(X.T, dtype=float), np.array([3, -4, 2, -1])
    w1, w2 = np.linalg.lstsq(np.column_stack([x1, x2]), y)[0]
    where = {r"\hat w_1": w1, r"\hat w_2": w2, "c": float(c), r"\mathbf x_1": x1}
    slopes = np.polyfit(x1, np.column_stack([y, x2]), 1)[0]
    claims(alone=slopes[0], between=slopes[1], dotted=x1 @ y, where=where | {r"\mathbf x_2": x2})


def test_mean_imputation(claims):
    def variance(values):
        return sum((x - sum(values) / len(values)) ** 2 for x in values) / len(values)

    known = list(sp.symbols("x:3"))
    assert sp.expand(variance(known + [sum(known) / 3] * 2) - 3 * variance(known) / 5) == 0
    column = np.array([1, np.nan, 4, 10, np.nan])
    filled = SimpleImputer().fit_transform(column[:, None])
    where = {"n": 5, "g": 2, "v": np.nanvar(column), r"\bar x": np.nanmean(column)}
    claims(shrunk=filled.var(), same_mean=filled.mean(), where=where)
