"""The lesson's claims, each against what the code computes."""

import statistics

import numpy as np
import pytest

import course_utils as cu

from . import exercises

cars = cu.cars()
X, raw, y = cu.design_matrix((cars.x - 50) / 50), cu.design_matrix(cars.x), cars.y
best = np.linalg.lstsq(X, y)[0]
A = X.T @ X / len(y)
(smallest, largest), directions = np.linalg.eigh(A)
w = np.array([8.0, -4])


def J(w):
    return np.mean((y - X @ w) ** 2)


def slopes(f, w, h=1e-2):
    """Central differences, which are exact for a quadratic."""
    return np.array([(f(w + nudge) - f(w - nudge)) / (2 * h) for nudge in h * np.eye(len(w))])


def path(alpha, steps, X=X, **options):
    return cu.gradient_descent(X, y, alpha, steps, stop=None, **options).path


SYMBOLS = {
    "X": X,
    "n": len(y),
    "A": A,
    "J": J,
    r"\mathbf y": y,
    r"\mathbf w": w,
    r"\hat{\mathbf w}": best,
    r"\mathbf e": w - best,
    r"\nabla J": slopes(J, w),
    r"\nabla J(\mathbf w)": slopes(J, w),
    r"\mu_{\min}": smallest,
    r"\mu_{\max}": largest,
    r"\kappa": largest / smallest,
}


@pytest.fixture(scope="module")
def step_size():
    return cu.explore.step_size()


@pytest.fixture(scope="module")
def names(lesson):
    return lesson.run(solved=True).names


def test_the_data_and_the_loop(claims, names):
    claims(cars=len(y), unit=cars.x.std() / names["X"][:, 1].std(), shown_steps=names["t"])
    assert names["w"] == pytest.approx(path(0.15, names["t"])[-1])
    steps = 200
    intercept, slope = path(0.15, steps)[-1]
    claims(many_steps=steps, rest_intercept=intercept, rest_slope=slope)


def test_the_derivatives(claims):
    hessian = slopes(lambda v: slopes(J, v), w)
    claims(gradient=slopes(J, w), hessian=hessian, matrix=hessian / 2, where=SYMBOLS)
    nudge = {"h": 0.3, r"\mathbf u_j": np.array([0, 1])}
    claims(finite_difference=cu.gradient(X, y, w)[1], where=SYMBOLS | nudge)


def test_the_loss_is_convex(claims):
    u, v, s = w, np.array([40.0, 3]), 0.3
    gap = s * J(u) + (1 - s) * J(v) - J(s * u + (1 - s) * v)
    where = SYMBOLS | {r"\mathbf u": u, r"\mathbf v": v, "s": s}
    claims(quadratic=J(w), convex_gap=gap, where=where)


def test_one_step(claims):
    alpha = 1e-8  # so small that "about" is exact
    after = path(alpha, 1, start=w)[1]
    drop = (X @ (w - after)) @ (X @ (w + after) - 2 * y) / len(y)
    where = SYMBOLS | {r"\alpha": alpha}
    claims(step_length=np.linalg.norm(after - w), loss_change=drop, where=where)
    claims(update=path(0.1, 1, start=w)[1], where=SYMBOLS | {r"\alpha": 0.1})


def test_the_arrow_misses_the_minimum_except_on_an_axis():
    explorer = cu.explore.downhill()
    miss = {name: explorer.preset(name).facts["miss"] for name in explorer.presets}
    assert miss.pop("On the long axis") < 3
    assert min(miss.values()) > 20


def test_the_steps_shrink_and_every_start_converges():
    for start in [(0, 0), (58, -28), (0, 12)]:
        run = path(0.15, 200, start=start)
        assert np.all(np.diff(np.linalg.norm(np.diff(run, axis=0), axis=1)) < 0)
        assert run[-1] == pytest.approx(best, abs=1e-3)


def test_the_four_kinds_of_run(step_size, claims):
    presets = list(step_size.presets)
    rates = [step_size.preset(name).controls["alpha"].value for name in presets]
    slow, good, oscillating, diverging = (step_size.preset(name).facts for name in presets)
    claims(crawl=rates[0], good=rates[1], zigzag=rates[2], diverge=rates[3])
    claims(run_steps=len(slow["losses"]) - 1)
    assert slow["losses"][-1] > 2 * J(best)
    assert good["close_from"] is not None
    assert oscillating["fate"] == "oscillates"
    assert np.all(np.diff(oscillating["losses"]) < 0)
    assert diverging["losses"][-1] > 100 * diverging["losses"][0]


def test_the_limit(step_size, claims):
    limit, stops = cu.stable_step(X), np.array(step_size.specs["alpha"].values)
    assert J(path(0.999 * limit, 9000)[-1]) == pytest.approx(J(best))
    assert J(path(1.001 * limit, 900)[-1]) > J(np.zeros(2))
    claims(limit=limit, where=SYMBOLS)
    claims(last_stable=stops[stops < limit].max(), first_unstable=stops[stops > limit].min())


def test_the_target(step_size, claims):
    stops = step_size.specs["alpha"].values
    needed = {a: np.sum(cu.loss(X, y, path(a, 99)) > 1.01 * J(best)) for a in stops}
    steps = min(needed.values()) + 1
    winners = [alpha for alpha in stops if needed[alpha] <= steps]
    claims(within=1, target_steps=steps, lowest_winner=min(winners), highest_winner=max(winners))
    for alpha in winners:
        assert step_size.set(alpha=alpha).facts["close_from"] == needed[alpha]
        assert step_size.facts["fate"] == "oscillates"


def test_your_own_function_is_compared_with_the_right_one():
    climbing = cu.explore.step_size(gradient=lambda X, y, w: -cu.gradient(X, y, w)).facts
    assert not climbing["matches"]
    assert climbing["losses"][-1] > climbing["losses"][0]
    assert cu.explore.step_size(descend=exercises.descend).facts["matches"]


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


def test_the_parabola(claims):
    explorer, mu = cu.explore.overshoot(), 1.25
    rates = {explorer.set(alpha=a, mu=mu).facts["factor"]: a for a in (0.4, 0.8)}
    claims(at_once=rates[0], never_closer=rates[-1], where={r"\mu": mu})
    factor = explorer.set(alpha=0.15).facts["factor"]
    claims(one_step=3 * factor, where={r"\mu": mu, r"\alpha": 0.15, "e": 3})


def test_the_best_learning_rate(claims):
    def shrinks_by(alpha):
        distances = np.linalg.norm(path(alpha, 30) - best, axis=1)
        return distances[1:] / distances[:-1]

    alpha = cu.best_step(X)
    assert shrinks_by(alpha)[-1] < min(shrinks_by(k * alpha)[-1] for k in (0.95, 1.05))
    claims(best_rate=alpha, best_factor=shrinks_by(alpha).max(), where=SYMBOLS)
    claims(kappa=np.linalg.cond(A), where=SYMBOLS)


def test_units_change_the_condition_number(claims):
    explorer = cu.explore.stretch()
    for spread, mean in [(3.5, 0), (0.3, 0), (1, 3)]:
        assert explorer.set(spread=spread, mean=mean).facts["kappa"] > 10
    assert explorer.facts["steps"] >= 200
    facts = explorer.set(standardize=True).facts
    assert (facts["kappa"], facts["steps"]) == (pytest.approx(1), 1)
    claims(round_rate=facts["alpha"])


def test_raw_horsepower(claims, names):
    kappa, covered = np.linalg.cond(raw.T @ raw), 99
    steps = np.log(1 - covered / 100) / np.log((kappa - 1) / (kappa + 1))
    claims(raw_kappa=kappa, covered=covered, raw_steps=steps, raw_excess=1 / cu.stable_step(raw))
    assert cu.gradient_descent(raw, y, 0.01).status == "diverged"
    assert names["run"].weights[1] > 0 > cu.least_squares(raw, y)[1]
    assert np.ptp(names["run"].losses[-3:]) < 0.1


def test_schedules(claims):
    moves = np.diff(run := path(0.3, 8, decay=5), axis=0)
    rate = -moves[7, 0] / cu.gradient(X, y, run[7])[0]
    claims(schedule=rate, where={r"\alpha_0": 0.3, "C": 5, "t": 7})
    explorer = cu.explore.schedule()
    assert explorer.facts["above"] > 0
    assert explorer.facts["losses"][-1] < 1.01 * J(best)
    assert explorer.preset("Decays too soon").facts["losses"][-1] > 2 * J(best)
    assert explorer.preset("α₀ = 1").facts["losses"][-1] > 1e10
    claims(late_decay=explorer.controls["C"].value)


def test_two_criteria_stop_early():
    explorer = cu.explore.stopping()
    assert explorer.preset("Tiny rate").facts["early"] == ["step", "loss"]
    assert explorer.preset("Good rate").facts["early"] == []


def test_quiz(key, claims):
    mu = np.array([1, 4])
    factors = {alpha: 1 - 2 * alpha * mu for alpha in [0.125, 0.2, 0.25, 0.5]}
    assert float(key("fastest rate")) == min(factors, key=lambda a: abs(factors[a]).max())
    claims(quiz_small=mu[0], quiz_large=mu[1], quiz_factor=abs(factors[0.2]))
    claims(quiz_slow=factors[0.125][0], quiz_stuck=factors[0.25][1], quiz_grows=factors[0.5][1])
    standard = cu.design_matrix(cu.standardize(cars.x))
    assert standard @ path(0.5, 1, standard)[-1] == pytest.approx(X @ best)
    losses = cu.loss(X, y, path(0.4, 40, start=best + (-8.2, 6.5)))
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
