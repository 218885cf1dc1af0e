"""Exercises for lesson 01."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Array
from .exercise import exercise
from .inputs import regression_inputs

# ---- add_feature_zero


def _inputs_and_weights(rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    yield np.array([[2.0], [3], [5]]), np.array([10.0, 2])
    for n, d in [(4, 2), (3, 3), (1, 4)]:
        yield rng.normal(size=(n, d)), rng.normal(size=d + 1)


@exercise(
    cases=lambda rng: [(x,) for x, _ in _inputs_and_weights(rng)],
    hints=[
        "You need one 1 for each example, and `len(x)` counts the examples.",
        "`np.column_stack` takes a list of vectors and tables, and sets them side by side.",
        "Put `np.ones(len(x))` first in that list, and `x` second.",
    ],
    why="From now on `cu.design_matrix` does this for you, and takes a flat `x` as well.",
)
def add_feature_zero(x: Array) -> Array:
    """The design matrix, shape (n, d + 1), for a table of inputs x with shape (n, d)."""
    return np.column_stack([np.ones(len(x)), x])


@add_feature_zero.mistake("The ones come last. They belong with w₀, the first weight.")
def _(x: Array) -> Array:
    return np.column_stack([x, np.ones(len(x))])


@add_feature_zero.mistake("Feature zero is named for its place. A column of 0s would wipe out w₀.")
def _(x: Array) -> Array:
    return np.column_stack([np.zeros(len(x)), x])


@add_feature_zero.mistake("You add a row, which is an extra example. A feature is a column.")
def _(x: Array) -> Array:
    return np.vstack([np.ones(x.shape[1]), x])


@add_feature_zero.mistake("You add a column of ones for every input. One serves them all.")
def _(x: Array) -> Array:
    return np.hstack([np.ones_like(x), x])


@add_feature_zero.mistake("Your examples run down the columns. In X each example is a row.")
def _(x: Array) -> Array:
    return add_feature_zero(x).T


# ---- linear_prediction


@exercise(
    cases=_inputs_and_weights,
    hints=[
        "`w` has one entry more than `x` has columns. Which entry has no column?",
        "Either give `x` its column of ones first, or treat `w[0]` and `w[1:]` apart.",
        "`x @ w[1:]` is everything except the intercept.",
    ],
    why="`cu.design_matrix(x) @ w` is the same sum, with the intercept as one more weight.",
)
def linear_prediction(x: Array, w: Array) -> Array:
    """The predictions, shape (n,). x has shape (n, d), with no ones; w has shape (d + 1,)."""
    return w[0] + x @ w[1:]


@linear_prediction.mistake("Every prediction is off by the same amount: the intercept is missing.")
def _(x: Array, w: Array) -> Array:
    return x @ w[1:]


@linear_prediction.mistake("You take the last weight as the intercept. Here it is the first.")
def _(x: Array, w: Array) -> Array:
    return x @ w[:-1] + w[-1]


@linear_prediction.mistake("`*` keeps the features apart. A prediction adds them all up.")
def _(x: Array, w: Array) -> Array:
    return w[0] + x * w[1:]


@linear_prediction.mistake("One slope serves all your features. Each has a weight of its own.")
def _(x: Array, w: Array) -> Array:
    return w[0] + w[1] * x


@linear_prediction.mistake("Only the first feature counts. There may be any number of them.")
def _(x: Array, w: Array) -> Array:
    return w[0] + w[1] * x[:, 0]


# ---- squared_loss


@exercise(
    cases=regression_inputs,
    hints=[
        "Go in three steps: the predictions, the residuals, and then one number.",
        "The residuals are `X @ w - y`. Square each before you combine them.",
        "`**2` squares every entry, and `np.mean` does the rest.",
    ],
    why="From now on, `cu.mse(y, X @ w)` gives the same number.",
)
def squared_loss(X: Array, y: Array, w: Array) -> float:
    """J(w), one number. X is a design matrix, so it has its column of ones already."""
    residuals = X @ w - y
    return float(np.mean(residuals**2))


@squared_loss.mistake("This is the sum of the squares, which grows with n. J is their mean.")
def _(X: Array, y: Array, w: Array) -> float:
    return np.sum((X @ w - y) ** 2)


@squared_loss.mistake("You average first and square afterwards, so opposite misses cancel.")
def _(X: Array, y: Array, w: Array) -> float:
    return np.mean(X @ w - y) ** 2


@squared_loss.mistake("A norm is a length, with a square root in it. J needs the squared norm.")
def _(X: Array, y: Array, w: Array) -> float:
    return float(np.linalg.norm(X @ w - y)) / len(y)


@squared_loss.mistake("Half the right value. Some books put a half in the loss; this one does not.")
def _(X: Array, y: Array, w: Array) -> float:
    return squared_loss(X, y, w) / 2


@squared_loss.mistake("This is the mean size of the residuals. J takes their squares.")
def _(X: Array, y: Array, w: Array) -> float:
    return float(np.mean(np.abs(X @ w - y)))


@squared_loss.mistake("The residuals are never squared, so misses above and below cancel.")
def _(X: Array, y: Array, w: Array) -> float:
    return float(np.mean(X @ w - y))


# ---- gaussian_log_likelihood


def _models(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for inputs, sigma in zip(regression_inputs(rng), [2.0, 1.0, 0.7, 3.0, 1.5], strict=True):
        yield *inputs, sigma
    yield np.ones((2000, 1)), rng.normal(size=2000), np.zeros(1), 1.0  # too many to multiply


@exercise(
    cases=_models,
    hints=[
        "There are two terms. One holds only n and σ; the other holds the residuals.",
        "`sigma` is the standard deviation, so the formula's σ² is `sigma**2`. Use `np.log`.",
        "The first term is `-n / 2 * np.log(2 * np.pi * sigma**2)`. Bracket the second's divisor.",
    ],
    why="Only the second term depends on w, and it is J times a negative constant.",
)
def gaussian_log_likelihood(X: Array, y: Array, w: Array, sigma: float) -> float:
    """The natural log of the likelihood of all n examples. sigma is the standard deviation."""
    n, residuals = len(y), X @ w - y
    return -n / 2 * np.log(2 * np.pi * sigma**2) - np.sum(residuals**2) / (2 * sigma**2)


@gaussian_log_likelihood.mistake("You use `sigma` as the variance. The variance is its square.")
def _(X: Array, y: Array, w: Array, sigma: float) -> float:
    return gaussian_log_likelihood(X, y, w, np.sqrt(sigma))


@gaussian_log_likelihood.mistake("The term from the factor in front of each bell is missing.")
def _(X: Array, y: Array, w: Array, sigma: float) -> float:
    return -np.sum((X @ w - y) ** 2) / (2 * sigma**2)


@gaussian_log_likelihood.mistake("The term with the log counts once. Every example brings one.")
def _(X: Array, y: Array, w: Array, sigma: float) -> float:
    return -np.log(2 * np.pi * sigma**2) / 2 - np.sum((X @ w - y) ** 2) / (2 * sigma**2)


@gaussian_log_likelihood.mistake("Your second term holds the mean of the squares, not their sum.")
def _(X: Array, y: Array, w: Array, sigma: float) -> float:
    return -len(y) / 2 * np.log(2 * np.pi * sigma**2) - squared_loss(X, y, w) / (2 * sigma**2)


@gaussian_log_likelihood.mistake(
    "You multiply the squares by σ². `a / 2 * b` is not `a / (2 * b)`."
)
def _(X: Array, y: Array, w: Array, sigma: float) -> float:
    return -len(y) / 2 * np.log(2 * np.pi * sigma**2) - np.sum((X @ w - y) ** 2) / 2 * sigma**2


@gaussian_log_likelihood.mistake(
    "Right for a few examples, but a product of thousands of densities rounds to 0. Add logs."
)
def _(X: Array, y: Array, w: Array, sigma: float) -> float:
    return np.log(np.exp(gaussian_log_likelihood(X, y, w, sigma)))


# ---- likeliest_sigma


@exercise(
    cases=regression_inputs,
    hints=[
        "Suppose that every residual is 1. What should σ be, and what does this give for n = 100?",
        "Write σ² as a formula first, and take the root last.",
        "The division by n belongs inside the square root.",
    ],
    why="It is the root mean square of the residuals: a typical miss, in the units of y.",
)
def likeliest_sigma(X: Array, y: Array, w: Array) -> float:
    """The noise standard deviation that makes the data most likely, for these weights."""
    residuals = X @ w - y
    return np.sqrt(np.sum(residuals**2) / len(y))


@likeliest_sigma.starts_as
def _(X: Array, y: Array, w: Array) -> float:
    residuals = X @ w - y
    return np.sqrt(np.sum(residuals**2)) / len(y)


@likeliest_sigma.mistake("This is the variance σ². The standard deviation is asked for.")
def _(X: Array, y: Array, w: Array) -> float:
    return squared_loss(X, y, w)


@likeliest_sigma.mistake("Now it grows with the number of examples. The n is needed, elsewhere.")
def _(X: Array, y: Array, w: Array) -> float:
    return float(np.linalg.norm(X @ w - y))


@likeliest_sigma.mistake("This is the residuals' spread about their own mean. Measure from zero.")
def _(X: Array, y: Array, w: Array) -> float:
    return float(np.std(X @ w - y))


@likeliest_sigma.mistake("You divide by n − 1. Maximum likelihood makes no such correction.")
def _(X: Array, y: Array, w: Array) -> float:
    return np.sqrt(np.sum((X @ w - y) ** 2) / (len(y) - 1))


@likeliest_sigma.mistake("This is the mean size of the residuals. Average first, then the root.")
def _(X: Array, y: Array, w: Array) -> float:
    return float(np.mean(np.abs(X @ w - y)))
