"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import course_utils as cu
from course_utils.arrays import Array
from course_utils.exercises import exercise

# ---- predictions_by_set


def _data_sets(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([0.0, 1, 2]), np.array([[0.0, 3], [1, 2], [2, 1]]), 1, np.array([0.0, 3, 4, 5])
    for n, k, degree, m in [(8, 5, 3, 2), (4, 4, 2, 4), (6, 2, 1, 3), (5, 3, 0, 1)]:
        yield np.linspace(-1, 1, n), rng.normal(size=(n, k)), degree, rng.uniform(-1, 1, m)


@exercise(
    cases=_data_sets,
    hints=[
        "Start with one data set. Its targets are `Y[:, 0]`; what are its predictions?",
        "`cu.fit_polynomial(x, y, degree).predict(x_new)` gives one row of the result.",
        "A loop `for y in Y.T` visits the columns. Collect the rows, and pass them to `np.array`.",
    ],
    why="A row is one fit. A column holds the predictions of all the fits at one input.",
)
def predictions_by_set(x: Array, Y: Array, degree: int, x_new: Array) -> Array:
    """Fit a polynomial to each of k data sets, and predict at the m inputs x_new.

    x has shape (n,). Y has shape (n, k), one column a data set.
    Return shape (k, m): one row a data set.
    """
    return np.array([cu.fit_polynomial(x, y, degree).predict(x_new) for y in Y.T])


predictions_by_set.add_mistakes({
    "The numbers are right, but each data set should have a row.":
        lambda x, Y, degree, x_new: predictions_by_set(x, Y, degree, x_new).T,
    "These are predictions at the training inputs. `x_new` goes unused.":
        lambda x, Y, degree, x_new: predictions_by_set(x, Y, degree, x),
    "You take the rows of `Y` for data sets. Each data set is a column.":
        lambda x, Y, degree, x_new: predictions_by_set(x, Y.T, degree, x_new),
    "This is the mean fit. Keep each data set's predictions apart.":
        lambda x, Y, degree, x_new: predictions_by_set(x, Y, degree, x_new).mean(axis=0),
    "Only the first data set is here. Does your loop return too soon?":
        lambda x, Y, degree, x_new: predictions_by_set(x, Y, degree, x_new)[:1],
    "Only the last data set is here. Each pass replaces the one before.":
        lambda x, Y, degree, x_new: predictions_by_set(x, Y, degree, x_new)[-1],
    "The numbers are right but scrambled. `reshape` refills a table; it does not transpose it.":
        lambda x, Y, degree, x_new: predictions_by_set(x, Y, degree, x_new).T.reshape(
            -1, len(x_new)
        ),
    "Every row is the fit to the first data set. Each needs its own column of `Y`.":
        lambda x, Y, degree, x_new: predictions_by_set(x, Y[:, [0] * Y.shape[1]], degree, x_new),
    "You count the data sets by the rows of `Y`. They are its columns.":
        lambda x, Y, degree, x_new: predictions_by_set(x, Y[:, np.arange(len(Y))], degree, x_new),
})  # fmt: skip


# ---- squared_bias


def _tables(rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    yield np.array([[1.0, 0], [2, 4], [6, 2]]), np.array([1.0, 5])
    for k, m in [(6, 3), (4, 4), (2, 5), (7, 1)]:
        yield rng.normal(1, 2, size=(k, m)), rng.normal(size=m)


@exercise(
    cases=_tables,
    hints=[
        "Bias belongs to the mean fit. Find that first: one number for each input.",
        "The data sets run down the rows, so the mean fit is a mean over `axis=0`.",
        "Subtract `truth` from the mean fit, and only then square.",
    ],
    why="Averaging before squaring lets the random errors cancel. The systematic error is left.",
)
def squared_bias(predictions: Array, truth: Array) -> Array:
    """Bias² at each input, shape (m,). predictions has shape (k, m), and truth has shape (m,)."""
    mean_fit = predictions.mean(axis=0)
    return (mean_fit - truth) ** 2


squared_bias.add_mistakes({
    "You square each fit's error, so the variance is in there too. Average first.":
        lambda predictions, truth: np.mean((predictions - truth) ** 2, axis=0),
    "That is the bias itself, with its sign. It still needs squaring.":
        lambda predictions, truth: predictions.mean(axis=0) - truth,
    "You average along each curve. The mean fit averages over the data sets.":
        lambda predictions, truth: (predictions.mean(axis=1) - truth) ** 2,
    "Your mean pools every input. The mean fit has its own value at each one.":
        lambda predictions, truth: (predictions.mean() - truth) ** 2,
    "That is the average over the inputs. Keep one value for each.":
        lambda predictions, truth: float(squared_bias(predictions, truth).mean()),
    "Only `truth` is squared. Put brackets round the difference.":
        lambda predictions, truth: predictions.mean(axis=0) - truth**2,
    "A difference of squares is not the square of the difference.":
        lambda predictions, truth: predictions.mean(axis=0) ** 2 - truth**2,
    "You add the fits up. The mean fit is their average.":
        lambda predictions, truth: (predictions.sum(axis=0) - truth) ** 2,
    "These are the squared errors of every fit. Bias belongs to the mean fit.":
        lambda predictions, truth: (predictions - truth) ** 2,
    "This is the whole mean squared error. Average the fits first, and keep the inputs apart.":
        lambda predictions, truth: np.mean((predictions - truth) ** 2),
    "You average each fit's errors over the inputs. Average over the data sets.":
        lambda predictions, truth: np.mean(predictions - truth, axis=1) ** 2,
})  # fmt: skip


# ---- fit_variance


@exercise(
    cases=lambda rng: [(predictions,) for predictions, _ in _tables(rng)],
    hints=[
        "Look at one column. How far are its entries from their own mean?",
        "Subtracting `predictions.mean(axis=0)` centres every column at once.",
        "Square those differences, and take their mean over `axis=0`.",
    ],
    why="The variance does not need the true function, so we can estimate it on real data too.",
)
def fit_variance(predictions: Array) -> Array:
    """The variance at each input, shape (m,), for predictions of shape (k, m). Divide by k."""
    mean_fit = predictions.mean(axis=0)
    return np.mean((predictions - mean_fit) ** 2, axis=0)


fit_variance.add_mistakes({
    "That is how much each curve goes up and down. Compare different curves.":
        lambda predictions: predictions.var(axis=1),
    "That is the standard deviation. The variance is in squared units.":
        lambda predictions: predictions.std(axis=0),
    "You divide by k − 1. With k, the three parts will add up exactly.":
        lambda predictions: predictions.var(axis=0, ddof=1),
    "You pool the whole table into one number. Each input has its own variance.":
        lambda predictions: float(predictions.var()),
    "You measure from one overall mean. Each input has its own mean prediction.":
        lambda predictions: np.mean((predictions - predictions.mean()) ** 2, axis=0),
    "That is the average over the inputs. Keep one value for each.":
        lambda predictions: fit_variance(predictions).mean(),
    "Every entry is zero. Do you average the distances from the mean before squaring?":
        lambda predictions: np.zeros(predictions.shape[1]),
    "That is the mean square of the predictions. Measure them from their mean.":
        lambda predictions: np.mean(predictions**2, axis=0),
    "That is the mean of the absolute distances. Square them.":
        lambda predictions: np.abs(predictions - predictions.mean(axis=0)).mean(axis=0),
    "You divide by the number of inputs. The mean runs over the k data sets.":
        lambda predictions: fit_variance(predictions) * len(predictions) / predictions.shape[1],
    "You centre each input correctly, but then average along the curves, not over the data sets.":
        lambda predictions: np.mean((predictions - predictions.mean(axis=0)) ** 2, axis=1),
})  # fmt: skip


# ---- three_parts

Parts = tuple[float, float, float]


def _noisy_tables(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    for table, sigma in zip(_tables(rng), [0.5, 0.3, 2.0, 0.0, 1.5], strict=True):
        yield *table, sigma


@exercise(
    cases=_noisy_tables,
    hints=[
        "The bars fall short at low degrees. Which part should be large there?",
        "The mean line is too high in some places and too low in others. What is its mean bias?",
        "Square the bias at each input, and take the mean afterwards.",
    ],
    why="Over data sets, average and then square. Over inputs, square and then average: being "
    "too high in one place does not make up for being too low in another.",
)
def three_parts(predictions: Array, truth: Array, sigma: float) -> Parts:
    """Noise, bias² and variance, each averaged over the inputs: three numbers.

    predictions has shape (k, m), truth has shape (m,), and sigma is the noise's standard deviation.
    """
    bias = predictions.mean(axis=0) - truth
    variance = predictions.var(axis=0)
    return sigma**2, np.mean(bias**2), np.mean(variance)


@three_parts.starts_as
def _(predictions: Array, truth: Array, sigma: float) -> Parts:
    bias = predictions.mean(axis=0) - truth
    variance = predictions.var(axis=0)
    return sigma**2, np.mean(bias) ** 2, np.mean(variance)


def _with_bias(value: Any, predictions: Array, sigma: float) -> Parts:
    return sigma**2, value, predictions.var(axis=0).mean()


@three_parts.mistake(
    "Bias² is right now, but your variance divides by k − 1. With k the parts add up."
)
def _(predictions: Array, truth: Array, sigma: float) -> Any:
    *others, _ = three_parts(predictions, truth, sigma)
    return *others, predictions.var(axis=0, ddof=1).mean()


three_parts.add_mistakes({
    "Nothing cancels now, but you square the mean absolute bias. Square first, then average.":
        lambda predictions, truth, sigma: _with_bias(
            np.abs(predictions.mean(axis=0) - truth).mean() ** 2, predictions, sigma
        ),
    "Your second part holds the variance as well, so that is counted twice.":
        lambda predictions, truth, sigma: _with_bias(
            np.mean((predictions - truth) ** 2), predictions, sigma
        ),
    "The bias is not squared at all now, and its signs still cancel.":
        lambda predictions, truth, sigma: _with_bias(
            np.mean(predictions - truth), predictions, sigma
        ),
    "You add bias² over the inputs. The other two parts are averages.":
        lambda predictions, truth, sigma: _with_bias(
            squared_bias(predictions, truth).sum(), predictions, sigma
        ),
    "Bias² is right now, but the noise must be in squared units like the rest.":
        lambda predictions, truth, sigma: three_parts(predictions, truth, sigma**0.5),
    "That is the mean absolute bias. It must be squared, at each input.":
        lambda predictions, truth, sigma: _with_bias(
            np.abs(predictions.mean(axis=0) - truth).mean(), predictions, sigma
        ),
    "Bias² is right now, but your variance pools all the inputs. It was right before.":
        lambda predictions, truth, sigma: (
            (
                *three_parts(predictions, truth, sigma)[:2],
                predictions.var(),
            )
        ),
})  # fmt: skip


@three_parts.symptom(
    "Noise and variance are right, and bias² is not. Square the bias at each input, then average."
)
def _(got: Array, wanted: Array) -> Any:
    return np.allclose(got[::2], wanted[::2])
