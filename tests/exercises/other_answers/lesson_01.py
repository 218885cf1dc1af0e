import math
from statistics import NormalDist

import numpy as np


def add_feature_zero(x):
    return [[1, *row] for row in x]


def linear_prediction(x, w):
    return np.insert(x, 0, 1, axis=1).dot(w)


def squared_loss(X, y, w):
    return math.dist(X @ w, y) ** 2 / len(y)


def gaussian_log_likelihood(X, y, w, sigma):
    return sum(math.log(NormalDist(row @ w, sigma).pdf(t)) for row, t in zip(X, y, strict=True))


def likeliest_sigma(X, y, w):
    return math.dist(X @ w, y) / len(y) ** 0.5
