"""Exercises for lesson 03."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from ..arrays import Array
from .exercise import exercise
from .inputs import regression_inputs

# ---- mse_gradient


@exercise(
    cases=regression_inputs,
    hints=[
        "Start from the residuals: the predictions minus the targets, one number for each row.",
        "Each weight's entry is its column of `X`, dotted with the residuals. `X.T` lines them up.",
        "With `r = X @ w - y`, the gradient is `X.T @ r` times a constant that holds 2 and n.",
    ],
    why="`X.T` sends each residual back to the weights, in proportion to that example's features.",
)
def mse_gradient(X: Array, y: Array, w: Array) -> Array:
    """The gradient of J at w, with shape (q,). X has shape (n, q) and y has shape (n,)."""
    residuals = X @ w - y
    return 2 / len(y) * X.T @ residuals


@mse_gradient.mistake("This points downhill, and a gradient points up. Which way do you subtract?")
def _(X: Array, y: Array, w: Array) -> Array:
    return 2 / len(y) * X.T @ (y - X @ w)


@mse_gradient.mistake("Exactly half the right size. What does differentiating a square bring down?")
def _(X: Array, y: Array, w: Array) -> Array:
    return X.T @ (X @ w - y) / len(y)


@mse_gradient.mistake("This is the gradient of the sum of squared errors. J is their mean.")
def _(X: Array, y: Array, w: Array) -> Array:
    return 2 * X.T @ (X @ w - y)


@mse_gradient.mistake("Two constants are missing: one from the square, and one from the mean.")
def _(X: Array, y: Array, w: Array) -> Array:
    return X.T @ (X @ w - y)


@mse_gradient.mistake("You divide by the number of weights. J is a mean over the examples.")
def _(X: Array, y: Array, w: Array) -> Array:
    return 2 / len(w) * X.T @ (X @ w - y)


@mse_gradient.mistake("`*` multiplies entry by entry, so the sum over the examples is missing.")
def _(X: Array, y: Array, w: Array) -> Array:
    return 2 / len(y) * X.T * (X @ w - y)


@mse_gradient.mistake("`X` needs transposing: each weight's entry is a sum down one column.")
def _(X: Array, y: Array, w: Array) -> Any:
    return 2 / len(y) * X @ (X @ w - y)


@mse_gradient.mistake(
    "These are the scaled residuals, one for each example. The features must weight them."
)
def _(X: Array, y: Array, w: Array) -> Any:
    return 2 / len(y) * (X @ w - y)


@mse_gradient.mistake(
    "This is only the intercept's entry. The others weight each residual by a feature."
)
def _(X: Array, y: Array, w: Array) -> Any:
    return 2 * np.mean(X @ w - y)


@mse_gradient.mistake("You average the entries into one number. Keep one for each weight.")
def _(X: Array, y: Array, w: Array) -> Any:
    return 2 * np.mean(X.T @ (X @ w - y))


@mse_gradient.mistake("You add the entries into one number. Keep one for each weight.")
def _(X: Array, y: Array, w: Array) -> Any:
    return mse_gradient(X, y, w).sum()


@mse_gradient.mistake("The residuals are still squared. Differentiating removes the square.")
def _(X: Array, y: Array, w: Array) -> Any:
    return 2 / len(y) * X.T @ (X @ w - y) ** 2


@mse_gradient.mistake(
    "`y` is subtracted after the product with `X.T`. Put brackets round the residuals."
)
def _(X: Array, y: Array, w: Array) -> Any:
    return 2 / len(y) * X.T @ X @ w - y


@mse_gradient.mistake("The constant 2/n reaches your first term only. It belongs to both.")
def _(X: Array, y: Array, w: Array) -> Any:
    return 2 / len(y) * X.T @ X @ w - X.T @ y


# ---- numerical_gradient

Height = Callable[[Array], float]


def _squares(w: Array) -> float:
    """the sum of w**2"""
    return float(np.sum(w**2))


def _wavy(w: Array) -> float:
    """sin(sum of w) + w[0]**3"""
    return float(np.sin(np.sum(w)) + w[0] ** 3)


def _heights(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield _squares, np.array([1.0, 3.0]), 0.5
    yield _wavy, rng.normal(size=3), 0.1
    yield _wavy, rng.normal(size=1), 0.01
    yield _squares, rng.normal(size=5), 1e-3


@exercise(
    cases=_heights,
    hints=[
        "Work out one entry at a time. For entry j, only `w[j]` moves.",
        "The rows of `h * np.eye(len(w))` are the nudges: each is h in one place and 0 elsewhere.",
        "For each nudge, take `f(w + nudge) - f(w - nudge)`, and divide by how far apart they are.",
    ],
    why="It needs two values of f for each weight: too slow to train with, but ideal as a test.",
)
def numerical_gradient(f: Height, w: Array, h: float) -> Array:
    """Estimate the gradient of f at w, with shape (q,), by moving each weight h up and h down."""
    nudges = h * np.eye(len(w))
    return np.array([(f(w + nudge) - f(w - nudge)) / (2 * h) for nudge in nudges])


@numerical_gradient.mistake("Twice too large. How far apart are the two points that you compare?")
def _(f: Height, w: Array, h: float) -> Array:
    return np.array([(f(w + e) - f(w - e)) / h for e in h * np.eye(len(w))])


@numerical_gradient.mistake("You look to one side of w only. Looking both ways is far more exact.")
def _(f: Height, w: Array, h: float) -> Array:
    return np.array([(f(w + e) - f(w)) / h for e in h * np.eye(len(w))])


@numerical_gradient.mistake("You move all the weights at once. Each entry needs its own nudge.")
def _(f: Height, w: Array, h: float) -> float:
    return (f(w + h) - f(w - h)) / (2 * h)


@numerical_gradient.mistake("Your result is h² times the right one: `a / 2 * h` multiplies by h.")
def _(f: Height, w: Array, h: float) -> Array:
    return np.array([(f(w + e) - f(w - e)) / 2 * h for e in h * np.eye(len(w))])


@numerical_gradient.mistake(
    "Every entry is zero. Are your two points one array? `a = w` makes no copy."
)
def _(f: Height, w: Array, h: float) -> Any:
    return np.zeros(len(w))


@numerical_gradient.mistake(
    "Your second point is w itself. Going down by h only undoes the nudge up."
)
def _(f: Height, w: Array, h: float) -> Any:
    return np.array([(f(w + e) - f(w)) / (2 * h) for e in h * np.eye(len(w))])


@numerical_gradient.mistake("You look below w only. Compare a point above it with one below.")
def _(f: Height, w: Array, h: float) -> Any:
    return np.array([(f(w) - f(w - e)) / h for e in h * np.eye(len(w))])


@numerical_gradient.mistake("Your nudges pile up. Put each weight back before you move the next.")
def _(f: Height, w: Array, h: float) -> Any:
    return np.array([(f(w + e) - f(w - e)) / (2 * h) for e in h * np.tri(len(w))])


@numerical_gradient.mistake(
    "Each weight is left h too low when you go on to the next. Put it back first."
)
def _(f: Height, w: Array, h: float) -> Any:
    starts = w - h * np.tri(len(w), k=-1)
    return [numerical_gradient(f, start, h)[j] for j, start in enumerate(starts)]


@numerical_gradient.mistake(
    "Every entry is the same, as all the weights move at once. Nudge one at a time."
)
def _(f: Height, w: Array, h: float) -> Any:
    return np.full(len(w), (f(w + h) - f(w - h)) / (2 * h))


@numerical_gradient.mistake("Only the second height is divided. Put brackets round the difference.")
def _(f: Height, w: Array, h: float) -> Any:
    return np.array([f(w + e) - f(w - e) / (2 * h) for e in h * np.eye(len(w))])


@numerical_gradient.mistake(
    "These are differences in height. A slope divides them by the distance."
)
def _(f: Height, w: Array, h: float) -> Any:
    return 2 * h * numerical_gradient(f, w, h)


@numerical_gradient.mistake("You use a tiny nudge of your own. Use the `h` that you are given.")
def _(f: Height, w: Array, h: float) -> Any:
    return numerical_gradient(f, w, 1e-5)


# ---- descend


def _runs(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for inputs, steps in zip(regression_inputs(rng), [2, 1, 12, 0, 5], strict=False):
        yield *inputs, 0.1 if steps == 2 else 0.03, steps


@exercise(
    cases=_runs,
    hints=[
        "Keep a list that starts as `[w]`, and add one entry to it in each pass of a loop.",
        "In each pass, compute the gradient at the current `w`, then move against it.",
        "Write `w = w - step_size * gradient` and append `w`. Afterwards, return `np.array(path)`.",
    ],
    why="`w = w - ...` makes a new array each time, so the list keeps every point of the path.",
)
def descend(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Array:
    """Run gradient descent from w. Return the path, shape (steps + 1, q), with the start first."""
    path = [w]
    for _ in range(steps):
        gradient = 2 / len(y) * X.T @ (X @ w - y)
        w = w - step_size * gradient
        path.append(w)
    return np.array(path)


@descend.mistake("Your path climbs. The gradient points uphill, so which way should a step go?")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Array:
    return descend.answer(X, y, w, -step_size, steps)


@descend.mistake("Every row is the last point. `-=` changes the one array that your list holds.")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Array:
    return np.tile(descend(X, y, w, step_size, steps)[-1], (steps + 1, 1))


@descend.mistake("The steps are right, but the starting point is missing from the path.")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> list[Array]:
    return list(descend(X, y, w, step_size, steps)[1:])


@descend.mistake("This is only the last point. The picture needs every point on the way.")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Array:
    return descend(X, y, w, step_size, steps)[-1]


@descend.mistake("Every step is the same: the gradient is never worked out at the new point.")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Array:
    return w - np.outer(np.arange(steps + 1), step_size * mse_gradient(X, y, w))


@descend.mistake("Your steps are half as long as they should be. Check the gradient's constant.")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Array:
    return descend(X, y, w, step_size / 2, steps)


@descend.mistake("Your steps are n times too long: the gradient sums where it should average.")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Array:
    return descend(X, y, w, step_size * len(y), steps)


@descend.mistake(
    "After the start, every row is the last point. `-=` changes the array that your list holds."
)
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Any:
    path = descend(X, y, w, step_size, steps)
    path[1:] = path[-1]
    return path


@descend.mistake(
    "Your first row is the last point: the list holds the array that the steps change."
)
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Any:
    path = descend(X, y, w, step_size, steps)
    path[0] = path[-1]
    return path


@descend.mistake("The start is there twice and the last point is missing. Step first, then record.")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Any:
    return np.vstack([w, descend(X, y, w, step_size, steps)[:-1]])


@descend.mistake("The path ends after one step. Is your `return` inside the loop?")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Any:
    return descend(X, y, w, step_size, min(steps, 1))


@descend.mistake(
    "Every step sets out from the start again. The next must begin where this one ends."
)
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Any:
    return descend(X, y, w, step_size, 1)[np.minimum(np.arange(steps + 1), 1)]


@descend.mistake("You step by the whole gradient. `step_size` should scale it.")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Any:
    return descend(X, y, w, 1, steps)


@descend.mistake("Your gradient lacks its constant, which holds a 2 and an n.")
def _(X: Array, y: Array, w: Array, step_size: float, steps: int) -> Any:
    return descend(X, y, w, step_size * len(y) / 2, steps)


# ---- step_limit


@exercise(
    cases=lambda rng: [(X,) for X, _, _ in regression_inputs(rng)],
    hints=[
        "The steepest direction of the bowl sets the limit. Which matrix holds the curvatures?",
        "Build A from `X`, and pass it to `np.linalg.eigvalsh` for its eigenvalues.",
        "With `A = X.T @ X / len(X)`, the limit is one over the largest eigenvalue.",
    ],
    why="The targets play no part: they move the bowl, but only the inputs give it its shape.",
)
def step_limit(X: Array) -> float:
    """The step size below which descent on J converges from every start."""
    A = X.T @ X / len(X)
    return 1 / np.linalg.eigvalsh(A).max()


@step_limit.mistake("That is the limit for half of J. The 2 in our gradient has already cancelled.")
def _(X: Array) -> float:
    return 2 * step_limit(X)


@step_limit.mistake("n times too small: these are the eigenvalues of XᵀX, and A is a mean.")
def _(X: Array) -> float:
    return step_limit(X) / len(X)


@step_limit.mistake("That step is safe in the flattest direction only. Which one blows up first?")
def _(X: Array) -> float:
    return 1 / np.linalg.eigvalsh(X.T @ X / len(X)).min()


@step_limit.mistake("That is the curvature itself. A steeper bowl needs a smaller step.")
def _(X: Array) -> float:
    return 1 / step_limit(X)


@step_limit.mistake("That is the fastest fixed step. The limit lies a little beyond it.")
def _(X: Array) -> float:
    return 1 / np.linalg.eigvalsh(X.T @ X / len(X))[[0, -1]].sum()


@step_limit.mistake(
    "Position 1 holds the largest eigenvalue only when there are two. X may have more columns."
)
def _(X: Array) -> Any:
    return 1 / np.linalg.eigvalsh(X.T @ X / len(X))[1]


@step_limit.mistake(
    "`np.linalg.eig` does not sort, so its first eigenvalue need not be the largest."
)
def _(X: Array) -> Any:
    return 1 / np.linalg.eigvals(X.T @ X / len(X))[0]


@step_limit.mistake(
    "`np.linalg.eig` does not sort, so its last eigenvalue need not be the largest."
)
def _(X: Array) -> Any:
    return 1 / np.linalg.eigvals(X.T @ X / len(X))[-1]


@step_limit.mistake("You take the largest entry of A. The curvatures are its eigenvalues.")
def _(X: Array) -> Any:
    return 1 / np.max(X.T @ X / len(X))


@step_limit.mistake("You add up all the curvatures. Only the steepest sets the limit.")
def _(X: Array) -> Any:
    return 1 / np.trace(X.T @ X / len(X))


@step_limit.mistake("You divide by the number of columns. A is a mean over the rows.")
def _(X: Array) -> Any:
    return step_limit(X) * X.shape[1] / len(X)


@step_limit.mistake(
    "You have a limit for every direction. One step size must be safe in all of them."
)
def _(X: Array) -> Any:
    return 1 / np.linalg.eigvalsh(X.T @ X / len(X))


@step_limit.mistake(
    "You take the singular values of X itself. The curvatures are the eigenvalues of A."
)
def _(X: Array) -> Any:
    return 1 / np.linalg.norm(X, 2)


# ---- standardize_columns


def _tables(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield (np.array([[1.0, 100.0], [3.0, 500.0]]),)
    for n, d in [(6, 3), (4, 1), (5, 5)]:
        yield (rng.normal(10 * np.arange(1, d + 1), np.arange(1, d + 1), size=(n, d)),)


@exercise(
    cases=_tables,
    hints=[
        "Call it on a small table. What are the means of the result's columns?",
        "Print `x.mean()` and its shape. How many means does a table with two columns need?",
        "`axis=0` makes `mean` and `std` work down each column.",
    ],
    why="Without `axis=0`, numpy pools the columns, and their scales stay as unequal as before.",
)
def standardize_columns(x: Array) -> Array:
    """Give every column of the (n, d) table x mean 0 and standard deviation 1, as np.std has it."""
    return (x - x.mean(axis=0)) / x.std(axis=0)


@standardize_columns.starts_as
def _(x: Array) -> Array:
    return (x - x.mean()) / x.std()


@standardize_columns.mistake("The means are right now, but the columns still share one scale.")
def _(x: Array) -> Array:
    return (x - x.mean(axis=0)) / x.std()


@standardize_columns.mistake("The scales are right now, but the columns still share one mean.")
def _(x: Array) -> Array:
    return (x - x.mean()) / x.std(axis=0)


@standardize_columns.mistake(
    "`axis=1` works along each row, over different features of one example."
)
def _(x: Array) -> Array:
    return (x - x.mean(axis=1)) / x.std(axis=1)


@standardize_columns.mistake("You standardise each example. It is each feature that needs it.")
def _(x: Array) -> Array:
    return (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True)


@standardize_columns.mistake("You divide by the variance, which is the square of the spread.")
def _(x: Array) -> Array:
    return (x - x.mean(axis=0)) / x.var(axis=0)


@standardize_columns.mistake("Only the mean is divided. Put brackets round the subtraction.")
def _(x: Array) -> Any:
    return x - x.mean(axis=0) / x.std(axis=0)


@standardize_columns.mistake("Your standard deviation divides by n − 1. `np.std` divides by n.")
def _(x: Array) -> Any:
    return (x - x.mean(axis=0)) / x.std(axis=0, ddof=1)


@standardize_columns.mistake("The columns are centred, but not scaled.")
def _(x: Array) -> Any:
    return x - x.mean(axis=0)


@standardize_columns.mistake("The columns are scaled, but not centred.")
def _(x: Array) -> Any:
    return x / x.std(axis=0)


@standardize_columns.mistake(
    "This squeezes each column between 0 and 1. Use its mean and standard deviation."
)
def _(x: Array) -> Any:
    return (x - x.min(axis=0)) / np.ptp(x, axis=0)
