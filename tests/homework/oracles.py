"""Each problem solved by another method: a library, a search, or the definition itself."""

import itertools

import numpy as np
from scipy.optimize import brentq, minimize_scalar
from sklearn.linear_model import ElasticNet, LinearRegression, Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import LeaveOneOut, TimeSeriesSplit, cross_val_predict, cross_val_score
from sklearn.neighbors import KNeighborsRegressor

PLAIN = LinearRegression(fit_intercept=False)


def loss(X, y, w):
    return np.mean((X @ w - y) ** 2)


def gradient(X, y, w):
    # Central differences are exact on a quadratic, however wide.
    return np.array([(loss(X, y, w + e) - loss(X, y, w - e)) / 2 for e in np.eye(len(w))])


def weighted_least_squares(X, y, importance):
    return PLAIN.fit(X, y, sample_weight=importance).coef_


def leverages(X):
    return [PLAIN.fit(X, nudge).predict(X) @ nudge for nudge in np.eye(len(X))]


def exact_step_size(X, y, w):
    g = gradient(X, y, w)
    return minimize_scalar(lambda alpha: loss(X, y, w - alpha * g)).x if g.any() else 0


def momentum_path(X, y, start, alpha, beta, steps):
    path = [start, start]
    for _ in range(steps):
        path.append((1 + beta) * path[-1] - beta * path[-2] - alpha * gradient(X, y, path[-1]))
    return path[1:]


def kaczmarz_path(X, y, start, order):
    def project(w, i):
        return w + np.linalg.pinv(X[[i]]) @ (y[[i]] - X[[i]] @ w)

    return list(itertools.accumulate(order, project, initial=start))


def hinge_features(x, knots):
    return [[1, value, *(value - k if value > k else 0 for k in knots)] for value in x]


def neighbours_predict(x, y, x_new, k):
    return KNeighborsRegressor(k).fit(x[:, None], y).predict(x_new[:, None])


def neighbours_bias_variance(x, truth, sigma, x_new, k):
    # Every data set that noise of plus or minus sigma can make, one a column.
    noise = sigma * np.array(list(itertools.product((-1, 1), repeat=len(x)))).T
    predictions = neighbours_predict(x, truth(x)[:, None] + noise, x_new, k)
    return predictions.mean(axis=1) - truth(x_new), predictions.var(axis=1)


def best_shrinkage(a, sigma, n):
    means = a + np.array([-1, 1]) * sigma / np.sqrt(n)  # the right mean and variance
    c = brentq(lambda c: np.mean((c * means - a) * means), -1, 2)
    return c, (np.mean(c * means) - a) ** 2, np.var(c * means)


def bagged_predict(learner, x, y, x_new, resamples):
    total = 0
    for rows in resamples:
        copies = np.bincount(rows, minlength=len(x))
        total += learner(np.repeat(x, copies), np.repeat(y, copies), x_new)
    return total / len(resamples)


def leave_one_out_residuals(X, y):
    return cross_val_predict(PLAIN, X, y, cv=LeaveOneOut()) - y


def r_squared_interval(y, prediction, resamples, delta):
    scores = [r2_score(y[rows], prediction[rows]) for rows in resamples]
    return tuple(np.percentile(scores, [50 * delta, 100 - 50 * delta]))


def forecast_error(X, y, first):
    splits = list(TimeSeriesSplit(len(y) - 1, test_size=1).split(X))[first - 1 :]
    return -cross_val_score(PLAIN, X, y, cv=splits, scoring="neg_mean_squared_error").mean()


def effective_weights(X, penalty):
    return np.trace(Ridge(len(X) * penalty).fit(X[:, 1:], np.eye(len(X))).predict(X[:, 1:]))


def elastic_net(X, y, lasso, ridge):
    alpha = lasso / 2 + ridge
    model = ElasticNet(alpha, l1_ratio=lasso / 2 / alpha, tol=1e-12).fit(X[:, 1:], y)
    return [model.intercept_, *model.coef_]
