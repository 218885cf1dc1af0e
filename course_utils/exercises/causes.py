"""Mistakes that can happen in any exercise, recognised from results and errors alone."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from .attempt import Attempt, as_numbers, has_parts, same

SIZES = r"\(size (\d+) is different from (\d+)\)"
ERRORS = {  # a pattern in "Type: message", and its usual cause
    r"bitwise_xor|for \^": "In Python `^` is not a power: it works on the bits of whole numbers.",
    r"matmul: Input operand \d does not have enough": (
        "One side of `@` is a single number. `@` is for vectors and matrices only."
    ),
    rf"matmul.*{SIZES}|shapes .* not aligned": (
        "The sizes in a matrix product do not meet: the left side needs as many columns as the "
        "right has rows. Check the order, the transposes, and that no column is missing."
    ),
    r"could not be broadcast together with shapes (\S+) (\S+)": (
        "Shapes {0} and {1} met in an operation that works entry by entry. Check that they are "
        "the arrays that you meant, and whether you wanted `*` or the matrix product `@`."
    ),
    r"Singular matrix": "The matrix that you solve with or invert is singular on this input.",
    r"must be square": "Only a square matrix can be inverted, or given to `np.linalg.solve`.",
    r"^NameError: name '(\w+)'": (
        "Python does not know the name `{0}`. Check its spelling, or run the cell that defines it."
    ),
    r"ellipsis": "A `...` is still in use. Replace it, or run your newer cell again.",
    r"^IndexError: .*out of (?:bounds|range)": (
        "An index runs past the end. Positions start at 0, so the last is the length minus 1."
    ),
    r"only .*arrays can be converted to Python scalars": (
        "A whole array went where one number is needed, as in `float(...)` or a `math` function."
    ),
    r"truth value of an array": (
        "`if`, `and`, `or`, `max` and `min` take single values, and got a whole array."
    ),
}
FACTORS = {
    -1.0: "Your result has the right size but the wrong sign.",
    0.5: "Your result is exactly half of the right one: a factor 2 is missing.",
    2.0: "Your result is exactly twice the right one: there is a factor 2 too many.",
}


def cause_of_error(error: Exception) -> str | None:
    for pattern, cause in ERRORS.items():
        if found := re.search(pattern, f"{type(error).__name__}: {error}"):
            return cause.format(*found.groups())
    return None


def cause_of_values(
    inputs: Sequence[tuple[Any, ...]], got: list[Attempt], wanted: list[Attempt], tolerance: float
) -> str | None:
    """A cause that explains the wrong results, if one does."""
    actual, expected = [a.value for a in got], [a.value for a in wanted]
    if any(value is None for value in actual):
        if any(a.printed for a in got):
            return "Your function prints its result. To hand it to the caller, `return` it."
        return "Your function returned `None`: it reached its end without a `return`."
    if all(same(value, actual[0], tolerance) for value in actual):
        return (
            "Your function returns the same thing for every input. Compute it from the arguments."
        )
    return _cause(inputs, actual, expected, tolerance)


def _cause(
    inputs: Sequence[tuple[Any, ...]], actual: list[Any], expected: list[Any], tolerance: float
) -> str | None:
    if all(isinstance(value, tuple) for value in expected):
        return _cause_in_parts(inputs, actual, expected, tolerance)
    pairs = []
    for a, e in zip(actual, expected, strict=True):
        got, wanted = as_numbers(a), as_numbers(e)
        if got is None or wanted is None:
            return None
        if got.shape != wanted.shape and not same(got, wanted, tolerance):
            return _cause_of_shape(got.shape, wanted.shape)
        pairs.append((got, wanted))

    def scaled_by(factors: Sequence[float]) -> bool:
        scaled = zip(pairs, factors, strict=True)
        return all(same(got, factor * wanted, tolerance) for (got, wanted), factor in scaled)

    for factor, cause in FACTORS.items():
        if scaled_by([factor] * len(pairs)):
            return cause
    rows = np.array([len(args[0]) if np.ndim(as_numbers(args[0])) else 1 for args in inputs])  # type: ignore[arg-type]
    if scaled_by(list(rows)):
        return "Your result is n times too large, for n rows: a sum where a mean belongs?"
    if scaled_by(list(1 / rows)):
        return "Your result is n times too small, for n rows: one division by n too many."
    with np.errstate(all="ignore"):
        if all(same(got, np.sqrt(wanted), tolerance) for got, wanted in pairs):
            return "Your result is the square root of the right one."
        if all(same(got, wanted**2, tolerance) for got, wanted in pairs):
            return "Your result is the square of the right one."
    return None


def _cause_in_parts(
    inputs: Sequence[tuple[Any, ...]], actual: list[Any], expected: list[Any], tolerance: float
) -> str | None:
    count = len(expected[0])
    if not all((has_parts(a) or np.ndim(a) > 0) and len(a) == count for a in actual):
        return f"Your function should return {count} things, with commas between them."
    if all(same(list(a)[::-1], e, tolerance) for a, e in zip(actual, expected, strict=True)):
        return "The values are right, but you return them in the opposite order."
    for i in range(count):
        got, wanted = [a[i] for a in actual], [e[i] for e in expected]
        if not same(got, wanted, tolerance) and (cause := _cause(inputs, got, wanted, tolerance)):
            return f"Look at value {i + 1} of the {count} that you return. {cause}"
    return None


def _cause_of_shape(got: tuple[int, ...], wanted: tuple[int, ...]) -> str:
    if wanted == ():
        return f"Your result has shape {got}, but one number is needed: a sum or mean is missing."
    shapes = f"Your result has shape {got}, but it should have shape {wanted}."
    if got == ():
        return f"{shapes} It is one number: did a sum or mean run over every axis at once?"
    if len(wanted) == 1 and got == (*wanted, 1):
        return f"{shapes} A column is not a flat vector, and the two broadcast into a matrix."
    if len(wanted) == 1 and got == wanted * 2:
        return f"{shapes} A column ({got[0]}, 1) that meets a flat {wanted} broadcasts to this."
    if got == wanted[::-1]:
        return f"{shapes} Its rows and columns have changed places."
    return shapes
