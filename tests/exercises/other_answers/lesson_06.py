import numpy as np


def train_and_test_error(x, y, x_test, y_test, p):
    w = np.polyfit(x, y, p)
    return [sum((np.polyval(w, a) - b) ** 2) / len(b) for a, b in [(x, y), (x_test, y_test)]]


def errors_by_degree(x, y, x_test, y_test, highest):
    return [train_and_test_error(x, y, x_test, y_test, p)[1] for p in range(highest + 1)]


def diagnose_degree(train, test, p):
    if (test[p] - min(test)) / min(test) > 0.1:
        return "Overfitting" if min(test) in test[:p] else "Underfitting"
    return "Good"


def errors_by_size(x, y, x_test, y_test, p, sizes):
    return (train_and_test_error(x[:n], y[:n], x_test, y_test, p)[1] for n in sizes)
