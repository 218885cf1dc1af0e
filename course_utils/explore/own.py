"""Lets an explorer run a student's function, which may be unwritten or broken."""

from collections.abc import Callable
from copy import deepcopy
from typing import Any

import numpy as np

from ..arrays import Array


class Unusable(Exception):
    """The student's function gave nothing to draw. The message, fit for a caption, says why."""


def call_own(function: Callable[..., Any], *args: Any, shape: tuple[int | None, ...]) -> Array:
    """The function's result as a float array of this shape, where None is any length above 0."""
    name = getattr(function, "__name__", "function")
    try:
        with np.errstate(all="ignore"):
            result = function(*deepcopy(args))
        array = None if result is ... or result is None else np.asarray(result, dtype=float)
    except Exception as error:
        raise Unusable(f"Your {name} raised {type(error).__name__}: {error}") from error
    if array is None:
        raise Unusable(f"Your {name} returns nothing yet. Write it, then run this cell again.")
    sizes = zip(array.shape, shape, strict=False)
    if array.ndim != len(shape) or not all(got and want in (None, got) for got, want in sizes):
        wanted = str(shape).replace("None", "any")
        raise Unusable(f"Your {name} returned shape {array.shape}; the picture needs {wanted}.")
    return array
