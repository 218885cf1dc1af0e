"""Reads text as numbers, and decides what its points and commas mean."""

import re
from collections.abc import Iterable
from typing import Any

import numpy as np

from ...arrays import as_floats
from .cells import LOOKALIKES, SYMBOLS, UNIT, marks, shapes
from .column import Reading

_CHOICES = re.compile(r"(([1-9]|1\d)(,|$))*")  # a survey's "1,3" is no decimal
_NINES = [10**digits - 10.0**-decimals for digits in range(1, 11) for decimals in range(5)]
_NINES = np.round([*_NINES[5:], *np.negative(_NINES)], 4).tolist()  # 99, 99.9, -9, -999.99, …


def shown_mark(table: Iterable[Iterable[Any]]) -> str | None:
    """The decimal mark of the columns that can be read in only one way, if they agree."""
    columns = [[c for c in cells if type(c) is str and c] for cells in table]
    found, points = set[str](), any("." in "".join(cells) for cells in columns)
    for cells in columns:
        fitting = [marks(shape) for shape in set(shapes(cells)) if "1" in shape or "0" in shape]
        if all(fitting) and not (points and all(map(_CHOICES.fullmatch, cells))):
            found |= set(fitting) - {".,"}
    return found.pop() if len(found) == 1 else None


def read_numbers(reading: Reading, decimal: str | None, shown: str | None, sep: Any) -> None:
    """One decimal mark holds for the whole column. `shown` is the one that others show."""
    counts, having = reading.counts, reading.having
    mark = decimal or max(".,", key=lambda m: sum(counts[s] for s in counts if m in marks(s)))
    good = [shape for shape, _ in counts.most_common() if mark in marks(shape)]
    words = having(shape for shape in counts if not marks(shape))
    reading.refuse(words, "is not a number. Correct it, leave it empty, or choose another column.")
    reading.refuse(having(counts.keys() - good), f"does not have {mark!r} as its decimal mark.")
    doubtful = having(shape for shape in good if "," in shape or "." in shape)
    if doubtful.any() and not decimal and all(marks(shape) == ".," for shape in good):
        mark = _settled_mark(reading, doubtful, "," not in "".join(good), shown, sep)
    if good:
        text = "\0".join(reading.text[having(good)].tolist())
        for unit in _units(reading, good):
            text = text.replace(unit, "")
        plain = {old: re.sub(r"[^\deE+(-]", "", old.translate(LOOKALIKES)) for old in "".join(good)}
        plain |= {old: "." for old in plain if old.translate(LOOKALIKES) == mark} | {"(": "-"}
        plain |= {old: str(int(old)) for old in plain if old.isdecimal()}  # of any script
        for old in sorted(plain, key=plain.__getitem__):  # thousands' points go, then commas turn
            text = text.replace(old, plain[old])
        reading.values[having(good)] = np.fromstring(text.replace("\0", " "), sep=" ")


def _settled_mark(reading: Reading, rows: np.ndarray, points: bool, shown: Any, sep: Any) -> str:
    """1,234 reads both ways. Other columns decide, or else a currency sign or the separator."""
    cell = reading.text[rows.argmax()].strip()
    if shown and shown not in cell:
        reading.note(f"{cell!r} was read as thousands. If not, pass decimal=.")
    elif not shown and (sep == ";" or not (points or re.match(r"[-(]?[$£¥₹€]", cell))):
        reading.refuse(rows, "can be a decimal or thousands. Pass decimal='.' or decimal=','.")
    elif not shown and points and sep != ",":
        reading.note(f"{cell!r} was read as a decimal. If it is thousands, pass decimal=','.")
    return shown or "."


def _units(reading: Reading, good: list[str]) -> list[str]:
    """What follows the numbers. A column has one unit or currency, or is all in percent."""
    units = {shape: "".join(UNIT.findall(shape.strip())).strip() for shape in good}
    signs = {shape: sign for shape in good for sign in SYMBOLS if sign in shape}
    usual = next(iter(signs.values()), "")
    odd = [s for s in good if units[s] != units[good[0]] or signs.get(s, usual.strip("%")) != usual]
    rows = reading.having(odd) | (np.isfinite(reading.values) & (usual == "%"))
    reading.refuse(rows, "differs in its unit from other cells. Use one unit in a column.")
    if usual == "%":
        reading.note("percentages were read as written: 12% is 12.")
    return sorted(set(units.values()) - {""}, key=len, reverse=True)


def without_codes(reading: Reading, values: np.ndarray, missing: Any) -> np.ndarray:
    """The values, with nan for the numbers that stand for no value."""
    for code in _nines(values) if missing is None else as_floats(missing, "missing").flat:
        if (coded := np.isclose(values, code, rtol=1e-7, atol=0)).any():
            reading.note(f"{code:.10g} was taken as missing; missing=[] keeps every number.")
            values = np.where(coded, np.nan, values)
    return values


def _nines(values: np.ndarray) -> list[float]:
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
