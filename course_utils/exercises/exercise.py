"""What an exercise is. The answer is written once; the stub and the shown solution come from it."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

Function = Callable[..., Any]
Cases = Callable[[np.random.Generator], Iterable[tuple[Any, ...]]]

EXERCISES: dict[str, "Exercise"] = {}


@dataclass(eq=False)
class Exercise:
    answer: Function
    cases: Cases  # yields tuples of arguments, small and readable ones first
    hints: Sequence[str]  # from a nudge to nearly the answer
    why: str  # shown with the solution and when the check passes
    tolerance: float = 1e-5
    mistakes: list[tuple[str, Function]] = field(default_factory=list)
    symptoms: list[tuple[str, Function]] = field(default_factory=list)
    buggy: Function | None = None  # in a bug hunt, the code that the student is given

    @property
    def name(self) -> str:
        return self.answer.__name__

    def __call__(self, *args: Any) -> Any:
        return self.answer(*args)

    def mistake(self, cause: str) -> Callable[[Function], Function]:
        """Register a typical wrong answer. Code that behaves like it is told this cause."""
        return _adds_to(self.mistakes, cause)

    def symptom(self, cause: str) -> Callable[[Function], Function]:
        """Register a test of (result, right result), tried when no mistake explains a failure."""
        return _adds_to(self.symptoms, cause)

    def starts_as(self, function: Function) -> Function:
        """Make this a bug hunt, which starts from the given code."""
        self.buggy = function
        return function

    def inputs(self) -> list[tuple[Any, ...]]:
        return list(self.cases(np.random.default_rng(0)))

    def stub(self) -> str:
        body = _body(self.buggy) if self.buggy else "    return ...  # your code goes here"
        return f"{self._heading()}\n{body}"

    def solution(self) -> str:
        return f"{self._heading()}\n{_body(self.answer)}"

    def _heading(self) -> str:
        parameters = ", ".join(inspect.signature(self.answer).parameters)
        doc = "\n\n".join(map(_wrapped, (inspect.getdoc(self.answer) or "").split("\n\n")))
        quoted = f'"""{doc}\n"""' if "\n" in doc else f'"""{doc}"""'
        return f"def {self.name}({parameters}):\n{textwrap.indent(quoted, '    ')}"


def exercise(
    *, cases: Cases, hints: Sequence[str], why: str, tolerance: float = 1e-5
) -> Callable[[Function], Exercise]:
    """Make the decorated function the answer of an exercise with the same name."""

    def register(answer: Function) -> Exercise:
        if answer.__name__ in EXERCISES:
            raise ValueError(f"Two exercises are called {answer.__name__}. Rename one.")
        EXERCISES[answer.__name__] = Exercise(answer, cases, hints, why, tolerance)
        return EXERCISES[answer.__name__]

    return register


def _adds_to(listed: list[tuple[str, Function]], cause: str) -> Callable[[Function], Function]:
    def register(function: Function) -> Function:
        listed.append((cause, function))
        return function

    return register


def _wrapped(paragraph: str) -> str:
    """Lines that fit a narrow window, with no break inside a shape such as (n, d)."""
    glued = re.sub(r"\(.*?\)", lambda shape: shape[0].replace(" ", "\0"), paragraph)
    return textwrap.fill(glued, 64, break_on_hyphens=False).replace("\0", " ")


def _body(function: Function) -> str:
    """One of our own functions' source, after its signature and docstring."""
    source = inspect.getsource(function)
    definition = ast.parse(source).body[0]
    assert isinstance(definition, ast.FunctionDef)
    first = definition.body[0]
    start = first.end_lineno if ast.get_docstring(definition) else first.lineno - 1
    return "\n".join(source.splitlines()[start:])
