"""The coefficients of a linear model, as inputs join it."""

from functools import cache

import numpy as np

from course_utils import maths
from course_utils.arrays import Array
from course_utils.explore.marks import draw_dots, strokes
from course_utils.explore.style import CLOUD, FIT, GUIDE, HERE, Style, legend, limits, panels
from course_utils.live import Caption, Choice, Explorer, Handle, Slider

from .common import training_abalone

COLUMNS = ["shucked_weight", "shell_weight", "whole_weight", "viscera_weight", "length", "diameter"]
SAMPLES = 200  # bootstrap samples
FEW = 200  # rows in the small training set
DRAWN = 300  # points in the right panel
RANGE = Style(color="#B4BAC0", lw=12, solid_capstyle="butt")


def coefficients() -> Explorer:
    """Standardized coefficients for the abalone's rings, with their bootstrap ranges."""
    table = training_abalone()
    x, y = table[COLUMNS].to_numpy(float), table["rings"].to_numpy(float)
    X = maths.design_matrix(maths.standardize(x))
    names = [column.replace("_", " ") for column in COLUMNS]

    figure, (chart, plot) = panels(2, height=4.1, width_ratios=[1.15, 1])
    chart.set(xlim=(-8, 9), ylim=(len(names) + 0.55, 0.4), title="The coefficients")
    chart.set(xticks=[-5, 0, 5], xlabel="rings per standard deviation")
    chart.set_yticks(range(1, len(names) + 1), names)
    chart.axvline(0, **GUIDE)
    plot.set(xlim=(-2, 3), ylim=(-8, 13), yticks=[-5, 0, 5, 10], title="With the others held fixed")
    plot.set(xlabel="residual of shucked weight (SD)", ylabel="residual of rings")
    key = {"coefficient": HERE, "middle 95% of bootstrap fits": RANGE, "abalone": CLOUD}
    legend(figure, key | {"slope for shucked weight": FIT})

    @cache
    def resampled(rows: int) -> tuple[Array, Array]:
        """The normal equations of each bootstrap sample. A model with fewer inputs uses a part."""
        samples = np.random.default_rng(0).integers(rows, size=(SAMPLES, rows))
        A, b = zip(*((X[s].T @ X[s], X[s].T @ y[s]) for s in samples), strict=True)
        return np.array(A), np.array(b)

    @cache
    def cross_validated(inputs: int) -> float:
        return float(np.sqrt(maths.cross_validate(x[:, :inputs], y, [1]).errors[0]))

    def draw(inputs: int, rows: int) -> str:
        q, places = inputs + 1, np.arange(1, inputs + 1)
        used, rings = X[:rows, :q], y[:rows]
        w = maths.least_squares(used, rings)[1:]
        A, b = resampled(rows)
        fits = np.linalg.solve(A[:, :q, :q], b[:, :q, None])[:, 1:, 0]
        ranges = np.percentile(fits, [2.5, 97.5], axis=0).T
        chart.axhspan(inputs + 0.5, len(names) + 0.55, color="#EEF1F4", lw=0, alpha=0.8)
        chart.plot(w, places, **HERE.but(ms=7, mew=0))
        chart.plot(strokes(ranges), np.repeat(places, 3), **RANGE)

        others, pair = np.delete(used, 1, axis=1), np.column_stack([used[:, 1], rings])
        left = pair - others @ maths.least_squares(others, pair)
        draw_dots(plot, *left[:DRAWN].T)
        ends = np.array(limits(left[:DRAWN, 0]))
        plot.plot(ends, w[0] * ends, **FIT)

        rmse = cross_validated(inputs)
        held = ["Alone", f"At equal {names[1]}", f"With {inputs - 1} other inputs held fixed"]
        low, high = ranges[0]
        return Caption(
            f"{held[min(inputs - 1, 2)]}, more meat goes with {'more' if w[0] > 0 else 'fewer'} "
            f"rings.\nShucked weight has the coefficient {w[0]:.1f}, and its bootstrap "
            f"range is {low:.2f} to {high:.2f}. ".replace("-", "−")
            + (
                f"The cross-validated RMSE is {rmse:.2f} rings."
                if rows == len(y)
                else f"These fits use only {rows} rows."
            ),
            weights=w,
            ranges=ranges,
            residuals=left,
            rmse=rmse,
        )

    return Explorer(
        figure,
        draw,
        {
            "inputs": Slider("inputs", range(1, len(names) + 1), 1),
            "rows": Choice("training rows", {f"{n:,}": n for n in (FEW, len(y))}, len(y)),
        },
        handles=[Handle(chart, y=lambda inputs: inputs + 0.5, moves="inputs")],
        presets={
            "Add shell weight": dict(inputs=2, rows=len(y)),
            "All six": dict(inputs=6, rows=len(y)),
            "All six, few rows": dict(inputs=6, rows=FEW),
        },
        alt="A list of six inputs, of which only shucked weight is in the model. Its coefficient "
        "is positive, and beside the list the rings rise with shucked weight.",
    )
