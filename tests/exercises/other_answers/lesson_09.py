import statistics

import numpy as np


def cut_folds(order, k):
    left, pieces = list(order), []
    for remaining in range(k, 0, -1):
        size = -(-len(left) // remaining)
        pieces.append(left[:size])
        left = left[size:]
    return pieces


def cv_error(x, y, degree, folds):
    total = 0
    for rows in folds:
        held = np.isin(np.arange(len(x)), rows)
        w = np.polyfit(x[~held], y[~held], degree)
        total += np.mean((np.polyval(w, x[held]) - y[held]) ** 2)
    return total / len(folds)


def scale_fold(x_train, x_held):
    bell = statistics.NormalDist(statistics.fmean(x_train), statistics.pstdev(x_train))
    return [[bell.zscore(value) for value in part] for part in (x_train, x_held)]


def simplest_degree(degrees, errors, standard_errors):
    ceiling = sum(min(zip(errors, standard_errors, strict=True)))
    return next(int(p) for p, error in zip(degrees, errors, strict=True) if error <= ceiling)
