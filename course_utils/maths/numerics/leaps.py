"""The steps of SGD with small batches, many at a time, since a Python loop spends 5 µs on each.

Row t of a batch of B moves w by −cₜrₜxₜ, where rₜ is its residual and cₜ = 2α/B. From any starting
w, rₜ = (xₜ·w − yₜ) − Σ cₛ(xₜ·xₛ)rₛ over the rows s of earlier batches: a triangular system for r.
"""

from collections.abc import Iterator
from itertools import chain, repeat

import numpy as np

from ...arrays import Array, Rows
from .runs import Run, Watch
from .terms import MAX_CELLS

LARGEST_BATCH = 12  # beyond it the plain loop is as quick


def run_in_leaps(
    watch: Watch, sizes: Iterator[float], epochs: Iterator[Rows], B: int
) -> Run | None:
    """None where the plain loop is better: for a short run, and to find where one runs away."""
    X, y, steps = watch.X, watch.y, watch.steps
    leap = max(4, min(16, 32 // B))  # steps in one system
    stretch = 64 * leap  # steps whose systems are set up together
    if B > LARGEST_BATCH or steps < stretch or steps * X.shape[1] > MAX_CELLS:
        return None
    path = np.empty((1 + steps + stretch, X.shape[1]))
    path[0], sizes = watch.path[0], chain(sizes, repeat(0.0))  # zeros fill the last stretch
    for t, rows in zip(range(0, steps, stretch), _batches(epochs, B, stretch), strict=False):
        real = rows >= 0
        rates = 2 * np.fromiter(sizes, float, stretch)[:, None] * real / real.sum(1, keepdims=True)
        rows = rows.reshape(-1, leap * B)
        part = _follow(X.take(rows, axis=0), y[rows], rates.reshape(-1, 1, leap * B), path[t], B)
        if not np.einsum("ij,ij->j", part, part) @ watch.squares <= watch.largest:
            return None
        path[t + 1 : t + 1 + stretch] = part
    return watch.stochastic_descent(path[: steps + 1])


def _batches(epochs: Iterator[Rows], B: int, count: int) -> Iterator[Rows]:
    """Row numbers, of shape (count, B). An epoch's last batch is filled up with −1."""
    waiting, size = [], 0
    for order in epochs:
        waiting += [order, np.full(-len(order) % B, -1)]
        size += len(order) + len(waiting[-1])
        if size >= count * B:
            rows, size = np.concatenate(waiting), size % (count * B)
            yield from rows[: len(rows) - size].reshape(-1, count, B)
            waiting = [rows[len(rows) - size :]]


def _follow(X: Array, y: Array, rates: Array, w: Array, B: int) -> Array:
    """The weights after each step. X has shape (leaps, rows, q), and `rates` holds each c."""
    # Invert all the systems, a batch at a time. Then scale the inverses, so that they give cr.
    leaps, size, _ = X.shape
    overlaps, inverses = -rates * (X @ X.mT.copy()), np.tile(np.eye(size), (leaps, 1, 1))
    for t in range(B, size, B):
        inverses[:, t : t + B, :t] = overlaps[:, t : t + B, :t] @ inverses[:, :t, :t]
    starts, pulls = [], []
    for rows, targets, inverse in zip(X, y, rates.mT * inverses, strict=True):
        starts.append(w)
        pulls.append(inverse.dot(rows.dot(w) - targets))
        w = w - pulls[-1].dot(rows)
    moved = (np.tri(size)[B - 1 :: B] * np.array(pulls)[:, None]) @ X
    return np.subtract(np.array(starts)[:, None], moved, out=moved).reshape(-1, len(w))
