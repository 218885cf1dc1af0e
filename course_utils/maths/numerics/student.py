"""The quantile of Student's t distribution, with numpy alone."""

from functools import lru_cache

import numpy as np

NODES, WEIGHTS = np.polynomial.legendre.leggauss(40)


@lru_cache(maxsize=1024)
def t_quantile(freedom: int, delta: float) -> float:
    """The t for which P(|T| > t) = δ.

    The angle θ = arctan(T/√ν) has a density proportional to cos(θ) to the power ν − 1. That is so
    smooth that Gauss's rule integrates it to rounding, and Newton's method then finds the angle.
    """

    def density(angle: np.ndarray | float) -> np.ndarray:
        return np.exp((freedom - 1) * np.log1p(-2 * np.sin(angle / 2) ** 2))

    def tail(angle: float) -> float:
        half = min(np.pi / 2 - angle, 10 / np.sqrt(freedom)) / 2  # nothing is left beyond that
        return float(half * WEIGHTS @ density(angle + half * (NODES + 1)))

    angle, wanted = 0.0, delta * tail(0.0)
    while (step := (tail(angle) - wanted) / density(angle)) > 1e-15 * angle:  # it only ever rises
        angle += float(step)
    return float(np.sqrt(freedom) * np.tan(angle))
