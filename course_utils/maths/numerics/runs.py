"""Records a descent, ends it when it has converged or run away, and says what happened."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Array, as_count, as_floats, as_positive, as_vector, as_weights
from ..linear import loss, stable_step, unchecked_gradient
from .solving import column_sizes
from .stopping import stopping_rule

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


class Watch:
    """Is told each step of a descent, and builds its `Run`."""

    def __init__(
        self,
        X: Array,
        y: Array,
        start: Array,
        steps: int,
        seconds: float | None,
        stop: str | None,
        tolerance: float,
    ) -> None:
        self.X, self.y, self.path = np.copy(X), np.copy(y), [start]  # the losses are found later
        self.met, self.reason = stopping_rule(stop, tolerance, X, y, start)
        self.steps = as_count(steps, "steps", 0, MAX_STEPS if seconds is None else np.inf)
        allowed = np.inf if seconds is None else as_positive(seconds, "seconds")
        self.deadline = time.perf_counter() + allowed
        self.squares = column_sizes(X) ** 2
        self.largest = RUNAWAY**2 * (float(self.squares @ start**2 + np.mean(y**2)) or 1.0)
        self.end = "out of steps", "no stopping rule was met, so this may not be the minimum"

    def stops_at(self, w: Array, uphill: Array) -> bool:
        """Records the step to w, and says whether the run ends there."""
        size = self.squares @ (w * w)
        if not size < 1e290:  # true of nan too
            self.end = "diverged", "the next step gave nan or overflowed"
            return True
        self.path.append(w)
        if size > self.largest:
            self.end = "diverged", "the weights ran away"
        elif self.met(self.path[-2], w, uphill):
            self.end = "converged", self.reason
        elif time.perf_counter() > self.deadline:
            self.end = "out of steps", "the time limit was reached"
        else:
            return False
        return True

    def descent(self, constant_step: float | None) -> Run:
        """The run. A slow divergence has not run away yet when the steps are used up."""
        run = Run(np.array(self.path), *self.end, self.X, self.y)
        if run.status != "out of steps" or run.steps == 0:
            return run
        if constant_step is None:
            first, before, last = loss(self.X, self.y, run.path[None, [0, -2, -1]])[0]
            if last > max(first, before) * (1 + 1e-9) + 1e-20 * np.mean(self.y**2):
                return replace(run, status="diverged", reason="the loss is climbing")
        elif constant_step > stable_step(self.X) * (1 + 1e-9):
            return replace(run, status="diverged", reason="each swing is wider than the last")
        return run

    def stochastic_descent(self, path: Array) -> Run:
        """The run. Its loss may rise by chance, so only a great rise counts as divergence."""
        run = Run(path, *self.end, self.X, self.y)
        first, last = (np.mean((self.X @ w - self.y) ** 2) for w in path[[0, -1]])
        if run.status == "out of steps" and last > 100 * max(first, np.mean(self.y**2)):
            return replace(run, status="diverged", reason="the loss grew over a hundredfold")
        return run


def as_start(start: ArrayLike | None, X: ArrayLike) -> Array:
    """One vector of weights for X: zeros unless given."""
    if start is None:
        return np.zeros(np.shape(X)[1] if np.ndim(X) == 2 else 1)
    as_vector(start, "start")
    return as_weights(start, X, "start")


def as_gradient(gradient: GradientFunction | None) -> Callable[[Array, Array, Array], Array]:
    """∇J, or a student's function. That gets copies, which it may change, and is checked."""
    if gradient is None:
        return unchecked_gradient

    def slope(X: Array, y: Array, w: Array) -> Array:
        result = gradient(X.copy(), y.copy(), w.copy())
        if result is None:
            raise ValueError("gradient returned None. End the function with a return statement.")
        values = as_floats(result, "What gradient returned")
        if values.size != w.size:
            raise ValueError(f"gradient returned shape {values.shape}, but w has shape {w.shape}.")
        return values.ravel()

    return slope
