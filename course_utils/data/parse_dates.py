"""Reads a column of text as dates, and decides whether the day or the month comes first."""

import re
import warnings

import numpy as np
import pandas as pd

from ..arrays import Array
from .cells import DATE
from .dates import decimal_years
from .table_column import SAMPLE, TableColumn, matches

_DAY_AND_MONTH = re.compile(r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})")
_SHORT_YEAR = re.compile(r"^(\D*\d\d?[-/. ]+\w+[-/., ]+|\D+\d\d?,? )(\d\d)(?![\d:])")
_EIGHT_DIGITS = r"(?:1[89]|2[01])\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"


def holds_dates(source: TableColumn, cells: pd.Series) -> bool:
    """Whether most cells are dates. 19580329 is one if its column's name or cells bear it out."""
    sample = cells.iloc[:SAMPLE]
    if sample.str.fullmatch(_EIGHT_DIGITS).all():
        return sample.nunique() >= 10 or bool(re.search("dat[eu]|day|time", source.name.lower()))
    return bool(matches(sample, DATE).mean() >= 0.5)


def read_dates(source: TableColumn, typed: pd.Series) -> Array:
    """The cells as decimal years."""
    problem = "is not a date, or not in the order of the others. Write it as year-month-day."
    known = re.compile(f"{DATE.pattern}|{_EIGHT_DIGITS}", DATE.flags)
    codes = pd.factorize(typed)[0]
    distinct = typed.iloc[np.unique(codes, return_index=True)[1]]
    source.refuse(distinct[~matches(distinct, known)], problem)
    cells = _year_first(source, _full_years(source, distinct))
    # Left to itself, pandas would swap day and month to rescue a month above 12.
    source.refuse(cells[cells.str.match(r"\d{4}[-/.](?:1[3-9]|[2-9]\d)")], problem)
    with warnings.catch_warnings(action="ignore"):  # that a format could not be inferred
        dates = np.full(len(cells), np.datetime64("NaT", "us"))
        for style in ("ISO8601", None, "mixed"):  # fastest first
            left = np.isnat(dates)
            parsed = pd.to_datetime(cells[left], format=style, errors="coerce", utc=True)
            dates[left] = parsed.dt.tz_localize(None).to_numpy()
    source.refuse(distinct[np.isnat(dates)], problem)
    return as_years(source, pd.Series(dates))[codes]


def _full_years(source: TableColumn, cells: pd.Series) -> pd.Series:
    def in_full(match: re.Match[str]) -> str:
        return match[1] + ("20" if match[2] < "50" else "19") + match[2]

    full = cells.str.replace(_SHORT_YEAR, in_full, regex=True)
    if (full != cells).any():
        typed, read = cells[full != cells].iloc[0], full[full != cells].iloc[0]
        source.note(f"two-digit years were put in 1950 to 2049: {typed!r} is {read!r}.")
    return full


def _year_first(source: TableColumn, cells: pd.Series) -> pd.Series:
    """Rewrites 01/02/2024 as 2024-02-01 or 2024-01-02, in one order for the whole column."""
    found = [_DAY_AND_MONTH.match(cell) for cell in cells.tolist()]
    pairs = {(int(a), int(b)) for a, b in {match.group(1, 2) for match in found if match}}
    if not pairs:
        return cells
    dayfirst = source.dayfirst
    if dayfirst is None:
        days_first, days_second = (any(pair[j] > 12 for pair in pairs) for j in (0, 1))
        doubtful = cells[[m is not None and int(m[1]) != int(m[2]) for m in found]]
        if not (days_first or days_second):
            source.refuse(
                doubtful,
                "can have the day or the month first. Pass dayfirst=True or dayfirst=False.",
            )
        dayfirst = days_first
    month, day = (2, 1) if dayfirst else (1, 2)
    rewritten = [
        f"{match[3]}-{match[month]:0>2}-{match[day]:0>2}{cell[match.end() :]}" if match else cell
        for cell, match in zip(cells.tolist(), found, strict=True)
    ]
    return pd.Series(rewritten, cells.index, object)


def as_years(source: TableColumn, dates: pd.Series) -> Array:
    source.note("dates were read as decimal years.")
    return decimal_years(pd.to_datetime(dates, utc=True).dt.tz_localize(None).to_numpy())
