"""Reads one column. Its decimal mark, its unit and its order of day and month hold throughout."""

import re
from collections import Counter
from collections.abc import Iterable
from decimal import Decimal
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np

from ...arrays import Array, as_floats
from ...encoding import Input
from ..categories import find_levels
from ..dates import decimal_years
from .cells import DATE, TRUTHS, UNSAVED, as_iso, as_numbers, kind, marks, shapes, unit
from .layout import place

_DAY_AND_MONTH = re.compile(r"^\s*(\d\d?)[-/.](\d\d?)[-/.]")
_NINES = [10**digits - 10.0**-decimals for digits in range(1, 11) for decimals in range(5)]
_NINES += [97, 98, 997, 998, 9997, 9998, 777, 888, 7777, 8888, 999.25]  # and their companions
_NINES = np.round([*_NINES[5:], *np.negative(_NINES)], 4).tolist()  # 99, 99.9, -9, -999.99, …


class Reading:
    """A column's `values`, with nan for a cell that is missing or is among the `problems`.

    `how` has the options `decimal` and `dayfirst`, and the file's own `mark` and `sep`.
    """

    def __init__(self, name: str, cells: np.ndarray, how: dict[str, Any]) -> None:
        self.name, self.cells, self.how, self.notes = name, cells, how, list[str]()
        self.holds_dates, self.dayfirst = False, how.get("dayfirst")
        self.problems: list[tuple[np.ndarray, str]] = []  # these wait: their rows may be left out
        if (dtype := cells.dtype.kind) in "biufM":
            self.values = self._years(cells) if dtype == "M" else np.asarray(cells, float)
        else:
            self._read_text(self._find_shapes())
        self._refuse(np.isinf(self.values), "is not finite. Correct it, or leave it empty.")

    def examples(self, index: Any, keep: np.ndarray, missing: Any) -> tuple[Input, Array]:
        """The values in the rows to `keep`, with nan for the codes that stand for no value."""
        for rows, problem in self.problems:
            refuse(self.name, self.cells, index, rows & keep, problem)
        values = self.values if keep.all() else self.values[keep]
        for code in _nines(values) if missing is None else as_floats(missing, "missing").flat:
            if (coded := np.isclose(values, code, rtol=1e-7, atol=0)).any():
                self._note(f"{code:.10g} was taken as missing; missing=[] keeps every number.")
                values = np.where(coded, np.nan, values)
        values = self.digit_dates(values)
        return Input(self.name, (), self.holds_dates, self.dayfirst), values

    def _find_shapes(self) -> Counter[str]:
        """Takes the cells that are numbers already, and counts the shapes of the others."""
        import pandas as pd

        self.text, self.values = self.cells, np.full(len(self.cells), np.nan)
        if pd.api.types.infer_dtype(self.cells, skipna=False) != "string":
            cells = self.cells if self.cells.dtype == object else self.cells.astype(str)
            types = {t: issubclass(t, Real | Decimal) for t in set(map(type, cells))}
            ready = np.fromiter(map(types.get, map(type, cells)), dtype=bool)
            self.text, self.values[ready] = np.full(len(ready), "", object), cells[ready]
            self.text[~ready] = [str(cell) for cell in cells[~ready]]
        self._codes, self._shapes = pd.factorize(np.fromiter(shapes(self.text.tolist()), object))
        found = zip(self._shapes, np.bincount(self._codes), strict=True)
        return Counter({shape: count for shape, count in found if kind(shape) != "-"})

    def _read_text(self, counts: Counter[str]) -> None:
        problem = "has no saved value. Open the workbook in Excel and save it."
        self._refuse(self._having([UNSAVED]), problem)
        for shape in [shape for shape in counts if shape.strip().lower() in TRUTHS]:
            self.values[self._having([shape])] = TRUTHS.index(shape.strip().lower())
            del counts[shape]
        dates, numbers = list(filter(DATE.fullmatch, counts)), np.isfinite(self.values)
        if dates and 2 * sum(counts[shape] for shape in dates) >= counts.total() + numbers.sum():
            self._refuse(numbers | self._having(counts.keys() - dates), "is not a date.")
            self._read_dates(dates)
        elif counts:
            self._read_numbers(counts)

    def _read_numbers(self, counts: Counter[str]) -> None:
        votes = {mark: sum(n for s, n in counts.items() if mark in marks(s)) for mark in ".,"}
        mark = self.how.get("decimal") or max(votes, key=votes.__getitem__)
        good = [shape for shape, _ in counts.most_common() if mark in marks(shape)]
        problem = "is not a number. Correct it, leave it empty, or choose another column."
        self._refuse(self._having(shape for shape in counts if not marks(shape)), problem)
        problem = f"does not have {mark!r} as its decimal mark."
        self._refuse(self._having(counts.keys() - good), problem)
        doubtful = [shape for shape in good if "," in shape or "." in shape]
        if doubtful and not self.how.get("decimal") and {*map(marks, good)} == {".,"}:
            mark = self._settled_mark(self._having(doubtful), "," not in "".join(good))
        if good:
            self._check_units(good)
            rows = self._having(good)
            self.values[rows] = as_numbers(self.text[rows].tolist(), good, mark)

    def _settled_mark(self, rows: np.ndarray, points: bool) -> str:
        """1,234 reads both ways. Other columns decide, or else a currency sign or the separator."""
        cell, shown = self.text[rows.argmax()].strip(), self.how.get("mark")
        sep = self.how.get("sep")
        if shown and shown not in cell:
            self._note(f"{cell!r} was read as thousands. If not, pass decimal=.")
        elif not shown and (sep == ";" or not (points or re.match(r"[-(]?[$£¥₹€]", cell))):
            self._refuse(rows, "can be a decimal or thousands. Pass decimal='.' or decimal=','.")
        elif not shown and points and sep != ",":
            self._note(f"{cell!r} was read as a decimal. If it is thousands, pass decimal=','.")
        return shown or "."

    def _check_units(self, good: list[str]) -> None:
        """One unit a column, or one currency. Only a currency's sign may be left off."""
        usual = unit(good[0]) or next(filter({*"$€£¥₹%"}.__contains__, map(unit, good)), "")
        odd = self._having(s for s in good if unit(s) not in (usual, usual.strip("$€£¥₹")))
        odd |= np.isfinite(self.values) & (usual == "%")
        self._refuse(odd, "differs in its unit from other cells. Use one unit in a column.")
        if usual == "%":
            self._note("percentages were read as written: 12% is 12.")

    def _read_dates(self, forms: list[str]) -> None:
        """Each distinct cell is rewritten as year-month-day, if need be, and pandas parses it."""
        import pandas as pd

        rows = self._having(forms)
        codes, cells = pd.factorize(np.where(rows, self.text, self.text[rows.argmax()]))
        if any(map(_DAY_AND_MONTH.match, forms)):
            a, b = pd.Series(cells).str.extract(_DAY_AND_MONTH).fillna("1").to_numpy(int).T
            if self.dayfirst is None and max(a.max(), b.max()) > 12:
                self.dayfirst = bool(a.max() > 12)
            problem = "can have the day or the month first. Pass dayfirst=True or dayfirst=False."
            self._refuse((a != b)[codes] & rows & (self.dayfirst is None), problem)
        if not all(re.search(r"\d{4}", form.partition(":")[0]) for form in forms):
            self._note("two-digit years were put in 1950 to 2049.")
            months = [c[:3] for c in cells[:20] if re.fullmatch(r"\D+-([0-2]\d|3[01])\s*", c)]
            if len(months) > 2 and 2 * sum(a == b for a, b in pairwise(months)) > len(months):
                self._refuse(rows, "can be a month and a day, or a year. Write the year in full.")
        if not all(
            re.fullmatch(r"1111-[01]1-[01]1([ T][01]1:[01:.+-]+Z?)?", form) for form in forms
        ):
            cells = [as_iso(cell, self.dayfirst) for cell in cells]
        dates = pd.to_datetime(cells, format="ISO8601", errors="coerce", utc=True, cache=False)
        problem = "is not a date, or not in the order of the others. Write it as year-month-day."
        self._refuse(dates.isna()[codes] & rows, problem)
        self.values[rows] = self._years(dates.tz_localize(None))[codes[rows]]

    def digit_dates(self, values: Array) -> Array:
        """19580329 and 195803 are dates if every cell is one, and the name or a new year agrees."""
        import pandas as pd

        low, high, name = np.fmin.reduce(values), np.fmax.reduce(values), self.name.lower()
        if re.search("dat[eu]|day", name) and 1e4 < low <= high < 8e4:
            self._note(f"{low:g} looks like Excel's count of days. For years, format it as a date.")
        if 1 < low < high - 2 < 11 and np.nanmax(abs(values % 1 - 0.2)) < 0.01 and "mon" in name:
            years = (values % 1 * 1e4).round(6)  # 11.2023 is November 2023
            dates = self.digit_dates(100 * years + values // 1)
            return dates if self.holds_dates else values
        if not (1.8e5 < low <= high < 2.2e5 or 1.8e7 < low <= high < 2.2e7):
            return values
        distinct, codes = np.unique(np.nan_to_num(values, nan=low), return_inverse=True)
        text = [f"{digits:.10g}01"[:8] if digits % 1 == 0 else "" for digits in distinct]
        dates = pd.to_datetime(text, format="%Y%m%d", errors="coerce")
        enough = len(dates) >= (3 if dates.year.nunique() > 1 else 10 if low > 1e7 else np.inf)
        if dates.hasnans or not (enough or re.search("dat[eu]|day|time|month|period|yy", name)):
            return values
        return np.where(np.isnan(values), np.nan, self._years(dates)[codes])

    def _having(self, wanted: Iterable[str]) -> np.ndarray:
        """A mask of the rows whose cell has one of these shapes."""
        return np.array([*map(set(wanted).__contains__, self._shapes)])[self._codes]

    def _years(self, dates: Any) -> Array:
        self.holds_dates = True
        self._note("dates were read as decimal years.")
        return decimal_years(dates)

    def _note(self, text: str) -> None:
        self.notes.append(f"In {self.name!r}, {text}")

    def _refuse(self, rows: np.ndarray, problem: str) -> None:
        if rows.any():
            self.problems.append((rows, problem))


def refuse(name: Any, cells: Any, index: Any, rows: np.ndarray, problem: str) -> None:
    """Stops at the first of `rows`, if there is one, and shows its cell."""
    for row in np.flatnonzero(rows)[:1]:
        cell = str(cells[row]).strip()[:80]
        raise ValueError(f"{place(index, row)}, column {name!r}: {cell!r} {problem}")


def _nines(values: Array) -> list[float]:
    """The runs of nines that lie far outside the other values."""
    ends = {round(np.fmin.reduce(values), 4), round(np.fmax.reduce(values), 4)}
    runs = np.isin(values.round(4), _NINES) if ends.intersection(_NINES) else None
    if runs is None or not len(others := values[~runs & np.isfinite(values)]):
        return []
    low, high, codes = others.min(), others.max(), np.unique(values[runs])
    far = np.maximum(low - codes, codes - high) > np.where(abs(codes) > 100, 3, 8) * (high - low)
    apart = (abs(codes) > 2 * max(-low, high)) | (codes * low <= 0)
    plausible = (codes > 0) & (low == high or np.mean(others // 1 % 10 == 9) > 0.5)  # 19, 49, 999
    plausible |= (codes > 0) & (codes < 100) & (len(others) < 4)
    only_negative = (codes <= -99) & (low >= 0 and len(others) >= 5)
    return list(codes[(far & apart & ~plausible) | only_negative])


def read_levels(name: Any, column: Any) -> tuple[Input, Array]:
    """A column as a category. "None" is often a level, as of a treatment. So is − beside +."""
    import pandas as pd

    codes, distinct = pd.factorize(column)
    signs = any(str(cell).strip() == "+" for cell in distinct[:9])
    levels = {"none", "-"} if signs else {"none"}
    return find_levels(name, distinct, codes, lambda c: kind(c) != "-" or c.lower() in levels)
