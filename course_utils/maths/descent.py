"""Gradient descent, on all the rows or on random batches of them."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Rows, as_count, as_examples, as_positive
from .numerics.leaps import run_in_leaps
from .numerics.runs import GradientFunction, Run, Watch, as_gradient, as_start


@np.errstate(all="ignore")  # a run that overflows is reported as diverged
def gradient_descent(
    X: ArrayLike,
    y: ArrayLike,
    step_size: float,
    steps: int = 1000,
    *,
    start: ArrayLike | None = None,
    decay: float | None = None,
    stop: str | None = "distance",
    tolerance: float = 1e-6,
    seconds: float | None = None,
    gradient: GradientFunction | None = None,
) -> Run:
    """Repeats w ← w − α∇J(w) from `start` (zeros), for at most `steps` steps or `seconds`.

    By default it stops once ∇J is so small that the minimum must be near. `stop` may also be
    "step", "loss", "gradient", "optimum" or None. `gradient(X, y, w)` replaces ∇J.
    """
    (X, y), w, slope = as_examples(X, y, "X"), as_start(start, X), as_gradient(gradient)
    watch = Watch(X, y, w, steps, seconds, stop, tolerance)
    for alpha in step_sizes(step_size, watch.steps, decay):
        uphill = slope(X, y, w)
        w = w - alpha * uphill
        if watch.stops_at(w, uphill):
            break
    return watch.descent(step_size if gradient is None and decay is None else None)


@np.errstate(all="ignore")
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
    if stop not in (None, "step", "gradient"):
        raise ValueError(f'stop must be "step", "gradient" or None for sgd, not {stop!r}.')
    (X, y), w, slope = as_examples(X, y, "X"), as_start(start, X), as_gradient(gradient)
    watch = Watch(X, y, w, steps, seconds, stop, tolerance)
    B = as_count(batch_size, "batch_size", 1)
    stream = batches(len(y), B, seed)
    if (stop, seconds, gradient) == (None, None, None):
        sizes, epochs = step_sizes(step_size, watch.steps, decay), batches(len(y), len(y), seed)
        if run := run_in_leaps(watch, sizes, epochs, B):  # the same steps as below, in less time
            return run
    for alpha, rows in zip(step_sizes(step_size, watch.steps, decay), stream, strict=False):
        uphill = slope(X[rows], y[rows], w)
        w = w - alpha * uphill
        if watch.stops_at(w, uphill):
            break
    return watch.stochastic_descent(np.array(watch.path))


def step_sizes(step_size: float, steps: int, decay: float | None) -> Iterator[float]:
    """The size of step t = 0, 1, …: always α, or α·C/(C + t) with `decay=C`."""
    alpha = as_positive(step_size, "step_size", or_zero=True)
    C = None if decay is None else as_positive(decay, "decay")
    return (alpha if C is None else alpha * C / (C + t) for t in range(steps))


def batches(n: int, batch_size: int, seed: int = 0) -> Iterator[Rows]:
    """Batches of row numbers without end, shuffled each epoch. An epoch's last may be short."""
    n, batch_size = as_count(n, "n", 1), as_count(batch_size, "batch_size", 1)
    rng = np.random.default_rng(seed)
    while True:
        order = rng.permutation(n)
        for first in range(0, n, batch_size):
            yield order[first : first + batch_size]
