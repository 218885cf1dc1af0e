import statistics

import numpy as np


def predictions_by_set(x, Y, degree, x_new):
    return (np.vander(x_new, degree + 1) @ np.polyfit(x, Y, degree)).T


def squared_bias(predictions, truth):
    return [(t - statistics.fmean(c)) ** 2 for c, t in zip(predictions.T, truth, strict=True)]


def fit_variance(predictions):
    return [statistics.pvariance(column.tolist()) for column in predictions.T]


def three_parts(predictions, truth, sigma):
    variance = np.mean(fit_variance(predictions))
    return [sigma * sigma, np.mean((predictions - truth) ** 2) - variance, variance]
