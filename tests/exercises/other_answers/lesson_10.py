import numpy as np


def ridge_objective(X, y, w, penalty):
    errors = [(row @ w - target) ** 2 for row, target in zip(X, y, strict=True)]
    return sum(errors) / len(errors) + sum(penalty * weight**2 for weight in w[1:])


def ridge_gradient(X, y, w, penalty):
    return [
        (ridge_objective(X, y, w + step, penalty) - ridge_objective(X, y, w - step, penalty)) / 2
        for step in np.eye(len(w))
    ]


def ridge_weights(X, y, penalty):
    extra = np.sqrt(len(y) * penalty) * np.eye(X.shape[1])[1:]
    return np.linalg.lstsq(np.vstack([X, extra]), np.append(y, np.zeros(len(extra))))[0]


def shrink_to_zero(values, threshold):
    return [v - threshold if v > threshold else min(v + threshold, 0) for v in values]
