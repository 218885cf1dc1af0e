"""Times the course's fits beside the usual scikit-learn code, and prints Markdown tables."""

import argparse
import sys
import time
import tracemalloc
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures

import course_utils as cu
from course_utils.arrays import Array

Job = Callable[[], object]
DEGREES = range(1, 16)
GRID = np.linspace(-1, 1, 200)


def sample(n: int, targets: int = 1) -> tuple[Array, Array]:
    """x lies in [−1, 1], so scikit-learn needs no scaling step and is not charged for one."""
    rng = np.random.default_rng(0)
    x = rng.uniform(-1, 1, (n, 1))
    return x, np.squeeze(np.sin(3 * x) + rng.normal(0, 0.3, (n, targets)))


def pipeline(degree: int) -> Any:
    return make_pipeline(PolynomialFeatures(degree), LinearRegression())


def seconds(jobs: Sequence[Job], repeats: int) -> Array:
    """The median time of each job. They take turns, after one round to warm up."""
    times = np.empty((repeats + 1, len(jobs)))
    for turn, index in np.ndindex(times.shape):
        start = time.perf_counter()
        jobs[index]()
        times[turn, index] = time.perf_counter() - start
    return np.median(times[1:], axis=0)


def peak_megabytes(job: Job) -> float:
    """The peak of Python's and numpy's allocations. LAPACK's own work space is not counted."""
    tracemalloc.start()
    job()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def heading(title: str, *columns: str) -> None:
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---:"] * len(columns))


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def compare(jobs: Sequence[Job], repeats: int) -> list[str]:
    ours, theirs = seconds(jobs, repeats)
    return [f"{1000 * ours:,.1f}", f"{1000 * theirs:,.1f}", f"{theirs / ours:,.1f}"]


TIMES = ("course_utils, ms", "scikit-learn, ms", "Times faster")


def one_fit(sizes: Sequence[int], repeats: int) -> None:
    heading("One fit at degree 10", "Rows", *TIMES, "course_utils, MB", "scikit-learn, MB")
    for n in sizes:
        x, y = sample(n)
        jobs = [partial(cu.fit_polynomial, x, y, 10), partial(pipeline(10).fit, x, y)]
        row(f"{n:,}", *compare(jobs, repeats), *(f"{peak_megabytes(job):.1f}" for job in jobs))


def sklearn_curve(x: Array, y: Array) -> list[float]:
    options = {"cv": KFold(5, shuffle=True, random_state=0), "scoring": "neg_mean_squared_error"}
    return [-cross_val_score(pipeline(p), x, y, **options).mean() for p in DEGREES]


def validation_curve(sizes: Sequence[int], repeats: int) -> None:
    heading("Five-fold cross-validation, degrees 1 to 15", "Rows", *TIMES)
    for n in sizes:
        x, y = sample(n)
        jobs: list[Job] = [partial(cu.cross_validate, x, y, DEGREES), partial(sklearn_curve, x, y)]
        row(f"{n:,}", *compare(jobs, repeats))


def resampled_fits(targets: int, repeats: int) -> None:
    title = f"{targets:,} resampled targets on 30 fixed inputs, degree 5, predicted at 200 points"
    heading(title, "scikit-learn's way", *TIMES)
    x, ys = sample(30, targets)

    def ours() -> Array:
        return cu.fit_polynomial(x, ys, 5).predict(GRID)

    def theirs(y: Array) -> Array:
        return pipeline(5).fit(x, y).predict(GRID[:, None])

    row("a loop", *compare([ours, lambda: [theirs(y) for y in ys.T]], repeats))
    row("one multi-output fit", *compare([ours, partial(theirs, ys)], repeats))


def main(argv: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small sizes, timed once")
    quick = parser.parse_args(argv).quick
    repeats = 1 if quick else 5
    one_fit([1_000] if quick else [10_000, 100_000, 1_000_000], repeats)
    validation_curve([100] if quick else [100, 10_000, 100_000], repeats)
    resampled_fits(10 if quick else 1_000, repeats)


if __name__ == "__main__":
    main(sys.argv[1:])
