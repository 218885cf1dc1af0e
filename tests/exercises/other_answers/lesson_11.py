import math

import numpy as np

import course_utils as cu


def rows_to_keep(x, y):
    return [not math.isnan(sum(row) + target) for row, target in zip(x, y, strict=True)]


def pick_degree(x, y, highest):
    curve = cu.cross_validate(x, y, np.arange(highest + 1))
    best = curve.errors.argmin()
    return np.flatnonzero(curve.errors <= (curve.errors + curve.standard_errors)[best])[0]


def bias_by_group(y, prediction, groups):
    _, codes = np.unique(groups, return_inverse=True)
    return list(np.bincount(codes, prediction - y) / np.bincount(codes))


def final_report(x, y, train, test, degree):
    X = cu.polynomial_features(cu.standardize(x), degree)
    w = np.linalg.lstsq(X[train], y[train], rcond=None)[0]
    return tuple(max(end, 0) ** 0.5 for end in cu.mean_interval((X[test] @ w - y[test]) ** 2))
