"""The workbench's picture: the fit, its residuals, two cross-validation curves, and the weights."""

from functools import lru_cache

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import FixedFormatter, FixedLocator

from course_utils.arrays import Array
from course_utils.encoding import Input
from course_utils.explore.degrees import degree_slider
from course_utils.explore.style import (
    HERE,
    MOST_POINTS,
    TRAIN,
    VALIDATION_CURVE,
    Panel,
    legend,
    number,
)
from course_utils.live import Caption, Explorer, Handle, Slider, course_look

from .workbench_analysis import Analysis, describe, r_squared_sentence
from .workbench_views import BASELINE, TREND, CurveView, FitView, ResidualView, WeightView

LAYOUT = [["fit", "degree", "weights"], ["residuals", "penalty", "weights"]]


@course_look()
def analysis_explorer(
    analysis: Analysis, kind: str, against: tuple[Input, Array] | None
) -> Explorer:
    """Sliders for the degree and the penalty. Even the axes' limits ignore the test rows.

    `against` is the column for the residual plot, or None for the predictions.
    """
    train, fits, penalties = analysis.train, analysis.fits, analysis.penalties(kind)
    degrees, start = analysis.degrees, fits.plain.one_standard_error
    shown = np.random.default_rng(0).permutation(len(train))[:MOST_POINTS]
    usual = [analysis.fit(p, kind, 0.0) for p in (1, start)]  # the axes suit these
    worst = max(np.abs(model.predict(fits.x[shown]) - train.y[shown]).max() for model, _ in usual)

    figure = Figure(figsize=(9.6, 5.2), layout="constrained")
    options = dict(width_ratios=[1, 1, 1.35], subplot_kw={"axes_class": Panel})
    axes = figure.subplot_mosaic(LAYOUT, **options)  # type: ignore[call-overload]
    fit = FitView(axes["fit"], train, shown)
    residual = ResidualView(axes["residuals"], train, shown, against, worst)
    lowest = min(analysis.over_penalties(kind, p).errors.min() for p in degrees)
    by_degree, by_penalty = (
        CurveView(axes[name], lowest, analysis.baseline) for name in ("degree", "penalty")
    )
    by_degree.label("Cross-validation: p", "degree $p$", degrees, degrees[:: 1 + len(degrees) // 7])
    by_penalty.label("Cross-validation: λ", f"{kind} $\\lambda$", penalties, [0, 5, 9])
    largest = max(np.abs(weights).max() for _, weights in usual)
    bars = WeightView(axes["weights"], usual[0][0].feature_names[1:], largest)
    key = {"training rows": TRAIN, "fit, or mean residual": TREND, "baseline": BASELINE}
    legend(figure, key | {"MSE ± standard error": VALIDATION_CURVE, "your choice": HERE})

    def height(degree: int, penalty: float) -> float:
        return by_degree.height(analysis.over_degrees(kind, penalty).errors[degree])

    @lru_cache(maxsize=1)
    def predict(degree: int, penalty: float) -> Array:
        return analysis.fit(degree, kind, penalty)[0].predict(fits.x)

    def draw(degree: int, penalty: float) -> str:
        model, weights = analysis.fit(degree, kind, penalty)
        prediction, weights = predict(degree, penalty), weights[: fits.count(degree) - 1]
        scores, path = analysis.over_degrees(kind, penalty), analysis.over_penalties(kind, degree)
        fit.draw(model, prediction)
        hidden = residual.draw(prediction)
        by_degree.draw(scores.errors, scores.standard_errors, degree)
        by_penalty.draw(path.errors[::-1], path.standard_errors[::-1], penalties.index(penalty))
        selects = kind == "lasso" and penalty > 0
        bars.draw(weights, selects)
        error, kept = scores.errors[degree], np.count_nonzero(weights)
        text = (
            f"{describe(degree, kind, penalty).capitalize()}: cross-validated RMSE "
            f"{number(error**0.5)}, against {number(analysis.baseline**0.5)} for the baseline.\n"
            f"The MSE is {number(error)} ± {number(scores.standard_errors[degree], 2)}."
            f"{r_squared_sentence(error, train.y)} The one-standard-error rule picks degree "
            f"{scores.one_standard_error} at this λ, and λ = {path.one_standard_error:g} at this "
            "degree."
        )
        remarks = [
            f" The lasso keeps {kept} of {len(weights)} features." * selects,
            " The data do not fix every weight." * (not penalty and not fits.determined(degree)),
            " Your MSE is off its chart." * bool(error != height(degree, penalty)),
            f" Residuals off their panel: {hidden}." * (hidden > 0),
            f" All rows are fitted, {len(shown)} drawn." * (len(shown) < len(train)),
        ]
        for remark in remarks:  # the most important first, for as long as there is room
            text += remark * (len(text + remark) <= 300)
        facts = dict(error=error, baseline=analysis.baseline, weights=weights)
        return Caption(text, residuals=train.y - prediction, **facts)

    top, mild = degrees[-1], penalties[5]
    presets = {"Straight": (1, 0.0), "Highest degree": (top, 0.0), "Penalized": (top, mild)}
    named = {values: name for name, values in reversed(presets.items()) if values != (start, 0.0)}
    explorer = Explorer(
        figure,
        draw,
        {
            "degree": degree_slider(degrees, start),
            "penalty": Slider(f"{kind} λ", penalties, show="{:g}"),
        },
        presets={name: dict(degree=p, penalty=lam) for (p, lam), name in sorted(named.items())},
        handles=[
            Handle(axes["degree"], x="degree", y=height),
            Handle(axes["penalty"], lambda penalty: penalties.index(penalty), height, "penalty"),
        ],
        alt="Five views of a polynomial fitted to the training rows: the fit, its residuals, the "
        "cross-validated error over the degree and over the penalty, and the weights by name.",
    )
    for axis in [axis for each in figure.axes for axis in (each.xaxis, each.yaxis)]:
        places = list(axis.get_majorticklocs())  # the layout is final, so choose the ticks once
        labels = axis.get_major_formatter().format_ticks(places)
        axis.set(major_locator=FixedLocator(places), major_formatter=FixedFormatter(labels))
    return explorer
