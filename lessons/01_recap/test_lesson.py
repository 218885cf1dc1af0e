"""The claims of lesson 01, each against what the code computes."""

import math
import re
from statistics import NormalDist

import numpy as np
import pytest
from scipy import optimize, stats

import course_utils as cu
from course_utils.explore.contours import rings

from . import exercises
from .explorers.lines import SCORE_TO_BEAT, penguin_task

penguins = cu.penguins()
x, y = penguins.x / 10 - 19, penguins.y / 1000
X, best = cu.design_matrix(x), np.polyfit(x, y, 1)[::-1]


def numbers(caption):
    return [float(text) for text in re.findall(r"-?\d+(?:\.\d+)?", caption.replace("−", "-"))]


def test_the_first_penguins(says):
    says(f"mass of {len(y)} penguins")
    says(" \\\\ ".join(f"1 & {value:.1f}" for value in x[:3]))
    says(" \\\\ ".join(f"{value:g}" for value in y[:3]))
    says(f"says {X[0] @ (4.2, 0.2):.2f} kg for the first penguin, which weighs {y[0]}")
    assert round(best[1], 1) == 0.5


def test_the_score_can_be_beaten_but_not_in_one_pass(says):
    explorer, task = cu.explore.fit_by_hand(), penguin_task(slice(None, None, 18))
    slopes, intercepts = (spec.values for spec in explorer.specs.values())
    assert "Try to beat" in explorer.caption
    assert "You beat" in explorer.set(w0=3.85, w1=0.46).caption
    says(f"Intercept 3.85 and slope 0.46 score {numbers(explorer.caption)[0]}")
    w1 = min(slopes, key=lambda w1: cu.loss(task.X, task.y, (4.2, w1)))
    assert min(cu.loss(task.X, task.y, (w0, w1)) for w0 in intercepts) > SCORE_TO_BEAT
    assert np.mean(task.data.x > 0) > 0.5


def test_the_share_within_sigma():
    explorer = cu.explore.noise_model()
    assert numbers(explorer.preset("Quiet").caption)[0] == numbers(explorer.reset().caption)[0]
    inside = [numbers(explorer.set(seed=seed).caption)[0] / 60 for seed in range(20)]
    assert np.mean(inside) == pytest.approx(0.68, abs=0.04)


def test_the_band_holds_the_points_that_the_caption_counts():
    explorer = cu.explore.noise_model()
    for seed in range(3):
        data = cu.LINE.sample(60, 0.7, seed, inputs="random")
        inside = np.sum(np.abs(data.y - 1 - 2 * data.x) < 0.7)
        frame = explorer.frame_at(explorer.set(seed=seed).indices)
        assert numbers(frame.caption)[0] == inside
        assert len(re.findall(r"<use [^>]*fill: #ffffff", frame.svg)) == 60 - inside


def test_maximum_likelihood_is_least_squares():
    def surprise(guess):
        return -stats.norm.logpdf(y, X @ guess[:2], np.exp(guess[2])).sum()

    found = optimize.minimize(surprise, [3, 0, 0]).x
    assert found[:2] == pytest.approx(best, rel=1e-4)
    sigma = exercises.likeliest_sigma(X, y, best)
    assert np.exp(found[2]) == pytest.approx(sigma, rel=1e-4)
    log_L = exercises.gaussian_log_likelihood(X, y, best, sigma)
    assert log_L == pytest.approx(-surprise(found))
    assert np.mean(np.abs(X @ best - y) < sigma) == pytest.approx(0.68, abs=0.04)


@pytest.mark.parametrize("sigma", [0.35, 1.4])
def test_the_explorer_marks_the_true_peak(sigma):
    explorer = cu.explore.likeliest_slope()
    for seed in range(4):
        data, slopes = cu.LINE.sample(6, seed=seed), np.linspace(1, 3, 2001)
        log_L = stats.norm.logpdf(data.y, 1 + np.outer(slopes, data.x), sigma).sum(axis=1)
        shown = numbers(explorer.set(sigma=sigma, seed=seed).caption)
        assert shown[0] == pytest.approx(slopes[log_L.argmax()], abs=0.006)
        assert shown[3] == pytest.approx(log_L.max(), rel=0.006)


def test_every_sample_peaks_on_the_panel_and_far_too_steep_is_in_the_tail():
    samples = [cu.LINE.sample(6, seed=seed) for seed in range(100)]
    assert all(1 < cu.least_squares(s.x, s.y - 1)[0] < 3 for s in samples)
    assert np.mean([1 + 2.8 * s.x[-1] - s.y[-1] > 1.5 * 0.7 for s in samples]) > 0.75


def test_a_guess_costs_the_variance_plus_its_squared_miss():
    explorer = cu.explore.best_guess()
    for flipper in explorer.specs["flipper"].values:
        _, count, cost, variance, miss, _ = numbers(explorer.set(flipper=flipper).caption)
        assert count > 10 and variance > 0
        assert cost == pytest.approx(variance + miss, abs=0.0011)


def test_a_ring_is_level():
    w0, w1 = rings(X, best, [0.7 - cu.mse(y, X @ best)])
    assert np.mean((w0.T + w1.T * x - y) ** 2, axis=1) == pytest.approx(0.7)


def test_a_wrong_intercept_can_help(says):
    explorer, seen = cu.explore.weight_space(), []
    for preset in ["Steeper", "Steeper and lower"]:
        w0, w1, J, *_ = numbers(explorer.preset(preset).caption)
        says(f"has $J = {J:.2f}$")
        seen.append((J, np.linalg.norm(best - (w0, w1))))
    assert seen[1][0] < seen[0][0] and seen[1][1] > seen[0][1]


def test_the_grid(says):
    says(f"took {41**2:,} tries")
    says(f"over {41**10 / 1e6 / (365.25 * 86400) // 100 * 100:.0f} years")


def test_quiz(key, says):
    assert key("residuals 1") == str(cu.mse([1, -1, 2, -2], 0))
    assert key("50 examples") == "{} by {}".format(*cu.design_matrix(np.ones((50, 3))).shape)
    costs = {guess: cu.mse([0, 0, 0, 8], guess) for guess in [0, 2, 4]}
    assert key("three times out of four") == str(min(costs, key=costs.get))
    says(f"and costs {costs[2]:g}")
    says(f"squared. It costs {costs[0]:g}")
    says(f"comes. It costs {costs[4]:g}")


def test_quiz_on_the_noise_model(key):
    def likeliest(sigma):
        return optimize.minimize(lambda w: -stats.norm.logpdf(y, X @ w, sigma).sum(), [3, 0]).x

    assert likeliest(0.4) == pytest.approx(likeliest(0.8), rel=1e-4)
    assert key("twice too large") == "They stay exactly the same"
    ring = rings(X, best, [0.5])[:, 0].T
    assert np.ptp([cu.mse(y, X @ w) for w in ring]) < 1e-9
    assert np.ptp(np.linalg.norm(ring - best, axis=1)) > 0.1
    assert key("same contour") == "Their mean squared error"


# A second right answer to each exercise, written another way.


def add_feature_zero(x):
    return [[1, *row] for row in x]


def linear_prediction(x, w):
    return np.insert(x, 0, 1, axis=1).dot(w)


def squared_loss(X, y, w):
    return math.dist(X @ w, y) ** 2 / len(y)


def gaussian_log_likelihood(X, y, w, sigma):
    return sum(math.log(NormalDist(row @ w, sigma).pdf(t)) for row, t in zip(X, y, strict=True))


def likeliest_sigma(X, y, w):
    return math.dist(X @ w, y) / len(y) ** 0.5


@pytest.mark.parametrize(
    "answer",
    [add_feature_zero, linear_prediction, squared_loss, gaussian_log_likelihood, likeliest_sigma],
)
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
