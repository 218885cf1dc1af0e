"""What an exercise is. The answer is written once; the stub and the shown solution come from it."""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from .. import catalog

Function = Callable[..., Any]
Cases = Sequence[Any] | Callable[[np.random.Generator], Iterable[Any]]


@dataclass(eq=False)
class Exercise:
    answer: Function
    cases: Cases  # tuples of arguments, small and readable ones first
    hints: Sequence[str]  # from a nudge to nearly the answer
    why: str  # shown with the solution and when the check passes
    tolerance: float = 1e-5
    mistakes: list[tuple[str, Function]] = field(default_factory=list)
    symptoms: list[tuple[str, Function]] = field(default_factory=list)
    buggy: Function | None = None  # in a bug hunt, the code that the student is given

    @property
    def name(self) -> str:
        return self.answer.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.answer).parameters)

    def __call__(self, *args: Any) -> Any:
        return self.answer(*args)

    def add_mistakes(self, table: Mapping[str, Function]) -> None:
        """Typical wrong answers by their causes. Code that behaves like one is told its cause."""
        self.mistakes += table.items()

    def mistake(self, cause: str) -> Callable[[Function], Function]:
        """The same as a decorator, for a wrong answer of several lines."""
        return _adds_to(self.mistakes, cause)

    def symptom(self, cause: str) -> Callable[[Function], Function]:
        """Register a test of (result, right result), tried when no mistake explains a failure."""
        return _adds_to(self.symptoms, cause)

    def starts_as(self, function: Function) -> Function:
        """Make this a bug hunt, which starts from the given code."""
        self.buggy = function
        return function

    def inputs(self) -> list[tuple[Any, ...]]:
        cases = self.cases(np.random.default_rng(0)) if callable(self.cases) else self.cases
        return [case if isinstance(case, tuple) else (case,) for case in cases]

    def stub(self) -> str:
        body = _body(self.buggy) if self.buggy else "    return ...  # your code goes here"
        return f"{self._heading()}\n{body}"

    def solution(self) -> str:
        return f"{self._heading()}\n{_body(self.answer)}"

    def _heading(self) -> str:
        parameters = ", ".join(self.parameters)
        doc = "\n\n".join(map(_wrapped, (inspect.getdoc(self.answer) or "").split("\n\n")))
        quoted = f'"""{doc}\n"""' if "\n" in doc else f'"""{doc}"""'
        return f"def {self.name}({parameters}):" + textwrap.indent(f"\n{quoted}", "    ") * bool(
            doc
        )


def exercise(
    *, cases: Cases, hints: Sequence[str] = (), why: str = "", tolerance: float = 1e-5
) -> Callable[[Function], Exercise]:
    """Make the decorated function the answer of an exercise with the same name."""
    return lambda answer: Exercise(answer, cases, hints, why, tolerance)


def find_exercise(name: str) -> Exercise | None:
    return catalog.find("exercises", name)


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
