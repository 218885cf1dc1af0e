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
UNSAVED = "=formula"  # stands in for one whose value is not in the workbook
SYMBOLS = "$€£¥₹%"
SPACERS = " '’\u00a0\u2009\u202f"  # these group thousands whatever the decimal mark is
UNIT = re.compile(r"(?<=\d)(?:\s?°[CF]?|\s[a-zA-Zµ]{1,3}(?:/[a-z]{1,3})?)$")  # as in 39.1 mm
LOOKALIKES = str.maketrans("−–－＋．，０１２３４５６７８９", "---+.,0123456789")
_SHAPE = bytes.maketrans(b"0123456789\1", b"11111111110")
_GROUPED = rf"[1-9]\d{{0,2}}(?:,\d\d)*(?:[,{SPACERS}]\d{{3}})+"
_NUMBER = re.compile(rf"[+-]?(?:(?:\d+|{_GROUPED})(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?")

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_TIME = r"(?:,?[ T]+\d\d?:\d\d[\d:.,+\- ]{0,20}(?:[ap]m|z|utc|gmt)?)?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_DATES = [
    r"\d{4}[-/m]\d\d?|\d\d?[-/]\d{4}|\d{4}[- ]?q\d|q\d[-/ ]\d{4}",
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?[/.]\d\d?[/.]\d\d",
    rf"(?:[a-z]{{3,9}},? )?(?:{_DAY}[- /]{MONTH},?[- /]|{MONTH} {_DAY},? )(?:\d\d){{1,2}}",
    rf"{MONTH}[- ]\d{{4}}|{MONTH}-\d\d|\d{{4}}[- ]{MONTH}",
]
DATE = re.compile(rf"\s*(?:{'|'.join(_DATES)}){_TIME}\s*", re.IGNORECASE)


def shapes(cells: Iterable[str]) -> list[str]:
    """-20.5 has the shape -11.1. A leading zero stays, since 0,125 cannot be thousands."""
    text = "\x1f".join(["", *cells])
    for before in filter(text.__contains__, "\x1f-− $£€"):
        text = text.replace(before + "0", before + "\1")
    return text.encode(errors="replace").translate(_SHAPE).decode().split("\x1f")[1:]


@lru_cache(maxsize=4096)
def marks(shape: str) -> str:
    """The decimal marks with which a cell, such as ($5) or 5 kg, is a number: both, one or none."""
    bare = UNIT.sub("", shape.strip().strip("='\"").translate(LOOKALIKES)).strip(SYMBOLS + SPACERS)
    if negative := re.fullmatch(r"\((.+)\)|-(.+)", bare):
        bare = "-" + (negative[1] or negative[2]).strip(SYMBOLS + SPACERS)
    readings = {".": bare, ",": bare.translate(str.maketrans(".,", ",."))}
    return "".join(mark for mark, text in readings.items() if _NUMBER.fullmatch(text))


@lru_cache(maxsize=4096)
def kind(shape: str) -> str:
    """One letter: "-" for missing, "v" for a value (number, date, true or false), "w" for words."""
    text = shape.strip().lower()
    if text in MISSING or text.startswith("#div/"):
        return "-"
    return (
        "v" if text in ("true", "false", UNSAVED) or marks(shape) or DATE.fullmatch(text) else "w"
    )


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
    if column.dtype.name == "category" or column.dtype.kind != "O":
        return column.dtype.kind in "bO"
    sample = [
        str(cell).strip().lower() for cell in np.asarray(column)[:: 1 + len(column) // SAMPLE]
    ]
    truths = sample.count("true") + sample.count("false")
    return 2 * truths > kinds(sample).count("v") or not holds_values(np.asarray(column))
