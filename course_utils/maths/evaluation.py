"""How good is a predictor? The hold-out split, intervals, error curves, bias and variance."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import (
    Array,
    Rows,
    as_array,
    as_count,
    as_examples,
    as_fraction,
    as_inputs,
    as_matrix,
    as_vector,
    column_names,
    same_labels,
    same_length,
)
from .features import as_degree
from .fitting import NestedFits, evaluate
from .linear import mse, squared_errors


class Interval(NamedTuple):
    """An estimate and its confidence interval: floats, or arrays for many samples at once."""

    estimate: Any
    low: Any
    high: Any


class BiasVariance(NamedTuple):
    """One value for each point."""

    mean: Array
    bias_squared: Array
    variance: Array


def split(n: int, test_fraction: float = 0.2, seed: int = 0) -> tuple[Rows, Rows]:
    """Shuffled row numbers, (train_rows, test_rows). Each part gets at least one row."""
    n = as_count(n, "n, the number of rows,", 2)
    m = min(max(round(n * as_fraction(test_fraction, "test_fraction")), 1), n - 1)
    order = np.random.default_rng(seed).permutation(n)
    return order[m:], order[:m]


def mean_interval(values: ArrayLike, confidence: float = 0.95) -> Interval:
    """mean ± t·s/√m for the m values along the last axis. A single column counts as a vector."""
    from scipy.special import stdtrit

    values, delta = as_array(values, "values"), 1 - as_fraction(confidence, "confidence")
    values = values[:, 0] if values.shape[1:] == (1,) else values
    m = values.shape[-1]
    if m < 2:
        raise ValueError("An interval needs at least 2 values. Use a larger test set.")
    mean = values.mean(axis=-1)
    margin = stdtrit(m - 1, 1 - delta / 2) * values.std(axis=-1, ddof=1) / np.sqrt(m)
    ends = mean, mean - margin, mean + margin
    return Interval(*(map(float, ends) if values.ndim == 1 else ends))


def error_interval(y: ArrayLike, prediction: ArrayLike, confidence: float = 0.95) -> Interval:
    """The test error and its approximate interval. On a small test set `low` can be below 0."""
    return mean_interval(squared_errors(y, prediction), confidence)


def paired_interval(
    y: ArrayLike, prediction_a: ArrayLike, prediction_b: ArrayLike, confidence: float = 0.95
) -> Interval:
    """The interval for a's error minus b's, on the same test set. Below 0 favours a."""
    same_labels(prediction_a=prediction_a, prediction_b=prediction_b)
    errors_a = squared_errors(y, prediction_a, "prediction_a")
    return mean_interval(errors_a - squared_errors(y, prediction_b, "prediction_b"), confidence)


def error_curves(
    x: ArrayLike, y: ArrayLike, x_test: ArrayLike, y_test: ArrayLike, max_degree: int
) -> tuple[Array, Array]:
    """The training and the test error for each degree 0, 1, …, max_degree."""
    names = column_names(x)
    x, y = as_examples(x, y)
    same_labels(x_test=x_test, y_test=y_test)
    x_test, y_test = as_inputs(x_test, x.shape[1], names, "x_test"), as_vector(y_test, "y_test")
    same_length(x_test=x_test, y_test=y_test)
    fits = NestedFits(x, y, as_degree(max_degree, x))
    degrees = range(fits.degree + 1)
    weights = np.column_stack([fits.weights(p) for p in degrees])
    # Feature j lowers the training error by z[j]²/n, so add back what a lower degree lacks.
    lowest = mse(y, evaluate(fits.basis, weights[:, -1], x))
    lacking = np.append(np.cumsum(fits.z[::-1] ** 2)[::-1], 0) / len(y)
    train = lowest + lacking[[fits.rank(p) for p in degrees]]
    return train, np.mean((evaluate(fits.basis, weights, x_test) - y_test[:, None]) ** 2, axis=0)


def bias_variance(predictions: ArrayLike, truth: ArrayLike) -> BiasVariance:
    """f̄, (f̄ − f*)² and Var(f̂) at each point, from predictions of shape (data sets, points)."""
    predictions, truth = as_matrix(predictions, "predictions"), as_vector(truth, "truth")
    if predictions.shape[1] != len(truth):
        raise ValueError(
            f"predictions has shape {predictions.shape}, but truth has {len(truth)} points. "
            "Give one row for each data set and one column for each point."
        )
    mean = predictions.mean(axis=0)
    return BiasVariance(mean, (mean - truth) ** 2, predictions.var(axis=0))
