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
from course_utils.live import Choice, Explorer, Sample, Slider

N, TOP = 15, 12  # examples in a data set, and the highest degree
DEGREES = np.arange(TOP + 1)
SIZES = Slider("examples n", [N, 30, 60], N)
INPUTS = Choice("inputs", {"evenly spaced": "even", "random": "random"})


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
    legend(figure, {"their data": TRAIN, "their fit": FIT, "the other two": others, "truth": TRUTH})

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
            verdict = "differ a little, and stay close to the truth"
        elif degree < 3 and off > apart:
            verdict = "agree, and are all wrong"
        else:
            verdict = "disagree: each follows its own noise"
        return (
            f"At degree {degree} the three fits {verdict}.\nOn average they are {apart:.2f} from "
            f"one another, and {off:.2f} from the truth."
            + (" A fit leaves its panel." if np.abs(fits).max() > 2 else "")
        )

    return Explorer(
        figure,
        draw,
        {"degree": degree_slider(DEGREES, 1), "seed": Sample()},
        presets={"Constant": dict(degree=0), "Cubic": dict(degree=3), "Degree 12": dict(degree=12)},
        alt="Three panels, each with its own noisy sample of a wave. The three fitted lines are "
        "nearly the same, and all miss the wave in the same way.",
    )


def many_fits() -> Explorer:
    """The fits to hundreds of data sets, with their bias and variance at every x."""
    figure, (curves, sizes) = panels(2, height=3.9)
    wave_axes(curves, f"{SHOWN} of the {SETS} fits")
    sizes.set(xlim=(-1.04, 1.04), ylim=(-0.01, 0.7), xticks=[-1, 0, 1], xlabel="$x$")
    sizes.set(ylabel="squared error", title="Bias² and variance at each x")
    key = {"a fit": OTHER_FITS, "mean fit": MEAN_FIT, "truth": TRUTH}
    legend(figure, key | {name: PARTS[name] for name in ("bias²", "variance")})

    def draw(degree: int, n: int, noise: float, inputs: str) -> str:
        models = _models(n, noise, inputs)
        fits = models.predict(CURVE, degree)
        draw_bundle(curves, fits)
        _, low, high = maths.bias_variance(fits, WAVE.truth(CURVE))
        sizes.fill_between(CURVE, 0, low.clip(0, 9), color=PURPLE, lw=0)
        sizes.fill_between(CURVE, low.clip(0, 9), (low + high).clip(0, 9), color=SKY, lw=0)
        _, bias, variance = average_parts(models.predict(SPREAD, degree), WAVE.truth(SPREAD), noise)
        verdict = "Mostly variance: the fits scatter by more than their mean misses the truth."
        if bias > variance:
            verdict = "Mostly bias: the mean fit misses the truth by more than the fits scatter."
        if bias + variance < noise**2 / 2:
            verdict = "Bias and variance are both small next to the noise."
        return (
            f"{verdict}\nAveraged over x, bias² is {figures(bias)} and variance is "
            f"{figures(variance)}. The variance is {figures(high[len(CURVE) // 2])} in the middle, "
            f"and reaches {figures(high.max())}."
            + (" The peaks run off the top." if (low + high).max() > 0.7 else "")
        )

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
            "Cubic": dict(degree=3),
            "Flexible": dict(degree=11),
            "Flexible, more data": dict(degree=11, n=60),
            "Stiff, more data": dict(degree=1, n=60),
        },
        alt="A tight bundle of fitted lines whose mean misses the wave. Beside it, their squared "
        "bias rises in large humps along x, under a thin layer of variance.",
    )


def prediction_spread() -> Explorer:
    """The predictions of hundreds of fits at one input, as a histogram."""
    figure, (curves, counts) = panels(2, height=3.9, sharey=True, width_ratios=[1.4, 1])
    wave_axes(curves, "Cut the bundle at one input")
    counts.set(xlim=(0, 190), xlabel="number of data sets", title="The predictions there")
    cut, gap = GUIDE.but(color=INK), PARTS["bias²"].but(lw=6, alpha=0.6)
    key = {"a fit": OTHER_FITS, "mean fit": MEAN_FIT, "truth": TRUTH}
    legend(figure, key | {"the cut": cut, "bias": gap})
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
        bias_text, truth_text = (number(round(value, 2)) for value in (bias, truth))
        return (
            f"The pile is {abs(bias):.2f} off target, and its standard deviation is "
            f"{there.std():.2f}.\nThe truth here is {truth_text}. The bias is {bias_text}, "
            f"so bias² is {bias**2:.3f}; the variance is {there.var():.3f}."
            + (f" Outside the picture: {outside} of the {SETS} predictions." if outside else "")
        )

    return Explorer(
        figure,
        draw,
        {
            "x0": Slider("input x", np.arange(-20, 21) / 20, 0.45, show="{:.2f}"),
            "degree": degree_slider(DEGREES, 1),
        },
        presets={
            "A lucky spot": dict(x0=0),
            "Flexible, middle": dict(x0=0, degree=11),
            "Flexible, edge": dict(x0=0.95, degree=11),
        },
        alt="A vertical line cuts a bundle of fitted lines. The histogram of their heights there "
        "is narrow, and lies well below the true value.",
    )


def error_parts(parts: Callable[..., Any] | None = None) -> Explorer:
    """Noise, bias² and variance stacked for each degree, against a simulated test error.

    Your `parts(predictions, truth, sigma)` can draw the bars.
    """
    figure, (bars, curves) = panels(2, height=3.9, width_ratios=[1.6, 1])
    bars.set(xlim=(-0.6, TOP + 0.6), ylim=(0, 0.7), xticks=DEGREES, xlabel="degree $p$")
    bars.set(ylabel="expected error", title="Your three parts" if parts else "The three parts")
    wave_axes(curves, "The fits at this degree")
    key = {"measured test error": MEASURED, "mean fit": MEAN_FIT, "truth": TRUTH}
    legend(figure, PARTS | key)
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
        if abs(sizes[degree].sum() / measured[degree] - 1) > 0.15:
            verdict = f"At degree {degree} the parts and the measured error disagree."
        return f"{verdict}\n{describe(sizes[degree], measured[degree], 0.7)}"

    return Explorer(
        figure,
        draw,
        {"degree": degree_slider(DEGREES, 1), "n": SIZES, "inputs": INPUTS, "seed": Sample()},
        presets={
            "Best": dict(degree=3),
            "Overfit": dict(degree=12),
            "More data": dict(degree=12, n=60),
            "Random inputs": dict(degree=9, inputs="random"),
        },
        alt="A stacked bar of noise, squared bias and variance for each degree, and a triangle "
        "for the test error that was measured separately. The triangles form a U.",
    )
