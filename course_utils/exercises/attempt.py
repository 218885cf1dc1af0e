"""Calls a function on one input, and compares what happened with another such call."""

import io
import warnings
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from .exercise import Function


@dataclass
class Attempt:
    value: Any = None
    error: Exception | None = None
    printed: bool = False


class _Sink(io.StringIO):
    """Notes that something was printed but keeps none of it, as a loop may print for ever."""

    used = False

    def write(self, text: str) -> int:
        self.used = True
        return len(text)


def attempt(function: Function, arguments: tuple[Any, ...]) -> Attempt:
    """Call the function on copies of the arguments. An interrupt is let through."""
    with _Sink() as sink, redirect_stdout(sink), warnings.catch_warnings(action="ignore"):
        try:
            value = function(*deepcopy(arguments))
            value = list(value) if hasattr(value, "__next__") else value  # a generator
            return Attempt(value, printed=sink.used)
        except Exception as error:
            return Attempt(error=error)


def as_numbers(value: Any) -> Array | None:
    """The value as one float array, or None if it is not made of numbers alone."""
    try:
        array = np.asarray(value)
        return None if value is None or array.dtype.kind in "USc" else array.astype(float)
    except (TypeError, ValueError, OverflowError):
        return None


def has_parts(value: Any) -> bool:
    """Whether a result is several things, such as (A, b), and not one array."""
    return isinstance(value, tuple | list)


def same(actual: Any, expected: Any, tolerance: float) -> bool:
    """Whether two results agree, whatever they are stored in."""
    if has_parts(expected):
        sized = has_parts(actual) or np.ndim(actual) > 0
        if not sized or len(actual) != len(expected):
            return False
        return all(same(a, e, tolerance) for a, e in zip(actual, expected, strict=True))
    if isinstance(expected, str):
        return isinstance(actual, str) and actual.strip().lower() == expected.lower()
    got, wanted = as_numbers(actual), as_numbers(expected)
    if got is None or wanted is None:
        return False
    if got.shape != wanted.shape and not (wanted.ndim == 0 and got.size == 1):
        return False
    # A zero is matched by anything that is tiny next to the rest of the result.
    largest = np.abs(wanted[np.isfinite(wanted)]).max(initial=1.0)
    floor = tolerance * max(0.01, 1e-6 * largest)
    return bool(np.allclose(got, wanted, rtol=tolerance, atol=floor, equal_nan=True))


def alike(these: list[Attempt], those: list[Attempt], tolerance: float) -> bool:
    """Whether two functions behaved the same on every input. Errors alone prove too little."""
    agree = all(
        type(this.error) is type(that.error)
        and (that.error is not None or same(this.value, that.value, tolerance))
        for this, that in zip(these, those, strict=True)
    )
    return agree and any(that.error is None for that in those)
