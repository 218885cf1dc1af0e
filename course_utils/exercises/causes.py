"""Mistakes that can happen in any exercise, recognised from the results alone."""

from collections.abc import Mapping, Set
from contextlib import suppress
from dataclasses import is_dataclass
from itertools import product
from typing import Any

import numpy as np

from .attempt import as_numbers, each, flat, has_length, has_parts, is_mask, same
from .exercise import Function


def _times(factor: Function) -> Function:
    return lambda right, rows: each(lambda part: part * factor(rows), right)


def _entrywise(operation: Function) -> Function:
    return lambda right, _: each(operation, right)


# What may have happened to a result. Each is given it and the first argument, which has n rows.
CHANGES: dict[str, Function] = {
    "Your result has the wrong sign.": _times(lambda _: -1),
    "Your result is half of the right one: a factor 2 is missing.": _times(lambda _: 0.5),
    "Your result is twice the right one: there is a factor 2 too many.": _times(lambda _: 2),
    "Your result is 100 times too large: a percentage for a fraction?": _times(lambda _: 100),
    "Your result is n times too large, for n rows: a sum where a mean belongs?": _times(len),
    "Your result is n times too small, for n rows. Check each division by n.":
        _times(lambda rows: 1 / len(rows)),
    "Your result is divided by n − 1, for n rows, where n belongs.":
        _times(lambda rows: len(rows) / (len(rows) - 1)),
    "Your result is the square root of the right one.": _entrywise(np.sqrt),
    "Your result is the square of the right one.": _entrywise(np.square),
    "Your result is one over the right one: a division is upside down.":
        _entrywise(lambda right: 1 / right),
    "Your result is a running total. Start the sum afresh for each entry.":
        lambda right, _: np.cumsum(right, axis=0) if np.ndim(right) else None,
    "True and False have changed places.": lambda right, _: ~right if is_mask(right) else None,
    "Your rows and columns have changed places.": lambda right, _: np.transpose(right),
    "Your result is in reverse order.": lambda right, _: right[::-1],
    "Your columns are in reverse order.": lambda right, _: right[:, ::-1],
}  # fmt: skip
LOSSES: dict[str, Function] = {
    "Your result has lost its minus signs.": _entrywise(np.abs),
    "Your result has lost its fractions. `int`, `//` and an array of whole numbers all drop them.":
        _entrywise(np.trunc),
    "Your result is rounded down to whole numbers, as `//` does.": _entrywise(np.floor),
    "The first entry is missing from your result.": lambda right, _: right[1:],
    "The last entry is missing from your result.": lambda right, _: right[:-1],
    "The first column is missing from your result.": lambda right, _: right[:, 1:],
    "The last column is missing from your result.": lambda right, _: right[:, :-1],
    "Your result stops after its first entry. Is `return` inside a loop?":
        lambda right, _: right[:1],
    "You return the first entry alone. Is `return` inside a loop?": lambda right, _: right[0],
    "You return the last entry alone. Keep every one.": lambda right, _: right[-1],
    "Your result is averaged into one number. Keep the entries apart.":
        lambda right, _: np.mean(right),
    "Your result is added up into one number. Keep the entries apart.":
        lambda right, _: np.sum(right),
    "Your result is a column, of shape (n, 1). It should be a flat vector.":
        lambda right, _: right[:, None],
}  # fmt: skip


def cause_of_kind(actual: list[Any], expected: list[Any], tolerance: float) -> str | None:
    """The results are not even the right kind of thing."""
    if any(_holds(a, ...) for a in actual):
        return "A `...` is still in your result. Replace it with your code."
    if any(a is None for a in actual):
        return "On some inputs your function returns `None`. Every branch needs a `return`."
    if any(_holds(a, None) for a in actual):
        return "Your result holds `None`, as `.append`, `print` or a missing `return` gives."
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
    return None


def _holds(value: Any, thing: Any) -> bool:
    if has_parts(value) or (has_length(value) and value.dtype == object):
        return any(_holds(part, thing) for part in value)
    return value is thing


def whole_cause(
    firsts: list[Any], actual: list[Any], expected: list[Any], tolerance: float
) -> str | None:
    """One change that turns every right result into the student's. `firsts` are first arguments."""

    def becomes(change: Function) -> bool:
        with suppress(TypeError, ValueError, IndexError, ZeroDivisionError):
            changed = map(change, expected, firsts)
            return all(same(a, c, tolerance) for a, c in zip(actual, changed, strict=True))
        return False

    got, wanted = flat(actual), flat(expected)
    if len(got) > 1 and not got.any() and not is_mask(actual[0]):
        return "Your result is zero everywhere."
    if words := next((w for w, change in (CHANGES | LOSSES).items() if becomes(change)), None):
        return words
    if all(map(has_parts, actual)):
        for i in range(min(4, *map(len, actual))):
            if same([a[i] for a in actual], expected, tolerance):
                return f"The answer is item `[{i}]` of what you return. Return that item alone."
    if all(map(has_length, actual)):
        for end, cut in {"first": slice(1, None), "last": slice(-1)}.items():
            if same([a[cut] for a in actual], expected, tolerance):
                return f"Your result has one entry too many: it is right without its {end}."
    if len(got) != len(wanted) or len(np.unique(wanted)) < 3 or same(got, wanted, tolerance):
        return None  # too few to tell a pattern from chance, or only the layout is wrong
    if any(becomes(_entrywise(lambda e, d=digits: np.round(e, d))) for digits in range(6)):
        return "Your result is rounded. Return it in full, and round only what you print."
    ratio, gap = got @ wanted / (wanted @ wanted), np.mean(got - wanted)
    if np.isfinite(ratio) and becomes(_times(lambda _: ratio)):
        return f"Your result is always {ratio:.6g} times the right one. Check your constants."
    if np.isfinite(gap) and becomes(_entrywise(lambda e: e + gap)):
        return f"Your result is always {abs(gap):.4g} too {'high' if gap > 0 else 'low'}."
    return None


def visible_cause(
    firsts: list[Any], actual: list[Any], expected: list[Any], tolerance: float
) -> str | None:
    """Something that is plainly wrong with the results, whatever else is."""
    if all(isinstance(e, tuple) for e in expected):
        return _cause_in_parts(firsts, actual, expected, tolerance)
    for a, e in zip(actual, expected, strict=True):
        got, wanted = as_numbers(a), as_numbers(e)
        if has_parts(e) and has_length(a) and len(a) != len(e):
            return f"You return {len(a)} pieces where there should be {len(e)}."
        if has_parts(e) and has_length(a):
            sizes, right_sizes = ([len(flat(piece)) for piece in pieces] for pieces in (a, e))
            if sizes != right_sizes:
                return f"Your pieces have lengths {sizes}, and should have {right_sizes}."
        if got is None or wanted is None:
            continue
        if got.shape != wanted.shape and not (wanted.ndim == 0 and got.size == 1):
            return _cause_of_shape(got.shape, wanted.shape) + _pattern(firsts, actual, expected)
        if is_mask(e) and not is_mask(a):
            return "A mask holds True and False. As an index, numbers would mean row numbers."
        if is_mask(a) and not is_mask(e):
            return "Your result holds True and False. `.astype(float)` turns them into 1 and 0."
    if np.isnan(flat(actual)).any():
        return (
            "Your result holds nan, which comes from the root or log of a negative number, "
            "from 0 / 0, or from the mean of nothing."
        )
    if np.isinf(flat(actual)).any():
        return "Your result holds inf, which comes from a division by 0, log(0) or an overflow."
    got, wanted = flat(actual), flat(expected)
    if len(got) > 3 and not (got % 1).any() and np.mean(wanted % 1 > 1e-9) > 0.7:
        return "Your results are all whole numbers. Is a division missing, or is it `//`?"
    got_sorted, right_sorted = ([np.sort(flat(v)) for v in side] for side in (actual, expected))
    if len(np.unique(flat(expected))) > 2 and same(got_sorted, right_sorted, tolerance):
        return "Your result holds the right values, but in another order."
    return None


def place_of_fault(actual: list[Any], expected: list[Any], tolerance: float) -> str | None:
    """Which values of a tuple, or columns of a table, are wrong, if the others are always right."""
    tables = all(isinstance(e, np.ndarray) and e.ndim == 2 for e in expected)
    if not tables and not all(isinstance(e, tuple) for e in expected):
        return None
    wrong: set[int] = set()
    count = 0
    for a, e in zip(actual, expected, strict=True):
        if not has_length(a) or len(a) != len(e) or (tables and as_numbers(a) is None):
            return None
        parts = list(zip(np.transpose(a), e.T, strict=False) if tables else zip(a, e, strict=True))
        wrong |= {i for i, pair in enumerate(parts) if not same(pair[0], pair[1], tolerance)}
        count = max(count, len(parts))
    if not 0 < len(wrong) < count:
        return None
    places = ", ".join(f"`[:, {i}]`" if tables else f"`[{i}]`" for i in sorted(wrong))
    return f"The slip is in {places} of your result. The rest is right."


def _cause_in_parts(
    firsts: list[Any], actual: list[Any], expected: list[Any], tolerance: float
) -> str | None:
    count = len(expected[0])
    if not all(has_length(a) and len(a) == count for a in actual):
        return f"Your function should return {count} things, with commas between them."
    parts = [[a[i] for a in actual] for i in range(count)]
    rights = [[e[i] for e in expected] for i in range(count)]
    wrong = [i for i in range(count) if not same(parts[i], rights[i], tolerance)]
    for i, j in product(wrong, wrong):
        if same(parts[i], rights[j], tolerance):
            return f"Your values are in the wrong order: number {i + 1} belongs in place {j + 1}."
    for i, find in product(wrong, (whole_cause, visible_cause)):
        if cause := find(firsts, parts[i], rights[i], tolerance):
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


def _pattern(firsts: list[Any], actual: list[Any], expected: list[Any]) -> str:
    """What the wrong shapes have in common, if every input shows it."""
    arrays = [as_numbers(value) for value in actual + expected]
    shapes = [array.shape for array in arrays if array is not None]
    if len(actual) < 3 or len(shapes) < len(arrays) or {*map(len, shapes)} not in ({1}, {2}):
        return ""
    gaps = np.subtract(shapes[: len(actual)], shapes[len(actual) :])
    things = ["entry"] if gaps.shape[1] == 1 else ["row", "column"]
    for (axis, thing), (by, word) in product(enumerate(things), [(1, "many"), (-1, "few")]):
        if (gaps[:, axis] == by).all():
            return f" It always has one {thing} too {word}."
    for axis, name in enumerate(["row", "column"]):
        sizes = [np.shape(first)[axis : axis + 1] for first in firsts]
        if shapes[: len(actual)] == sizes:
            return f" It has an entry for each {name} of the first argument."
    return ""
