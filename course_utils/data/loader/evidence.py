"""Whether a row is a statistic of a group of rows, and how sure that is.

Evidence is counted in digits: how many of the row's digits would have to be chance, if it were an
example like the others. It is inf for a row that is what its label says, and −inf for no match.
"""

import re
from functools import partial
from typing import Any

import numpy as np

from ...arrays import Array

TOTAL = r"(?i:\b((sub)?totals?|sum|summe|gesamt|all|overall)\b)"
MEAN = r"(?i:\b(mean|average|avg|overall)\b|^\W*all\W*$)"
_SPREAD = r"(?im:(^\W*s\.?[de]m?|\b(st.{0,7}(dev|err)\w*|std|count))\W*$)"
_RANKS = {0: "min(imum)?", 25: "p25", 50: "median", 75: "p75", 100: "max(imum)?"}
_STATISTICS: dict[Any, str] = {  # each with the labels that can stand for it
    np.nansum: TOTAL,
    np.nanmean: MEAN,
    **{partial(f, ddof=k): _SPREAD for f in (np.nanstd, np.nanvar) for k in (1, 0)},
    **{partial(np.nanpercentile, q=q): rf"(?im:\b{name}\W*$)" for q, name in _RANKS.items()},
    lambda rows, axis: np.isfinite(rows).sum(axis): _SPREAD,
    lambda rows, axis: np.nanstd(rows, axis, ddof=1) / len(rows) ** 0.5: _SPREAD,
}
LABEL = re.compile("|".join(dict.fromkeys(_STATISTICS.values())))


def last_place(row: Array) -> Array:
    """The last decimal place that each value shows: 0.01 for 2.25."""
    scales = 10.0 ** np.arange(12)
    places = (row[..., None] != np.rint(row[..., None] * scales) / scales).sum(axis=-1)
    return np.maximum(10.0**-places, 1e-10 * abs(row))


def is_statistic(row: Array, group: Array, label: str) -> bool:
    """Whether all the row's values are one statistic: the one that its label names, if any."""
    fitting = (f for f, words in _STATISTICS.items() if not label or re.search(words, label))
    gaps = np.isnan(row)
    return not gaps.all() and any((_equal(row, group, f, label) | gaps).all() for f in fitting)


def evidence(row: Array, group: Array, label: str, named: bool) -> float:
    """That the row is the group's sum or mean. Where rows are `named`, any word may be a label."""
    if label and (is_statistic(row, group, label) or _published_total(row, group, label)):
        return np.inf
    if len(group) == 1:  # its sum is a mere repeat
        return 0 if (row == group[0]).all() else -np.inf
    varied = np.isfinite(row) & (np.nanmax(group, axis=0) > np.nanmin(group, axis=0))
    sums, means = _sums(row, group, varied, label), _equal(row, group, np.nanmean, label) & varied
    share = (sums | means).sum() / max(1, (varied | sums).sum())  # of the columns that match
    if not ((summed := bool(sums.any())) or share == 1 or re.search(MEAN, label)):
        return -np.inf
    digits = _digits(row, group, sums if summed else means, summed)
    if re.search(TOTAL if summed else MEAN, label):
        sure = digits >= 2.5 or (share > 0.5 and "average" not in label.lower())
        return np.inf if sure else -np.inf
    lone = summed and np.isfinite(row).sum() == 1 and digits > 1  # as under one column of a sheet
    if share == 1 and (sums.sum() > 1 or lone):
        return digits + (1 + 1.5 * named) * (len(group) > 2)
    return digits - 1 - 3 * (1 - share)


def _equal(row: Array, group: Array, statistic: Any, label: str = "") -> np.ndarray:
    """To within rounding. The parts of a sum may have been rounded too."""
    step = last_place(row)
    if "average" in label and len(group) < 10:  # a grade may well be the mean to one digit
        step = np.where(abs(row) < 10, np.minimum(step, 0.1), step)
    slack = np.minimum(step * len(group) ** 0.5, 1e-3 * abs(row)) * (statistic is np.nansum)
    return abs(row - statistic(group, axis=0)) <= np.maximum(0.501 * step, slack)


def _published_total(row: Array, group: Array, label: str) -> bool:
    """It may cover a few rows that are not shown, and its parts may have been rounded up."""
    excess = row / np.nansum(group, axis=0)
    return "total" in label.lower() and len(group) > 2 and all((excess > 0.97) & (excess < 1.15))


def _sums(row: Array, group: Array, varied: np.ndarray, label: str) -> np.ndarray:
    """The columns that add up, less those that ordinary data would make add up."""
    largest = np.nanmax(abs(group), axis=0)
    sums = _equal(row, group, np.nansum) & (row != 0) & ~np.isclose(abs(row), largest, 2e-3)
    if len(group) > 4:  # 1, 1, 2, 4 only doubles
        sums &= ~_equal(group[-1], group[:-1], np.nansum)
    few, signed = sums.sum() <= varied.sum() / 2, np.nanmin(group, axis=0) < 0
    doubtful = (few | signed & (sums.sum() == 1)) & (not label)  # changes add up to other changes
    return sums & (~doubtful | (abs(row) >= 2 * largest))


def _digits(row: Array, group: Array, matched: np.ndarray, summed: bool) -> float:
    """The logarithm of how many other values these columns might have held."""
    spread = group[:9999] - (0 if summed else np.nanmean(group, axis=0))
    # QR gives what each column adds to those before it: y = 2x is no further evidence.
    sizes = abs(np.diag(np.linalg.qr(np.nan_to_num(spread[:, matched]), mode="r")))
    sizes = 2.5 * sizes * len(spread) ** (0.5 if summed else -0.5)
    steps = last_place(row) * 10.0 ** sum(row % 10**k == 0 for k in range(1, 7))  # 3000 has 1 digit
    return float(np.log10(np.maximum(1, sizes / steps[matched][: len(sizes)])).sum())
