"""`check`, `hint` and `solution`. The checker runs the student's code, and never reads it."""

import inspect
import re
import reprlib
import textwrap
import traceback
from collections import Counter
from typing import Any

import numpy as np

from ..catalog import owner
from .attempt import has_parts, same
from .exercise import Exercise, Function, find_exercise
from .feedback import Feedback
from .record import remember
from .trial import BrokenExercise, Trial

_hints_shown: Counter[str] = Counter()


def check(function: Function, *, record: bool = True) -> Feedback:
    """Try your function on several inputs, and say what is wrong if anything is.

    The verdict counts in `cu.progress()`, unless `record` is False.
    """
    task = _find(function)
    if not callable(function):
        raise ValueError(f"Pass the function itself, without quotes: cu.check({task.name}).")
    try:
        feedback = _verdict(Trial(task, function))
    except BrokenExercise as problem:
        advice = "Run `cu.check_setup()`. If that finds nothing, tell your instructor."
        message = f"The fault is in the exercise, not in your code: {problem}. {advice}"
        return Feedback("not checked", "Not checked.", message)
    if record and feedback.status != "not started" and (home := owner("exercises", task.name)):
        cause = feedback.message if feedback.status == "mistake" else ""
        remember("exercise", home.name, task.name, feedback.passed, cause)
    return feedback


def _verdict(trial: Trial) -> Feedback:
    task = trial.task
    count = len(trial.inputs)
    if all(a.value is ... or isinstance(a.error, NotImplementedError) for a in trial.got):
        advice = f"Replace the `...`, then run this cell again. Stuck? `cu.hint({task.name})`."
        return Feedback("not started", "Not started.", advice)
    if not trial.failed:
        return Feedback("right", f"✓ Right on all {count} inputs.", task.why)

    texts = {i: _show(trial.inputs[i]) for i in trial.typical_failures()}
    shown = min(texts, key=lambda i: len(texts[i]))  # the shortest to read
    example = _example(trial, shown)
    if task.buggy and trial.behaves_like(trial.run(task.buggy)):
        return Feedback("not started", "Not started.", "The bug is still there:", example)
    if cause := trial.cause(shown):
        return Feedback("mistake", "✗ Not yet.", cause, example)
    score = f"Right on {count - len(trial.failed)} of {count} inputs. {trial.clue()}".strip()
    if trial.got[shown].error:
        advice = "It stops with an error on this one:"
    elif _fits_on_paper(texts[shown]):
        advice = "Work through this one by hand:"
    else:
        advice = "Print your steps for an input such as this:"
    return Feedback("wrong", "✗ Not yet.", f"{score} {advice}", example)


def hint(function: Function | str) -> Feedback:
    """Show the next hint. Run it again for another."""
    task = _find(function)
    count = len(task.hints)
    if not count:
        return Feedback("hint", "No hints.", f"`cu.solution({task.name})` shows the answer.")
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
    task = find_exercise(name)
    if task is None:
        raise ValueError(
            f"No exercise is called {name!r}. Keep the name that the notebook gave it."
        )
    return task


def _fits_on_paper(text: str) -> bool:
    """Whether an input, as shown, has few numbers and none with many decimals."""
    return text.count(",") < 18 and not re.search(r"\.\d{3}", text)


def _example(trial: Trial, shown: int) -> str:
    """One input on which the function fails, with the expected and the actual result."""
    function, got, wanted = trial.function, trial.got[shown], trial.wanted[shown]
    rows = [(name, _show(value)) for name, value in trial.arguments(shown).items()]
    # Show enough digits for the two to differ.
    digits = 10 if not got.error and same(got.value, wanted.value, 1e-3) else 4
    rows.append(("expected", _show(wanted.value, digits)))
    rows.append(("yours", _where(function, got.error) if got.error else _show(got.value, digits)))
    width = max(len(name) for name, _ in rows) + 2
    return "\n".join(
        f"{name + ':':<{width}}" + textwrap.indent(text, " " * width).lstrip()
        for name, text in rows
    )


def _where(function: Function, error: BaseException) -> str:
    """The error, and the last line of the student's own that it passed through."""
    frames = traceback.walk_tb(error.__traceback__)
    own = [entry for entry in frames if entry[0].f_globals is getattr(function, "__globals__", {})]
    places = traceback.StackSummary.extract(iter(own[-1:]))
    lines = [f"in {place.name}, line {place.lineno}:  {place.line}" for place in places]
    return "\n".join([textwrap.fill(f"{type(error).__name__}: {error}", 80, max_lines=6), *lines])


def _show(value: Any, digits: int = 4) -> str:
    if has_parts(value):
        parts = [_show(part, digits) for part in value[:12]] + ["..."] * (len(value) > 12)
        return (",\n" if any("\n" in part for part in parts) else ", ").join(parts).join("[]")
    if value is ...:
        return "..."
    if isinstance(value, np.ndarray | np.generic | float):
        floats = {"float_kind": lambda number: f"{round(number, 12) + 0.0:.{digits}g}"}
        return np.array2string(np.asarray(value), separator=", ", threshold=40, formatter=floats)  # type: ignore[arg-type]
    if callable(value):
        return (inspect.getdoc(value) or "a function").splitlines()[0]
    return reprlib.repr(value)
