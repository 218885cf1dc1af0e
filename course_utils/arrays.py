"""Turns what a user passes into float arrays, or says what is wrong with it."""

from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Rows = NDArray[np.intp]

EPSILON = float(np.finfo(float).eps)
LARGEST = 1e150  # the square of a much larger number does not fit in a float
NOT_NUMBERS = {"U": "text", "S": "text", "M": "dates", "m": "durations", "c": "complex numbers"}


def as_floats(values: ArrayLike, name: str) -> Array:
    """A float array of any shape, which may hold nan and inf."""
    try:
        array = np.asarray(values)
        if array.dtype.kind not in NOT_NUMBERS:
            return array.astype(float, copy=False)
    except (TypeError, ValueError, OverflowError) as error:
        raise ValueError(
            f"{name} must hold only numbers, in rows of equal length ({error}). "
            "Remove or convert any text, dates and missing values."
        ) from None
    raise ValueError(f"{name} holds {NOT_NUMBERS[array.dtype.kind]}. Convert to real numbers.")


def as_array(values: ArrayLike, name: str) -> Array:
    """A finite, non-empty float array with at least one axis."""
    array = np.atleast_1d(as_floats(values, name))
    if array.size == 0:
        raise ValueError(f"{name} is empty: it has no {'columns' if len(array) else 'rows'}.")
    if not -LARGEST <= array.min() <= array.max() <= LARGEST:
        where = tuple(np.argwhere(~(np.abs(array) <= LARGEST))[0])
        if np.isfinite(array[where]):
            raise ValueError(f"{name} holds {array[where]:g}, too large to square. Rescale it.")
        raise ValueError(
            f"{name} holds {array[where]} in row {where[0]} (counting from 0). "
            "Drop or fill the rows with missing or infinite values."
        )
    return array


def as_matrix(values: ArrayLike, name: str) -> Array:
    """Shape (n, d), one row an example. A vector becomes one column."""
    array = as_array(values, name)
    if array.ndim > 2:
        raise ValueError(f"{name} has shape {array.shape}. Pass shape (n,) or (n, columns).")
    return array.reshape(len(array), -1)


def as_targets(values: ArrayLike, name: str) -> Array:
    """Shape (n,), or (n, k) for several targets. A single column becomes a vector."""
    array = as_matrix(values, name)
    return array[:, 0] if array.shape[1] == 1 else array


def as_vector(values: ArrayLike, name: str) -> Array:
    """Shape (n,). A single column becomes a vector."""
    array = as_targets(values, name)
    if array.ndim > 1:
        raise ValueError(f"{name} has shape {array.shape}. Pass one column, of shape (n,).")
    return array


def same_length(**arrays: Array) -> None:
    """Refuses arrays whose numbers of rows differ: `same_length(x=x, y=y)`."""
    if len({len(array) for array in arrays.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(array)} rows" for name, array in arrays.items())
        raise ValueError(f"Unequal lengths: {lengths}. Each needs one row for every example.")


def as_count(value: Any, name: str, least: int = 0, most: float = np.inf) -> int:
    """A whole number from `least` to `most`, such as a degree."""
    number = _as_number(value)
    if not (number.is_integer() and least <= number <= most):
        limits = f"{least} or more" if most == np.inf else f"from {least} to {most:,}"
        raise ValueError(f"{name} must be a whole number, {limits}, not {value!r}.")
    return int(number)


def as_positive(value: Any, name: str, *, or_zero: bool = False) -> float:
    """A finite number above zero, such as a step size."""
    number = _as_number(value)
    if not (0 < number < np.inf or (or_zero and number == 0)):
        limits = "0 or more" if or_zero else "above 0"
        raise ValueError(f"{name} must be a finite number, {limits}, not {value!r}.")
    return float(value)


def as_fraction(value: Any, name: str) -> float:
    """A number strictly between 0 and 1."""
    if not 0 < _as_number(value) < 1:
        raise ValueError(f"{name} must lie between 0 and 1 (write 20% as 0.2), not {value!r}.")
    return float(value)


def _as_number(value: Any) -> float:
    """nan, which fails every check, for anything that is not a single real number."""
    return float(value) if isinstance(value, Real) else np.nan
