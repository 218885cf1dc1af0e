"""Finds totals, subtotals, means and the like. Without a label, a match must be beyond chance."""

import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from ...arrays import Array
from .cells import DATE, SAMPLE, holds_values, kinds
from .evidence import LABEL, MEAN, TOTAL, evidence, is_statistic, last_place

COLUMNS = 8  # of numbers that are searched, whichever are chosen
EDGE = 12  # the most rows that a block of statistics has
# Digits of evidence:
ENOUGH = 3  # one example in a thousand would match as well
EXPECTED = 1.2  # enough for a subtotal, once the table is known to have them
GAP = 2  # from an empty cell where the examples have none
BLOCK = 1.5  # from further statistics beside the sum or mean


def summary_rows(columns: list[np.ndarray], read: Callable[[int], Any]) -> np.ndarray:
    """A mask of the rows of numbers that summarize those above them, or those below."""
    numeric = [j for j, cells in enumerate(columns[:SAMPLE]) if holds_values(cells)]
    undated = [j for j in numeric if not any(map(DATE.fullmatch, map(str, columns[j][:3])))]
    found = np.zeros(len(columns[0]), dtype=bool)
    if not undated:
        return found
    if len(undated) > COLUMNS:  # a total may stand under only a few of them
        undated.sort(key=lambda j: kinds(columns[j][[0, -1]]).count("-"))
    table = np.array([read(j).values for j in undated[:COLUMNS]]).T
    texts = {j: cells for j, cells in enumerate(columns[:EDGE]) if cells.dtype == object}
    labels = {row: label for cells in texts.values() for row, label in _labels(cells)}
    for row, beside in [(0, slice(1, EDGE)), (len(table) - 1, slice(-EDGE, -1))]:
        nameless = kinds(columns[0][[row]]) == "-" and {*kinds(columns[0][beside])} == {"w"}
        if nameless and np.isfinite(table[row]).all():
            labels.setdefault(row, "all")
    flipped = {len(table) - 1 - row: label for row, label in labels.items()}
    named, first = bool(texts.keys() - numeric), columns[:EDGE]
    down = _Search(table, first, labels, found, named)
    up = _Search(table[::-1], [cells[::-1] for cells in first], flipped, found[::-1], named)
    with warnings.catch_warnings(action="ignore"):  # about columns with nothing in them
        for search in (down, up):
            search.last_block()
        for search in (down, up):
            if search.subtotals():
                search.last_block(ENOUGH - 1)  # a grand total is now likely
    found[_categories(labels, found)] = False
    found[-1] |= any(LABEL.search(str(texts[j][-1])) for j in texts.keys() & numeric)
    return found


def _labels(cells: np.ndarray) -> Iterator[tuple[int, str]]:
    """The rows whose cell has a word such as "Total", and is too short for a sentence."""
    rows = range(len(cells))
    inside = LABEL.search("\n".join({*map(str, cells[EDGE:SAMPLE])}))
    for row in rows if inside else [*rows[:EDGE], *rows[EDGE:][-EDGE:]]:
        if LABEL.search(text := str(cells[row])) and len(text.split()) < 8:
            yield row, text


def _categories(labels: dict[int, str], found: np.ndarray) -> list[int]:
    """The rows whose label, such as "average", is also on a row that is no summary."""
    words = {labels[row] for row in labels if not (found[row] or "total" in labels[row].lower())}
    sure = {row for row, label in labels.items() if found[row] and label not in words}
    return [row for row, label in labels.items() if label in words and row - 1 not in sure]


@dataclass
class _Search:
    """Looks for rows that summarize those above. Once found, their numbers become nan."""

    table: Array
    columns: list[np.ndarray]
    labels: dict[int, str]
    found: np.ndarray
    named: bool  # whether the rows have names, so that any word might be a label

    def last_block(self, needed: float = ENOUGH) -> None:
        """The last few rows, if each is a statistic of those before, and one is a sum or mean."""
        first = len(self.table)
        for stop, match in reversed(_last_matches(self.table)):
            rows = [row for row in range(stop, len(self.table)) if not self.found[row]]
            gaps = {self._has_gap(row, stop) for row in rows}
            if len(gaps) > 1 or (first < len(self.table) and gaps == {False}):
                continue  # the shortest block stands, unless gaps show that it begins earlier
            group, several = self._examples(0, stop), len(np.unique(self.table[rows], axis=0)) > 1
            digits = self._evidence(match, group, stop)
            others = [row for row in rows if row != match or digits < needed]
            likely = digits + BLOCK * (several and stop > 2) >= needed
            if likely and all(self._summarizes(row, group, stop) for row in others):
                first = stop
                if "-" not in kinds(cells[stop - 1] for cells in self.columns):
                    break
        self._mark(slice(first, None))

    def subtotals(self) -> bool:
        """Tries each candidate on the rows since the last summary, then on longer runs."""
        starts, ordinary = [0], set[str]()
        candidates, n = _candidates(self.table, 0, self.labels), len(self.table)
        while (row := next(candidates, None)) is not None:
            label = self.labels.get(row, "")
            # Far from the end, "SE" is Sweden unless it follows a mean.
            alone = not (self.found[row - 1] or re.search(f"{TOTAL}|{MEAN}", label))
            if self.found[row] or (label and (alone or label in ordinary) and n - row > EDGE):
                continue
            for start in reversed(starts):
                if self._is_subtotal(row, self._examples(start, row), first=len(starts) == 1):
                    self._mark(row)
                    starts = [0, *(s for s in starts[-EDGE:] if 0 < s <= start), row + 1]
                    candidates = _candidates(self.table, row + 1, self.labels)
                    break
            else:
                ordinary.add(label)
        return len(starts) > 1

    def _is_subtotal(self, row: int, group: Array, first: bool) -> bool:
        digits, needed = self._evidence(row, group, row), ENOUGH if first else EXPECTED
        if first and np.isfinite(digits) and not self._has_gap(row, row):
            needed += np.log10(len(self.table))  # any of the rows might have matched
        if 0.5 < digits < needed and len(group) > 1:
            digits += self._next_sum(row)
        return digits >= needed

    def _next_sum(self, row: int) -> float:
        """A subtotal is seldom alone: the evidence that the rows after this one have theirs."""
        if np.allclose(self.table[row - 1] + self.table[row], self.table[row + 1 : row + 2]):
            return 0  # in 1, 1, 2, 3, 5 every row is a sum
        for later in islice(_candidates(self.table, row + 1, {}), 3):
            group = self._examples(row + 1, later)
            if len(group) > 1 and (digits := self._evidence(later, group, later)) > 0:
                return digits + 2 + self.named
        return 0

    def _evidence(self, row: int, group: Array, stop: int) -> float:
        if not len(group):
            return -np.inf
        digits = evidence(self.table[row], group, self.labels.get(row, ""), self.named)
        return digits + GAP * (np.isfinite(digits) and self._has_gap(row, stop))

    def _summarizes(self, row: int, group: Array, stop: int) -> bool:
        plain = is_statistic(self.table[row], group, self.labels.get(row, ""))
        return plain or self._evidence(row, group, stop) >= ENOUGH

    def _has_gap(self, row: int, stop: int) -> bool:
        """Whether the row lacks a cell that the examples just before `stop` all have."""
        near = [i for i in range(max(0, stop - 4 * EDGE), stop) if not self.found[i]]
        return any(kinds([c[row]]) == "-" and "-" not in kinds(c[near]) for c in self.columns)

    def _examples(self, start: int, stop: int) -> Array:
        return self.table[start:stop].T.compress(~self.found[start:stop], axis=1).T

    def _mark(self, rows: int | slice) -> None:
        self.found[rows], self.table[rows] = True, np.nan


def _last_matches(table: Array) -> list[list[int]]:
    """Quickly: each (stop, row) such that one of the last rows is the sum or mean of [:stop]."""
    body, tail = table[:-EDGE], table[-EDGE:]
    known, steps = np.isfinite(body), last_place(tail)
    sums = (body.sum(axis=0, where=known) + np.nancumsum(tail, axis=0))[:, None]
    means = sums / (known.sum(axis=0) + np.isfinite(tail).cumsum(axis=0))[:, None]
    misses = abs(tail - sums) > 2e-3 * abs(tail)  # [i, j, :]: row j against the rows up to i
    large = np.isfinite(tail) & (abs(tail) > np.fmax.reduce(abs(body[:SAMPLE]), initial=0))
    fine = (10 * steps < np.fmax.reduce(tail) - np.fmin.reduce(tail)).any(axis=1)
    hits = (large & ~misses).any(axis=2) | ~misses.any(axis=2) & np.isfinite(tail).any(axis=1)
    hits |= fine & ~(abs(tail - means) > 0.501 * steps).any(axis=2)
    hits[0] &= len(body) > 0  # one row is no group
    return (np.argwhere(np.triu(hits, 1)) + [len(body) + 1, len(body)]).tolist()


def _candidates(table: Array, start: int, labels: dict[int, str]) -> Iterator[int]:
    """Quickly: the labelled rows, and the running sums."""
    for done, stop in ((start, start + SAMPLE), (start + SAMPLE, len(table))):
        part, hits = table[start:stop], {row for row in labels if done <= row < stop}
        if done >= len(table):
            return
        if done > start:  # a long sum dwarfs its parts
            peaks = np.array([np.fmax.reduce(abs(values)) for values in part.T])
            part = part[:, ~(peaks < 5 * np.fmax.reduce(abs(part[:SAMPLE])))]
        hits |= {*start + np.nonzero(abs(np.nancumsum(part, axis=0) / part - 2) < 1e-3)[0]}
        yield from sorted(int(row) for row in hits if row >= max(1, done))
