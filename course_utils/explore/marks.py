"""Curves, points and arrows that are light enough to move with a slider."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from ..arrays import Array
from .style import BLUE, INK, TRAIN, Style

FEW_POINTS = 100  # more than this are drawn small and pale


def strokes(rows: ArrayLike) -> Array:
    """The rows end to end, with a nan after each to lift the pen."""
    return np.pad(np.asarray(rows, dtype=float), [(0, 0), (0, 1)], constant_values=np.nan).ravel()


def draw_curve(axes: Axes, x: Array, y: Array, **style: Any) -> bool:
    """Draw a wild curve, or one for each row of y. Returns whether any leaves the panel."""
    low, high = axes.get_ylim()
    tamed = np.atleast_2d(y).clip(low - 100 * (high - low), high + 100 * (high - low))
    axes.plot(strokes(np.broadcast_to(x, tamed.shape)), strokes(tamed), **style)
    return bool(np.any((y < low) | (y > high)))


def draw_dots(axes: Axes, x: Array, y: Array, color: str = BLUE) -> int:
    """Draw each point as a tiny round stroke of one line. Returns how many lie off the panel."""
    (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
    inside = (left <= x) & (x <= right) & (low <= y) & (y <= high)
    strokes = x[inside, None] + (right - left) * np.array([0, 0.001, np.nan])  # nan lifts the pen
    width, alpha = (3.6, 0.6) if len(x) > FEW_POINTS else (5.5, 1)
    look = dict(color=color, lw=width, alpha=alpha, solid_capstyle="round", snap=False)
    axes.plot(strokes.ravel(), np.repeat(y[inside], 3), **look)  # type: ignore[arg-type]
    return int(np.sum(~inside))


def draw_points(axes: Axes, x: Array, y: Array, style: Style = TRAIN) -> None:
    """Points that move. Hundreds go as plain dots, which make a lighter frame."""
    if len(x) <= FEW_POINTS:
        axes.plot(x, y, **style)
    else:
        draw_dots(axes, x, y)


def arrow(axes: Axes, tail: Array, tip: Array) -> None:
    look = dict(arrowstyle="-|>", color=INK, lw=2, shrinkA=0, shrinkB=0, mutation_scale=18)
    axes.annotate("", tuple(tip), tuple(tail), arrowprops=look, annotation_clip=False, zorder=4)
