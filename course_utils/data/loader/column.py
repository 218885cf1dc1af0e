"""One column of a table while it is read: its cells, their shapes, and what there is to say."""

from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np

from .cells import kind, shapes


class Reading:
    """`values` starts with the cells that are numbers already. `counts` has the others' shapes."""

    def __init__(self, column: Any) -> None:
        import pandas as pd

        self.name, self.notes = str(column.name), list[str]()
        self.holds_dates = False
        self.problems: list[tuple[np.ndarray, str]] = []  # these wait: their rows may be left out
        self.counts, self._shapes, self._codes = Counter[str](), list[str](), np.array(-1)
        if column.dtype.kind in "biuf":
            self.values = column.to_numpy(float, na_value=np.nan)
            return
        self.text, self.values = column.to_numpy(object, copy=True), np.full(len(column), np.nan)
        typed = np.ones(len(column), dtype=bool)
        if pd.api.types.infer_dtype(self.text, skipna=False) != "string":
            types = {t: not issubclass(t, Real | Decimal) for t in set(map(type, self.text))}
            typed = np.fromiter(map(types.get, map(type, self.text)), dtype=bool)
            self.values[~typed] = self.text[~typed]
            self.text[typed] = [str(cell) for cell in self.text[typed]]
        self._codes = np.full(len(column), -1)
        self._codes[typed], self._shapes = pd.factorize(np.array(shapes(self.text[typed]), object))
        found = zip(self._shapes, np.bincount(self._codes[typed]), strict=True)
        self.counts.update({shape: count for shape, count in found if kind(shape) != "-"})

    def having(self, wanted: Iterable[str]) -> np.ndarray:
        """A mask of the rows whose cell has one of these shapes."""
        return np.array([*map(set(wanted).__contains__, self._shapes), False])[self._codes]

    def note(self, text: str) -> None:
        self.notes.append(f"In {self.name!r}, {text}")

    def refuse(self, rows: np.ndarray, problem: str) -> None:
        self.problems.append((rows, problem))
