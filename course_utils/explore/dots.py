"""A scatter of points that is light enough to move with a slider."""

import numpy as np
from matplotlib.axes import Axes

from ..arrays import Array
from .style import BLUE


def draw_dots(axes: Axes, x: Array, y: Array, color: str = BLUE) -> int:
    """Draw each point as a tiny round stroke of one line. Returns how many lie off the panel."""
    (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
    inside = (left <= x) & (x <= right) & (low <= y) & (y <= high)
    strokes = x[inside, None] + (right - left) * np.array([0, 0.001, np.nan])  # nan lifts the pen
    width, alpha = (3.6, 0.6) if len(x) > 100 else (5.5, 1)
    look = dict(color=color, lw=width, alpha=alpha, solid_capstyle="round", snap=False)
    axes.plot(strokes.ravel(), np.repeat(y[inside], 3), **look)  # type: ignore[arg-type]
    return int(np.sum(~inside))
