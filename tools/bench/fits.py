"""Times the course's fits beside the usual scikit-learn code, and prints Markdown tables."""

import argparse
import sys
import time
import tracemalloc
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Lasso, LassoCV, LinearRegression, Ridge, RidgeCV, SGDRegressor
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

import course_utils as cu
from course_utils.arrays import Array

Job = Callable[[], object]
DEGREES = range(1, 16)
PENALTIES = np.geomspace(1, 1e-3, 20)
SCORE = "neg_mean_squared_error"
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
    ratio = f"{theirs / ours:,.{1 if theirs > ours else 2}f}"
    return [f"{1000 * ours:,.1f}", f"{1000 * theirs:,.1f}", ratio]


TIMES = ("course_utils, ms", "scikit-learn, ms", "Times faster")


def one_fit(sizes: Sequence[int], repeats: int) -> None:
    heading("One fit at degree 10", "Rows", *TIMES, "course_utils, MB", "scikit-learn, MB")
    for n in sizes:
        x, y = sample(n)
        jobs = [partial(cu.fit_polynomial, x, y, 10), partial(pipeline(10).fit, x, y)]
        row(f"{n:,}", *compare(jobs, repeats), *(f"{peak_megabytes(job):.1f}" for job in jobs))


def sklearn_curve(x: Array, y: Array) -> list[float]:
    options = {"cv": KFold(5, shuffle=True, random_state=0), "scoring": SCORE}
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


def own_inputs(sets: int, repeats: int) -> None:
    heading(f"{sets:,} data sets of 30 inputs each, degree 5, predicted at 200 points", *TIMES)
    xs, ys = (values.reshape(sets, 30) for values in sample(sets * 30))

    def theirs() -> list[Array]:
        pairs = zip(xs[..., None], ys, strict=True)
        return [pipeline(5).fit(x, y).predict(GRID[:, None]) for x, y in pairs]

    row(*compare([lambda: cu.fit_polynomials(xs, ys, 5).predict(GRID), theirs], repeats))


def table(n: int, d: int) -> tuple[Array, Array]:
    """Independent inputs, of which the first ten matter."""
    rng = np.random.default_rng(0)
    x = rng.normal(size=(n, d))
    return x, x[:, :10].sum(axis=1) + rng.normal(size=n)


EPOCHS = {f"an epoch, batches of {B}": B for B in (200, 4, 1)}


def rivals(x: Array, y: Array) -> dict[str, list[Job]]:
    """For each task on this table, our call and scikit-learn's."""
    X, n = cu.design_matrix(x), len(y)
    step = cu.stable_step(X) / 10
    plain = {"penalty": None, "learning_rate": "constant", "eta0": step / n, "tol": None}

    def fit(*steps: Any) -> Job:
        return partial((make_pipeline(*steps) if steps[1:] else steps[0]).fit, x, y)

    def validate(kind: str) -> Job:
        return partial(cu.cross_validate_penalty, x, y, 1, PENALTIES, kind=kind)

    return {
        "least_squares": [partial(cu.least_squares, X, y), fit(LinearRegression())],
        "ridge": [partial(cu.ridge, X, y, 0.1), fit(Ridge(alpha=n * 0.1))],
        "lasso": [partial(cu.lasso, X, y, 0.1), fit(Lasso(alpha=0.05))],
        "degree 1": [
            partial(cu.fit_polynomial, x, y, 1),
            fit(StandardScaler(), LinearRegression()),
        ],
        "degree 1, lasso": [
            partial(cu.fit_polynomial, x, y, 1, lasso=0.1),
            fit(StandardScaler(), Lasso(alpha=0.05)),
        ],
        "lasso curve": [validate("lasso"), fit(StandardScaler(), LassoCV(alphas=PENALTIES / 2))],
        "ridge curve": [validate("ridge"), fit(StandardScaler(), RidgeCV(n * PENALTIES, cv=5))],
        "leave-one-out": [
            partial(cu.cross_validate, x, y, [1], k=n),
            partial(cross_val_score, LinearRegression(), x, y, cv=LeaveOneOut(), scoring=SCORE),
        ],
        "100 steps of descent": [
            lambda: cu.gradient_descent(X, y, step, 100).message,
            fit(SGDRegressor(max_iter=100, **plain)),
        ],
        **{
            task: [
                partial(cu.sgd, X, y, step / n, n // B, B),
                fit(SGDRegressor(max_iter=1, **plain)),
            ]
            for task, B in EPOCHS.items()
        },
    }


TASKS = {
    (1_000, 300): ["lasso", "degree 1, lasso", "degree 1"],
    (500, 80): ["lasso curve", "ridge curve", "leave-one-out"],
    (50, 20_000): ["least_squares", "ridge", "lasso", "100 steps of descent"],
    (50, 3_000): ["degree 1"],
    (20_000, 50): ["least_squares", "ridge", *EPOCHS],
}


def many_inputs(shrink: int, repeats: int) -> None:
    heading("Many inputs", "Task", "Rows", "Inputs", *TIMES)
    for (n, d), tasks in TASKS.items():
        n, d = max(n // shrink, 20), d // shrink
        jobs = rivals(*table(n, d))
        for task in tasks:
            row(task, f"{n:,}", f"{d:,}", *compare(jobs[task], repeats))


def main(argv: Sequence[str] = ()) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small sizes, timed once")
    quick = parser.parse_args(argv).quick
    repeats = 1 if quick else 5
    one_fit([1_000] if quick else [10_000, 100_000, 1_000_000], repeats)
    validation_curve([100] if quick else [100, 10_000, 100_000], repeats)
    resampled_fits(10 if quick else 1_000, repeats)
    own_inputs(10 if quick else 500, repeats)
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        many_inputs(20 if quick else 1, repeats)


if __name__ == "__main__":
    main(sys.argv[1:])
