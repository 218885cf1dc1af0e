"""Which products of the inputs are features, in what order, and how many there may be."""

import itertools
import math
from functools import lru_cache

import numpy as np

from ...arrays import Array, Rows, as_count
from ...encoding import Encoding

MAX_DEGREE = 200
MAX_FEATURES = 5_000
MAX_CELLS = 250_000_000  # rows times features: 2 GB

Term = tuple[int, ...]  # the inputs that a feature multiplies
Pairs = frozenset[tuple[int, int]]  # of inputs that no feature multiplies together
NO_PAIRS: Pairs = frozenset()


def as_degree(degree: int, x: Array, encoding: Encoding | None = None) -> tuple[int, Pairs]:
    """A degree whose features are within the limits, and the pairs of inputs that they leave out.

    None are left out without an `encoding`, or where it has a lone input with no name.
    """
    degree, (n, d) = as_count(degree, "degree", 0, MAX_DEGREE), x.shape
    idle = idle_pairs(x) if degree > 1 and encoding and (encoding.inputs or d > 1) else NO_PAIRS
    q = len(terms(d, degree, idle)) if idle else math.comb(d + degree, degree)
    if q > MAX_FEATURES:
        raise ValueError(
            f"{d} inputs at degree {degree} make {'at least ' * bool(idle)}{q:,} features, and the "
            f"limit is {MAX_FEATURES:,}. Lower the degree or use fewer inputs."
        )
    if n * q > MAX_CELLS:
        raise ValueError(
            f"{n:,} rows of {q:,} features make {n * q:,} numbers, and the limit is "
            f"{MAX_CELLS:,}. Lower the degree or use fewer rows."
        )
    return degree, idle


def idle_pairs(x: Array) -> Pairs:
    """Among columns of 0 and 1, a square repeats its column, and two levels multiply to 0."""
    binary = np.arange(x.shape[1])
    for rows in (x[:9], x):  # a few rows rule out most columns
        binary = binary[np.isin(rows[:, binary], (0, 1)).all(axis=0)]
    together = x[:, binary].T @ x[:, binary]
    np.fill_diagonal(together, 0)
    return frozenset(map(tuple, binary[np.argwhere(np.triu(together == 0))].tolist()))


@lru_cache(maxsize=64)
def terms(d: int, degree: int, idle: Pairs) -> list[Term]:
    """(), (0,), (1,), (0, 0), (0, 1), (1, 1), … It stops soon after the limit on features."""
    found: list[Term] = [()]
    for term in found:  # each term adds its own products to the end of the list
        if len(term) == degree or len(found) > MAX_FEATURES:
            break
        later = range(max(term, default=0), d)
        found += [(*term, j) for j in later if idle.isdisjoint((i, j) for i in set(term))]
    return found


@lru_cache(maxsize=64)
def recipe(d: int, degree: int, idle: Pairs) -> list[Rows]:
    """Each feature is an earlier one times an input. For a few features at a time, four rows:
    their columns, the earlier columns, the inputs, and the powers that those inputs reach.
    """
    place = {term: i for i, term in enumerate(terms(d, degree, idle))}
    groups = itertools.groupby(list(place)[1:], lambda term: (len(term), place[term] // 256))
    return [
        np.array([(place[t], place[t[:-1]], t[-1], t.count(t[-1])) for t in group]).T
        for _, group in groups
    ]


@lru_cache(maxsize=16)
def chains(d: int, degree: int, idle: Pairs) -> list[tuple[int, list[int]]]:
    """For each input j in turn, the runs of features that differ only in its power."""
    runs: dict[tuple[int, Term], list[int]] = {}
    place = {term: i for i, term in enumerate(terms(d, degree, idle))}
    for term, i in place.items():
        for j in set(term):
            rest = tuple(k for k in term if k != j)
            runs.setdefault((j, rest), [place[rest]]).append(i)
    return [(j, run) for (j, _), run in sorted(runs.items())]
