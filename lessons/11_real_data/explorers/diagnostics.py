"""Explorers for lesson 11: what a model leaves unexplained, and where it cannot be trusted."""

from functools import lru_cache

import numpy as np

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import cars, co2
from course_utils.explore.degrees import degree_slider
from course_utils.explore.marks import draw_dots
from course_utils.explore.style import (
    BLUE,
    FIT,
    GUIDE,
    HERE,
    ORANGE,
    TEST_CURVE,
    TRAIN,
    TRUTH,
    VALIDATION_CURVE,
    Style,
    legend,
    limits,
    number,
    panels,
)
from course_utils.live import Caption, Choice, Explorer, Handle, Slider


def leftovers() -> Explorer:
    """The training cars' residuals against three columns, whether the model uses them or not."""
    train, _ = cars(x=["horsepower", "weight", "year"]).split()
    models = {"horsepower": (0,), "weight": (1,), "weight and year": (1, 2)}
    figure, plots = panels(3, sharey=True)
    trends = []  # for each column: its groups of cars, and where to draw each group's mean
    for axes, column, name in zip(plots, train.x.T, train.x_names, strict=True):
        axes.axhline(0, **TRUTH)
        axes.set(xlim=limits(column), ylim=(-18, 24), xlabel=name)
        axes.locator_params("x", nbins=5, integer=True)
        edges = np.quantile(column, np.arange(1, 6) / 6)
        groups = [np.searchsorted(edges, column) == i for i in range(6)]
        trends.append((groups, [column[rows].mean() for rows in groups]))
    plots[0].set(ylabel="target − prediction (mpg)", title="Residual plots")
    trend = FIT.but(marker="o", ms=6)
    legend(figure, {"training cars": TRAIN, "mean of each group": trend, "zero residual": TRUTH})

    def draw(degree: int, inputs: tuple[int, ...]) -> str:
        x = train.x[:, inputs]
        residuals = train.y - maths.fit_polynomial(x, train.y, degree).predict(x)
        swings = []
        for axes, column, (groups, places) in zip(plots, train.x.T, trends, strict=True):
            means = [residuals[rows].mean() for rows in groups]
            draw_dots(axes, column, residuals)
            axes.plot(places, means, **trend)
            swings.append(np.ptp(means))
        error = maths.cross_validate(x, train.y, [degree]).errors[0]
        strongest = train.x_names[np.argmax(swings)]
        return Caption(
            f"The strongest pattern left is against {strongest}: the group means span "
            f"{max(swings):.1f} mpg.\nEach group holds about a sixth of the cars. "
            f"The cross-validated MSE of this model is {error:.1f}.",
            strongest=strongest,
            residuals=residuals,
        )

    return Explorer(
        figure,
        draw,
        {"degree": degree_slider(range(5), 2), "inputs": Choice("inputs", models)},
        presets={
            "Straight line": dict(degree=1, inputs=(0,)),
            "Weight alone": dict(degree=2, inputs=(1,)),
            "Weight and year": dict(degree=2, inputs=(1, 2)),
        },
        alt="The residuals of a parabola in horsepower show little pattern against horsepower, "
        "but rise with the model year: it predicts too much for old cars, too little for new ones.",
    )


def extrapolation() -> Explorer:
    """Polynomials fitted to the early years of the CO₂ record, and carried on past them."""
    data, degrees = co2(), range(9)
    monthly = data.take(slice(None, None, 4))
    figure, (record, curve) = panels(2, height=4, width_ratios=[1.7, 1])
    record.set(xlim=(1957, 2003), ylim=(300, 390), xlabel=data.x_name, ylabel=data.y_name)
    record.set_title("The fit and its forecast")
    curve.set(xlim=(-0.4, 8.4), yscale="log", ylim=(1, 1e4), title="RMSE")
    curve.set(xlabel="degree $p$", ylabel="ppm (log scale)")
    curve.set_yticks([1, 10, 100, 1000, 10_000], ["1", "10", "100", "1,000", "10,000"])
    curve.minorticks_off()
    early, late = Style(color=BLUE, lw=1), Style(color=ORANGE, lw=1)
    key = {"training years": early, "fit": FIT, "cross-validated": VALIDATION_CURVE}
    legend(figure, key | {"later years": TEST_CURVE})
    grid = np.linspace(data.x.min(), data.x.max(), 120)

    @lru_cache(maxsize=8)
    def rmse(end: int) -> Array:
        past, future = data.take(data.x < end), data.take(data.x >= end)
        later = maths.error_curves(past.x, past.y, future.x, future.y, degrees[-1])[1]
        return np.sqrt([maths.cross_validate(past.x, past.y, degrees).errors, later])

    def height(degree: int, end: int) -> float:
        return float(min(rmse(end)[1, degree], 1e4))

    def draw(degree: int, end: int) -> str:
        past, (inside, beyond) = data.take(data.x < end), rmse(end)
        fitted = maths.fit_polynomial(past.x, past.y, degree).predict(grid)
        for rows, style in [(monthly.x < end, early), (monthly.x >= end, late)]:
            record.plot(monthly.x[rows], monthly.y[rows], **style)
        record.axvline(end, **GUIDE)
        record.plot(grid, fitted.clip(-1e3, 1e3), **FIT)
        curve.plot(inside, **VALIDATION_CURVE)
        curve.plot(beyond, **TEST_CURVE)
        marked = [inside[degree], height(degree, end)]
        curve.plot([degree] * 2, marked, **HERE.but(ms=8), clip_on=False)
        text = (
            f"Degree {degree} has an RMSE of {number(inside[degree], 2)} ppm within its years, and "
            f"{number(beyond[degree], 2)} ppm after them.\nFor the end of 2001 it predicts "
            f"{number(fitted[-1])} ppm; the measurement was {data.y[-1]:.1f}."
            + " The curve leaves the panel." * (not 300 < fitted[-1] < 390)
            + " The later RMSE is above its chart." * bool(beyond[degree] > 1e4)
        )
        return Caption(text, forecast=fitted[-1], inside=inside[degree])

    return Explorer(
        figure,
        draw,
        {
            "degree": degree_slider(degrees, 5),
            "end": Slider("train until", range(1970, 2000, 5), 1985, show="{}"),
        },
        presets={"Line": dict(degree=1), "Parabola": dict(degree=2), "Degree 8": dict(degree=8)},
        handles=[Handle(curve, x="degree", y=height), Handle(record, x="end")],
        alt="A polynomial follows the rising CO₂ record until 1985 and then plunges away from it. "
        "The cross-validated error is flat across degrees, while the error on later years soars.",
    )
