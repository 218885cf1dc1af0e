"""The panels of the workbench's picture. Each sets up its axes once, and draws for every frame."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from course_utils.arrays import Array, Rows
from course_utils.data import Dataset
from course_utils.encoding import Input
from course_utils.explore.marks import draw_curve, draw_dots, strokes
from course_utils.explore.style import (
    FIT,
    GREEN,
    GREY,
    HERE,
    INK,
    RED,
    TRUTH,
    VALIDATION_CURVE,
    Style,
    limits,
    number,
)
from course_utils.explore.ticks import readable_ticks
from course_utils.maths import PolynomialModel

BASELINE = Style(color=GREY, lw=2, ls=":")
TREND = FIT.but(lw=2.2)
GROUPS = 8  # into which a column of numbers is cut, for the mean residuals
MOST_NAMED = 16  # levels on an axis
MOST_WEIGHTS = 20
PALE = "#6B6B6B"
POWERS = "⁰¹²³⁴⁵⁶⁷⁸⁹"


class FitView:
    """The curve through the rows, or with several inputs the target against its prediction."""

    def __init__(self, axes: Axes, train: Dataset, shown: Rows) -> None:
        self.axes, self.y, self.shown, self.grid = axes, train.y[shown], shown, None
        span, dated = limits(train.y, 0.12), train.y_name in train.dates
        axes.set(ylim=span, title="The fit")
        axes.set_ylabel(_label(train.y_name, 20), parse_math=False)
        readable_ticks(axes.yaxis, dated)
        if len(train.inputs) == 1 and not train.inputs[0].levels:
            _x_axis(axes, limits(train.x), train.x_name, train.x_name in train.dates)
            draw_dots(axes, train.x[shown], self.y)
            self.grid = np.linspace(train.x.min(), train.x.max(), 120)
        else:
            _x_axis(axes, span, "prediction", dated)
            axes.plot(span, span, **TRUTH)

    def draw(self, model: PolynomialModel, prediction: Array) -> None:
        if self.grid is None:
            draw_dots(self.axes, prediction[self.shown], self.y)
        else:
            draw_curve(self.axes, self.grid, model.predict(self.grid), **FIT)


class ResidualView:
    """The residuals against the predictions or a column, and their mean in each group of rows."""

    def __init__(
        self,
        axes: Axes,
        train: Dataset,
        shown: Rows,
        against: tuple[Input, Array] | None,
        worst: float,
    ) -> None:
        self.axes, self.y, self.shown = axes, train.y, shown
        self.values: Array | None = None
        self.levels, span = False, limits(train.y, 0.12)
        reach = max(1.25 * worst, 0.01 * (span[1] - span[0]))
        axes.axhline(0, **TRUTH)
        axes.set(ylim=(-reach, reach), ylabel="target − prediction", title="The residuals")
        readable_ticks(axes.yaxis)
        if against is None:
            _x_axis(axes, span, "prediction", train.y_name in train.dates)
            return
        column, self.values = against[0], against[1].copy()
        known, name = np.isfinite(self.values), column.label or str(column.name)
        if not known.any():
            raise ValueError(
                f"{name!r} is empty in the training rows. Plot against another column."
            )
        if column.levels:
            seen, self.values[known] = np.unique(self.values[known], return_inverse=True)
            _level_axis(axes, [column.levels[int(i)] for i in seen], name)
            self.levels = True
        else:
            _x_axis(axes, limits(self.values[known]), name, column.dated)

    def draw(self, prediction: Array) -> int:
        """Returns how many of the drawn residuals lie off the panel."""
        x, residuals = prediction if self.values is None else self.values, self.y - prediction
        known = np.isfinite(x)
        shown = self.shown[known[self.shown]]
        spread = np.random.default_rng(0).uniform(-0.25, 0.25, len(shown)) * self.levels
        hidden = draw_dots(self.axes, x[shown] + spread, residuals[shown])
        x, residuals = x[known], residuals[known]
        if self.levels:
            places, means = _means(x.astype(int), x, residuals)
            ends = strokes(places[:, None] + [-0.38, 0.38])
            self.axes.plot(ends, strokes(np.column_stack([means, means])), **TREND)
        elif len(x) >= 5 * GROUPS:  # the means of fewer rows show only noise
            edges = np.quantile(x[:: 1 + len(x) // 2000], np.arange(1, GROUPS) / GROUPS)
            places, means = _means(np.searchsorted(edges, x), x, residuals)
            far = limits(self.axes.get_xlim(), 10)
            draw_curve(self.axes, places.clip(*far), means, **TREND.but(marker="o", ms=4))
        return hidden


class CurveView:
    """Errors on a log scale, so that good models can be told apart however bad a constant is."""

    def __init__(self, axes: Axes, lowest: float, baseline: float) -> None:
        self.axes, self.top = axes, 1.5 * baseline or 1.0
        self.floor = max(min(0.7 * lowest, 0.95 * float(f"{lowest:.1g}")), 1e-6 * self.top)
        ticks = sorted({float(f"{tick:.1g}") for tick in np.geomspace(self.floor, self.top, 5)})
        axes.set(yscale="log", ylabel="MSE (log scale)")
        axes.set_yticks(ticks, [number(tick) for tick in ticks])
        axes.minorticks_off()
        axes.set_ylim(self.floor, self.top)
        axes.axhline(self.height(baseline), **BASELINE)

    def label(self, title: str, name: str, stops: Sequence[float], places: Sequence[int]) -> None:
        """The stops are evenly spaced, and those at `places` have a label."""
        self.axes.set_xticks(places, [number(stops[i]) for i in places])
        self.axes.set(xlim=(-0.5, len(stops) - 0.5), title=title, xlabel=name)

    def height(self, error: float) -> float:
        return float(np.clip(error, self.floor, self.top))

    def draw(self, errors: Array, spread: Array, here: int) -> None:
        places = np.arange(len(errors), dtype=float)
        bars = np.column_stack([errors - spread, errors + spread]).clip(self.floor, self.top)
        bars[errors > self.top] = np.nan  # no bar without its point
        self.axes.plot(strokes(np.column_stack([places] * 2)), strokes(bars), color=GREEN, lw=1.2)
        self.axes.plot(errors.clip(self.floor, 10 * self.top), **VALIDATION_CURVE.but(ms=4))
        self.axes.plot(here, self.height(errors[here]), **HERE, clip_on=False)


class WeightView:
    """A row for each feature: its name and standardized weight, on a bar as long as its size."""

    def __init__(self, axes: Axes, names: list[str], largest: float) -> None:
        self.axes, self.names = axes, [_short(name) for name in names]
        self.rows = len(names) if len(names) <= MOST_WEIGHTS + 1 else MOST_WEIGHTS
        self.size = 10 if self.rows > 14 or max(map(len, self.names)) > 22 else 11
        axes.set(ylim=(max(self.rows + (len(names) > self.rows), 10) - 0.5, -0.5), yticks=[])
        axes.set_title("Standardized weights")
        _x_axis(axes, (0, 1.5 * largest or 1.0), "size, in target units", dates=False)

    def draw(self, weights: Array, selects: bool) -> None:
        """Of too many, the largest. Spare rows name the features that a higher degree would add."""
        chosen = np.sort(np.argsort(-np.abs(weights), kind="stable")[: self.rows])
        lengths = np.abs(weights[chosen]).clip(0, self.axes.get_xlim()[1])
        corners = [
            [(0, row - 0.42), (length, row - 0.42), (length, row + 0.42), (0, row + 0.42)]
            for row, length in enumerate(lengths)
        ]
        self.axes.add_collection(PolyCollection(corners, fc=RED, alpha=0.25), autolim=False)
        for row, j in enumerate(chosen):
            dropped = selects and weights[j] == 0
            value = "dropped" if dropped else "+" * bool(weights[j] > 0) + number(weights[j])
            self._write(row, self.names[j], value, PALE if dropped else INK)
        for j in range(len(weights), self.rows):
            self._write(j, self.names[j], "not in use", PALE)
        if len(weights) > self.rows:
            rest = np.delete(weights, chosen)
            kept = f"{np.count_nonzero(rest)} kept" * selects
            self._write(self.rows, f"and {len(rest)} more", kept, PALE)

    def _write(self, row: int, name: str, value: str, color: str) -> None:
        look: dict[str, Any] = dict(color=color, size=self.size, parse_math=False)
        look |= dict(transform=self.axes.get_yaxis_transform(), va="center_baseline")
        self.axes.text(0.02, row, name, **look)
        self.axes.text(1, row, value, ha="right", **look)


def _means(groups: Rows, *columns: Array) -> list[Array]:
    """Each column's mean in each group that has rows."""
    counts = np.bincount(groups)
    return [np.bincount(groups, column)[counts > 0] / counts[counts > 0] for column in columns]


def _x_axis(axes: Axes, span: tuple[float, float], name: str, dates: bool) -> None:
    axes.set_xlim(span)
    axes.set_xlabel(_label(name), parse_math=False)
    readable_ticks(axes.xaxis, dates)


def _level_axis(axes: Axes, levels: list[str], name: str) -> None:
    """Names that do not fit side by side are turned. Of very many, only some are written."""
    places = range(0, len(levels), -(-len(levels) // MOST_NAMED))
    turned = len(places) * (1 + max(map(len, levels))) > 30
    texts = [_cut(levels[i], 11 if turned else 30, end=4) for i in places]
    axes.set_xticks(places, texts, rotation=90 * turned, size=9 if turned else 10, parse_math=False)
    axes.set_xlim(-0.6, len(levels) - 0.4)
    axes.set_xlabel(_label(name), parse_math=False)


def _label(name: str, width: int = 24) -> str:
    """A column's name on two short lines at most."""
    return textwrap.fill(name, width, max_lines=2, placeholder="…")


def _short(feature: str, room: int = 26) -> str:
    """A feature's name, with each factor cut so that all of them fit."""
    factors = feature.split(" × ")
    if len(feature) <= room or len(factors) == 1:
        return _cut(feature, room, end=room // 2)
    room = (room + 1) // len(factors) - 1
    levels = [factor.rpartition(" = ")[2] for factor in factors]
    return "×".join(_cut(f, room, end=len(f) - len(f.rstrip(POWERS))) for f in levels)


def _cut(text: str, room: int, end: int = 0) -> str:
    """On one line. The last `end` letters stay, as they may hold a power or a level."""
    text = " ".join(text.split())
    return (
        text if len(text) <= room else f"{text[: max(1, room - 1 - end)]}…{text[len(text) - end :]}"
    )
