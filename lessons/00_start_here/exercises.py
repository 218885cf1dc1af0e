"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils.arrays import Array
from course_utils.exercises import exercise

# ---- shopping_bills


def _baskets(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([[1.0, 0], [2, 1], [0, 3]]), np.array([2.0, 5])
    for shoppers, goods in [(3, 3), (2, 4), (1, 2)]:
        yield rng.integers(1, 6, size=(shoppers, goods)).astype(float), rng.uniform(1, 9, goods)


@exercise(
    cases=_baskets,
    hints=[
        "One bill is one row of `amounts` times the prices, added up.",
        "One operator multiplies every row by a vector and adds up, all at once.",
        "It is `@`. The sizes that meet in the middle must match: (n, d) with (d,).",
    ],
    why="A linear predictor is the same sum, with features for amounts and weights for prices.",
)
def shopping_bills(amounts: Array, prices: Array) -> Array:
    """Each shopper's bill, shape (n,). amounts has shape (n, d), and prices has shape (d,)."""
    return amounts @ prices


shopping_bills.add_mistakes({
    "`*` gives the cost of each item. A bill adds up a whole row of those.":
        lambda amounts, prices: amounts * prices,
    "This is one total for the whole shop. Each row needs a total of its own.":
        lambda amounts, prices: np.sum(amounts * prices),
    "You add down the columns, over shoppers. A bill adds along a row.":
        lambda amounts, prices: np.sum(amounts * prices, axis=0),
    "The prices meet the columns of the table. They should meet its rows.":
        lambda amounts, prices: prices @ amounts,
    "You average the costs of a shopper's items. A bill is their total.":
        lambda amounts, prices: np.mean(amounts * prices, axis=1),
    "You add up before you multiply. Each amount must meet its own price first.":
        lambda amounts, prices: amounts.sum(axis=1) * prices.sum(),
})  # fmt: skip


# ---- prediction_gaps


def _columns(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([[1.0], [2], [5]]), np.array([1.0, 3, 3])
    for n in [2, 6]:
        yield rng.normal(size=(n, 1)), rng.normal(size=n)


@exercise(
    cases=_columns,
    hints=[
        "Look at the shape of the result. How many gaps should n predictions have?",
        "Give the two arrays the same shape, (n,), before you subtract.",
        "`column[:, 0]` and `column.ravel()` both turn shape (n, 1) into (n,).",
    ],
    why="When a number looks odd, print the shapes first.",
)
def prediction_gaps(column: Array, y: Array) -> Array:
    """Each prediction minus its target, shape (n,). column has shape (n, 1), and y has (n,)."""
    return column[:, 0] - y


@prediction_gaps.starts_as
def _(column: Array, y: Array) -> Array:
    return column - y


prediction_gaps.add_mistakes({
    "The numbers are right, but they form a column. Make the result flat.":
        lambda column, y: column - y[:, None],
    "The numbers are right, but shape (1, n) is a table with one row.":
        lambda column, y: column.T - y,
    "Every target is compared with the first prediction: a row, not a column.":
        lambda column, y: column[0] - y,
    "You flatten too late: the subtraction has already made n × n numbers.":
        lambda column, y: (column - y).ravel(),
    "Every prediction is compared with the first target alone.":
        lambda column, y: (column - y)[:, 0],
    "You average the n × n table, so each prediction meets the mean target. Flatten first.":
        lambda column, y: (column - y).mean(axis=1),
})  # fmt: skip
