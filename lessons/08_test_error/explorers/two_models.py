"""More than one predictor on the same test set."""

import numpy as np

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import WAVE, cars
from course_utils.explore.style import (
    FIT,
    GUIDE,
    HERE,
    INK,
    PURPLE,
    RED,
    TEST,
    TRUTH,
    legend,
    number,
    panels,
)
from course_utils.live import Caption, Choice, Explorer, Handle, Sample, Slider

from .intervals import draw_interval


def paired_comparison() -> Explorer:
    """Two fits scored on the same cars: an interval each, and one for their difference."""
    data = cars()
    figure, (pairs, bars) = panels(2, height=3.9, width_ratios=[1, 1.3])
    pairs.plot([0, 400], [0, 400], **GUIDE)
    pairs.set_xscale("function", functions=(lambda v: np.sqrt(np.abs(v)), np.square))
    pairs.set_yscale("function", functions=(lambda v: np.sqrt(np.abs(v)), np.square))
    ticks = [0, 25, 100, 225, 400]
    pairs.set(
        xlim=(0, 400),
        ylim=(0, 400),
        xticks=ticks,
        yticks=ticks,
        title="Each car (square-root scales)",
    )
    pairs.set(xlabel="squared error of B (mpg²)", ylabel="squared error of A (mpg²)")
    pairs.text(0.04, 0.9, "B is better", transform=pairs.transAxes)
    pairs.text(0.96, 0.06, "A is better", transform=pairs.transAxes, ha="right")
    bars.axvline(0, color=INK, lw=1)
    bars.set(xlim=(-28, 50), ylim=(-0.6, 3.6), xlabel="error (mpg²)", title="95% intervals")
    bars.set_yticks([3, 2, 1, 0], ["A", "B", "A − B, unpaired", "A − B, paired"])

    def draw(m: int, rival: int, seed: int) -> str:
        train, test = data.split(0.25, seed)
        x, y = test.x[:m], test.y[:m]
        a, b = (maths.fit_polynomial(train.x, train.y, p).predict(x) for p in (rival, 2))
        of_a, of_b = maths.error_interval(y, a), maths.error_interval(y, b)
        gap, low, high = paired = maths.paired_interval(y, a, b)
        loose = np.hypot(of_a.high - of_a.estimate, of_b.high - of_b.estimate)
        pairs.plot((b - y) ** 2, (a - y) ** 2, **TEST)
        draw_interval(bars, of_a, 3, color=PURPLE, lw=7)
        draw_interval(bars, of_b, 2, color=RED, lw=7)
        draw_interval(bars, maths.Interval(gap, gap - loose, gap + loose), 1, alpha=0.4, lw=7)
        draw_interval(bars, paired, 0, lw=7)
        verdict = "includes 0: these cars cannot tell A from B"
        if low > 0 or high < 0:
            verdict = f"excludes 0: the evidence favours {'B' if low > 0 else 'A'}"
        cut = max(of_a.high, of_b.high, gap + loose) > 50 or gap - loose < -28
        return Caption(
            f"The paired interval {verdict}.\nA has degree {rival} and B degree 2. A − B = "
            f"{number(gap, 2)}, and its interval runs from {number(low, 2)} to {number(high, 2)}. "
            f"The margin of error is {number(high - gap, 2)} when paired and "
            f"{number(loose, 2)} when not." + (" A bar runs off the panel." if cut else ""),
            paired=paired,
        )

    return Explorer(
        figure,
        draw,
        {
            "m": Slider("test cars m", range(10, 99, 8), 98),
            "rival": Choice("A is", {"a line": 1, "a cubic": 3}),
            "seed": Sample("New split"),
        },
        presets={"Few cars": dict(m=18, rival=1), "Similar models": dict(m=98, rival=3)},
        alt="Each test car's squared error under one model against the other: the points follow "
        "the diagonal. Beside them, two wide intervals that overlap, and a narrow one for the "
        "paired difference.",
    )


def winners_curse() -> Explorer:
    """Many equally good predictors, of which the test set is allowed to pick one."""
    m, sets, distance = 20, 300, 0.2
    counts = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300]
    expected = WAVE.noise**2 + distance**2

    def waves(x: Array) -> Array:
        """Twelve waves that are uncorrelated on the range of x, each with mean square 1."""
        angles = np.pi * x[..., None] * np.arange(1, 7)
        return np.sqrt(2) * np.concatenate([np.sin(angles), np.cos(angles)], axis=-1)

    # Each candidate is the truth plus its own mix of the waves, all of exactly the same size.
    rng = np.random.default_rng(0)
    mixes = rng.standard_normal((12, max(counts)))
    mixes *= distance / np.linalg.norm(mixes, axis=0)
    x, noise = rng.uniform(*WAVE.x_range, (sets, m)), rng.normal(0, WAVE.noise, (sets, m, 1))
    losses = (waves(x) @ mixes - noise) ** 2  # (test set, example, candidate)
    scores = losses.mean(axis=1)
    winners = {
        count: maths.mean_interval(losses[np.arange(sets), :, scores[:, :count].argmin(axis=1)])
        for count in counts
    }
    figure, (one, many) = panels(2, sharey=True)
    for axes in (one, many):
        axes.axhline(expected, **TRUTH)
        axes.set(xscale="log", xlim=(0.8, 380), ylim=(0, 0.3))
        axes.set_xticks([1, 10, 100], ["1", "10", "100"])
    one.set(xlabel="candidate (log scale)", ylabel="test error", title=f"One test set, m = {m}")
    many.plot(counts, [winner.estimate.mean() for winner in winners.values()], **FIT)
    many.set(xlabel="candidates tried (log scale)", title=f"The winner, over {sets} test sets")
    key = {"a candidate": TEST, "their mean": GUIDE, "the winner, with its 95% interval": HERE}
    legend(figure, key | {"generalization error": TRUTH})

    def draw(count: int, seed: int) -> str:
        tried, (score, low, high) = scores[seed, :count], winners[count]
        place = tried.argmin() + 1
        one.plot(range(1, count + 1), tried, **TEST)
        one.axhline(tried.mean(), **GUIDE)
        one.plot([place, place], [low[seed], high[seed]], **FIT)
        one.plot(place, score[seed], **HERE)
        many.plot(count, score.mean(), **HERE)
        coverage = np.mean((low <= expected) & (expected <= high))
        return Caption(
            f"The best of {count} has a test error of {score[seed]:.3f}, and a generalization "
            f"error of {expected:.3f}.\nOver {sets} test sets, the winner's test error averages "
            f"{score.mean():.3f}, and the coverage of its 95% interval is {coverage:.0%}."
            + (" Some test errors lie above the panel." if tried.max() > 0.3 else ""),
            generalization_error=expected,
            reported=score.mean(),
            coverage=coverage,
        )

    return Explorer(
        figure,
        draw,
        {"count": Slider("candidates", counts, 50), "seed": Sample("New test set")},
        presets={
            "One candidate": dict(count=1),
            "A few": dict(count=5),
            "Hundreds": dict(count=300),
        },
        handles=[Handle(many, "count", lambda count: winners[count].estimate.mean())],
        alt="The test errors of many equally good candidates are scattered, and the winner's lies "
        "far below their generalization error. The more candidates are tried, the lower it lies.",
    )
