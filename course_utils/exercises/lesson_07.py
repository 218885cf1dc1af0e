"""Exercises for lesson 07."""

from collections.abc import Iterator
from typing import Any

import numpy as np

import course_utils as cu

from ..arrays import Array
from .exercise import exercise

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
    why="A row is one person's curve. A column is everybody's answer to one question.",
)
def predictions_by_set(x: Array, Y: Array, degree: int, x_new: Array) -> Array:
    """Fit a polynomial to each of k data sets, and predict at the m inputs x_new.

    x has shape (n,). Y has shape (n, k), one column a data set.
    Return shape (k, m): one row a data set.
    """
    return np.array([cu.fit_polynomial(x, y, degree).predict(x_new) for y in Y.T])


@predictions_by_set.mistake("The numbers are right, but each data set should have a row.")
def _(x: Array, Y: Array, degree: int, x_new: Array) -> Array:
    return predictions_by_set(x, Y, degree, x_new).T


@predictions_by_set.mistake("These are predictions at the training inputs. `x_new` goes unused.")
def _(x: Array, Y: Array, degree: int, x_new: Array) -> Array:
    return predictions_by_set(x, Y, degree, x)


@predictions_by_set.mistake("You take the rows of `Y` for data sets. Each data set is a column.")
def _(x: Array, Y: Array, degree: int, x_new: Array) -> Array:
    return predictions_by_set(x, Y.T, degree, x_new)


@predictions_by_set.mistake("This is the mean fit. Keep each data set's predictions apart.")
def _(x: Array, Y: Array, degree: int, x_new: Array) -> Array:
    return predictions_by_set(x, Y, degree, x_new).mean(axis=0)


@predictions_by_set.mistake("Only the first data set is here. Does your loop return too soon?")
def _(x: Array, Y: Array, degree: int, x_new: Array) -> Array:
    return predictions_by_set(x, Y, degree, x_new)[:1]


@predictions_by_set.mistake("Only the last data set is here. Each pass replaces the one before.")
def _(x: Array, Y: Array, degree: int, x_new: Array) -> Array:
    return predictions_by_set(x, Y, degree, x_new)[-1]


@predictions_by_set.mistake(
    "The numbers are right but scrambled. `reshape` refills a table; it does not transpose it."
)
def _(x: Array, Y: Array, degree: int, x_new: Array) -> Any:
    return predictions_by_set(x, Y, degree, x_new).T.reshape(-1, len(x_new))


@predictions_by_set.mistake(
    "Every row is the fit to the first data set. Each needs its own column of `Y`."
)
def _(x: Array, Y: Array, degree: int, x_new: Array) -> Any:
    return predictions_by_set(x, Y[:, [0] * Y.shape[1]], degree, x_new)


@predictions_by_set.mistake("You count the data sets by the rows of `Y`. They are its columns.")
def _(x: Array, Y: Array, degree: int, x_new: Array) -> Any:
    return predictions_by_set(x, Y[:, np.arange(len(Y))], degree, x_new)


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
    why="Averaging before squaring lets the scatter cancel. What is left is the shared error.",
)
def squared_bias(predictions: Array, truth: Array) -> Array:
    """Bias² at each input, shape (m,). predictions has shape (k, m), and truth has shape (m,)."""
    mean_fit = predictions.mean(axis=0)
    return (mean_fit - truth) ** 2


@squared_bias.mistake(
    "You square each fit's error, so the variance is in there too. Average first."
)
def _(predictions: Array, truth: Array) -> Array:
    return np.mean((predictions - truth) ** 2, axis=0)


@squared_bias.mistake("That is the bias itself, with its sign. It still needs squaring.")
def _(predictions: Array, truth: Array) -> Array:
    return predictions.mean(axis=0) - truth


@squared_bias.mistake("You average along each curve. The mean fit averages over the data sets.")
def _(predictions: Array, truth: Array) -> Array:
    return (predictions.mean(axis=1) - truth) ** 2


@squared_bias.mistake("Your mean pools every input. The mean fit has its own value at each one.")
def _(predictions: Array, truth: Array) -> Array:
    return (predictions.mean() - truth) ** 2


@squared_bias.mistake("That is the average over the inputs. Keep one value for each.")
def _(predictions: Array, truth: Array) -> float:
    return float(squared_bias(predictions, truth).mean())


@squared_bias.mistake("Only the truth is squared. Put brackets round the difference.")
def _(predictions: Array, truth: Array) -> Any:
    return predictions.mean(axis=0) - truth**2


@squared_bias.mistake("A difference of squares is not the square of the difference.")
def _(predictions: Array, truth: Array) -> Any:
    return predictions.mean(axis=0) ** 2 - truth**2


@squared_bias.mistake("You add the fits up. The mean fit is their average.")
def _(predictions: Array, truth: Array) -> Any:
    return (predictions.sum(axis=0) - truth) ** 2


@squared_bias.mistake("These are the squared errors of every fit. Bias belongs to the mean fit.")
def _(predictions: Array, truth: Array) -> Any:
    return (predictions - truth) ** 2


@squared_bias.mistake(
    "This is the whole mean squared error. Average the fits first, and keep the inputs apart."
)
def _(predictions: Array, truth: Array) -> Any:
    return np.mean((predictions - truth) ** 2)


@squared_bias.mistake("You average each fit's errors over the inputs. Average over the data sets.")
def _(predictions: Array, truth: Array) -> Any:
    return np.mean(predictions - truth, axis=1) ** 2


# ---- fit_variance


@exercise(
    cases=lambda rng: [(predictions,) for predictions, _ in _tables(rng)],
    hints=[
        "Look at one column. How far are its entries from their own mean?",
        "Subtracting `predictions.mean(axis=0)` centres every column at once.",
        "Square those differences, and take their mean over `axis=0`.",
    ],
    why="The truth is not even an argument. That will matter when we come to real data.",
)
def fit_variance(predictions: Array) -> Array:
    """The variance at each input, shape (m,), for predictions of shape (k, m). Divide by k."""
    mean_fit = predictions.mean(axis=0)
    return np.mean((predictions - mean_fit) ** 2, axis=0)


@fit_variance.mistake("That is how much each curve goes up and down. Compare different curves.")
def _(predictions: Array) -> Array:
    return predictions.var(axis=1)


@fit_variance.mistake("That is the standard deviation. The variance is in squared units.")
def _(predictions: Array) -> Array:
    return predictions.std(axis=0)


@fit_variance.mistake("You divide by k − 1. With k, the three parts will add up exactly.")
def _(predictions: Array) -> Array:
    return predictions.var(axis=0, ddof=1)


@fit_variance.mistake("You pool the whole table into one number. Each input has its own variance.")
def _(predictions: Array) -> float:
    return float(predictions.var())


@fit_variance.mistake("You measure from one overall mean. Each input has its own mean prediction.")
def _(predictions: Array) -> Array:
    return np.mean((predictions - predictions.mean()) ** 2, axis=0)


@fit_variance.mistake("That is the average over the inputs. Keep one value for each.")
def _(predictions: Array) -> Any:
    return fit_variance(predictions).mean()


@fit_variance.mistake(
    "Every entry is zero. Do you average the distances from the mean before squaring?"
)
def _(predictions: Array) -> Any:
    return np.zeros(predictions.shape[1])


@fit_variance.mistake("That is the mean square of the predictions. Measure them from their mean.")
def _(predictions: Array) -> Any:
    return np.mean(predictions**2, axis=0)


@fit_variance.mistake("That is the mean size of the distances. Square them.")
def _(predictions: Array) -> Any:
    return np.abs(predictions - predictions.mean(axis=0)).mean(axis=0)


@fit_variance.mistake("You divide by the number of inputs. The mean runs over the k data sets.")
def _(predictions: Array) -> Any:
    return fit_variance(predictions) * len(predictions) / predictions.shape[1]


@fit_variance.mistake(
    "You centre each input rightly, but then average along the curves, not over the data sets."
)
def _(predictions: Array) -> Any:
    return np.mean((predictions - predictions.mean(axis=0)) ** 2, axis=1)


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


@three_parts.mistake("Nothing cancels now, but the mean of the squares is not a squared mean size.")
def _(predictions: Array, truth: Array, sigma: float) -> Parts:
    return _with_bias(np.abs(predictions.mean(axis=0) - truth).mean() ** 2, predictions, sigma)


@three_parts.mistake("Your second part holds the variance as well, so that is counted twice.")
def _(predictions: Array, truth: Array, sigma: float) -> Parts:
    return _with_bias(np.mean((predictions - truth) ** 2), predictions, sigma)


@three_parts.mistake("The bias is not squared at all now, and its signs still cancel.")
def _(predictions: Array, truth: Array, sigma: float) -> Parts:
    return _with_bias(np.mean(predictions - truth), predictions, sigma)


@three_parts.mistake("You add bias² over the inputs. The other two parts are averages.")
def _(predictions: Array, truth: Array, sigma: float) -> Parts:
    return _with_bias(squared_bias(predictions, truth).sum(), predictions, sigma)


@three_parts.mistake("Bias² is right now, but the noise must be in squared units like the rest.")
def _(predictions: Array, truth: Array, sigma: float) -> Parts:
    return three_parts(predictions, truth, sigma**0.5)


@three_parts.mistake("That is the mean size of the bias. It must be squared, at each input.")
def _(predictions: Array, truth: Array, sigma: float) -> Any:
    return _with_bias(np.abs(predictions.mean(axis=0) - truth).mean(), predictions, sigma)


@three_parts.mistake(
    "Bias² is right now, but your variance divides by k − 1. With k the parts add up."
)
def _(predictions: Array, truth: Array, sigma: float) -> Any:
    *others, _ = three_parts(predictions, truth, sigma)
    return *others, predictions.var(axis=0, ddof=1).mean()


@three_parts.mistake(
    "Bias² is right now, but your variance pools all the inputs. It was right before."
)
def _(predictions: Array, truth: Array, sigma: float) -> Any:
    return *three_parts(predictions, truth, sigma)[:2], predictions.var()


@three_parts.symptom(
    "Noise and variance are right, and bias² is not. Square the bias at each input, then average."
)
def _(got: Array, wanted: Array) -> Any:
    return np.allclose(got[::2], wanted[::2])
