"""Reads a number as a student types it. The text is only matched, and never run."""

import math
import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

LONGEST = 60  # letters in an answer
DECIMAL = r"(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d{1,3})?"
FRACTION = re.compile(rf"(?:(\d+) )?({DECIMAL}) ?/ ?(-?{DECIMAL})")


class Reading(NamedTuple):
    """A value, and the half unit in its last written place. A fraction has none."""

    value: float
    rounding: float = 0.0
    digits: int = 0  # the significant ones


def readings(text: str) -> list[Reading]:
    """What the text may mean: nothing, one number, or two, as with 1,500 or 20%."""
    if len(text) > LONGEST:
        return []
    text = unicodedata.normalize("NFKC", re.sub(r"(?<=\d)(?=[¼-¾⅐-⅞])", " ", _powers(text)))
    text = re.split("[=≈]", text.lower().translate(str.maketrans("−–⁄÷", "--//")))[-1]
    text = " ".join(re.sub(r"[()]", "", text).split())
    sign = -1 if text.startswith("-") else 1
    scales = [0.01, 1] if text.endswith("%") else [1]
    text = re.sub(r"^[-+] ?| ?%$", "", text)
    spellings = [text.replace(",", ".")]
    if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?", text):
        spellings.append(re.sub("[, ]", "", text))
    found = [reading for reading in map(_read, spellings) if reading]
    return [
        Reading(sign * scale * value, scale * rounding, digits)
        for value, rounding, digits in found
        for scale in scales
        if math.isfinite(value)
    ]


def _powers(text: str) -> str:
    """3 × 10^-2 and 3·10⁻² become 3e-2. Any other raised digit is spoilt, so 2³ is not 23."""
    text = re.sub(
        "[⁻⁰¹²³⁴-⁹]+", lambda raised: "^" + unicodedata.normalize("NFKC", raised[0]), text
    )
    return re.sub(r" ?[x×*·] ?10 ?(?:\^|\*\*) ?", "e", text)


def _read(text: str) -> Reading | None:
    if re.fullmatch(DECIMAL, text):
        _, digits, place = Decimal(text).as_tuple()
        return Reading(float(text), float(f"0.5e{place}"), len(digits))
    if (parts := FRACTION.fullmatch(text)) and float(parts[3]):
        return Reading(float(parts[1] or 0) + float(parts[2]) / float(parts[3]))
    return None
