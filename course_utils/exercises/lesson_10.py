"""Exercises for lesson 10."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Array
from .exercise import exercise
from .inputs import regression_inputs


def _penalised(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for inputs, penalty in zip(regression_inputs(rng), [0.5, 0.0, 0.3, 2.0, 4.0], strict=True):
        yield *inputs, penalty


# ---- ridge_objective


@exercise(
    cases=_penalised,
    hints=[
        "There are two terms: the mean squared error, and the price of the weights.",
        "`w[1:]` is every weight but the intercept.",
        "Add `penalty` times the sum of the squares of `w[1:]` to the mean squared error.",
    ],
    why="The first term is a mean over the examples, and the second a sum over the weights.",
)
def ridge_objective(X: Array, y: Array, w: Array, penalty: float) -> float:
    """J(w) plus the ridge penalty, as one number. w[0] is the intercept, and penalty is λ."""
    return np.mean((X @ w - y) ** 2) + penalty * np.sum(w[1:] ** 2)


def _loss(X: Array, y: Array, w: Array) -> Any:
    return np.mean((X @ w - y) ** 2)


@ridge_objective.mistake("You charge for the intercept too. It goes free.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return _loss(X, y, w) + penalty * w @ w


@ridge_objective.mistake("You add up the squared errors. J is their mean, and λ is set against it.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return len(y) * _loss(X, y, w) + penalty * w[1:] @ w[1:]


@ridge_objective.mistake("You charge for the length of the weights. Ridge charges for its square.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return _loss(X, y, w) + penalty * np.linalg.norm(w[1:])


@ridge_objective.mistake("You square the sum, so opposite weights cancel. Square each one first.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return _loss(X, y, w) + penalty * w[1:].sum() ** 2


@ridge_objective.mistake("Your penalty is divided by n. Only the squared errors are averaged.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return ridge_objective(X, y, w, penalty / len(y))


@ridge_objective.mistake("You average the squared weights. Each one is charged in full.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return _loss(X, y, w) + penalty * np.mean(w[1:] ** 2)


# ---- ridge_gradient


@exercise(
    cases=_penalised,
    hints=[
        "The gradient of a sum is the sum of the gradients, and you know the gradient of J.",
        "Differentiate λw² for one weight. Which entry of the result gets no such term?",
        "Compute the gradient of J, then add `2 * penalty * w[1:]` to its entries from 1 on.",
    ],
    why="Each step of descent now also multiplies every weight but the intercept by 1 − 2αλ. "
    "That is why ridge is also called weight decay.",
)
def ridge_gradient(X: Array, y: Array, w: Array, penalty: float) -> Array:
    """The gradient of J plus the ridge penalty, with shape (q,). w[0] is the intercept."""
    gradient = 2 / len(y) * X.T @ (X @ w - y)
    gradient[1:] += 2 * penalty * w[1:]
    return gradient


@ridge_gradient.mistake("Entry 0 is off: the penalty does not depend on the intercept.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Array:
    return ridge_gradient(X, y, w, 0) + 2 * penalty * w


@ridge_gradient.mistake("The penalty's part is half the right size. It is a square too.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Array:
    return ridge_gradient(X, y, w, penalty / 2)


@ridge_gradient.mistake("The penalty's part has the wrong sign. Uphill is away from zero.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Array:
    return ridge_gradient(X, y, w, -penalty)


@ridge_gradient.mistake("The penalty's part is divided by n. Only J is a mean.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Array:
    return ridge_gradient(X, y, w, penalty / len(y))


@ridge_gradient.mistake("The intercept is missing from your predictions. Did you set `w[0] = 0`?")
def _(X: Array, y: Array, w: Array, penalty: float) -> Array:
    return ridge_gradient(X, y, np.append(0, w[1:]), penalty)


@ridge_gradient.mistake("`w[1:]` is one entry short, so it does not line up with the gradient.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Array:
    return ridge_gradient(X, y, w, 0) + 2 * penalty * w[1:]


# ---- ridge_weights


@exercise(
    cases=lambda rng: [(X, y, penalty) for X, y, _, penalty in _penalised(rng)],
    hints=[
        "Hold it against (A + λD)w = b, symbol by symbol. There are two differences.",
        "Try a huge penalty: the intercept should become the mean of y. And is `X.T @ X` really A?",
        "Set `D[0, 0]` to zero, and divide both `A` and `b` by the number of examples.",
    ],
    why="Without the n, the same λ would be n times weaker. Check any library's objective "
    "before you carry a λ over to it.",
)
def ridge_weights(X: Array, y: Array, penalty: float) -> Any:
    """The weights that minimise J plus the ridge penalty, shape (q,). Column 0 of X is all ones."""
    A, b = X.T @ X / len(y), X.T @ y / len(y)
    D = np.eye(X.shape[1])
    D[0, 0] = 0
    return np.linalg.solve(A + penalty * D, b)


@ridge_weights.starts_as
def _(X: Array, y: Array, penalty: float) -> Any:
    A, b = X.T @ X, X.T @ y
    D = np.eye(X.shape[1])
    return np.linalg.solve(A + penalty * D, b)


@ridge_weights.mistake("One bug is gone. But the intercept is still pulled towards zero.")
def _(X: Array, y: Array, penalty: float) -> Any:
    return np.linalg.solve(X.T @ X + len(y) * penalty * np.eye(X.shape[1]), X.T @ y)


@ridge_weights.mistake("One bug is gone. But the penalty is still n times too weak.")
def _(X: Array, y: Array, penalty: float) -> Any:
    return ridge_weights(X, y, penalty / len(y))


@ridge_weights.mistake("Your weights are n times too large: A is a mean now, and b is not.")
def _(X: Array, y: Array, penalty: float) -> Any:
    return len(y) * ridge_weights(X, y, penalty)


@ridge_weights.mistake("Your weights are n times too small: b is a mean now, and A is not.")
def _(X: Array, y: Array, penalty: float) -> Any:
    return ridge_weights(X, y, penalty / len(y)) / len(y)


# ---- shrink_to_zero


def _values(rng: np.random.Generator) -> Iterator[tuple[Array, float]]:
    yield np.array([3.0, 0.5, -0.25, -2.0]), 1.0
    yield np.array([0.0, 2.0, -2.0, 2.5, -7.0]), 2.0
    yield rng.normal(size=8), 0.4
    yield rng.normal(size=3), 0.0


@exercise(
    cases=_values,
    hints=[
        "Treat the size and the sign of each value separately.",
        "The new size is the old one minus the threshold, but never less than zero.",
        "Use `np.maximum(..., 0)` for the size, and multiply by `np.sign(values)`.",
    ],
    why="The same amount comes off every weight, so small ones vanish and large ones hardly mind.",
)
def shrink_to_zero(values: Array, threshold: float) -> Array:
    """Move each entry of a vector towards zero by threshold, stopping at zero."""
    return np.sign(values) * np.maximum(np.abs(values) - threshold, 0)


@shrink_to_zero.mistake("Small values become zero, but the large ones should shrink as well.")
def _(values: Array, threshold: float) -> Array:
    return np.where(np.abs(values) > threshold, values, 0)


@shrink_to_zero.mistake("Values below the threshold become zero, but the rest should shrink too.")
def _(values: Array, threshold: float) -> Array:
    return np.where(np.abs(values) >= threshold, values, 0)


@shrink_to_zero.mistake("Small values overshoot and change sign. They should stop at zero.")
def _(values: Array, threshold: float) -> Array:
    return values - threshold * np.sign(values)


@shrink_to_zero.mistake("The sizes are right, but negative values have lost their sign.")
def _(values: Array, threshold: float) -> Array:
    return np.maximum(np.abs(values) - threshold, 0)


@shrink_to_zero.mistake("Every negative value becomes zero. Large ones should only move up.")
def _(values: Array, threshold: float) -> Array:
    return np.maximum(values - threshold, 0)


@shrink_to_zero.mistake("You move by half the threshold. The caller has already halved λ.")
def _(values: Array, threshold: float) -> Array:
    return shrink_to_zero(values, threshold / 2)
