"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import course_utils as cu
from course_utils.arrays import Array
from course_utils.exercises import exercise


def _two_sets(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """(x, y, x_test, y_test, p): first a case to work by hand."""
    x, y = np.array([0.0, 1, 2, 3]), np.array([0.0, 2, 0, 6])
    yield x, y, np.array([1.0, 2, 4]), np.array([1.0, 5, 3]), 1
    for n, m, p in [(10, 6, 2), (9, 9, 3), (8, 12, 1)]:
        x, x_test = rng.permutation(np.linspace(-1, 1, n)), rng.uniform(-1, 1, m)
        yield x, rng.normal(np.sin(3 * x), 0.5), x_test, rng.normal(np.sin(3 * x_test), 0.5), p


# ---- train_and_test_error


@exercise(
    cases=_two_sets,
    hints=[
        "You need one fit and two scores. Which of the two sets may the fit see?",
        "`model = cu.fit_polynomial(x, y, p)` fits, and `model.predict(...)` takes any inputs.",
        "Return `cu.mse(y, model.predict(x))`, a comma, and the same for the test set.",
    ],
    why="The formula is the same both times. What differs is whether the fit has seen the points.",
)
def train_and_test_error(
    x: Array, y: Array, x_test: Array, y_test: Array, p: int
) -> tuple[float, float]:
    """Fit degree p to (x, y). Return two mean squared errors: training first, then test."""
    model = cu.fit_polynomial(x, y, p)
    return cu.mse(y, model.predict(x)), cu.mse(y_test, model.predict(x_test))


@train_and_test_error.mistake("You fit again on the test set, so both are training errors.")
def _(x: Array, y: Array, x_test: Array, y_test: Array, p: int) -> tuple[float, float]:
    refitted = train_and_test_error(x_test, y_test, x, y, p)
    return train_and_test_error(x, y, x_test, y_test, p)[0], refitted[0]


@train_and_test_error.mistake("Your fit has seen both sets. The test points must stay new to it.")
def _(x: Array, y: Array, x_test: Array, y_test: Array, p: int) -> tuple[float, float]:
    model = cu.fit_polynomial(np.append(x, x_test), np.append(y, y_test), p)
    return cu.mse(y, model.predict(x)), cu.mse(y_test, model.predict(x_test))


@train_and_test_error.mistake("These are sums. Sets of different sizes compare only by means.")
def _(x: Array, y: Array, x_test: Array, y_test: Array, p: int) -> tuple[float, float]:
    train, test = train_and_test_error(x, y, x_test, y_test, p)
    return train * len(x), test * len(x_test)


@train_and_test_error.mistake("You divide the test set's sum by the size of the training set.")
def _(x: Array, y: Array, x_test: Array, y_test: Array, p: int) -> tuple[float, float]:
    train, test = train_and_test_error(x, y, x_test, y_test, p)
    return train, test * len(x_test) / len(x)


@train_and_test_error.mistake(
    "You compare the test targets with the predictions at the training inputs."
)
def _(x: Array, y: Array, x_test: Array, y_test: Array, p: int) -> Any:
    model = cu.fit_polynomial(x, y, p)
    return cu.mse(y, model.predict(x)), cu.mse(y_test, model.predict(x))


@train_and_test_error.mistake("These are the means of the absolute residuals. Square them.")
def _(x: Array, y: Array, x_test: Array, y_test: Array, p: int) -> Any:
    model = cu.fit_polynomial(x, y, p)
    return np.abs(model.predict(x) - y).mean(), np.abs(model.predict(x_test) - y_test).mean()


train_and_test_error.add_mistakes({
    "These belong to one degree lower. Degree p has p + 1 weights.":
        lambda x, y, x_test, y_test, p: train_and_test_error(x, y, x_test, y_test, p - 1),
    "Both numbers are the training error. The second should score the test set.":
        lambda x, y, x_test, y_test, p: train_and_test_error(x, y, x, y, p),
    "You fit to the test set. Only `x` and `y` may shape the model.":
        lambda x, y, x_test, y_test, p: train_and_test_error(x_test, y_test, x, y, p)[::-1],
    "These belong to one degree higher. `cu.fit_polynomial` takes the degree itself.":
        lambda x, y, x_test, y_test, p: train_and_test_error(x, y, x_test, y_test, p + 1),
})  # fmt: skip


@train_and_test_error.mistake(
    "Inputs and targets have changed places in your fit. `x` comes first."
)
def _(x: Array, y: Array, x_test: Array, y_test: Array, p: int) -> Any:
    model = cu.fit_polynomial(y, x, p)
    return cu.mse(y, model.predict(x)), cu.mse(y_test, model.predict(x_test))


# ---- errors_by_degree


def _curve(x: Array, y: Array, x_scored: Array, y_scored: Array, highest: int) -> Array:
    return cu.error_curves(x, y, x_scored, y_scored, highest)[1]


@exercise(
    cases=_two_sets,
    hints=[
        "Which kind of error can never rise with the degree? So which kind is this?",
        "Two of the arguments are never used. What were they meant for?",
        "Fit on `x` and `y`. Only the scoring should touch `x_test` and `y_test`.",
    ],
    why="Points that the fit has seen give a training error, whatever the variables are called.",
)
def errors_by_degree(x: Array, y: Array, x_test: Array, y_test: Array, highest: int) -> Array:
    """The test error of each degree from 0 to highest, with shape (highest + 1,)."""
    errors = []
    for p in range(highest + 1):
        model = cu.fit_polynomial(x, y, p)
        errors.append(cu.mse(y_test, model.predict(x_test)))
    return np.array(errors)


@errors_by_degree.starts_as
def _(x: Array, y: Array, x_test: Array, y_test: Array, highest: int) -> Array:
    errors = []
    for p in range(highest + 1):
        model = cu.fit_polynomial(x_test, y_test, p)
        errors.append(cu.mse(y_test, model.predict(x_test)))
    return np.array(errors)


errors_by_degree.add_mistakes({
    "The fit is right now, but you score it on the points that it has seen.":
        lambda x, y, x_test, y_test, highest: _curve(x, y, x, y, highest),
    "The two sets are swapped: you fit to the test set.":
        lambda x, y, x_test, y_test, highest: _curve(x_test, y_test, x, y, highest),
    "The test points are still among those that you fit to.":
        lambda x, y, x_test, y_test, highest: _curve(
            np.append(x, x_test), np.append(y, y_test), x_test, y_test, highest
        ),
    "The errors are right, but degree 0 has gone missing.":
        lambda x, y, x_test, y_test, highest: _curve(x, y, x_test, y_test, highest)[1:],
    "The errors are right, but the highest degree has gone missing.":
        lambda x, y, x_test, y_test, highest: _curve(x, y, x_test, y_test, highest)[:-1],
    "Every fit has the highest degree. The degree should change in each pass.":
        lambda x, y, x_test, y_test, highest: np.full(
            highest + 1, _curve(x, y, x_test, y_test, highest)[-1]
        ),
    "The fit is right, but you compare the test targets with predictions at the training inputs.":
        lambda x, y, x_test, y_test, highest: _curve(x, y, x, y_test, highest),
    "Your fit pairs the training inputs with the test targets. Change both.":
        lambda x, y, x_test, y_test, highest: _curve(x, y_test, x_test, y_test, highest),
})  # fmt: skip


# ---- diagnose_degree


def _readings(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for p in [0, 2, 3]:
        yield np.array([9.0, 4, 1, 0]), np.array([10.0, 6, 2, 50]), p
    for p in [1, 2, 3, 4, 5]:
        yield np.array([60.0, 30, 18, 17, 16, 15]), np.array([58.0, 29, 21, 20, 21.5, 26]), p
    for p in [0, 1]:
        yield np.array([0.02, 0.015, 0.01]), np.array([0.03, 0.05, 0.09]), p
    yield np.array([0.5, 0.3, 0.1, 0.05]), np.array([0.6, 0.4, 0.15, 0.3]), 1
    yield np.array([9.0, 8]), np.array([1.1 * 10, 10]), 0  # exactly 10% above
    bumpy = np.array([50, 30, 34, 20, 21.9, 22.1, 40, 35])
    for p in [2, 4, 5, 7]:  # with a wide gap between the curves on both sides
        yield np.array([20.0, 9, 8, 7, 6, 5, 4, 3]), bumpy, p
    falling = np.array([4.0, 3, 2, 1, 0.5, 0.25])
    yield falling, np.array([5, 3, 3.5, 2.5, 1, 2]), 1  # the curve rises, but its bottom is to come
    yield falling, np.array([5, 3, 3.5, 2.5, 1, 2]), 3
    yield falling, np.array([5.0, 3, 6, 4, 7, 8]), 2  # it falls, but its bottom is past


@exercise(
    cases=_readings,
    hints=[
        "First find the best degree. Which of the two curves shows it?",
        "`test.min()` is the lowest test error, and `test.argmin()` the degree that has it.",
        'Return "good" if `test[p]` is at most `1.1 * test.min()`. If not, compare p with the '
        "best degree.",
    ],
    why="You did not need `train`. It never rises with the degree, so it cannot show the best one.",
)
def diagnose_degree(train: Array, test: Array, p: int) -> str:
    """Judge degree p, given the training and test errors of the degrees 0, 1, 2, ...

    Return "good" if its test error is at most 10% above the lowest.
    Otherwise return "underfitting" if p is below the degree with the lowest test error,
    and "overfitting" if it is above.
    """
    if test[p] <= 1.1 * test.min():
        return "good"
    return "underfitting" if p < test.argmin() else "overfitting"


def _side(p: int, bottom: Any) -> str:
    return "underfitting" if p < bottom else "overfitting"


@diagnose_degree.mistake("Test error above training error is normal, on either side of the U.")
def _(train: Array, test: Array, p: int) -> str:
    if test[p] <= 1.1 * test.min():
        return "good"
    return "overfitting" if test[p] > train[p] else "underfitting"


diagnose_degree.add_mistakes({
    "The two sides have changed names. Underfitting is at the low degrees.":
        lambda train, test, p: "good" if test[p] <= 1.1 * test.min() else _side(-p, -test.argmin()),
    "You call only the lowest test error good. Up to 10% above it is good too.":
        lambda train, test, p: "good" if p == test.argmin() else _side(p, test.argmin()),
    "You allow 0.1 more error. 10% is a share of the lowest, not an amount.":
        lambda train, test, p: "good" if test[p] <= test.min() + 0.1 else _side(p, test.argmin()),
    "You look for the lowest training error, which is always at the highest degree.":
        lambda train, test, p: "good" if test[p] <= 1.1 * test.min() else _side(p, train.argmin()),
    "You compare p with the lowest error itself. Compare it with the degree that has that error.":
        lambda train, test, p: "good" if test[p] <= 1.1 * test.min() else _side(p, test.min()),
    "You judge the side by the step from the degree before. That fails if the curve has bumps.":
        lambda train, test, p: (
            "good" if test[p] <= 1.1 * test.min()
            else _side(p, p + (p == 0 or test[p] < test[p - 1]))
        ),
    "You never call a degree good. The limit is the lowest error plus 10% of it.":
        lambda train, test, p: "good" if test[p] <= 0.1 * test.min() else _side(p, test.argmin()),
    "Your limit for good is too generous. It is 10% above the lowest test error.":
        lambda train, test, p: "good" if 0.9 * test[p] <= test.min() else _side(p, test.argmin()),
    "You decide the side before you ask whether p is good. A degree below the best can be good.":
        lambda train, test, p: (
            "underfitting" if p < test.argmin() else diagnose_degree(train, test, p)
        ),
    "You divide the sides at the middle degree. They meet at the lowest test error.":
        lambda train, test, p: "good" if test[p] <= 1.1 * test.min() else _side(p, len(test) / 2),
    "You read the error of the degree before. The degrees start at 0, as positions do.":
        lambda train, test, p: (
            "good" if test[p - 1] <= 1.1 * test.min() else _side(p, test.argmin())
        ),
})  # fmt: skip


# ---- errors_by_size


def _growing_sets(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for sets, sizes in zip(_two_sets(rng), [[2, 4], [4, 7, 10], [6], [2, 3, 5, 7]], strict=True):
        yield *sets, sizes


@exercise(
    cases=_growing_sets,
    hints=[
        "Loop over the sizes, and make a new fit in each pass. Which set grows?",
        "`x[:n]` and `y[:n]` are the first n examples. The test set stays whole.",
        "Fit `cu.fit_polynomial(x[:n], y[:n], p)`, score it on the test set, and append the score.",
    ],
    why="The same test set scores every fit, so only the amount of training data changes.",
)
def errors_by_size(
    x: Array, y: Array, x_test: Array, y_test: Array, p: int, sizes: list[int]
) -> Array:
    """For each n in sizes, the test error of degree p fitted to the first n training examples.

    Return an array with shape (len(sizes),). Every fit is scored on the whole test set.
    """
    models = [cu.fit_polynomial(x[:n], y[:n], p) for n in sizes]
    return np.array([cu.mse(y_test, model.predict(x_test)) for model in models])


errors_by_size.add_mistakes({
    "Every fit uses all the training examples, whatever the size.":
        lambda x, y, x_test, y_test, p, sizes: errors_by_size(
            x, y, x_test, y_test, p, [len(x)] * len(sizes)
        ),
    "You cut the test set down too. Score every fit on all of it.":
        lambda x, y, x_test, y_test, p, sizes: np.hstack(
            [errors_by_size(x, y, x_test[:n], y_test[:n], p, [n]) for n in sizes]
        ),
    "These are training errors: each fit is scored on its own examples.":
        lambda x, y, x_test, y_test, p, sizes: np.hstack(
            [errors_by_size(x, y, x[:n], y[:n], p, [n]) for n in sizes]
        ),
    "Each fit gets one example too many. `x[:n]` already holds n of them.":
        lambda x, y, x_test, y_test, p, sizes: errors_by_size(
            x, y, x_test, y_test, p, [n + 1 for n in sizes]
        ),
    "You take the last n examples, and the first n are wanted.":
        lambda x, y, x_test, y_test, p, sizes: errors_by_size(
            x[::-1], y[::-1], x_test, y_test, p, sizes
        ),
    "Each fit gets one example too few. `x[:n]` holds n of them.":
        lambda x, y, x_test, y_test, p, sizes: errors_by_size(
            x, y, x_test, y_test, p, [n - 1 for n in sizes]
        ),
    "Only the last size is here. Collect one error in each pass.":
        lambda x, y, x_test, y_test, p, sizes: errors_by_size(x, y, x_test, y_test, p, sizes)[-1],
    "You fit to the examples after the first n. The colon goes before the n.":
        lambda x, y, x_test, y_test, p, sizes: np.hstack(
            [errors_by_size(x[n:], y[n:], x_test, y_test, p, [len(x)]) for n in sizes]
        ),
})  # fmt: skip
