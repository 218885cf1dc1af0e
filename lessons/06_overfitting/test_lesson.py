"""The claims of lesson 06, each against what the code computes."""

import numpy as np
import pytest
from numpy.polynomial import Chebyshev

import course_utils as cu

from . import exercises
from .explorers.learning import SIZES, average_errors
from .explorers.trials import Trial

SEEDS = range(40)


def curves(n, sigma=0.3, highest=15):
    """Training and test errors, one row for each sample."""
    trials = [Trial.on_wave(n, sigma, seed, highest) for seed in SEEDS]
    return np.array([t.train_errors for t in trials]), np.array([t.test_errors for t in trials])


def is_middling(values):
    """Whether the first value, which the student sees first, lies in the middle half."""
    return np.quantile(values, 0.25) < values[0] < np.quantile(values, 0.75)


def start(explorer, name):
    return explorer.specs[name].values[explorer.specs[name].start]


@pytest.fixture(scope="module")
def names(lesson):
    return lesson.run(solved=True).names


@pytest.fixture(scope="module")
def wave():
    return cu.explore.overfitting()


def test_the_higher_degree_has_the_lower_training_error_and_the_higher_test_error(claims):
    explorer = cu.explore.new_points()
    facts = explorer.facts
    (simple, rich), many = facts["degrees"], explorer.specs["m"].values[-1]
    claims(simple=simple, rich=rich, extra_weights=rich - simple, few=facts["n"], many=many)
    assert facts["test"][0] < facts["test"][1]
    samples = [explorer.scene.draw(m=many, sample=s).facts for s in explorer.specs["sample"].values]
    train, test = (np.array([each[name] for each in samples]).T for name in ("training", "test"))
    assert np.all(train[1] <= train[0])
    claims(usually=int(10 * np.mean(test[0] < test[1]) - 0.01) * 10)  # the round figure below it
    assert is_middling(test[1] / test[0])


def test_the_first_sample_of_the_wave_is_typical():
    twenty, eleven = curves(20)[1], curves(11, highest=10)[1]
    assert is_middling(twenty[:, 12])
    assert is_middling(eleven[:, 10])
    assert twenty[:, 12].max() > 10 * twenty[:, 12].min()


def test_interpolation(claims, names):
    n, x = len(names["train"]), cu.WAVE.grid(999)
    claims(points=n, top=names["model"].degree, sigma=cu.WAVE.noise)
    claims(wave=cu.WAVE.truth(x), where={"x": x})
    train, test = curves(n, highest=10)
    claims(interpolating=np.flatnonzero(np.all(train == 0, axis=0))[0], where={"n": n})
    assert np.mean(test[:, 10] > 1) > 0.85
    claims(always_zero=np.mean(cu.WAVE.sample(100_000, inputs="random").y ** 2))
    claims(weights=cu.polynomial_features(x, 7).shape[1], where={"p": 7})


def test_the_irreducible_error(claims):
    x, noise = np.repeat(cu.WAVE.grid(50), 2), np.tile([-0.4, 0.4], 50)  # each x with each noise
    losses = (cu.WAVE.truth(x) + noise - x**2) ** 2
    where = {"f(x)": x**2, "f^*(x)": cu.WAVE.truth(x), r"\varepsilon": noise, r"\sigma": 0.4}
    claims(expanded=losses, split=losses.mean(), where=where | {r"\mathbb E": np.mean})


def test_runges_function(claims, names):
    runge, x = names["runge"], np.linspace(-1, 1, 4001)[1::2]

    def error(n, p):
        nodes = np.linspace(-1, 1, n)
        return cu.mse(runge(x), Chebyshev.fit(nodes, runge(nodes), p)(x))

    n = len(names["nodes"])
    claims(runge=runge(x), where={"x": x})
    claims(points=n, runge_top=error(n, n - 1), runge_constant=error(n, 0))
    assert error(11, 10) < error(15, 14) < error(21, 20)


def test_the_curves_agree_with_numpy():
    train, test = cu.WAVE.sample(20, inputs="random"), cu.WAVE.sample(50, seed=1)
    trial, fits = Trial.of(train, test, 12), [Chebyshev.fit(train.x, train.y, p) for p in range(13)]
    assert trial.train_errors == pytest.approx([cu.mse(train.y, f(train.x)) for f in fits])
    assert trial.test_errors == pytest.approx([cu.mse(test.y, f(test.x)) for f in fits])


def test_the_shape_of_the_curves(claims, wave):
    claims(start_n=start(wave, "n"), start_degree=start(wave, "p"))
    (train, test), (_, fed) = curves(20), curves(300)
    assert np.diff(train).max() < 1e-12
    low, high = np.quantile(test.argmin(axis=1), [0.1, 0.85], method="nearest")
    claims(best_from=low, best_to=high)
    assert np.mean(np.isin(test.argmin(axis=1), range(low, high + 1))) > 0.8
    assert np.mean(test[:, 2] > test[:, 1]) > 0.7
    assert np.all(test[:, 3] < 0.7 * test[:, 2])
    assert np.mean(test[:, 15] > 2 * test[:, 3]) > 0.9
    assert min(test.min(), fed.min()) > 0.9 * 0.3**2
    assert fed[:, 12].max() < 1.25 * 0.3**2
    assert fed[:, 1].mean() == pytest.approx(test[:, 1].mean(), rel=0.05)


def test_each_preset_shows_its_case_wherever_the_controls_were(wave):
    assert wave.reset().facts["verdict"] == "overfits"
    facts = [wave.set(p=7, n=100, sigma=0.7).preset(name).facts for name in wave.presets]
    assert [each["verdict"] for each in facts] == ["underfits", "good", "overfits", "good"]
    assert facts[2]["training"] == 0


def test_the_ring_rides_on_the_test_error(wave):
    for explorer in [wave.reset(), cu.explore.overfitting(cu.cars())]:
        (ring,), values = explorer.handles, explorer.set(p=4).values_at(explorer.indices)
        assert (ring.x, ring.y(**values)) == ("p", explorer.facts["test"])


def test_it_takes_noise_to_overfit_the_wave(claims):
    gallery = cu.explore.degree_gallery()
    none, tiny = (gallery.preset(name).controls["sigma"].value for name in gallery.presets)
    claims(tiny_noise=tiny, points=gallery.facts["n"], top=len(gallery.facts["test"]) - 1)
    assert curves(11, none, 10)[1].argmin(axis=1).min() >= 9
    assert np.mean(curves(11, tiny, 10)[1].argmin(axis=1) < 9) > 0.9


def expected_errors(n, p):
    """The averages with no simulation: a fit is a matrix times the targets."""
    x, grid = (np.arange(n) + 0.5) * 2 / n - 1, (np.arange(2000) + 0.5) / 1000 - 1
    solve = np.linalg.pinv(np.vander(x, p + 1))

    def gap(at):
        return np.mean((np.vander(at, p + 1) @ solve @ np.sin(np.pi * x) - np.sin(np.pi * at)) ** 2)

    spread = np.sum((np.vander(grid, p + 1) @ solve) ** 2) / len(grid)
    return gap(x) + 0.09 * (n - p - 1) / n, gap(grid) + 0.09 * (1 + spread)


def test_learning_curves(claims):
    train, general = np.transpose([average_errors(n, 9) for n in SIZES])
    assert np.diff(train).min() > 0 > np.diff(general).max()
    assert (train[-1], general[-1]) == pytest.approx((0.09, 0.09), abs=0.005)
    assert average_errors(300, 1) == pytest.approx((0.287, 0.287), abs=0.005)
    for n, p in [(20, 9), (50, 5), (12, 1)]:
        assert average_errors(n, p) == pytest.approx(expected_errors(n, p), rel=0.05)
    explorer = cu.explore.learning_curves()
    n, p = start(explorer, "n"), start(explorer, "p")
    claims(curve_n=n, flexible=p, smallest_n=SIZES[0], largest_n=SIZES[-1])
    claims(expected_here=expected_errors(n, p)[0])


def test_the_expected_training_error(claims):
    x = np.random.default_rng(0).uniform(-1, 1, 14)
    noise = 0.7 * np.eye(14)  # the noise of each example in turn; their variances add
    targets = noise + (1 + x - x**3)[:, None]
    rss = np.sum((targets - cu.fit_polynomial(x, targets, 4).predict(x)) ** 2)
    claims(expected_rss=rss, expected_training=rss / 14, where={"n": 14, "q": 5, r"\sigma": 0.7})


@pytest.mark.parametrize("errors", [average_errors, expected_errors])
def test_the_target(claims, errors):
    leaders = {n: min([1, 3, 5, 9], key=lambda p, n=n: errors(n, p)[1]) for n in SIZES[3:8]}
    n = min(n for n in leaders if leaders[n] != leaders[20])
    claims(first_leader=leaders[20], takeover=n, next_leader=leaders[n])


def test_the_cars(claims, names):
    cars = cu.cars()
    splits = [cu.split(len(cars), 0.25, seed) for seed in SEEDS]
    size = cu.explore.overfitting(cars).preset("Few examples").controls["n"].value
    degree = names["cars_fit"].degree
    claims(training_cars=len(splits[0][0]), few_cars=size, cars_degree=degree)
    claims(training_cars=len(names["part"]))

    def errors(n):
        trials = [Trial.of(cars.take(train[:n]), cars.take(test), 15) for train, test in splits]
        return np.array([(trial.train_errors, trial.test_errors) for trial in trials]).swapaxes(
            0, 1
        )

    (every_train, every), (few_train, few) = errors(None), errors(size)
    assert np.mean(every[:, 2:10].max(axis=1) < 1.2 * every[:, 2]) > 0.8
    assert np.mean(few[:, 9] > 2 * few.min(axis=1)) > 0.9
    claims(cars_best=every[0].argmin())
    assert every[0, 0] > every[0, 1] > 1.15 * every[0, 2]
    assert 0.1 < np.mean(every[:, 15] > 8 * cars.y.var()) < 0.5  # off the chart
    assert len(set(every.argmin(axis=1))) >= 5
    assert every[:, 2].max() > 1.5 * every[:, 2].min()
    assert np.mean((few - few_train)[:, degree] > (every - every_train)[:, degree]) > 0.9


def test_quiz(key, claims):
    sigma, few = 2, 12
    data = cu.WAVE.sample(100_000, noise=sigma)
    lowest = cu.mse(data.y, cu.WAVE.truth(data.x))
    claims(quiz_sigma=sigma, quiz_irreducible=lowest, quiz_few=few)
    assert float(key("irreducible error")) == round(lowest)
    (train_few, test_few), (train_all, test_all) = average_errors(few, 9), average_errors(300, 9)
    assert train_few < train_all < test_all < test_few


def test_quiz_on_reading_the_curves(claims):
    (train, test), (_, fed), low, high = curves(20), curves(300), 3, 8
    claims(quiz_low=low, quiz_high=high)
    assert np.all(train[:, high] < train[:, low])
    assert np.median(test[:, high] - test[:, low]) > 0 > np.median(fed[:, high] - fed[:, low])
    assert np.median(test[:, 12]) > 3 * np.median(fed[:, 12])
    assert average_errors(300, 3)[1] < 0.5 * average_errors(3000, 1)[1]


# A second right answer to each exercise, written another way.


def train_and_test_error(x, y, x_test, y_test, p):
    w = np.polyfit(x, y, p)
    return [sum((np.polyval(w, a) - b) ** 2) / len(b) for a, b in [(x, y), (x_test, y_test)]]


def errors_by_degree(x, y, x_test, y_test, highest):
    return [train_and_test_error(x, y, x_test, y_test, p)[1] for p in range(highest + 1)]


def diagnose_degree(train, test, p):
    if (test[p] - min(test)) / min(test) > 0.1:
        return "Overfitting" if min(test) in test[:p] else "Underfitting"
    return "Good"


def errors_by_size(x, y, x_test, y_test, p, sizes):
    return (train_and_test_error(x[:n], y[:n], x_test, y_test, p)[1] for n in sizes)


@pytest.mark.parametrize(
    "answer", [train_and_test_error, errors_by_degree, diagnose_degree, errors_by_size]
)
def test_another_right_answer_passes(answer):
    cu.check(answer).require()


def test_an_argument_that_should_not_matter_is_named():
    def diagnose_degree(train, test, p):
        if test[p] <= 1.1 * min(test):
            return "good"
        return "overfitting" if test[p] > 2 * train[p] else "underfitting"

    assert "depends on `train`" in cu.check(diagnose_degree).message


def test_a_misspelt_word_is_named():
    def diagnose_degree(train, test, p):
        return exercises.diagnose_degree(train, test, p).removesuffix("ting")

    assert '"good", "overfitting", "underfitting"' in cu.check(diagnose_degree).message


def test_at_most_includes_the_boundary():
    def diagnose_degree(train, test, p):
        if test[p] < 1.1 * min(test):
            return "good"
        return "underfitting" if p < np.argmin(test) else "overfitting"

    assert not cu.check(diagnose_degree).passed
