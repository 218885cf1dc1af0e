"""The confidence interval of a test error, and its coverage."""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import cars
from course_utils.explore.marks import draw_dots, strokes
from course_utils.explore.own import Unusable, call_own
from course_utils.explore.style import (
    GREY,
    GUIDE,
    INK,
    ORANGE,
    PURPLE,
    RED,
    TEST,
    TRUTH,
    Style,
    legend,
    panels,
)
from course_utils.live import Caption, Choice, Explorer, Handle, Sample, Slider

SIZES = [5, 10, 15, 20, 30, 50, 75, 100, 150, 200]
MANY = 10_000
LEVELS = {"80%": 0.8, "95%": 0.95, "99%": 0.99}
TAILS = ["Gaussian", "with outliers"]
OUTLIER_SHARE, OUTLIER_SIZE = 0.05, 4
INTERVAL = Style(color=ORANGE, lw=4, solid_capstyle="butt")
COVERS = Style(color=ORANGE, lw=1.8, marker="o", ms=3.5, mew=0)
TOO_LOW = Style(color=RED, lw=2.6, marker="v", ms=7, mew=0)
TOO_HIGH = Style(color=PURPLE, lw=2.6, marker="^", ms=7, mew=0)
FATES = {"contains GE": COVERS, "too low": TOO_LOW, "too high": TOO_HIGH}


def draw_interval(axes: Axes, interval: maths.Interval, height: float, **look: Any) -> None:
    """A horizontal bar from end to end, with a tick on the estimate."""
    axes.plot([interval.low, interval.high], [height, height], **INTERVAL.but(**look))
    axes.plot(interval.estimate, height, "|", color=INK, ms=16, mew=1.5)


def made_up_residuals(sets: int, tails: str, seed: int) -> Array:
    """One row of residuals for each test set. Their expected square is exactly 1."""
    rng = np.random.default_rng(seed)
    residuals = rng.standard_normal((sets, max(SIZES)))
    if tails == "Gaussian":
        return residuals
    outlier = rng.random(residuals.shape) < OUTLIER_SHARE
    mean_square = 1 + OUTLIER_SHARE * (OUTLIER_SIZE**2 - 1)
    return residuals * np.where(outlier, OUTLIER_SIZE, 1) / np.sqrt(mean_square)


def _fates(low: Array, high: Array) -> list[NDArray[np.bool_]]:
    """Which intervals cover 1, which lie below it and which above, in the order of FATES."""
    return [(low <= 1) & (high >= 1), high < 1, low > 1]


def interval_parts() -> Explorer:
    """From the squared errors of the test cars to the interval for their expectation."""
    train, test = cars().split(0.25)
    losses = (maths.fit_polynomial(train.x, train.y, 2).predict(test.x) - test.y) ** 2
    heights = np.random.default_rng(0).uniform(1.75, 3.25, len(losses))  # so that marks part
    figure, (axes,) = panels(height=3.4)
    axes.set(xlim=(-25, 1.04 * losses.max()), ylim=(-0.6, 3.5), xlabel="squared error (mpg²)")
    axes.set_yticks([2.5, 1, 0], ["each test car", "mean ± $s$", r"mean ± $t\,s/\sqrt{m}$"])
    axes.set_title("Single losses, and their mean")
    axes.axvline(0, color=GREY, lw=0.6)

    def draw(m: int, confidence: float) -> str:
        interval, s = maths.mean_interval(losses[:m], confidence), losses[:m].std(ddof=1)
        mean, low, high = interval
        axes.plot(losses[:m], heights[:m], **TEST.but(ms=7))
        draw_interval(axes, maths.Interval(mean, mean - s, mean + s), 1, color=GREY)
        draw_interval(axes, interval, 0, lw=9)
        inside = np.sum((low <= losses[:m]) & (losses[:m] <= high))
        cut = " A bar runs off the left edge." if min(low, mean - s) < -25 else ""
        return Caption(
            f"Test error {mean:.1f}, with the {confidence:.0%} confidence interval from {low:.1f} "
            f"to {high:.1f}.\ns = {s:.1f}, so the standard error s/√m is {s / np.sqrt(m):.2f}, and "
            f"t = {(high - mean) * np.sqrt(m) / s:.2f}. The interval contains {inside} of the {m} "
            f"cars' own squared errors.{cut}",
            interval=interval,
            inside=inside,
        )

    return Explorer(
        figure,
        draw,
        {
            "m": Slider("test cars m", range(6, len(losses) + 1, 2), len(losses)),
            "confidence": Choice("confidence", LEVELS, 0.95),
        },
        presets={"Ten cars": dict(m=10), "99% confidence": dict(confidence=0.99)},
        alt="The squared errors of the test cars, most near zero and a few very large. Below "
        "them a long bar for their standard deviation, and a much shorter one for the "
        "confidence interval of their mean.",
    )


def hundred_intervals(interval: Callable[..., Any] | None = None) -> Explorer:
    """The intervals of a hundred test sets, for a predictor whose generalization error is 1.

    Your `interval(y, prediction, t)`, which returns (low, high), can drive the picture.
    """
    figure, (axes,) = panels(height=3.9)
    axes.set(
        xlim=(0, 101), ylim=(-0.6, 3.6), xlabel="test set", ylabel="test error and its interval"
    )
    axes.set_title("One predictor, a hundred test sets")
    axes.axhline(1, **TRUTH)
    legend(figure, FATES | {"generalization error (GE)": TRUTH})
    places = np.arange(1, 101)

    def draw(m: int, confidence: float, tails: str, seed: int) -> str:
        from scipy.special import stdtrit

        residuals = made_up_residuals(100, tails, seed)[:, :m]
        errors, low, high = maths.mean_interval(residuals**2, confidence)
        whose, right = "", None
        if interval:
            t = float(stdtrit(m - 1, (1 + confidence) / 2))
            try:
                ends = [call_own(interval, r, np.zeros(m), t, shape=(2,)) for r in residuals]
            except Unusable as problem:
                whose = f" These are the correct intervals. {problem}"
            else:
                right = np.allclose(np.transpose(ends), [low, high])
                whose = " Your intervals are " + ("correct." if right else "not the correct ones.")
                low, high = np.nan_to_num(np.transpose(ends)).clip(-10, 10)
        fates = _fates(low, high)
        for fate, look in zip(fates, FATES.values(), strict=True):
            ends_and_gaps = strokes(np.column_stack([low, high])[fate])
            axes.plot(places[fate].repeat(3), ends_and_gaps, **look.but(marker=""))
            axes.plot(places[fate], errors[fate], **look.but(ls="none"))
        cut = " Some run off the panel." if high.max() > 3.6 or low.min() < -0.6 else ""
        covering, under, over = np.sum(fates, axis=1)
        return Caption(
            f"{covering} of the 100 intervals contain the generalization error.\nOf the others, "
            f"{under} are too low and {over} too high. The confidence level is "
            f"{confidence:.0%}.{cut}{whose}",
            covering=covering,
            too_low=under,
            too_high=over,
            matches=right,
        )

    return Explorer(
        figure,
        draw,
        {
            "m": Slider("test examples m", SIZES, 100),
            "confidence": Choice("confidence", LEVELS, 0.95),
            "tails": Choice("residuals", TAILS),
            "seed": Sample("Another hundred"),
        },
        presets={
            "Small test set": dict(m=10),
            "Large test set": dict(m=200),
            "Outliers": dict(tails="with outliers"),
        },
        alt="A hundred vertical intervals of very different lengths. Most cross the line of the "
        "generalization error. Those that miss are short, and lie below it.",
    )


@cache  # one entry for each of TAILS
def _many_intervals(tails: str) -> dict[int, maths.Interval]:
    """The 95% intervals of MANY test sets, for each size."""
    losses = made_up_residuals(MANY, tails, seed=0) ** 2
    return {m: maths.mean_interval(losses[:, :m]) for m in SIZES}


def lopsided_misses() -> Explorer:
    """Why most intervals that miss are too low: a low test error comes with a small margin."""
    intervals, drawn = {tails: _many_intervals(tails) for tails in TAILS}, 300
    figure, (wedge, rates) = panels(2, height=3.9)
    wedge.fill([1, 3, -1], [0, 2, 2], color="#EEF1F4", lw=0)
    wedge.axvline(1, **TRUTH)
    wedge.set(xlim=(0, 2.6), ylim=(0, 2), title="Low errors get small margins")
    wedge.set(xlabel="test error", ylabel=r"margin $t\,s/\sqrt{m}$")
    wedge.locator_params("y", nbins=4)
    rates.axhline(2.5, **GUIDE)
    rates.set(xscale="log", xlim=(4.5, 225), ylim=(-1, 45), title="95% intervals that miss")
    rates.set(xlabel="test examples $m$ (log scale)", ylabel="share of test sets (%)")
    rates.set_xticks([5, 10, 20, 50, 100, 200], ["5", "10", "20", "50", "100", "200"])
    rates.minorticks_off()
    marks = {name: look.but(ls="none") for name, look in FATES.items()}
    legend(figure, marks | {"generalization error (GE)": TRUTH, "nominal 2.5%": GUIDE})

    def draw(m: int, tails: str) -> str:
        errors, low, high = (values[:drawn] for values in intervals[tails][m])
        covering, *misses = _fates(low, high)
        draw_dots(wedge, errors[covering], (high - errors)[covering], ORANGE)
        for fate, look in zip(misses, (TOO_LOW, TOO_HIGH), strict=True):
            wedge.plot(errors[fate], (high - errors)[fate], **look.but(ls="none"))
        shares = 100 * np.mean([_fates(i.low, i.high) for i in intervals[tails].values()], axis=2)
        rates.plot(SIZES, shares[:, 1], **TOO_LOW)
        rates.plot(SIZES, shares[:, 2], **TOO_HIGH)
        rates.axvline(m, color=GREY, lw=1)
        covers, under, over = shares[SIZES.index(m)]
        cut = ", some off the panel" if errors.max() > 2.6 or max(high - errors) > 2 else ""
        return Caption(
            f"With m = {m}, the coverage of the 95% interval is {covers:.1f}%.\n"
            f"Of {MANY:,} intervals, {under:.1f}% are too low and {over:.1f}% too high. On the "
            f"left are {drawn} of them{cut}; those in the grey region contain GE.",
            coverage=covers,
        )

    return Explorer(
        figure,
        draw,
        {"m": Slider("test examples m", SIZES, 20), "tails": Choice("residuals", TAILS)},
        presets={
            "Large test set": dict(m=200, tails="Gaussian"),
            "Outliers": dict(m=200, tails="with outliers"),
        },
        handles=[Handle(rates, "m")],
        alt="Margin of error against test error, for many test sets. Low errors have small "
        "margins, so the intervals that miss are nearly all too low. Beside it, the share that "
        "are too low falls slowly with m, and the share that are too high stays near zero.",
    )
