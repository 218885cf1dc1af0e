"""The lesson's claims, each against what the code computes."""

import math
import re
from pathlib import Path
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from scipy import optimize, stats

import course_utils as cu
from course_utils.explore.contours import penguin_task, rings
from tools.tex import evaluate

from . import exercises
from .explorers.lines import LOSS_TO_BEAT

penguins = cu.penguins()
x, y = penguins.x / 10 - 19, penguins.y / 1000
X, best = cu.design_matrix(x), np.polyfit(x, y, 1)[::-1]
w, sigma = np.array([3.5, 0.6]), 0.45
predictions = np.polyval(w[::-1], x)


def J(w):
    return math.dist(np.polyval(w[::-1], x), y) ** 2 / len(y)


def log_likelihood(w, sigma):
    return stats.norm.logpdf(y, X @ w, sigma).sum()


def formula(option):
    return re.search(r"\$(.+?)\$", option)[1]


SYMBOLS = {
    "X": X,
    "n": len(y),
    "q": len(w),
    "J": J,
    "x_i": x,
    "y_i": y,
    "w_0": w[0],
    "w_1": w[1],
    "r_i": y - predictions,
    r"\mathbf x": X[0],
    r"\mathbf y": y,
    r"\mathbf w": w,
    r"\hat{\mathbf w}": best,
    r"\mathbf w^\top \mathbf x_i": predictions,
    r"f(\mathbf x_i)": predictions,
    r"\sigma": sigma,
}


@pytest.fixture(scope="module")
def names(lesson):
    return lesson.run(solved=True).names


def test_the_first_penguins(claims, names):
    (x1, x2, x3), (y1, y2, y3) = names["X"][:3, 1], names["y"][:3]
    claims(x1=x1, x2=x2, x3=x3, y1=y1, y2=y2, y3=y3)
    claims(penguins=len(names["y"]), origin=penguins.x[0] / 10 - x1, slope=best[1])
    first = np.polyval(names["guess"][::-1], x1)
    claims(first_prediction=first, first_residual=y1 - first)


def test_the_predictor_and_its_loss(claims):
    claims(prediction=predictions[0], predictions=predictions, where=SYMBOLS)
    claims(residuals=y - predictions, norm=math.dist(y, predictions), where=SYMBOLS)
    claims(mse=cu.mse(y, predictions), rss=math.dist(y, predictions) ** 2, where=SYMBOLS)
    large, small = 1, 0.5
    claims(large=large, small=small, one_large=large**2, three_small=3 * small**2)


def test_the_loss_can_be_beaten_by_hand_but_not_in_one_pass(claims):
    explorer, task = cu.explore.fit_by_hand(), penguin_task(slice(None, None, 18))
    slopes, intercepts = (spec.values for spec in explorer.specs.values())
    assert not explorer.facts["beaten"]
    start = explorer.controls["w0"].value
    w0, w1 = 3.85, 0.46
    facts = explorer.set(w0=w0, w1=w1).facts
    assert facts["beaten"]
    assert facts["residuals"] == pytest.approx(task.y - w0 - w1 * task.data.x)
    claims(hand_intercept=w0, hand_slope=w1, hand_loss=facts["J"])
    claims(to_beat=LOSS_TO_BEAT, few=len(facts["residuals"]))
    w1 = min(slopes, key=lambda w1: cu.loss(task.X, task.y, (start, w1)))
    assert min(cu.loss(task.X, task.y, (w0, w1)) for w0 in intercepts) > LOSS_TO_BEAT
    assert np.mean(task.data.x > 0) > 0.5


def test_the_share_within_sigma(claims):
    explorer, share = cu.explore.noise_model(), 2 * stats.norm.cdf(1) - 1
    claims(within_sigma=100 * share)
    assert len({explorer.preset(name).facts["inside"] for name in explorer.presets}) == 1
    samples = [explorer.reset().set(seed=seed).facts for seed in range(20)]
    inside = [facts["inside"] / len(facts["sample"]) for facts in samples]
    assert np.mean(inside) == pytest.approx(share, abs=0.04)
    estimates = np.array([facts["estimate"] for facts in samples])
    assert estimates.std(axis=0).min() > 0.03
    claims(true_intercept=estimates[:, 0].mean(), true_slope=estimates[:, 1].mean())


def test_the_band_holds_the_points_that_the_caption_counts():
    explorer = cu.explore.noise_model()
    for seed in range(3):
        data = explorer.set(seed=seed).facts["sample"]
        inside = np.sum(np.abs(data.y - 1 - 2 * data.x) < explorer.controls["sigma"].value)
        assert explorer.facts["inside"] == inside
        svg = explorer.frame_at(explorer.indices).svg
        assert len(re.findall(r"<use [^>]*fill: #ffffff", svg)) == len(data) - inside


def test_the_likelihood(claims):
    densities = stats.norm.pdf(y, predictions, sigma)
    claims(density=densities, log_likelihood=log_likelihood(w, sigma), where=SYMBOLS)
    joint = stats.multivariate_normal(predictions[:5], sigma**2).pdf(y[:5])
    claims(likelihood=joint, where={r"p(y_i \mid \mathbf x_i)": densities[:5]})
    h = 1e-5
    slope = (log_likelihood(best, sigma + h) - log_likelihood(best, sigma - h)) / (2 * h)
    claims(sigma_derivative=slope, where=SYMBOLS)
    longest = max(exercises.gaussian_log_likelihood.inputs(), key=lambda case: len(case[1]))
    claims(many_examples=len(longest[1]))
    assert np.exp(exercises.gaussian_log_likelihood(*longest)) == 0


def test_maximum_likelihood_is_least_squares(claims):
    found = optimize.minimize(lambda v: -log_likelihood(v[:2], np.exp(v[2])), [3, 0, 0]).x
    assert found[:2] == pytest.approx(best, rel=1e-4)
    mle = exercises.likeliest_sigma(X, y, best)
    assert np.exp(found[2]) == pytest.approx(mle, rel=1e-4)
    claims(variance_mle=mle**2, where=SYMBOLS)
    highest = log_likelihood(found[:2], np.exp(found[2]))
    assert exercises.gaussian_log_likelihood(X, y, best, mle) == pytest.approx(highest)


def test_the_model_on_the_penguins(claims, names):
    assert names["inside"] == pytest.approx(2 * stats.norm.cdf(1) - 1, abs=0.04)
    birds = pd.read_csv(next(Path(cu.__file__).parent.rglob("penguins.csv"))).dropna()
    table = pd.get_dummies(birds[["flipper_length_mm", "species", "sex"]], drop_first=True)
    male = np.linalg.lstsq(cu.design_matrix(table.to_numpy(float)), birds.body_mass_g)[0][-1]
    claims(sex_effect=male, sigma_grams=1000 * names["sigma"])
    # The estimate is quadratic in the noise, so its mean is a sum over one example at a time.
    noises = sigma * np.eye(len(y))
    claims(mean_variance=np.linalg.lstsq(X, noises)[1].sum() / len(y), where=SYMBOLS)


@pytest.mark.parametrize("sigma", [0.35, 1.4])
def test_the_explorer_marks_the_maximum(sigma):
    explorer = cu.explore.likeliest_slope()
    for seed in range(4):
        data, slopes = cu.LINE.sample(6, seed=seed), np.linspace(1, 3, 2001)
        log_L = stats.norm.logpdf(data.y, 1 + np.outer(slopes, data.x), sigma).sum(axis=1)
        facts = explorer.set(sigma=sigma, seed=seed).facts
        assert facts["mle"] == pytest.approx(slopes[log_L.argmax()], abs=0.001)
        assert facts["highest"] == pytest.approx(log_L.max(), rel=0.001)


def test_every_maximum_is_on_the_panel_and_too_steep_is_in_the_tail():
    samples = [cu.LINE.sample(6, seed=seed) for seed in range(100)]
    assert all(1 < cu.least_squares(s.x, s.y - 1)[0] < 3 for s in samples)
    controls = cu.explore.likeliest_slope().preset("Too steep").controls
    slope, sigma = controls["w1"].value, controls["sigma"].value
    assert np.mean([1 + slope * s.x[-1] - s.y[-1] > 1.5 * sigma for s in samples]) > 0.75


def test_the_conditional_mean_is_best(claims):
    group, c = y[x == 0], 4.4
    lowest = np.polyfit([3, 4, 5], [cu.mse(group, guess) for guess in (3, 4, 5)], 2)
    vertex = -lowest[1] / (2 * lowest[0])
    where = {"Y": group, "c": c, "f^*": vertex, r"f^*(\mathbf x)": vertex}
    where[r"\mathbb E[Y \mid \mathbf x]"] = group.mean()
    where[r"\mathrm{Var}(Y \mid \mathbf x)"] = group.var()
    claims(best_predictor=vertex, expected_loss=cu.mse(group, c), where=where)
    claims(expanded=(group - c) ** 2, where=where)
    explorer = cu.explore.best_guess()
    for flipper in explorer.specs["flipper"].values:
        facts = explorer.set(flipper=flipper).facts
        assert facts["count"] > 10 and facts["variance"] > 0
        assert facts["error"] == pytest.approx(facts["variance"] + facts["excess"])


def test_a_contour_is_level():
    w0, w1 = rings(X, best, [0.7 - J(best)])
    assert np.mean((w0.T + w1.T * x - y) ** 2, axis=1) == pytest.approx(0.7)


def test_the_intercept_can_compensate_for_the_slope(claims):
    explorer = cu.explore.weight_space()
    high, low = (explorer.preset(name).facts for name in ["Steeper", "Steeper and lower"])
    claims(steep=[high["w"][1], low["w"][1]], high_intercept=high["w"][0])
    claims(low_intercept=low["w"][0], high_loss=J(high["w"]), low_loss=J(low["w"]))
    assert low["J"] < high["J"] == pytest.approx(J(high["w"]))
    assert math.dist(low["w"], best) > math.dist(high["w"], best)


def test_the_grid(claims, names):
    side, weights = math.isqrt(len(names["grid"])), 10
    claims(grid_points=len(names["grid"]), grid_weights=weights, large_grid=float(side**weights))
    claims(grid_years=side**weights / 1e6 / (365.25 * 86400))


def test_quiz_on_the_loss(key, claims):
    r = np.array([1, -1, 2, -2])
    claims(r1=r[0], r2=r[1], r3=r[2], r4=r[3])
    claims(quiz_mean=r.mean(), quiz_rss=r @ r, quiz_absolute=np.abs(r).mean())
    assert float(key("computing J")) == cu.mse(r, 0)
    inputs = np.ones((50, 3))
    n, q = cu.design_matrix(inputs).shape
    claims(quiz_n=n, quiz_d=inputs.shape[1], quiz_q=q)
    assert re.findall(r"\d+", key("design matrix")) == [str(n), str(q)]


def test_quiz_on_the_best_prediction(key, claims):
    targets = np.array([0, 0, 0, 8])
    losses = {guess: cu.mse(targets, guess) for guess in [0, 2, 4]}
    assert float(key("best prediction")) == min(losses, key=losses.get) == targets.mean()
    claims(usual=targets[0], rare=targets[-1], chance=np.mean(targets == targets[0]))
    claims(halfway=np.ptp(targets) / 2, at_mean=losses[2], at_mode=losses[0], at_halfway=losses[4])


def test_quiz_on_sigma_and_contours(key):
    for sigma in [0.4, 0.8]:
        found = optimize.minimize(lambda w, s=sigma: -log_likelihood(w, s), [3, 0]).x
        assert evaluate(formula(key("wrong sigma")), SYMBOLS) == pytest.approx(found, rel=1e-4)
    ring = rings(X, best, [0.5], count=7)[:, 0].T
    values = [evaluate(formula(key("contour")), SYMBOLS | {r"\mathbf w": w}) for w in ring]
    assert np.ptp(values) < 1e-9
    assert np.ptp(np.linalg.norm(ring - best, axis=1)) > 0.1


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
