"""Gradient descent, on all the rows or on random batches of them."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, Rows, as_count, as_floats, as_positive, as_vector
from .linear import as_problem, as_weights, column_sizes, loss, stable_step, unchecked_gradient
from .stopping import Rule, stopping_rule

GradientFunction = Callable[[Array, Array, Array], ArrayLike]

MAX_STEPS = 10_000_000  # every step is kept in the path
RUNAWAY = 1e8  # predictions this many times the size of the targets have diverged


@dataclass(frozen=True, eq=False)
class Run:
    """A descent of k steps. `path` has shape (k + 1, q), and begins with the start."""

    path: Array = field(repr=False)
    status: str  # "converged", "diverged" or "out of steps"
    reason: str
    X: Array = field(repr=False)
    y: Array = field(repr=False)

    @property
    def weights(self) -> Array:
        """Where the run ended."""
        return self.path[-1]

    @property
    def steps(self) -> int:
        """How many steps it took."""
        return len(self.path) - 1

    @cached_property
    def losses(self) -> Array:
        """J on all the rows at each point of the path. Computed on first use, not in the loop."""
        return loss(self.X, self.y, self.path[None])[0]

    @property
    def message(self) -> str:
        """What happened, in words."""
        return (
            f"{self.status.capitalize()} after {self.steps:,} step{'s' * (self.steps != 1)}: "
            f"{self.reason}. The loss went from {self.losses[0]:.4g} to {self.losses[-1]:.4g}. "
            f"Full-batch descent is stable here for step sizes below {stable_step(self.X):.3g}."
        )


def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    step_size: float,
    steps: int = 1000,
    *,
    start: ArrayLike | None = None,
    decay: float | None = None,
    stop: str | None = "optimum",
    tolerance: float = 1e-6,
    seconds: float | None = None,
    gradient: GradientFunction | None = None,
) -> Run:
    """Repeats w ← w − α∇J(w) from `start` (zeros), for at most `steps` steps or `seconds`.

    `decay=C` makes the size of step t = 0, 1, … equal to α·C/(C + t). `stop` is "optimum",
    "step", "loss", "gradient" or None: see `stopping_rule`. `gradient(X, y, w)` replaces ∇J.
    """
    X, y = as_problem(X, y)
    w = _start(start, X)
    rule = stopping_rule(stop, tolerance, X, y, w)
    slope = _guarded(gradient) if gradient else unchecked_gradient
    run = _descend(X, y, lambda w: slope(X, y, w), w, step_size, steps, decay, rule, seconds)
    if run.status != "out of steps" or run.steps == 0:
        return run
    # A slow divergence has not run away yet when the steps are used up.
    if gradient is None and decay is None:
        if step_size > stable_step(X) * (1 + 1e-9):
            return replace(run, status="diverged", reason="each swing is wider than the last")
    elif run.losses[-1] > max(run.losses[[0, -2]]) * (1 + 1e-9) + 1e-20 * np.mean(y**2):
        return replace(run, status="diverged", reason="the loss is climbing")
    return run


def sgd(
    X: ArrayLike,
    y: ArrayLike,
    step_size: float,
    steps: int,
    batch_size: int = 1,
    *,
    seed: int = 0,
    start: ArrayLike | None = None,
    decay: float | None = None,
    stop: str | None = None,
    tolerance: float = 1e-6,
    seconds: float | None = None,
    gradient: GradientFunction | None = None,
) -> Run:
    """Like `gradient_descent`, but each step sees only the next batch of rows.

    `stop` may be "step" or "gradient". Both judge by one batch, so a lucky batch can end the run.
    """
    X, y = as_problem(X, y)
    if stop not in (None, "step", "gradient"):
        raise ValueError(f'stop must be "step", "gradient" or None for sgd, not {stop!r}.')
    w = _start(start, X)
    rule = stopping_rule(stop, tolerance, X, y, w)
    slope = _guarded(gradient) if gradient else unchecked_gradient
    stream = batches(len(y), as_count(batch_size, "batch_size", 1), seed)

    def batch_slope(w: Array) -> Array:
        rows = next(stream)
        return slope(X[rows], y[rows], w)

    run = _descend(X, y, batch_slope, w, step_size, steps, decay, rule, seconds)
    first, last = (np.mean((X @ w - y) ** 2) for w in run.path[[0, -1]])
    if run.status == "out of steps" and last > 100 * max(first, np.mean(y**2)):
        return replace(run, status="diverged", reason="the loss grew over a hundredfold")
    return run


def batches(n: int, batch_size: int, seed: int = 0) -> Iterator[Rows]:
    """Batches of row numbers without end, shuffled each epoch. An epoch's last may be short."""
    n, batch_size = as_count(n, "n", 1), as_count(batch_size, "batch_size", 1)
    rng = np.random.default_rng(seed)
    while True:
        order = rng.permutation(n)
        for first in range(0, n, batch_size):
            yield order[first : first + batch_size]


def _descend(
    X: Array,
    y: Array,
    slope: Callable[[Array], Array],
    w: Array,
    step_size: float,
    steps: int,
    decay: float | None,
    rule: Rule,
    seconds: float | None,
) -> Run:
    """The loop that both kinds of descent share."""
    step_size = as_positive(step_size, "step_size", or_zero=True)
    steps = as_count(steps, "steps", 0, MAX_STEPS if seconds is None else np.inf)
    decay = None if decay is None else as_positive(decay, "decay")
    deadline = time.perf_counter() + (
        np.inf if seconds is None else as_positive(seconds, "seconds")
    )
    squares = column_sizes(X) ** 2
    path = [w]

    def end(status: str, reason: str) -> Run:
        return Run(np.array(path), status, reason, X, y)

    with np.errstate(all="ignore"):
        usual_size = float(squares @ w**2 + np.mean(y**2)) or 1.0
        for t in range(steps):
            uphill = slope(w)
            alpha = step_size if decay is None else step_size * decay / (decay + t)
            before, w = w, w - alpha * uphill
            size = squares @ (w * w)
            if not size < 1e290:  # true of nan too
                return end("diverged", "the next step gave nan or overflowed")
            path.append(w)
            if size > RUNAWAY**2 * usual_size:
                return end("diverged", "the weights ran away")
            if rule.met(before, w, uphill):
                return end("converged", rule.reason)
            if time.perf_counter() > deadline:
                return end("out of steps", "the time limit was reached")
    return end("out of steps", "no stopping rule was met, so this may not be the minimum")


def _start(start: ArrayLike | None, X: Array) -> Array:
    if start is None:
        return np.zeros(X.shape[1])
    return as_weights(as_vector(start, "start"), X, "start")


def _guarded(gradient: GradientFunction) -> Callable[[Array, Array, Array], Array]:
    """Hands a student's function copies, which it may change, and checks the shape it returns."""

    def slope(X: Array, y: Array, w: Array) -> Array:
        result = gradient(X.copy(), y.copy(), w.copy())
        if result is None:
            raise ValueError("gradient returned None. End the function with a return statement.")
        values = as_floats(result, "What gradient returned")
        if values.size != w.size:
            raise ValueError(f"gradient returned shape {values.shape}, but w has shape {w.shape}.")
        return values.ravel()

    return slope
