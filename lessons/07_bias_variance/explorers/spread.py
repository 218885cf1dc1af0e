"""Explorers for lesson 07: what a method does over all the data sets that it might be given."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import numpy as np

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import WAVE
from course_utils.explore.degrees import degree_slider
from course_utils.explore.marks import draw_curve
from course_utils.explore.own import Unusable, call_own
from course_utils.explore.resampling import (
    CURVE,
    MEAN_FIT,
    MEASURED,
    OTHER_FITS,
    PARTS,
    SETS,
    SHOWN,
    SPREAD,
    average_parts,
    data_sets,
    decompose,
    describe,
    draw_bundle,
    draw_stack,
    draw_truth,
    figures,
    measure_error,
    wave_axes,
)
from course_utils.explore.style import (
    FIT,
    GUIDE,
    INK,
    PURPLE,
    SKY,
    TRAIN,
    TRUTH,
    legend,
    number,
    panels,
)
from course_utils.live import Caption, Choice, Explorer, Handle, Sample, Slider

N, TOP = 15, 12  # examples in a data set, and the highest degree
DEGREES = np.arange(TOP + 1)
SIZES = Slider("examples n", [N, 30, 60], N)
INPUTS = Choice("inputs", {"evenly spaced": "even", "random": "random"})
CEILING = 0.7  # the top of the error axes
KEY = {"mean fit": MEAN_FIT, "true function": TRUTH}
VERDICTS = {
    "bias": "Mostly bias: the fits are wrong in the same way.",
    "variance": "Mostly variance: the fits differ from one training set to the next.",
    "noise": "Bias² and variance are both small compared with the noise.",
}


@lru_cache(maxsize=12)
def _models(n: int, noise: float, inputs: str) -> maths.PolynomialFits:
    return maths.fit_polynomials(*data_sets(n, noise, inputs), TOP)


def _every_degree(x: Array, y: Array, at: Array) -> Array:
    return maths.fit_polynomials(x, y, TOP).predict(at, DEGREES)


def three_people() -> Explorer:
    """Three data sets from one source, each with its own fit."""
    figure, frames = panels(3, height=3.5, sharey=True)
    for axes, name in zip(frames, ["First", "Second", "Third"], strict=True):
        wave_axes(axes, f"{name} person")
        draw_truth(axes)
        axes.label_outer()
    others = OTHER_FITS.but(lw=1.6, alpha=1)
    key = {"their data": TRAIN, "their fit": FIT, "the other two fits": others}
    legend(figure, key | {"true function": TRUTH})

    def draw(degree: int, seed: int) -> str:
        x, Y = WAVE.samples(3, N, seed=seed)
        model = maths.fit_polynomial(x, Y, degree)
        fits = model.predict(CURVE).T
        for i, axes in enumerate(frames):
            draw_curve(axes, CURVE, np.delete(fits, i, axis=0), **others)
            axes.plot(CURVE, fits[i], **FIT)
            axes.plot(x, Y[:, i], **TRAIN)
        predictions = model.predict(SPREAD).T
        apart = np.abs(predictions - np.roll(predictions, 1, axis=0)).mean()
        off = np.abs(predictions - WAVE.truth(SPREAD)).mean()
        if off < 2 / 3 * WAVE.noise:
            cause, verdict = None, "differ a little, and stay close to the true function"
        elif degree < 3 and off > apart:
            cause, verdict = "bias", "agree, and are all wrong"
        else:
            cause, verdict = "variance", "disagree: each follows its own noise"
        return Caption(
            f"At degree {degree} the three fits {verdict}.\nOn average they are {apart:.2f} from "
            f"one another, and {off:.2f} from the true function."
            + (" A fit leaves its panel." if np.abs(fits).max() > 2 else ""),
            apart=apart,
            off=off,
            cause=cause,
        )

    return Explorer(
        figure,
        draw,
        {"degree": degree_slider(DEGREES, 1), "seed": Sample()},
        presets={"Constant": dict(degree=0), "Cubic": dict(degree=3), "Degree 12": dict(degree=12)},
        alt="Three panels, each with its own noisy sample of a wave. The three fitted lines are "
        "nearly the same, and all differ from the wave in the same way.",
    )


def many_fits() -> Explorer:
    """The fits to hundreds of data sets, with their bias and variance at every x."""
    figure, (curves, sizes) = panels(2, height=3.9)
    wave_axes(curves, f"{SHOWN} of the {SETS} fits")
    sizes.set(xlim=(-1.04, 1.04), ylim=(-0.01, CEILING), xticks=[-1, 0, 1], xlabel="$x$")
    sizes.set(ylabel="squared error", title="Bias² and variance at each x")
    legend(
        figure, {"a fit": OTHER_FITS} | KEY | {name: PARTS[name] for name in ("bias²", "variance")}
    )

    def draw(degree: int, n: int, noise: float, inputs: str) -> str:
        models = _models(n, noise, inputs)
        fits = models.predict(CURVE, degree)
        draw_bundle(curves, fits)
        _, low, high = maths.bias_variance(fits, WAVE.truth(CURVE))
        sizes.fill_between(CURVE, 0, low.clip(0, 9), color=PURPLE, lw=0)
        sizes.fill_between(CURVE, low.clip(0, 9), (low + high).clip(0, 9), color=SKY, lw=0)
        _, bias, variance = average_parts(models.predict(SPREAD, degree), WAVE.truth(SPREAD), noise)
        mostly = "bias" if bias > variance else "variance"
        if bias + variance < noise**2 / 2:
            mostly = "noise"
        peak = (low + high).argmax()
        tallest = "bias²" if low[peak] > high[peak] else "variance"
        off_chart = tallest if low[peak] + high[peak] > CEILING else None
        return Caption(
            f"{VERDICTS[mostly]}\nAveraged over x, bias² is {figures(bias)} and variance is "
            f"{figures(variance)}. The variance is {figures(high[len(CURVE) // 2])} in the middle, "
            f"and reaches {figures(high.max())}."
            + (f" Peaks that are mostly {off_chart} run off the top." if off_chart else ""),
            mostly=mostly,
            bias2=bias,
            variance=variance,
            off_chart=off_chart,
        )

    usual = dict(n=N, noise=WAVE.noise, inputs="even")
    return Explorer(
        figure,
        draw,
        {
            "degree": degree_slider(DEGREES, 1),
            "n": SIZES,
            "noise": Slider("noise σ", [0.1, WAVE.noise, 0.6], WAVE.noise),
            "inputs": INPUTS,
        },
        presets={
            "Cubic": usual | dict(degree=3),
            "Degree 11": usual | dict(degree=11),
            "Degree 11, more data": usual | dict(degree=11, n=60),
            "Line, more data": usual | dict(degree=1, n=60),
        },
        alt="Many fitted lines lie close together, and far from the wave. Beside them, their "
        "squared bias has large peaks along x, and their variance is small.",
    )


def prediction_spread() -> Explorer:
    """The predictions of hundreds of fits at one input, as a histogram."""
    figure, (curves, counts) = panels(2, height=3.9, sharey=True, width_ratios=[1.4, 1])
    wave_axes(curves, f"{SHOWN} of the {SETS} fits")
    counts.set(xlim=(0, 190), xlabel="number of training sets", title="Predictions at that input")
    cut, gap = GUIDE.but(color=INK), PARTS["bias²"].but(lw=6, alpha=0.6)
    legend(figure, {"a fit": OTHER_FITS} | KEY | {"chosen input": cut, "bias": gap})
    edges = np.linspace(-2, 2, 61)

    def draw(x0: float, degree: int) -> str:
        models, truth = _models(N, WAVE.noise, "even"), float(WAVE.truth(x0))
        draw_bundle(curves, models.predict(CURVE, degree))
        there = models.predict(x0, degree)[:, 0]
        curves.axvline(x0, **cut)
        counts.plot([175, 175], [truth, there.mean()], **gap)
        counts.stairs(*np.histogram(there, edges), orientation="horizontal", fill=True, color=SKY)
        for height, style in [(there.mean(), MEAN_FIT), (truth, TRUTH)]:
            counts.axhline(height, **style)
            curves.plot(x0, height, "o", color=style["color"], mec="white", ms=9, zorder=5)
        bias, outside = there.mean() - truth, np.sum(np.abs(there) > 2)
        x_text, bias_text, truth_text = (number(round(value, 2)) for value in (x0, bias, truth))
        return Caption(
            f"At x = {x_text} the bias is {bias_text}, and the standard deviation is "
            f"{there.std():.2f}.\nSo bias² is {bias**2:.3f} and the variance is "
            f"{there.var():.3f}. The true function here is {truth_text}."
            + (f" Outside the picture: {outside} of the {SETS} predictions." if outside else ""),
            bias=bias,
            variance=there.var(),
        )

    return Explorer(
        figure,
        draw,
        {
            "x0": Slider("input x", np.arange(-20, 21) / 20, 0.45, show="{:.2f}"),
            "degree": degree_slider(DEGREES, 1),
        },
        presets={
            "Line, middle": dict(x0=0, degree=1),
            "Degree 11, middle": dict(x0=0, degree=11),
            "Degree 11, edge": dict(x0=0.95, degree=11),
        },
        handles=[Handle(curves, x="x0")],
        alt="A vertical line marks one input on many fitted lines. The histogram of their "
        "predictions there is narrow, and lies well below the true function.",
    )


def error_parts(parts: Callable[..., Any] | None = None) -> Explorer:
    """Noise, bias² and variance stacked for each degree, against a simulated test error.

    Your `parts(predictions, truth, sigma)` can draw the bars.
    """
    figure, (bars, curves) = panels(2, height=3.9, width_ratios=[1.6, 1])
    bars.set(xlim=(-0.6, TOP + 0.6), ylim=(0, CEILING), xticks=DEGREES, xlabel="degree $p$")
    bars.set(ylabel="expected error", title="Your three parts" if parts else "The three parts")
    wave_axes(curves, "The fits at this degree")
    legend(figure, PARTS | {"measured test error": MEASURED} | KEY)
    split: Callable[..., Any] = partial(call_own, parts, shape=(3,)) if parts else average_parts

    @lru_cache(maxsize=32)
    def simulate(n: int, inputs: str, seed: int) -> tuple[maths.PolynomialFits, Array]:
        models = maths.fit_polynomials(*data_sets(n, WAVE.noise, inputs, seed), TOP)
        return models, measure_error(_every_degree, n, inputs, seed)

    @lru_cache(maxsize=32)
    def stack(n: int, inputs: str, seed: int) -> Array:
        return decompose(simulate(n, inputs, seed)[0].predict(SPREAD, DEGREES), split)

    def draw(degree: int, n: int, inputs: str, seed: int) -> str:
        models, measured = simulate(n, inputs, seed)
        draw_bundle(curves, models.predict(CURVE, degree))
        bars.axvspan(degree - 0.5, degree + 0.5, fill=False, color=INK, lw=1)
        try:
            sizes = stack(n, inputs, seed)
            if not np.isfinite(sizes).all():
                raise Unusable("Your function returned something that is not a finite number.")
        except Unusable as problem:
            bars.plot(DEGREES, measured.clip(0, 2), **MEASURED)
            return f"Only the measured error is drawn.\n{problem}"
        draw_stack(bars, DEGREES.astype(float), sizes, measured, width=19)
        verdict = f"At degree {degree} the largest part is {list(PARTS)[sizes[degree].argmax()]}."
        disagree = abs(sizes[degree].sum() / measured[degree] - 1) > 0.15
        if disagree:
            verdict = f"At degree {degree} the parts and the measured error disagree."
        return Caption(
            f"{verdict}\n{describe(sizes[degree], measured[degree], CEILING)}",
            parts=sizes[degree],
            measured=measured[degree],
            disagree=disagree,
        )

    def measured_error(degree: int, n: int, inputs: str, seed: int) -> float:
        return min(simulate(n, inputs, seed)[1][degree], CEILING)

    presets: dict[str, dict[str, Any]] = {
        "Best": dict(degree=3, n=N, inputs="even"),
        "Overfit": dict(degree=12, n=N, inputs="even"),
        "More data": dict(degree=12, n=60, inputs="even"),
        "Random inputs": dict(degree=9, n=N, inputs="random"),
    }
    if not parts:  # simulate now, so that the first click on a preset only has to draw
        for preset in presets.values():
            stack(preset["n"], preset["inputs"], 0)

    return Explorer(
        figure,
        draw,
        {"degree": degree_slider(DEGREES, 1), "n": SIZES, "inputs": INPUTS, "seed": Sample()},
        presets=presets,
        handles=[Handle(bars, x="degree", y=measured_error)],
        alt="A stacked bar of noise, squared bias and variance for each degree, and a triangle "
        "for the test error that was measured separately. The triangles form a U.",
    )
