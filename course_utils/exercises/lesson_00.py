"""Exercises for lesson 00."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Array
from .exercise import exercise

# ---- shopping_bills


def _baskets(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([[1.0, 0], [2, 1], [0, 3]]), np.array([2.0, 5])
    for shoppers, goods in [(3, 3), (2, 4), (1, 2)]:
        yield rng.integers(6, size=(shoppers, goods)).astype(float), rng.uniform(1, 9, goods)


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


@shopping_bills.mistake("`*` gives the cost of each item. A bill adds up a whole row of those.")
def _(amounts: Array, prices: Array) -> Array:
    return amounts * prices


@shopping_bills.mistake("This is one total for the whole shop. Each row needs a total of its own.")
def _(amounts: Array, prices: Array) -> float:
    return np.sum(amounts * prices)


@shopping_bills.mistake("You add down the columns, over shoppers. A bill adds along a row.")
def _(amounts: Array, prices: Array) -> Array:
    return np.sum(amounts * prices, axis=0)


@shopping_bills.mistake("The prices meet the columns of the table. They should meet its rows.")
def _(amounts: Array, prices: Array) -> Array:
    return prices @ amounts


@shopping_bills.mistake("You average the costs of a shopper's items. A bill is their total.")
def _(amounts: Array, prices: Array) -> Any:
    return np.mean(amounts * prices, axis=1)


@shopping_bills.mistake(
    "You add up before you multiply. Each amount must meet its own price first."
)
def _(amounts: Array, prices: Array) -> Any:
    return amounts.sum(axis=1) * prices.sum()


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


@prediction_gaps.mistake("The numbers are right, but they form a column. Make the result flat.")
def _(column: Array, y: Array) -> Array:
    return column - y[:, None]


@prediction_gaps.mistake("The numbers are right, but shape (1, n) is a table with one row.")
def _(column: Array, y: Array) -> Array:
    return column.T - y


@prediction_gaps.mistake("Every target is compared with the first prediction: a row, not a column.")
def _(column: Array, y: Array) -> Array:
    return column[0] - y


@prediction_gaps.mistake("You flatten too late: the subtraction has already made n × n numbers.")
def _(column: Array, y: Array) -> Array:
    return (column - y).ravel()


@prediction_gaps.mistake("Every prediction is compared with the first target alone.")
def _(column: Array, y: Array) -> Array:
    return (column - y)[:, 0]


@prediction_gaps.mistake(
    "You average the n × n table, so each prediction meets the mean target. Flatten first."
)
def _(column: Array, y: Array) -> Any:
    return (column - y).mean(axis=1)
