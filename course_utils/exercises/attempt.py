"""Calls a function on one input, and compares what happened with another such call."""

import sys
import warnings
from collections.abc import Iterable, Iterator, Mapping, Set
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ..arrays import Array
from ..time_limit import call_limited
from .contain import Printed, contained
from .exercise import Exercise, Function

MOST_ENTRIES = 10_000  # in a result; the right ones have fewer than 100
ROUNDING = 1e-11  # what a computed zero may come to
SECONDS = 4.0  # of processor time for one input: a thousand times what an answer needs

inputs_of = cache(Exercise.inputs)  # safe to share, as every call is given copies


@dataclass
class Attempt:
    value: Any = None
    error: BaseException | None = None
    printed: str = ""


class TooLarge(Exception):
    """A result that is not worth keeping in memory."""


@contextmanager
def quietly() -> Iterator[None]:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        yield


def attempt(function: Function, arguments: tuple[Any, ...]) -> Attempt:
    """Call one of our functions on copies of the arguments. An interrupt is let through."""
    with quietly():
        try:
            return Attempt(_unpacked(function(*deepcopy(arguments))))
        except TooLarge as error:  # made afresh, as its traceback holds the result
            return Attempt(error=TooLarge(str(error)))
        except (Exception, SystemExit) as error:
            return Attempt(error=error)


@cache
def recalled(task: Exercise, function: Function, i: int) -> Attempt:
    """What one of the exercise's own functions does on input number i, which never changes."""
    return attempt(function, inputs_of(task)[i])


def guarded_attempt(function: Function, arguments: tuple[Any, ...], seconds: float) -> Attempt:
    """The same for a student's function, which may print, ask, draw, or never end."""

    def limited(*args: Any) -> Any:
        return call_limited(lambda: _unpacked(function(*args)), seconds=seconds)

    with contained(printed := Printed()):
        outcome = attempt(limited, arguments)
    outcome.printed = printed.getvalue()
    return outcome


@contextmanager
def watching(watch: Function) -> Iterator[None]:
    """Tell `watch` of every call and return, unless a profiler is already listening."""
    if sys.getprofile():
        yield
        return
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(None)


def calls_made(function: Function, arguments: tuple[Any, ...]) -> int:
    """A measure of one call's work that is the same on every computer."""
    events: list[str] = []
    copies = deepcopy(arguments)
    with watching(lambda _frame, event, _value: events.append(event)):
        function(*copies)
    return len(events) // 2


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


def flat(value: Any) -> Array:
    """All the numbers in a result, in one vector. It is empty if there is anything else."""
    with suppress(TypeError, ValueError, OverflowError):
        if has_parts(value):
            return np.concatenate([flat(part) for part in value])
        if value is not None:
            return np.asarray(value, dtype=float).ravel()
    return np.empty(0)


def each(operation: Function, *values: Any) -> Any:
    """Arithmetic on whole results, part by part where they have parts."""
    if has_parts(values[0]):
        return [each(operation, *parts) for parts in zip(*values, strict=True)]
    return operation(*values)


def has_parts(value: Any) -> bool:
    """Whether a result is several things, such as (A, b), and not one array."""
    return isinstance(value, (tuple, list))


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


def alike(these: list[Attempt], those: Iterable[Attempt], tolerance: float) -> bool:
    """Whether two functions behaved the same on every input."""
    pairs = zip(these, those, strict=True)
    if all(this.error for this in these):  # the kind of error alone would prove too little
        return all(repr(this.error) == repr(that.error) for this, that in pairs)
    return all(agree(this, that, tolerance) for this, that in pairs)
