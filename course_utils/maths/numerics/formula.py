"""Writes a polynomial as text that gives the same curve when it is typed back in."""

import itertools
import keyword
from collections.abc import Sequence
from typing import Any

import numpy as np

from ...arrays import Array
from ...encoding import Encoding
from ..features import polynomial_features
from ..scaling import Scaler
from .basis import Basis, convert

ACCURACY = 1e-6  # of the curve's range over the data


def write_formula(basis: Basis, weights: Array, x: Array, names: str | Sequence[str]) -> str:
    """Uses powers of x if they are accurate, else of x − centre, else the basis as it stands."""
    scaler, (d, degree) = Scaler.fit(x), basis.roots.shape
    names = [names] if isinstance(names, str) else list(names)
    if len(names) != d:
        raise ValueError(f"names has {len(names)} entries, but the model has {d} input(s).")
    if weights.ndim > 1:
        raise ValueError("This model has several targets. Fit one column of y for a formula.")
    decimals = -np.floor(np.log10(scaler.std)).astype(int)
    middle = np.array([round(float(m), int(k)) for m, k in zip(scaler.mean, decimals, strict=True)])
    x = x[np.concatenate([np.arange(0, len(x), len(x) // 1000 + 1), x.argmin(0), x.argmax(0)])]
    columns = polynomial_features(x, degree, basis=basis)
    curve = columns @ weights
    allowed = ACCURACY * np.ptp(curve) + 1e-13 * np.abs(curve).max()
    rounding = np.abs(columns * weights).max(axis=0) < 1e-14 * np.abs(curve).max()
    weights = np.where(rounding, 0, weights)
    for centre in (np.zeros(d), middle):
        if degree * np.log10(np.abs(x - centre).max() + 1) > 140:
            continue  # these powers would overflow
        powers = basis.about(centre)
        features = polynomial_features(x, degree, basis=powers)
        with np.errstate(all="ignore"):
            exact = convert(weights, basis, powers)
            exact[np.abs(features * exact).max(axis=0) < allowed * 1e-6] = 0
            for digits in range(6, 15):
                rounded = np.array([float(f"{c:.{digits}g}") for c in exact])
                if np.abs(features @ rounded - curve).max() <= allowed:
                    return _sum_of_terms(powers, rounded, names)
    return _sum_of_terms(basis, weights, names)


def names_as_code(encoding: Encoding) -> list[str]:
    """The encoded inputs as `DataFrame.eval` reads them: (sex == 'M'), `bill length`."""
    names = []
    for column in encoding.inputs:
        name = str(column.name)
        name = name if name.isidentifier() and not keyword.iskeyword(name) else f"`{name}`"
        indicators = [_indicator(name, column.cells[level]) for level in column.levels[1:]]
        names += indicators if column.levels else [name]
    return names or encoding.labels


def _indicator(name: str, cells: list[Any]) -> str:
    """True for every way in which the table wrote one level."""
    plain = [cell.item() if isinstance(cell, np.generic) else cell for cell in cells]
    tests = [f"({name} == {c if isinstance(c, int | float) else str(c)!r})" for c in plain]
    return tests[0] if len(tests) == 1 else f"({' | '.join(tests)})"


def _sum_of_terms(basis: Basis, weights: Array, names: list[str]) -> str:
    parts: list[str] = []
    for weight, term in zip(weights, basis.terms, strict=True):
        factors = [
            _factor(names[j], basis.roots[j, k], basis.scales[j, k])
            for j in sorted(set(term))
            for k in range(term.count(j))
        ]
        runs = [(factor, len(list(run))) for factor, run in itertools.groupby(factors)]
        product = "".join(f"*{factor}" + f"**{power}" * (power > 1) for factor, power in runs)
        if weight != 0:
            sign = ("- " if weight < 0 else "+ ") if parts else "-" * int(weight < 0)
            parts.append(sign + _number(abs(weight)) + product)
    return " ".join(parts) or "0"


def _factor(name: str, root: float, scale: float) -> str:
    text = f"({name} {'-' if root > 0 else '+'} {_number(abs(root))})" if root else name
    return text if scale == 1 else f"({text}/{_number(scale)})"


def _number(value: float) -> str:
    return repr(float(value)).removesuffix(".0")
