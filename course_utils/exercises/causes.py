"""Mistakes that can happen in any exercise, recognised from the results alone."""

from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import is_dataclass
from typing import Any

import numpy as np

from ..arrays import Array
from .attempt import as_numbers, has_length, has_parts, is_mask, same

Inputs = Sequence[dict[str, Any]]  # the arguments of each call, by name
Pairs = list[tuple[Array, Array]]  # the student's result and the right one, for each call

CHANGES: dict[str, Callable[[Array], Any]] = {  # what may have happened to the right result
    "is the square root of the right one.": np.sqrt,
    "is the square of the right one.": np.square,
    "is one over the right one: a division is upside down.": np.reciprocal,
    "has lost its minus signs.": np.abs,
    "has lost its fractions. `int`, `//` and an array of whole numbers all drop them.": np.trunc,
    "is rounded down to whole numbers, as `//` does.": np.floor,
    "has its rows and columns exchanged.": np.transpose,
    "is in reverse order.": np.flip,
    "is zero everywhere.": np.zeros_like,
}
CUTS = {"first": slice(1, None), "last": slice(-1)}


def factors(inputs: Inputs) -> Iterator[tuple[Array, str, str]]:
    """Factors by which results are often out: one for each input, its name, and its usual cause."""
    ones = np.ones(len(inputs))
    yield -ones, "−1", "has the right size but the wrong sign."
    yield ones / 2, "½", "is exactly half of the right one: a factor 2 is missing."
    yield ones * 2, "2", "is exactly twice the right one: there is a factor 2 too many."
    firsts = [next(iter(arguments.values())) for arguments in inputs]
    if all(map(has_length, firsts)):
        n = np.array([len(first) for first in firsts], dtype=float)
        yield n, "n", "is n times too large, for n rows: a sum where a mean belongs?"
        yield 1 / n, "1/n", "is n times too small, for n rows: one division by n too many."
        if n.min() > 1:
            yield n / (n - 1), "n/(n − 1)", "is divided by n − 1, for n rows, where n belongs."


def cause_of_values(
    inputs: Inputs, actual: list[Any], expected: list[Any], tolerance: float
) -> str | None:
    """A cause that explains the wrong results, if one does."""
    if kind := next((type(a) for a in actual if isinstance(a, Mapping | Set)), None):
        return f"You return a {kind.__name__}. Return the values alone, in the order asked for."
    if any(callable(a) for a in actual):
        return "You return a function, and not its result. Are the `()` missing?"
    if isinstance(expected[0], str):
        if all(any(same(a, e, tolerance) for e in expected) for a in actual):
            return None
        words = ", ".join(f'"{word}"' for word in sorted(set(expected)))
        return f"Return one of these words, spelt in just this way: {words}."
    if whole := next((a for a in actual if is_dataclass(a)), None):
        return f"You return a whole `{type(whole).__name__}`. Take what is asked for out of it."
    if any(isinstance(a, str) for a in actual):
        return "You return text. Return the numbers themselves."
    if all(isinstance(e, tuple) for e in expected):
        return _cause_in_parts(inputs, actual, expected, tolerance)
    if all(map(has_parts, actual)):
        for i in range(min(4, *map(len, actual))):
            if same([a[i] for a in actual], expected, tolerance):
                return f"The answer is item `[{i}]` of what you return. Return that item alone."
    if all(map(has_length, actual + expected)):
        for end, cut in CUTS.items():
            if same(actual, [e[cut] for e in expected], tolerance):
                return f"Your result is right, except that its {end} entry is missing."
            if same([a[cut] for a in actual], expected, tolerance):
                return f"Your result has one entry too many: it is right without its {end}."
    pairs = []
    for a, e in zip(actual, expected, strict=True):
        got, wanted = as_numbers(a), as_numbers(e)
        if has_parts(e) and has_length(a) and len(a) != len(e):
            return f"You return {len(a)} pieces where there should be {len(e)}."
        if got is None or wanted is None:
            return None
        if got.shape != wanted.shape and not same(got, wanted, tolerance):
            return _cause_of_shape(got.shape, wanted.shape)
        if is_mask(e) and not is_mask(a):
            return "A mask holds True and False. As an index, numbers would mean row numbers."
        pairs.append((got.reshape(wanted.shape), wanted))
    with np.errstate(all="ignore"):
        return _cause_in_numbers(inputs, pairs, tolerance)


def _cause_in_numbers(inputs: Inputs, pairs: Pairs, tolerance: float) -> str | None:
    actual, expected = [got for got, _ in pairs], [wanted for _, wanted in pairs]

    def becomes(changed: Iterator[Any]) -> bool:
        return same(actual, list(changed), tolerance)

    if becomes(iter(expected)):
        return None
    for sizes, _, words in factors(inputs):
        if becomes(map(np.multiply, expected, sizes)):
            return f"Your result {words}"
    for words, change in CHANGES.items():
        if becomes(map(change, expected)):
            return f"Your result {words}"
    if any(becomes(wanted.round(digits) for wanted in expected) for digits in range(6)):
        return "Your result is rounded. Return it in full, and round only what you print."
    if any(np.isnan(got).any() for got in actual):
        return (
            "Your result holds nan, which comes from the root or log of a negative number, "
            "from 0 / 0, or from the mean of nothing."
        )
    if any(np.isinf(got).any() for got in actual):
        return "Your result holds inf, which comes from a division by 0, log(0) or an overflow."
    if all(same(np.sort(g, axis=None), np.sort(w, axis=None), tolerance) for g, w in pairs):
        return "Your result holds the right values, but in another order."
    got, wanted = (np.concatenate(side, axis=None) for side in (actual, expected))
    if len(np.unique(wanted)) < 3:  # too few to tell a pattern from chance
        return None
    ratio, gap = got @ wanted / (wanted @ wanted), np.mean(got - wanted)
    if becomes(ratio * e for e in expected):
        return f"Your result is always {ratio:.6g} times the right one. Check your constants."
    if becomes(e + gap for e in expected):
        return f"Your result is always {abs(gap):.4g} too {'high' if gap > 0 else 'low'}."
    return None


def _cause_in_parts(
    inputs: Inputs, actual: list[Any], expected: list[Any], tolerance: float
) -> str | None:
    count = len(expected[0])
    if not all(has_length(a) and len(a) == count for a in actual):
        return f"Your function should return {count} things, with commas between them."
    parts = [[a[i] for a in actual] for i in range(count)]
    rights = [[e[i] for e in expected] for i in range(count)]
    if all(any(same(part, right, tolerance) for part in parts) for right in rights):
        return "The values are right, but you return them in another order than the one asked for."
    for i, (part, right) in enumerate(zip(parts, rights, strict=True)):
        wrong = not same(part, right, tolerance)
        if wrong and (cause := cause_of_values(inputs, part, right, tolerance)):
            return f"Look at value {i + 1} of the {count} that you return. {cause}"
    return None


def _cause_of_shape(got: tuple[int, ...], wanted: tuple[int, ...]) -> str:
    if wanted == ():
        return f"Your result has shape {got}, but one number is needed. Combine them, or pick one."
    shapes = f"Your result has shape {got}, but it should have shape {wanted}."
    if got == ():
        return f"{shapes} It is one number: did a sum or mean run over every axis at once?"
    if len(wanted) == 1 and got == (*wanted, 1):
        return f"{shapes} A column is not a flat vector, and the two broadcast into a matrix."
    if got == wanted[::-1]:
        return f"{shapes} Its rows and columns have changed places."
    if len(got) == 1 and got[0] == np.prod(wanted):
        return f"{shapes} It is flat: `np.append` and `np.hstack` join vectors end to end."
    if len(got) > len(wanted):
        return f"{shapes} The extra axis comes from a missing sum, or a column that met a vector."
    return shapes
