"""One column of a user's table, with the means to point at a cell of it."""

import re
from dataclasses import dataclass, field
from typing import NoReturn

import numpy as np
import pandas as pd

from .cells import MISSING

SAMPLE = 1000  # cells that decide what a column holds


@dataclass
class TableColumn:
    """The column at `position`, the options for reading it, and notes on how it was read."""

    frame: pd.DataFrame
    position: int
    decimal: str | None = None
    dayfirst: bool | None = None
    notes: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.name = str(self.frame.columns[self.position])
        self.column = self.frame.iloc[:, self.position].reset_index(drop=True)

    def note(self, text: str) -> None:
        self.notes.append(f"In {self.name!r}, {text}")

    def refuse(self, cells: pd.Series, problem: str) -> None:
        if len(cells):
            self.stop(cells, problem)

    def stop(self, cells: pd.Series, problem: str) -> NoReturn:
        """Names the first of `cells` by its line in the file, or its row in a DataFrame."""
        row = cells.index[0]
        place = "Line" if self.frame.index.name == "line" else "Row"
        cell = str(self.column[row]).strip()[:80]
        raise ValueError(
            f"{place} {self.frame.index[row]}, column {self.name!r}: {cell!r} {problem}"
        )


def texts(column: pd.Series) -> pd.Series:
    """The cells that are not missing, as text without spaces round it."""
    present = column.dropna()
    cells = pd.Series([str(cell).strip() for cell in present.tolist()], present.index, object)
    return cells[np.array([cell.lower() not in MISSING for cell in cells.tolist()], dtype=bool)]


def matches(cells: pd.Series, pattern: re.Pattern[str]) -> np.ndarray:
    return np.array([pattern.fullmatch(cell) is not None for cell in cells.tolist()], dtype=bool)
