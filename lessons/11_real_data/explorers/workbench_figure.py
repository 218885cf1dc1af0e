"""The workbench's picture: the fit, its residuals and the cross-validation curve."""

import textwrap

import numpy as np
from matplotlib.axes import Axes

from course_utils.arrays import Array
from course_utils.explore.degrees import degree_slider
from course_utils.explore.marks import draw_dots
from course_utils.explore.style import (
    FIT,
    GREEN,
    HERE,
    TRAIN,
    TRUTH,
    VALIDATION_CURVE,
    legend,
    limits,
    number,
    panels,
    thinned,
)
from course_utils.explore.ticks import readable_ticks
from course_utils.live import Caption, Explorer, Handle, Slider

from .workbench_analysis import Analysis


def analysis_explorer(analysis: Analysis) -> Explorer:
    """Sliders for the degree and the penalty. Even the axes' limits ignore the test rows."""
    train, degrees = analysis.train, analysis.degrees
    shown, single, plain = thinned(train), train.x.ndim == 1, analysis.curve(0.0)
    start, span = plain.one_standard_error, limits(train.y, 0.12)
    figure, (fit, residuals, curve) = panels(3, width_ratios=[1.15, 1, 1])
    for axes in (fit, residuals):
        axes.set_xlim(limits(train.x) if single else span)
        readable_ticks(axes.xaxis, dates=(train.x_name if single else train.y_name) in train.dates)
        axes.set_xlabel(_label(train.x_name if single else "prediction"), parse_math=False)
    fit.set(ylim=span, title="The fit" if single else "Target against prediction")
    fit.set_ylabel(_label(train.y_name), parse_math=False)
    readable_ticks(fit.yaxis, dates=train.y_name in train.dates)
    readable_ticks(residuals.yaxis)
    if single:
        draw_dots(fit, shown.x, shown.y)
    else:
        fit.plot(span, span, **TRUTH)
    worst = max(np.abs(analysis.fit(p, 0.0).predict(shown.x) - shown.y).max() for p in (1, start))
    reach = max(1.25 * worst, 0.01 * (span[1] - span[0]))
    residuals.axhline(0, **TRUTH)
    residuals.set(ylim=(-reach, reach), ylabel="target − prediction", title="The residuals")
    _curve_axes(curve, degrees, plain.errors)
    key = {"training rows": TRAIN} | ({"fit": FIT} if single else {}) | {"zero residual": TRUTH}
    legend(figure, key | {"MSE ± standard error": VALIDATION_CURVE, "your degree": HERE})

    def height(degree: int, penalty: float) -> float:
        return float(analysis.curve(penalty).errors[degree].clip(*curve.get_ylim()))

    def draw(degree: int, penalty: float) -> str:
        model, scores = analysis.fit(degree, penalty), analysis.curve(penalty)
        prediction = model.predict(shown.x)
        if single:
            grid = np.linspace(train.x.min(), train.x.max(), 120)
            far = limits(span, 10)
            fit.plot(grid, model.predict(grid).clip(*far), **FIT)
        else:
            draw_dots(fit, prediction, shown.y)
        hidden = draw_dots(residuals, shown.x if single else prediction, shown.y - prediction)
        errors, spread, (floor, top) = scores.errors, scores.standard_errors, curve.get_ylim()
        bars = np.clip([errors - spread, errors + spread], floor, top)
        curve.vlines(degrees, *bars, color=GREEN, lw=1.2)
        curve.plot(degrees, errors.clip(floor, 10 * top), **VALIDATION_CURVE)
        curve.plot(degree, height(degree, penalty), **HERE, clip_on=False)
        text = (
            f"{analysis.describe(degree, penalty).capitalize()}: cross-validated MSE "
            f"{number(errors[degree])} ± {number(spread[degree], 2)}.\nThe RMSE is "
            f"{number(errors[degree] ** 0.5, 2)}. The lowest MSE is at degree "
            f"{scores.lowest}; the one-standard-error rule picks {scores.one_standard_error}."
            + " Your MSE is above its chart." * bool(errors[degree] > top)
            + " Your MSE is below its chart." * bool(errors[degree] < floor)
            + f" Residuals off their panel: {hidden}." * (hidden > 0)
            + f" All rows are fitted, {len(shown)} drawn." * (len(shown) < len(train))
            + " The data do not fix every weight." * (not penalty and not model.determined)
        )
        return Caption(text, error=errors[degree], residuals=shown.y - prediction)

    top, mild = degrees[-1], analysis.penalties[5]
    presets = {"Straight": (1, 0.0), "Highest degree": (top, 0.0), "Penalized": (top, mild)}
    return Explorer(
        figure,
        draw,
        {
            "degree": degree_slider(degrees, start),
            "penalty": Slider(f"{analysis.kind} λ", analysis.penalties, show="{:g}"),
        },
        presets={
            name: dict(degree=degree, penalty=penalty)
            for name, (degree, penalty) in presets.items()
            if (degree, penalty) != (start, 0.0)
        },
        handles=[Handle(curve, x="degree", y=height)],
        alt="Three views of a polynomial fitted to the training rows: the fit, its residuals, and "
        "the cross-validated error at each degree, with the chosen degree marked.",
    )


def _curve_axes(axes: Axes, degrees: range, errors: Array) -> None:
    """A log scale, so that the good degrees can be told apart however bad a constant is."""
    top = 1.5 * errors[0] or 1.0
    floor = max(0.6 * errors.min(), 1e-6 * top)
    ticks = sorted({float(f"{tick:.1g}") for tick in np.geomspace(floor, top, 5)})
    axes.set(yscale="log", xlabel="degree $p$", ylabel="MSE (log scale)")
    axes.set_xticks(degrees[:: 1 + len(degrees) // 8])
    axes.set_yticks(ticks, [number(tick) for tick in ticks])
    axes.minorticks_off()
    axes.set(xlim=(-0.4, degrees[-1] + 0.4), ylim=(floor, top), title="Cross-validation")


def _label(name: str) -> str:
    """A column's name on two short lines at most."""
    return textwrap.fill(name, 28, max_lines=2, placeholder="…")
