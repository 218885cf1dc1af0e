"""Works out a formula in TeX, so that a test can check the very formula that a student reads."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

LAYOUT = re.compile(r"\\(?:left|right|[bB]igg?[lr]?|q?quad|displaystyle)(?![a-z])|\\[,;! ]")
BRACKETS = {"(": ")", "[": "]", "{": "}", "|": "|", r"\|": r"\|"}
FUNCTIONS: dict[str, Any] = {
    r"\sqrt": np.sqrt,
    r"\log": np.log,
    r"\exp": np.exp,
    r"\sin": np.sin,
    r"\cos": np.cos,
    r"\overline": np.mean,
    r"\pi": np.pi,
}
OF_TWO: dict[str, Callable[[Any, Any], Any]] = {
    r"\frac": np.divide,
    r"\tfrac": np.divide,
    r"\dfrac": np.divide,
    r"\binom": math.comb,
}
OVER_ROWS: dict[str, Callable[..., Any]] = {r"\sum": np.sum, r"\prod": np.prod}


def evaluate(tex: str, where: Mapping[str, Any]) -> Any:
    """`where` gives each symbol, as it is written, a number, an array or a function of one value.

    Two vectors side by side multiply entry by entry, and `\\sum` adds along the first axis, so a
    symbol such as `y_i` stands for all its values. Everything else is matrix algebra.
    """
    symbols = FUNCTIONS | {"".join(_tokens(name)): value for name, value in where.items()}
    reader = _Reader(_with_symbols(_tokens(tex), symbols), symbols)
    return reader.sum_until("")


def _tokens(tex: str) -> list[str]:
    return re.findall(r"\\[a-zA-Z]+|\\.|\S", LAYOUT.sub(" ", tex))


def _with_symbols(tokens: list[str], symbols: Mapping[str, Any]) -> list[str]:
    """Joins the tokens that spell a symbol, the longest first."""
    joined = []
    while tokens:
        lengths = (k for k in range(len(tokens), 0, -1) if "".join(tokens[:k]) in symbols)
        length = next(lengths, 1)
        joined.append("".join(tokens[:length]))
        tokens = tokens[length:]
    return joined


def _times(a: Any, b: Any) -> Any:
    if np.size(a) == 1 or np.size(b) == 1 or np.ndim(a) == np.ndim(b) == 1:
        return _plain(a) * _plain(b)
    return np.outer(a, b) if np.ndim(a) == 1 and len(b) == 1 else _plain(a @ b)


def _plain(value: Any) -> Any:
    return np.asarray(value).item() if np.size(value) == 1 else value


class _Reader:
    def __init__(self, tokens: list[str], symbols: Mapping[str, Any]) -> None:
        self.tokens, self.symbols = [*tokens, ""], symbols

    def takes(self, *wanted: str) -> str | None:
        return self.tokens.pop(0) if self.tokens[0] in wanted else None

    def sum_until(self, end: str) -> Any:
        total = 0
        while self.takes(end) is None:
            sign = -1 if self.takes("+", "-") == "-" else 1
            total = total + sign * self.product(end)
        return total

    def product(self, end: str) -> Any:
        value = self.power(end)
        while self.tokens[0] not in ("+", "-", end):
            divides = self.takes("/", r"\cdot", r"\times") == "/"
            value = value / self.power(end) if divides else _times(value, self.power(end))
        return value

    def power(self, end: str) -> Any:
        value: Any = self.number() if self.tokens[0].isdigit() else self.atom(end)
        while self.takes("^"):
            if self.takes(r"\top"):
                value = np.atleast_2d(value) if np.ndim(value) == 1 else np.transpose(value)
            elif np.ndim(value) == 2 and len(value) == len(value.T):
                value = np.linalg.matrix_power(value, self.atom(end))
            else:
                value = np.float_power(value, self.atom(end))
        return value

    def number(self) -> float:
        digits = ""
        while digit := self.takes(*"0123456789."):
            digits += digit
        return float(digits) if "." in digits else int(digits)

    def atom(self, end: str) -> Any:
        token = self.tokens.pop(0)
        if token in self.symbols:
            value = self.symbols[token]
            if not callable(value):
                return value
            return value(self.atom(end) if self.tokens[0] in BRACKETS else self.power(end))
        if token.isdigit():
            return int(token)
        if token in BRACKETS:
            inside = self.sum_until(BRACKETS[token])
            if token == r"\|":
                return np.linalg.norm(np.ravel(inside), self.atom(end) if self.takes("_") else 2)
            return np.abs(inside) if token == "|" else inside
        if token in OF_TWO:
            return OF_TWO[token](self.atom(end), self.atom(end))
        if token in OVER_ROWS:
            self.skip_limits()
            return OVER_ROWS[token](self.product(end), axis=0)
        raise ValueError(f"The formula has {token!r} before {self.tokens[:3]}. Give it in where=.")

    def skip_limits(self) -> None:
        while self.takes("_", "^"):
            depth = int(self.tokens.pop(0) == "{")
            while depth:
                depth += {"{": 1, "}": -1}.get(self.tokens.pop(0), 0)
