"""What a penalty does to a fit, and how to choose its size."""

from functools import lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import WAVE, Dataset
from course_utils.explore.contours import LineFit
from course_utils.explore.degrees import curve_grid, fit_axes
from course_utils.explore.marks import draw_curve
from course_utils.explore.resampling import (
    CURVE,
    MEAN_FIT,
    MEASURED,
    PARTS,
    SPREAD,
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
    CLOUD,
    FIT,
    GREEN,
    GUIDE,
    HERE,
    INK,
    PURPLE,
    RED,
    RIVAL,
    TRAIN,
    TRUTH,
    VALIDATION_CURVE,
    error_axis,
    legend,
    number,
    panels,
    thinned,
)
from course_utils.live import Caption, Choice, Explorer, Handle, Sample

from .weights import penalty_slider

N, DEGREE = 15, 12


def _draw_fit(axes: Axes, data: Dataset, model: maths.PolynomialModel) -> str:
    """Draws the data and the fit. Returns words for the caption if the fit does not stay inside."""
    heights = model.predict(CURVE)
    axes.plot(CURVE, heights, **FIT)
    axes.plot(data.x, data.y, **TRAIN)
    return " The fit leaves its panel." if np.abs(heights).max() > 2 else ""


def shrinkage() -> Explorer:
    """A polynomial of high degree under a growing penalty, with its weights as bars."""
    figure, (curves, bars) = panels(2, height=3.9)
    wave_axes(curves, f"Degree {DEGREE} through {N} points")
    draw_truth(curves)
    powers = np.arange(1, DEGREE + 1)
    bars.axhline(0, color=INK, lw=0.8)
    bars.set_yscale("symlog", linthresh=1, linscale=1.6)
    bars.set(xlim=(0.3, DEGREE + 0.7), ylim=(-4000, 4000), xticks=powers, title="Its weights")
    bars.set(xlabel="power of $x$", ylabel="weight (log scale past ±1)")
    ticks = [-1000, -100, -10, -1, 0, 1, 10, 100, 1000]
    bars.set_yticks(ticks, [number(tick) for tick in ticks])
    free, zero = RIVAL.but(lw=1.4), HERE.but(mfc="white", mec=RED, ms=7)
    key = {"data": TRAIN, "true function": TRUTH, "with the penalty": FIT, "without": free}
    legend(figure, key | {"exactly zero": zero})

    @lru_cache(maxsize=8)
    def unpenalized(seed: int) -> tuple[Dataset, maths.PolynomialModel]:
        data = WAVE.sample(N, seed=seed)
        return data, maths.fit_polynomial(data.x, data.y, DEGREE)

    def draw(penalty: float, kind: str, seed: int) -> str:
        data, plain = unpenalized(seed)
        model = maths.fit_polynomial(data.x, data.y, DEGREE, **{kind: penalty})
        w = model.weights[1:]
        gone = np.abs(w) < 1e-11  # a change of basis leaves rounding where the solver had zeros
        curves.plot(CURVE, plain.predict(CURVE), **free)
        outside = _draw_fit(curves, data, model)
        bars.vlines(powers, 0, plain.weights[1:], color=PURPLE, lw=15, alpha=0.35)
        bars.vlines(powers, 0, w, color=RED, lw=9)
        bars.plot(powers[gone], w[gone], **zero)
        new_error = WAVE.noise**2 + maths.mse(WAVE.truth(SPREAD), model.predict(SPREAD))
        return Caption(
            f"The largest weight has size {number(round(np.abs(w).max(), 9), 2)}, and "
            f"{gone.sum() or 'none'} of the {DEGREE} are exactly zero.\nThe training error is "
            f"{figures(maths.mse(data.y, model.predict(data.x)))}, and the generalization error "
            f"is {figures(new_error)}.{outside}",
            zeros=gone.sum(),
        )

    return Explorer(
        figure,
        draw,
        {
            "penalty": penalty_slider(-8, 2, start=0.005, per_decade=3, zero=True),
            "kind": Choice("method", ["ridge", "lasso"]),
            "seed": Sample(),
        },
        presets={
            "No penalty": dict(penalty=0),
            "Tiny λ": dict(penalty=1e-6),
            "Large λ": dict(penalty=100),
            "Lasso": dict(penalty=0.02, kind="lasso"),
        },
        alt="An overfitted polynomial and a smooth, penalized one for the same points. Beside "
        "them, weights in the hundreds have shrunk to about one.",
    )


def penalty_parts() -> Explorer:
    """Irreducible error, bias² and variance of ridge, stacked for each penalty."""
    slider = penalty_slider(-8, 2, start=0.003, per_decade=2)
    penalties, places = slider.values, np.log10(slider.values)

    def learner(x: Array, y: Array, at: Array) -> Array:
        models = (maths.fit_polynomial(x[0], y.T, DEGREE, penalty) for penalty in penalties)
        return np.array([model.predict(at).T for model in models])

    fits = learner(*data_sets(N, WAVE.noise), np.concatenate([CURVE, SPREAD]))
    shown, sizes = fits[..., : len(CURVE)].copy(), decompose(fits[..., len(CURVE) :])
    measured = measure_error(learner, N, "even", seed=0)
    figure, (bars, curves) = panels(2, height=3.9, width_ratios=[1.6, 1])
    bars.set(xlim=(-8.4, 2.4), ylim=(0, 0.7), xlabel="regularization strength $λ$ (log scale)")
    bars.set(ylabel="expected error", title=f"The three parts, at degree {DEGREE}")
    bars.set_xticks(places[::4], [f"$10^{{{place:.0f}}}$" for place in places[::4]])
    wave_axes(curves, "The fits at this λ")
    legend(
        figure,
        PARTS | {"measured test error": MEASURED, "mean fit": MEAN_FIT, "true function": TRUTH},
    )

    def draw(penalty: float) -> str:
        i = penalties.index(penalty)
        draw_stack(bars, places, sizes, measured, width=12)
        bars.axvspan(places[i] - 0.25, places[i] + 0.25, fill=False, color=INK, lw=1)
        draw_bundle(curves, shown[i])
        return Caption(
            f"At this λ the largest part is {list(PARTS)[sizes[i].argmax()]}.\n"
            + describe(sizes[i], measured[i], 0.7),
            total=sizes[i].sum(),
            measured=measured[i],
        )

    return Explorer(
        figure,
        draw,
        {"penalty": slider},
        presets={"Small λ": dict(penalty=1e-8), "Large λ": dict(penalty=1)},
        handles=[Handle(bars, x=lambda penalty: np.log10(penalty), moves="penalty")],
        alt="Stacked bars against the penalty make a U. Variance fills its left side, where the "
        "penalty is small, and squared bias fills its right side.",
    )


def penalty_choice(data: Any = None) -> Explorer:
    """The cross-validated error of ridge at each penalty, beside the fit that it gives.

    On samples of the wave, or on your own data with one input.
    """
    own = None if data is None else LineFit.of(data, fewest=10)
    slider, n = penalty_slider(-6, 2, start=0.01, per_decade=3), len(own.y) if own else 2 * N

    @lru_cache(maxsize=100)
    def validate(seed: int) -> maths.CrossValidation:
        """The seed draws a new sample of the wave, or new folds of your data."""
        data, shuffle = (own.data, seed) if own else (WAVE.sample(n, seed=seed), 0)
        return maths.cross_validate_penalty(data.x, data.y, DEGREE, slider.values, seed=shuffle)

    figure, (errors, curves) = panels(2, height=3.9, width_ratios=[1.3, 1])
    errors.set(xscale="log", xlim=(5e-7, 200), xlabel="regularization strength $λ$ (log scale)")
    title = f"Degree {DEGREE} through {n:,} points"
    if own:
        variance, lowest, shown = own.spread**2, validate(0).errors.min(), thinned(own.data)
        error_axis(errors, max(lowest, 1e-9 * variance) / 3, 4 * max(lowest, variance))
        curves.plot(shown.x, shown.y, **(CLOUD if n > 100 else TRAIN), zorder=1.5)
        fit_axes(curves, own.data)
        curves.set_title(title)
    else:
        error_axis(errors, 0.03, 10)
        errors.set_yticks([0.03, 0.1, 0.3, 1, 3, 10], ["0.03", "0.1", "0.3", "1", "3", "10"])
        wave_axes(curves, title)
        draw_truth(curves)
    errors.set(ylabel="error (log scale)", title="Five-fold cross-validation")
    bottom, top = errors.get_ylim()
    written = number if own else figures
    curve = VALIDATION_CURVE.but(ms=4)
    square = HERE.but(marker="s", mfc="none", mec=INK, ms=13)  # a ring would look like a handle
    diamond = square.but(marker="D", ms=12)
    key = {"error ± standard error": curve, "lowest": square, "one-standard-error rule": diamond}
    legend(figure, key | {"your λ": HERE} | ({} if own else {"true function": TRUTH}))

    def draw_fit(penalty: float, seed: int) -> str:
        data = own.data if own else WAVE.sample(n, seed=seed)
        model = maths.fit_polynomial(data.x, data.y, DEGREE, penalty)
        if not own:
            return _draw_fit(curves, data, model)
        grid = curve_grid(data.x)
        return " The fit leaves its panel." * draw_curve(curves, grid, model.predict(grid), **FIT)

    def height(penalty: float, seed: int) -> float:
        """The error at this λ, or the nearest edge of the panel."""
        result = validate(seed)
        return float(result.errors[result.candidates == penalty][0].clip(bottom, top))

    def draw(penalty: float, seed: int) -> str:
        result = validate(seed)
        tried, mean, spread = result.candidates, result.errors, result.standard_errors
        error_at = dict(zip(tried, mean, strict=True))
        low, high = np.maximum([mean - spread, mean + spread], bottom / 30)
        drawn = np.maximum(mean, bottom) if own else mean  # an error of 0 lies on the bottom edge
        drawn_at = dict(zip(tried, drawn, strict=True))
        errors.fill_between(tried, low, high, color=GREEN, alpha=0.18, lw=0)
        errors.plot(tried, drawn, **curve)
        errors.axhline(high[mean.argmin()], **GUIDE)
        for chosen, style in [(result.lowest, square), (result.one_standard_error, diamond)]:
            errors.plot(chosen, drawn_at[chosen], **style)
        errors.plot(penalty, drawn_at[penalty], **HERE)
        outside = draw_fit(penalty, seed)
        return Caption(
            f"The lowest error is at λ = {number(result.lowest, 2)}, and the one-standard-error "
            f"rule takes λ = {number(result.one_standard_error, 2)}.\nAt your λ the "
            f"cross-validated error is {written(error_at[penalty])}"
            f"{', off the top' if error_at[penalty] > top else ''}; the lowest is "
            f"{written(mean.min())}. The dotted line is one standard error above that.{outside}",
            n=n,
            error=error_at[penalty],
        )

    return Explorer(
        figure,
        draw,
        {"penalty": slider, "seed": Sample("New folds" if own else "New sample")},
        presets={"Small λ": dict(penalty=1e-6), "Large λ": dict(penalty=2)},
        handles=[Handle(errors, "penalty", height)],
        alt="The cross-validated error against the penalty, beside the data and the chosen fit."
        if own
        else "The cross-validated error against the penalty is U-shaped, with two choices marked "
        "near its minimum. Beside it, the fit at that penalty is close to the true function.",
    )
