"""`check`, `hint` and `solution`. An answer is judged by its results alone."""

import inspect
import re
import reprlib
import sys
import textwrap
import traceback
from collections import Counter
from typing import Any

import numpy as np

from ..catalog import owner
from ..time_limit import DidNotEnd
from .attempt import flat, has_parts, quietly, same
from .contain import MOST_PRINTED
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
        feedback = Feedback("not checked", "Not checked.", message)
    judged = feedback.status not in ("not started", "not checked")
    if record and judged and (home := owner("exercises", task.name)):
        cause = feedback.message if feedback.status == "mistake" else ""
        remember("exercise", home.name, task.name, feedback.passed, cause)
    return feedback.announced()


def _verdict(trial: Trial) -> Feedback:
    task = trial.task
    count = len(trial.inputs)
    if all(a.value is ... or isinstance(a.error, NotImplementedError) for a in trial.got):
        advice = f"Replace the `...`, then run this cell again. Stuck? `cu.hint({task.name})`."
        return Feedback("not started", "Not started.", advice)
    if not trial.failed:
        printed = _printed(next((got.printed for got in trial.got if got.printed), ""))
        details = printed and f"For one of them, your function printed:\n{printed}"
        return Feedback("right", f"✓ Right on all {count} inputs.", task.why, details)
    for got in trial.got:
        if isinstance(got.error, ModuleNotFoundError):
            message = (
                f"Your function imports `{got.error.name}`, which is not installed here. "
                "Check its spelling, or do without it: numpy is enough."
            )
            return Feedback("not checked", "Not checked.", message)

    texts = {i: _show(trial.inputs[i]) for i in trial.typical_failures()}
    examples = sorted(texts, key=lambda i: len(texts[i]))  # the shortest to read
    if task.buggy and trial.behaves_like(task.buggy):
        example = _example(trial, examples[0])
        return Feedback("not started", "Not started.", "The bug is still there:", example)
    cause, shown = trial.cause(sorted(examples, key=lambda i: _shows_little(trial, i)))
    example = _example(trial, shown)
    if cause:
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
        message = f"`cu.solution({task.name})` shows the answer."
        return Feedback("hint", "No hints.", message).announced()
    shown = _hints_shown[task.name] = _hints_shown[task.name] % count + 1
    onward = "Run this again for the next." if shown < count else ""
    onward = onward or f"That was the last hint; `cu.solution({task.name})` shows the answer."
    message = f"{task.hints[shown - 1]} ({onward})"
    return Feedback("hint", f"Hint {shown} of {count}.", message).announced()


def solution(function: Function | str) -> Feedback:
    """Show the worked answer."""
    task = _find(function)
    return Feedback("solution", "One way to write it.", task.why, task.solution()).announced()


def _find(function: Function | str) -> Exercise:
    """By the function's own name, or by one that the caller gave it, as in `name = lambda ...`."""
    if not isinstance(function, str) and not callable(function):
        raise ValueError("Pass the function itself, without calling it: cu.check(f), not f(...).")
    name = function if isinstance(function, str) else getattr(function, "__name__", "")
    caller = sys._getframe(2)
    known = {**getattr(function, "__globals__", {}), **caller.f_globals, **caller.f_locals}
    for candidate in [name, *(alias for alias, value in known.items() if value is function)]:
        if task := find_exercise(candidate):
            return task
    raise ValueError(f"No exercise is called {name!r}. Keep the name that the notebook gave it.")


def _shows_little(trial: Trial, i: int) -> tuple[bool, ...]:
    """Whether an example hides the slip: in nan, in zeros, or by having one entry for several."""
    with quietly():
        got, wanted = flat(trial.got[i].value), flat(trial.wanted[i].value)
    return not np.isfinite(got).all(), not wanted.any(), len(wanted) == 1


def _printed(text: str) -> str:
    lines = text.splitlines()
    return "\n".join(lines[:15] + ["..."] * (len(lines) > 15 or len(text) == MOST_PRINTED))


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
    if got.printed:
        rows.append(("printed", _printed(got.printed)))
    width = max(len(name) for name, _ in rows) + 2
    return "\n".join(
        f"{name + ':':<{width}}" + textwrap.indent(text, " " * width).lstrip()
        for name, text in rows
    )


def _where(function: Function, error: BaseException) -> str:
    """The error, and the last line of the student's own that it passed through."""
    if isinstance(error, DidNotEnd):
        return f"stopped in line {error.line}:  {error.source}"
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
