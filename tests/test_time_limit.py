"""Endless functions are stopped, alone and inside an explorer, and slow ones are not."""

import itertools
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import course_utils as cu
from course_utils.explore import own
from course_utils.time_limit import FREE_LINES, DidNotEnd, call_limited


def spins():
    while True:
        pass


def appends():
    path = [np.zeros(2)]
    for w in path:
        path.append(w + 1)


def comprehends():
    return [n for n in itertools.count()]


def sleeps():
    while True:
        time.sleep(0.01)


def calls_a_helper():
    return spins()


def swallows_everything():
    while True:
        try:  # noqa: SIM105
            spins()
        except:  # noqa: E722
            pass


def returns_when_stopped():
    try:
        spins()
    except BaseException:
        return 1


def feeds_a_library():
    return sum(1 for _ in itertools.count())


ENDLESS = [spins, appends, comprehends, sleeps, calls_a_helper, feeds_a_library]


@pytest.mark.parametrize("function", [*ENDLESS, swallows_everything, returns_when_stopped])
def test_an_endless_function_is_stopped_in_any_thread(function):
    def stop_it():
        tracer = sys.gettrace()
        with pytest.raises(DidNotEnd):
            call_limited(function, seconds=0.02)
        assert sys.gettrace() is tracer

    stop_it()
    with ThreadPoolExecutor() as threads:
        threads.submit(stop_it).result()


def test_the_line_is_one_of_the_function_itself():
    with pytest.raises(DidNotEnd) as stopped:
        call_limited(calls_a_helper, seconds=0.02)
    assert stopped.value.source == "return spins()"
    assert stopped.value.line == calls_a_helper.__code__.co_firstlineno + 1


@settings(derandomize=True, max_examples=20, deadline=None)
@given(st.integers(0, 5000))
def test_results_and_errors_pass_through(n):
    assert call_limited(lambda n: sum(k for k in range(n)), n) == n * (n - 1) // 2
    with pytest.raises(ZeroDivisionError):
        call_limited(lambda n: n / 0, n)


def test_slow_lines_and_a_busy_computer_are_not_held_against_it(monkeypatch):
    clock = {"thread_time": 0, "monotonic": 0}
    for name in clock:
        monkeypatch.setattr(time, name, lambda name=name: clock[name])

    def slow():
        clock["thread_time"] += 15  # an import, say
        for _ in range(FREE_LINES):
            clock["monotonic"] = 30  # other programs have the processor
        return "done"

    assert call_limited(slow) == "done"


def descend(X, y, w, alpha, steps):
    path = [w]
    while not np.linalg.norm(slope(X, y, path[-1])) < 1e-2:
        path.append(path[-1] - alpha * slope(X, y, path[-1]))
    return path


def slope(X, y, w):
    return 2 * X.T @ (X @ w - y) / len(y)


def test_an_explorer_says_so_and_spends_its_patience_once(monkeypatch):
    limits = []

    def noting_limits(function, *args, seconds):
        limits.append(seconds)
        return call_limited(function, *args, seconds=seconds)

    monkeypatch.setattr(own, "call_limited", noting_limits)
    monkeypatch.setattr(own, "SECONDS", 1)
    explorer = cu.explore.step_size(descend=descend)
    assert "did not end" not in explorer.caption
    limits.clear()
    last = len(explorer.specs["alpha"].values) - 1
    for index in (last, last - 1, last):
        caption = explorer.frame_at([index, *explorer.indices[1:]]).caption
        assert "Your descend did not end" in caption
        assert "slope(X, y, path[-1])" in caption
    assert limits[0] == 1 and max(limits[1:]) < 0.5
    assert "did not end" not in explorer.caption


def test_an_endless_gradient(monkeypatch):
    def gradient(X, y, w):
        spins()

    monkeypatch.setattr(own, "SECONDS", 0.02)
    assert "Your gradient did not end" in cu.explore.step_size(gradient=gradient).caption
