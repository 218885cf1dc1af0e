"""The claims of lesson 10, each against what the code computes."""

import re

import numpy as np
import pytest
from numpy.polynomial.legendre import legvander
from scipy import optimize, stats
from sklearn.linear_model import Lasso, Ridge

import course_utils as cu
from course_utils.explore.resampling import SPREAD

from . import exercises
from .explorers.weights import COLUMNS

WAVE, cars = cu.WAVE, cu.cars(COLUMNS)
X, y = cu.design_matrix(cu.standardize(cars.x)), cars.y


def numbers(text):
    return [float(n) for n in re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-"))]


def wave(n, seed=0):
    data = WAVE.sample(n, seed=seed)
    return data.x, data.y


def exact(penalty, degree=12):
    """Bias² and variance from the linear map that takes targets to predictions. No simulation."""
    x = WAVE.grid(15)
    smoother = cu.fit_polynomial(x, np.eye(15), degree, penalty).predict(SPREAD)
    bias = smoother @ WAVE.truth(x) - WAVE.truth(SPREAD)
    return np.mean(bias**2), 0.09 * np.mean(np.sum(smoother**2, axis=1))


def test_a_penalty_tames_the_curve(key):
    assert 100 < abs(cu.fit_polynomial(*wave(15), 12).weights).max() < 1000
    x, Y = WAVE.samples(50, 15)
    models = [cu.fit_polynomial(x, Y, 12, penalty) for penalty in (0, 1e-6, 1e-3, 1e-2, 100)]
    largest = np.array([abs(model.weights).max(axis=0) for model in models])
    train = np.array([np.mean((model.predict(x) - Y) ** 2, axis=0) for model in models])
    new = np.array([np.mean((m.predict(SPREAD).T - WAVE.truth(SPREAD)) ** 2, 1) for m in models])
    assert np.all(largest[1] < largest[0])
    assert np.all(np.diff(train, axis=0) > 0)
    assert key("lowest training error").startswith("The smallest")
    assert np.mean(new[2:4].max(axis=0) < new[[0, 4]].min(axis=0)) > 0.9
    assert abs(models[-1].predict(SPREAD) - Y.mean(axis=0)).max() < 0.05
    assert key("without limit") == "The mean of the targets"


def test_the_bars_count_the_solvers_zeros():
    explorer = cu.explore.shrinkage()
    assert "none of the 12" in explorer.preset("Too much").caption
    for seed in range(5):
        x, targets = wave(15, seed)
        zeros = np.sum(cu.lasso(cu.StandardFeatures(x, 12)(x), targets, 0.02)[1:] == 0)
        assert zeros >= 5
        assert f"{zeros} of the 12" in explorer.preset("Lasso").set(seed=seed).caption


def test_ridge_shrinks_each_axis_by_its_factor():
    mu, axes = np.linalg.eigh(X[:, 1:].T @ X[:, 1:] / len(y))
    w, plain = exercises.ridge_weights(X, y, 0.3), cu.least_squares(X, y)
    assert w[1:] @ axes == pytest.approx(mu / (mu + 0.3) * (plain[1:] @ axes))
    assert w[0] == pytest.approx(y.mean())
    assert exercises.ridge_gradient(X, y, w, 0.3) == pytest.approx(0, abs=1e-9)


def test_the_factors_count_the_freedom_left(says):
    x = WAVE.grid(15)
    own_pull = np.trace(cu.fit_polynomial(x, np.eye(15), 12, 0.005).predict(x))
    says(f"add up to {own_pull - 1:.1f}")  # the intercept counts for 1


def test_the_trade_and_the_target(says):
    explorer = cu.explore.penalty_parts()
    penalties = np.array(explorer.specs["penalty"].values)
    bias, variance = np.transpose([exact(penalty) for penalty in penalties])
    assert np.all(np.diff(variance) < 0)
    assert np.all(np.diff(bias) > -1e-6)
    total = 0.09 + bias + variance
    says(f"expected error of about {0.09 + sum(exact(0)):.2f}")
    says(f"it has {total.min():.2f}, not far from the {0.09 + sum(exact(0, 3)):.2f}")
    says(f"It is {penalties[variance > bias].max():g}, and")
    says(f"near {penalties[total.argmin()]:g}.")
    for penalty, expected in zip(penalties[::4], total[::4], strict=True):
        shown = numbers(explorer.set(penalty=penalty).caption)[-2:]
        assert shown == pytest.approx([expected] * 2, rel=0.06)


def test_the_diamond_is_touched_on_an_edge_and_then_a_corner():
    explorer = cu.explore.disc_and_diamond()
    assert "corner" in explorer.caption
    assert "edge" in explorer.preset("Gentle").caption
    corners = []
    for reach in explorer.specs["reach"].values[::4]:
        found = numbers(explorer.set(reach=reach).caption)
        assert [np.hypot(*found[:2]), found[4] - found[3]] == pytest.approx([reach] * 2, abs=0.11)
        assert found[1] > 0
        corners.append("corner" in explorer.caption)
    assert corners == sorted(corners, reverse=True)


def test_one_weight_against_a_search(key):
    explorer, w = cu.explore.one_weight(), np.linspace(-2, 2, 4001)
    for kind, power in [("Lasso", 1), ("Ridge", 2)]:
        for plain in (-1.5, 0.4, 0.9):
            best = w[np.argmin((w - plain) ** 2 + abs(w) ** power)]
            caption = explorer.set(plain=plain, penalty=1, kind=kind).caption
            assert numbers(caption)[-1] == pytest.approx(best, abs=0.005)
    ridge, lasso = (w[np.argmin((w - 0.4) ** 2 + abs(w) ** power)] for power in (2, 1))
    assert key("weight 0.4") == f"Ridge {ridge:.1f}, lasso {lasso:.0f}"


def test_the_lessons_loop_solves_the_lasso(lesson):
    (cell,) = [cell.source for cell in lesson.cells() if "unexplained =" in cell.source]
    names = {"np": np, "cu": cu}
    exec(cell, names)
    assert names["w"] == pytest.approx(cu.lasso(X, y, 2)[1:], abs=1e-4)


def test_the_paths(key):
    size = [0, 2, 3, 4]
    assert np.ptp(cu.ridge(X, y, 5)[1:][size]) < 0.15 < 6 < np.ptp(cu.ridge(X, y, 0)[1:][size])
    paths = np.array([cu.ridge(X, y, penalty)[1:] for penalty in np.logspace(-3, 2, 11)])
    assert np.all(np.diff(np.sum(paths**2, axis=1)) < 0)
    assert abs(paths[:, 2]).max() > 10 * abs(paths[0, 2])
    assert np.flatnonzero(cu.lasso(X, y, 5)[1:]).tolist() == [0, 1]
    assert "lasso keeps 2" in cu.explore.weight_paths().preset("Two left").caption
    assert np.corrcoef(cars.x[:, 3], y)[0, 1] < -0.8
    assert key("displacement").startswith("It adds too little")


@pytest.mark.parametrize(
    ("prior", "solve", "penalty", "formula"),
    [
        (stats.norm, cu.ridge, 3**2 / (20 * 0.5**2), r"\sigma^2 / (n\tau^2)"),
        (stats.laplace, cu.lasso, 2 * 3**2 / (20 * 0.5), r"2\sigma^2 / (n\tau)"),
    ],
)
def test_the_most_probable_weights_are_the_penalised_ones(says, prior, solve, penalty, formula):
    design, targets = X[::20, :3], y[::20]

    def surprise(w):
        return -stats.norm.logpdf(targets, design @ w, 3).sum() - prior.logpdf(w[1:], 0, 0.5).sum()

    best = optimize.minimize(surprise, cu.least_squares(design, targets), method="Nelder-Mead").x
    assert solve(design, targets, penalty) == pytest.approx(best, abs=2e-3)
    says(f"$\\lambda = {formula}$")


def test_twice_the_data_halves_the_penalty(key):
    def most_probable(design, targets):  # for σ = τ = 1
        return np.linalg.solve(design.T @ design + np.diag([0] + 6 * [1]), design.T @ targets)

    doubled = np.vstack([X, X]), np.tile(y, 2)
    assert most_probable(X, y) == pytest.approx(cu.ridge(X, y, 1 / len(y)))
    assert most_probable(*doubled) == pytest.approx(cu.ridge(*doubled, 0.5 / len(y)))
    assert key("twice the data") == "It halves"


def test_larger_units_escape_the_penalty(key):
    km, metres = (cu.ridge(X[:, :2] * [1, unit], y, 1)[1] * unit for unit in (1, 1000))
    assert metres == pytest.approx(2 * km, rel=1e-4)
    assert key("kilometres").startswith("It is held back much less")


def test_the_chosen_penalty_varies_and_usually_does_well():
    chosen, errors = [], []
    for seed in range(12):
        data = wave(30, seed)
        chosen.append(cu.cross_validate_penalty(*data, 12, np.logspace(-6, 2, 17)).lowest)
        fit = cu.fit_polynomial(*data, 12, chosen[-1]).predict(SPREAD)
        errors.append(cu.mse(WAVE.truth(SPREAD), fit))
    assert max(chosen) > 10 * min(chosen)
    assert np.median(errors) < 0.09 / 2


@pytest.mark.parametrize("seed", range(3))
def test_ridge_rescues_a_cubic_in_six_inputs(says, seed):
    train, test = (cars.take(rows) for rows in cu.split(392, 292 / 392, seed))
    best = cu.cross_validate_penalty(train.x, train.y, 3, np.logspace(-4, 2, 13)).lowest
    plain, tamed = (cu.fit_polynomial(train.x, train.y, 3, penalty) for penalty in (0, best))
    assert cu.mse(test.y, plain.predict(test.x)) > 5 * y.var()
    assert cu.mse(test.y, tamed.predict(test.x)) < y.var() / 4
    says(f"has {len(plain.weights)} weights. We give it only {len(train)} cars")
    says(f"an error of about {round(y.var(), -1):.0f}")


def test_the_conversion_to_scikit_learn():
    assert Ridge(len(y) * 0.3).fit(X[:, 1:], y).coef_ == pytest.approx(cu.ridge(X, y, 0.3)[1:])
    lasso = Lasso(0.3 / 2, tol=1e-10).fit(X[:, 1:], y)
    assert lasso.coef_ == pytest.approx(cu.lasso(X, y, 0.3)[1:], abs=1e-5)


@pytest.mark.parametrize("steps", [10, 100, 1000])
def test_stopping_early_is_much_like_ridge(steps):
    early = cu.gradient_descent(X, y, 0.01, steps, stop=None).weights[1:]
    ridge = cu.ridge(X, y, 1 / (2 * 0.01 * steps))[1:]
    assert np.linalg.norm(early - ridge) < 0.35 * np.linalg.norm(early)


def test_double_descent_depends_on_the_features():
    x, Y = WAVE.samples(200, 15, seed=1)

    def error(fits):
        return np.mean((fits.T - WAVE.truth(SPREAD)) ** 2)

    cubic, peak, beyond = (
        error(legvander(SPREAD, p) @ np.linalg.pinv(legvander(x, p)) @ Y) for p in (3, 14, 50)
    )
    assert cubic < beyond < peak / 100
    assert error(cu.fit_polynomial(x, Y, 30).predict(SPREAD)) > peak


# A second right answer to each exercise, written another way.


def ridge_objective(X, y, w, penalty):
    errors = [(row @ w - target) ** 2 for row, target in zip(X, y, strict=True)]
    return sum(errors) / len(errors) + sum(penalty * weight**2 for weight in w[1:])


def ridge_gradient(X, y, w, penalty):
    return [
        (ridge_objective(X, y, w + step, penalty) - ridge_objective(X, y, w - step, penalty)) / 2
        for step in np.eye(len(w))
    ]


def ridge_weights(X, y, penalty):
    extra = np.sqrt(len(y) * penalty) * np.eye(X.shape[1])[1:]
    return np.linalg.lstsq(np.vstack([X, extra]), np.append(y, np.zeros(len(extra))))[0]


def shrink_to_zero(values, threshold):
    return [v - threshold if v > threshold else min(v + threshold, 0) for v in values]


@pytest.mark.parametrize("answer", [ridge_objective, ridge_gradient, ridge_weights, shrink_to_zero])
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
