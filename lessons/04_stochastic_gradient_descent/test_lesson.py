"""The lesson's claims, each against what the code computes."""

import inspect
import re
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

import course_utils as cu

from . import exercises
from .explorers.runs import GOAL, LATE

cars = cu.cars()
X, y = cu.design_matrix((cars.x - 50) / 50), cars.y
best = np.linalg.lstsq(X, y, rcond=None)[0]
lowest = np.mean((X @ best - y) ** 2)
w = np.array([17.0, -10])
SEEDS = range(10)

# Each example's gradient at w, by central differences, which are exact for a quadratic.
singles = np.transpose([((X @ (w + h) - y) ** 2 - (X @ (w - h) - y) ** 2) / 2 for h in np.eye(2)])


def excess(w):
    return 100 * (cu.loss(X, y, w) / lowest - 1)


@cache
def late_excess(B, alpha):
    paths = [cu.sgd(X, y, alpha, 300, B, seed=seed).path for seed in SEEDS]
    return np.array([excess(path[-LATE:]).mean() for path in paths])


def facts(explorer, name):
    """A value behind the caption, for several presses of the sample button."""
    return [explorer.set(seed=seed).facts[name] for seed in range(4)]


@pytest.fixture(scope="module")
def run(lesson):
    return lesson.run(solved=True)


def test_the_gradients(claims):
    claims(cars=len(y), lowest=lowest)
    claims(mean_gradient=cu.gradient(X, y, w), where={"n": len(y), r"\nabla\ell_i": singles})
    claims(one_gradient=singles[5], where={r"\mathbf w": w, r"\mathbf x_i": X[5], "y_i": y[5]})
    rows = next(cu.maths.batches(len(y), 3, 0))
    g = cu.gradient(X[rows], y[rows], w)
    claims(batch_gradient=g, where={"B": 3, r"\nabla\ell_i": singles[rows]})
    after = cu.sgd(X, y, 0.1, 1, 3, start=w).weights
    claims(update=after, where={r"\mathbf w": w, r"\alpha": 0.1, r"\mathbf g": g})


def test_half_of_the_late_single_steps_raise_the_loss(claims):
    explorer = cu.explore.one_car_steps()
    assert explorer.facts["raised"]
    claims(cars_read=(steps := explorer.specs["t"].values[-1]))
    runs = [cu.sgd(X, y, 0.1, steps, seed=seed) for seed in SEEDS]
    assert 0.4 < np.mean([np.diff(run.losses[-31:]) > 0 for run in runs]) < 0.6
    assert all(run.losses[1] < run.losses[0] for run in runs)
    assert np.median([run.losses[-1] for run in runs]) < 2 * lowest


def every_gradient(batches):
    return np.array([exercises.batch_gradient(X, y, w, list(rows)) for rows in batches])


@pytest.mark.parametrize("B", [1, 3])
def test_mean_and_variance_over_every_batch(claims, B):
    n = 7
    where = {"n": n, "B": B, "s": singles[:n].var(axis=0).sum() ** 0.5}
    independent = every_gradient(product(range(n), repeat=B))
    distinct = every_gradient(combinations(range(n), B))
    for every in independent, distinct:
        claims(expected=every.mean(axis=0), where={r"\nabla J": cu.gradient(X[:n], y[:n], w)})
    variance = independent.var(axis=0).sum()
    claims(variance=variance, noise=variance**0.5, where=where)
    claims(sum_variance=(B * independent).var(axis=0).sum(), where=where)
    centred = singles[:n] - singles[:n].mean(axis=0)
    c = np.mean([a @ b for a, b in combinations(centred, 2)])
    claims(covariance=c, exact_variance=distinct.var(axis=0).sum(), where=where | {"c": c})


def test_the_noise_falls_with_the_root_of_the_batch_size(claims, key):
    def noise(B):
        draws = np.random.default_rng(0).integers(len(y), size=(1000, B))
        return singles[draws].mean(axis=1).var(axis=0).sum() ** 0.5

    claims(more_work=1000 // 10, more_precise=round(noise(10) / noise(1000)))
    claims(quiz_small=10, quiz_large=1000)
    assert re.findall(r"\d+", key("larger batch")) == [f"{noise(10) / noise(1000):.0f}"]


def test_the_steps_of_many_batches(claims):
    fan = cu.explore.gradient_fan()
    own = cu.explore.gradient_fan(exercises.batch_gradient)
    assert own.facts["slopes"] == pytest.approx(fan.facts["slopes"])
    B, start = fan.controls["B"].value, np.mean(facts(fan, "noise"))
    assert start / np.mean(facts(fan.preset("16 cars"), "noise")) == pytest.approx(2, rel=0.15)
    claims(fan=len(fan.facts["slopes"]), larger=fan.controls["B"].value / B)
    assert fan.preset("Every car").facts["noise"] == 0
    assert fan.preset("At the minimum").facts["length"] == 0
    assert min(facts(fan, "noise")) > 3
    assert "problem" in cu.explore.gradient_fan(lambda *_: ...).facts
    assert cu.explore.gradient_fan(lambda *_: [np.nan, np.inf]).facts["off_scale"]


def test_sorted_rows_spoil_an_epoch(run, claims):
    ends = [
        exercises.sgd_epoch(X, y, np.zeros(2), run.names[order][:, None], 0.03)
        for order in ("shuffled", "by_economy")
    ]
    assert run.names["w"] == pytest.approx(ends[1])
    assert cu.loss(X, y, ends[0]) < 1.3 * lowest < cu.loss(X, y, ends[1]) / 3
    claims(epoch_steps=len(exercises.deal_batches(np.arange(60), 4)), where={"n": 60, "B": 4})


def test_the_iterates_are_centred_on_the_minimum():
    paths = np.array([cu.sgd(X, y, 0.15, 1000, 4, seed=seed).path[200:] for seed in range(5)])
    assert excess(paths.mean(axis=(0, 1))) < excess(paths).mean() / 100


def test_doubling_the_batch_or_halving_the_rate_halves_the_excess():
    explorer = cu.explore.sgd_paths()

    def level():
        return late_excess(explorer.controls["B"].value, explorer.controls["alpha"].value).mean()

    start = level()
    for name in ("Double the batch", "Halve the rate"):
        explorer.preset(name)
        assert 1.7 < start / level() < 2.7


def mean_square(rates, mu, spread, e=1.0):
    """E[e²] after these steps, over every sequence of gradient noises ±spread."""
    e = np.array([e])
    for alpha in rates:
        after = np.concatenate([e - alpha * (2 * mu * e + xi) for xi in (-spread, spread)])
        e = np.sqrt([np.mean(after**2)])  # only the mean square matters to the next step
    return e[0] ** 2


def test_the_steady_state_with_one_weight(claims):
    alpha, mu, s, B = 0.1, 2.0, 3.0, 4
    where = {r"\alpha": alpha, r"\mu": mu, "s": s, "B": B, "e": 0.7, "V": 0.49, r"\xi": 0.3}
    claims(noisy_step=0.7 - alpha * (2 * mu * 0.7 + 0.3), where=where)
    claims(next_variance=mean_square([alpha], mu, s / B**0.5, e=0.7), where=where)
    steady = mu * mean_square([alpha] * 100, mu, s / B**0.5)
    claims(steady=steady, where=where)
    small = steady * (1 - alpha * mu)  # without the factor that tends to 1
    claims(steady_small=small, proportional=small / (s**2 / 4), where=where)

    e = np.zeros(50_000)
    for noise in np.random.default_rng(0).normal(0, s / B**0.5, (30, len(e))):
        e = e - alpha * (2 * mu * e + noise)
    assert mu * np.mean(e**2) == pytest.approx(steady, rel=0.03)


def test_the_target(claims):
    explorer = cu.explore.sgd_paths()
    settings = product(explorer.specs["B"].values, explorer.specs["alpha"].values)
    B, alpha = next(each for each in settings if np.median(late_excess(*each)) < GOAL)
    assert np.mean(late_excess(B, alpha) < GOAL) > 0.7
    assert np.median(late_excess(B, 2 * alpha)) > GOAL
    claims(target_batch=B, target_rate=alpha, goal=GOAL, late_steps=LATE)
    claims(run_steps=explorer.facts["steps"])
    rate = explorer.preset("Too large").controls["alpha"].value
    assert explorer.controls["B"].value == 1
    claims(large_rate=rate, limit=cu.stable_step(X))
    assert 2 * cu.stable_step(X[[cars.x.argmax()]]) < rate < cu.stable_step(X)


@pytest.mark.parametrize(
    ("name", "start", "fates"),
    [
        ("sgd_paths", "steady", {"Too large": "unstable", "Too small": "slow"}),
        (
            "settling",
            "close",
            {"Averaged": "close", "Fast decay": "stalled", "Slow decay": "noisy"},
        ),
    ],
)
def test_the_presets_show_the_same_for_any_shuffle(name, start, fates):
    explorer = getattr(cu.explore, name)()
    assert set(facts(explorer, "fate")) == {start}
    for preset, fate in fates.items():
        assert set(facts(explorer.preset(preset), "fate")) == {fate}


def test_the_schedule(claims):
    path = cu.sgd(X, y, 0.3, 8, len(y), decay=5).path
    rate = (path[7] - path[8])[0] / cu.gradient(X, y, path[7])[0]
    claims(schedule=rate, where={r"\alpha_0": 0.3, "C": 5, "t": 7})
    explorer = cu.explore.settling()
    claims(fast_decay=explorer.preset("Fast decay").controls["C"].value)
    claims(slow_decay=explorer.preset("Slow decay").controls["C"].value)


def test_a_schedule_with_no_finite_sum_of_squares_converges_too():
    rates = 0.2 / np.sqrt(np.arange(1, 4001))
    early, late = (mean_square(rates[:steps], 1, 3) for steps in (250, 4000))
    assert early / late == pytest.approx(4, rel=0.1)  # it falls with the learning rate


def test_equal_work(claims):
    explorer = cu.explore.race()
    claims(race_batch=explorer.controls["B"].value, sgd_epochs=explorer.controls["work"].value)
    assert np.mean([explorer.set(seed=seed).facts["excess"] < GOAL for seed in SEEDS]) > 0.7
    assert all(facts(explorer, "sgd_leads"))
    assert all(facts(explorer.preset("One epoch"), "sgd_leads"))
    claims(race_steps=explorer.facts["steps"])
    assert not any(facts(explorer.preset("Long run"), "sgd_leads"))
    full = excess(cu.gradient_descent(X, y, cu.best_step(X), 30).path)
    claims(epochs=explorer.controls["work"].value, full_epochs=np.argmax(full < GOAL))
    assert full[1:] / full[:-1] == pytest.approx(full[1] / full[0])


def test_the_costs(claims):
    def numbers_read(method, *settings, **options):
        sizes = []
        method(X, y, *settings, gradient=lambda X, y, w: sizes.append(X.size) or w + 1, **options)
        return sum(sizes)

    where = {"k": 5, "B": 8, "n": len(y), "d": 2}
    claims(sgd_cost=numbers_read(cu.sgd, 0.01, 5, 8), where=where)
    claims(full_cost=numbers_read(cu.gradient_descent, 0.01, 5, stop=None), where=where)

    products = X[:, :, None] * X[:, None, :]  # the terms of XᵀX
    A, count = products.sum(axis=0), products.size
    for j in range(len(A)):  # Gauss–Jordan elimination
        change = np.outer(A[:, j] - np.eye(len(A))[j], A[j] / A[j, j])
        A, count = A - change, count + change.size
    assert pytest.approx(np.eye(len(A)), abs=1e-9) == A
    claims(closed_cost=count, where=where)


def test_the_timed_methods(run, lesson, claims, monkeypatch):
    calls = re.findall(r"time_them\(([\d_]+), full_steps=(\d+)\)", lesson.text)
    (small, _), (large, _) = calls = [(int(n), int(steps)) for n, steps in calls]
    settings = inspect.signature(run.names["by_sgd"]).parameters
    rows = settings["steps"].default * settings["B"].default
    claims(small_n=small, large_n=large, timed_rows=rows)
    claims(small_epochs=rows / small, large_share=100 * rows / large)

    descend = run.names["by_full_batch"]
    for n, steps in calls:
        given = []  # the data that the cell makes
        monkeypatch.setitem(
            run.names,
            "by_full_batch",
            lambda *data, given=given: given.extend(data) or np.zeros(data[0].shape[1]),
        )
        run.names["time_them"](n, steps)
        inputs, targets, _ = given
        claims(timed_features=inputs.shape[1])
        exact = run.names["by_formula"](inputs, targets)
        assert inputs.T @ (inputs @ exact - targets) / n == pytest.approx(0, abs=1e-9)
        found = [descend(inputs, targets, k) for k in (steps - 1, steps)]
        found += [run.names["by_sgd"](inputs, targets), exact]
        *losses, floor = (cu.mse(targets, inputs @ each) for each in found)
        assert [loss < (1 + GOAL / 100) * floor for loss in losses] == [False, True, True]


def test_the_cars_curve_away_from_the_line():
    residuals = y - X @ best
    low, middle, high = cars.x < 70, (cars.x > 90) & (cars.x < 150), cars.x > 180
    assert min(residuals[low].mean(), residuals[high].mean()) > 0 > residuals[middle].mean()


def test_quiz_on_steps_and_work(key, claims):
    n, B, epochs = 6000, 50, 3
    steps = len(exercises.deal_batches(np.arange(n), B))
    claims(quiz_n=n, quiz_batch=B, quiz_epochs=epochs, quiz_epoch_steps=steps)
    assert int(key("count the steps")) == epochs * steps
    copies = np.tile(X, (10, 1)), np.tile(y, 10)
    ends = [cu.sgd(*copies, 0.2, 400, 8, seed=seed, decay=30).weights for seed in SEEDS]
    assert np.median(excess(np.array(ends))) < GOAL


def test_quiz_on_noise_and_methods():
    gradients = 2 * (X @ best - y)[:, None] * X
    assert np.abs(gradients.mean(axis=0)).max() < 1e-9 < np.abs(gradients[:, 0]).min()
    assert late_excess(4, 0.05).mean() < late_excess(4, 0.1).mean() < late_excess(2, 0.1).mean()
    assert np.abs(cu.sgd(X, y, 0.2, 3000, 8, decay=30).weights - best).max() > 1e-4


def test_quiz_on_schedules(key):
    t = np.arange(10**5)
    schedules = {"1/(t + 1)": 1 / (t + 1), "1/(t + 1)^2": 1 / (t + 1) ** 2}
    schedules |= {r"1/\sqrt{t + 1}": 1 / np.sqrt(t + 1), "1/2^t": 0.5 ** np.minimum(t, 400)}

    def keeps_growing(terms):
        return terms[len(t) // 2 :].sum() > 0.1

    (right,) = [k for k, a in schedules.items() if keeps_growing(a) and not keeps_growing(a**2)]
    assert key("schedules") == rf"$\alpha_t = {right}$"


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
