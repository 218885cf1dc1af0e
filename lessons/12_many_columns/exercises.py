"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils.arrays import Array
from course_utils.exercises import exercise

Cases = Iterator[tuple[Any, ...]]

# ---- one_hot


def _categories(rng: np.random.Generator) -> Cases:
    for train, new in [
        ("M F I M", "I M F I M"),
        ("M I F F I I", "M M I"),
        ("west north south east west", "south west"),
        ("yes no no", "no yes yes no"),
        ("red green blue", "red amber blue green red white"),
    ]:
        yield np.array(train.split()), np.array(new.split())


@exercise(
    cases=_categories,
    hints=[
        "Which columns there are depends on `train` alone. `new` only fills them.",
        "`np.unique(train)` gives the levels in sorted order. Leave out the first.",
        "`new[:, None] == levels` compares every row with every level. Turn that into numbers.",
    ],
    why="The training set fixes the columns, so each weight meets the same level in every table.",
)
def one_hot(train: Array, new: Array) -> Array:
    """Encode the m words in new as 0s and 1s, with shape (m, K - 1).

    train is an array of words with K levels. Make one column for each, in sorted order, except for
    the first. A word that is not in train gets a row of zeros.
    """
    levels = np.unique(train)[1:]
    return (new[:, None] == levels).astype(float)


def _columns(words: Array, levels: Any) -> Array:
    return (words[:, None] == np.asarray(levels)).astype(float)


one_hot.add_mistakes({
    "You take the levels from `new`. It may lack some, so take them from `train`.":
        lambda train, new: _columns(new, np.unique(new)[1:]),
    "You take the levels from both arrays. A word that training never saw has no weight.":
        lambda train, new: _columns(new, np.union1d(train, new)[1:]),
    "You keep a column for every level. Leave out the first, the baseline level.":
        lambda train, new: _columns(new, np.unique(train)),
    "You make a column for every level of `new`. Use the levels of `train`, without the first.":
        lambda train, new: _columns(new, np.unique(new)),
    "You leave out the last level. Here the baseline level is the first.":
        lambda train, new: _columns(new, np.unique(train)[:-1]),
    "Your levels are in the order in which they appear. Sort them.":
        lambda train, new: _columns(new, list(dict.fromkeys(train))[1:]),
    "You encode `train`. It only gives the levels: the rows come from `new`.":
        lambda train, new: one_hot(train, train),
    "You make a column for each training row. Each level needs only one.":
        lambda train, new: _columns(new, np.sort(train)[1:]),
    "You leave out the first row. It is the first column that must go.":
        lambda train, new: _columns(new, np.unique(train))[1:],
    "You have a row for each level. Each level needs a column.":
        lambda train, new: one_hot(train, new).T,
    "These are codes 0, 1, 2, … in one column. Each level needs its own column.":
        lambda train, new: np.searchsorted(np.unique(train), new),
    "Your 0s and 1s are exchanged. An indicator is 1 where the word equals its level.":
        lambda train, new: 1 - one_hot(train, new),
})  # fmt: skip


# ---- interaction_design


def _grouped(rng: np.random.Generator) -> Cases:
    yield np.array([2.0, 3.0, 5.0]), np.array([[0.0], [1.0], [1.0]])
    for n, levels in [(5, 3), (7, 4), (6, 2)]:
        yield rng.normal(4, 2, n).round(1), np.eye(levels)[rng.permutation(n) % levels, 1:]


@exercise(
    cases=_grouped,
    hints=[
        "An interaction column equals x in the rows of its level, and 0 in the other rows.",
        "`x[:, None]` has shape (n, 1), so it can multiply every column of `Z`.",
        "Give `np.column_stack` a list of four parts: the ones, `x`, `Z` and `x[:, None] * Z`.",
    ],
    why="Least squares on these columns gives the same lines as fitting each level by itself.",
)
def interaction_design(x: Array, Z: Array) -> Array:
    """The design matrix that gives each level its own intercept and slope.

    x has shape (n,), and the indicators Z have shape (n, K - 1). Return shape (n, 2K), in this
    order: ones, x, the columns of Z, and x times each column of Z.
    """
    return np.column_stack([np.ones(len(x)), x, Z, x[:, None] * Z])


def _after_ones(*parts: Any) -> Array:
    return np.column_stack([np.ones(len(parts[0])), *parts])


interaction_design.add_mistakes({
    "The column of ones is missing, so the baseline level has no intercept.":
        lambda x, Z: interaction_design(x, Z)[:, 1:],
    "The products are missing, so all the lines would be parallel.":
        lambda x, Z: _after_ones(x, Z),
    "The indicators themselves are missing, so all the lines would meet at x = 0.":
        lambda x, Z: _after_ones(x, x[:, None] * Z),
    "The column x is missing, so the line of the baseline level would be flat.":
        lambda x, Z: _after_ones(Z, x[:, None] * Z),
    "These are only the products. The design matrix also needs the ones, x and Z.":
        lambda x, Z: x[:, None] * Z,
    "You add x to the indicators. An interaction term is a product.":
        lambda x, Z: _after_ones(x, Z, x[:, None] + Z),
    "The columns are right, but x must come before the indicators.":
        lambda x, Z: _after_ones(Z, x, x[:, None] * Z),
    "The columns are right, but the products must come last.":
        lambda x, Z: _after_ones(x, x[:, None] * Z, Z),
    "Each product follows its own indicator. Put all the indicators first, then all the products.":
        lambda x, Z: _after_ones(x, *(column for z in Z.T for column in (z, x * z))),
    "You multiply x by the first indicator only. Each indicator needs its own product.":
        lambda x, Z: _after_ones(x, Z, x * Z[:, 0]),
    "`x * Z` pairs the entries of x with the columns of Z. `x[:, None]` pairs them with rows.":
        lambda x, Z: _after_ones(x, Z, x * Z),
    "Your first column holds zeros. The intercept needs ones.":
        lambda x, Z: np.column_stack([0 * x, x, Z, x[:, None] * Z]),
})  # fmt: skip


# ---- r_squared_of


def _predictions(rng: np.random.Generator) -> Cases:
    yield np.array([6.0, 8.0, 10.0, 12.0]), np.array([7.0, 8.0, 10.0, 14.0])
    for m, shift in [(6, 0.5), (9, -1), (5, 6)]:  # the last is worse than the mean
        y = rng.normal(10, 3, m).round(1)
        yield y, (y + rng.normal(shift, 1.5, m)).round(1)


@exercise(
    cases=_predictions,
    hints=[
        "Compare two sums of squares: that of the model, and that of always predicting the mean.",
        "The first sums `(y - prediction) ** 2`. The second has `y.mean()` as its prediction.",
        "Divide the first sum by the second, and subtract the result from 1.",
    ],
    why="The denominator is the loss of the best constant, so R² is negative for a worse model.",
)
def r_squared_of(y: Array, prediction: Array) -> float:
    """R² of the predictions for the targets y. Both have shape (m,)."""
    return 1 - np.sum((y - prediction) ** 2) / np.sum((y - y.mean()) ** 2)


def _mse(y: Array, prediction: Any) -> float:
    return float(np.mean((y - prediction) ** 2))


r_squared_of.add_mistakes({
    "This is the fraction of the variance that is left. R² is 1 minus that.":
        lambda y, prediction: _mse(y, prediction) / y.var(),
    "You divide by the spread of the predictions. Use that of the targets.":
        lambda y, prediction: r_squared_of(prediction, y),
    "You subtract the mean of the predictions. The denominator uses the mean of `y`.":
        lambda y, prediction: 1 - _mse(y, prediction) / _mse(y, prediction.mean()),
    "The denominator squares `y` itself. Subtract its mean first.":
        lambda y, prediction: 1 - _mse(y, prediction) / _mse(y, 0),
    "You divide a sum by a mean. Use two sums, or two means.":
        lambda y, prediction: 1 - len(y) * _mse(y, prediction) / y.var(),
    "You divide a mean by a sum. Use two sums, or two means.":
        lambda y, prediction: 1 - _mse(y, prediction) / y.var() / len(y),
    "Your variance divides by m − 1, but your MSE by m. Use the same for both.":
        lambda y, prediction: 1 - _mse(y, prediction) / y.var(ddof=1),
    "You compare the RMSE with the standard deviation. R² compares their squares.":
        lambda y, prediction: 1 - np.sqrt(_mse(y, prediction)) / y.std(),
    "You divide by the standard deviation. R² needs its square, the variance.":
        lambda y, prediction: 1 - _mse(y, prediction) / y.std(),
    "This is the squared correlation. It ignores predictions that are all too high or too low.":
        lambda y, prediction: np.corrcoef(y, prediction)[0, 1] ** 2,
    "The variance of the residuals leaves out their mean. Use their mean square.":
        lambda y, prediction: 1 - np.var(y - prediction) / y.var(),
    "That ratio equals R² only on the training rows of least squares. Use the residuals.":
        lambda y, prediction: _mse(prediction, y.mean()) / y.var(),
    "The fraction is upside down. The residuals belong on top.":
        lambda y, prediction: 1 - y.var() / _mse(y, prediction),
    "You stop at zero, but R² is negative when a model is worse than the mean.":
        lambda y, prediction: max(0, r_squared_of(y, prediction)),
})  # fmt: skip


# ---- impute


def _with_gaps(rng: np.random.Generator) -> Cases:
    nan = np.nan
    yield (
        np.array([[1, 10], [2, nan], [9, 30], [nan, 80]]),
        np.array([[nan, 50], [6, nan], [0, 70]]),
    )
    for n, m, d in [(7, 5, 3), (6, 4, 1), (8, 6, 2)]:
        train, test = (rng.gamma(2, 5 * np.arange(1, d + 1), (k, d)).round(1) for k in (n, m))
        train[range(d), range(d)] = test[range(1, d + 1), range(d)] = nan
        yield train, test


@exercise(
    cases=_with_gaps,
    hints=[
        "Imagine that the test rows arrive one at a time. Could this function still work?",
        "The medians are learned from data, like the weights. Which rows may they learn from?",
        "Take `np.nanmedian` of `train` alone, down each column.",
    ],
    why="A test row is now treated like any future row: nothing was learned from it.",
)
def impute(train: Array, test: Array) -> Array:
    """Return a copy of test, shape (m, d), with each nan replaced by a median of its column.

    train has shape (n, d), and may have gaps too. Nothing may be learned from the test rows.
    """
    medians = np.nanmedian(train, axis=0)
    return np.where(np.isnan(test), medians, test)


@impute.starts_as
def _(train: Array, test: Array) -> Array:
    medians = np.nanmedian(np.vstack([train, test]), axis=0)
    return np.where(np.isnan(test), medians, test)


def _filled(table: Array, values: Any) -> Array:
    return np.where(np.isnan(table), values, table)


impute.add_mistakes({
    "Now the medians come from the test rows alone. They must come from the training rows.":
        lambda train, test: _filled(test, np.nanmedian(test, axis=0)),
    "You use the right rows, but their mean. The task asks for the median.":
        lambda train, test: _filled(test, np.nanmean(train, axis=0)),
    "This is the mean of all the rows, so the test rows still leak. Use the training median.":
        lambda train, test: _filled(test, np.nanmean(np.vstack([train, test]), axis=0)),
    "One median fills every column. `axis=0` gives each column its own.":
        lambda train, test: _filled(test, np.nanmedian(train)),
    "The gaps are still there. `np.median` gives nan if a column has a gap, and `== np.nan` is "
    "never true.":
        lambda train, test: test,
    "You fill the gaps with zeros. Use each column's training median.":
        lambda train, test: _filled(test, 0),
    "You return the training rows. Fill and return the test rows.":
        lambda train, test: impute(train, train),
    "You replace the values that are there, and keep the gaps. Exchange the two choices.":
        lambda train, test: np.where(np.isnan(test), test, np.nanmedian(train, axis=0)),
    "You drop each training row that has a gap. Its other values still count for their columns.":
        lambda train, test: impute(train[~np.isnan(train).any(axis=1)], test),
    "The gaps in `train` count as zeros in your medians. `np.nanmedian` skips them.":
        lambda train, test: impute(_filled(train, 0), test),
    "You drop the test rows that have a gap. Each of them needs a prediction too.":
        lambda train, test: test[~np.isnan(test).any(axis=1)],
})  # fmt: skip
