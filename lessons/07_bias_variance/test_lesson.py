"""The claims of lesson 07, each against what the code computes."""

import re
import statistics

import numpy as np
import pytest

import course_utils as cu
from course_utils.explore import resampling as sim

from . import exercises

WAVE, cars = cu.WAVE, cu.cars()


def numbers(explorer):
    text = explorer.caption.split("\n")[1].replace(",", "").replace("−", "-")
    return [float(found) for found in re.findall(r"-?\d+(?:\.\d+)?(?:e\+\d+)?", text)]


def exact(degree, n=15, at=sim.SPREAD):
    """Bias and variance from the linear map that takes targets to predictions. No simulation."""
    x = WAVE.grid(n)
    smoother = np.vander(at, degree + 1) @ np.linalg.pinv(np.vander(x, degree + 1))
    return smoother @ WAVE.truth(x) - WAVE.truth(at), 0.09 * np.sum(smoother**2, axis=1)


def total(degree, n=15):
    bias, variance = exact(degree, n)
    return 0.09 + np.mean(bias**2 + variance)


@pytest.fixture(scope="module")
def parts():
    return cu.explore.error_parts()


@pytest.mark.parametrize("inputs", ["even", "random"])
def test_fitting_all_at_once_is_least_squares(inputs):
    x, y = sim.data_sets(30, 0.3, inputs)
    fits = cu.fit_polynomials(x, y, 12).predict(sim.CURVE, range(13))
    for degree, row in [(0, 0), (3, 7), (12, 499)]:
        alone = cu.fit_polynomial(x[row], y[row], degree).predict(sim.CURVE)
        assert fits[degree, row] == pytest.approx(alone, abs=1e-6)
    assert np.std(y - WAVE.truth(x)) == pytest.approx(0.3, rel=0.02)
    assert np.array_equal(x[0], x[1]) == (inputs == "even")


def test_three_people_usually_agree_on_a_wrong_line():
    people = cu.explore.three_people()
    apart, off = np.transpose(
        [[numbers(people.set(degree=p, seed=s)) for s in range(8)] for p in (0, 1, 3, 12)]
    )
    assert np.all(off[:, :2] > apart[:, :2])
    assert np.all(off.argmin(axis=1) == 2)
    assert np.all(apart.argmax(axis=1) == 3)
    assert "all wrong" in people.reset().caption
    assert "close to the truth" in people.preset("Cubic").caption
    assert "its own noise" in people.preset("Degree 12").caption


def test_the_piles():
    assert np.count_nonzero(np.diff(np.sign(exact(1)[0]))) == 3  # the lucky spots
    piles = cu.explore.prediction_spread()
    _, bias, _, variance = numbers(piles)
    assert bias == pytest.approx(exact(1, at=np.array([0.45]))[0][0], abs=0.02)
    assert bias < -5 * variance**0.5
    assert abs(numbers(piles.preset("A lucky spot"))[1]) < 0.02
    middle, edge = (numbers(piles.preset(f"Flexible, {where}")) for where in ("middle", "edge"))
    assert edge[3] > 10 * middle[3]
    assert max(edge[2] / edge[3], middle[2] / middle[3]) < 0.02


def test_what_data_and_noise_change(key):
    fits = cu.explore.many_fits()
    assert fits.caption.startswith("Mostly bias")
    bias, variance = numbers(fits)[:2]
    assert numbers(fits.set(noise=0.6))[:2] == pytest.approx([bias, 4 * variance], abs=0.004)
    assert numbers(fits.preset("Stiff, more data"))[0] == pytest.approx(bias, rel=0.1)
    assert "both small" in fits.preset("Cubic").caption
    assert fits.preset("Flexible").caption.startswith("Mostly variance")
    assert numbers(fits)[1] > 4 * numbers(fits.preset("Flexible, more data"))[1]
    assert all(abs(sim.SPREAD[exact(p)[1].argmax()]) > 0.85 for p in range(1, 13))
    assert total(1, 1500) - 0.09 == pytest.approx(bias, rel=0.1)
    assert key("hundred times").startswith("The variance nearly vanishes")


@pytest.mark.parametrize("degree", [5, 9])
def test_each_weight_costs_the_same(degree):
    x, Y = WAVE.samples(4000, 15)
    fits, share = cu.fit_polynomial(x, Y, degree).predict(x), (degree + 1) / 15
    assert fits.var(axis=1).mean() == pytest.approx(0.09 * share, rel=0.03)
    assert np.mean((fits - Y) ** 2) == pytest.approx(0.09 * (1 - share), rel=0.03)


@pytest.mark.parametrize("seed", range(3))
def test_bars_and_triangles_both_match_the_exact_error(parts, seed):
    for degree in (0, 1, 3, 7, 12):
        *_, added, measured = numbers(parts.reset().set(degree=degree, seed=seed))
        assert [added, measured] == pytest.approx([total(degree)] * 2, rel=0.04 + degree / 120)


def test_the_trade_off_and_the_target(says):
    errors = [total(p) for p in range(13)]
    says(f"**Best** degree, {np.argmin(errors)},")
    says(f"the best is about {min(errors):.3f}")
    assert np.mean(exact(5)[0] ** 2) < np.mean(exact(3)[0] ** 2) / 50
    assert exact(2)[0] == pytest.approx(exact(1)[0])
    assert errors[2] > errors[1]
    assert [p for p in range(13) if total(p, 30) < 0.11] == [3, 4, 5, 6]
    assert total(6, 30) > 0.108


def test_random_inputs_make_the_estimates_wild(parts):
    variances = [numbers(parts.preset("Random inputs").set(seed=s))[2] for s in range(4)]
    assert min(variances) > 1000
    assert max(variances) > 5 * min(variances)


def test_crowded_inputs_cost_more_than_they_are_rare(says):
    def variance(h):
        return np.sum(cu.fit_polynomial(np.linspace(0, h, 15), np.eye(15), 9).predict(1.0) ** 2)

    def chance(h):
        return 15 * h**14 - 14 * h**15  # that 15 uniform inputs span less than h of their range

    spans = np.ptp(np.random.default_rng(0).random((50_000, 15)), axis=1)
    assert np.mean(spans < 0.8) == pytest.approx(chance(0.8), rel=0.05)
    says(f"proportional to $h^{{{np.log2(chance(0.002) / chance(0.001)):.0f}}}$")
    says(f"grows like $1/h^{{{np.log2(variance(0.001) / variance(0.002)):.0f}}}$")


def test_the_students_function_draws_the_bars(parts):
    task = exercises.three_parts
    assert cu.explore.error_parts(task.answer).caption == parts.reset().caption
    buggy = cu.explore.error_parts(task.buggy)
    assert "disagree" in buggy.caption
    assert numbers(buggy)[1] == 0
    assert "returns nothing yet" in cu.explore.error_parts(lambda *_: ...).caption


def test_the_bootstrap_on_the_cars():
    fits = cu.explore.bootstrap_fits()
    X = cu.design_matrix(cars.x)
    line = cu.least_squares(X, cars.y)
    influence = [1, 230] @ np.linalg.pinv(X) * (cars.y - X @ line)  # the sandwich formula
    rare = numbers(fits.preset("Line"))[1]
    assert rare == pytest.approx(np.linalg.norm(influence), rel=0.2)
    assert np.all((cars.y - X @ line)[cars.x > 200] > 2 * rare)
    assert numbers(fits.preset("Degree 10"))[1] > 2 * rare


@pytest.mark.parametrize("seed", range(4))
def test_the_bootstrap_finds_the_spread_and_misses_the_bias(seed):
    def predictions(x, y):
        return cu.fit_polynomials(x, y, 1).predict(0.45)

    x, y = sim.data_sets(200, 0.3, "random", seed)
    rows = np.random.default_rng(seed).integers(200, size=(200, 200))
    new, boot = predictions(x, y), predictions(x[0, rows], y[0, rows])
    assert boot.std() == pytest.approx(new.std(), rel=0.25)
    assert abs(boot.mean() - new[0, 0]) < 0.02 < 0.5 < abs(new.mean() - WAVE.truth(0.45))


def test_quiz(key):
    rng = np.random.default_rng(0)
    error = np.mean((rng.normal(5, 1, 100_000) - rng.normal(3, 3, 100_000)) ** 2)
    assert key("the truth is 5") == f"{error:.0f}"
    x, Y = WAVE.samples(300, 15)
    misses = [
        cu.fit_polynomial(x, Y, p).predict(sim.SPREAD).T - WAVE.truth(sim.SPREAD) for p in (3, 12)
    ]
    assert np.mean(np.mean(misses[0] ** 2, axis=1) < np.mean(misses[1] ** 2, axis=1)) > 0.9
    assert key("almost no bias").startswith("Little")


# A second right answer to each exercise, written another way.


def predictions_by_set(x, Y, degree, x_new):
    return (np.vander(x_new, degree + 1) @ np.polyfit(x, Y, degree)).T


def squared_bias(predictions, truth):
    return [(t - statistics.fmean(c)) ** 2 for c, t in zip(predictions.T, truth, strict=True)]


def fit_variance(predictions):
    return [statistics.pvariance(column.tolist()) for column in predictions.T]


def three_parts(predictions, truth, sigma):
    variance = np.mean(fit_variance(predictions))
    return [sigma * sigma, np.mean((predictions - truth) ** 2) - variance, variance]


@pytest.mark.parametrize("answer", [predictions_by_set, squared_bias, fit_variance, three_parts])
def test_another_right_answer_passes(answer):
    cu.check(answer).require()


def test_fitting_every_data_set_at_once_passes():
    def predictions_by_set(x, Y, degree, x_new):
        return cu.fit_polynomial(x, Y, degree).predict(x_new).T

    cu.check(predictions_by_set).require()
