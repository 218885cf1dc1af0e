"""When to stop a descent."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import EPSILON, Array, as_positive
from .linear import column_sizes, compress, least_squares


class Rule(NamedTuple):
    """`met(before, after, gradient)` judges one step, and `reason` says what it found."""

    met: Callable[[Array, Array, Array], bool | np.bool_]
    reason: str


def stopping_rule(stop: str | None, tolerance: float, X: Array, y: Array, start: Array) -> Rule:
    """The rule named `stop`. None never stops.

    "step", "loss" and "gradient" stop when the step's length, the change in J or the gradient's
    norm is below `tolerance`. They depend on the units, and can stop far from the minimum.
    "optimum" cannot: it compares with the closed form, which only linear regression has.
    """
    tolerance = as_positive(tolerance, "tolerance", or_zero=True)
    small = f"fell below {tolerance:g}, which can also happen far from the minimum"
    if stop is None:
        return Rule(lambda *_: False, "")
    if stop == "step":
        return Rule(lambda a, b, _: np.linalg.norm(b - a) < tolerance, f"the step length {small}")
    if stop == "gradient":
        return Rule(lambda a, b, g: np.linalg.norm(g) < tolerance, f"the gradient norm {small}")
    if stop == "loss":
        R, z = compress(X, y)

        def flat(before: Array, after: Array, _: Array) -> bool:
            change = (R @ (after - before)) @ (R @ (after + before) - 2 * z)  # u² − v², factored
            return abs(float(change)) / len(y) < tolerance

        return Rule(flat, f"the change in the loss {small}")
    if stop == "optimum":
        return _near_optimum(tolerance, X, y, start)
    raise ValueError(f'stop must be "optimum", "step", "loss", "gradient" or None, not {stop!r}.')


def _near_optimum(tolerance: float, X: Array, y: Array, start: Array) -> Rule:
    """Met when the weights' errors, each times its column's size, are within tolerance·std(y)."""
    R, z = compress(X, y)
    sizes = column_sizes(X)
    # In those units, the way from the nearest minimum to w is R⁺(Rw − z).
    solved = least_squares(R / sizes, np.column_stack([R, z]))
    scale, best = solved[:, :-1], solved[:, -1]
    spread = np.std(y - y[0]) or abs(y[0]) or np.linalg.norm(sizes * start)
    allowed = tolerance * spread + 16 * EPSILON * np.abs(y).max()

    def near(before: Array, after: Array, _: Array) -> bool:
        error = scale @ after - best
        return float(error @ error) <= allowed**2

    return Rule(near, "the weights reached the minimum")
