"""A student's function beside the answer, and the experiments that show what is wrong with it."""

import inspect
import sys
from collections.abc import Iterator
from functools import cache
from itertools import product
from types import FrameType
from typing import Any

import numpy as np

from .attempt import Attempt, agree, alike, as_numbers, attempt, has_parts, same
from .causes import cause_of_values, factors
from .errors import cause_of_error
from .exercise import Exercise, Function, find_exercise


class BrokenExercise(Exception):
    """The course's own answer raised an error, so there is nothing to compare with."""


class Trial:
    def __init__(self, task: Exercise, function: Function) -> None:
        self.task, self.function, self.inputs = task, function, _inputs(task)
        self.names = list(inspect.signature(task.answer).parameters)
        self.got, self.wanted = self.run(function), _right_results(task)
        self.ran = [i for i, got in enumerate(self.got) if not got.error]
        self.failed = [i for i, got in enumerate(self.got) if not self._agree(got, self.wanted[i])]

    def run(self, function: Function) -> list[Attempt]:
        return [attempt(function, arguments) for arguments in self.inputs]

    def arguments(self, i: int) -> dict[str, Any]:
        return dict(zip(self.names, self.inputs[i], strict=True))

    def behaves_like(self, others: list[Attempt]) -> bool:
        return alike(self.got, others, self.task.tolerance)

    def typical_failures(self) -> list[int]:
        """The inputs with a wrong result, or those with an error if there are more of them."""
        wrong = [i for i in self.failed if i in self.ran]
        return max(wrong, [i for i in self.failed if i not in wrong], key=len)

    def cause(self, shown: int) -> str | None:
        """The surest explanation of the failure. The student will see input number `shown`."""
        error = self.got[shown].error
        listed = (cause for cause, results in self._mistakes if self.behaves_like(results))
        if cause := self._broken_helper(shown) or next(listed, None):
            return cause
        if error:
            return self._wrong_signature() or cause_of_error(error)
        return (
            self._no_result()
            or self._unrepeatable()
            or self._mistake_but_for_errors()
            or self._two_slips(scaled=False)
            or self._unused_argument()
            or self._in_values()
            or self._two_slips(scaled=True)
            or self._needless_argument()
            or self._symptom()
        )

    def clue(self) -> str:
        """What sets the failures apart from the inputs that went well, if anything does."""
        traits = [set(_traits(self.arguments(i))) for i in range(len(self.inputs))]
        bad = [traits[i] for i in self.failed]
        good = [these for i, these in enumerate(traits) if i not in self.failed]
        if good and (only_bad := set.intersection(*bad).difference(*good)):
            return f"It fails only where {min(only_bad)}."
        if good and (only_good := set.intersection(*good).difference(*bad)):
            return f"It works only where {min(only_good)}."
        return ""

    def _agree(self, this: Attempt, that: Attempt) -> bool:
        return agree(this, that, self.task.tolerance)

    @property
    def _mistakes(self) -> Iterator[tuple[str, list[Attempt]]]:
        return ((cause, _results(self.task, wrong)) for cause, wrong in self.task.mistakes)

    def _broken_helper(self, shown: int) -> str | None:
        """Watch one call, for other functions of the student's that are unwritten or wrong."""
        own, returned = getattr(self.function, "__globals__", {}), {}

        def watch(frame: FrameType, event: str, value: Any) -> None:
            if event == "return" and frame.f_globals is own:
                returned[frame.f_code.co_name] = value is ...

        if sys.getprofile():  # a profiler is running, and must not be displaced
            return None
        sys.setprofile(watch)
        try:
            attempt(self.function, self.inputs[shown])
        finally:
            sys.setprofile(None)
        for name, unwritten in returned.items():
            if name == self.task.name or not inspect.isfunction(own.get(name)):
                continue
            if unwritten:
                return f"You call `{name}`, which still returns `...`. Write it, and run its cell."
            if (helper := find_exercise(name)) and Trial(helper, own[name]).failed:
                return f"You call your `{name}`, which fails its own check. Mend that one first."
        return None

    def _wrong_signature(self) -> str | None:
        try:
            inspect.signature(self.function).bind(*self.inputs[0])
        except TypeError:
            call = f"{self.task.name}({', '.join(self.names)})"
            return f"The check calls `{call}`, so keep those arguments."
        return None

    def _no_result(self) -> str | None:
        empty = [got for got in self.got if not got.error and got.value is None]
        if any(got.printed for got in empty):
            return "Your function prints its result. To hand it to the caller, `return` it."
        if len(empty) == len(self.ran):
            return (
                "Your function returned `None`: it reached its end without a `return`, or "
                "returned nothing. If it still says `pass`, put your code there."
            )
        if empty:
            return "On some inputs your function returns `None`. Every branch needs a `return`."
        if len(self.ran) > 2 and all(self._agree(got, self.got[0]) for got in self.got):
            return "Your function returns the same thing for every input. Use the arguments."
        return None

    def _unrepeatable(self) -> str | None:
        again = self.run(self.function)
        comparable = [i for i in self.ran if self._agree(self.got[i], self.got[i])]
        if all(self._agree(again[i], self.got[i]) for i in comparable):
            return None
        return (
            "The same input gives you different results. Nothing here should be random, and "
            "nothing should be kept from one call to the next."
        )

    def _mistake_but_for_errors(self) -> str | None:
        """A listed mistake that gives the same results, wherever both it and the student's run."""
        for cause, results in self._mistakes:
            both = [i for i in self.ran if not results[i].error]
            enough = len(set(both) & set(self.failed)) >= 2
            if enough and all(self._agree(self.got[i], results[i]) for i in both):
                return cause
        return None

    def _two_slips(self, scaled: bool) -> str | None:
        """A listed mistake with a second on top: a wrong factor, or else a wrong layout."""
        values = [as_numbers(self.got[i].value) for i in self.ran]
        got = [value for value in values if value is not None]
        if len(got) < max(3, len(values)):
            return None
        repairs = [
            ([value.T for value in got], "Your rows and columns have changed places."),
            ([value.ravel() for value in got], "Your result should be a flat vector."),
        ]
        shapes = [np.shape(as_numbers(self.wanted[i].value)) for i in self.ran]  # type: ignore[arg-type]
        if scaled:
            slips = factors([self.arguments(i) for i in self.ran])
            repairs = [
                (list(map(np.divide, got, sizes)), f"Your result is out by a factor {name}.")
                for sizes, name, _ in slips
            ]
        for mended, slip in repairs:
            if not scaled and [value.shape for value in mended] != shapes:
                continue
            for cause, results in self._mistakes:
                if same(mended, [results[i].value for i in self.ran], self.task.tolerance):
                    return f"There seem to be two slips. {slip} Apart from that: {cause}"
        return None

    def _in_values(self) -> str | None:
        return cause_of_values(
            [self.arguments(i) for i in self.ran],
            [self.got[i].value for i in self.ran],
            [self.wanted[i].value for i in self.ran],
            self.task.tolerance,
        )

    def _unused_argument(self) -> str | None:
        """An argument that changes the right result on most inputs, and the student's on none."""
        for name in self.names:
            matters = 0
            for i in self.ran:
                changed = self._with(i, name, _changed(self.arguments(i)[name]))
                if not self._agree(attempt(self.function, changed), self.got[i]):
                    break
                matters += not self._agree(attempt(self.task.answer, changed), self.wanted[i])
            else:
                if 2 * matters > len(self.inputs):
                    return (
                        f"Changing `{name}` makes no difference to your result, and it should. "
                        "Is it left out, or does a fixed number or another name stand in its place?"
                    )
        return None

    def _needless_argument(self) -> str | None:
        """An array that changes the student's result, though no right result depends on it."""
        for name, value in self.arguments(0).items():
            if not isinstance(value, np.ndarray) or value.dtype.kind != "f":
                continue
            sways = False
            for i, size in product(self.ran, [0.01, 100]):
                changed = self._with(i, name, size * _changed(self.arguments(i)[name]))
                if not self._agree(attempt(self.task.answer, changed), self.wanted[i]):
                    break
                sways |= not self._agree(attempt(self.function, changed), self.got[i])
            else:
                if sways:
                    return (
                        f"Your result depends on `{name}`, and it should not. Read the task again."
                    )
        return None

    def _with(self, i: int, name: str, value: Any) -> tuple[Any, ...]:
        return tuple((self.arguments(i) | {name: value}).values())

    def _symptom(self) -> str | None:
        pairs: list[Any] = [
            (as_numbers(self.got[i].value), as_numbers(self.wanted[i].value)) for i in self.ran
        ]
        if any(a is None or b is None or a.shape != b.shape for a, b in pairs):
            return None
        shown = (cause for cause, test in self.task.symptoms if all(test(*p) for p in pairs))
        return next(shown, None)


_inputs = cache(Exercise.inputs)  # safe to share, as every call is given copies


@cache
def _results(task: Exercise, function: Function) -> list[Attempt]:
    """What one of the exercise's own functions does, which never changes."""
    return [attempt(function, arguments) for arguments in _inputs(task)]


@cache
def _right_results(task: Exercise) -> list[Attempt]:
    results = [attempt(task.answer, arguments) for arguments in _inputs(task)]
    if not results:
        raise BrokenExercise("it has no cases")
    if error := next((result.error for result in results if result.error), None):
        raise BrokenExercise(f"its own answer raised {type(error).__name__}: {error}")
    return results


def _changed(value: Any) -> Any:
    """Another argument of the same kind."""
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        return value + np.random.default_rng(0).normal(size=value.shape)
    if isinstance(value, np.ndarray):
        return np.roll(value, 1)
    if has_parts(value):
        return value[1:]
    return value + 1 if isinstance(value, int | float) else value


def _traits(arguments: dict[str, Any]) -> Iterator[str]:
    """What is special about an input."""
    for name, value in arguments.items():
        if isinstance(value, int | float) and value in (0, 1):
            yield f"`{name}` is {value:g}"
        if isinstance(value, np.ndarray) and len(value) == 1:
            yield f"`{name}` has length 1"
        if isinstance(value, np.ndarray) and value.ndim == 2:
            rows, columns = value.shape
            yield f"`{name}` has {columns} column{'s' * (columns != 1)}"
            yield f"`{name}` is a table"
            if rows == columns:
                yield f"`{name}` is square"
