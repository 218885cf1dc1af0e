"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils.arrays import Array
from course_utils.exercises import exercise
from course_utils.exercises.inputs import regression_inputs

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


add_feature_zero.add_mistakes({
    "The ones come last. They belong with w₀, the first weight.":
        lambda x: np.column_stack([x, np.ones(len(x))]),
    "Feature zero has index 0 but value 1. With a column of 0s, w₀ would have no effect.":
        lambda x: np.column_stack([np.zeros(len(x)), x]),
    "You add a row, which is an extra example. A feature is a column.":
        lambda x: np.vstack([np.ones(x.shape[1]), x]),
    "You add a column of ones for every input. One such column is enough.":
        lambda x: np.hstack([np.ones_like(x), x]),
    "Your examples run down the columns. In X each example is a row.":
        lambda x: add_feature_zero(x).T,
    "Your result is flat: the ones and the inputs are joined end to end, not side by side.":
        lambda x: np.append(np.ones(len(x)), x),
    "Your result is flat, with a single 1 in front. Every row needs its own 1.":
        lambda x: np.append(1, x),
    "The ones replace your first input. They need a new column of their own.":
        lambda x: np.column_stack([np.ones(len(x)), x[:, 1:]]),
    "You add 1 to the inputs. They should stay as they are, beside a new column.":
        lambda x: x + 1,
    "This works for one input only. `x` is a table already, so leave its shape alone.":
        lambda x: np.column_stack([np.ones(len(x)), x.ravel()]),
})  # fmt: skip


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


linear_prediction.add_mistakes({
    "Every prediction is off by the same amount: the intercept is missing.":
        lambda x, w: x @ w[1:],
    "You take the last weight as the intercept. Here it is the first.":
        lambda x, w: x @ w[:-1] + w[-1],
    "`*` keeps the features apart. A prediction adds them all up.":
        lambda x, w: w[0] + x * w[1:],
    "You use the same slope for all the features. Each has a weight of its own.":
        lambda x, w: w[0] + w[1] * x,
    "Only the first feature counts. There may be any number of them.":
        lambda x, w: w[0] + w[1] * x[:, 0],
    "`w` has one entry more than `x` has columns: the intercept needs a column of ones.":
        lambda x, w: x @ w,
    "You add the intercept once for every feature. Each prediction needs it once.":
        lambda x, w: np.sum(w[0] + x * w[1:], axis=1),
    "Your sum runs over all the examples at once. Each row needs a sum of its own.":
        lambda x, w: w[0] + np.sum(x * w[1:]),
    "You add down the columns, over examples. A prediction adds along a row.":
        lambda x, w: w[0] + np.sum(x * w[1:], axis=0),
    "The intercept multiplies your predictions. It should be added to them.":
        lambda x, w: w[0] * (x @ w[1:]),
    "Each feature is multiplied by the weight before its own. `w[0]` is the intercept.":
        lambda x, w: w[0] + x @ w[:-1],
    "The product is in the wrong order, so it sums over the examples. Put `x` on the left.":
        lambda x, w: w[0] + w[1:] @ x,
})  # fmt: skip


# ---- squared_loss


@exercise(
    cases=regression_inputs,
    hints=[
        "Go in three steps: the predictions, the residuals, and then one number.",
        "The residuals are `y - X @ w`. Square each before you combine them.",
        "`**2` squares every entry, and `np.mean` does the rest.",
    ],
    why="From now on, `cu.mse(y, X @ w)` gives the same number.",
)
def squared_loss(X: Array, y: Array, w: Array) -> float:
    """The mean squared error J(w), one number. X already has its column of ones."""
    residuals = y - X @ w
    return float(np.mean(residuals**2))


squared_loss.add_mistakes({
    "This is the residual sum of squares, which grows with n. J is the mean of the squares.":
        lambda X, y, w: np.sum((X @ w - y) ** 2),
    "You average first and square afterwards, so positive and negative residuals cancel.":
        lambda X, y, w: np.mean(X @ w - y) ** 2,
    "A norm is a length, with a square root in it. J needs the squared norm.":
        lambda X, y, w: float(np.linalg.norm(X @ w - y)) / len(y),
    "Half the right value. Some books put a half in the loss; this one does not.":
        lambda X, y, w: squared_loss(X, y, w) / 2,
    "This is the mean absolute value of the residuals. J takes their squares.":
        lambda X, y, w: float(np.mean(np.abs(X @ w - y))),
    "The residuals are never squared, so positive and negative ones cancel.":
        lambda X, y, w: float(np.mean(y - X @ w)),
    "The errors are never squared, so positive and negative ones cancel.":
        lambda X, y, w: float(np.mean(X @ w - y)),
    "You divide by the number of weights. J is a mean over the examples.":
        lambda X, y, w: np.sum((X @ w - y) ** 2) / len(w),
    "You add up the residuals before you square, so positive and negative residuals cancel.":
        lambda X, y, w: np.sum(X @ w - y) ** 2 / len(y),
    "Only `y` is squared. Put brackets round the whole difference.":
        lambda X, y, w: np.mean(X @ w - y**2),
    "Only the prediction is squared. Put brackets round the whole difference.":
        lambda X, y, w: np.mean(y - (X @ w) ** 2),
    "A difference of squares is not the square of the difference.":
        lambda X, y, w: np.mean((X @ w) ** 2 - y**2),
    "You square the targets and the predictions separately. Subtract first, and then square.":
        lambda X, y, w: np.mean(y**2 - (X @ w) ** 2),
    "You subtract a column and a flat vector, so each prediction is compared with every target.":
        lambda X, y, w: np.mean(((X @ w)[:, None] - y) ** 2),
    "`X * w` keeps the features apart. A prediction adds them up, as `@` does.":
        lambda X, y, w: np.mean((X * w - y) ** 2),
    "`X` has its column of ones already, so the intercept needs no special care.":
        lambda X, y, w: np.mean((w[0] + X @ w[1:] - y) ** 2),
    "You double the residuals. A square is `**2`, with two stars.":
        lambda X, y, w: np.mean((y - X @ w) * 2),
    "You double the errors. A square is `**2`, with two stars.":
        lambda X, y, w: np.mean((X @ w - y) * 2),
    "You divide by the number of entries in X. J is a mean over its rows.":
        lambda X, y, w: np.sum((X @ w - y) ** 2) / X.size,
    "These are the squared residuals, one for each example. J is their mean.":
        lambda X, y, w: (X @ w - y) ** 2,
})  # fmt: skip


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
    n, residuals = len(y), y - X @ w
    return -n / 2 * np.log(2 * np.pi * sigma**2) - np.sum(residuals**2) / (2 * sigma**2)


def _two_terms(X: Array, y: Array, w: Array, sigma: float) -> tuple[float, float]:
    first = gaussian_log_likelihood(X, X @ w, w, sigma)  # with no residuals, the second is 0
    return first, gaussian_log_likelihood(X, y, w, sigma) - first


@gaussian_log_likelihood.mistake("The second term is twice too large: its divisor has lost the 2.")
def _(X: Array, y: Array, w: Array, sigma: float) -> Any:
    first, second = _two_terms(X, y, w, sigma)
    return first + 2 * second


@gaussian_log_likelihood.mistake(
    "The first term is twice too large. The log of a square root brings a half."
)
def _(X: Array, y: Array, w: Array, sigma: float) -> Any:
    first, second = _two_terms(X, y, w, sigma)
    return 2 * first + second


@gaussian_log_likelihood.mistake(
    "The second term has the wrong sign. Larger residuals must make the data less likely."
)
def _(X: Array, y: Array, w: Array, sigma: float) -> Any:
    first, second = _two_terms(X, y, w, sigma)
    return first - second


@gaussian_log_likelihood.mistake(
    "The first term has the wrong sign. The density has 1 / √(2πσ²) in front."
)
def _(X: Array, y: Array, w: Array, sigma: float) -> Any:
    first, second = _two_terms(X, y, w, sigma)
    return second - first


@gaussian_log_likelihood.mistake("The second term divides by σ, where the formula has σ².")
def _(X: Array, y: Array, w: Array, sigma: float) -> Any:
    first, second = _two_terms(X, y, w, sigma)
    return first + second * sigma


@gaussian_log_likelihood.mistake("Your log has base 10. The natural log is `np.log`.")
def _(X: Array, y: Array, w: Array, sigma: float) -> Any:
    first, second = _two_terms(X, y, w, sigma)
    return first / np.log(10) + second


gaussian_log_likelihood.add_mistakes({
    "You use `sigma` as the variance. The variance is its square.":
        lambda X, y, w, sigma: gaussian_log_likelihood(X, y, w, np.sqrt(sigma)),
    "The term from the density's factor 1 / √(2πσ²) is missing.":
        lambda X, y, w, sigma: -np.sum((X @ w - y) ** 2) / (2 * sigma**2),
    "The term with the log counts once. It should count once for each example.":
        lambda X, y, w, sigma: (
            -np.log(2 * np.pi * sigma**2) / 2 - np.sum((X @ w - y) ** 2) / (2 * sigma**2)
        ),
    "Your second term holds the mean of the squares, not their sum.":
        lambda X, y, w, sigma: (
            -len(y) / 2 * np.log(2 * np.pi * sigma**2) - squared_loss(X, y, w) / (2 * sigma**2)
        ),
    "You multiply the squares by σ². `a / 2 * b` is not `a / (2 * b)`.":
        lambda X, y, w, sigma: (
            -len(y) / 2 * np.log(2 * np.pi * sigma**2) - np.sum((X @ w - y) ** 2) / 2 * sigma**2
        ),
    "Right for a few examples, but a product of thousands of densities rounds to 0. Add logs.":
        lambda X, y, w, sigma: np.log(np.exp(gaussian_log_likelihood(X, y, w, sigma))),
    "Your log holds σ where the formula has σ².":
        lambda X, y, w, sigma: gaussian_log_likelihood(X, y, w, sigma) + len(y) / 2 * np.log(sigma),
    "The 2π is missing from your log. It does not move the maximum, but is part of the value.":
        lambda X, y, w, sigma: (
            gaussian_log_likelihood(X, y, w, sigma) + len(y) / 2 * np.log(2 * np.pi)
        ),
    "This is the likelihood itself. Its log is asked for.":
        lambda X, y, w, sigma: np.exp(gaussian_log_likelihood(X, y, w, sigma)),
    "The residuals in your second term are not squared.":
        lambda X, y, w, sigma: _two_terms(X, y, w, sigma)[0] - np.sum(y - X @ w) / (2 * sigma**2),
    "The errors in your second term are not squared.":
        lambda X, y, w, sigma: _two_terms(X, y, w, sigma)[0] - np.sum(X @ w - y) / (2 * sigma**2),
})  # fmt: skip


# ---- likeliest_sigma


@exercise(
    cases=regression_inputs,
    hints=[
        "Suppose that every residual is 1. What should σ be, and what does this give for n = 100?",
        "Write σ² as a formula first, and take the root last.",
        "The division by n belongs inside the square root.",
    ],
    why="It is the square root of J, the root mean squared error, and has the units of y.",
)
def likeliest_sigma(X: Array, y: Array, w: Array) -> float:
    """The maximum likelihood estimate of the noise standard deviation, for these weights."""
    residuals = y - X @ w
    return np.sqrt(np.sum(residuals**2) / len(y))


@likeliest_sigma.starts_as
def _(X: Array, y: Array, w: Array) -> float:
    residuals = y - X @ w
    return np.sqrt(np.sum(residuals**2)) / len(y)


likeliest_sigma.add_mistakes({
    "This is the variance σ². The standard deviation is asked for.":
        lambda X, y, w: squared_loss(X, y, w),
    "Now it grows with the number of examples. You still need to divide by n, inside the root.":
        lambda X, y, w: float(np.linalg.norm(X @ w - y)),
    "`np.std` subtracts the residuals' own mean. The noise has mean zero, so subtract nothing.":
        lambda X, y, w: float(np.std(X @ w - y)),
    "You divide by n − 1. Maximum likelihood makes no such correction.":
        lambda X, y, w: np.sqrt(np.sum((X @ w - y) ** 2) / (len(y) - 1)),
    "This is the mean absolute residual. Average the squares first, and then take the root.":
        lambda X, y, w: float(np.mean(np.abs(X @ w - y))),
    "You subtract the residuals' mean, and divide by n − 1. Subtract nothing, and divide by n.":
        lambda X, y, w: np.std(X @ w - y, ddof=1),
    "You allow for the number of weights. Maximum likelihood makes no such correction.":
        lambda X, y, w: np.sqrt(np.sum((X @ w - y) ** 2) / (len(y) - len(w))),
    "You average before you square, so positive and negative residuals cancel.":
        lambda X, y, w: np.abs(np.mean(X @ w - y)),
})  # fmt: skip
