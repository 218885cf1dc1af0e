import statistics

import numpy as np


def mse_gradient(X, y, w):
    return [
        2 * np.mean([(row @ w - t) * row[j] for row, t in zip(X, y, strict=True)])
        for j in range(len(w))
    ]


def numerical_gradient(f, w, h):
    slopes = []
    for j in range(len(w)):
        w[j] += h
        up = f(w)
        w[j] -= 2 * h
        slopes.append((up - f(w)) / h / 2)
        w[j] += h
    return slopes


def descend(X, y, w, step_size, steps):
    A, b = X.T @ X / len(y), X.T @ y / len(y)
    path = [list(w)]
    while len(path) <= steps:
        w -= 2 * step_size * (A @ w - b)
        path.append(list(w))
    return path


def step_limit(X):
    return len(X) / np.linalg.norm(X, 2) ** 2


def standardize_columns(x):
    return np.transpose([(c - statistics.fmean(c)) / statistics.pstdev(c) for c in x.T])
