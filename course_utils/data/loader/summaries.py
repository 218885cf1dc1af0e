"""Finds totals, subtotals, means and the like. Without a label, a match must be beyond chance."""

import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

import numpy as np

from ...arrays import Array
from .cells import DATE, SAMPLE, holds_values, kinds
from .evidence import LABEL, evidence, is_statistic, last_place
from .labels import EDGE, Labels, find_labels, footer, mere_categories

COLUMNS = 8  # of numbers that are searched, whichever are chosen
# Digits of evidence:
ENOUGH = 3  # one example in a thousand would match as well
EXPECTED = 1.2  # enough for a subtotal, once the table is known to have them
GAP = 2  # from an empty cell where the examples have none
BLOCK = 1.5  # from further statistics beside the sum or mean


def summary_rows(
    columns: list[np.ndarray], index: Any, read: Callable[[int], Any]
) -> tuple[np.ndarray, Labels]:
    """A mask of the rows that summarize those above or below, and the labels of all rows."""
    numeric = [j for j, cells in enumerate(columns[:SAMPLE]) if holds_values(cells)]
    undated = [j for j in numeric if not any(map(DATE.fullmatch, map(str, columns[j][:3])))]
    found = np.zeros(len(columns[0]), dtype=bool)
    if not undated:
        return found, {}
    if len(undated) > COLUMNS:  # a total may stand under only a few of them
        undated.sort(key=lambda j: kinds(columns[j][[0, -1]]).count("-"))
    table = np.array([read(j).values for j in undated[:COLUMNS]]).T
    texts = {j: cells for j, cells in enumerate(columns[:EDGE]) if cells.dtype == object}
    texts |= {-1: index.to_numpy()} if index.dtype.kind == "O" else {}
    labels = find_labels(texts.values(), columns[0], table)
    flipped = {len(table) - 1 - row: label for row, label in labels.items()}
    named, first = bool(texts.keys() - numeric), columns[:EDGE]
    down = _Search(table, first, labels, found, named)
    up = _Search(table[::-1], [cells[::-1] for cells in first], flipped, found[::-1], named)
    with warnings.catch_warnings(action="ignore"):  # about columns with nothing in them
        for search in (down, up):
            search.last_block()
        grouped = down.subtotals(0) | up.subtotals(0)
        # The grand total may be at the other end from its subtotals.
        if grouped or any(s.begins_with_total() and s.subtotals(1) for s in (up, down)):
            down.last_block(ENOUGH - 1)  # a grand total is now likely
            up.last_block(ENOUGH - 1)
    found[mere_categories(labels, found)] = False
    found[footer(labels, found) :] = True
    found[-1] |= any(LABEL.search(str(texts[j][-1])) for j in texts.keys() & numeric)
    return found, labels


@dataclass
class _Search:
    """Looks for rows that summarize those above. Once found, their numbers become nan."""

    table: Array
    columns: list[np.ndarray]
    labels: Labels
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

    def begins_with_total(self) -> bool:
        """Whether the first row has a label, or stands out as a grand total would."""
        rest = np.fmax.reduce(abs(self.table[1:SAMPLE]), initial=0)
        return 0 in self.labels or bool((abs(self.table[0]) > rest).mean() >= 0.5)

    def subtotals(self, top: int) -> bool:
        """Tries each candidate on the rows since the last summary, then on longer runs."""
        starts, ordinary = [top], set[str]()
        candidates, n = _candidates(self.table, top, self.labels), len(self.table)
        while (row := next(candidates, None)) is not None:
            label = self.labels.get(row, "")
            # Far from the end, "SE" is Sweden unless it follows a mean.
            alone = len(label) < 3 and not self.found[row - 1]
            if self.found[row] or (label and (alone or label in ordinary) and n - row > EDGE):
                continue
            for start in reversed(starts):
                if self._is_subtotal(row, self._examples(start, row), first=len(starts) == 1):
                    self._mark(row)
                    starts = [top, *(s for s in starts[-EDGE:] if top < s <= start), row + 1]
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


def _candidates(table: Array, start: int, labels: Labels) -> Iterator[int]:
    """Quickly: the labelled rows, the running sums, and the running means of short groups."""
    for done, stop in ((start, start + SAMPLE), (start + SAMPLE, len(table))):
        part, hits = table[start:stop], {row for row in labels if done <= row < stop}
        if done >= len(table):
            return
        if done > start:  # a long sum dwarfs its parts
            peaks = np.array([np.fmax.reduce(abs(values)) for values in part.T])
            part = part[:, ~(peaks < 5 * np.fmax.reduce(abs(part[:SAMPLE])))]
        sums = np.nancumsum(part, axis=0)
        hits |= {*start + np.nonzero(abs(sums / part - 2) < 1e-3)[0]}
        if done == start:
            spread = np.fmax.accumulate(part) - np.fmin.accumulate(part)
            misses = abs(part - sums / np.isfinite(part).cumsum(axis=0)) / spread
            hits |= {*start + np.flatnonzero(np.fmax.reduce(misses, axis=1) < 0.005)}
        yield from sorted(int(row) for row in hits if row >= max(start + 1, done))
