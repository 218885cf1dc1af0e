"""One column of a table while it is read: its cells, their shapes, and what there is to say."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from ...encoding import Input
from ..categories import find_levels
from ..dates import decimal_years
from .cells import kind, shapes


class Reading:
    """`values` starts with the cells that are numbers already. `counts` has the others' shapes."""

    def __init__(self, name: str, cells: np.ndarray) -> None:
        import pandas as pd

        self.name, self.notes, self.holds_dates = name, list[str](), False
        self.dayfirst: bool | None = None
        self.problems: list[tuple[np.ndarray, str]] = []  # these wait: their rows may be left out
        self.counts, self._shapes, self._codes = Counter[str](), list[str](), np.array(-1)
        if cells.dtype.kind in "biufM":
            self.values = self.years(cells) if cells.dtype.kind == "M" else np.asarray(cells, float)
            return
        self.text, self.values = cells, np.full(len(cells), np.nan)
        typed: Any = slice(None)  # the cells that are not numbers already
        if pd.api.types.infer_dtype(cells, skipna=False) != "string":
            self.text = (cells if cells.dtype == object else cells.astype(str)).astype(object)
            types = {t: not issubclass(t, Real | Decimal) for t in set(map(type, self.text))}
            typed = np.fromiter(map(types.get, map(type, self.text)), dtype=bool)
            self.values[~typed] = self.text[~typed]
            self.text[typed] = [str(cell) for cell in self.text[typed]]
        self._codes, each = np.full(len(cells), -1), shapes(self.text[typed].tolist())
        self._codes[typed], self._shapes = pd.factorize(np.fromiter(each, object, len(each)))
        found = zip(self._shapes, np.bincount(self._codes[typed]), strict=True)
        self.counts.update({shape: count for shape, count in found if kind(shape) != "-"})

    def having(self, wanted: Iterable[str]) -> np.ndarray:
        """A mask of the rows whose cell has one of these shapes."""
        return np.array([*map(set(wanted).__contains__, self._shapes), False])[self._codes]

    def years(self, dates: Any) -> np.ndarray:
        self.holds_dates = True
        self.note("dates were read as decimal years.")
        return decimal_years(dates)

    def note(self, text: str) -> None:
        self.notes.append(f"In {self.name!r}, {text}")

    def refuse(self, rows: np.ndarray, problem: str) -> None:
        if rows.any():
            self.problems.append((rows, problem))


def read_levels(name: Any, column: Any) -> tuple[Input, np.ndarray]:
    """A column as a category. "None" is often a level, as of a treatment, and so no gap."""
    import pandas as pd

    codes, distinct = pd.factorize(column)
    return find_levels(name, distinct, codes, lambda c: kind(c) != "-" or c.lower() == "none")
