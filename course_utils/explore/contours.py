"""The loss of a line as a map over its two weights, shared by the lessons that walk on it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from numpy.typing import ArrayLike

from .. import maths
from ..arrays import Array
from ..data import Dataset, as_dataset, cars, penguins
from ..maths.numerics.solving import compress
from .marks import strokes
from .style import BEST, CLOUD, GUIDE, RED, TRAIN, Style, data_axes, limits, thinned

SHADES = LinearSegmentedColormap.from_list("loss", ["#FFFFFF", "#B9C9D6"])  # darker is higher
CONTOUR = Style(color="#8FA3B3", lw=0.8)
OWN_CONTOUR = GUIDE.but(color=RED, lw=1.6)  # the one through the weights that the controls choose


def loss_map(axes: Axes, X: Array, y: Array, around: ArrayLike, pad: float = 0.2) -> None:
    """Shade J near the points `around`. Both axes have one scale, so right angles look right."""
    points = np.asarray(around, dtype=float)
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    half = np.ptp(points, axis=0) / 2 + pad * np.ptp(points, axis=0).max()
    reach = 2.5 * half.max()  # far enough for any shape of panel
    w0, w1 = np.meshgrid(*np.linspace(middle - reach, middle + reach, 160).T)
    best = maths.least_squares(X, y)

    def height(w: Array) -> Array:  # the root of J - J(best), so that the rings are evenly spaced
        return np.sqrt(np.abs(maths.loss(X, y, w) - maths.loss(X, y, best)))

    heights = height(np.stack([w0, w1], axis=-1))
    gap = height(middle + half * [[1, 1], [1, -1], [-1, 1], [-1, -1]]).max() / 13
    rings = np.arange(0, heights.max() + gap, gap)
    axes.contourf(w0, w1, heights, rings, cmap=SHADES, vmin=0, vmax=18 * gap)
    axes.contour(w0, w1, heights, rings[1:], colors=CONTOUR["color"], linewidths=CONTOUR["lw"])
    axes.set(
        xlim=middle[0] + half[0] * np.array([-1, 1]), ylim=middle[1] + half[1] * np.array([-1, 1])
    )
    axes.plot(*best, **BEST)
    axes.set(aspect="equal", xlabel="intercept $w_0$", ylabel="slope $w_1$")
    axes.locator_params(nbins=5)


def rings(X: Array, centre: ArrayLike, heights: ArrayLike, count: int = 73) -> Array:
    """The contours of J at these heights above its minimum, shape (2, len(heights), count)."""
    curvatures, directions = np.linalg.eigh(X.T @ X / len(X))
    angles = np.linspace(0, 2 * np.pi, count)
    ring = directions / np.sqrt(curvatures) @ [np.cos(angles), np.sin(angles)]
    return np.sqrt(heights)[:, None] * ring[:, None] + np.reshape(centre, (2, 1, 1))


def draw_rings(axes: Axes, X: Array, centre: ArrayLike, heights: ArrayLike, **style: Any) -> None:
    """Contours of J at these heights above its minimum, quick enough to move with a slider."""
    axes.plot(*map(strokes, rings(X, centre, heights)), **CONTOUR.but(zorder=1, **style))


@dataclass
class LineFit:
    """The task of fitting a line to data with one input, in units that make a good map.

    The feature is u = (x - origin) / unit, for round numbers that suit the data.
    """

    data: Dataset

    @classmethod
    def of(cls, data: Any = None, fewest: int = 2) -> "LineFit":
        """For the cars, or for anything that `as_dataset` takes with at least `fewest` rows."""
        data = cars() if data is None else as_dataset(data)
        if data.x.ndim != 1:
            raise ValueError(
                f"This explorer draws one input; the data have {data.x.shape[1]}. "
                'Choose one column of numbers, as in cu.load_csv(file, x="area", y="price").'
            )
        if len(data) < fewest:
            raise ValueError(
                f"This explorer needs at least {fewest} rows; the data have {len(data)}."
            )
        if np.ptp(data.x) == 0:
            raise ValueError(f"Every {data.x_name} is the same, so the data cannot fix a slope.")
        return cls(data)

    @cached_property
    def unit(self) -> float:
        return round_number(1.3 * self.data.x.std())

    @cached_property
    def origin(self) -> float:
        return float(round(self.data.x.mean() / self.unit - 1) * self.unit)

    @property
    def units(self) -> str:
        """A sentence for a caption, which says what the feature is."""
        shift = f" {'−' if self.origin > 0 else '+'} {abs(self.origin):.12g}" * bool(self.origin)
        years = f" year{'s' * (self.unit != 1)}" * (self.data.x_name in self.data.dates)
        return f"The input is x{shift}, in units of {self.unit:g}{years}."

    @cached_property
    def spread(self) -> float:
        """The standard deviation of y, or a size that suits its axis if y is constant."""
        return float(self.y.std() if np.ptp(self.y) else 0.03 * (abs(self.y[0]) or 1))

    def error(self, y: Array, predicted: Array) -> float:
        """The mean squared error on some of the rows, or 0 if it is only rounding."""
        error = float(maths.mse(y, predicted))
        return error if error > 1e-20 * self.spread**2 + 1e-26 * np.mean(y**2) else 0.0

    @cached_property
    def X(self) -> Array:
        return maths.design_matrix((self.data.x - self.origin) / self.unit)

    @property
    def y(self) -> Array:
        return self.data.y

    @cached_property
    def small(self) -> tuple[Array, Array]:
        """An X and y of three rows at most with the same J, so that descent is quick for any n."""
        X, y = compress(self.X, self.y)
        scale = np.sqrt(len(y) / len(self.y))
        return scale * X, scale * y

    @cached_property
    def best(self) -> Array:
        return maths.least_squares(self.X, self.y)

    @cached_property
    def lowest(self) -> float:
        lowest = float(maths.loss(self.X, self.y, self.best))
        return lowest if lowest > 1e-26 * np.mean(self.y**2) else 0.0  # or it is only rounding

    @cached_property
    def start(self) -> Array:
        """A flat line clear of the data: at zero, unless zero is very near or very far."""
        mean = self.y.mean()
        spread = self.y.std() if np.ptp(self.y) else abs(mean) / 3 or 1.0
        return np.array([0.0 if 2 < abs(mean) / spread < 4 else mean - 3 * spread, 0.0])

    def draw_data(self, axes: Axes) -> None:
        """The points, with room for the starting line."""
        shown = thinned(self.data)
        axes.plot(shown.x, shown.y, **(CLOUD if len(shown) > 100 else TRAIN))
        data_axes(axes, self.data)
        axes.set_ylim(limits([self.y.min(), self.y.max(), self.start[0]]))

    def draw_line(self, axes: Axes, w: Array, **style: Any) -> None:
        """The line with weights w, or one line for each row of w."""
        ends = np.array([*axes.get_xlim(), np.nan])  # nan lifts the pen between lines
        heights = w[..., :1] + w[..., 1:] * (ends - self.origin) / self.unit
        axes.plot(np.resize(ends, heights.size), heights.ravel(), **style)


class PlainFit(LineFit):
    """The task of fitting a line, with the input taken as it is."""

    unit, origin = 1.0, 0.0


def penguin_task(rows: ArrayLike | slice = slice(None)) -> PlainFit:
    """Mass against flipper length, in units that give a good map."""
    birds = penguins().take(rows)
    names = ("flipper length − 19 (cm)",), "body mass (kg)"
    return PlainFit(Dataset(birds.x / 10 - 19, birds.y / 1000, *names))


def penguin_axes(axes: Axes, task: LineFit) -> None:
    axes.axvline(0, **GUIDE)
    axes.set(xlim=(-2.2, 4.6), ylim=(2, 7), xlabel=task.data.x_name, ylabel=task.data.y_name)


def round_number(size: float) -> float:
    """The nearest of ..., 0.5, 1, 2, 5, 10, 20, ..."""
    choices = np.array([1, 2, 5, 10]) * 10.0 ** np.floor(np.log10(size))
    return float(choices[np.abs(np.log(choices / size)).argmin()])
