import itertools
import math
import statistics

import numpy as np


def power_features(x, p):
    return np.vander(x, p + 1, increasing=True).tolist()


def fit_and_predict(x, y, p, x_new):
    return np.polyval(np.polyfit(x, y, p), x_new)


def six_features(x):
    return [[1, a, b, a * a, b * a, b * b] for a, b in x]


def count_weights(d, p):
    return float(len(list(itertools.combinations_with_replacement(range(d + 1), p))))


def scaled_powers(x_train, x_new, p):
    x_new -= statistics.fmean(x_train)
    return [[(x / statistics.pstdev(x_train)) ** j for j in range(p + 1)] for x in x_new]


def seasonal_features(t, period):
    turns = np.exp(1j * math.tau * (t % period) / period)
    return [(1, time, turn.imag, turn.real) for time, turn in zip(t, turns, strict=True)]
