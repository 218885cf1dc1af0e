"""Reads a column of text as numbers, and decides what its points and commas mean."""

import numpy as np
import pandas as pd

from ..arrays import Array
from .cells import NUMBER, SPACERS, SYMBOLS, UNIT, bare
from .table_column import SAMPLE, TableColumn, matches, texts


def read_numbers(source: TableColumn, typed: pd.Series) -> Array:
    """The cells as floats. One decimal mark holds for the whole column."""
    cells, mark = typed, source.decimal or _likely_mark(typed)
    if not matches(cells, NUMBER[mark]).all():
        cells = typed.map(bare)
        valid = {mark: matches(cells, pattern) for mark, pattern in NUMBER.items()}
        mark = source.decimal or max(valid, key=lambda mark: valid[mark].sum())
        source.refuse(
            typed[~(valid["."] | valid[","])],
            "is not a number. Correct it, leave it empty, or choose another column.",
        )
        source.refuse(typed[~valid[mark]], f"is not a number with {mark!r} as its decimal mark.")
        _check_units(source, typed)
    if source.decimal is None:
        mark = _settled_mark(source, cells, mark)
    groups = SPACERS + ("," if mark == "." else ".")
    plain = "\n".join(cells.tolist()).translate(str.maketrans(mark, ".", groups))
    return np.array(plain.split("\n"), dtype=float)


def _likely_mark(cells: pd.Series) -> str:
    return max(NUMBER, key=lambda mark: matches(cells.iloc[:SAMPLE], NUMBER[mark]).sum())


def _settled_mark(source: TableColumn, cells: pd.Series, mark: str) -> str:
    """1,234 reads both ways. Another cell decides: of this column, or else of another."""
    other = "," if mark == "." else "."
    if not all(map(NUMBER[other].fullmatch, cells.tolist())):
        return mark
    doubtful = cells[["," in cell or "." in cell for cell in cells.tolist()]]
    if doubtful.empty:
        return mark
    cell, marks, sep = doubtful.iloc[0], _marks_in_table(source), source.frame.attrs.get("sep")
    points_only = not doubtful.str.contains(",").any()
    if len(marks) == 1:
        mark = marks.pop()
    elif points_only and sep != ";":
        mark = "."
        if sep != ",":
            source.note(f"{cell!r} was read as a decimal. If it is thousands, pass decimal=','.")
    else:
        source.stop(
            doubtful,
            "can be a decimal or a number of thousands. "
            "Pass decimal='.' or decimal=',' to name the file's decimal mark.",
        )
    if mark not in cell:
        source.note(f"{cell!r} was read as thousands. If not, pass decimal=.")
    return mark


def _marks_in_table(source: TableColumn) -> set[str]:
    """The decimal marks of the columns that can be read in only one way."""
    marks = set()
    for _, column in source.frame.iloc[:SAMPLE].items():
        cells = texts(column[[isinstance(cell, str) for cell in column]]).map(bare)
        fitting = [mark for mark in NUMBER if matches(cells, NUMBER[mark]).all()]
        if len(fitting) == 1:
            marks.add(fitting[0])
    return marks


def _check_units(source: TableColumn, cells: pd.Series) -> None:
    """A column has one unit or currency, or is in percent all the way down."""
    units = pd.Series([m[0].strip() if (m := UNIT.search(c)) else "" for c in cells.tolist()])
    usual = units.mode()[0]
    problem = "differs in its unit from the other cells. Use one unit in a column."
    source.refuse(cells[(units != usual).to_numpy()], problem)
    whole = "".join(cells.tolist())
    symbols = sorted((symbol for symbol in SYMBOLS if symbol in whole), key=whole.index)
    for symbol in symbols[1:]:
        problem = f"is not in {symbols[0]}, as others are. Use one unit in a column."
        source.refuse(cells[cells.str.contains(symbol, regex=False)], problem)
    if symbols == ["%"]:
        problem = "has no % sign, and others do. Use one unit in a column."
        source.refuse(cells[~cells.str.contains("%")], problem)
        source.note("percentages were read as written: 12% is 12.")
