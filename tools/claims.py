"""Numbers and formulas in a lesson's text that its tests check.

`[[limit: 0.393]]` in a lesson's Markdown shows as 0.393, and `claims(limit=...)` in the lesson's
tests compares it with what the code computes. `[[example: 100]]` claims nothing.
"""

import re
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import numpy as np

from course_utils.catalog import CLAIM

from .tex import evaluate

EXAMPLE = "example"
NUMBER = re.compile(r"[-+]?\d[\d,]*(\.\d+)?(e[-+]?\d+)?")
WORDS = "zero one two three four five six seven eight nine ten eleven twelve".split()  # noqa: SIM905
MENTION = r"[Ll]essons? \d\d(?:(?:,| and| to| or) \d\d)*"
NO_CLAIM = re.compile(
    r"(```|~~~).*?\1|`.*?`|<!--.*?-->|\]\(.*?\)|<[a-z/][^>\n]*>|^#[^\n]*|^ *\d+\. "
    rf"|{MENTION}|\d+ minutes|\\t?frac\d\d?",
    flags=re.DOTALL | re.MULTILINE,
)


def marks(text: str) -> dict[str, list[str]]:
    """What the text says under each name."""
    found: dict[str, list[str]] = {}
    for name, written in CLAIM.findall(text):
        if name != EXAMPLE:
            found.setdefault(name, []).append(written)
    return found


def unchecked_numbers(text: str) -> list[str]:
    """The numbers in the prose that have no mark, but for 0, 1 and 2, which are mostly algebra."""
    prose = NO_CLAIM.sub(" ", CLAIM.sub(" ", text))
    numbers = re.findall(r"(?<![\w.])\d+(?:[.,]\d+)*", prose)
    return [number for number in dict.fromkeys(numbers) if number not in ("0", "1", "2")]


def agrees(written: str, value: Any, where: Mapping[str, Any]) -> bool:
    """Whether a word, a rounded number or a formula in TeX says what `value` is."""
    if isinstance(value, str):
        return written == value
    plain = written.replace("−", "-").replace("{,}", ",")
    plain = re.sub(r" *\\times *10\^\{?(-?\d+)\}?$", r"e\1", plain)
    plain = str(WORDS.index(plain.lower())) if plain.lower() in WORDS else plain
    if NUMBER.fullmatch(plain):
        return _rounds_to(value, plain.replace(",", ""))
    result, wanted = np.squeeze(evaluate(plain, where)), np.squeeze(value)
    floor = 1e-9 * np.abs(wanted).max()
    return result.shape == wanted.shape and np.allclose(result, wanted, rtol=1e-7, atol=floor)


def _rounds_to(value: Any, written: str) -> bool:
    """An int is exact. A float is rounded as written; 240,000 has two digits, as has 100."""
    number = Decimal(written)
    if isinstance(value, int | np.integer):
        return number == int(value)
    digits, place = number.as_tuple().digits, int(number.as_tuple().exponent)
    if not re.search("[.e]", written):
        place = len(digits) - max(len(number.normalize().as_tuple().digits), min(2, len(digits)))
    return bool(np.all(np.abs(np.subtract(value, float(number))) <= 0.5 * 10.0**place * (1 + 1e-9)))
