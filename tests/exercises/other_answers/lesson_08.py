import statistics


def hold_out(x, y, order, m):
    x, y = list(x[order]), list(y[order])
    return [x[m:], y[m:], x[:m], y[:m]]


def _ends(values, t):
    margin = t * (statistics.variance(values) / len(values)) ** 0.5
    return [statistics.fmean(values) + sign * margin for sign in (-1, 1)]


def interval_ends(y, prediction, t):
    return _ends([(target - guess) ** 2 for target, guess in zip(y, prediction, strict=True)], t)


def coverage(lows, highs, truth):
    return 1 - (sum(lows > truth) + sum(highs < truth)) / len(lows)


def difference_ends(y, a, b, t):
    return _ends(((a - b) * (a + b - 2 * y)).tolist(), t)
