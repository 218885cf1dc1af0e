"""The claims of lesson 08, each against what the code computes."""

import re
import statistics

import numpy as np
import pytest
from scipy import stats

import course_utils as cu

from . import exercises
from .explorers.intervals import made_up_residuals

cars = cu.cars()


def figure(explorer, pattern):
    """The number that stands for # in the explorer's caption."""
    return float(re.search(pattern.replace("#", r"(\d+(?:\.\d+)?)"), explorer.caption)[1])


def car_losses(seed=0):
    """The test losses of the line and of the parabola, by numpy's own fit."""
    train, test = (cars.take(rows) for rows in cu.split(len(cars), 0.25, seed))
    return [(np.polyval(np.polyfit(train.x, train.y, p), test.x) - test.y) ** 2 for p in (1, 2)]


def test_the_cars_interval(says):
    line, parabola = car_losses()
    low, high = stats.ttest_1samp(parabola, 0).confidence_interval()
    error = parabola.mean()
    says(f"{error:.1f} mpg² on {len(parabola)} held-out cars")
    says(f"interval {low:.1f} to {high:.1f}")
    says(f"error is {line.mean():.1f}, and the parabola's is {error:.1f}")
    assert 6.5 < cu.mean_interval(line).high - line.mean() < 7
    says(f"$t$ is {stats.t.ppf(0.975, 9):.2f} at $m = 10$")
    assert np.mean((low < parabola) & (parabola < high)) == pytest.approx(1 / 5, abs=0.02)
    assert f"from {low:.1f} to {high:.1f}" in cu.explore.interval_parts().caption
    hoeffding = 20**2 * np.sqrt(np.log(2 / 0.05) / (2 * len(parabola)))
    says(f"would be {hoeffding:.0f}, where the $t$ interval has {high - error:.1f}")


def test_the_lottery(says):
    explorer = cu.explore.split_lottery()
    best, worst = (figure(explorer.preset(p), "error of #") for p in ("Luckiest", "Unluckiest"))
    says(f"From {best} in **Luckiest** to {worst} in")
    assert worst > 2 * best


def test_the_spread_and_the_target(says, key):
    explorer = cu.explore.error_spread()
    first, second, third = (figure(explorer.set(m=m), "deviation #") for m in (25, 100, 400))
    says(f"is {first:.3f} at $m = 25$, then {second} with **Four times** the examples, and {third}")
    enough = []
    for m in explorer.specs["m"].values:
        truth = figure(explorer.set(m=m), "truth is #")
        assert figure(explorer, "mean is #") == pytest.approx(truth, abs=0.003)
        enough += [m] * (figure(explorer, "#% of test") >= 90)
    says(f"It takes $m = {min(enough)}$")
    says(f"about ${2 * stats.chi2(1).std():.1f}/")
    assert np.diff(stats.chi2(800).cdf([720, 880])) == pytest.approx(0.95, abs=0.01)
    assert key("margin is 6") == str(100 * 3**2)
    for m, words in [(300, "leaves"), (173, "still be"), (8100, "down to")]:
        says(f"{words} {6 * np.sqrt(100 / m):.1f}")


def test_coverage_and_the_side_of_the_misses(says, key):
    rng, plain, logged = np.random.default_rng(1), [], []
    for m in (10, 20, 50, 200):
        losses = rng.chisquare(1, size=(2_000_000 // min(m, 50), m))
        error, margin = losses.mean(axis=1), stats.t.ppf(0.975, m - 1) * stats.sem(losses, axis=1)
        plain.append(100 * np.mean(np.abs(error - 1) <= margin))
        logged.append(100 * np.mean(np.abs(np.log(error)) <= margin / error))
        assert np.sum(error + margin < 1) > 3 * np.sum(error - margin > 1)
    says("covers {:.0f}, {:.0f}, {:.0f} and {:.0f}%".format(*plain))
    says(f"covers {logged[0]:.0f}% at $m = 10$, in place of {plain[0]:.0f}%")
    assert key("15 test examples").startswith("Above")
    assert np.mean(np.abs(error[1:] - error[:-1]) <= margin[1:]) < 0.87  # a second test error
    assert "holds GE" in key("from 12 to 26")


def test_small_test_sets_usually_miss_too_often():
    ends = [cu.mean_interval(made_up_residuals(100, "Gaussian", s)[:, :10] ** 2) for s in range(50)]
    assert np.mean([np.sum(interval.high < 1) > 8 for interval in ends]) > 0.85


def test_more_than_five_usually_miss_at_the_start():
    explorer = cu.explore.hundred_intervals()
    covered = [figure(explorer.set(seed=seed), "# of the 100") for seed in range(30)]
    assert np.mean(np.less(covered, 95)) > 0.5


def test_outliers(says):
    assert np.mean(made_up_residuals(2000, "with outliers", 1) ** 2) == pytest.approx(1, abs=0.02)
    covers = figure(cu.explore.lopsided_misses().preset("Outliers"), "truth #%")
    says(f"coverage of only {covers:.0f}%")


@pytest.mark.parametrize(
    ("interval", "told"),
    [
        (exercises.interval_ends, "are correct"),
        (lambda *_: ..., "returns nothing yet"),
        (lambda *_: (np.nan, np.inf), "not the correct"),
    ],
)
@pytest.mark.filterwarnings("error")
def test_a_students_interval_drives_the_picture(interval, told):
    assert told in cu.explore.hundred_intervals(interval=interval).caption


def test_pairing_finds_what_overlap_hides(key):
    line, parabola = np.transpose([car_losses(seed) for seed in range(100)], (1, 0, 2))
    assert np.all(cu.mean_interval(line).low < cu.mean_interval(parabola).high)
    found = stats.ttest_rel(line, parabola, axis=1).confidence_interval().low > 0
    assert found[0] and found.mean() == pytest.approx(2 / 3, abs=0.05)
    explorer = cu.explore.paired_comparison()
    assert "favours B" in explorer.caption
    assert "includes 0" in explorer.preset("Few cars").caption
    assert figure(explorer, "margin of #") > 10
    assert "includes 0" in explorer.preset("Near twins").caption
    assert figure(explorer, "margin of #") < 1
    assert "paired" in key("24 ± 7")


def test_both_ends_of_the_split_cost_something():
    explorer = cu.explore.split_ratio()

    def costs(percent):
        width = figure(explorer.set(percent=percent), r"\d and #") - figure(explorer, "between #")
        return figure(explorer, "averages #"), width

    (good, vague), (usual, width), (poor, _) = map(costs, (5, 25, 85))
    assert usual == pytest.approx(0.3**2 * (1 + 6 / 45), rel=0.03)
    assert good <= usual < poor / 1.3 and vague > 1.8 * width


def test_the_winner_is_flattered(key):
    explorer = cu.explore.winners_curse().preset("No choice")
    truth = figure(explorer, "error is #")
    assert figure(explorer, "averages #") == pytest.approx(truth, rel=0.05)
    assert figure(explorer, "truth #%") == pytest.approx(89, abs=3)
    assert figure(explorer.preset("A search"), "averages #") == pytest.approx(truth / 2, rel=0.05)
    assert figure(explorer, "truth #%") == pytest.approx(25, abs=4)
    assert "lowest test error" in key("too low on average")


# A second right answer to each exercise, written another way.


def hold_out(x, y, order, m):
    x, y = list(x[order]), list(y[order])
    return [x[m:], y[m:], x[:m], y[:m]]


def _ends(values, t):
    margin = t * (statistics.variance(values) / len(values)) ** 0.5
    return [statistics.fmean(values) + sign * margin for sign in (-1, 1)]


def interval_ends(y, prediction, t):
    return _ends([(target - guess) ** 2 for target, guess in zip(y, prediction, strict=True)], t)


def coverage(lows, highs, truth):
    return 1 - (sum(lows > truth) + sum(highs < truth)) / len(lows)


def difference_ends(y, a, b, t):
    return _ends(((a - b) * (a + b - 2 * y)).tolist(), t)


@pytest.mark.parametrize("answer", [hold_out, interval_ends, coverage, difference_ends])
def test_another_right_answer_passes(answer):
    cu.check(answer).require()


def test_a_symptom_narrows_down_an_unlisted_mistake():
    def interval_ends(y, prediction, t):
        losses = (prediction - y) ** 2
        return losses.mean() - t * losses.max(), losses.mean() + t * losses.max()

    assert "right centre" in cu.check(interval_ends).message
