"""The claims of lesson 04, each against what the code computes."""

import re
from itertools import combinations

import numpy as np
import pytest

import course_utils as cu

from . import exercises

cars = cu.cars()
X, y = cu.design_matrix((cars.x - 50) / 50), cars.y
best = np.linalg.lstsq(X, y, rcond=None)[0]
lowest = np.mean((X @ best - y) ** 2)
SEEDS = range(10)


def excess(w):
    return 100 * (cu.loss(X, y, w) / lowest - 1)


def cloud(B, alpha):
    return [excess(cu.sgd(X, y, alpha, 300, B, seed=seed).path[-100:]).mean() for seed in SEEDS]


def captions(explorer, seeds=range(4)):
    return [
        explorer.scene.frame(**explorer.values_at([*explorer.indices[:-1], s]))[1] for s in seeds
    ]


@pytest.fixture(scope="module")
def run(lesson):
    return lesson.run(solved=True)


def printed(run, words):
    (text,) = [text for text in run.printed.values() if words in text]
    return text


def test_half_of_the_late_single_steps_climb(says):
    runs = [cu.sgd(X, y, 0.1, 80, seed=seed) for seed in SEEDS]
    assert 0.4 < np.mean([np.diff(run.losses[-31:]) > 0 for run in runs]) < 0.6
    assert all(run.losses[1] < run.losses[0] for run in runs)
    assert round(len(y) / 80) == 5
    says(f"lowest possible $J$ is {lowest:.1f}")


@pytest.mark.parametrize("B", [1, 3, 7])
def test_mean_and_variance_over_every_batch(B):
    n, w = 7, np.array([17.0, -10])
    slope = exercises.batch_gradient
    every = np.array([slope(X, y, w, list(rows)) for rows in combinations(range(n), B)])
    s2 = np.var([slope(X, y, w, [i]) for i in range(n)], axis=0).sum()
    assert every.mean(axis=0) == pytest.approx(cu.gradient(X[:n], y[:n], w))
    assert every.var(axis=0).sum() == pytest.approx(s2 / B * (n - B) / (n - 1))


def test_the_fan():
    fan = cu.explore.gradient_fan()

    def noise():
        return np.mean([float(re.search(r"by ([\d.]+)\.", text)[1]) for text in captions(fan)])

    start = noise()
    fan.preset("16 cars")
    assert start / noise() == pytest.approx(2, rel=0.15)
    assert "gradient by 0." in fan.preset("Every car").caption
    assert "has length 0." in fan.preset("At the minimum").caption
    assert noise() > 3
    assert cu.explore.gradient_fan(exercises.batch_gradient).caption == fan.reset().caption
    assert "returns nothing yet" in cu.explore.gradient_fan(lambda *_: ...).caption
    assert "off its scale" in cu.explore.gradient_fan(lambda *_: [np.nan, np.inf]).caption


def test_the_first_view_is_a_step_that_climbs():
    assert "raised J" in cu.explore.one_car_steps().caption.split("\n")[0]


def test_the_cloud_is_centred_on_the_star():
    clouds = np.array([cu.sgd(X, y, 0.15, 1000, 4, seed=seed).path[200:] for seed in range(5)])
    assert excess(clouds.mean(axis=(0, 1))) < excess(clouds).mean() / 100


def test_sorted_rows_spoil_an_epoch(run):
    shuffled, in_order = map(float, re.findall(r"J = (\S+)", printed(run, "shuffled")))
    assert shuffled < 1.3 * lowest < in_order / 3


def test_the_cloud_grows_with_alpha_over_b():
    start = np.mean(cloud(4, 0.1))
    assert 1.7 < start / np.mean(cloud(8, 0.1)) < 2.7
    assert 1.7 < start / np.mean(cloud(4, 0.05)) < 2.7


def test_the_height_of_the_cloud_in_one_dimension():
    alpha, mu, variance, e = 0.1, 2.0, 3.0, np.zeros(50_000)
    for noise in np.random.default_rng(0).normal(0, variance**0.5, (30, len(e))):
        e = e - alpha * (2 * mu * e + noise)
    assert mu * np.mean(e**2) == pytest.approx(alpha * variance / 4 / (1 - alpha * mu), rel=0.03)


def test_the_target(says):
    says("$B = 14$ with $\\alpha = 0.05$")
    assert np.mean(np.less(cloud(14, 0.05), 1)) > 0.7
    for B, alpha in [(14, 0.1), (14, 0.025), (8, 0.05), (8, 0.025)]:
        assert np.median(cloud(B, alpha)) > 1
    says(f"limit of {cu.stable_step(X):.3f}")
    assert cu.stable_step(X[[cars.x.argmax()]]) < 0.2 / 2


@pytest.mark.parametrize(
    ("name", "stories"),
    [
        ("sgd_paths", {None: "A cloud", "Timid": "Still on the way", "Reckless": "Thrown"}),
        (
            "settling",
            {
                None: "Settled",
                "Too hasty": "Stalled",
                "Too patient": "cloud",
                "Averaged": "Settled",
            },
        ),
        ("race", {None: "SGD is ahead", "One epoch": "49 steps", "Long run": "descent is ahead"}),
    ],
)
def test_the_presets_tell_their_stories_in_any_order(name, stories):
    explorer = getattr(cu.explore, name)()
    for preset, words in stories.items():
        assert all(
            words in text for text in captions(explorer.preset(preset) if preset else explorer)
        )


def test_the_race(says):
    full = cu.gradient_descent(X, y, cu.best_step(X), 30).path
    says(f"descent needs {np.argmax(excess(full) < 1)}.")
    ends = [cu.sgd(X, y, 0.2, 4 * 49, 8, seed=seed, decay=30).path[::49] for seed in SEEDS]
    assert np.mean(excess(np.array(ends))[:, 3:] < 1) > 0.7


def test_every_timed_method_reaches_the_goal(run, says):
    reached = re.findall(r"excess (\S+)%", printed(run, "by_formula"))
    assert len(reached) == 6
    assert max(map(float, reached)) < 1
    says(f"reads {150 * 200:,} rows")


@pytest.mark.parametrize(("n", "steps"), [(2_000, 5), (200_000, 2)])
def test_full_batch_descent_takes_no_spare_step(run, lesson, capsys, n, steps):
    assert f"time_them({n:_}, full_steps={steps})" in lesson.text
    run.names["time_them"](n, steps - 1)
    assert float(re.findall(r"excess (\S+)%", capsys.readouterr().out)[1]) > 1


def test_the_line_misses_the_bend():
    residuals = y - X @ best
    low, middle, high = cars.x < 70, (cars.x > 90) & (cars.x < 150), cars.x > 180
    assert min(residuals[low].mean(), residuals[high].mean()) > 0 > residuals[middle].mean()


def test_quiz(key):
    assert key("million") == f"It is divided by {np.sqrt(1000 / 10):.0f}"
    assert key("6,000") == str(3 * len(exercises.deal_batches(np.arange(6000), 50)))
    copies = np.tile(X, (10, 1)), np.tile(y, 10)
    ends = [cu.sgd(*copies, 0.2, 400, 8, seed=seed, decay=30).weights for seed in SEEDS]
    assert np.median(excess(np.array(ends))) < 1
    assert key("copy every row").endswith("about the same for SGD")


def test_quiz_on_noise_and_methods(key):
    votes = 2 * (X @ best - y)[:, None] * X
    assert np.abs(votes.mean(axis=0)).max() < 1e-9 < np.abs(votes[:, 0]).min()
    assert key("is unbiased").startswith("Its mean over all batches")
    assert np.mean(cloud(4, 0.05)) < np.mean(cloud(4, 0.1)) < np.mean(cloud(2, 0.1))
    assert key("jittered") == "Shrinking the step size"
    assert np.abs(cu.sgd(X, y, 0.2, 3000, 8, decay=30).weights - best).max() > 1e-4
    assert key("six digits") == "The closed form"


# A second right answer to each exercise, written another way.


def batch_gradient(X, y, w, rows):
    return np.mean([2 * (X[i] @ w - y[i]) * X[i] for i in rows], axis=0)


def deal_batches(order, size):
    left = list(order)
    while left:
        yield left[:size]
        del left[:size]


def sgd_epoch(X, y, w, batches, step_size):
    for rows in batches:
        w -= step_size * batch_gradient(X, y, w, rows)
    return list(w)


def decaying_steps(first, C, steps):
    return first / (1 + np.arange(steps) / C)


@pytest.mark.parametrize("answer", [batch_gradient, deal_batches, sgd_epoch, decaying_steps])
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
