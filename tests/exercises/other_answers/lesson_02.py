import statistics

import numpy as np


def line_through(x, y):
    slope, intercept = np.polyfit(x, y, 1)
    return intercept, slope


def normal_equations(X, y):
    return [np.mean([np.outer(row, row) for row in X], axis=0), np.mean(X.T * y, axis=1)]


def solve_for_weights(X, y):
    return np.linalg.lstsq(X, y)[0]


def line_residuals(x, y):
    slope, intercept = statistics.linear_regression(x, y)
    return intercept + slope * x - y


def pseudo_inverse(X):
    return np.linalg.pinv(X)
