"""Calls a function on one input, and compares what happened with another such call."""

import io
import warnings
from collections.abc import Iterable, Mapping, Set
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from .exercise import Function

MOST_ENTRIES = 10_000  # in a result; the right ones have fewer than 100
ROUNDING = 1e-11  # what a computed zero may come to


@dataclass
class Attempt:
    value: Any = None
    error: BaseException | None = None
    printed: bool = False


class TooLarge(Exception):
    """A result that is not worth keeping in memory."""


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
            return Attempt(_unpacked(function(*deepcopy(arguments))), printed=sink.used)
        except TooLarge as error:  # made afresh, as its traceback holds the result
            return Attempt(error=TooLarge(str(error)))
        except (Exception, SystemExit) as error:
            return Attempt(error=error)


def _unpacked(result: Any) -> Any:
    """A copy of the result, with tables as arrays, and generators and the like as lists."""
    room = MOST_ENTRIES

    def unpack(value: Any) -> Any:
        nonlocal room
        array = np.asarray(value) if hasattr(value, "__array__") else None
        room -= 1 if array is None else max(array.size, 1)
        if room < 0:
            raise TooLarge(f"the result has more than {MOST_ENTRIES:,} entries")
        if array is not None:
            return array.copy()[()]
        if isinstance(value, Iterable) and not isinstance(value, str | Mapping | Set):
            parts = [unpack(part) for part in value]
            return tuple(parts) if isinstance(value, tuple) else parts
        return value

    return unpack(result)


def as_numbers(value: Any) -> Array | None:
    """The value as one float array, or None if it is not made of numbers alone."""
    try:
        array = np.asarray(value)
        return None if value is None or array.dtype.kind in "US" else _real(array)
    except (TypeError, ValueError, OverflowError):
        return None


def _real(array: Any) -> Array | None:
    real = np.real_if_close(array)  # np.linalg.eig may give real numbers a complex type
    return None if real.dtype.kind == "c" else real.astype(float)


def has_parts(value: Any) -> bool:
    """Whether a result is several things, such as (A, b), and not one array."""
    return isinstance(value, tuple | list)


def has_length(value: Any) -> bool:
    return has_parts(value) or (isinstance(value, np.ndarray) and value.ndim > 0)


def is_mask(value: Any) -> bool:
    return as_numbers(value) is not None and np.asarray(value).dtype == bool


def same(actual: Any, expected: Any, tolerance: float) -> bool:
    """Whether two results agree, whatever they are stored in."""
    if has_parts(expected):
        if not has_length(actual) or len(actual) != len(expected):
            return False
        return all(same(a, e, tolerance) for a, e in zip(actual, expected, strict=True))
    if isinstance(expected, str):
        return isinstance(actual, str) and actual.strip().lower() == expected.lower()
    got, wanted = as_numbers(actual), as_numbers(expected)
    if got is None or wanted is None or is_mask(actual) != is_mask(expected):
        return False
    if got.shape != wanted.shape and not (wanted.ndim == 0 and got.size == 1):
        return False
    # A zero is matched by anything that is tiny next to the rest of the result.
    finite = np.isfinite(wanted)
    floor = 0.1 * tolerance * np.abs(wanted[finite]).max(initial=0) + ROUNDING
    with np.errstate(all="ignore"):
        close = finite & (np.abs(got - wanted) <= floor + tolerance * np.abs(wanted))
    return bool(np.all(close | (got == wanted) | (np.isnan(got) & np.isnan(wanted))))


def agree(this: Attempt, that: Attempt, tolerance: float) -> bool:
    """Whether two calls gave the same result, or the same kind of error."""
    if this.error or that.error:
        return type(this.error) is type(that.error)
    return same(this.value, that.value, tolerance)


def alike(these: list[Attempt], those: list[Attempt], tolerance: float) -> bool:
    """Whether two functions behaved the same on every input."""
    pairs = list(zip(these, those, strict=True))
    if all(that.error for that in those):  # the kind of error alone would prove too little
        return all(repr(this.error) == repr(that.error) for this, that in pairs)
    return all(agree(this, that, tolerance) for this, that in pairs)
