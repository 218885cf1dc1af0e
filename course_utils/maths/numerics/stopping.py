"""When to stop a descent."""

from collections.abc import Callable
from functools import cache

import numpy as np

from ...arrays import EPSILON, Array, as_positive
from ..linear import curvatures, least_squares, unchecked_gradient
from .solving import column_sizes, compress, rounding

Test = Callable[[Array, Array, Array], bool | np.bool_]


def stopping_rule(
    stop: str | None, tolerance: float, X: Array, y: Array, start: Array
) -> tuple[Test, str]:
    """A test of (before, after, gradient) for one step, and what it finds. None never stops.

    "step", "loss" and "gradient" stop when the step's length, the change in J or the gradient's
    norm is below `tolerance`. They depend on the units, and can stop far from the minimum.
    "distance" and "optimum" cannot: they wait until the weights' errors, each times its column's
    size, are within tolerance·std(y).
    """
    tolerance = as_positive(tolerance, "tolerance", or_zero=True)
    small = f"fell below {tolerance:g}, which can also happen far from the minimum"
    if stop is None:
        return lambda *_: False, ""
    if stop == "step":
        return lambda a, b, _: np.linalg.norm(b - a) < tolerance, f"the step length {small}"
    if stop == "gradient":
        return lambda a, b, g: np.linalg.norm(g) < tolerance, f"the gradient norm {small}"
    if stop == "loss":
        return _flat(X, y, tolerance), f"the change in the loss {small}"
    if stop not in ("distance", "optimum"):
        raise ValueError(
            f'stop must be "distance", "step", "loss", "gradient", "optimum" or None, not {stop!r}.'
        )
    sizes = column_sizes(X)
    spread = np.std(y - y[0]) or abs(y[0]) or np.linalg.norm(sizes * start)
    allowed = float(tolerance * spread + 16 * EPSILON * np.abs(y).max())
    near = _surely_near if stop == "distance" else _near_closed_form
    return near(X, y, sizes, allowed), "the weights reached the minimum"


def _flat(X: Array, y: Array, tolerance: float) -> Test:
    R, z = compress(X, y)  # the change is u² − v², factored so that it keeps its digits
    return lambda a, b, _: abs(float((R @ (b - a)) @ (R @ (b + a) - 2 * z))) / len(y) < tolerance


def _surely_near(X: Array, y: Array, sizes: Array, allowed: float) -> Test:
    """As ∇J = 2A(w − ŵ), the distance to the minimum is at most ‖∇J‖/(2μ_min)."""

    @cache
    def flattest() -> float:
        mu = curvatures(X / sizes)
        return float(mu[mu >= mu[-1] * rounding(X) ** 2][0])

    def near(before: Array, after: Array, _: Array) -> bool:
        slope = float(np.linalg.norm(unchecked_gradient(X, y, after) / sizes)) / 2
        return slope <= allowed * len(sizes) and slope <= allowed * flattest()  # no μ is above q

    return near


def _near_closed_form(X: Array, y: Array, sizes: Array, allowed: float) -> Test:
    """The way from the nearest minimum to w is R⁺(Rw − z)."""
    R, z = compress(X, y)
    inverse = least_squares(R / sizes, np.eye(len(R))).reshape(-1, len(R))
    return lambda a, b, _: np.linalg.norm(inverse @ (R @ b - z)) <= allowed
