"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils.arrays import Array
from course_utils.exercises import exercise
from course_utils.exercises.inputs import regression_inputs


def _penalized(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for inputs, penalty in zip(regression_inputs(rng), [0.5, 0.0, 0.3, 2.0, 4.0], strict=True):
        yield *inputs, penalty


# ---- ridge_objective


@exercise(
    cases=_penalized,
    hints=[
        "There are two terms: the mean squared error, and λ times the L2 penalty.",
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


ridge_objective.add_mistakes({
    "You penalize the intercept too. Leave it out of the penalty.":
        lambda X, y, w, penalty: _loss(X, y, w) + penalty * w @ w,
    "You add up the squared errors. J is their mean.":
        lambda X, y, w, penalty: len(y) * _loss(X, y, w) + penalty * w[1:] @ w[1:],
    "You penalize the norm of the weights. Ridge penalizes the square of the norm.":
        lambda X, y, w, penalty: _loss(X, y, w) + penalty * np.linalg.norm(w[1:]),
    "You square the sum, so opposite weights cancel. Square each one first.":
        lambda X, y, w, penalty: _loss(X, y, w) + penalty * w[1:].sum() ** 2,
    "Your penalty is divided by n. Only the squared errors are averaged.":
        lambda X, y, w, penalty: ridge_objective(X, y, w, penalty / len(y)),
    "You average the squared weights. The penalty is their sum.":
        lambda X, y, w, penalty: _loss(X, y, w) + penalty * np.mean(w[1:] ** 2),
    "This is the L1 penalty, which the lasso uses. Ridge squares the weights.":
        lambda X, y, w, penalty: _loss(X, y, w) + penalty * np.abs(w[1:]).sum(),
    "The weights in your penalty are not squared, so negative ones lower it.":
        lambda X, y, w, penalty: _loss(X, y, w) + penalty * w[1:].sum(),
    "You leave the last weight out of the penalty. The intercept is the first weight.":
        lambda X, y, w, penalty: _loss(X, y, w) + penalty * w[:-1] @ w[:-1],
    "Your penalty is half the right size. Some books have a half there; this one does not.":
        lambda X, y, w, penalty: ridge_objective(X, y, w, penalty / 2),
    "λ is squared along with the weights. It should multiply their squares.":
        lambda X, y, w, penalty: ridge_objective(X, y, w, penalty**2),
    "You subtract the penalty, which rewards large weights.":
        lambda X, y, w, penalty: ridge_objective(X, y, w, -penalty),
    "Two mistakes: the squared errors are summed, not averaged, and the intercept is penalized.":
        lambda X, y, w, penalty: len(y) * _loss(X, y, w) + penalty * w @ w,
    "The intercept is missing from your predictions. Only the penalty leaves it out.":
        lambda X, y, w, penalty: ridge_objective(X, y, np.append(0, w[1:]), penalty),
})  # fmt: skip


# ---- ridge_gradient


@exercise(
    cases=_penalized,
    hints=[
        "The gradient of a sum is the sum of the gradients, and you know the gradient of J.",
        "Differentiate λw² for one weight. Which entry of the result gets no such term?",
        "Compute the gradient of J, then add `2 * penalty * w[1:]` to its entries from 1 on.",
    ],
    why="With this gradient, the gradient descent of lesson 03 fits ridge regression unchanged.",
)
def ridge_gradient(X: Array, y: Array, w: Array, penalty: float) -> Array:
    """The gradient of J plus the ridge penalty, with shape (q,). w[0] is the intercept."""
    gradient = 2 / len(y) * X.T @ (X @ w - y)
    gradient[1:] += 2 * penalty * w[1:]
    return gradient


ridge_gradient.add_mistakes({
    "Entry 0 is off: the penalty does not depend on the intercept.":
        lambda X, y, w, penalty: ridge_gradient(X, y, w, 0) + 2 * penalty * w,
    "The penalty's part is half the right size. The derivative of a square has a factor 2.":
        lambda X, y, w, penalty: ridge_gradient(X, y, w, penalty / 2),
    "The penalty's part has the wrong sign. The penalty increases away from zero.":
        lambda X, y, w, penalty: ridge_gradient(X, y, w, -penalty),
    "The penalty's part is divided by n. Only J is a mean.":
        lambda X, y, w, penalty: ridge_gradient(X, y, w, penalty / len(y)),
    "The intercept is missing from your predictions. Did you set `w[0] = 0`?":
        lambda X, y, w, penalty: ridge_gradient(X, y, np.append(0, w[1:]), penalty),
    "`w[1:]` is one entry short, so it does not line up with the gradient.":
        lambda X, y, w, penalty: ridge_gradient(X, y, w, 0) + 2 * penalty * w[1:],
    "You add up the penalty's part, and give every entry the total. Each weight gets its own.":
        lambda X, y, w, penalty: ridge_gradient(X, y, w, 0) + 2 * penalty * w[1:].sum(),
    "You add the penalty itself. A gradient needs its derivative.":
        lambda X, y, w, penalty: ridge_gradient(X, y, w, 0) + penalty * w[1:] @ w[1:],
    "Two mistakes in the penalty's part: it lacks a factor 2, and it includes the intercept.":
        lambda X, y, w, penalty: ridge_gradient(X, y, w, 0) + penalty * w,
    "The penalty's part is right, but J's is half the right size.":
        lambda X, y, w, penalty: ridge_gradient(X, y, w, 2 * penalty) / 2,
    "The penalty's part is right, but J's is a sum where it should be a mean.":
        lambda X, y, w, penalty: ridge_gradient(X, y, w, penalty / len(y)) * len(y),
    "The penalty's part is right, but J's has the wrong sign. Which way do you subtract?":
        lambda X, y, w, penalty: -ridge_gradient(X, y, w, -penalty),
    "You set the intercept's whole entry to zero. It has no penalty, but J still depends on it.":
        lambda X, y, w, penalty: np.append(0, ridge_gradient(X, y, w, penalty)[1:]),
})  # fmt: skip


@ridge_gradient.symptom(
    "Entry 0 is right, so J's part seems sound. Differentiate λw² again for the other entries."
)
def _(got: Array, wanted: Array) -> Any:
    return np.isclose(got[0], wanted[0])


# ---- ridge_weights


@exercise(
    cases=lambda rng: [(X, y, penalty) for X, y, _, penalty in _penalized(rng)],
    hints=[
        "Compare it with (A + λD)w = b, symbol by symbol. There are two differences.",
        "Try a huge penalty: the intercept should become the mean of y. And is `X.T @ X` really A?",
        "Set `D[0, 0]` to zero, and divide both `A` and `b` by the number of examples.",
    ],
    why="Without the n, the same λ would be n times weaker. Check any library's objective "
    "before you carry a λ over to it.",
)
def ridge_weights(X: Array, y: Array, penalty: float) -> Any:
    """The weights that minimize J plus the ridge penalty, shape (q,). Column 0 of X is all ones."""
    A, b = X.T @ X / len(y), X.T @ y / len(y)
    D = np.eye(X.shape[1])
    D[0, 0] = 0
    return np.linalg.solve(A + penalty * D, b)


@ridge_weights.starts_as
def _(X: Array, y: Array, penalty: float) -> Any:
    A, b = X.T @ X, X.T @ y
    D = np.eye(X.shape[1])
    return np.linalg.solve(A + penalty * D, b)


ridge_weights.add_mistakes({
    "One bug is gone. But the intercept is still penalized.":
        lambda X, y, penalty: np.linalg.solve(
            X.T @ X + len(y) * penalty * np.eye(X.shape[1]), X.T @ y
        ),
    "One bug is gone. But the penalty is still n times too weak.":
        lambda X, y, penalty: ridge_weights(X, y, penalty / len(y)),
    "Your weights are n times too large: A is a mean now, and b is not.":
        lambda X, y, penalty: len(y) * ridge_weights(X, y, penalty),
    "Your weights are n times too small: b is a mean now, and A is not.":
        lambda X, y, penalty: ridge_weights(X, y, penalty / len(y)) / len(y),
    "A is a mean now, but b is not, and the intercept is still penalized.":
        lambda X, y, penalty: np.linalg.solve(
            X.T @ X / len(y) + penalty * np.eye(X.shape[1]), X.T @ y
        ),
    "The intercept is right, but the penalty is n² times too weak: the n is on the wrong side.":
        lambda X, y, penalty: ridge_weights(X, y, penalty / len(y) ** 2),
    "You leave the last weight out of the penalty. The intercept is the first weight.":
        lambda X, y, penalty: ridge_weights(X[:, ::-1], y, penalty)[::-1],
    "The penalty has gone altogether. Only one entry of D should be zero.":
        lambda X, y, penalty: ridge_weights(X, y, 0),
    "λ is added to every entry of A. It belongs on the diagonal.":
        lambda X, y, penalty: np.linalg.solve(X.T @ X / len(y) + penalty, X.T @ y / len(y)),
})  # fmt: skip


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
    why="Every weight shrinks by the same amount, so the small ones become exactly zero.",
)
def shrink_to_zero(values: Array, threshold: float) -> Array:
    """Move each entry of a vector towards zero by threshold, stopping at zero."""
    return np.sign(values) * np.maximum(np.abs(values) - threshold, 0)


shrink_to_zero.add_mistakes({
    "Small values become zero, but the large ones should shrink as well.":
        lambda values, threshold: np.where(np.abs(values) > threshold, values, 0),
    "Values below the threshold become zero, but the rest should shrink too.":
        lambda values, threshold: np.where(np.abs(values) >= threshold, values, 0),
    "Small values overshoot and change sign. They should stop at zero.":
        lambda values, threshold: values - threshold * np.sign(values),
    "The sizes are right, but negative values have lost their sign.":
        lambda values, threshold: np.maximum(np.abs(values) - threshold, 0),
    "Every negative value becomes zero. Large ones should only move up.":
        lambda values, threshold: np.maximum(values - threshold, 0),
    "You move by half the threshold. The caller has already halved λ.":
        lambda values, threshold: shrink_to_zero(values, threshold / 2),
    "`np.max` finds one largest entry, and reads 0 as an axis. `np.maximum` compares each entry.":
        lambda values, threshold: np.sign(values) * np.max(np.abs(values) - threshold),
    "Every value moves down. Negative ones should move up, and none should pass zero.":
        lambda values, threshold: values - threshold,
    "This is the part that should be subtracted. Return what is left.":
        lambda values, threshold: np.clip(values, -threshold, threshold),
    "You keep the sizes that fall below zero, and drop the rest. It should be the other way.":
        lambda values, threshold: np.sign(values) * np.minimum(np.abs(values) - threshold, 0),
    "Large negative values move away from zero. They should move up.":
        lambda values, threshold: np.where(np.abs(values) > threshold, values - threshold, 0),
    "You multiply each value by a factor, as ridge does. Subtract a fixed amount.":
        lambda values, threshold: values * (1 - threshold),
})  # fmt: skip
