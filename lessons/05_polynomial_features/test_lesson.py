"""The claims of lesson 05, each against what the code computes."""

import itertools
import math
import re
import statistics

import numpy as np
import pytest
from numpy.polynomial import Chebyshev

import course_utils as cu
from course_utils.explore.degrees import EveryDegree, Slices
from course_utils.explore.space import View

cars = cu.cars()


def score(explorer):
    return float(re.search(r"J = (\d+\.?\d*)", explorer.caption)[1])


def test_the_target_has_two_answers(says):
    data, explorer = cu.PARABOLA.sample(25), cu.explore.mix_powers()
    stops = np.array([*itertools.product(*(explorer.specs[f"w{j}"].values for j in range(4)))])
    losses = np.mean((stops @ np.vander(data.x, 4, increasing=True).T - data.y) ** 2, axis=1)
    assert stops[losses < 0.12].tolist() == [[-1, 0, 2, 1], [-1, 0.5, 2, 0.5]]
    says("$w_0 = -1$ and $w_2 = 2$. Then either $w_1 = w_3 = 0.5$, or $w_1 = 0$ and $w_3 = 1$")
    assert score(explorer) > 0.12 > score(explorer.set(w0=-1, w1=0, w2=2, w3=1))


def test_the_training_error_at_every_degree(says):
    explorer = cu.explore.degree()
    errors = [cu.mse(cars.y, Chebyshev.fit(cars.x, cars.y, p)(cars.x)) for p in range(16)]
    assert [score(explorer.set(p=p)) for p in range(16)] == pytest.approx(errors, abs=0.006)
    assert np.diff(errors).max() < 0
    assert np.diff(errors)[1:].argmin() == 0  # the step from 1 to 2
    says(f"from {errors[1]:.1f} to {errors[2]:.1f}")
    says(f"only to {errors[15]:.1f}")


def test_the_line_leaves_an_arch_and_the_parabola_does_not():
    line, parabola = Slices.of(cars, EveryDegree(cars, 2)).residuals[1:]
    assert max(line[0], line[-1]) < -2.5 < 2.5 < line[3:6].max()
    assert max(abs(parabola[[0, -1]])) < 1


def test_six_cars_fix_degree_five_and_no_more(lesson):
    six = cars.take([int(row) for row in re.search(r"take\(\[(.*)\]", lesson.text)[1].split(",")])
    explorer, fits = cu.explore.degree(six), EveryDegree(six, 7)
    assert score(explorer.set(p=4)) > 0
    assert "passes through every point" in explorer.set(p=5).caption
    assert explorer.set(p=6).caption.startswith("The data do not fix")
    grid = np.linspace(six.x.min(), six.x.max())
    other = Chebyshev.fit(grid, fits.predict(grid)[6] + fits.free_curve(grid), 6)
    assert other(six.x) == pytest.approx(six.y)
    assert abs(other(grid) - fits.predict(grid)[6]).max() == pytest.approx(1)


def test_edge_on_the_plane_is_a_line():
    explorer, data = cu.explore.lifted_plane().preset("Edge on"), cu.PARABOLA.sample(25)
    assert explorer.caption.startswith("Edge on")
    view = View(None, [(-1, 1), (0, 1), (-1.5, 2)], explorer.controls["turn"].value, 0)
    page = view.project(data.x, data.x**2, np.polyval(np.polyfit(data.x, data.y, 2), data.x))
    assert np.corrcoef(*page)[0, 1] > 0.9999


def test_only_a_twist_needs_the_cross_term():
    explorer = cu.explore.cross_term()
    without = score(explorer)
    assert max(score(explorer.preset(name)) for name in ["All six", "No twist"]) < without / 5


def test_counts(says, key):
    def count(d, p):
        return sum(sum(powers) <= p for powers in itertools.product(range(p + 1), repeat=d))

    assert count(7, 4) < len(cars) < count(7, 5)
    says(f"degree 5, with {count(7, 5)}")
    says(f"make {cu.count_features(50, 10) / 1e9:.0f} billion")
    assert f"q = {count(7, 4)} features" in cu.explore.feature_count().caption
    assert key("three inputs") == str(count(3, 2))


def test_powers_of_years():
    assert (np.array([2020], dtype=np.int64) ** 6)[0] < 0
    years = np.arange(1990.0, 2021.0)
    target = ((years - 2005) / 10) ** 6

    def error(x):
        X = np.vander(x, 7)
        return cu.mse(target, X @ np.linalg.lstsq(X, target, rcond=None)[0])

    assert error(years) > 1
    assert error(cu.standardize(years)) < 1e-20


def test_the_parabola_flatters_a_monster(says):
    modest, monster = np.polyval(np.polyfit(cars.x, cars.y, 2), [98, 300])
    assert monster > modest
    says(f"over {cars.x.max():.0f} horsepower")


def test_seasons():
    explorer = cu.explore.seasons()
    errors = np.array([score(explorer.set(period=T)) for T in [0.5, 0.6, 1, 1.2, 1.35, 1.55]])
    assert errors.argmin() == 2
    assert np.sign(np.diff(errors)).tolist() == [1, -1, 1, -1, 1]  # three dips
    assert score(explorer.preset("A little too long")) > 0.9 * errors.max()
    assert explorer.controls["period"].value == 1.15


@pytest.mark.parametrize(
    ("features", "told"),
    [
        (lambda t, T: ..., "returns nothing yet"),
        (lambda t, T: np.ones((4, len(t))), "shape (4,"),
        (lambda t, T: np.full((len(t), 4), np.nan), "Only the correct fit"),
        (lambda t, T: np.column_stack([t**0, t, np.sin(t), np.cos(t)]), "do not give the correct"),
    ],
)
def test_wrong_features_are_told_in_the_caption(features, told):
    assert told in cu.explore.seasons(features).caption


def test_quiz(key):
    x = np.repeat([1.0, 2, 3, 4], 50)
    fixed = [p for p in range(6) if np.linalg.matrix_rank(np.vander(x, p + 1)) == p + 1]
    assert key("fifty times") == str(max(fixed))
    raw, scaled = (cu.polynomial_features(x, 2) for x in (cars.x, cu.standardize(cars.x)))
    w_raw, w_scaled = cu.least_squares(raw, cars.y), cu.least_squares(scaled, cars.y)
    assert raw @ w_raw == pytest.approx(scaled @ w_scaled)
    assert w_raw != pytest.approx(w_scaled)
    assert key("exact arithmetic").startswith("The weights, but not")


def test_quiz_on_what_features_can_do(key):
    a, b = np.random.default_rng(0).uniform(0, 1, (2, 50))
    extras = {"fertiliser × rain": [a * b], "fertiliser + rain": [a + b], "squares": [a**2, b**2]}

    def error(name):
        X = np.column_stack([a**0, a, b, *extras[name]])
        return cu.mse(a * b, X @ cu.least_squares(X, a * b))

    assert key("Fertiliser") == min(extras, key=error)
    few = cars.take(slice(5))
    assert np.diff(EveryDegree(few, 5).errors(few)).max() < 1e-9
    assert key("from 4 to 5").startswith("A bug")


# A second right answer to each exercise, written another way.


def power_features(x, p):
    return np.vander(x, p + 1, increasing=True).tolist()


def fit_and_predict(x, y, p, x_new):
    return np.polyval(np.polyfit(x, y, p), x_new)


def six_features(x):
    return [[1, a, b, a * a, b * a, b * b] for a, b in x]


def count_weights(d, p):
    return float(len(list(itertools.combinations_with_replacement(range(d + 1), p))))


def scaled_powers(x_train, x_new, p):
    x_new -= statistics.fmean(x_train)
    return [[(x / statistics.pstdev(x_train)) ** j for j in range(p + 1)] for x in x_new]


def seasonal_features(t, period):
    turns = np.exp(1j * math.tau * (t % period) / period)
    return [(1, time, turn.imag, turn.real) for time, turn in zip(t, turns, strict=True)]


@pytest.mark.parametrize(
    "answer",
    [
        power_features,
        fit_and_predict,
        six_features,
        count_weights,
        scaled_powers,
        seasonal_features,
    ],
)
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
