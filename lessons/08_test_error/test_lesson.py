"""The lesson's claims, each against what the code computes."""

import inspect
import itertools
import statistics

import numpy as np
import pytest
from scipy import optimize, stats

import course_utils as cu

from . import exercises
from .explorers.intervals import OUTLIER_SHARE, OUTLIER_SIZE, made_up_residuals

cars = cu.cars()
LEVEL = inspect.signature(cu.error_interval).parameters["confidence"].default


def car_losses(seed=0):
    """The test losses of the line and of the parabola, by numpy's own fit."""
    train, test = (cars.take(rows) for rows in cu.split(len(cars), 0.25, seed))
    return [(np.polyval(np.polyfit(train.x, train.y, p), test.x) - test.y) ** 2 for p in (1, 2)]


def t_for(m):
    return stats.t.interval(LEVEL, m - 1)[1]


line, parabola = car_losses()
SYMBOLS = {
    "m": len(parabola),
    "s": statistics.stdev(parabola),
    "t": t_for(len(parabola)),
    r"\ell_i": parabola,
    r"\mathrm{TE}": parabola.mean(),
    r"\delta": 1 - LEVEL,
}


@pytest.fixture(scope="module")
def names(lesson):
    """The lesson's variables. Its figures are left out, to save time."""
    cells = {cell.id for cell in lesson.cells() if "cu.explore" not in cell.source}
    return lesson.run(solved=True, only=cells).names


def test_the_cars_interval(claims, names):
    test, (low, high) = names["test"], stats.ttest_1samp(parabola, 0).confidence_interval(LEVEL)
    claims(loss=parabola, where={"y_i": test.y, r"\hat f(x_i)": names["parabola"].predict(test.x)})
    claims(level=100 * LEVEL, m=len(test), error=names["error"], where=SYMBOLS)
    claims(s=parabola.std(ddof=1), estimated_error=stats.sem(parabola), where=SYMBOLS)
    claims(low=low, high=high, margin=(high - low) / 2, where=SYMBOLS)
    claims(statistic=stats.ttest_1samp(parabola, 15)[0], where=SYMBOLS | {r"\mathrm{GE}": 15})
    claims(small_m=(m := 10), small_t=t_for(m), large_t=stats.norm.interval(LEVEL)[1])
    facts = cu.explore.interval_parts().facts
    assert facts["interval"][1:] == pytest.approx((low, high))
    assert facts["inside"] == np.sum((low < parabola) & (parabola < high))
    claims(inside=facts["inside"])
    worst = np.sort(parabola)[-5:]
    claims(worst=len(worst), worst_share=100 * worst.sum() / parabola.sum())


def test_hoeffding(claims):
    largest, m = 20, len(parabola)
    M = largest**2
    margin = optimize.brentq(lambda a: 2 * np.exp(-2 * m * (a / M) ** 2) - (1 - LEVEL), 0, M)
    where = SYMBOLS | {"M": M, "a": margin, r"\ln": np.log}
    claims(largest=largest, bound=M, hoeffding=margin, tail=1 - LEVEL, where=where)
    totals = stats.binom(m, 0.5)  # losses of 0 or M, which vary most
    assert 2 * totals.cdf(m * (0.5 - margin / M)) < 1 - LEVEL


def test_the_shuffles(claims):
    explorer = cu.explore.split_lottery()
    errors = [car_losses(seed)[1].mean() for seed in range(len(explorer.specs["shuffle"].values))]
    claims(shuffles=len(errors), lowest=min(errors), highest=max(errors))
    ends = [explorer.preset(name).facts["errors"][-1] for name in ("Lowest", "Highest")]
    assert ends == pytest.approx([min(errors), max(errors)])
    assert ends[1] > 2 * ends[0]


def test_the_mean_and_variance_over_every_possible_test_set(claims):
    population = np.array([0.0, 1, 7])
    sets = np.array(list(itertools.product(population, repeat=4)))
    errors = sets.mean(axis=1)
    where = {"m": 4, r"\sigma_\ell": population.std(), r"\mathrm{GE}": population.mean()}
    claims(expectation=errors.mean(), sum_variance=sets.sum(axis=1).var(), where=where)
    claims(variance=errors.var(), standard_error=errors.std(), where=where)


def test_the_standard_error_and_the_target(claims):
    explorer, share, within = cu.explore.error_spread(), 90, 20
    first_m, first = explorer.controls["m"].value, explorer.facts["errors"].std()
    second = explorer.preset("Four times").facts["errors"].std()
    second_m = explorer.controls["m"].value
    claims(first_m=first_m, first_sd=first, second_m=second_m, second_sd=second)
    claims(to_halve=second_m / first_m)
    third = explorer.preset("Sixteen times").facts["errors"].std()
    assert [first / second, second / third] == pytest.approx([2, 2], rel=0.06)
    enough = []
    for m in explorer.specs["m"].values:
        facts = explorer.set(m=m).facts
        ratios = facts["errors"] / facts["generalization_error"]
        assert ratios.mean() == pytest.approx(1, abs=0.025)
        assert facts["close"] == np.mean(np.abs(ratios - 1) < within / 100)
        enough += [m] * (round(100 * facts["close"]) >= share)
    claims(share=share, within=within, enough=min(enough))


def test_gaussian_residuals(claims):
    claims(gaussian_sd=stats.chi2(1, scale=3).std(), where={r"\mathrm{GE}": 3})
    closer, m = 10, 800
    claims(two_errors=2 * stats.chi2(1).std(), closer=closer, many=m)
    inside = np.diff(stats.chi2(m, scale=100 / m).cdf([100 - closer, 100 + closer]))
    assert inside == pytest.approx(LEVEL, abs=0.01)


def test_coverage_and_the_side_of_the_misses(claims, names, key):
    rng, plain, logged, sizes = np.random.default_rng(1), [], [], names["sizes"]
    for m in sizes:
        losses = rng.chisquare(1, size=(2_000_000 // min(m, 50), m))
        error, margin = losses.mean(axis=1), t_for(m) * stats.sem(losses, axis=1)
        plain.append(100 * np.mean(np.abs(error - 1) <= margin))
        logged.append(100 * np.mean(np.abs(np.log(error)) <= margin / error))
        assert np.sum(error + margin < 1) > 3 * np.sum(error - margin > 1)
        real = stats.ttest_1samp(rng.choice(parabola, (10_000, m)), parabola.mean(), axis=1)
        assert 100 * np.mean(real.pvalue > 1 - LEVEL) < plain[-1]
    claims(size_a=sizes[0], size_b=sizes[1], size_c=sizes[2], size_d=sizes[3])
    claims(covers_a=plain[0], covers_b=plain[1], covers_c=plain[2], covers_d=plain[3])
    claims(repeats=names["repeats"], log_covers=logged[0])
    claims(log_margin=names["high"] / names["error"] - 1, where=SYMBOLS)
    assert key("side").startswith("Above")
    assert np.mean(np.abs(error[1:] - error[:-1]) <= margin[1:]) < 0.87  # a second test error
    assert "GE" in key("confidence level")


def test_small_test_sets_usually_miss_too_often():
    ends = [cu.mean_interval(made_up_residuals(100, "Gaussian", s)[:, :10] ** 2) for s in range(50)]
    assert np.mean([np.sum(interval.high < 1) > 8 for interval in ends]) > 0.85


def test_too_many_usually_miss_at_the_start(claims):
    explorer = cu.explore.hundred_intervals()
    facts = [explorer.set(seed=seed).facts for seed in range(30)]
    counts = np.array([(each["covering"], each["too_low"], each["too_high"]) for each in facts])
    total, (covering, under, over) = counts[0].sum(), counts.T
    claims(intervals=total, expected_misses=total * (1 - explorer.controls["confidence"].value))
    assert np.mean(covering < total * LEVEL) > 0.5
    assert under.sum() > 2 * over.sum()


def test_outliers(claims):
    assert np.mean(made_up_residuals(2000, "with outliers", 1) ** 2) == pytest.approx(1, abs=0.02)
    explorer = cu.explore.lopsided_misses().preset("Outliers")
    claims(outlier_share=100 * OUTLIER_SHARE, outlier_size=OUTLIER_SIZE)
    claims(outlier_m=explorer.controls["m"].value, outlier_covers=explorer.facts["coverage"])


@pytest.mark.parametrize(
    ("interval", "matches"),
    [(exercises.interval_ends, True), (lambda *_: ..., None), (lambda *_: (np.nan, np.inf), False)],
)
@pytest.mark.filterwarnings("error")
def test_a_students_interval_drives_the_picture(interval, matches):
    explorer = cu.explore.hundred_intervals(interval=interval)
    assert explorer.facts["matches"] is matches
    assert ("returns nothing yet" in explorer.caption) == (matches is None)


def test_the_paired_formulas(claims, names):
    result, differences = stats.ttest_rel(line, parabola), line - parabola
    low, high = result.confidence_interval(LEVEL)
    assert names["gap"] == pytest.approx((differences.mean(), low, high))
    (var_a, covariance), (_, var_b) = np.cov(line, parabola)
    where = SYMBOLS | {
        r"\ell_i^A": line,
        r"\ell_i^B": parabola,
        r"\bar\Delta": differences.mean(),
        r"s_\Delta": differences.std(ddof=1),
        r"\mathrm{Var}(\ell^A)": var_a,
        r"\mathrm{Var}(\ell^B)": var_b,
        r"\mathrm{Cov}(\ell^A, \ell^B)": covariance,
    }
    claims(difference=differences, paired_variance=differences.var(ddof=1), where=where)
    claims(paired_margin=(high - low) / 2, paired_statistic=result.statistic, where=where)
    margins = SYMBOLS["t"] * stats.sem([line, parabola], axis=1)
    claims(line_error=line.mean(), both_margins=margins, p_value=result.pvalue)


def test_pairing_finds_what_overlap_hides(key):
    line, parabola = np.transpose([car_losses(seed) for seed in range(100)], (1, 0, 2))
    assert np.all(cu.mean_interval(line).low < cu.mean_interval(parabola).high)
    found = stats.ttest_rel(line, parabola, axis=1).confidence_interval().low > 0
    assert found[0] and found.mean() == pytest.approx(2 / 3, abs=0.05)
    explorer = cu.explore.paired_comparison()
    assert explorer.facts["paired"].low > 0
    few, similar = (explorer.preset(name).facts["paired"] for name in explorer.presets)
    assert few.low < 0 < few.high and few.high - few.estimate > 10
    assert similar.low < 0 < similar.high and similar.high - similar.estimate < 1
    assert "differences" in key("overlap")


def test_both_ends_of_the_split_cost_something(claims):
    explorer = cu.explore.split_ratio()
    facts = [explorer.set(percent=percent).facts for percent in (5, 25, 85)]
    good, usual, poor = (each["generalization_error"] for each in facts)
    claims(total=facts[0]["total"], split_degree=facts[0]["degree"])
    assert usual == pytest.approx(0.3**2 * (1 + 6 / 45), rel=0.03)
    assert good <= usual < poor / 1.3 and facts[0]["width"] > 1.8 * facts[1]["width"]


def test_selection_bias(claims, key):
    explorer = cu.explore.winners_curse()
    one, many = (explorer.preset(name).facts for name in ("One candidate", "Hundreds"))
    expected = one["generalization_error"]
    assert one["reported"] == pytest.approx(expected, rel=0.05)
    assert one["coverage"] == pytest.approx(0.89, abs=0.03)
    assert many["reported"] == pytest.approx(expected / 2, rel=0.05)
    claims(candidates=explorer.controls["count"].value, winner_ge=expected)
    claims(winner_error=many["reported"], winner_covers=100 * many["coverage"])
    assert "lowest" in key("too low")


def test_selection_bias_on_the_cars(claims, names):
    claims(tried=len(names["degrees"]), judges=len(names["used"]))
    assert stats.ttest_rel(*np.transpose(names["scores"])).confidence_interval().high < 0


def test_quiz(claims, key):
    m, margin, wanted = 100, 6, 2
    claims(quiz_m=m, quiz_margin=margin, quiz_wanted=wanted, quiz_ratio=margin / wanted)
    margins = {size: margin * np.sqrt(m / size) for size in (900, 300, 173, 8100)}
    assert margins[int(key("margin"))] == pytest.approx(wanted)
    claims(quiz_times=int(key("margin")) / m, quiz_linear=margins[300])
    claims(quiz_root=margins[173], quiz_twice=margins[8100])
    losses = 20 * stats.zscore(np.arange(25), ddof=1)
    assert float(key("standard error")) == pytest.approx(stats.sem(losses))
    claims(quiz_count=len(losses), quiz_s=losses.std(ddof=1))
    claims(quiz_half_width=cu.mean_interval(losses).high)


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


def test_answers_by_scipy_pass():
    def ends(values, t):
        df = len(values) - 1
        return stats.t.interval(1 - 2 * stats.t.sf(t, df), df, values.mean(), stats.sem(values))

    def interval_ends(y, prediction, t):
        return ends((y - prediction) ** 2, t)

    def difference_ends(y, a, b, t):
        return ends((y - a) ** 2 - (y - b) ** 2, t)

    cu.check(interval_ends).require()
    cu.check(difference_ends).require()
