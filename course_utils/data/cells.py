"""What one cell can be: missing, a number, a date or a word."""

import re

MISSING = frozenset(
    ["", "?", "-", "--", "–", "—", ".", "..", "...", "na", "n/a", "n.a.", "nan", "nat", "<na>"]
    + ["null", "none", "missing", "\\n", "#n/a", "#na", "#div/0!", "#value!", "#num!", "#ref!"]
)
SYMBOLS = "$€£¥₹%"
SPACERS = " '’\u00a0\u2009\u202f"  # these group thousands whatever the decimal mark is
UNIT = re.compile(r"(?<=\d)(?:\s?°[CF]?|\s[a-zA-Zµ]{1,3}(?:/[a-z]{1,3})?)$")  # as in 39.1 mm
_LOOKALIKES = str.maketrans("−–－＋．，０１２３４５６７８９", "---+.,0123456789")


def _number(mark: str, group: str) -> re.Pattern[str]:
    thousands = rf"[1-9]\d{{0,2}}(?:[{group}{SPACERS}]\d{{3}})+"
    lakhs = rf"[1-9]\d?(?:[{group}]\d\d)+[{group}]\d{{3}}"
    digits = rf"(?:\d+|{thousands}|{lakhs})(?:[{mark}]\d*)?|[{mark}]\d+"
    return re.compile(rf"[+-]?(?:{digits})(?:[eE][+-]?\d+)?")


NUMBER = {".": _number(".", ","), ",": _number(",", ".")}  # by decimal mark

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_TIME = r"(?:,?[ T]+\d\d?:\d\d[\d:.,+\- ]{0,20}(?:[ap]m|z|utc|gmt)?)?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_DATES = [
    r"\d{4}[-/]\d\d?",
    r"\d{4}[-/.]\d\d?[-/.]\d\d?",
    r"\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?[/.]\d\d?[/.]\d\d",
    rf"(?:[a-z]{{3,9}},? )?(?:{_DAY}[- /]{_MONTH},?[- /]|{_MONTH} {_DAY},? )(?:\d\d){{1,2}}",
    rf"{_MONTH}[- ]\d{{4}}",
]
DATE = re.compile(f"(?:{'|'.join(_DATES)}){_TIME}", re.IGNORECASE)


def bare(cell: str) -> str:
    """A number without what spreadsheets put round it: ($5) becomes -5, and 5 kg becomes 5."""
    cell = UNIT.sub("", cell.strip("='\"").translate(_LOOKALIKES))
    sign = ""
    cell = cell.strip(SYMBOLS + SPACERS)
    if cell.startswith("(") and cell.endswith(")"):
        sign, cell = "-", cell[1:-1]
    elif cell.startswith("-"):
        sign, cell = "-", cell[1:]
    return sign + cell.strip(SYMBOLS + SPACERS)


def is_value(cell: object) -> bool:
    """Whether a cell could be a number or a date."""
    text = str(cell).strip()
    return bool(DATE.fullmatch(text)) or any(n.fullmatch(bare(text)) for n in NUMBER.values())


def is_word(cell: object) -> bool:
    """Whether a cell holds something other than a value or a mark for a missing one."""
    return str(cell).strip().lower() not in MISSING and not is_value(cell)
