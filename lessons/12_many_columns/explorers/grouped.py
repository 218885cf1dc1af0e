"""One numerical input and one category, taken from a table, and a line for each level."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils import maths
from course_utils.arrays import Array, Rows
from course_utils.data import Dataset, category_columns, from_table, usable_columns

from .common import LEVELS

MODELS = ["one line", "parallel lines", "own slopes"]


@dataclass
class Grouped:
    points: Dataset  # the numerical input and the target
    level: Rows  # for each point, a position in `names`
    names: list[str]
    left_out: int  # levels

    @classmethod
    def of(cls, data: Any, x: str | None, y: str | None, group: str | None) -> "Grouped":
        """Keeps the commonest levels that have a slope, as many as can be told apart."""
        if not isinstance(data, Dataset):
            data = _from_frame(data, x, y, group)
        elif (x, y, group) != (None, None, None):
            raise ValueError("A Dataset has its columns already. Leave out x=, y= and group=.")
        numbers = [column.labels[0] for column in data.inputs if not column.levels]
        categories = [column.name for column in data.inputs if column.levels]
        if not (numbers and categories):
            raise ValueError(
                "The inputs must include a column of numbers and a category. If the category is "
                "written as numbers, turn it into text with .astype(str)."
            )
        values = data.x.reshape(len(data), -1)[:, data.x_names.index(numbers[0])]
        category = data.frame[categories[0]].cat
        names, level = list(category.categories), category.codes.to_numpy(int)
        varied = [j for j in np.unique(level) if np.ptp(values[level == j]) > 0]
        kept = sorted(sorted(varied, key=lambda j: -np.sum(level == j))[: len(LEVELS)])
        if len(kept) < 2:
            raise ValueError(
                f"{numbers[0]!r} must vary within at least two levels of {categories[0]!r}. "
                "Choose other columns."
            )
        rows, left_out = np.isin(level, kept), len(np.unique(level)) - len(kept)
        points = Dataset(values[rows], data.y[rows], (numbers[0],), data.y_name, dates=data.dates)
        return cls(points, np.searchsorted(kept, level[rows]), [names[j] for j in kept], left_out)

    def fit(self, model: str) -> "Lines":
        def design(x: Array, level: Rows) -> Array:
            u, z = (x[:, None] - centre) / spread, np.eye(len(self.names))[level, 1:]
            return maths.design_matrix(np.hstack([u, z, u * z][: MODELS.index(model) + 1]))

        centre, spread = self.points.x.mean(), self.points.x.std()
        X, levels = design(self.points.x, self.level), np.arange(len(self.names))
        w = maths.least_squares(X, self.points.y)
        here, on = (design(np.full(len(levels), x), levels) @ w for x in (centre, centre + spread))
        return Lines(centre, here, (on - here) / spread, maths.rmse(self.points.y, X @ w), len(w))


@dataclass
class Lines:
    centre: float
    heights: Array  # of each level's line, at the centre
    slopes: Array
    rmse: float
    weights: int

    def at(self, x: Any) -> Array:
        """A row for each level."""
        return self.heights[:, None] + np.outer(self.slopes, np.subtract(x, self.centre))


def _from_frame(frame: Any, x: str | None, y: str | None, group: str | None) -> Dataset:
    """What is not named is the first category, the last numbers for y, and the first for x."""
    if not hasattr(frame, "columns"):
        raise ValueError("Give a DataFrame with a category, or the result of cu.load_csv(...).")
    group = group or next(iter(category_columns(frame)), None)
    free = [name for name in usable_columns(frame) if name not in (x, y, group)]
    if group is None or len(free) < [x, y].count(None):
        raise ValueError(
            "The table needs a category and two columns of numbers. Name them with group=, x= "
            "and y=."
        )
    y = y or free.pop()
    return from_table(frame, [x or free[0], group], y)
