"""Finds a category's levels: " Male", "Male" and "male" are one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Collection, Hashable
from typing import Any

import numpy as np

from ..arrays import Array, Rows
from ..encoding import Input


def spelling(cell: Any) -> str:
    """A cell as text, without spare spaces. 4.0 is "4" and TRUE is "True", whoever read them."""
    text = " ".join(str(cell).split())
    if text.lower() in ("true", "false"):
        return text.capitalize()
    return text.removesuffix(".0") if isinstance(cell, float | np.floating) else text


def level_key(text: str) -> str:
    """The same for every spelling of a level."""
    return unicodedata.normalize("NFKC", text).casefold()


def find_levels(
    name: Hashable, distinct: Collection[Any], codes: Rows, is_level: Callable[[str], bool] = bool
) -> tuple[Input, Array]:
    """The sorted levels, each in its commonest spelling, and every row's position among them.

    Row i holds `distinct[codes[i]]`. A code of −1, or a cell that is no level, gives nan.
    """
    texts, counts, cells = list(map(spelling, distinct)), Counter[str](), dict[str, list[Any]]()
    for text, count in zip(texts, np.bincount(codes + 1)[1:].tolist(), strict=True):
        counts[text] += count
    commonest_last = sorted(counts, key=lambda text: (counts[text], text))
    levels = {level_key(text): text for text in commonest_last if is_level(text)}
    place = {key: i for i, key in enumerate(sorted(levels, key=_in_order))}
    positions = np.array([*(place.get(level_key(text), np.nan) for text in texts), np.nan], float)
    for cell, text in zip(distinct, texts, strict=True):
        cells.setdefault(levels.get(level_key(text), ""), []).append(cell)
    return Input(name, tuple(levels[key] for key in place), cells=cells), positions[codes]


def _in_order(level: str) -> tuple[float, str]:
    """Alphabetical, except that levels which are numbers go by size: 4, 6, 12."""
    return float(level) if re.fullmatch(r"-?\d+(\.\d+)?", level) else np.inf, level
