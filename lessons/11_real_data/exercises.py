"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import course_utils as cu
from course_utils.arrays import Array, Rows
from course_utils.exercises import exercise

# ---- rows_to_keep


def _gappy_tables(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield (
        np.array([[181, 18.7], [np.nan, 17.4], [195, 18], [193, 19.3]]),
        np.r_[3.7, 3.8, np.nan, 3],
    )
    for n, d in [(12, 3), (9, 1), (4, 4)]:
        table = rng.integers(0, 5, size=(n, d + 1)).astype(float)  # a zero is not a gap
        table[rng.choice(n, 2, replace=False), [d // 2, d]] = np.nan
        yield table[:, :d], table[:, d]
    yield np.ones((2, 2)), np.zeros(2)
    yield np.array([[1, np.nan], [2, 3], [np.nan, np.nan], [4, 5]]), np.r_[np.nan, 1, 2, np.nan]


@exercise(
    cases=_gappy_tables,
    hints=[
        "`np.isnan` marks the gaps, the missing values. `== np.nan` does not: nan equals nothing.",
        "`.any(axis=1)` turns a table of marks into one mark for each row.",
        "A row goes if it has a gap in x or in y. Join those with `|`, and negate it with `~`.",
    ],
    why="One mask serves x, y and any other column, so their rows stay matched.",
)
def rows_to_keep(x: Array, y: Array) -> Any:
    """A mask of shape (n,): True where the row of x, shape (n, d), and y are both free of nan."""
    gaps = np.isnan(x).any(axis=1) | np.isnan(y)
    return ~gaps


rows_to_keep.add_mistakes({
    "You keep every row. Do you compare with `np.nan`? That never finds a gap.":
        lambda x, y: np.ones(len(y), dtype=bool),
    "You mark the rows with gaps. The mask should be True for the others.":
        lambda x, y: ~rows_to_keep(x, y),
    "Rows without a target get through. Look for gaps in y too.":
        lambda x, y: ~np.isnan(x).any(axis=1),
    "You drop a row only if all its inputs are missing. One gap is enough.":
        lambda x, y: ~(np.isnan(x).all(axis=1) | np.isnan(y)),
    "These are the right rows, as numbers. Return a True or False for every row.":
        lambda x, y: np.flatnonzero(rows_to_keep(x, y)),
    "You drop a row only if both x and y have a gap. A gap in either is enough.":
        lambda x, y: ~(np.isnan(x).any(axis=1) & np.isnan(y)),
    "Rows with a missing input get through. Look for gaps in x too.":
        lambda x, y: ~np.isnan(y),
    "You look at the first input only. A gap in any column counts.":
        lambda x, y: rows_to_keep(x[:, :1], y),
    "One gap in x drops every row. `.any()` needs an axis, to judge each row alone.":
        lambda x, y: ~(np.isnan(x).any() | np.isnan(y)),
    "You look down the columns of x. Each row needs its own True or False.":
        lambda x, y: ~(np.isnan(x).any(axis=0) | np.isnan(y)),
    "`~` reaches only your first condition. Put brackets round both.":
        lambda x, y: ~np.isnan(x).any(axis=1) | np.isnan(y),
    "These are the rows themselves. Return the mask that picks them.":
        lambda x, y: (
            (
                x[rows_to_keep(x, y)],
                y[rows_to_keep(x, y)],
            )
        ),
    "You join a mark for every cell of x to a mark for every row of y. Make one for each row "
    "first.":
        lambda x, y: ~(np.isnan(x) | np.isnan(y)),
})  # fmt: skip


# ---- pick_degree


def _training_sets(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.arange(10.0), np.array([20.0, 13, 6, 2, 1, 0, 3, 5, 12, 21]), 2
    birds = cu.penguins()
    train = birds.take(cu.split(len(birds))[0])
    yield train.x, train.y, 4
    yield train.x, train.y, 1
    yield np.arange(10.0), np.array([3.0, 5, 4, 3, 5, 4, 5, 3, 4, 4]), 2  # degree 0 wins
    x = np.linspace(-1, 1, 20)
    for seed in [6, 10, 11]:  # close calls, which other folds decide differently
        yield x, np.random.default_rng(seed).normal(np.sin(3 * x), 0.5), 4
    x = np.linspace(-1, 1, 60)
    yield x, np.cos(3 * x) + rng.normal(0, 0.05, 60), 5


@exercise(
    cases=_training_sets,
    hints=[
        "`cu.cross_validate(x, y, degrees)` does the folds. Which degrees should it try?",
        "The degrees run from 0 up to and including `highest`.",
        "Its result offers each rule by name: `.lowest`, `.first_rise`, `.one_standard_error`.",
    ],
    why="The function never receives the test rows, so they cannot influence the choice.",
)
def pick_degree(x: Array, y: Array, highest: int) -> int:
    """The degree from 0 to `highest`, inclusive, that the one-standard-error rule picks.

    x and y are training rows. Use cu.cross_validate with its default folds.
    """
    curve = cu.cross_validate(x, y, range(highest + 1))
    return curve.one_standard_error


pick_degree.add_mistakes({
    "That degree has the lowest error. A simpler one may be just as good.":
        lambda x, y, highest: cu.cross_validate(x, y, range(highest + 1)).lowest,
    "`highest` itself is never tried. `range` stops one short of its end.":
        lambda x, y, highest: pick_degree(x, y, highest - 1),
    "You always pick the highest degree. Cross-validate every degree up to it.":
        lambda x, y, highest: highest,
    "You stop where the error first rises, which can be far too soon.":
        lambda x, y, highest: cu.cross_validate(x, y, range(highest + 1)).first_rise,
    "Degree 0 is never tried. When x says nothing about y, it is the right choice.":
        lambda x, y, highest: cu.cross_validate(x, y, range(1, highest + 1)).one_standard_error,
    "Neither degree 0 nor `highest` is tried. Both are candidates.":
        lambda x, y, highest: cu.cross_validate(x, y, range(1, highest)).one_standard_error,
    "The rule is right, but these are not the default folds. Leave `k` and `seed` alone.":
        lambda x, y, highest: cu.cross_validate(x, y, range(highest + 1), k=10).one_standard_error,
    "You try a degree above `highest`, and sometimes pick it.":
        lambda x, y, highest: pick_degree(x, y, highest + 1),
})  # fmt: skip


# ---- bias_by_group


def _groups(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([5.0, 3, 6, 4]), np.array([4.0, 5, 4, 4]), np.array(["b", "a", "b", "a"])
    for n, labels in [
        (11, ["Gentoo", "Adelie", "Chinstrap"]),
        (7, ["male", "female"]),
        (3, ["Dream"]),
        (15, list("dgbfaec")),
    ]:
        yield rng.normal(4000, 500, n), rng.normal(4000, 400, n), np.resize(labels, n)


@exercise(
    cases=_groups,
    hints=[
        "Work out all the errors first. `np.unique` then lists the labels, sorted.",
        "`groups == label` is a mask of the rows in one group.",
        "For each label in `np.unique(groups)`, take the mean of `errors[groups == label]`.",
    ],
    why="Over all the training rows the errors average zero. Within a group they need not.",
)
def bias_by_group(y: Array, prediction: Array, groups: Any) -> Array:
    """The mean error, prediction minus y, of each group. `groups` has a label for each row.

    Return an array with one number for each different label, in sorted label order.
    """
    errors = prediction - y
    return np.array([errors[groups == label].mean() for label in np.unique(groups)])


bias_by_group.add_mistakes({
    "These are mean residuals, y minus prediction. The error has the opposite sign.":
        lambda y, prediction, groups: bias_by_group(prediction, y, groups),
    "Squaring loses the sign of the errors, which is what we want to see.":
        lambda y, prediction, groups: bias_by_group(0, (prediction - y) ** 2, groups),
    "These are mean absolute errors. Keep the signs, so that errors can cancel.":
        lambda y, prediction, groups: bias_by_group(0, np.abs(prediction - y), groups),
    "The groups come in the order in which they first appear. Sort the labels.":
        lambda y, prediction, groups: np.array(
            [(prediction - y)[groups == label].mean() for label in dict.fromkeys(groups)]
        ),
    "These are totals, so a large group looks worse. Take each group's mean.":
        lambda y, prediction, groups: (
            bias_by_group(y, prediction, groups) * np.unique(groups, return_counts=True)[1]
        ),
    "You sort the means. It is the labels that should be in sorted order.":
        lambda y, prediction, groups: np.sort(bias_by_group(y, prediction, groups)),
    "You divide each group's total by the number of all rows. Use the group's own size.":
        lambda y, prediction, groups: (
            bias_by_group(y, prediction, groups) * np.unique(groups, return_counts=True)[1] / len(y)
        ),
    "These are the mean predictions. Subtract the target to get the error.":
        lambda y, prediction, groups: bias_by_group(0, prediction, groups),
    "There is one entry for every row. Visit each label once.":
        lambda y, prediction, groups: np.array(
            [(prediction - y)[groups == label].mean() for label in groups]
        ),
    "These are the groups' medians. Their means are asked for.":
        lambda y, prediction, groups: (
            [np.median((prediction - y)[groups == label]) for label in np.unique(groups)]
        ),
})  # fmt: skip


# ---- final_report


def _splits(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.arange(6.0), np.array([0.0, 1, 2, 6, 7, 9]), np.arange(3), np.arange(3, 6), 1
    yield np.arange(5.0), np.array([1.0, 3, 2, 2, 9]), np.arange(3), np.arange(3, 5), 0  # low < 0
    for inputs, degree in [("flipper_length_mm", 2), (["bill_depth_mm", "bill_length_mm"], 1)]:
        birds = cu.penguins(x=inputs)
        yield birds.x, birds.y, *cu.split(len(birds), seed=degree), degree


@exercise(
    cases=_splits,
    hints=[
        "Which argument is never used?",
        "A test error is unbiased only if the model has never seen the test rows.",
        "Fit on `x[train]` and `y[train]` alone. The rest is right.",
    ],
    why="A model that has seen the test rows fits them better, so its error is too low.",
)
def final_report(x: Array, y: Array, train: Rows, test: Rows, degree: int) -> Array:
    """The test RMSE and its 95% interval: (estimate, low, high), in y's units.

    `train` and `test` are row numbers. If the interval reaches below 0, it ends at 0.
    """
    model = cu.fit_polynomial(x[train], y[train], degree)
    interval = cu.error_interval(y[test], model.predict(x[test]))
    return np.sqrt(np.maximum(interval, 0))


@final_report.starts_as
def _(x: Array, y: Array, train: Rows, test: Rows, degree: int) -> Array:
    model = cu.fit_polynomial(x, y, degree)
    interval = cu.error_interval(y[test], model.predict(x[test]))
    return np.sqrt(np.maximum(interval, 0))


final_report.add_mistakes({
    "You fit to the test rows, and then score on the very same rows.":
        lambda x, y, train, test, degree: final_report(x, y, test, test, degree),
    "The fit is right now, but you score it on the rows that it was fitted to.":
        lambda x, y, train, test, degree: final_report(x, y, train, train, degree),
    "The two sets have changed places: you fit to `test` and score on `train`.":
        lambda x, y, train, test, degree: final_report(x, y, test, train, degree),
    "These are for the MSE. Keep the square root, which gives the RMSE.":
        lambda x, y, train, test, degree: final_report(x, y, train, test, degree) ** 2,
    "The fit is right now, but you score it on all the rows, most of which it has seen.":
        lambda x, y, train, test, degree: final_report(x, y, train, np.arange(len(y)), degree),
    "The model is still fitted to all the rows. It is the fit that must change, not the scoring.":
        lambda x, y, train, test, degree: final_report(x, y, np.arange(len(y)), train, degree),
})  # fmt: skip
