"""How good is a predictor? The hold-out split, intervals, bias and variance."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import (
    Array,
    Rows,
    as_array,
    as_count,
    as_fraction,
    as_matrix,
    as_predictions,
    as_vector,
    same_labels,
)
from .linear import mse
from .numerics.student import t_quantile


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


def rmse(y: ArrayLike, prediction: ArrayLike) -> float:
    """The root mean squared error: a typical miss, in the units of y."""
    return float(np.sqrt(mse(y, prediction)))


def r_squared(y: ArrayLike, prediction: ArrayLike) -> float:
    """1 − MSE/Var(y): 1 for a perfect fit, 0 for the mean of y, and below 0 for a worse one."""
    y, prediction = as_predictions(y, prediction)
    if y.min() == y.max():
        raise ValueError("Every y is the same, so R² is undefined. Use the RMSE instead.")
    return float(1 - np.mean((y - prediction) ** 2) / y.var())


def split(n: int, test_fraction: float = 0.2, seed: int = 0) -> tuple[Rows, Rows]:
    """Shuffled row numbers, (train_rows, test_rows). Each part gets at least one row."""
    n = as_count(n, "n, the number of rows,", 2)
    m = min(max(round(n * as_fraction(test_fraction, "test_fraction")), 1), n - 1)
    order = np.random.default_rng(seed).permutation(n)
    return order[m:], order[:m]


def mean_interval(values: ArrayLike, confidence: float = 0.95) -> Interval:
    """mean ± t·s/√m for the m values along the last axis. A single column counts as a vector."""
    values, delta = as_array(values, "values"), 1 - as_fraction(confidence, "confidence")
    values = values[:, 0] if values.shape[1:] == (1,) else values
    m = values.shape[-1]
    if m < 2:
        raise ValueError("An interval needs at least 2 values. Use a larger test set.")
    mean = values.mean(axis=-1)
    margin = t_quantile(m - 1, delta) * values.std(axis=-1, ddof=1) / np.sqrt(m)
    ends = mean, mean - margin, mean + margin
    return Interval(*(map(float, ends) if values.ndim == 1 else ends))


def error_interval(y: ArrayLike, prediction: ArrayLike, confidence: float = 0.95) -> Interval:
    """The test error and its approximate interval. On a small test set `low` can be below 0."""
    y, prediction = as_predictions(y, prediction)
    return mean_interval((y - prediction) ** 2, confidence)


def paired_interval(
    y: ArrayLike, prediction_a: ArrayLike, prediction_b: ArrayLike, confidence: float = 0.95
) -> Interval:
    """The interval for a's error minus b's, on the same test set. Below 0 favours a."""
    same_labels(prediction_a=prediction_a, prediction_b=prediction_b)
    _, a = as_predictions(y, prediction_a, "prediction_a")
    y, b = as_predictions(y, prediction_b, "prediction_b")
    return mean_interval((y - a) ** 2 - (y - b) ** 2, confidence)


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
