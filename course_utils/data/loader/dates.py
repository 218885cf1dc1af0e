"""Reads dates as decimal years, and decides whether the day or the month comes first."""

import re
import warnings
from itertools import pairwise
from typing import Any

import numpy as np

from .cells import MONTH
from .column import Reading

_SHORT_YEAR = rf"(?i)^(\D*\d\d?[-/. ]+\w+[-/., ]+|\D+\d\d?,? |{MONTH}-)(\d\d)(?![\d:/-])"
_DAY_AND_MONTH = r"^(\d\d?)[-/.](\d\d?)[-/.](\d{4})"
_REWRITES: dict[str, Any] = {
    _SHORT_YEAR: lambda m: m[1] + ("20" if m[2] < "50" else "19") + m[2],
    r"(?i)^(?=.*(\d{4})).*q(\d).*": lambda m: f"{m[1]}-{3 * int(m[2]) - 2:02}",
    r"(?i)^(?=.*(\d{4}))(?:\d{4}m)?(\d\d?)(?:[-/]\d{4})?$": r"\1-\2",
}


def read_dates(reading: Reading, shapes: list[str], dayfirst: bool | None) -> None:
    """The cells of these shapes. Each distinct one is put year first, then parsed by pandas."""
    import pandas as pd

    rows = reading.having(shapes)
    codes, cells = pd.factorize(np.where(rows, reading.text, reading.text[rows.argmax()]))
    cells, shapes = pd.Series(list(map(str.strip, cells)), dtype=object), [*map(str.strip, shapes)]
    if any(re.match(_SHORT_YEAR, shape) for shape in shapes):
        reading.note("two-digit years were put in 1950 to 2049.")
        months = [
            m[1] for cell in cells[:20] if (m := re.fullmatch(r"(\D+)-([0-2]\d|3[01])", cell))
        ]
        if len(months) > 2 and 2 * sum(a == b for a, b in pairwise(months)) > len(months):
            reading.refuse(rows, "can be a month and a day, or a year. Write the year in full.")
    for old, new in _REWRITES.items():
        if any(re.match(old, shape) for shape in shapes):
            cells = cells.str.replace(old, new, regex=True)
    if any(re.match(r"\d\d?[-/.]\d\d?[-/.]", shape) for shape in shapes):
        a, b, _ = cells.str.extract(_DAY_AND_MONTH).fillna(1).to_numpy(int).T
        if dayfirst is None and max(a.max(), b.max()) <= 12:
            problem = "can have the day or the month first. Pass dayfirst=True or dayfirst=False."
            reading.refuse((a != b)[codes] & rows, problem)
        else:
            reading.dayfirst = bool(a.max() > 12 if dayfirst is None else dayfirst)
        order = r"\3-\2-\1" if reading.dayfirst else r"\3-\1-\2"
        cells = cells.str.replace(_DAY_AND_MONTH, order, regex=True)
    dates = np.full(len(cells), np.datetime64("NaT", "us"))
    for style in ("ISO8601", None, "mixed"):  # fastest first
        with warnings.catch_warnings(action="ignore"):  # that a format could not be inferred
            parsed = pd.to_datetime(cells, format=style, errors="coerce", utc=True, cache=False)
        dates[cells.index], cells = parsed.dt.tz_localize(None), cells[parsed.isna()]
        # Left to itself, pandas would swap day and month to rescue a month above 12.
        if (cells := cells[~cells.str.match(r"\d{4}[-/.](?:1[3-9]|[2-9]\d)")]).empty:
            break
    problem = "is not a date, or not in the order of the others. Write it as year-month-day."
    reading.refuse(np.isnat(dates)[codes] & rows, problem)
    reading.values[rows] = reading.years(dates)[codes[rows]]


def digit_dates(reading: Reading, values: np.ndarray) -> np.ndarray:
    """19580329 and 195803 are dates if every cell is one, and the name or a new year agrees."""
    import pandas as pd

    low, high = np.fmin.reduce(values), np.fmax.reduce(values)
    if re.search("dat[eu]|day", reading.name.lower()) and 1e4 < low <= high < 8e4:
        reading.note(f"{low:g} looks like Excel's count of days. For years, format it as a date.")
    if not (1.8e5 < low <= high < 2.2e5 or 1.8e7 < low <= high < 2.2e7):
        return values
    distinct, codes = np.unique(np.nan_to_num(values, nan=low), return_inverse=True)
    text = [f"{digits:.10g}01"[:8] if digits % 1 == 0 else "" for digits in distinct]
    dates = pd.to_datetime(text, format="%Y%m%d", errors="coerce")
    named = re.search("dat[eu]|day|time|month|period|yy", reading.name.lower())
    enough = 3 if dates.year.nunique() > 1 else 10 if low > 1e7 else np.inf
    if dates.hasnans or not (named or len(dates) >= enough):
        return values
    return np.where(np.isnan(values), np.nan, reading.years(dates)[codes])
