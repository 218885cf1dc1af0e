"""What a cell can be. Rules look at its shape, with each digit as 1: a column has few shapes."""

import re
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import numpy as np

SAMPLE = 200  # rows, and columns, that decide how a table is read
MISSING = {"", "?", "-", "--", "–", "—", ".", "..", "...", "na", "n/a", "n.a.", "nan", "nat"}
MISSING |= {"<na>", "null", "none", "missing", "\\n", "#n/a", "#na", "#value!", "#num!", "#ref!"}
MISSING |= {":", "***", "#null!", "#nv"}  # Eurostat, NASA, SPSS and German Excel
TRUTHS = ("false", "true")
UNSAVED = "=formula"  # stands in for one whose value is not in the workbook
_SYMBOLS = "$€£¥₹%"
_SPACERS = " '’\u00a0\u2009\u202f"  # these group thousands whatever the decimal mark is
_UNIT = re.compile(r"(?<=\d)(?:\s?°[CF]?|\s[^\W\d_]{1,3}(?:/[a-z]{1,3})?)$")  # as in 39.1 mm
_LOOKALIKES = str.maketrans("−–－＋．，０１２３４５６７８９", "---+.,0123456789")
_SHAPE = bytes.maketrans(b"0123456789\1", b"11111111110")
_GROUPED = rf"[1-9]\d{{0,2}}(?:,\d\d)*(?:[,{_SPACERS}]\d{{3}})+"
_NUMBER = re.compile(rf"[+-]?(?:(?:\d+|{_GROUPED})(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")
_CHOICES = re.compile(r"(([1-9]|1\d)(,|$))*")  # a survey's "1,3" is no decimal

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:k]: i + 1 for i, name in enumerate(_NAMES.split()) for k in range(3, 10)}
_MONTHS |= {"q1": 1, "q2": 4, "q3": 7, "q4": 10}
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}"
_DAY, _TIME = r"\d\d?(?:st|nd|rd|th|\.)?", r"(\d\d?)(:\d\d[\d:.,+\- ]{0,20})([ap]m|z|utc|gmt)?"
_ZONE = r"(?: [a-z]{2,3}t(?:[-+][\d:]+)?)?"  # EST and GMT+1 are ignored
_DATES = [
    r"\d{4}[-/m]\d\d?|\d\d?[-/]\d{4}|\d{4}[- ]?q\d|q\d[-/ ]\d{4}",
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?[/.]\d\d?[/.]\d\d",
    rf"(?:[a-z]{{3,9}},? )?(?:{_DAY}[- /]{_MONTH}\.?,?[- /]|{_MONTH}\.? {_DAY},? )(?:\d\d){{1,2}}",
    rf"\d\d{_MONTH}\d{{4}}|{_MONTH}\.?(?:[- ]\d{{4}}|-\d\d)|\d{{4}}[- ]{_MONTH}\.?",
]
DATE = re.compile(rf"^\s*({'|'.join(_DATES)})(?:,?[ T]+{_TIME}{_ZONE})?\s*$", re.IGNORECASE)


def shapes(cells: Iterable[str]) -> list[str]:
    """-20.5 has the shape -11.1. A leading zero stays, since 0,125 cannot be thousands."""
    text = "\x1f".join(["", *cells])
    for before in filter(text.__contains__, "\x1f-− $£€"):
        text = re.sub(f"[{before}]0", before + "\1", text)  # quicker than `replace`
    return text.encode(errors="replace").translate(_SHAPE).decode().split("\x1f")[1:]


@lru_cache(maxsize=4096)
def marks(shape: str) -> str:
    """The decimal marks with which a cell, such as ($5) or 5 kg, is a number: both, one or none."""
    bare = _UNIT.sub("", shape.strip().strip("='\"").translate(_LOOKALIKES)).strip(
        _SYMBOLS + _SPACERS
    )
    if negative := re.fullmatch(r"\((.+)\)|-(.+)", bare):
        bare = "-" + (negative[1] or negative[2]).strip(_SYMBOLS + _SPACERS)
    readings = {".": bare, ",": bare.translate(str.maketrans(".,", ",."))}
    return "".join(mark for mark, text in readings.items() if _NUMBER.fullmatch(text))


@lru_cache(maxsize=4096)
def kind(shape: str) -> str:
    """One letter: "-" for missing, "v" for a value (number, date, true or false), "w" for words."""
    text = shape.strip().lower()
    if text in MISSING or text.startswith("#div/"):
        return "-"
    return "v" if text in (*TRUTHS, UNSAVED) or marks(shape) or DATE.fullmatch(text) else "w"


def kinds(cells: Iterable[object]) -> str:
    return "".join(map(kind, shapes(map(str, cells))))


def rows_with(column: np.ndarray, text: str) -> list[int]:
    """The rows whose cell is text that contains `text`. Quick where there is none."""
    cells = column.tolist() if column.dtype == object else []
    with suppress(TypeError):  # not all the cells are text
        if text not in "".join(cells):
            return []
    return [row for row, cell in enumerate(cells) if isinstance(cell, str) and text in cell]


def holds_values(column: np.ndarray) -> bool:
    """Whether a column is mostly numbers or dates, judged by cells from all along it."""
    found = kinds(column[:: 1 + len(column) // 20])
    found = kinds(column) if found.count("-") > len(found) / 2 else found
    return found.count("v") >= max(1, found.count("w"))


def holds_levels(column: Any) -> bool:
    """Whether a column is a category: by its type, as mostly text, or as true and false."""
    if column.dtype.kind != "O" or column.dtype.name == "category":
        return column.dtype.kind in "bO"
    cells = np.asarray(column)
    sample = [str(cell).strip().lower() for cell in cells[:: 1 + len(cells) // SAMPLE]]
    return 2 * sum(map(sample.count, TRUTHS)) > kinds(sample).count("v") or not holds_values(cells)


def shown_mark(table: Iterable[Iterable[Any]]) -> str | None:
    """The decimal mark of the columns that can be read in only one way, if they agree."""
    columns = [[c for c in cells if type(c) is str and c] for cells in table]
    found, points = set[str](), any("." in "".join(cells) for cells in columns)
    for cells in columns:
        fitting = [marks(shape) for shape in set(shapes(cells)) if "1" in shape or "0" in shape]
        if all(fitting) and not (points and all(map(_CHOICES.fullmatch, cells))):
            found |= set(fitting) - {".,"}
    return found.pop() if len(found) == 1 else None


def unit(shape: str) -> str:
    """The unit, or else the currency or percent sign."""
    return (_UNIT.findall(shape.strip()) or re.findall(f"[{_SYMBOLS}]", shape) or [""])[0].strip()


def as_numbers(cells: list[str], forms: list[str], mark: str) -> np.ndarray:
    """Cells whose shapes, `forms`, are numbers with this decimal mark."""
    plain = {old: re.sub(r"[^\deE+(-]", "", old.translate(_LOOKALIKES)) for old in "".join(forms)}
    plain |= {old: "." for old in plain if old.translate(_LOOKALIKES) == mark} | {"(": "-"}
    plain |= {old: str(int(old)) for old in plain if old.isdecimal()}  # of any script
    plain, text = plain | {unit(form): "" for form in forms}, "\0".join(cells)
    for old in sorted(plain, key=lambda old: (plain[old], -len(old))):  # removals come first
        text = text.replace(old, plain[old])
    return np.fromstring(text.replace("\0", " "), sep=" ")


def as_iso(cell: str, dayfirst: bool | None) -> str:
    """A date as year-month-day and a 24-hour time. Its year is first if in full, or else last."""
    date, hour, rest, suffix = map(str.lower, DATE.findall(cell.translate(_LOOKALIKES))[0])
    parts = re.findall(r"q?\d+|(?<![a-z])(?!mon|tue|wed|thu|fri|sat|sun)[a-z]{3,}", date)
    year = parts.pop(0 if (ordered := date[:4].isdigit()) else -1)
    year = year if len(year) == 4 else ("20" if year < "50" else "19") + year
    month, day, *_ = *sorted(parts[:: -1 if dayfirst and not ordered else 1], key=str.isdigit), 1
    if suffix in ("am", "pm") and int(hour) <= 12:
        hour = str(int(hour) % 12 + 12 * (suffix == "pm"))
    return f"{year}-{_MONTHS.get(month, month)}-{day} {hour:0>2}{(rest or ':00').replace(',', '.')}"
