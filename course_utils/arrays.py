"""Turns what a user passes into float arrays, or says what is wrong with it."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[np.float64]
Rows = NDArray[np.intp]
Names = tuple[Hashable, ...]  # of a DataFrame's columns

EPSILON = float(np.finfo(float).eps)
LARGEST = 1e150  # the square of a much larger number does not fit in a float
NOT_NUMBERS = {"U": "text", "S": "text", "M": "dates", "m": "durations", "c": "complex numbers"}


def as_floats(values: ArrayLike, name: str) -> Array:
    """A float array of any shape, which may hold nan and inf."""
    if any(map(np.ma.is_masked, values if isinstance(values, list | tuple) else [values])):
        raise ValueError(
            f"{name} has masked values. Drop those rows, from the inputs and the targets alike, "
            "or fill them with .filled(value)."
        )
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


def as_vector(values: ArrayLike, name: str, *, or_matrix: bool = False) -> Array:
    """Shape (n,). A single column becomes a vector."""
    array = as_matrix(values, name)
    if array.shape[1] > 1 and not or_matrix:
        raise ValueError(f"{name} has shape {array.shape}. Pass one column, of shape (n,).")
    return array[:, 0] if array.shape[1] == 1 else array


def same_length(**arrays: Array) -> None:
    """Refuses arrays whose numbers of rows differ: `same_length(x=x, y=y)`."""
    if len({len(array) for array in arrays.values()}) > 1:
        lengths = " and ".join(f"{name} has {len(array)} rows" for name, array in arrays.items())
        raise ValueError(f"Unequal lengths: {lengths}. Each needs one row for every example.")


def same_labels(**given: Any) -> None:
    """Refuses pandas objects, also in a dict, whose labels say that their rows do not pair up.

    The labels 0, 1, 2, … say nothing, unless the other has the same numbers in another order.
    """
    for name in [name for name in given if isinstance(given[name], Mapping)]:
        given = {f"{name}[{key!r}]": column for key, column in given[name].items()} | given
    labelled = [(name, values.index) for name, values in given.items() if hasattr(values, "iloc")]
    for (one, a), (other, b) in pairwise(labelled):
        if len(a) != len(b) or a.equals(b):
            continue
        numbered = any(np.array_equal(labels, np.arange(len(a))) for labels in (a, b))
        if not numbered or set(a) == set(b):
            raise ValueError(
                f"{one} and {other} have different row labels, or the same in another order. Pass "
                f"{other}.loc[{one}.index] to pair the rows by label, or {other}.to_numpy() to "
                "pair them by position."
            )


def as_examples(
    x: ArrayLike, y: ArrayLike, name: str = "x", *, many_targets: bool = False
) -> tuple[Array, Array]:
    """A matrix of inputs, and its targets row for row."""
    same_labels(**{name: x}, y=y)
    x, y = as_matrix(x, name), as_vector(y, "y", or_matrix=many_targets)
    same_length(**{name: x}, y=y)
    return x, y


def as_predictions(
    y: ArrayLike, prediction: ArrayLike, name: str = "prediction"
) -> tuple[Array, Array]:
    """Targets, and a prediction for each of them or a single number for all."""
    same_labels(y=y, **{name: prediction})
    y, guess = as_vector(y, "y"), as_vector(prediction, name)
    if np.ndim(prediction) > 0:
        same_length(y=y, **{name: guess})
    return y, guess


def as_weights(w: Any, X: Any, name: str = "w") -> Array:
    """One weight for each column of X, or a stack of such vectors along the last axis."""
    if hasattr(w, "to_frame") and set(w.index) == set(names := getattr(X, "columns", ())):
        w = w.loc[names]
    w, q = as_array(w, name), np.shape(X)[1] if np.ndim(X) == 2 else 1
    w = w[:, 0] if w.shape == (q, 1) else w
    if w.shape[-1] != q:
        raise ValueError(f"{name} has shape {w.shape}, but X has {q} columns: give {q} weights.")
    return w


def columns_named(x: Any, names: Names, name: str = "x") -> list[Any] | None:
    """These columns of a table, a row or a list of rows. None where either side has no names."""
    x = x._asdict() if hasattr(x, "_asdict") else x  # a row from `itertuples`
    if names and isinstance(x, list) and x and hasattr(x[0], "keys") | hasattr(x[0], "_asdict"):
        rows = [columns_named(row, names, name) or [] for row in x]
        return [np.hstack(cells) for cells in zip(*rows, strict=True)]
    if not names or not hasattr(x, "keys"):
        return None
    same_labels(**{name: x})
    if hasattr(x, "to_frame") and len(names) == 1 and str(names[0]) not in x.index:
        x = {names[0] if x.name is None else x.name: x}  # a column, and not a row
    given = list(x.keys())
    if tuple(given) == names:
        return [cells for _, cells in x.items()]
    counts, place = Counter(map(_bare, given)), {_bare(label): label for label in given}
    if wrong := [label for label in names if counts[_bare(label)] != 1]:
        fault = "repeats a name:" if counts[_bare(wrong[0])] else "lacks"
        raise ValueError(
            f"{name} {fault} {wrong[:9]}. Its columns are {listing(given)}. Give each of those "
            f"that were fitted, in any order: {listing(names)}. A plain array is read by position."
        )
    return [x[place[_bare(label)]] for label in names]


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


def as_candidates(values: Any, name: str) -> list[Any]:
    """One value or several, as a list."""
    listed = list(values) if isinstance(values, Iterable) else [values]
    if not listed:
        raise ValueError(f"{name} is empty. Give at least one candidate.")
    return listed


def listing(names: Sequence[object], most: int = 40) -> str:
    """Names in quotes, for a message."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(map(repr, names[:most])) + more


def _bare(label: Hashable) -> str:
    return str(label).strip()


def _as_number(value: Any) -> float:
    """nan, which fails every check, for anything that is not a single real number."""
    return float(value) if isinstance(value, Real) else np.nan
