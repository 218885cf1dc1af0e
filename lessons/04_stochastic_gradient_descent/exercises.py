"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils.arrays import Array, Rows
from course_utils.exercises import exercise
from course_utils.exercises.inputs import regression_inputs

# ---- batch_gradient


def _batches(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    rows = [[2, 0], [5], [7, 1, 10, 4, 3], [1, 2, 0], [4, 2]]
    for inputs, chosen in zip(regression_inputs(rng), rows, strict=False):
        yield *inputs, np.array(chosen)


@exercise(
    cases=_batches,
    hints=[
        "Treat the batch as a small data set of its own, and take its ordinary gradient.",
        "`X[rows]` and `y[rows]` pick out the batch. How many examples does its mean run over?",
        "With `errors = X[rows] @ w - y[rows]`, it is `X[rows].T @ errors` times 2/B.",
    ],
    why="Only the chosen rows are read, so the cost is the same however long `X` is.",
)
def batch_gradient(X: Array, y: Array, w: Array, rows: Rows) -> Array:
    """The gradient of the mean squared error on the examples numbered `rows`, with shape (q,)."""
    errors = X[rows] @ w - y[rows]
    return 2 / len(rows) * X[rows].T @ errors


batch_gradient.add_mistakes({
    "You divide by n, the size of the whole data set. Average over the batch.":
        lambda X, y, w, rows: batch_gradient(X, y, w, rows) * len(rows) / len(y),
    "This is the sum over the batch, so it grows with B. Take the mean.":
        lambda X, y, w, rows: batch_gradient(X, y, w, rows) * len(rows),
    "This is the gradient on all the examples: `rows` makes no difference.":
        lambda X, y, w, rows: batch_gradient(X, y, w, np.arange(len(y))),
    "This points downhill, and a gradient points up. Check the subtraction.":
        lambda X, y, w, rows: -batch_gradient(X, y, w, rows),
    "Exactly half the right size. The derivative of a square has a factor 2.":
        lambda X, y, w, rows: batch_gradient(X, y, w, rows) / 2,
    "You take the first B examples. `rows` says which ones to take.":
        lambda X, y, w, rows: batch_gradient(X, y, w, np.arange(len(rows))),
    "The inputs come from the batch, but the targets do not. Pick the same rows of both.":
        lambda X, y, w, rows: 2 / len(rows) * X[rows].T @ (X[rows] @ w - y),
    "The errors come from the batch, but you multiply them by the whole of `X`.":
        lambda X, y, w, rows: 2 / len(rows) * X.T @ (X[rows] @ w - y[rows]),
    "You add up over all the examples, and divide by the batch size. Read only the batch.":
        lambda X, y, w, rows: 2 / len(rows) * X.T @ (X @ w - y),
    "You divide by the number of weights. Average over the batch.":
        lambda X, y, w, rows: batch_gradient(X, y, w, rows) * len(rows) / len(w),
    "Only the first example of the batch counts.":
        lambda X, y, w, rows: batch_gradient(X, y, w, rows[:1]),
    "Two constants are missing: one from the square, and one from the mean over the batch.":
        lambda X, y, w, rows: batch_gradient(X, y, w, rows) * len(rows) / 2,
})  # fmt: skip


# ---- deal_batches


def _orders(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([3, 0, 4, 1, 2]), 2
    for n, size in [(12, 4), (10, 4), (4, 1), (3, 8)]:
        yield rng.permutation(n), size


@exercise(
    cases=_orders,
    hints=[
        "Each batch is a slice of `order`. At which positions do the slices begin?",
        "`range` takes a third argument, its stride. A slice may run past the end of an array.",
        "For each `first` in `range(0, len(order), size)`, take `size` entries from there.",
    ],
    why="A slice that runs past the end just stops there, which makes the short last batch.",
)
def deal_batches(order: Rows, size: int) -> list[Rows]:
    """Cut `order` into a list of consecutive batches of `size` entries. The last may be shorter."""
    return [order[first : first + size] for first in range(0, len(order), size)]


deal_batches.add_mistakes({
    "The examples left over at the end are lost. They make a last, short batch.":
        lambda order, size: deal_batches(order, size)[: len(order) // size],
    "You make `size` batches. It is each batch that should have `size` entries.":
        lambda order, size: np.array_split(order, size),
    "These are positions, so the shuffle is lost. Return entries of `order`.":
        lambda order, size: deal_batches(np.arange(len(order)), size),
    "Your batches overlap. Each should begin where the one before it ended.":
        lambda order, size: ([order[first : first + size] for first in range(len(order))]),
    "When `size` divides the length exactly, you add an empty one at the end.":
        lambda order, size: (
            [order[first : first + size] for first in range(0, len(order) + 1, size)]
        ),
    "You make the sizes nearly equal. Fill every batch, and let only the last be short.":
        lambda order, size: np.array_split(order, -(-len(order) // size)),
    "Every slice ends at position `size`. Its end must move along with its start.":
        lambda order, size: ([order[first:size] for first in range(0, len(order), size)]),
    "Each batch is one entry short. A slice already stops before its end.":
        lambda order, size: (
            [order[first : first + size - 1] for first in range(0, len(order), size)]
        ),
    "Each batch begins only one place after the last. It should begin `size` places on.":
        lambda order, size: ([order[first : first + size] for first in range(len(order) // size)]),
    "You add the leftover examples to the full batches. They make a short batch of their own.":
        lambda order, size: np.array_split(order, len(order) // size),
    "The first batch is all that you return. Is your `return` inside the loop?":
        lambda order, size: ([order[:size]]),
    "The last batch is lost, even when it is full. Where does your `range` stop?":
        lambda order, size: deal_batches(order, size)[:-1],
    "This works only when `size` divides the length exactly. The last batch may be shorter.":
        lambda order, size: order.reshape(-1, size),
    "`np.split` makes `size` equal pieces. It is each batch that should have `size` entries.":
        lambda order, size: np.split(order, size),
    "You take entries that are `size` places apart. A batch is `size` consecutive entries.":
        lambda order, size: ([order[i::size] for i in range(size)]),
})  # fmt: skip


# ---- sgd_epoch


def _epochs(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    inputs = regression_inputs(rng)
    yield *next(inputs), [np.array([2, 0]), np.array([1])], 0.1
    for (X, y, w), size in zip(inputs, [3, 5, 3, 1], strict=True):
        yield X, y, w, deal_batches(rng.permutation(len(y)), size), 0.05


@exercise(
    cases=_epochs,
    hints=[
        "Loop over `batches`. Each entry is an array of row numbers, and gives one step.",
        "Work out each batch's gradient at the current weights, after the previous step.",
        "In the loop, `w = w - step_size * batch_gradient(X, y, w, rows)`. Return `w` after it.",
    ],
    why="Each batch starts from the weights that the last one improved. That is SGD's advantage.",
)
def sgd_epoch(X: Array, y: Array, w: Array, batches: list[Rows], step_size: float) -> Array:
    """From w, take one step for each array of row numbers in `batches`. Return the last weights."""
    for rows in batches:
        gradient = 2 / len(rows) * X[rows].T @ (X[rows] @ w - y[rows])
        w = w - step_size * gradient
    return w


@sgd_epoch.mistake("Your steps are too short: each gradient is divided by n, not by its own B.")
def _(X: Array, y: Array, w: Array, batches: list[Rows], step_size: float) -> Array:
    for rows in batches:
        w = sgd_epoch(X, y, w, [rows], step_size * len(rows) / len(y))
    return w


@sgd_epoch.mistake("Your steps are B times too long: each gradient sums where it should average.")
def _(X: Array, y: Array, w: Array, batches: list[Rows], step_size: float) -> Any:
    for rows in batches:
        w = sgd_epoch(X, y, w, [rows], step_size * len(rows))
    return w


@sgd_epoch.mistake(
    "You divide by the number of batches. Each gradient is a mean over its own rows."
)
def _(X: Array, y: Array, w: Array, batches: list[Rows], step_size: float) -> Any:
    for rows in batches:
        w = sgd_epoch(X, y, w, [rows], step_size * len(rows) / len(batches))
    return w


@sgd_epoch.mistake("The last batch may be shorter than the first. Divide each by its own size.")
def _(X: Array, y: Array, w: Array, batches: list[Rows], step_size: float) -> Any:
    for rows in batches:
        w = sgd_epoch(X, y, w, [rows], step_size * len(rows) / len(batches[0]))
    return w


sgd_epoch.add_mistakes({
    "Only the first batch gets its step. Is your `return` inside the loop?":
        lambda X, y, w, batches, step_size: sgd_epoch(X, y, w, batches[:1], step_size),
    "Only the last batch has any effect. Each step must build on the one before.":
        lambda X, y, w, batches, step_size: sgd_epoch(X, y, w, batches[-1:], step_size),
    "Every gradient is taken at the starting weights. Move after each batch.":
        lambda X, y, w, batches, step_size: (
            w - step_size * sum(batch_gradient(X, y, w, rows) for rows in batches)
        ),
    "Your steps go uphill. Move against the gradient.":
        lambda X, y, w, batches, step_size: sgd_epoch(X, y, w, batches, -step_size),
    "Every step reads all the examples. It should see its own batch alone.":
        lambda X, y, w, batches, step_size: sgd_epoch(
            X, y, w, [np.arange(len(y))] * len(batches), step_size
        ),
    "Your steps are half as long as they should be. Check the gradient's constant.":
        lambda X, y, w, batches, step_size: sgd_epoch(X, y, w, batches, step_size / 2),
    "You step by the whole gradient. `step_size` should scale it.":
        lambda X, y, w, batches, step_size: sgd_epoch(X, y, w, batches, 1),
    "You average the batches' gradients and take one step. Take one step for each batch.":
        lambda X, y, w, batches, step_size: (
            w - step_size * np.mean([batch_gradient(X, y, w, rows) for rows in batches], axis=0)
        ),
    "You take a step for every example. Take one for every batch.":
        lambda X, y, w, batches, step_size: sgd_epoch(
            X, y, w, np.concatenate(batches)[:, None], step_size
        ),
    "The weights come back unchanged. Is the result of each step stored in `w`?":
        lambda X, y, w, batches, step_size: w,
})  # fmt: skip


# ---- decaying_steps


@exercise(
    cases=lambda _: [(0.6, 2, 4), (0.1, 30, 7), (2.0, 0.5, 3), (0.3, 10, 1)],
    hints=[
        "Print the result for `first=0.6, C=2`. By the formula, at which step should it be 0.3?",
        "The formula starts from α₀ every time. What does the loop start from?",
        "The loop reduces a rate that it has already reduced. Compute each one from `first`.",
    ],
    why="The bug multiplied all the factors together. The learning rates then had a finite sum, "
    "so the weights could travel only a limited distance.",
)
def decaying_steps(first: float, C: float, steps: int) -> Array:
    """The learning rates α₀C / (C + t) for t = 0, 1, ..., steps - 1, where α₀ is `first`."""
    sizes = []
    for t in range(steps):
        sizes.append(first * C / (C + t))
    return np.array(sizes)


@decaying_steps.starts_as
def _(first: float, C: float, steps: int) -> Array:
    sizes = []
    size = first
    for t in range(steps):
        size = size * C / (C + t)
        sizes.append(size)
    return np.array(sizes)


decaying_steps.add_mistakes({
    "Your rates start at 1, whatever `first` is. α₀ has gone missing.":
        lambda first, C, steps: decaying_steps(1, C, steps),
    "Your rates run one step ahead. The count t starts at 0.":
        lambda first, C, steps: decaying_steps(first, C, steps + 1)[1:],
    "Your rates grow by 1 a step: t is added after the division. Check the brackets.":
        lambda first, C, steps: first + np.arange(steps, dtype=float),
    "Your rates are C times too small, so the first is not `first`.":
        lambda first, C, steps: decaying_steps(first, C, steps) / C,
    "Your rates halve every C steps, which is exponential. The formula falls like 1/t.":
        lambda first, C, steps: first * 0.5 ** (np.arange(steps) / C),
    "Your rates halve by t = 1, whatever C is.":
        lambda first, C, steps: decaying_steps(first, 1, steps),
    "A larger C makes your rates fall faster. It should make them fall more slowly.":
        lambda first, C, steps: decaying_steps(first, 1 / C, steps),
    "Every rate is `first`. They should shrink as t grows.":
        lambda first, C, steps: np.full(steps, first),
    "Each rate is still computed from the one before, and not from `first`.":
        lambda first, C, steps: first * np.cumprod(decaying_steps(1, C, steps + 1)[1:]),
    "Each rate is still made from the one before; it is only recorded earlier. Use `first`.":
        lambda first, C, steps: first * np.cumprod(np.append(1, decaying_steps(1, C, steps)[:-1])),
})  # fmt: skip
