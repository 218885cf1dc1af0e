"""What the names of rows say about totals. A name is a hint: the arithmetic is elsewhere."""

import re
from collections.abc import Iterable

import numpy as np

from ...arrays import Array
from .cells import SAMPLE, kinds
from .evidence import LABEL, MEAN, TOTAL

EDGE = 12  # the most rows that a block of statistics has
NAMELESS = "a sum or a mean"  # the label of a first or last row that alone has no name
Labels = dict[int, str]  # by row


def find_labels(texts: Iterable[np.ndarray], names: np.ndarray, table: Array) -> Labels:
    """The cells that have a word such as "Total", and are too short for a sentence."""
    rows, labels = range(len(table)), Labels()
    for cells in texts:
        inside = LABEL.search("\n".join({*map(str, cells[EDGE:SAMPLE])}))
        for row in rows if inside else [*rows[:EDGE], *rows[EDGE:][-EDGE:]]:
            if LABEL.search(text := str(cells[row])) and len(text.split()) < 8:
                labels[row] = text
    for row, beside in [(0, slice(1, EDGE)), (rows[-1], slice(-EDGE, -1))]:
        nameless = kinds([names[row]]) == "-" and {*kinds(names[beside])} == {"w"}
        if nameless and np.isfinite(table[row]).all():
            labels.setdefault(row, NAMELESS)
    if len(labels) == 1 and not labels.keys() & {0, rows[-1]}:  # one Max among the students
        return {r: text for r, text in labels.items() if re.search("(?i)total|sum|mean", text)}
    return labels


def mere_categories(labels: Labels, found: np.ndarray) -> list[int]:
    """The rows whose label, such as "average", is also on a row that is no summary."""
    words = {labels[row] for row in labels if not (found[row] or "total" in labels[row].lower())}
    sure = {row for row, label in labels.items() if found[row] and label not in words}
    return [row for row, label in labels.items() if label in words and row - 1 not in sure]


def footer(labels: Labels, found: np.ndarray) -> int:
    """Where the last rows stop being examples, though we cannot work them all out.

    A pivot table's margin may be a weighted mean. And below "Mean" may come a skewness.
    """
    n, rows = len(found), np.flatnonzero(found).tolist()
    names = [labels.get(row, "").strip() for row in rows]
    if rows and rows[0] >= max(2, n - EDGE) and len(set(names)) == len(names):
        bare = LABEL.fullmatch(names[0]) and not re.search(TOTAL, names[0])
        if bare and all(len(name.split()) == 1 for name in names if re.search(MEAN, name)):
            return rows[0]
    last = labels.get(n - 1, "").strip()
    return n - (last in ("Grand Total", "All", "Overall") and [*labels.values()].count(last) == 1)
