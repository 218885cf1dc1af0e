"""Explorers for lesson 06: training error and test error."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import PARABOLA, WAVE, Dataset
from course_utils.explore.contours import LineFit
from course_utils.explore.degrees import (
    HIGHEST,
    curve_grid,
    degree_axis,
    degree_slider,
    draw_training,
    fit_axes,
    highest_degree,
)
from course_utils.explore.marks import draw_curve, draw_dots, strokes
from course_utils.explore.style import (
    BLUE,
    FIT,
    ORANGE,
    RESIDUAL,
    RIVAL,
    TEST,
    TEST_CURVE,
    TRAIN,
    TRAIN_CURVE,
    TRUTH,
    error_axis,
    legend,
    number,
    panels,
)
from course_utils.live import Caption, Control, Explorer, Handle, Sample, Slider

from .trials import FLOOR, WAVE_KEY, Trial, draw_wave

KEY = {"training": TRAIN_CURVE, "test": TEST_CURVE, "fit": FIT}
FEW = 8  # training points in `new_points`


def new_points() -> Explorer:
    """Degrees 2 and 5 are fitted to eight points, and then tested on new ones."""
    grid, looks = PARABOLA.grid(80), {2: FIT, 5: RIVAL.but(lw=2.6)}
    figure, (*views, bars) = panels(3, width_ratios=[1, 1, 0.9])
    for axes, p in zip(views, looks, strict=True):
        axes.set(xlim=(-1.06, 1.06), ylim=(-2.2, 2.6), xlabel="$x$", title=f"Degree {p}")
        axes.locator_params(nbins=5)
    views[0].set_ylabel("$y$")
    bars.set(xlim=(-0.6, 1.6), ylim=(0, 0.6), ylabel="mean squared error", title="The two errors")
    bars.set_xticks([-0.2, 0.2, 0.8, 1.2], ["train", "test"] * 2)
    bars.set_xticks([0, 1], ["degree 2", "degree 5"], minor=True)
    bars.tick_params(axis="x", which="minor", length=0, pad=24)
    legend(figure, {"training points": TRAIN, "test points": TEST, "test residuals": RESIDUAL})

    def draw(m: int, sample: int) -> str:
        # Seed 3 comes first because its result is middling; at seed 0, degree 5 is unusually bad.
        train = PARABOLA.sample(FEW, seed=sample + 3, inputs="stratified")
        new = PARABOLA.sample(100, seed=sample + 1000, inputs="random")
        x, y, old_errors, new_errors = new.x[:m], new.y[:m], [], []
        leaves = False
        for axes, (p, look) in zip(views, looks.items(), strict=True):
            model = maths.fit_polynomial(train.x, train.y, p)
            old_errors.append(maths.mse(train.y, model.predict(train.x)))
            if m:
                new_errors.append(maths.mse(y, model.predict(x)))
                ends = np.column_stack([y, model.predict(x)])
                axes.plot(strokes(np.column_stack([x, x])), strokes(ends), **RESIDUAL)
                axes.plot(x, y, **TEST)
            leaves |= draw_curve(axes, grid, model.predict(grid), **look)
            draw_training(axes, train)
        bars.bar([-0.2, 0.8], old_errors, 0.36, color=BLUE)
        old = "Training error: {:.3f} for degree 2, {:.3f} for degree 5.".format(*old_errors)
        cut = " A curve leaves its panel." * leaves
        facts = dict(n=FEW, degrees=list(looks), training=old_errors, test=new_errors)
        if not m:
            return Caption(f"Degree 5 has the lower training error.\n{old}{cut}", **facts)
        bars.bar([0.2, 1.2], new_errors, 0.36, color=ORANGE)
        result = "but the higher" if new_errors[1] > new_errors[0] else "and this time the lower"
        return Caption(
            f"Degree 5 has the lower training error, {result} test error.\n{old} Test error "
            f"on {m} point{'s' * (m > 1)}: {new_errors[0]:.3f} and {new_errors[1]:.3f}.{cut}"
            + " A bar runs off the top."
            * (max(new_errors) > 0.6),
            **facts,
        )

    counts = [*range(6), *range(10, 51, 5), 60, 80, 100]
    return Explorer(
        figure,
        draw,
        {"m": Slider("test points m", counts, 30, play=True), "sample": Sample()},
        presets={"No test points": dict(m=0), "100 test points": dict(m=100)},
        alt="A parabola and a wavier curve of degree five, fitted to the same eight points. Bars "
        "show that degree five has the lower training error, and the higher test error.",
    )


def overfitting(data: Any = None) -> Explorer:
    """The fit beside its training and test error, on a noisy wave or on your data with one input.

    A quarter of your rows, chosen at random, are kept back as the test set.
    """
    figure, (points, chart) = panels(2, height=4.2)
    points.set_title("The fit", pad=12)
    chart.set_title("The error of every degree", pad=12)
    if data is not None:
        return _overfitting_on(LineFit.of(data).data, figure)
    grid = curve_grid(WAVE.grid())
    draw_wave(points, grid)
    error_axis(chart, 0.003, 50)
    degree_axis(chart, HIGHEST)
    legend(figure, KEY | WAVE_KEY)
    trial = lru_cache(maxsize=64)(Trial.on_wave)

    def draw(p: int, n: int, sigma: float, sample: int) -> str:
        chart.axhline(sigma**2, **FLOOR)
        return _draw_trial(figure, trial(n, sigma, sample, HIGHEST), p, grid)

    def test_error(p: int, n: int, sigma: float, sample: int) -> float:
        return trial(n, sigma, sample, HIGHEST).test_errors[p].clip(*chart.get_ylim())

    return Explorer(
        figure,
        draw,
        {
            "p": degree_slider(range(HIGHEST + 1), 12),
            "n": Slider("examples n", [11, 15, 20, 30, 50, 100, 300], 20),
            "sigma": Slider("noise σ", [0.1, 0.2, 0.3, 0.5, 0.7], 0.3),
            "sample": Sample(),
        },
        presets={
            "Underfit": dict(p=1, n=20, sigma=0.3),
            "Good fit": dict(p=3, n=20, sigma=0.3),
            "Interpolation": dict(p=10, n=11, sigma=0.3),
            "More data": dict(p=12, n=300, sigma=0.3),
        },
        handles=[Handle(chart, x="p", y=test_error)],
        alt="A curve of degree twelve swings between twenty noisy points. Beside it, the "
        "training error falls with the degree, while the test error falls and then rises.",
    )


def _overfitting_on(data: Dataset, figure: Figure) -> Explorer:
    points, chart = figure.axes
    rows = maths.split(len(data), 0.25)[0]
    highest, grid = highest_degree(data.take(rows)), curve_grid(data.x)

    @lru_cache(maxsize=64)
    def trial(n: int, seed: int) -> Trial:
        train, test = maths.split(len(data), 0.25, seed)
        return Trial.of(data.take(train[:n]), data.take(test), highest)

    first, spread = trial(len(rows), 0), data.y.var() if np.ptp(data.y) else 1.0
    lowest = first.train_errors[first.train_errors > 0].min(initial=spread)
    fit_axes(points, data)
    error_axis(chart, lowest / 4, 8 * spread)
    degree_axis(chart, highest)
    legend(figure, KEY)

    def draw(p: int, sample: int, n: int = len(rows)) -> str:
        return _draw_trial(figure, trial(n, sample), p, grid)

    def test_error(p: int, sample: int, n: int = len(rows)) -> float:
        return trial(n, sample).test_errors[p].clip(*chart.get_ylim())

    start = min(3, first.fits.fixed)
    controls: dict[str, Control] = {"p": degree_slider(range(highest + 1), start)}
    presets = {"Constant": dict(p=0), f"Degree {highest}": dict(p=highest)}
    if fewer := [n for n in [10, 20, 50, 100, 300, 1000, 10_000, 100_000] if n < len(rows)]:
        controls["n"] = Slider("examples n", [*fewer, len(rows)], len(rows), show="{:,}")
        presets = {name: values | dict(n=len(rows)) for name, values in presets.items()}
        presets["Few examples"] = dict(p=start, n=fewer[:2][-1])
    return Explorer(
        figure,
        draw,
        controls | {"sample": Sample("New split")},
        presets=presets,
        handles=[Handle(chart, x="p", y=test_error)],
        alt="A polynomial fitted to three quarters of the data. Beside it, for every degree, the "
        "error on those rows and on the quarter that was kept back.",
    )


def _draw_trial(figure: Figure, trial: Trial, p: int, grid: Array) -> str:
    points, chart = figure.axes
    train, test = trial.train_shown, trial.test_shown
    points.plot(test.x, test.y, **(TEST.but(ms=8) if len(test) <= 30 else TEST.but(alpha=0.7)))
    draw_training(points, train)
    leaves = draw_curve(points, grid, trial.fits.predict(grid)[p], **FIT)
    trial.draw_errors(chart)
    off_chart = trial.mark_degree(chart, p)

    def on(count: int, drawn: Dataset) -> str:
        part = f" ({len(drawn)} drawn)" if len(drawn) < count else ""
        return f"on {count:,} point{'s' * (count > 1)}{part}"

    verdict, sentence = trial.verdict(p)
    return Caption(
        f"{sentence}\nTraining error {number(trial.train_errors[p])} "
        f"{on(trial.n, train)}; test error {number(trial.test_errors[p])} {on(trial.m, test)}."
        + " The fit leaves its panel." * leaves
        + " A hollow marker stands for an error beyond the chart." * off_chart,
        verdict=verdict,
        training=trial.train_errors[p],
        test=trial.test_errors[p],
    )


def degree_gallery() -> Explorer:
    """Degrees 0 to 10 side by side, on the same eleven points."""
    grid = curve_grid(WAVE.grid(), 56)
    figure, (*views, chart) = panels(4, height=5.4, nrows=3)
    for p, axes in enumerate(views):
        axes.plot(grid, WAVE.truth(grid), **TRUTH.but(lw=1.1))
        axes.set(xlim=(-1.04, 1.04), ylim=(-2.2, 2.2), xticks=[], yticks=[], title=f"p = {p}")
    error_axis(chart, 1e-4, 1e3)
    chart.set(xlim=(-0.5, 10.5), xticks=[0, 5, 10], yticks=[0.01, 1, 100], ylabel="")
    chart.set_title("Error against p")
    legend(figure, KEY | {"true function": TRUTH})

    def draw(sigma: float, sample: int) -> str:
        trial = Trial.on_wave(11, sigma, sample, 10)
        train, errors = trial.train_shown, trial.test_errors
        leaves = []
        for axes, curve in zip(views, trial.fits.predict(grid), strict=True):
            leaves.append(draw_curve(axes, grid, curve, **FIT.but(lw=2)))
            draw_dots(axes, train.x, train.y)
        best = int(errors.argmin())
        views[best].axvspan(-1.04, 1.04, fill=False, ec=ORANGE, lw=3, clip_on=False)
        trial.draw_errors(chart, size=4)
        return Caption(
            f"With σ = {sigma:g}, the lowest test error belongs to degree {best}, in the frame.\n"
            f"It is {number(errors[best], 2)}, against {number(errors[0], 2)} for degree 0 and "
            f"{number(errors[10], 2)} for degree 10."
            + " Some fits leave their panels."
            * any(leaves),
            n=trial.n,
            test=errors,
        )

    noises = [0, 0.01, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6]
    return Explorer(
        figure,
        draw,
        {"sigma": Slider("noise σ", noises, 0.3), "sample": Sample()},
        presets={"No noise": dict(sigma=0), "Tiny noise": dict(sigma=0.02)},
        alt="Eleven small panels fit the same eleven points with degrees zero to ten. The first "
        "underfit, the middle ones follow the true function, and the last swing wildly.",
    )
