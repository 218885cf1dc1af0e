import numpy as np


def batch_gradient(X, y, w, rows):
    return np.mean([2 * (X[i] @ w - y[i]) * X[i] for i in rows], axis=0)


def deal_batches(order, size):
    left = list(order)
    while left:
        yield left[:size]
        del left[:size]


def sgd_epoch(X, y, w, batches, step_size):
    for rows in batches:
        w -= step_size * batch_gradient(X, y, w, rows)
    return list(w)


def decaying_steps(first, C, steps):
    return first / (1 + np.arange(steps) / C)
