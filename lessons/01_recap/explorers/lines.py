"""Explorers for lesson 01: the loss of one line, and the loss over parameter space."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.figure import Figure

from course_utils import maths
from course_utils.arrays import Array
from course_utils.explore.contours import (
    CONTOUR,
    OWN_CONTOUR,
    SHADES,
    LineFit,
    draw_rings,
    penguin_axes,
    penguin_task,
    rings,
    round_number,
)
from course_utils.explore.space import View, stage
from course_utils.explore.style import (
    BEST,
    CLOUD,
    FIT,
    GUIDE,
    HERE,
    RED,
    RESIDUAL,
    TRAIN,
    TRUTH,
    data_axes,
    legend,
    number,
    panels,
    thinned,
)
from course_utils.explore.ticks import readable_ticks
from course_utils.live import Caption, Explorer, Handle, Slider

LOSS_TO_BEAT = 0.12
SQUARES = 30  # the most that are drawn
LEVELS = np.arange(1, 9) / 4  # the heights of the contours
RANGES = [(1.7, 5.6), (-0.6, 1.6)]  # of the two weights


def fit_by_hand(data: Any = None) -> Explorer:
    """Move a line through a few penguins, or your data with one input, and see the squares."""
    figure, (points, bar) = panels(2, height=4, width_ratios=[5, 1])
    legend(figure, {"your line": FIT, "residual": RESIDUAL.but(lw=2), "loss to beat": TRUTH})
    if data is not None:
        return _fit_by_hand_on(LineFit.of(data), figure)
    task = penguin_task(slice(None, None, 18))
    x, y = task.data.x, task.y
    points.plot(x, y, **TRAIN)
    penguin_axes(points, task)
    points.set_title(f"{len(y)} penguins, and the square of each residual")
    bar.axhline(LOSS_TO_BEAT, **TRUTH)
    bar.set(xlim=(-1, 1), ylim=(0, 1), xticks=[], title="Loss $J$")
    bar.set_ylabel("mean squared error (kg²)")

    def draw(w1: float, w0: float) -> str:
        guess = task.X @ (w0, w1)
        _draw_squares(points, x, y, guess)
        task.draw_line(points, np.array([w0, w1]), **FIT)
        J = maths.mse(y, guess)
        bar.bar(0, min(J, 1), color=RED, alpha=0.55)
        beaten, residuals = J < LOSS_TO_BEAT, y - guess
        verdict = "You have brought it below" if beaten else "Try to bring it below"
        return Caption(
            f"The mean squared error is J = {J:.3f}{', off the scale' * (J > 1)}. {verdict} "
            f"{LOSS_TO_BEAT:g}.\nThe line has intercept {number(w0)} and slope {number(w1)}. "
            f"The residual of largest size is {number(max(residuals, key=abs))} kg.",
            J=J,
            beaten=beaten,
            residuals=residuals,
        )

    return Explorer(
        figure,
        draw,
        {
            "w1": Slider("slope w₁", np.arange(-10, 51) / 50, 0.2, show="{:.2f}"),
            "w0": Slider("intercept w₀", np.arange(60, 91) / 20, 4.2, show="{:.2f}"),
        },
        presets={"Flat": dict(w1=0, w0=4.2), "Too steep": dict(w1=0.9, w0=3.3)},
        handles=[
            Handle(points, x=0, y="w0"),
            Handle(points, x=2.4, y=lambda w0, w1: w0 + 2.4 * w1, moves="w1"),
        ],
        alt="A line whose slope is too small for the penguins, with a square drawn on each "
        "residual. A bar shows the mean area of the squares, well above the loss to beat.",
    )


def _draw_squares(axes: Axes, x: Array, y: Array, guess: Array) -> None:
    per_x, per_y = np.array(axes.bbox.size) / axes.viewLim.size
    far = x + (y - guess) * -per_y / per_x  # so that each is square on the page
    squares = np.transpose([[x, x, far, far], [y, guess, guess, y]])
    axes.add_collection(PolyCollection(list(squares), fc=(RED, 0.1), ec=(RED, 0.4), lw=0.6))
    axes.vlines(x, y, guess, **RESIDUAL.but(lw=1.6))


def _in_full(value: float) -> str:
    return f"{value:z,.13g}".replace("-", "−")


def _round_slider(label: str, middle: float, reach: float, start: float) -> Slider:
    """Round values, up to about `reach` on each side of `middle`."""
    tick = round_number(reach / 30)
    count = round(reach / tick)
    stops = tick * (round(middle / tick) + np.arange(-count, count + 1.0))
    return Slider(label, stops, start, show=_in_full)


def _fit_by_hand_on(task: LineFit, figure: Figure) -> Explorer:
    """The line is w0 + w1 (x - origin) in the data's own units, with the origin among the data."""
    (points, bar), data, spread = figure.axes, task.data, task.spread
    x, y, tick = data.x, data.y, round_number(data.x.std() / 2)
    origin = 0.0 if abs(x.mean()) < x.std() / 2 else tick * round(x.mean() / tick)
    far = max(x.max() - origin, x.min() - origin, key=abs)
    reach = far.clip(-x.std(), x.std())  # from the origin to the slope's handle
    slope, steep, level = task.best[1] / task.unit, spread / x.std(), y.mean()
    slopes = _round_slider("slope w₁", 0, 1.6 * steep, 0.4 * slope)
    heights = _round_slider("intercept w₀", level, 1.5 * spread, level - spread / 2)
    w0s, w1s = np.meshgrid(heights.values, slopes.values)
    stops = np.stack([w0s + w1s * (task.origin - origin), w1s * task.unit], axis=-1)
    reachable = np.min(maths.loss(*task.small, stops))
    goal, top = float(f"{1.05 * reachable + 0.005 * spread**2:.3g}"), 2 * spread**2

    shown, squared = thinned(data), thinned(thinned(data), SQUARES)
    if len(data) > SQUARES:
        points.plot(shown.x, shown.y, **CLOUD.but(alpha=0.25))
    points.plot(squared.x, squared.y, **TRAIN)
    data_axes(points, data, pad=0.15)
    low, high = points.get_ylim()
    points.set_ylim(min(low, level - 1.7 * spread), max(high, level + 1.7 * spread))
    points.axvline(origin, **GUIDE)
    which = f"squares of {SQUARES} residuals" if len(data) > SQUARES else "square of each residual"
    points.set_title(f"{len(data):,} examples, and the {which}")
    bar.axhline(goal, **TRUTH)
    bar.set(xlim=(-1, 1), ylim=(0, top), xticks=[], title="Loss $J$", ylabel="mean squared error")
    readable_ticks(bar.yaxis)

    def draw(w1: float, w0: float) -> str:
        def line(inputs: Array) -> Array:
            return w0 + w1 * (inputs - origin)

        ends, J = np.array(points.get_xlim()), task.error(y, line(x))
        _draw_squares(points, squared.x, squared.y, line(squared.x))
        points.plot(ends, line(ends), **FIT)
        bar.bar(0, min(J, top), color=RED, alpha=0.55)
        verdict = "You have brought it below" if goal > J else "Try to bring it below"
        this, target = (_in_full(float(f"{loss:.3g}")) for loss in (J, goal))
        return Caption(
            f"The mean squared error is J = {this}{', off the scale' * (top < J)}. {verdict} "
            f"{target}.\nThe line has slope {_in_full(w1)}"
            f"{' a year' * (data.x_name in data.dates)}. Its intercept, {_in_full(w0)}, is its "
            f"height at the dotted line, x = {origin:.13g}.",
            J=J,
            beaten=goal > J,
            origin=origin,
        )

    return Explorer(
        figure,
        draw,
        {"w1": slopes, "w0": heights},
        presets={
            "Flat": dict(w1=0, w0=level),
            "Too steep": dict(w1=np.copysign(1.5 * steep, slope), w0=level),
        },
        handles=[
            Handle(points, x=origin, y="w0"),
            Handle(points, x=origin + reach, y=lambda w0, w1: w0 + reach * w1, moves="w1"),
        ],
        alt="A line through the data, with squares drawn on its residuals. A bar shows the mean "
        "squared error, above the loss to beat.",
    )


def contour_plot(axes: Axes, task: LineFit) -> None:
    """J as colour and as contours, at even steps of height, with a colour bar."""
    w0, w1 = np.meshgrid(*(np.linspace(*ends, 100) for ends in RANGES))
    J = maths.loss(task.X, task.y, np.stack([w0, w1], axis=-1))
    shades = axes.contourf(w0, w1, J, [0, *LEVELS], cmap=SHADES, extend="max")
    axes.contour(w0, w1, J, LEVELS, colors=CONTOUR["color"], linewidths=CONTOUR["lw"])
    axes.figure.colorbar(shades, label="loss $J$ (kg²)", ticks=[0, 1, 2])
    axes.plot(*task.best, **BEST)
    axes.set(xlabel="intercept $w_0$", ylabel="slope $w_1$")
    axes.locator_params(nbins=5)


def loss_bowl() -> Explorer:
    """The penguins' loss as a surface, which turns into a contour plot when seen from above."""
    task = penguin_task()
    figure, (space, flat) = panels(2, height=4.7, width_ratios=[1.2, 1])
    stage(space)
    space.set(xlim=(-1.8, 1.5), ylim=(-1.45, 1.4))
    space.set_title("The loss surface")
    contour_plot(flat, task)
    flat.set_title("Its contour plot")
    legend(figure, {"chosen contour": FIT, "other contours": CONTOUR, "minimum": BEST})
    edges = np.array([task.lowest, *LEVELS])
    walls = rings(task.X, task.best, edges - task.lowest, count=25)
    contours = rings(task.X, task.best, LEVELS - task.lowest, count=49)

    def draw(tilt: int, level: float, turn: int) -> str:
        view = View(space, [*RANGES, (0, LEVELS[-1])], turn, tilt)
        view.box("intercept w₀", "slope w₁", "loss J")
        for i in reversed(range(len(LEVELS))):  # shaded like the plot, with the lowest drawn last
            w0, w1 = walls[:, i : i + 2]
            shade = SHADES((i + 0.5) / len(LEVELS))
            view.band(w0, w1, edges[i : i + 2, None], color=shade, lw=0, zorder=0.5)
        view.plot(walls[0].T[::2], walls[1].T[::2], edges, **CONTOUR.but(alpha=0.45))
        view.plot(contours[0], contours[1], LEVELS[:, None], **CONTOUR)
        w0, w1 = rings(task.X, task.best, [level - task.lowest])
        view.plot(w0, w1, 0, **OWN_CONTOUR.but(lw=1.2, zorder=0.2))
        view.plot(w0, w1, level, **FIT)
        view.plot(task.best[0], task.best[1], task.lowest, **BEST)
        flat.plot(w0[0], w1[0], **FIT)
        seen = " From above, the surface looks like the contour plot." * (tilt == 90)
        return (
            f"Every point on the red contour has J = {level:.2f}.{seen}\nThe minimum is at "
            f"w₀ = {task.best[0]:.2f} and w₁ = {task.best[1]:.2f}, where J = {task.lowest:.3f}. "
            f"The surface goes on rising; it is drawn up to J = {LEVELS[-1]:g}."
        )

    return Explorer(
        figure,
        draw,
        {
            "tilt": Slider("look down", range(0, 91, 5), 20, show="{}°"),
            "level": Slider("contour at J", LEVELS, 1, show="{:.2f}"),
            "turn": Slider("turn", range(-60, 61, 20), -20, show="{}°"),
        },
        presets={"From the side": dict(tilt=0, turn=0), "From above": dict(tilt=90, turn=0)},
        alt="The loss over intercept and slope is a surface with one minimum, and a red contour "
        "runs round it. Beside it, the same contour is an ellipse on a shaded contour plot.",
    )


def weight_space() -> Explorer:
    """A point in parameter space, beside the line that it stands for."""
    task = penguin_task()
    figure, (weights, points) = panels(2, height=4)
    contour_plot(weights, task)
    weights.set_title("A point in parameter space…")
    points.plot(task.data.x, task.y, **CLOUD)
    penguin_axes(points, task)
    points.set_title("…is a line through the data")
    key = {"your weights": HERE, "their contour": OWN_CONTOUR, "minimum": BEST, "your line": FIT}
    legend(figure, key)

    def draw(w1: float, w0: float) -> str:
        w = np.array([w0, w1])
        J = float(maths.loss(task.X, task.y, w))
        draw_rings(weights, task.X, task.best, [J - task.lowest], **OWN_CONTOUR)
        weights.plot(*w, **HERE)
        task.draw_line(points, w, **FIT)
        return Caption(
            f"The point ({number(w0)}, {number(w1)}) is a line with J = {J:.2f}.\n"
            f"The minimum is at ({task.best[0]:.2f}, {task.best[1]:.2f}), "
            f"where J = {task.lowest:.2f}.",
            w=w,
            J=J,
        )

    return Explorer(
        figure,
        draw,
        {
            "w1": Slider("slope w₁", np.arange(-10, 31) / 20, 0.1, show="{:.2f}"),
            "w0": Slider("intercept w₀", np.arange(18, 56) / 10, 3.4, show="{:.2f}"),
        },
        presets={
            "Steeper": dict(w1=1, w0=3.7),
            "Steeper and lower": dict(w1=1, w0=3.1),
            "Near the minimum": dict(w1=0.5, w0=3.7),
        },
        handles=[Handle(weights, x="w0", y="w1")],
        alt="A red point on the contour plot of the loss, with the elliptical contour that passes "
        "through it. Beside it, the matching line passes below most of the penguins.",
    )
