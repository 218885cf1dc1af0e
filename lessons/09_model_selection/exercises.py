"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import course_utils as cu
from course_utils.arrays import Array, Rows
from course_utils.exercises import exercise

# ---- cut_folds


def _orders(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([4, 0, 6, 2, 5, 1, 3]), 3
    for n, k in [(10, 5), (14, 4), (4, 4), (9, 2)]:
        yield rng.permutation(n), k


@exercise(
    cases=_orders,
    hints=[
        "Try 7 rows in 3 folds on paper. How long is each fold, if no row may be left over?",
        "Every fold gets `n // k` rows, and the first `n % k` folds get one more.",
        "Loop with a running start position, or look up `np.array_split`.",
    ],
    why="Every row is in exactly one fold, so every example is held out exactly once.",
)
def cut_folds(order: Rows, k: int) -> list[Rows]:
    """Cut the shuffled row numbers `order` into a list of k consecutive pieces.

    Their lengths differ by at most 1, and the longer ones come first.
    """
    return np.array_split(order, k)


@cut_folds.mistake("The spare rows make extra folds. There must be exactly k, so share them out.")
def _(order: Rows, k: int) -> Any:
    size = len(order) // k
    return [order[i : i + size] for i in range(0, len(order), size)]


cut_folds.add_mistakes({
    "When k does not divide n, the last rows end up in no fold.":
        lambda order, k: cut_folds(order[: len(order) // k * k], k),
    "The last fold takes all the spare rows. Share them out among the first folds.":
        lambda order, k: np.split(order, len(order) // k * np.arange(1, k)),
    "These are positions 0, 1, 2, …: the shuffle in `order` has been lost.":
        lambda order, k: cut_folds(np.arange(len(order)), k),
    "You put every k-th row in one fold. That is valid, but here a fold is consecutive rows.":
        lambda order, k: ([order[i::k] for i in range(k)]),
    "This works only when k divides n. Some folds need one row more than others.":
        lambda order, k: np.split(order, k),
    "k is the number of folds. You use it as the length of a fold.":
        lambda order, k: ([order[i : i + k] for i in range(0, len(order), k)]),
    "You round the length up for every fold, so the last is too short. Only some get one more.":
        lambda order, k: np.split(order, -(-len(order) // k) * np.arange(1, k)),
    "The lengths are right, but the longer folds should come first.":
        lambda order, k: ([fold[::-1] for fold in cut_folds(order[::-1], k)[::-1]]),
    "You space the cuts evenly and round them, so the longer folds do not come first.":
        lambda order, k: np.split(order, np.arange(1, k) * len(order) // k),
    "You make n // k folds. That is the length of a fold, and there should be k of them.":
        lambda order, k: np.array_split(order, len(order) // k),
})  # fmt: skip


# ---- cv_error


def _folded(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.arange(4.0), np.array([1.0, 3, 5, 11]), 0, [np.array([0, 2]), np.array([3, 1])]
    for n, degree, k in [(17, 2, 3), (8, 1, 8), (23, 3, 5)]:
        x = rng.uniform(-1, 1, n)
        yield x, np.sin(3 * x) + rng.normal(0, 0.3, n), degree, cut_folds(rng.permutation(n), k)


def _score(x: Array, y: Array, degree: int, fit_on: Rows, score_on: Rows) -> float:
    model = cu.fit_polynomial(x[fit_on], y[fit_on], degree)
    return cu.mse(y[score_on], model.predict(x[score_on]))


def _rest(y: Array, rows: Rows) -> Rows:
    return np.delete(np.arange(len(y)), rows)


@exercise(
    cases=_folded,
    hints=[
        "Loop over the folds. Each pass fits a new model, and adds one error to a list.",
        "`np.delete(x, rows)` is x without those rows, and `x[rows]` is those rows alone.",
        "Fit with `cu.fit_polynomial` on the first, and score with `cu.mse` on the second.",
    ],
    why="Each example is predicted once, by a model that has never seen it.",
)
def cv_error(x: Array, y: Array, degree: int, folds: list[Rows]) -> float:
    """The plain mean of the folds' mean squared errors. Each fold is an array of row numbers."""
    errors = []
    for rows in folds:
        model = cu.fit_polynomial(np.delete(x, rows), np.delete(y, rows), degree)
        errors.append(cu.mse(y[rows], model.predict(x[rows])))
    return sum(errors) / len(errors)


cv_error.add_mistakes({
    "Your model is fitted on all the rows, so it has seen the fold that scores it.":
        lambda x, y, degree, folds: np.mean(
            [_score(x, y, degree, np.arange(len(y)), rows) for rows in folds]
        ),
    "You fit on the fold and score on the rest. The fold is the part held out.":
        lambda x, y, degree, folds: np.mean(
            [_score(x, y, degree, rows, _rest(y, rows)) for rows in folds]
        ),
    "This is a training error: each model is scored on the rows it was fitted to.":
        lambda x, y, degree, folds: np.mean(
            [_score(x, y, degree, _rest(y, rows), _rest(y, rows)) for rows in folds]
        ),
    "That is the sum of the folds' errors, which grows with the number of folds.":
        lambda x, y, degree, folds: cv_error(x, y, degree, folds) * len(folds),
    "Only the first fold counts. Is your `return` inside the loop?":
        lambda x, y, degree, folds: cv_error(x, y, degree, folds[:1]),
    "Only the last fold counts. Does each pass overwrite the one before?":
        lambda x, y, degree, folds: cv_error(x, y, degree, folds[-1:]),
    "You weight the folds by their size. That is valid too, but here they count equally.":
        lambda x, y, degree, folds: (
            sum(len(rows) * cv_error(x, y, degree, [rows]) for rows in folds) / len(y)
        ),
    "`~` inverts a mask, but a fold holds row numbers: `~0` is −1, the last row.":
        lambda x, y, degree, folds: np.mean([_score(x, y, degree, ~rows, rows) for rows in folds]),
    "A minus sign counts rows from the end. It does not leave them out.":
        lambda x, y, degree, folds: np.mean([_score(x, y, degree, -rows, rows) for rows in folds]),
    "You fit on the fold that you score. Fit on all the other rows.":
        lambda x, y, degree, folds: np.mean([_score(x, y, degree, rows, rows) for rows in folds]),
    "The fits are right, but you score each on all the rows. Score it on its fold alone.":
        lambda x, y, degree, folds: np.mean(
            [_score(x, y, degree, _rest(y, rows), np.arange(len(y))) for rows in folds]
        ),
    "You divide by the number of rows. The mean runs over the folds.":
        lambda x, y, degree, folds: cv_error(x, y, degree, folds) * len(folds) / len(y),
    "You take the root of each fold's error. Average the mean squared errors themselves.":
        lambda x, y, degree, folds: np.mean(
            [np.sqrt(cv_error(x, y, degree, [rows])) for rows in folds]
        ),
    "These are the folds' errors. Return their mean.":
        lambda x, y, degree, folds: ([cv_error(x, y, degree, [rows]) for rows in folds]),
})  # fmt: skip


# ---- scale_fold


def _held_out(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([1.0, 3]), np.array([6.0, 10])
    for n, m in [(8, 3), (5, 5), (12, 2)]:
        yield rng.normal(100, 30, n), rng.normal(120, 20, m)


@exercise(
    cases=_held_out,
    hints=[
        "Change one held-out value, and call it again. Which results move? Which should?",
        "The mean and the standard deviation are learned from data, just as weights are.",
        "Compute both from `x_train` alone, and use them on both parts.",
    ],
    why="The held-out rows are treated like future data: they do not influence the scaling.",
)
def scale_fold(x_train: Array, x_held: Array) -> tuple[Array, Array]:
    """Standardize one feature for one round. Return both parts, the training part first.

    The standard deviation divides by the number of values, as np.std does.
    """
    mean, spread = x_train.mean(), x_train.std()
    return (x_train - mean) / spread, (x_held - mean) / spread


@scale_fold.starts_as
def _(x_train: Array, x_held: Array) -> tuple[Array, Array]:
    x = np.concatenate([x_train, x_held])
    mean, spread = x.mean(), x.std()
    return (x_train - mean) / spread, (x_held - mean) / spread


@scale_fold.mistake("The mean is right, but the held-out rows still affect the standard deviation.")
def _(x_train: Array, x_held: Array) -> tuple[Array, Array]:
    mean, spread = x_train.mean(), np.append(x_train, x_held).std()
    return (x_train - mean) / spread, (x_held - mean) / spread


@scale_fold.mistake("The standard deviation is right, but the held-out rows still affect the mean.")
def _(x_train: Array, x_held: Array) -> tuple[Array, Array]:
    mean, spread = np.append(x_train, x_held).mean(), x_train.std()
    return (x_train - mean) / spread, (x_held - mean) / spread


scale_fold.add_mistakes({
    "Each part has its own scale now, so equal inputs get different values in the two parts.":
        lambda x_train, x_held: (
            (
                scale_fold(x_train, x_held)[0],
                scale_fold(x_held, x_train)[0],
            )
        ),
    "The held-out part is not scaled, so it is in other units than the model's.":
        lambda x_train, x_held: (
            (
                scale_fold(x_train, x_held)[0],
                x_held,
            )
        ),
    "Now the held-out rows alone set the scale. They should not influence it.":
        lambda x_train, x_held: scale_fold(x_held, x_train)[::-1],
    "The leak is fixed, but your standard deviation divides by n − 1. `np.std` divides by n.":
        lambda x_train, x_held: tuple(
            part * np.sqrt(1 - 1 / len(x_train)) for part in scale_fold(x_train, x_held)
        ),
    "The leak is fixed, but you divide by the variance, not by the standard deviation.":
        lambda x_train, x_held: tuple(part / x_train.std() for part in scale_fold(x_train, x_held)),
    "The held-out part is centred on its own mean. Use the training mean for both.":
        lambda x_train, x_held: (
            (
                scale_fold(x_train, x_held)[0],
                (x_held - x_held.mean()) / x_train.std(),
            )
        ),
})  # fmt: skip


# ---- simplest_degree

# The first degree, the errors, and their standard errors.
CURVES: list[tuple[int, list[float], list[float]]] = [
    (1, [9, 5.5, 5, 6], [2, 0.25, 1, 1]),
    (0, [8, 4, 4.5, 2.5, 2.25, 2, 3], [1, 2.5, 1, 1, 1, 0.75, 2]),
    (2, [7, 3, 2, 2.5], [0.5, 0.5, 1, 0.5]),
    (1, [1, 2, 3], [0.5, 0.5, 0.5]),
    (3, [9, 6, 3], [1, 1, 1]),
    (0, [7, 5, 3.5, 3, 4], [5, 4, 3, 0.25, 0.125]),
    (0, [6, 3.5, 5, 3, 2], [0.25, 0.25, 0.25, 0.25, 2]),
]


@exercise(
    cases=lambda _: (
        [(p + np.arange(len(e)), np.array(e, float), np.array(s, float)) for p, e, s in CURVES]
        + [(np.array([1, 3, 5, 10]), np.array([9.0, 7, 4, 3.5]), np.ones(4))]
    ),
    hints=[
        "Find the position of the lowest error. The threshold comes from that position alone.",
        "`errors <= threshold` marks the degrees that are good enough.",
        "Index `degrees` with those marks, and take the smallest that is left.",
    ],
    why="The lowest point only sets the threshold. The simplest model under it is the choice.",
)
def simplest_degree(degrees: Rows, errors: Array, standard_errors: Array) -> int:
    """The degree that the one-standard-error rule chooses.

    That is the lowest degree whose error is at most the threshold: the lowest error plus its
    standard error. The three arrays have one entry for each candidate, and `degrees` is in
    rising order.
    """
    best = errors.argmin()
    threshold = errors[best] + standard_errors[best]
    return degrees[errors <= threshold].min()


simplest_degree.add_mistakes({
    "That is the degree with the lowest error. Would a simpler one do?":
        lambda degrees, errors, standard_errors: degrees[errors.argmin()],
    "That is a position in the arrays. The degrees need not start at 0.":
        lambda degrees, errors, standard_errors: simplest_degree(
            np.arange(len(degrees)), errors, standard_errors
        ),
    "You give each degree its own threshold. Whose standard error sets it?":
        lambda degrees, errors, standard_errors: degrees[
            errors <= errors.min() + standard_errors
        ].min(),
    "That is the most complex model under the threshold.":
        lambda degrees, errors, standard_errors: degrees[
            errors <= errors.min() + standard_errors[errors.argmin()]
        ].max(),
    "An error exactly on the threshold should count as good enough.":
        lambda degrees, errors, standard_errors: degrees[
            errors < errors.min() + standard_errors[errors.argmin()]
        ].min(),
    "You add the smallest standard error. Take the one at the lowest error.":
        lambda degrees, errors, standard_errors: degrees[
            errors <= errors.min() + standard_errors.min()
        ].min(),
    "You add the mean standard error. Take the one at the lowest error.":
        lambda degrees, errors, standard_errors: degrees[
            errors <= errors.min() + standard_errors.mean()
        ].min(),
    "You add the largest standard error. Take the one at the lowest error.":
        lambda degrees, errors, standard_errors: degrees[
            errors <= errors.min() + standard_errors.max()
        ].min(),
    "That is the error of the chosen model. Return its degree.":
        lambda degrees, errors, standard_errors: errors[
            degrees == simplest_degree(degrees, errors, standard_errors)
        ][0],
    "That is the position of the lowest error. A degree is asked for, and maybe a simpler one.":
        lambda degrees, errors, standard_errors: errors.argmin(),
    "You add 1 to a position, but the degrees need not start at 1. Look it up in `degrees`.":
        lambda degrees, errors, standard_errors: simplest_degree(
            np.arange(len(degrees)) + 1, errors, standard_errors
        ),
    "These are all the degrees under the threshold. The rule picks one of them.":
        lambda degrees, errors, standard_errors: degrees[
            errors <= errors.min() + standard_errors[errors.argmin()]
        ],
    "No degree passes your test. The threshold lies above the lowest error, not below it.":
        lambda degrees, errors, standard_errors: degrees[
            errors <= errors.min() - standard_errors[errors.argmin()]
        ].min(),
})  # fmt: skip
