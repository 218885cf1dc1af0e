"""Pen-and-paper problems. A template draws fresh numbers, and works the solution in them."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from .feedback import Feedback
from .typed import Reading, readings

TOLERANCE = 0.01  # of the answer: room for rounding along the way
APART = 0.04  # a draw is used only if each slip is this far from the answer and from the others
TRIES = 500
PLACE = re.compile(r"@(\w+)|@\((\w+)\)")


@dataclass
class Worked:
    """One draw of a problem.

    In its texts, `@name` stands for `numbers["name"]` in TeX, and `@(name)` for the same with
    brackets round a negative number. `answers` maps the label of each box to its value; an int
    must be typed exactly. `slips` maps each typical slip to the values that it leads to.
    """

    numbers: Mapping[str, Any]
    question: str
    answers: Mapping[str, Any]
    steps: Sequence[str]
    slips: Mapping[str, Any]

    def __post_init__(self) -> None:
        def filled(text: str) -> str:
            return PLACE.sub(lambda at: tex(self.numbers[at[1] or at[2]], bool(at[2])), text)

        self.question, self.steps = filled(self.question), list(map(filled, self.steps))
        self.answers = {filled(label): value for label, value in self.answers.items()}
        self.slips = {filled(cause): np.ravel(values) for cause, values in self.slips.items()}

    @property
    def clear(self) -> bool:
        """Whether the answer and the slips are finite, and can all be told apart."""
        rows = np.array([list(self.answers.values()), *self.slips.values()], dtype=float)
        if not np.isfinite(rows).all():
            return False
        sizes = np.maximum(np.abs(rows), np.abs(rows[:, None]))
        differ = (np.abs(rows - rows[:, None]) > APART * sizes + 1e-9).any(axis=2)
        return bool((differ | np.eye(len(rows), dtype=bool)).all())

    def solution(self, status: str = "solution", headline: str = "Solution.") -> Feedback:
        return Feedback(status, headline, steps=self.steps)

    def judge(self, typed: Sequence[str]) -> Feedback:
        """One text for each of `answers`."""
        meant = [readings(text) for text in typed]
        if not all(meant):
            advice = "Type one number in each box, such as `0.75`, `0,75` or `3/4`."
            return Feedback("not checked", "Not checked.", advice)

        def fits(values: Any, digits: int) -> bool:
            pairs = zip(meant, values, strict=True)
            return all(any(_fits(one, value, digits) for one in each) for each, value in pairs)

        rows = {"": list(self.answers.values()), **self.slips}  # "" is the right answer
        for digits in (4, 2):
            causes = [cause for cause, values in rows.items() if fits(values, digits)]
            if causes == [""]:
                return self.solution("right", "✓ Right.")
            if len(causes) == 1:
                return Feedback("mistake", "✗ Not yet.", causes[0])
        if causes or fits(rows[""], 1):
            advice = "Give three significant digits, or a fraction."
            return Feedback("not checked", "Rounded too much to tell.", advice)
        return self.solution("wrong", "✗ Not right. Compare your steps with these:")


def _fits(typed: Reading, value: Any, digits: int) -> bool:
    """Within the tolerance, or rounded correctly to at least so many digits."""
    if isinstance(value, int | np.integer):
        return abs(typed.value - value) < 1e-9
    rounding = typed.rounding if typed.value and typed.digits >= digits else 0
    return abs(typed.value - value) <= max(TOLERANCE * abs(value), rounding) * (1 + 1e-9) + 1e-12


@dataclass(frozen=True)
class Template:
    title: str
    function: Callable[[np.random.Generator], Worked | None]

    @property
    def name(self) -> str:
        return self.function.__name__

    def draw(self, rng: np.random.Generator) -> Worked:
        for _ in range(TRIES):
            with np.errstate(all="ignore"):
                worked = self.function(rng)
            if worked is not None and worked.clear:
                return worked
        raise ValueError(f"No draw of {self.name} tells its answer and its slips apart.")


def problem(title: str) -> Callable[[Callable[..., Worked | None]], Template]:
    """Make a function of a random generator a problem. It returns None to draw again."""
    return lambda function: Template(title, function)


def tex(value: Any, brackets: bool = False) -> str:
    """A short decimal or a simple fraction if that is exact, else four significant digits.

    An array is a column or a matrix, a list is a row with commas, and text stays as it is.
    """
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple):
        return r",\ ".join(f"{{{tex(item)}}}" for item in value)  # braces keep a minus a sign
    if np.ndim(value):
        rows = (" & ".join(map(tex, np.atleast_1d(row))) for row in value)
        return r"\begin{pmatrix}" + r" \\ ".join(rows) + r"\end{pmatrix}"
    size, simple = abs(float(value)), Fraction(abs(float(value))).limit_denominator(100)
    if abs(size - round(size, 5)) < 1e-11 * (1 + size):
        text = f"{size:,.5f}".rstrip("0").rstrip(".").replace(",", "{,}")
    elif abs(size - simple) < 1e-11:
        text = rf"\tfrac{{{simple.numerator}}}{{{simple.denominator}}}"
    else:
        text = np.format_float_positional(size, 4, fractional=False, trim="-")
    if value < 0 and text != "0":
        return f"(-{text})" if brackets else f"-{text}"
    return text
