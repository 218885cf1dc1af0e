"""The checker's outcomes, on answers that no exercise lists."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import course_utils as cu
from course_utils.exercises import EXERCISES

RIGHT = "2 / len(y) * X.T @ (X @ w - y)"


def answer(body):
    names = {"np": np}
    exec(f"def mse_gradient(X, y, w):\n    {body}", names)
    return names["mse_gradient"]


@pytest.mark.parametrize(
    "body",
    [
        f"return list({RIGHT})",
        f"return tuple({RIGHT})",
        f"return (g for g in {RIGHT})",
        f"print('working'); return {RIGHT}",
        f"return ({RIGHT}).astype('float32')",
        f"g = {RIGHT}; X[:] = y[:] = w[:] = 0; return g",
    ],
)
def test_right_answers_pass_every_time(body):
    assert cu.check(answer(body)).passed
    assert cu.check(answer(body)).passed


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (f"print({RIGHT})", "prints"),
        (RIGHT, "without a `return`"),
        ("return np.array([2, 10 / 3])", "same thing for every input"),
        (f"return ({RIGHT})[:, None]", "shape (2, 1), but it should have shape (2,)"),
        ("return (X @ w - y) ^ 2", "not a power"),
        ("return X @ (X @ w - y)", "matrix product"),
        ("return 2 / n * X.T @ (X @ w - y)", "the name `n`"),
        (f"return 2 * ({RIGHT})", "twice"),
    ],
)
def test_common_causes_are_named(body, cause):
    feedback = cu.check(answer(body))
    assert feedback.status == "mistake"
    assert cause in feedback.message


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.floats(1e-4, 0.4))
def test_an_unknown_mistake_gets_an_example_and_no_cause(offset):
    feedback = cu.check(answer(f"return {RIGHT} + {offset}"))
    assert feedback.status == "wrong"
    rows = dict(line.split(":") for line in feedback.details.splitlines() if ":" in line)
    assert list(rows) == ["X", "y", "w", "expected", "yours"]
    assert rows["expected"].strip() != rows["yours"].strip()


@pytest.mark.parametrize("result", ["'text'", "{}", "[[1], [1, 2]]", "np.nan", "[None]", "len"])
@pytest.mark.parametrize("name", sorted(EXERCISES)[::4])
def test_odd_results_do_not_break_the_checker(name, result):
    function = eval(
        f"lambda *args: [{result}] * len(repr(args)) if len(repr(args)) % 2 else {result}"
    )
    function.__name__ = name
    assert cu.check(function).status in ("wrong", "mistake")


def test_an_exception_shows_the_students_line_and_not_ours():
    def mse_gradient(X, y, w):
        return np.linalg.inv(np.zeros((2, 2)))  # <b>

    feedback = cu.check(mse_gradient)
    assert "return np.linalg.inv(np.zeros((2, 2)))" in feedback.details
    assert "course_utils" not in str(feedback)
    assert "# &lt;b&gt;" in feedback._repr_html_()


def test_an_interrupt_gets_through_and_does_no_harm(capsys):
    with pytest.raises(KeyboardInterrupt):
        cu.check(answer("X[:] = 0; raise KeyboardInterrupt"))
    print("still printing")
    assert capsys.readouterr().out == "still printing\n"
    assert cu.check(answer(f"return {RIGHT}")).passed


def test_a_failed_check_stops_a_solutions_notebook():
    with pytest.raises(AssertionError, match="Not started"):
        cu.check(answer("return ...")).require()


def test_hints_come_one_at_a_time():
    hints = EXERCISES["step_limit"].hints
    assert all(cu.hint("step_limit").message.startswith(hint) for hint in hints)


@pytest.mark.parametrize(
    ("thing", "cause"), [(3.0, "without calling"), (len, "'len'"), ("descend", "without quotes")]
)
def test_a_wrong_call_is_explained(thing, cause):
    with pytest.raises(ValueError, match=cause):
        cu.check(thing)
