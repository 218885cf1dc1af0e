"""The checker's outcomes, on answers that no exercise lists."""

import itertools

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import course_utils as cu
from course_utils.exercises import checker, exercise, find_exercise
from course_utils.exercises.attempt import same
from tools.lessons import lessons

RIGHT = "2 / len(y) * X.T @ (X @ w - y)"


def answer(body):
    names = {"np": np, "pd": pd, "itertools": itertools}
    exec(f"def mse_gradient(X, y, w):\n    {body}", names)
    return names["mse_gradient"]


@pytest.mark.parametrize(
    "body",
    [
        f"return list({RIGHT})",
        f"return tuple({RIGHT})",
        f"return (g for g in {RIGHT})",
        f"return pd.Series({RIGHT}, index=range(5, 5 + len(w)))",
        f"return dict(enumerate({RIGHT})).values()",
        f"X, y, w = (a.astype('float32') for a in (X, y, w)); return {RIGHT}",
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
        ("return (X @ w - y) @ X.T @ X.T", "matrix product"),
        ("return 2 / n * X.T @ (X @ w - y)", "the name `n`"),
        (f"return 2 * ({RIGHT})", "twice"),
        ("pass", "still says `pass`"),
        ("return itertools.count()", "far too large"),
        ("return (np.ones(500) for _ in itertools.count())", "far too large"),
        ("return range(10**12)", "far too large"),
        ("return np.broadcast_to(1, (10**6, 10**6))", "far too large"),
        (f"return dict(enumerate({RIGHT}))", "a dict"),
        (f"return {RIGHT}, 'done'", "item `[0]`"),
        (f"return ({RIGHT})[1:]", "first entry is missing"),
        (f"return np.roll({RIGHT}, 1)", "another order"),
        (f"return ({RIGHT}).round(2)", "rounded"),
        (f"return ({RIGHT}).astype(int)", "fractions"),
        (f"return ({RIGHT}) / 4", "0.25 times"),
        (f"return {RIGHT} + 3", "3 too high"),
        (f"return np.log({RIGHT})", "nan"),
        (f"return {RIGHT} + np.random.default_rng().random()", "different results"),
        ("return 2 / len(y) * X.T @ (X @ w)", "Changing `y`"),
        ("return 2 / len(w) * X.T @ (y - X @ w)", "factor −1. Apart from that: You divide by the"),
        ("w[1]; return 2 * X.T @ (X @ w - y)", "sum of squared errors"),
    ],
)
def test_common_causes_are_named(body, cause):
    feedback = cu.check(answer(body))
    assert feedback.status == "mistake"
    assert cause in feedback.message


@settings(derandomize=True, deadline=None, max_examples=10)
@given(st.floats(1e-4, 0.4))
def test_an_unknown_mistake_gets_an_example_and_no_cause(offset):
    feedback = cu.check(answer(f"return {RIGHT} + {offset} * X.sum(axis=0)"))
    assert feedback.status == "wrong"
    rows = dict(line.split(":") for line in feedback.details.splitlines() if ":" in line)
    assert list(rows) == ["X", "y", "w", "expected", "yours"]
    assert rows["expected"].strip() != rows["yours"].strip()


def test_a_failure_on_an_edge_case_says_which():
    feedback = cu.check(answer(f"return {RIGHT} + (len(w) == 1)"))
    assert "fails only where `X` has 1 column" in feedback.message
    assert "by hand" not in feedback.message  # that input is random numbers


@pytest.mark.parametrize(
    ("body", "cause"),
    [("return ...", "still returns `...`"), (f"return -{RIGHT}", "fails its own check")],
)
def test_a_broken_helper_is_blamed(body, cause):
    names = answer(body).__globals__
    exec("def descend(X, y, w, step_size, steps): return 1 * mse_gradient(X, y, w)", names)
    message = cu.check(names["descend"]).message
    assert "`mse_gradient`" in message
    assert cause in message


def test_small_values_are_judged_by_their_own_size():
    assert not same(2e-9, 1e-9, 1e-5)
    assert not same(1e-9, 0.0, 1e-5)
    assert same(1e-16, 0.0, 1e-5)
    assert same([1e-7, 5], np.array([0, 5.0]), 1e-5)
    assert not same([1, 0], np.array([True, False]), 1e-5)


@pytest.mark.parametrize("result", ["'text'", "{}", "[[1], [1, 2]]", "np.nan", "[None]", "len"])
@pytest.mark.parametrize("name", sorted(t.name for each in lessons() for t in each.exercises)[::6])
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
    hints = find_exercise("step_limit").hints
    assert all(cu.hint("step_limit").message.startswith(hint) for hint in hints)


@pytest.mark.parametrize(
    ("thing", "cause"), [(3.0, "without calling"), (len, "'len'"), ("descend", "without quotes")]
)
def test_a_wrong_call_is_explained(thing, cause):
    with pytest.raises(ValueError, match=cause):
        cu.check(thing)


@pytest.mark.parametrize("error", [ModuleNotFoundError("scipy"), ZeroDivisionError()])
def test_nothing_passes_when_the_courses_own_answer_fails(monkeypatch, error):
    def mse_gradient(X, y, w):
        raise error

    broken = exercise(cases=find_exercise("mse_gradient").cases)(mse_gradient)
    monkeypatch.setattr(checker, "find_exercise", lambda name: broken)
    for function in (mse_gradient, answer(f"return {RIGHT}")):
        feedback = cu.check(function)
        assert feedback.status == "not checked"
        assert type(error).__name__ in feedback.message
