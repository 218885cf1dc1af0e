"""The look that all figures share. A colour keeps one meaning, and a shape or dash repeats it."""

import inspect
import textwrap
from collections.abc import Mapping
from typing import Any, SupportsFloat

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator
from numpy.typing import ArrayLike

from ..data import Dataset
from ..live import course_look
from .ticks import readable_ticks


class Style(dict[str, Any]):
    """Keywords for `plot`, as in `axes.plot(x, y, **FIT)`."""

    def but(self, **changes: Any) -> "Style":
        return Style(self | changes)


# Okabe and Ito's palette for colour-blind readers, with the red darkened to part it from orange.
BLUE, ORANGE, RED, GREEN = "#0072B2", "#E69F00", "#C1272D", "#009E73"
PURPLE, SKY, GREY, INK = "#CC79A7", "#56B4E9", "#8A8A8A", "#222222"

TRAIN = Style(color=BLUE, marker="o", ms=5, mew=0, ls="none")
CLOUD = TRAIN.but(ms=4, alpha=0.45)  # training points, when there are hundreds
TEST = Style(color=ORANGE, marker="^", ms=5.5, mew=0, ls="none")
VALIDATION = Style(color=GREEN, marker="s", ms=5, mew=0, ls="none")
TRAIN_CURVE = TRAIN.but(ls="-")
TEST_CURVE = TEST.but(ls="-", ms=6.5)
VALIDATION_CURVE = VALIDATION.but(ls="-")
TRUTH = Style(color=INK, ls="--", lw=1.6)  # the truth, or the best that can be had
BEST = Style(color=INK, marker="*", ms=13, mew=0, ls="none")  # the same, as a point
FIT = Style(color=RED, lw=2.6)  # the predictor that the controls choose
PATH = Style(color=RED, lw=1.3, marker="o", ms=4, mew=0)
HERE = Style(color=RED, marker="o", ms=10, mec="white", mew=1.5, ls="none", zorder=5)
RIVAL = Style(color=PURPLE, lw=2.2, ls="-.")  # a second predictor or run, to compare
RESIDUAL = Style(color=GREY, lw=1)
GUIDE = Style(color=GREY, lw=1.2, ls=":")

NAME_WIDTH = 30  # letters in one line of an axis label
MOST_POINTS = 600  # drawn in one panel; fits always use every row


class Panel(Axes):
    """Axes that keep the course's look, even when they are drawn on outside `course_look`."""


for _name, _method in inspect.getmembers(Axes, inspect.isfunction):
    if not _name.startswith(("_", "get_")):
        setattr(Panel, _name, course_look()(_method))


@course_look()
def panels(count: int = 1, height: float = 3.7, **options: Any) -> tuple[Figure, list[Axes]]:
    """A figure as wide as the page, with `count` panels in a row. Options go to `subplots`."""
    figure = Figure(figsize=(9.6, height), layout="constrained")
    if "subplot_kw" not in options:
        options["subplot_kw"] = {"axes_class": Panel}
    return figure, list(figure.subplots(ncols=count, squeeze=False, **options).flat)


@course_look()
def legend(figure: Figure, entries: Mapping[str, Style], columns: int | None = None) -> None:
    """A key below the panels, where no mark can cross it."""
    handles = [Line2D([], [], **style) for style in entries.values()]
    options = Style(ncols=columns or len(entries), columnspacing=1.4, handletextpad=0.5)
    figure.legend(handles, list(entries), loc="outside lower center", **options)


def limits(values: ArrayLike, pad: float = 0.06) -> tuple[float, float]:
    """Axis limits that hold the values with some room, even if the values are all the same."""
    low, high = float(np.min(values)), float(np.max(values))
    room = pad * (high - low or abs(high) or 1.0)
    return low - room, high + room


def thinned(data: Dataset, most: int = MOST_POINTS) -> Dataset:
    """As many of the rows as are worth drawing."""
    if len(data) <= most:
        return data
    return data.take(np.random.default_rng(0).choice(len(data), most, replace=False))


@course_look()
def data_axes(axes: Axes, data: Dataset, pad: float = 0.1) -> None:
    """Fit the axes to a data set with one input, and show its column names as they were typed."""
    axes.set(xlim=limits(data.x), ylim=limits(data.y, pad))
    axes.set_xlabel(textwrap.fill(data.x_name, NAME_WIDTH), parse_math=False)
    axes.set_ylabel(textwrap.fill(data.y_name, NAME_WIDTH), parse_math=False)
    readable_ticks(axes.xaxis, dates=data.x_name in data.dates)
    readable_ticks(axes.yaxis, dates=data.y_name in data.dates)


def error_axis(axes: Axes, low: float, high: float) -> None:
    """A log scale for errors, labelled with plain numbers."""
    axes.set(yscale="log", ylim=(low, high), ylabel="mean squared error (log scale)")
    axes.yaxis.set_major_locator(LogLocator(subs=(1, 3) if high < 2000 * low else (1,)))
    axes.yaxis.set_major_formatter(lambda value, _: number(value))
    axes.minorticks_off()


def number(value: SupportsFloat, digits: int = 3) -> str:
    """A number for a caption, rounded so that it reads the same on every computer."""
    rounded = float(f"{float(value):.{digits}g}") + 0.0  # adding zero turns -0.0 into 0.0
    text = (
        f"{rounded:,.0f}" if 10 ** (digits - 1) <= abs(rounded) < 1e9 else f"{rounded:.{digits}g}"
    )
    return text.replace("-", "−")
