"""The rows that this lesson's figures show, and a look for each level of a category."""

import pandas as pd

from course_utils import data, maths
from course_utils.explore.style import BLUE, CLOUD, GREEN, INK, ORANGE, PURPLE, SKY, Style

LEVELS = [
    Style(color=colour, marker=marker, ls=dashes)
    for colour, marker, dashes in [
        (BLUE, "o", "-"),
        (ORANGE, "^", "--"),
        (GREEN, "s", "-."),
        (PURPLE, "D", ":"),
        (SKY, "v", (0, (6, 1))),
        (INK, "P", (0, (3, 1, 1, 1, 1, 1))),
    ]
]


def cloud(level: int) -> Style:
    return CLOUD.but(color=LEVELS[level]["color"], marker=LEVELS[level]["marker"])


def training_rows(name: str) -> pd.DataFrame:
    table = data.BUNDLED[name].table()
    return table.iloc[maths.split(len(table))[0]]


def training_abalone() -> pd.DataFrame:
    """In millimetres and grams."""
    table = training_rows("abalone")
    return table.assign(**{name: 200 * table[name] for name in table.columns[1:-1]})
