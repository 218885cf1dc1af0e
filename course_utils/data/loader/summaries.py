"""Finds totals, subtotals, means and the like. Without a label, a match must be beyond chance."""

import re
import warnings
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from ...arrays import Array
from .cells import SAMPLE, kinds

EDGE = 12  # the most rows that a block of statistics has
_TOTAL = r"(?i:\b((sub)?totals?|sum|summe|gesamt|all|overall)\b)"
_MEAN = r"(?i:\b(mean|average|avg|all|overall)\b)"
_OTHER = r"(?im:^\W*(s\.?d|st.{0,7}dev\w*|std|var(iance)?|m(in|ax)(imum)?|median|count)\W*$)"
_LABEL = re.compile(f"{_TOTAL}|{_MEAN}|{_OTHER}")
_STATISTICS: dict[Any, str] = {np.nansum: _TOTAL, np.nanmean: _MEAN}
for _other in (
    *(partial(spread, ddof=k) for spread in (np.nanstd, np.nanvar) for k in (1, 0)),
    *(partial(np.nanpercentile, q=q) for q in (0, 100, 50, 25, 75)),
    lambda rows, axis: np.isfinite(rows).sum(axis),
):
    _STATISTICS[_other] = _OTHER


def summary_rows(evidence: list[Array], columns: list[Any], numeric: list[int]) -> np.ndarray:
    """A mask of the rows that summarize those above them, or those below."""
    values, labels = np.array(evidence).T, np.full(len(evidence[0]), "", dtype=object)
    texts = {j: np.asarray(c) for j, c in enumerate(columns[:EDGE]) if c.dtype.kind == "O"}
    ends = [*range(len(labels))[:EDGE], *range(len(labels))[EDGE:][-EDGE:]]
    for j, cells in texts.items():
        if j == 0 and j not in numeric and (gaps := kinds(cells[ends])).count("-") < len(ends) / 2:
            labels[ends] = ["all" if kind == "-" else "" for kind in gaps]  # a row with no name
        rows = slice(None) if _LABEL.search("\n".join(map(str, cells[EDGE:SAMPLE]))) else ends
        telling = {cell for cell in set(map(str, cells[rows])) if _LABEL.search(cell)}
        labels[rows] = [
            a if str(a) in telling else b for a, b in zip(cells[rows], labels[rows], strict=True)
        ]
    found, named = np.zeros(len(values), dtype=bool), bool(texts.keys() - numeric)
    with warnings.catch_warnings(action="ignore"):  # about columns with nothing in them
        for step in (1, -1):
            _mark_below(values[::step], labels[::step], found[::step], named)
    return found


def _mark_below(values: Array, labels: np.ndarray, found: np.ndarray, named: bool) -> None:
    starts, ordinary, candidates = [0], set[str](), _candidates(values, 0, labels)
    while (row := next(candidates, None)) is not None:
        label, rest = labels[row], values[row + 1 :]
        if found[row] or (label in ordinary and len(rest) > EDGE):  # a category called "average"
            continue
        for start in [*starts[:0:-1][:EDGE], 0]:  # its own group, or several of them
            group = values[start:row][~found[start:row]]
            digits = _surprise(values[row], group, label, named) if len(group) else 0
            closing = digits >= 3 and len(rest) < EDGE
            closing = closing and all(_is_statistic(r, values[:row][~found[:row]]) for r in rest)
            if closing or digits >= 3 + np.log10(len(values)) * (len(starts) == 1):
                found[row : None if closing else row + 1] = True
                starts = [*(s for s in starts[-EDGE:] if s <= start), row + 1]
                candidates = _candidates(values, row + 1, labels)
                break
        else:
            ordinary |= {label} - {""}


def _candidates(values: Array, start: int, labels: np.ndarray) -> Iterator[int]:
    """Quickly, the rows that are labelled, or near the sum or the mean of those from `start`."""
    done = start
    while done < len(values):
        stop = min(len(values), start + (16 * (done - start + 16) if start else len(values)))
        hits, means = labels[start:stop].astype(bool), stop == len(values)
        for column in values[start:stop].T:
            sums = np.nancumsum(column)
            mean = sums[-EDGE:] / np.isfinite(column).cumsum()[-EDGE:]
            means &= ~(abs(column[-EDGE:] - mean) > 0.05 * np.nanstd(column[:50]))
            hits |= abs(sums - 2 * column) < 1e-3 * abs(column)
        hits[-EDGE:] |= means
        yield from map(int, done + np.flatnonzero(hits[done - start :]))
        done = stop


def _step(row: Array) -> Array:
    """The last decimal place that each value shows."""
    places = sum(row != row.round(decimals) for decimals in range(12))
    return np.maximum(10.0**-places, 1e-10 * abs(row))


def _equal(row: Array, group: Array, statistic: Any) -> np.ndarray:
    """To within rounding. The parts of a sum may have been rounded too."""
    slack = np.minimum(_step(row) * len(group) ** 0.5, 1e-3 * abs(row)) * (statistic is np.nansum)
    return abs(row - statistic(group, axis=0)) <= np.maximum(0.501 * _step(row), slack)


def _is_statistic(row: Array, group: Array, label: str = "") -> bool:
    fitting = (f for f, words in _STATISTICS.items() if not label or re.search(words, label))
    return any(np.isfinite(row)) and any(
        (_equal(row, group, f) | np.isnan(row)).all() for f in fitting
    )


def _surprise(row: Array, group: Array, label: str, named: bool) -> float:
    """How many digits of this row would have to be chance, if it were an example."""
    if label and _is_statistic(row, group, label):
        return np.inf
    varied = np.nanmax(group, axis=0) > np.nanmin(group, axis=0)
    sums = _equal(row, group, np.nansum) & ~np.isclose(abs(row), np.nanmax(abs(group), 0), 2e-3)
    sums &= (len(group) < 5) | ~_equal(group[-1], group[:-1], np.nansum)  # 1, 1, 2, 4 only doubles
    means = _equal(row, group, np.nanmean) & varied
    share = (sums | means).sum() / max(1, (np.isfinite(row) & (varied | sums)).sum())
    matched = sums if sums.any() else means
    spread = group[:9999] - (0 if sums.any() else np.nanmean(group, axis=0))
    # QR gives what each column adds to those before it: y = 2x is no further evidence.
    sizes = abs(np.diag(np.linalg.qr(np.nan_to_num(spread[:, matched]), mode="r")))
    steps = (_step(row) * 10.0 ** sum(row % 10**k == 0 for k in range(1, 7)))[matched][: len(sizes)]
    sizes = 2.5 * sizes * len(spread) ** (0.5 if sums.any() else -0.5)
    digits = np.log10(np.maximum(1, sizes / steps)).sum()
    if label and re.search(_TOTAL if sums.any() else _MEAN, label):
        return np.inf if digits >= 1.5 or share > 0.5 else 0
    if share == 1 and sums.sum() > 1 and len(group) > 2:
        return digits + 1 + 1.5 * named
    return digits - 1 - 3 * (share < 0.5) if sums.any() or share == 1 else 0
