"""`check`, `hint` and `solution`. The checker runs the student's code, and never reads it."""

import inspect
import textwrap
import traceback
from collections import Counter
from typing import Any

import numpy as np

from .attempt import Attempt, alike, attempt, has_parts, same
from .causes import cause_of_error, cause_of_values
from .exercise import EXERCISES, Exercise, Function
from .feedback import Feedback

_hints_shown: Counter[str] = Counter()


def check(function: Function) -> Feedback:
    """Try your function on several inputs, and say what is wrong if anything is."""
    task = _find(function)
    if not callable(function):
        raise ValueError(f"Pass the function itself, without quotes: cu.check({task.name}).")
    inputs = task.inputs()

    def behaviour(of: Function) -> list[Attempt]:
        return [attempt(of, arguments) for arguments in inputs]

    got, wanted = behaviour(function), behaviour(task.answer)
    if all(a.value is ... for a in got):
        advice = f"Replace the `...`, then run this cell again. Stuck? `cu.hint({task.name})`."
        return Feedback("not started", "Not started.", advice)
    if alike(got, wanted, task.tolerance):
        return Feedback("right", f"✓ Right on all {len(inputs)} inputs.", task.why)

    failed = [i for i, a in enumerate(got) if not alike([a], [wanted[i]], task.tolerance)]
    example = _example(task, function, inputs[failed[0]], got[failed[0]], wanted[failed[0]])
    if task.buggy and alike(got, behaviour(task.buggy), task.tolerance):
        return Feedback("not started", "Not started.", "The bug is still there:", example)
    for named, mistake in task.mistakes:
        if alike(got, behaviour(mistake), task.tolerance):
            return Feedback("mistake", "✗ Not yet.", named, example)

    cause = None
    if error := got[failed[0]].error:
        cause = _cause_in_call(task, function, inputs[0]) or cause_of_error(error)
    elif not any(a.error for a in got):
        cause = cause_of_values(inputs, got, wanted, task.tolerance)
    if cause:
        return Feedback("mistake", "✗ Not yet.", cause, example)
    score = f"Right on {len(inputs) - len(failed)} of {len(inputs)} inputs."
    return Feedback("wrong", "✗ Not yet.", f"{score} Work through this one by hand:", example)


def hint(function: Function | str) -> Feedback:
    """Show the next hint. Run it again for another."""
    task = _find(function)
    count = len(task.hints)
    shown = _hints_shown[task.name] = _hints_shown[task.name] % count + 1
    onward = "Run this again for the next." if shown < count else ""
    onward = onward or f"That was the last hint; `cu.solution({task.name})` shows the answer."
    return Feedback("hint", f"Hint {shown} of {count}.", f"{task.hints[shown - 1]} ({onward})")


def solution(function: Function | str) -> Feedback:
    """Show the worked answer."""
    task = _find(function)
    return Feedback("solution", "One way to write it.", task.why, task.solution())


def _find(function: Function | str) -> Exercise:
    name = function if isinstance(function, str) else getattr(function, "__name__", None)
    if name is None:
        raise ValueError("Pass the function itself, without calling it: cu.check(f), not f(...).")
    if name not in EXERCISES:
        raise ValueError(
            f"No exercise is called {name!r}. Keep the name that the notebook gave it."
        )
    return EXERCISES[name]


def _cause_in_call(task: Exercise, function: Function, arguments: tuple[Any, ...]) -> str | None:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        names = ", ".join(inspect.signature(task.answer).parameters)
        return f"The check calls `{task.name}({names})`, so keep those arguments."
    return None


def _example(
    task: Exercise, function: Function, arguments: tuple[Any, ...], got: Attempt, wanted: Attempt
) -> str:
    """One input on which the function fails, with the expected and the actual result."""
    names = inspect.signature(task.answer).parameters
    rows = [(name, _show(value)) for name, value in zip(names, arguments, strict=True)]
    # Show enough digits for the two to differ.
    digits = 10 if not got.error and same(got.value, wanted.value, 1e-3) else 4
    rows.append(("expected", _show(wanted.value, digits)))
    rows.append(("yours", _where(function, got.error) if got.error else _show(got.value, digits)))
    width = max(len(name) for name, _ in rows) + 2
    return "\n".join(
        f"{name + ':':<{width}}" + textwrap.indent(text, " " * width).lstrip()
        for name, text in rows
    )


def _where(function: Function, error: Exception) -> str:
    """The error, and the last line of the student's own that it passed through."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [entry for entry in frames if entry[0].f_globals is getattr(function, "__globals__", {})]
    places = traceback.StackSummary.extract(iter(own[-1:]))
    lines = [f"in {place.name}, line {place.lineno}:  {place.line}" for place in places]
    return "\n".join([textwrap.fill(f"{type(error).__name__}: {error}", 80), *lines])


def _show(value: Any, digits: int = 4) -> str:
    if has_parts(value):
        parts = [_show(part, digits) for part in value[:12]] + ["..."] * (len(value) > 12)
        return (",\n" if any("\n" in part for part in parts) else ", ").join(parts).join("[]")
    if isinstance(value, np.ndarray | np.generic | float):
        floats = {"float_kind": lambda number: f"{round(number, 12) + 0.0:.{digits}g}"}
        return np.array2string(np.asarray(value), separator=", ", threshold=40, formatter=floats)  # type: ignore[arg-type]
    if callable(value):
        return inspect.getdoc(value) or "a function"
    return textwrap.shorten(repr(value), 200)
