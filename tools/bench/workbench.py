"""Times the workbench in Python on large tables, and prints a Markdown table."""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import pandas as pd

import course_utils as cu

from .fits import heading, row

STEPS = ["First picture", "Slowest degree", "Change to lasso", "Slowest lasso λ", "Other residuals"]


def table(n: int) -> pd.DataFrame:
    """Nineteen related columns of numbers, a category of three levels, and the target y."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(n, 19)) + rng.normal(size=(n, 1))
    level = rng.integers(3, size=n)
    y = x[:, :5].sum(axis=1) + x[:, 0] ** 2 + level + rng.normal(size=n)
    frame = pd.DataFrame(x).add_prefix("x")
    return frame.assign(town=np.array(["Hull", "Leeds", "York"])[level], y=y)


def use(frame: pd.DataFrame, inputs: list[str], clock: Callable[[], float]) -> list[float]:
    """The seconds that each of the STEPS takes."""

    def timed(action: Callable[..., object], *arguments: Any) -> float:
        start = clock()
        action(*arguments)
        return clock() - start

    def slowest(name: str) -> float:
        slider = bench.explorer.controls[name]
        return max(timed(setattr, slider, "index", i) for i in range(len(slider.options)))

    start = clock()
    bench = cu.explore.workbench(frame, x=inputs, y="y")
    bench.explorer.stored_picture()
    times = [clock() - start, slowest("degree"), timed(setattr, bench.kind, "value", "lasso")]
    times += [slowest("penalty"), timed(setattr, bench.against, "value", 19)]
    assert not bench.error.value, bench.error.value
    bench.close()
    return times


def main(argv: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="a small table, timed once")
    parser.add_argument("--cpu", action="store_true", help="processor time, for a busy machine")
    options = parser.parse_args(argv)
    n, repeats = (300, 1) if options.quick else (100_000, 3)
    frame, clock = table(n), time.process_time if options.cpu else time.perf_counter
    use(table(300), ["x0", "x1", "x2"], clock)  # so that every library is imported
    heading(f"The workbench on {n:,} rows, in ms", "Inputs", *STEPS)
    for count in (1, 3, 9, 20):
        times = [use(frame, list(frame.columns[:count]), clock) for _ in range(repeats)]
        row(str(count), *(f"{1000 * each:,.0f}" for each in np.median(times, axis=0)))


if __name__ == "__main__":
    main(sys.argv[1:])
