"""Inputs that the exercises of several lessons are tried on."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array


def regression_inputs(rng: np.random.Generator) -> Iterator[tuple[Array, Array, Array]]:
    """(X, y, w): first a case to work by hand, then tall, square and one-column designs."""
    yield np.array([[1.0, 0], [1, 1], [1, 2]]), np.array([1.0, 3, 2]), np.array([1.0, 2])
    for n, q in [(8, 2), (12, 4), (3, 3), (5, 1)]:
        X = np.column_stack([np.ones(n), rng.normal(0.5, 1, size=(n, q - 1))])
        yield X, rng.normal(2, 3, size=n), rng.normal(size=q)
