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


@ridge_objective.mistake(
    "You charge for the sizes of the weights, as the lasso does. Ridge squares them."
)
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return _loss(X, y, w) + penalty * np.abs(w[1:]).sum()


@ridge_objective.mistake(
    "The weights in your penalty are not squared, so negative ones earn a reward."
)
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return _loss(X, y, w) + penalty * w[1:].sum()


@ridge_objective.mistake("You let the last weight go free. The intercept is the first.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return _loss(X, y, w) + penalty * w[:-1] @ w[:-1]


@ridge_objective.mistake(
    "Your penalty is half the right size. Some books have a half there; this one does not."
)
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return ridge_objective(X, y, w, penalty / 2)


@ridge_objective.mistake("λ is squared along with the weights. It should multiply their squares.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return ridge_objective(X, y, w, penalty**2)


@ridge_objective.mistake("You subtract the penalty, which rewards large weights.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return ridge_objective(X, y, w, -penalty)


@ridge_objective.mistake(
    "Two slips: the squared errors are added and not averaged, and the intercept is charged."
)
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return len(y) * _loss(X, y, w) + penalty * w @ w


@ridge_objective.mistake(
    "The intercept is missing from your predictions. Only the penalty leaves it out."
)
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return ridge_objective(X, y, np.append(0, w[1:]), penalty)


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


@ridge_gradient.mistake(
    "You add up the penalty's part, and give every entry the total. Each weight gets its own."
)
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return ridge_gradient(X, y, w, 0) + 2 * penalty * w[1:].sum()


@ridge_gradient.mistake("You add the penalty itself. A gradient needs its derivative.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return ridge_gradient(X, y, w, 0) + penalty * w[1:] @ w[1:]


@ridge_gradient.mistake(
    "Two slips in the penalty's part: it lacks a factor 2, and it reaches the intercept."
)
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return ridge_gradient(X, y, w, 0) + penalty * w


@ridge_gradient.mistake("The penalty's part is right, but J's is half the right size.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return ridge_gradient(X, y, w, 2 * penalty) / 2


@ridge_gradient.mistake("The penalty's part is right, but J's is a sum where it should be a mean.")
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return ridge_gradient(X, y, w, penalty / len(y)) * len(y)


@ridge_gradient.mistake(
    "The penalty's part is right, but J's has the wrong sign. Which way do you subtract?"
)
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return -ridge_gradient(X, y, w, -penalty)


@ridge_gradient.mistake(
    "You set the intercept's whole entry to zero. It has no penalty, but J still depends on it."
)
def _(X: Array, y: Array, w: Array, penalty: float) -> Any:
    return np.append(0, ridge_gradient(X, y, w, penalty)[1:])


@ridge_gradient.symptom(
    "Entry 0 is right, so J's part seems sound. Differentiate λw² again for the other entries."
)
def _(got: Array, wanted: Array) -> Any:
    return np.isclose(got[0], wanted[0])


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


@ridge_weights.mistake(
    "A is a mean now, but b is not, and the intercept is still pulled towards zero."
)
def _(X: Array, y: Array, penalty: float) -> Any:
    return np.linalg.solve(X.T @ X / len(y) + penalty * np.eye(X.shape[1]), X.T @ y)


@ridge_weights.mistake(
    "The intercept goes free, but the penalty is n² times too weak: the n is on the wrong side."
)
def _(X: Array, y: Array, penalty: float) -> Any:
    return ridge_weights(X, y, penalty / len(y) ** 2)


@ridge_weights.mistake("You free the last weight. The intercept is the first.")
def _(X: Array, y: Array, penalty: float) -> Any:
    return ridge_weights(X[:, ::-1], y, penalty)[::-1]


@ridge_weights.mistake("The penalty has gone altogether. Only one entry of D should be zero.")
def _(X: Array, y: Array, penalty: float) -> Any:
    return ridge_weights(X, y, 0)


@ridge_weights.mistake("λ is added to every entry of A. It belongs on the diagonal.")
def _(X: Array, y: Array, penalty: float) -> Any:
    return np.linalg.solve(X.T @ X / len(y) + penalty, X.T @ y / len(y))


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


@shrink_to_zero.mistake(
    "`np.max` finds one largest entry, and reads 0 as an axis. `np.maximum` compares each entry."
)
def _(values: Array, threshold: float) -> Any:
    return np.sign(values) * np.max(np.abs(values) - threshold)


@shrink_to_zero.mistake(
    "Every value moves down. Negative ones should move up, and none should pass zero."
)
def _(values: Array, threshold: float) -> Any:
    return values - threshold


@shrink_to_zero.mistake("This is the part that should come off. Return what is left.")
def _(values: Array, threshold: float) -> Any:
    return np.clip(values, -threshold, threshold)


@shrink_to_zero.mistake(
    "You keep the sizes that fall below zero, and drop the rest. It should be the other way."
)
def _(values: Array, threshold: float) -> Any:
    return np.sign(values) * np.minimum(np.abs(values) - threshold, 0)


@shrink_to_zero.mistake("Large negative values move away from zero. They should move up.")
def _(values: Array, threshold: float) -> Any:
    return np.where(np.abs(values) > threshold, values - threshold, 0)


@shrink_to_zero.mistake(
    "You shrink each value by a share of itself, as ridge does. Take off a fixed amount."
)
def _(values: Array, threshold: float) -> Any:
    return values * (1 - threshold)
