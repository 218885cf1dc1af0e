"""The claims of lesson 03, each against what the code computes."""

import statistics

import numpy as np
import pytest

import course_utils as cu

from . import exercises

cars = cu.cars()
X, raw, y = cu.design_matrix((cars.x - 50) / 50), cu.design_matrix(cars.x), cars.y
best = np.linalg.lstsq(X, y, rcond=None)[0]


@pytest.fixture(scope="module")
def step_size():
    return cu.explore.step_size()


def test_the_arrow_misses_the_star_except_on_an_axis():
    explorer = cu.explore.downhill()

    def miss(preset):
        return int(explorer.preset(preset).caption.split("°")[0].split()[-1])

    assert miss("On the valley floor") <= 3
    assert min(miss("Line too low"), miss("Line too high")) > 20


def test_the_loop_comes_to_rest(says):
    w = cu.gradient_descent(X, y, 0.15, 200, stop=None).weights
    says(f"rest at {w[0]:.2f} and {w[1]:.2f}")


def test_two_steps_reach_the_valley_before_the_slope_is_right():
    path = cu.gradient_descent(X, y, 0.15, 60, stop=None).path
    across = (path - best) @ np.linalg.eigh(X.T @ X)[1][:, 1]
    assert abs(across[2] / across[0]) < 0.1
    assert path[2, 1] > 0 > best[1]
    assert np.all(np.diff(np.linalg.norm(np.diff(path, axis=0), axis=1)) < 0)


@pytest.mark.parametrize(
    ("preset", "verdict"),
    [("Crawl", "Crawling"), ("Good", "A good"), ("Zigzag", "Zigzag"), ("Diverge", "Diverging")],
)
def test_the_presets_are_the_four_fates(step_size, says, preset, verdict):
    assert step_size.preset(preset).caption.startswith(verdict)
    says(f"At $\\alpha = {step_size.controls['alpha'].value:g}$")


def test_the_edge(step_size, says):
    limit, stops = cu.stable_step(X), np.array(step_size.specs["alpha"].values)
    says(f"Between {stops[stops < limit].max():.3f} and {stops[stops > limit].min():.3f}")
    says(f"slider: {limit:.3f}")
    flat, steep = cu.curvatures(X)
    says(f"it is {steep / flat:.0f}, and")
    says(f"best in the long run is {cu.best_step(X):.2f}")


def test_the_target(step_size, says):
    def wins(alpha, steps):
        return cu.gradient_descent(X, y, alpha, steps).losses[-1] <= 1.01 * cu.loss(X, y, best)

    stops = step_size.specs["alpha"].values
    winners = [alpha for alpha in stops if wins(alpha, 21)]
    says(f"from {min(winners):.3f} to {max(winners):.3f}")
    assert all(step_size.set(alpha=alpha).caption.startswith("Zigzag") for alpha in winners)


def test_a_wrong_sign_is_seen_climbing():
    explorer = cu.explore.step_size(gradient=lambda X, y, w: -cu.gradient(X, y, w))
    assert "not the correct one" in explorer.caption
    assert "has left the map" in explorer.caption
    assert "Your path is right" in cu.explore.step_size(descend=exercises.descend).caption


@pytest.mark.parametrize(
    ("descend", "told"),
    [
        (lambda *_: ..., "returns nothing yet"),
        (lambda *_: 1 / 0, "ZeroDivisionError"),
        (lambda *_: [1, 2], "shape (2,)"),
        (lambda *_: np.full((41, 2), np.nan), "not the correct one"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_broken_function_is_told_in_the_caption(descend, told):
    assert told in cu.explore.step_size(descend=descend).caption


def test_standardising_gives_a_round_bowl():
    explorer = cu.explore.stretch()
    assert (
        "number 1: closing 99% of the distance takes 1 step."
        in explorer.preset("Standardised").caption
    )
    assert "α = 0.5." in explorer.caption


def test_raw_horsepower(says):
    flat, steep = cu.curvatures(raw)
    kappa = steep / flat
    says(f"about {round(kappa, -3):,.0f}")
    says(f"about {round(np.log(0.01) / np.log((kappa - 1) / (kappa + 1)), -4):,.0f} steps")
    says(f"about {round(steep, -3):,.0f} times the limit")
    assert 0.01 * steep > 100
    assert cu.gradient_descent(raw, y, 5e-5).weights[1] > 0 > cu.least_squares(raw, y)[1]


def test_schedules():
    explorer = cu.explore.schedule()
    assert explorer.caption.startswith("Arrived")
    assert explorer.controls["alpha"].value > cu.stable_step(X)
    assert explorer.preset("Decays too soon").caption.startswith("Still on the way")
    assert explorer.preset("No α₀").caption.startswith("Blown up")
    assert "rose to" in explorer.reset().set(alpha=0.7).caption
    assert "rose to" not in explorer.set(alpha=0.3).caption


def test_two_rules_are_fooled():
    def end(rule):
        return cu.gradient_descent(X, y, 0.005, 4000, stop=rule, tolerance=0.1).losses[-1]

    assert min(end("step"), end("loss")) > 1.5 * cu.loss(X, y, best) > 1.49 * end("gradient")
    explorer = cu.explore.stopping()
    assert explorer.preset("Tiny steps").caption.startswith("Two rules stop")
    assert explorer.preset("Healthy steps").caption.startswith("No rule stops")


def test_the_parabola_presets():
    explorer = cu.explore.overshoot()
    assert "= 0.\nOne step lands" in explorer.preset("Bull's-eye").caption
    assert "= −1.\nIt bounces" in explorer.preset("Stuck").caption
    assert "diverges" in explorer.reset().set(mu=1.25).caption


def test_the_best_step_shrinks_the_distance_by_one_factor():
    flat, steep = np.linalg.eigvalsh(X.T @ X / len(y))
    path = cu.gradient_descent(X, y, 1 / (flat + steep), 10, stop=None).path
    distances, kappa = np.linalg.norm(path - best, axis=1), steep / flat
    assert distances[1:] / distances[:-1] == pytest.approx((kappa - 1) / (kappa + 1))


def test_quiz(key, says):
    def factors(alpha):
        return 1 - 2 * alpha * np.array([1, 4])

    fastest = min([0.125, 0.2, 0.25, 0.5], key=lambda alpha: abs(factors(alpha)).max())
    assert key("eigenvalues") == str(fastest)
    says("by {:.1f} and {:.1f}".format(*factors(fastest)))
    says(f"the other by {factors(0.125)[0]}")
    says(f"multiplied by {factors(0.5)[1]:.0f}")
    standard = cu.design_matrix(cu.standardize(cars.x))
    assert standard @ cu.gradient_descent(standard, y, 0.5).weights == pytest.approx(X @ best)
    losses = cu.gradient_descent(X, y, 0.4, 40, start=best + (-8.2, 6.5), stop=None).losses
    assert losses[0] > losses.min() < losses[-1]  # a diverging run can fall at first


# A second right answer to each exercise, written another way.


def mse_gradient(X, y, w):
    return [
        2 * np.mean([(row @ w - t) * row[j] for row, t in zip(X, y, strict=True)])
        for j in range(len(w))
    ]


def numerical_gradient(f, w, h):
    slopes = []
    for j in range(len(w)):
        w[j] += h
        up = f(w)
        w[j] -= 2 * h
        slopes.append((up - f(w)) / h / 2)
        w[j] += h
    return slopes


def descend(X, y, w, step_size, steps):
    A, b = X.T @ X / len(y), X.T @ y / len(y)
    path = [list(w)]
    while len(path) <= steps:
        w -= 2 * step_size * (A @ w - b)
        path.append(list(w))
    return path


def step_limit(X):
    return len(X) / np.linalg.norm(X, 2) ** 2


def standardize_columns(x):
    return np.transpose([(c - statistics.fmean(c)) / statistics.pstdev(c) for c in x.T])


@pytest.mark.parametrize(
    "answer", [mse_gradient, numerical_gradient, descend, step_limit, standardize_columns]
)
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
