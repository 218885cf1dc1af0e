"""The claims of lesson 06, each against what the code computes."""

import re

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


def test_degree_five_wins_the_contest_and_loses_the_rematch(says):
    explorer = cu.explore.new_points()
    assert "and loses" in explorer.caption
    scores = []
    for sample in explorer.specs["sample"].values:
        caption = explorer.scene.draw(m=100, sample=sample)
        scores.append([float(score) for score in re.findall(r"\d+\.\d{3}", caption)])
    old_2, old_5, new_2, new_5 = np.transpose(scores)
    assert np.all(old_5 <= old_2)
    assert np.mean(new_2 < new_5) > 0.9
    says("more than nine times in ten")
    assert is_middling(new_5 / new_2)


def test_the_first_sample_of_the_wave_is_typical(says):
    twenty, eleven = curves(20)[1], curves(11, highest=10)[1]
    assert is_middling(twenty[:, 12])
    assert is_middling(eleven[:, 10])
    assert twenty[:, 12].max() > 10 * twenty[:, 12].min()
    says("varies tenfold and more")


def test_eleven_points_and_degree_ten(says):
    train, test = curves(11, highest=10)
    assert np.all(train[:, 10] == 0)
    assert np.mean(test[:, 10] > 1) > 0.85
    says(f"score about {np.mean(cu.WAVE.truth(cu.WAVE.grid(999)) ** 2) + 0.3**2:.1f}")


def test_the_curves_agree_with_numpy():
    train, test = cu.WAVE.sample(20, inputs="random"), cu.WAVE.sample(50, seed=1)
    trial, fits = Trial.of(train, test, 12), [Chebyshev.fit(train.x, train.y, p) for p in range(13)]
    assert trial.train_errors == pytest.approx([cu.mse(train.y, f(train.x)) for f in fits])
    assert trial.test_errors == pytest.approx([cu.mse(test.y, f(test.x)) for f in fits])


def test_the_shape_of_the_curves():
    (train, test), (_, fed) = curves(20), curves(300)
    assert np.diff(train).max() < 1e-12
    assert np.mean(np.isin(test.argmin(axis=1), [3, 4, 5])) > 0.8
    assert np.mean(test[:, 2] > test[:, 1]) > 0.7
    assert np.all(test[:, 3] < 0.7 * test[:, 2])
    assert np.mean(test[:, 15] > 2 * test[:, 3]) > 0.9
    assert min(test.min(), fed.min()) > 0.9 * 0.3**2
    assert fed[:, 12].max() < 1.25 * 0.3**2
    assert fed[:, 1].mean() == pytest.approx(test[:, 1].mean(), rel=0.05)


def test_the_presets_tell_their_stories():
    explorer = cu.explore.overfitting()
    assert "overfits" in explorer.caption
    for preset, told in [
        ("Too stiff", "underfits"),
        ("About right", "about as well"),
        ("Through every point", "overfits: a simpler curve does better on the test points.\n"),
        ("Through every point", "Training error 0 on 11"),
        ("More data", "about as well"),
    ]:
        assert told in explorer.preset(preset).caption


def test_it_takes_noise_to_overfit_the_wave():
    assert curves(11, 0, 10)[1].argmin(axis=1).min() >= 9
    assert np.mean(curves(11, 0.02, 10)[1].argmin(axis=1) < 9) > 0.9


def expected_errors(n, p):
    """The averages with no simulation: a fit is a matrix times the targets."""
    x, grid = (np.arange(n) + 0.5) * 2 / n - 1, (np.arange(2000) + 0.5) / 1000 - 1
    solve = np.linalg.pinv(np.vander(x, p + 1))

    def gap(at):
        return np.mean((np.vander(at, p + 1) @ solve @ np.sin(np.pi * x) - np.sin(np.pi * at)) ** 2)

    spread = np.sum((np.vander(grid, p + 1) @ solve) ** 2) / len(grid)
    return gap(x) + 0.09 * (n - p - 1) / n, gap(grid) + 0.09 * (1 + spread)


def test_learning_curves(says):
    train, general = np.transpose([average_errors(n, 9) for n in SIZES])
    assert np.diff(train).min() > 0 > np.diff(general).max()
    assert (train[-1], general[-1]) == pytest.approx((0.09, 0.09), abs=0.005)
    assert average_errors(300, 1) == pytest.approx((0.287, 0.287), abs=0.005)
    for n, p in [(20, 9), (50, 5), (12, 1)]:
        assert average_errors(n, p) == pytest.approx(expected_errors(n, p), rel=0.05)
    says(f"20 examples that is {0.09 * (20 - 10) / 20:.3f}")


@pytest.mark.parametrize("errors", [average_errors, expected_errors])
def test_the_target(says, errors):
    leaders = {n: min([1, 3, 5, 9], key=lambda p, n=n: errors(n, p)[1]) for n in SIZES[3:8]}
    assert leaders[20] == 3
    n = min(n for n in leaders if leaders[n] != 3)
    says(f"At $n = {n}$, degree {leaders[n]} takes over")


def test_the_cars(says):
    cars = cu.cars()
    splits = [cu.split(len(cars), 0.25, seed) for seed in SEEDS]
    says(f"with {len(splits[0][0])} cars")

    def errors(n):
        trials = [Trial.of(cars.take(train[:n]), cars.take(test), 15) for train, test in splits]
        return np.array([trial.test_errors for trial in trials])

    every, few = errors(None), errors(20)
    assert np.mean(every[:, 2:10].max(axis=1) < 1.2 * every[:, 2]) > 0.8
    assert np.mean(few[:, 9] > 2 * few.min(axis=1)) > 0.9
    says(f"degree {every[0].argmin()} even has the lowest test error")
    assert 0.1 < np.mean(every[:, 15] > 8 * cars.y.var()) < 0.5  # off the chart
    assert len(set(every.argmin(axis=1))) >= 5
    assert every[:, 2].max() > 1.5 * every[:, 2].min()


def test_quiz(key):
    data = cu.WAVE.sample(100_000, noise=2)
    assert key("lowest generalization") == f"{cu.mse(data.y, cu.WAVE.truth(data.x)):.0f}"
    (train_few, test_few), (train_many, test_many) = average_errors(12, 9), average_errors(300, 9)
    assert train_few < train_many < test_many < test_few
    assert key("12 training examples") == "It rises, and the test error falls"


def test_quiz_on_reading_the_curves(key):
    (train, test), (_, fed) = curves(20), curves(300)
    assert np.all(train[:, 8] < train[:, 3])
    assert np.median(test[:, 8] - test[:, 3]) > 0 > np.median(fed[:, 8] - fed[:, 3])
    assert key("degree 8 has training error").endswith("cannot tell you")
    assert np.median(test[:, 12]) > 3 * np.median(fed[:, 12])
    assert key("degree 12 an overfitted") == "That depends on the data"
    assert average_errors(300, 3)[1] < 0.5 * average_errors(3000, 1)[1]
    assert key("training error is 5.0") == "More features"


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
