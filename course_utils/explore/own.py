"""Lets an explorer run a student's function, which may be unwritten, broken or endless."""

import math
import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from ..arrays import Array
from ..time_limit import SECONDS, DidNotEnd, call_limited

# The page asks for dozens of frames at once. So for a while after a function has been stopped,
# it gets little more time than its quickest call took.
WARY_SECONDS = 10
SPARE_SECONDS = 0.05


class Unusable(Exception):
    """The student's function gave nothing to draw. The message, fit for a caption, says why."""


def call_own(function: Callable[..., Any], *args: Any, shape: tuple[int | None, ...]) -> Array:
    """The function's result as a float array of this shape, where None is any length above 0."""
    name = getattr(function, "__name__", "function")
    try:
        with np.errstate(all="ignore"):
            result = _call_in_time(function, deepcopy(args))
        array = None if result is ... or result is None else np.asarray(result, dtype=float)
    except DidNotEnd as error:
        raise Unusable(f"Your {name} did not end, and was {str(error)[:100]}") from error
    except Exception as error:
        raise Unusable(f"Your {name} raised {type(error).__name__}: {error}") from error
    if array is None:
        raise Unusable(f"Your {name} returns nothing yet. Write it, then run this cell again.")
    sizes = zip(array.shape, shape, strict=False)
    if array.ndim != len(shape) or not all(got and want in (None, got) for got, want in sizes):
        wanted = str(shape).replace("None", "any")
        raise Unusable(f"Your {name} returned shape {array.shape}; the picture needs {wanted}.")
    return array


@dataclass
class _Record:
    quickest: float = math.inf  # processor seconds
    stopped_at: float = -math.inf


@lru_cache(maxsize=32)
def _record_of(function: Callable[..., Any]) -> _Record:
    return _Record()


def _call_in_time(function: Callable[..., Any], args: tuple[Any, ...]) -> Any:
    record, seconds, begun = _record_of(function), SECONDS, time.thread_time()
    if time.monotonic() < record.stopped_at + WARY_SECONDS:
        usual = record.quickest if record.quickest < math.inf else 0
        seconds = min(SECONDS, 2 * usual + SPARE_SECONDS)
    try:
        result = call_limited(function, *args, seconds=seconds)
    except DidNotEnd:
        record.stopped_at = time.monotonic()
        raise
    record.quickest = min(record.quickest, time.thread_time() - begun)
    return result
