"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from course_utils.arrays import Array, Rows
from course_utils.exercises import exercise

Ends = tuple[float, float]

# ---- hold_out


def _orders(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([10.0, 20, 30, 40, 50]), np.arange(1.0, 6), np.array([3, 0, 4, 1, 2]), 2
    for shape, m in [((8,), 1), ((10, 2), 3), ((7,), 5)]:
        yield rng.normal(size=shape), rng.normal(size=shape[0]), rng.permutation(shape[0]), m


@exercise(
    cases=_orders,
    hints=[
        "Cut `order` in two first. Each piece is a list of row numbers.",
        "`x[rows]` takes those rows, in that order. Use the same rows for `x` and for `y`.",
        "The test rows are `order[:m]`, and the training rows are the rest of `order`.",
    ],
    why="One shuffled list of rows serves x and y, so every input keeps its own target.",
)
def hold_out(x: Array, y: Array, order: Rows, m: int) -> tuple[Array, ...]:
    """Return x_train, y_train, x_test, y_test.

    `order` holds the shuffled row numbers. Its first m are the test rows and the rest are the
    training rows. Keep the rows of each part as `order` lists them.
    """
    test, train = order[:m], order[m:]
    return x[train], y[train], x[test], y[test]


hold_out.add_mistakes({
    "You cut the rows as they are stored. `order` has not been used to shuffle them.":
        lambda x, y, order, m: (
            (
                x[m:],
                y[m:],
                x[:m],
                y[:m],
            )
        ),
    "The two parts have changed places: your training set has the first m rows.":
        lambda x, y, order, m: (
            (
                x[order[:m]],
                y[order[:m]],
                x[order[m:]],
                y[order[m:]],
            )
        ),
    "The sizes are right, but you test on the last m of `order`, not the first.":
        lambda x, y, order, m: hold_out(x, y, np.roll(order, m), m),
    "`x` is shuffled and `y` is not, so the inputs have lost their targets.":
        lambda x, y, order, m: (
            (
                x[order[m:]],
                y[m:],
                x[order[:m]],
                y[:m],
            )
        ),
    "The four pieces are right, but the training pair should come first.":
        lambda x, y, order, m: (
            (
                x[order[m:]],
                x[order[:m]],
                y[order[m:]],
                y[order[:m]],
            )
        ),
    "One row is in neither part. A slice `[:m]` stops just before position m.":
        lambda x, y, order, m: hold_out(x, y, np.delete(order, m), m),
    "The rows are right, but your training rows are in stored order, not as `order` lists them.":
        lambda x, y, order, m: hold_out(x, y, np.append(order[:m], np.sort(order[m:])), m),
    "The rows are right, but both parts are in stored order. A mask forgets the shuffle.":
        lambda x, y, order, m: hold_out(x, y, np.append(np.sort(order[:m]), np.sort(order[m:])), m),
    "Your training set holds every row, so the test rows are in it too.":
        lambda x, y, order, m: (
            (
                x[order],
                y[order],
                x[order[:m]],
                y[order[:m]],
            )
        ),
    "Your training set is the whole data set, test rows and all.":
        lambda x, y, order, m: (
            (
                x,
                y,
                x[order[:m]],
                y[order[:m]],
            )
        ),
    "The test rows are right, but your training rows drop the last m of `order`, not the first.":
        lambda x, y, order, m: (
            (
                x[order[:-m]],
                y[order[:-m]],
                x[order[:m]],
                y[order[:m]],
            )
        ),
})  # fmt: skip


# ---- interval_ends


def _predictions(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([5.0, 5, 5, 5]), np.array([6.0, 4, 6, 8]), 3.0
    for m, t in [(30, 2.045), (2, 12.71), (200, 2.601)]:
        y = rng.normal(10, 3, m)
        yield y, y + rng.normal(0.5, 2, m), t


def _around(centre: float, margin: float) -> Ends:
    return centre - margin, centre + margin


def _mean_ends(values: Array, t: float) -> Ends:
    return _around(values.mean(), t * values.std(ddof=1) / np.sqrt(len(values)))


@exercise(
    cases=_predictions,
    hints=[
        "Start with an array of the m squared errors. Everything else is computed from it.",
        "Its mean is the centre. `np.std` divides by m unless you pass `ddof=1`.",
        "The margin is `t * losses.std(ddof=1) / np.sqrt(len(y))`. Subtract it, and add it.",
    ],
    why="Once the errors are squared, this is the ordinary interval for the mean of m numbers.",
)
def interval_ends(y: Array, prediction: Array, t: float) -> Ends:
    """Return (low, high): the mean squared error, minus and plus t standard errors.

    The standard error is s / sqrt(m), where s is the standard deviation of the m squared errors.
    s divides by m - 1. Leave a negative end as it is.
    """
    losses = (y - prediction) ** 2
    margin = t * losses.std(ddof=1) / np.sqrt(len(y))
    return losses.mean() - margin, losses.mean() + margin


@interval_ends.mistake("A little too narrow: your s divides by m, where the formula has m − 1.")
def _(y: Array, prediction: Array, t: float) -> Ends:
    losses = (y - prediction) ** 2
    return _around(losses.mean(), t * losses.std() / np.sqrt(len(y)))


@interval_ends.mistake("Your s is the standard deviation of the residuals. Use their squares.")
def _(y: Array, prediction: Array, t: float) -> Ends:
    residuals = y - prediction
    return _around((residuals**2).mean(), t * residuals.std(ddof=1) / np.sqrt(len(y)))


@interval_ends.mistake("This is an interval for the mean residual. Square the residuals first.")
def _(y: Array, prediction: Array, t: float) -> Ends:
    return _mean_ends(y - prediction, t)


@interval_ends.mistake(
    "Your s is that of the residuals, and divides by m. Use the squared residuals, and m − 1."
)
def _(y: Array, prediction: Array, t: float) -> Any:
    residuals = y - prediction
    return _around((residuals**2).mean(), t * residuals.std() / np.sqrt(len(y)))


interval_ends.add_mistakes({
    "This is an interval for the mean of prediction − target. Square these errors first.":
        lambda y, prediction, t: _mean_ends(prediction - y, t),
    "Your margin uses s, which describes one loss. The standard error of their mean is s/√m.":
        lambda y, prediction, t: interval_ends(y, prediction, t * np.sqrt(len(y))),
    "Too narrow: you divide s by m. The variance of a mean falls as 1/m, so s is divided by √m.":
        lambda y, prediction, t: interval_ends(y, prediction, t / np.sqrt(len(y))),
    "You go one standard error each way, whatever `t` is.":
        lambda y, prediction, t: interval_ends(y, prediction, 1),
    "You use the variance of the squared errors. s is its square root.":
        lambda y, prediction, t: interval_ends(
            y, prediction, t * np.std((prediction - y) ** 2, ddof=1)
        ),
    "Two mistakes: your s divides by m, not m − 1, and your margin is never divided by √m.":
        lambda y, prediction, t: interval_ends(y, prediction, t * np.sqrt(len(y) - 1)),
    "Two mistakes: your s divides by m, not m − 1, and your margin is divided by m, not √m.":
        lambda y, prediction, t: interval_ends(y, prediction, t * np.sqrt(len(y) - 1) / len(y)),
    "A little too wide. The m − 1 belongs inside s. Then divide s by √m, not by √(m − 1).":
        lambda y, prediction, t: interval_ends(y, prediction, t / np.sqrt(1 - 1 / len(y))),
    "You use 1.96, which suits large test sets only. Use the `t` that you are given.":
        lambda y, prediction, t: interval_ends(y, prediction, 1.96),
    "You stop the low end at zero. Here a negative end should stay as it is.":
        lambda y, prediction, t: np.maximum(interval_ends(y, prediction, t), 0),
    "This is an interval for the mean absolute residual. Square the residuals.":
        lambda y, prediction, t: interval_ends(
            np.zeros(len(y)), np.sqrt(np.abs(prediction - y)), t
        ),
})  # fmt: skip


@interval_ends.symptom(
    "Your interval has the right centre, so the mistake is in the margin. Check that s is the "
    "standard deviation of the losses, with m − 1, that you divide it by √m, and that you use `t`."
)
def _(got: Array, wanted: Array) -> Any:
    return np.isclose(got.mean(), wanted.mean())


# ---- coverage


def _intervals(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([0.0, 1, 2, 4, 6]), np.array([2.0, 6, 7, 8, 9]), 5.0
    yield np.array([1.0, 2, 0, 3, 2]), np.array([2.0, 4, 1, 5, 3]), 2.0
    for count, truth in [(50, 0.4), (9, -0.3)]:
        centres = rng.normal(size=count)
        yield centres - rng.random(count), centres + rng.random(count), truth


@exercise(
    cases=_intervals,
    hints=[
        "An interval contains a number when two conditions hold, one for each end.",
        "Comparing an array gives an array of True and False. `&` joins two, each in brackets.",
        "Take the mean of `(lows <= truth) & ...`: True counts as 1 and False as 0.",
    ],
    why="Coverage describes the method. To count it you need many test sets and a known GE.",
)
def coverage(lows: Array, highs: Array, truth: float) -> float:
    """The fraction, from 0 to 1, of the intervals that contain the number `truth`.

    Here that number is the generalization error. An end of an interval counts as inside it.
    """
    return ((lows <= truth) & (truth <= highs)).mean()


coverage.add_mistakes({
    "An interval that ends exactly on `truth` should count as containing it.":
        lambda lows, highs, truth: ((lows < truth) & (truth < highs)).mean(),
    "That is the number of intervals that cover. What fraction of them all is it?":
        lambda lows, highs, truth: coverage(lows, highs, truth) * len(lows),
    "That is the fraction that miss.":
        lambda lows, highs, truth: 1 - coverage(lows, highs, truth),
    "That is a percentage. Give a fraction, from 0 to 1.":
        lambda lows, highs, truth: 100 * coverage(lows, highs, truth),
    "You count every interval. The conditions on both ends must hold, not just one.":
        lambda lows, highs, truth: ((lows <= truth) | (truth <= highs)).mean(),
    "You check the low ends only. An interval can also miss by being too low.":
        lambda lows, highs, truth: np.mean(lows <= truth),
    "You check the high ends only. An interval can also miss by being too high.":
        lambda lows, highs, truth: np.mean(truth <= highs),
    "A high end that is exactly on `truth` should count as containing it.":
        lambda lows, highs, truth: np.mean((lows <= truth) & (truth < highs)),
    "A low end that is exactly on `truth` should count as containing it.":
        lambda lows, highs, truth: np.mean((lows < truth) & (truth <= highs)),
    "Your comparisons face the wrong way. `truth` should be above the low end.":
        lambda lows, highs, truth: np.mean((lows >= truth) & (truth >= highs)),
    "This marks the intervals that cover. What fraction of the marks are True?":
        lambda lows, highs, truth: (lows <= truth) & (truth <= highs),
})  # fmt: skip


# ---- difference_ends


def _rivals(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.zeros(4), np.array([1.0, 2, 3, 4]), np.array([0.0, 1, 3, 4]), 3.0
    for m, t in [(25, 2.064), (3, 4.303), (100, 2.626)]:
        y, shared = rng.normal(size=(2, m))
        yield y, y + shared + rng.normal(0, 0.5, m), y + shared, t


@exercise(
    cases=_rivals,
    hints=[
        "Pass the same predictions as `a` and `b`. How sure should you be of the difference?",
        "Variances add only for independent numbers. These two lists come from the same examples.",
        "Subtract the losses example by example, and take s from that one array.",
    ],
    why="An example that is hard for both adds to both losses, and drops out of their difference.",
)
def difference_ends(y: Array, a: Array, b: Array, t: float) -> Ends:
    """Return (low, high) for the mean squared error of predictions a minus that of b.

    Both predict the same targets y. Go t standard errors each way; s divides by m - 1.
    """
    differences = (y - a) ** 2 - (y - b) ** 2
    margin = t * differences.std(ddof=1) / np.sqrt(len(y))
    return differences.mean() - margin, differences.mean() + margin


@difference_ends.starts_as
def _(y: Array, a: Array, b: Array, t: float) -> Ends:
    losses_a, losses_b = (y - a) ** 2, (y - b) ** 2
    gap = losses_a.mean() - losses_b.mean()
    s = np.sqrt(losses_a.var(ddof=1) + losses_b.var(ddof=1))
    margin = t * s / np.sqrt(len(y))
    return gap - margin, gap + margin


def _gaps(y: Array, a: Array, b: Array) -> Array:
    return (y - a) ** 2 - (y - b) ** 2


@difference_ends.mistake("You subtract two standard deviations. Take the one of the differences.")
def _(y: Array, a: Array, b: Array, t: float) -> Ends:
    (low_a, high_a), (low_b, high_b) = interval_ends(y, a, t), interval_ends(y, b, t)
    return low_a - low_b, high_a - high_b


@difference_ends.mistake("Your s compares the predictions. It must compare their losses.")
def _(y: Array, a: Array, b: Array, t: float) -> Ends:
    gap = _gaps(y, a, b).mean()
    return _around(gap, t * np.std(a - b, ddof=1) / np.sqrt(len(y)))


@difference_ends.mistake(
    "You subtract the two variances. That is not the variance of the differences."
)
def _(y: Array, a: Array, b: Array, t: float) -> Any:
    spread = np.sqrt(np.var((y - a) ** 2, ddof=1) - np.var((y - b) ** 2, ddof=1))
    return _around(_gaps(y, a, b).mean(), t * spread / np.sqrt(len(y)))


@difference_ends.mistake(
    "The covariance counts twice in the variance of a difference. You take it off once."
)
def _(y: Array, a: Array, b: Array, t: float) -> Any:
    spreads = np.cov((y - a) ** 2, (y - b) ** 2)
    return _around(_gaps(y, a, b).mean(), t * np.sqrt((spreads.trace() - spreads[0, 1]) / len(y)))


@difference_ends.mistake(
    "You add the two standard deviations. Subtract the losses example by example first."
)
def _(y: Array, a: Array, b: Array, t: float) -> Any:
    spread = np.std((y - a) ** 2, ddof=1) + np.std((y - b) ** 2, ddof=1)
    return _around(_gaps(y, a, b).mean(), t * spread / np.sqrt(len(y)))


difference_ends.add_mistakes({
    "The pairing is right, but this is b's error minus a's.":
        lambda y, a, b, t: difference_ends(y, b, a, t),
    "The pairing is right, but your s divides by m, not by m − 1.":
        lambda y, a, b, t: difference_ends(y, a, b, t * np.sqrt(1 - 1 / len(y))),
    "You square the gap between the predictions, and `y` has dropped out.":
        lambda y, a, b, t: interval_ends(a, b, t),
    "The pairing is right, but your margin uses s. The standard error is s/√m.":
        lambda y, a, b, t: difference_ends(y, a, b, t * np.sqrt(len(y))),
    "The pairing is right, but you divide the margin by m, and not by its root.":
        lambda y, a, b, t: difference_ends(y, a, b, t / np.sqrt(len(y))),
    "The pairing is right, but you use the variance. s is its square root.":
        lambda y, a, b, t: difference_ends(y, a, b, t * _gaps(y, a, b).std(ddof=1)),
    "You drop the signs of the differences, which say which model did better.":
        lambda y, a, b, t: interval_ends(np.zeros(len(y)), np.sqrt(np.abs(_gaps(y, a, b))), t),
})  # fmt: skip


@difference_ends.symptom(
    "The centre is right, but the margin is not. s must be the standard deviation of one array: "
    "the differences of the losses, example by example."
)
def _(got: Array, wanted: Array) -> Any:
    return np.isclose(got.mean(), wanted.mean())
