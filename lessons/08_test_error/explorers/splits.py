"""The hold-out split, and the sampling distribution of the test error."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import WAVE
from course_utils.explore.contours import LineFit
from course_utils.explore.marks import draw_dots
from course_utils.explore.resampling import wave_axes
from course_utils.explore.style import (
    CLOUD,
    FIT,
    GUIDE,
    INK,
    ORANGE,
    TEST,
    TRAIN,
    TRUTH,
    data_axes,
    legend,
    number,
    panels,
    thinned,
)
from course_utils.explore.ticks import readable_ticks
from course_utils.live import Caption, Explorer, Handle, Sample, Slider

SHADE = TEST.but(marker="s", ms=11, alpha=0.4)  # stands for a shaded area in a legend
THIS_ONE = TEST.but(ms=14, mec=INK, mew=1, zorder=5, clip_on=False)


def _histogram(axes: Axes, values: Array, edges: Array) -> None:
    """Shade a histogram whose tallest bar has height 1."""
    counts = np.histogram(values, edges)[0]
    axes.stairs(counts / counts.max(), edges, fill=True, color=ORANGE, alpha=0.4)


def split_lottery(data: Any = None) -> Explorer:
    """The same method with one shuffle after another, on the cars or your data with one input."""
    own, task, count = data is not None, LineFit.of(data, fewest=10), 60
    data, kind = task.data, "examples" if own else "cars"
    degree, shape = (2, "parabola") if len(np.unique(data.x)) > 2 else (1, "line")
    grid = np.linspace(data.x.min(), data.x.max(), 60)
    errors, splits = [], []
    for seed in range(count):
        train, test = data.split(0.25, seed)
        model = maths.fit_polynomial(train.x, train.y, degree)
        errors.append(task.error(test.y, model.predict(test.x)))
        splits.append((len(train), thinned(test, 150), model.predict(grid)))
    figure, (points, record) = panels(2, height=4.1 if own else 3.7)
    data_axes(points, data)
    shown = thinned(data)
    points.plot(shown.x, shown.y, **CLOUD)  # the test rows are drawn over their dots
    record.set(xlim=(0, count + 1), xlabel="shuffle")
    if own:
        points.set_title("The fit")
        record.set(ylim=(0, 1.1 * max(errors) or 1), ylabel="test error", title="Its test error")
        readable_ticks(record.yaxis)
    else:
        points.set_title("The fit hardly changes")
        record.set(ylim=(0, 32), ylabel="test error (mpg²)", title="Its test error varies widely")
    legend(figure, {f"training {kind}": CLOUD, f"test {kind}, and their error": TEST, "fit": FIT})

    def draw(shuffle: int) -> str:
        (n, test, curve), so_far = splits[shuffle - 1], errors[:shuffle]
        points.plot(test.x, test.y, **TEST.but(ms=7.5))
        points.plot(grid, curve, **FIT)
        record.plot(range(1, shuffle + 1), so_far, **TEST.but(ms=7))
        record.plot(shuffle, so_far[-1], **THIS_ONE)
        this, low, high = (
            number(error) if own else f"{error:.1f}"
            for error in (so_far[-1], min(so_far), max(so_far))
        )
        spread = f" So far the test errors run from {low} to {high}."
        return Caption(
            f"Shuffle {shuffle} gives a test error of {this}.\n"
            f"A {shape} is fitted to {n:,} {kind} and tested on the other {len(data) - n:,}."
            + (spread if shuffle > 1 else ""),
            errors=so_far,
        )

    lowest, highest = int(np.argmin(errors)) + 1, int(np.argmax(errors)) + 1
    return Explorer(
        figure,
        draw,
        {"shuffle": Slider("shuffle", range(1, count + 1), 20, play=True)},
        presets={
            "First": dict(shuffle=1),
            "Lowest": dict(shuffle=lowest),
            "Highest": dict(shuffle=highest),
        },
        handles=[Handle(record, "shuffle", lambda shuffle: errors[shuffle - 1])],
        alt=f"The {kind}, split into training and test sets, with a fitted {shape}. Beside them, "
        f"the test errors of many shuffles{'' if own else ', scattered widely'}.",
    )


def error_spread() -> Explorer:
    """One fixed predictor, scored on two thousand test sets of each size."""
    train, sets, most = WAVE.sample(30), 2000, 400
    model, grid, fine = maths.fit_polynomial(train.x, train.y, 3), WAVE.grid(80), WAVE.grid(4001)
    expected = WAVE.noise**2 + maths.mse(WAVE.truth(fine), model.predict(fine))
    pool = WAVE.sample(sets * most, seed=1, inputs="random")
    x, y = pool.x.reshape(sets, most), pool.y.reshape(sets, most)
    losses = (model.predict(pool.x).reshape(sets, most) - y) ** 2
    edges = np.linspace(0, 3 * expected, 76)
    figure, (points, spread) = panels(2)
    wave_axes(points, "One test set")
    points.plot(grid, model.predict(grid), **FIT)
    spread.set(xlim=(0, edges[-1]), ylim=(0, 1.1), yticks=[], title=f"{sets:,} test sets")
    spread.set(xlabel="test error", ylabel="frequency")
    spread.vlines([0.8 * expected, 1.2 * expected], 0, 1.1, **GUIDE)
    key = {"fixed predictor": FIT, "this test set": TEST, "all test sets": SHADE}
    legend(figure, key | {"generalization error": TRUTH, "± 20%": GUIDE})

    def draw(m: int, seed: int) -> str:
        errors = losses[:, :m].mean(axis=1)
        if m <= 100:
            points.plot(x[seed, :m], y[seed, :m], **TEST)
        else:
            draw_dots(points, x[seed, :m], y[seed, :m], ORANGE)
        _histogram(spread, errors, edges)
        spread.axvline(expected, **TRUTH)
        spread.plot(min(errors[seed], edges[-1]), 0.04, **THIS_ONE)
        beyond = " A few lie off the right edge." if errors.max() > edges[-1] else ""
        close = np.mean(np.abs(errors / expected - 1) < 0.2)
        return Caption(
            f"With m = {m}, {close:.0%} of the test errors lie within 20% of the generalization "
            f"error.\nThe generalization error is {expected:.3f}, and this test error is "
            f"{errors[seed]:.3f}. Over all the test sets, the mean is {errors.mean():.3f} and the "
            f"standard deviation {errors.std():.3f}.{beyond}",
            generalization_error=expected,
            errors=errors,
            close=close,
        )

    sizes = [5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 150, 200, 300, most]
    return Explorer(
        figure,
        draw,
        {"m": Slider("test examples m", sizes, 25), "seed": Sample("New test set")},
        presets={"Tiny": dict(m=5), "Four times": dict(m=100), "Sixteen times": dict(m=most)},
        alt="A fixed curve with one test set around it. Beside it, a histogram of the test errors "
        "of many such sets, centred on the generalization error, with a longer tail on the right.",
    )


def split_ratio() -> Explorer:
    """Sixty examples shared between a fit of degree 5 and its test."""
    total, degree, sets, percents, grid = 60, 5, 1000, range(5, 90, 5), WAVE.grid(101)

    @cache
    def outcome(percent: int) -> tuple[Array, ...]:
        """Many training sets, their fitted curves, and a test set for each: one column a set."""
        m, rng = total * percent // 100, np.random.default_rng(0)
        x, Y = WAVE.samples(sets, total - m)
        curves = maths.fit_polynomial(x, Y, degree).predict(grid)
        places = rng.integers(len(grid), size=(m, sets))
        Y_test = WAVE.truth(grid[places]) + rng.normal(0, WAVE.noise, (m, sets))
        tested = np.mean((np.take_along_axis(curves, places, axis=0) - Y_test) ** 2, axis=0)
        true = WAVE.noise**2 + np.mean((curves.T - WAVE.truth(grid)) ** 2)
        return x, Y, curves, grid[places], Y_test, true, np.quantile(tested, [0.05, 0.95])

    true_errors = [outcome(percent)[-2] for percent in percents]
    lows, highs = np.transpose([outcome(percent)[-1] for percent in percents])
    figure, (points, costs) = panels(2)
    wave_axes(points, f"{total} examples in all")
    costs.fill_between(percents, lows, highs, color=ORANGE, alpha=0.4, lw=0)
    costs.plot(percents, true_errors, **TRUTH)
    costs.set(xlim=(2, 88), ylim=(0, 0.3), title="The error at each split")
    costs.set(xlabel="share held out for the test (%)", ylabel="error")
    key = {"training": TRAIN, "test": TEST, "fit": FIT, "mean generalization error": TRUTH}
    legend(figure, key | {"90% of test errors": SHADE})

    def draw(percent: int, seed: int) -> str:
        x, Y, curves, x_test, Y_test, true, (low, high) = outcome(percent)
        points.plot(x, Y[:, seed], **TRAIN)
        points.plot(x_test[:, seed], Y_test[:, seed], **TEST)
        points.plot(grid, curves[:, seed], **FIT)
        costs.axvline(percent, **GUIDE)
        costs.plot([percent, percent], [low, high], color=ORANGE, lw=4)
        costs.plot(percent, true, "o", color=INK)
        return Caption(
            f"Train on {len(x)} examples, and test on {len(x_test)}.\nOver {sets:,} data sets, the "
            f"fit's generalization error averages {true:.3f}. Of the test errors, 90% lie "
            f"between {low:.2f} and {high:.2f}.",
            total=len(x) + len(x_test),
            degree=degree,
            generalization_error=true,
            width=high - low,
        )

    return Explorer(
        figure,
        draw,
        {"percent": Slider("held out", percents, 20, show="{}%"), "seed": Sample()},
        presets={"90/10": dict(percent=10), "75/25": dict(percent=25), "15/85": dict(percent=85)},
        handles=[Handle(costs, "percent")],
        alt="A small data set split in two. Beside it, as the test share grows, the band of test "
        "errors narrows at first, while the generalization error rises, slowly and then fast.",
    )
