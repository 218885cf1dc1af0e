"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from course_utils.arrays import Array
from course_utils.exercises import exercise
from course_utils.exercises.inputs import regression_inputs

# ---- mse_gradient


@exercise(
    cases=regression_inputs,
    hints=[
        "Start from the errors: the predictions minus the targets, one number for each row.",
        "Each weight's entry is its column of `X`, dotted with the errors. `X.T` lines them up.",
        "With `errors = X @ w - y`, the gradient is `X.T @ errors` times 2 over n.",
    ],
    why="`X.T` sends each error back to the weights, in proportion to that example's features.",
)
def mse_gradient(X: Array, y: Array, w: Array) -> Array:
    """The gradient of J at w, with shape (q,). X has shape (n, q) and y has shape (n,)."""
    errors = X @ w - y
    return 2 / len(y) * X.T @ errors


mse_gradient.add_mistakes({
    "This points downhill, and a gradient points up. Which way do you subtract?":
        lambda X, y, w: 2 / len(y) * X.T @ (y - X @ w),
    "Exactly half the right size. What does differentiating a square bring down?":
        lambda X, y, w: X.T @ (X @ w - y) / len(y),
    "This is the gradient of the sum of squared errors. J is their mean.":
        lambda X, y, w: 2 * X.T @ (X @ w - y),
    "Two constants are missing: one from the square, and one from the mean.":
        lambda X, y, w: X.T @ (X @ w - y),
    "You divide by the number of weights. J is a mean over the examples.":
        lambda X, y, w: 2 / len(w) * X.T @ (X @ w - y),
    "`*` multiplies entry by entry, so the sum over the examples is missing.":
        lambda X, y, w: 2 / len(y) * X.T * (X @ w - y),
    "`X` needs transposing: each weight's entry is a sum down one column.":
        lambda X, y, w: 2 / len(y) * X @ (X @ w - y),
    "These are the scaled errors, one for each example. The features must weight them.":
        lambda X, y, w: 2 / len(y) * (X @ w - y),
    "This is only the intercept's entry. The others weight each error by a feature.":
        lambda X, y, w: 2 * np.mean(X @ w - y),
    "You average the entries into one number. Keep one for each weight.":
        lambda X, y, w: 2 * np.mean(X.T @ (X @ w - y)),
    "You add the entries into one number. Keep one for each weight.":
        lambda X, y, w: mse_gradient(X, y, w).sum(),
    "The errors are still squared. Differentiating removes the square.":
        lambda X, y, w: 2 / len(y) * X.T @ (X @ w - y) ** 2,
    "`y` is subtracted after the product with `X.T`. Put brackets round the errors.":
        lambda X, y, w: 2 / len(y) * X.T @ X @ w - y,
    "The constant 2/n reaches your first term only. It belongs to both.":
        lambda X, y, w: 2 / len(y) * X.T @ X @ w - X.T @ y,
})  # fmt: skip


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


@numerical_gradient.mistake(
    "Each weight is left h too low when you go on to the next. Put it back first."
)
def _(f: Height, w: Array, h: float) -> Any:
    starts = w - h * np.tri(len(w), k=-1)
    return [numerical_gradient(f, start, h)[j] for j, start in enumerate(starts)]


numerical_gradient.add_mistakes({
    "Twice too large. How far apart are the two points that you compare?":
        lambda f, w, h: np.array([(f(w + e) - f(w - e)) / h for e in h * np.eye(len(w))]),
    "You look to one side of w only. Looking both ways is far more exact.":
        lambda f, w, h: np.array([(f(w + e) - f(w)) / h for e in h * np.eye(len(w))]),
    "You move all the weights at once. Each entry needs its own nudge.":
        lambda f, w, h: (f(w + h) - f(w - h)) / (2 * h),
    "Your result is h² times the right one: `a / 2 * h` multiplies by h.":
        lambda f, w, h: np.array([(f(w + e) - f(w - e)) / 2 * h for e in h * np.eye(len(w))]),
    "Every entry is zero. Are your two points one array? `a = w` makes no copy.":
        lambda f, w, h: np.zeros(len(w)),
    "One of your two points is w itself. One must be h above w, and the other h below.":
        lambda f, w, h: np.array([(f(w + e) - f(w)) / (2 * h) for e in h * np.eye(len(w))]),
    "You look below w only. Compare a point above it with one below.":
        lambda f, w, h: np.array([(f(w) - f(w - e)) / h for e in h * np.eye(len(w))]),
    "Your nudges pile up. Put each weight back before you move the next.":
        lambda f, w, h: np.array([(f(w + e) - f(w - e)) / (2 * h) for e in h * np.tri(len(w))]),
    "Every entry is the same, as all the weights move at once. Nudge one at a time.":
        lambda f, w, h: np.full(len(w), (f(w + h) - f(w - h)) / (2 * h)),
    "Only the second value of f is divided. Put brackets round the difference.":
        lambda f, w, h: np.array([f(w + e) - f(w - e) / (2 * h) for e in h * np.eye(len(w))]),
    "These are differences in f. A slope divides them by the distance.":
        lambda f, w, h: 2 * h * numerical_gradient(f, w, h),
    "You use a tiny nudge of your own. Use the `h` that you are given.":
        lambda f, w, h: numerical_gradient(f, w, 1e-5),
})  # fmt: skip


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


descend.add_mistakes({
    "Your path climbs. The gradient points uphill, so which way should a step go?":
        lambda X, y, w, step_size, steps: descend.answer(X, y, w, -step_size, steps),
    "Every row is the last point. `-=` changes the one array that your list holds.":
        lambda X, y, w, step_size, steps: np.tile(
            descend(X, y, w, step_size, steps)[-1], (steps + 1, 1)
        ),
    "The steps are right, but the starting point is missing from the path.":
        lambda X, y, w, step_size, steps: list(descend(X, y, w, step_size, steps)[1:]),
    "This is only the last point. The picture needs every point on the way.":
        lambda X, y, w, step_size, steps: descend(X, y, w, step_size, steps)[-1],
    "Every step is the same: the gradient is never worked out at the new point.":
        lambda X, y, w, step_size, steps: (
            w - np.outer(np.arange(steps + 1), step_size * mse_gradient(X, y, w))
        ),
    "Your steps are half as long as they should be. Check the gradient's constant.":
        lambda X, y, w, step_size, steps: descend(X, y, w, step_size / 2, steps),
    "Your steps are n times too long: the gradient sums where it should average.":
        lambda X, y, w, step_size, steps: descend(X, y, w, step_size * len(y), steps),
    "The start is there twice and the last point is missing. Step first, then record.":
        lambda X, y, w, step_size, steps: np.vstack([w, descend(X, y, w, step_size, steps)[:-1]]),
    "The path ends after one step. Is your `return` inside the loop?":
        lambda X, y, w, step_size, steps: descend(X, y, w, step_size, min(steps, 1)),
    "Every step sets out from the start again. The next must begin where this one ends.":
        lambda X, y, w, step_size, steps: descend(X, y, w, step_size, 1)[
            np.minimum(np.arange(steps + 1), 1)
        ],
    "You step by the whole gradient. `step_size` should scale it.":
        lambda X, y, w, step_size, steps: descend(X, y, w, 1, steps),
    "Your gradient lacks its constant, which holds a 2 and an n.":
        lambda X, y, w, step_size, steps: descend(X, y, w, step_size * len(y) / 2, steps),
})  # fmt: skip


# ---- step_limit


@exercise(
    cases=lambda rng: [(X,) for X, _, _ in regression_inputs(rng)],
    hints=[
        "The largest eigenvalue sets the limit. Of which matrix?",
        "Build A from `X`, and pass it to `np.linalg.eigvalsh` for its eigenvalues.",
        "With `A = X.T @ X / len(X)`, the limit is one over the largest eigenvalue.",
    ],
    why="The targets play no part: they move the minimum, but the inputs alone give the Hessian.",
)
def step_limit(X: Array) -> float:
    """The learning rate below which descent on J converges from every start."""
    A = X.T @ X / len(X)
    return 1 / np.linalg.eigvalsh(A).max()


step_limit.add_mistakes({
    "That is the limit for half of J. The 2 in our gradient has already cancelled.":
        lambda X: 2 * step_limit(X),
    "n times too small: these are the eigenvalues of XᵀX, and A is a mean.":
        lambda X: step_limit(X) / len(X),
    "You use the smallest eigenvalue. Along which eigenvector does descent diverge first?":
        lambda X: 1 / np.linalg.eigvalsh(X.T @ X / len(X)).min(),
    "That is the eigenvalue itself. A larger eigenvalue needs a smaller learning rate.":
        lambda X: 1 / step_limit(X),
    "That is the fastest fixed learning rate. The limit lies a little beyond it.":
        lambda X: 1 / np.linalg.eigvalsh(X.T @ X / len(X))[[0, -1]].sum(),
    "Position 1 holds the largest eigenvalue only when there are two. X may have more columns.":
        lambda X: 1 / np.linalg.eigvalsh(X.T @ X / len(X))[1],
    "`np.linalg.eig` does not sort, so its first eigenvalue need not be the largest.":
        lambda X: 1 / np.linalg.eigvals(X.T @ X / len(X))[0],
    "`np.linalg.eig` does not sort, so its last eigenvalue need not be the largest.":
        lambda X: 1 / np.linalg.eigvals(X.T @ X / len(X))[-1],
    "You take the largest entry of A. The limit comes from its eigenvalues.":
        lambda X: 1 / np.max(X.T @ X / len(X)),
    "You add up all the eigenvalues. Only the largest sets the limit.":
        lambda X: 1 / np.trace(X.T @ X / len(X)),
    "You divide by the number of columns. A is a mean over the rows.":
        lambda X: step_limit(X) * X.shape[1] / len(X),
    "You have a limit for every direction. One learning rate must be stable in all of them.":
        lambda X: 1 / np.linalg.eigvalsh(X.T @ X / len(X)),
    "You take the singular values of X itself. The limit comes from the eigenvalues of A.":
        lambda X: 1 / np.linalg.norm(X, 2),
})  # fmt: skip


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


standardize_columns.add_mistakes({
    "The means are right now, but the columns still share one scale.":
        lambda x: (x - x.mean(axis=0)) / x.std(),
    "The scales are right now, but the columns still share one mean.":
        lambda x: (x - x.mean()) / x.std(axis=0),
    "`axis=1` works along each row, over different features of one example.":
        lambda x: (x - x.mean(axis=1)) / x.std(axis=1),
    "You standardize each example. It is each feature that needs it.":
        lambda x: (x - x.mean(axis=1, keepdims=True)) / x.std(axis=1, keepdims=True),
    "You divide by the variance, which is the square of the standard deviation.":
        lambda x: (x - x.mean(axis=0)) / x.var(axis=0),
    "Only the mean is divided. Put brackets round the subtraction.":
        lambda x: x - x.mean(axis=0) / x.std(axis=0),
    "Your standard deviation divides by n − 1. `np.std` divides by n.":
        lambda x: (x - x.mean(axis=0)) / x.std(axis=0, ddof=1),
    "The columns are centred, but not scaled.":
        lambda x: x - x.mean(axis=0),
    "The columns are scaled, but not centred.":
        lambda x: x / x.std(axis=0),
    "This squeezes each column between 0 and 1. Use its mean and standard deviation.":
        lambda x: (x - x.min(axis=0)) / np.ptp(x, axis=0),
})  # fmt: skip
