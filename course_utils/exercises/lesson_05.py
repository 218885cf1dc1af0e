"""Exercises for lesson 05."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

import course_utils as cu

from ..arrays import Array
from .exercise import exercise

# ---- power_features


def _inputs_and_degrees(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([2.0, 3.0]), 3
    for n, p in [(5, 1), (3, 2), (4, 0), (1, 6)]:
        yield rng.normal(size=n), p


@exercise(
    cases=_inputs_and_degrees,
    hints=[
        "Build one column at a time. Which power of `x` is a column of ones?",
        "`x**j` is a whole column, and `np.column_stack` puts a list of columns side by side.",
        "Stack `x**j` for every j from 0 to p. Remember where `range` stops.",
    ],
    why="The power 0 gives the column of ones, so degree 1 is the design matrix of a line.",
)
def power_features(x: Array, p: int) -> Array:
    """For floats x of shape (n,), the (n, p + 1) matrix with columns 1, x, ..., x to the p."""
    return np.column_stack([x**j for j in range(p + 1)])


@power_features.mistake("The highest power is missing. `range` stops one short of its end.")
def _(x: Array, p: int) -> Array:
    return np.column_stack([x**j for j in range(p)])


@power_features.mistake("You have p columns, and the last is missing: 0 to p is p + 1 powers.")
def _(x: Array, p: int) -> Array:
    return x[:, None] ** np.arange(p)


@power_features.mistake("The column of ones is missing, so every curve would pass through zero.")
def _(x: Array, p: int) -> Array:
    return np.column_stack([x**j for j in range(1, p + 1)])


@power_features.mistake("The columns are in reverse order. The constant comes first.")
def _(x: Array, p: int) -> Array:
    return np.vander(x, p + 1)


@power_features.mistake("Each of your rows is a power. Each row should be an example.")
def _(x: Array, p: int) -> Array:
    return np.array([x**j for j in range(p + 1)])


@power_features.mistake("Every power is one too high. The first column is x to the power 0.")
def _(x: Array, p: int) -> Array:
    return x[:, None] ** np.arange(1, p + 2)


@power_features.mistake("Your columns are multiples of x. A power is `**`, with two stars.")
def _(x: Array, p: int) -> Any:
    return x[:, None] * np.arange(p + 1)


@power_features.mistake(
    "Base and exponent have changed places. It is x that is raised to each power."
)
def _(x: Array, p: int) -> Any:
    return np.arange(p + 1) ** x[:, None]


@power_features.mistake(
    "Every column is x to the p. The power should change from column to column."
)
def _(x: Array, p: int) -> Any:
    return np.column_stack([x**p] * (p + 1))


@power_features.mistake(
    "The ones are there twice, and the highest power is missing. x to the 0 is the ones."
)
def _(x: Array, p: int) -> Any:
    return np.column_stack([x**0, *(x**j for j in range(p))])


@power_features.mistake("The ones are there twice. The power 0 makes them already.")
def _(x: Array, p: int) -> Any:
    return np.column_stack([x**0, power_features(x, p)])


@power_features.mistake("Your powers run from 1 to p − 1. They should run from 0 to p.")
def _(x: Array, p: int) -> Any:
    return np.column_stack([x**j for j in range(1, p)])


@power_features.mistake(
    "`x` and the powers are both flat, so they pair off. One of them must be a column."
)
def _(x: Array, p: int) -> Any:
    return x ** np.arange(p + 1)


# ---- fit_and_predict


def _fitting_tasks(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([0.0, 1, 2]), np.array([1.0, 2, 5]), 2, np.array([3.0, 4])
    for n, p, m in [(8, 1, 3), (9, 3, 9), (12, 4, 1), (6, 2, 5)]:
        yield np.linspace(-1, 2, n), rng.normal(size=n), p, rng.uniform(-1, 2, m)


@exercise(
    cases=_fitting_tasks,
    hints=[
        "Follow the four steps. You need two matrices of features: which inputs go into each?",
        "Get the weights from `cu.least_squares`, with the features of `x` and the targets `y`.",
        "Map `x_new` with the same degree, and multiply that matrix by the weights.",
    ],
    why="The weights belong to the features, so a new input must go through the same map.",
)
def fit_and_predict(x: Array, y: Array, p: int, x_new: Array) -> Array:
    """Fit degree p to (x, y) by least squares. Return the predictions at x_new, shape (m,)."""
    w = cu.least_squares(cu.polynomial_features(x, p), y)
    return cu.polynomial_features(x_new, p) @ w


@fit_and_predict.mistake("These are the predictions at the training inputs, and not the new ones.")
def _(x: Array, y: Array, p: int, x_new: Array) -> Array:
    return fit_and_predict(x, y, p, x)


@fit_and_predict.mistake("These are the weights. One step is left: use them on the new inputs.")
def _(x: Array, y: Array, p: int, x_new: Array) -> Array:
    return cu.least_squares(cu.polynomial_features(x, p), y)


@fit_and_predict.mistake("This is the fit of one degree lower. Degree p needs p + 1 columns.")
def _(x: Array, y: Array, p: int, x_new: Array) -> Array:
    return fit_and_predict(x, y, p - 1, x_new)


@fit_and_predict.mistake("You fit a straight line whatever p is. Transform the inputs first.")
def _(x: Array, y: Array, p: int, x_new: Array) -> Array:
    return fit_and_predict(x, y, 1, x_new)


@fit_and_predict.mistake("The weights meet the powers in reverse. Keep one order in both steps.")
def _(x: Array, y: Array, p: int, x_new: Array) -> Array:
    return cu.polynomial_features(x_new, p) @ np.polyfit(x, y, p)


@fit_and_predict.mistake("These are the separate terms. A prediction is their sum: `@`, not `*`.")
def _(x: Array, y: Array, p: int, x_new: Array) -> Array:
    return cu.polynomial_features(x_new, p) * cu.least_squares(cu.polynomial_features(x, p), y)


@fit_and_predict.mistake(
    "Your features have no column of ones, so the curve is forced through zero."
)
def _(x: Array, y: Array, p: int, x_new: Array) -> Any:
    w = cu.least_squares(cu.polynomial_features(x, p)[:, 1:], y)
    return cu.polynomial_features(x_new, p)[:, 1:] @ w


@fit_and_predict.mistake(
    "This is the fit of one degree higher. The features of degree p include the constant."
)
def _(x: Array, y: Array, p: int, x_new: Array) -> Any:
    return fit_and_predict(x, y, p + 1, x_new)


@fit_and_predict.mistake(
    "The weights meet the raw new inputs. These must go through the same feature map."
)
def _(x: Array, y: Array, p: int, x_new: Array) -> Any:
    return x_new @ cu.least_squares(cu.polynomial_features(x, p), y)


@fit_and_predict.mistake("You fit the targets to the new inputs. They belong with `x`.")
def _(x: Array, y: Array, p: int, x_new: Array) -> Any:
    return fit_and_predict(x_new, y, p, x_new)


# ---- six_features


def _pairs(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield (np.array([[2.0, 3], [1, 5], [0, -1]]),)
    for n in [2, 6, 1]:
        yield (rng.normal(size=(n, 2)),)


@exercise(
    cases=_pairs,
    hints=[
        "Take the two inputs out of the table first. Each is a column.",
        "`x[:, 0]` is the first input of every example, and `*` multiplies entry by entry.",
        "Give `np.column_stack` six columns: `np.ones(len(x))`, the inputs, then three products.",
    ],
    why="The cross term has degree 2, like the squares: its two powers add up to 2.",
)
def six_features(x: Array) -> Array:
    """For x of shape (n, 2) with columns a and b, the (n, 6) matrix 1, a, b, a², ab, b²."""
    a, b = x[:, 0], x[:, 1]
    return np.column_stack([np.ones(len(x)), a, b, a**2, a * b, b**2])


@six_features.mistake("The cross term is missing, so the inputs can never work together.")
def _(x: Array) -> Array:
    return six_features(x)[:, [0, 1, 2, 3, 5]]


@six_features.mistake("The constant feature is missing.")
def _(x: Array) -> Array:
    return six_features(x)[:, 1:]


@six_features.mistake("All six are there, but the cross term belongs between the two squares.")
def _(x: Array) -> Array:
    return six_features(x)[:, [0, 1, 2, 3, 5, 4]]


@six_features.mistake("Your cross term is doubled. It needs no 2: its weight sets its size.")
def _(x: Array) -> Array:
    return six_features(x) * [1, 1, 1, 1, 2, 1]


@six_features.mistake("Each of your rows is a feature. Each row should be an example.")
def _(x: Array) -> Array:
    return six_features(x).T


@six_features.mistake("You take the first two rows for a and b. The inputs are the columns.")
def _(x: Array) -> Any:
    return six_features(x[:2].T)


@six_features.mistake("Your cross term is a sum, which a line has already. It should be a product.")
def _(x: Array) -> Any:
    features = six_features(x)
    features[:, 4] = x.sum(axis=1)
    return features


@six_features.mistake("You double the inputs where you should square them. A power is `**`.")
def _(x: Array) -> Any:
    features = six_features(x)
    features[:, [3, 5]] = 2 * x
    return features


@six_features.symptom(
    "The constant, a and b are right. The slip is in the three columns of degree 2."
)
def _(got: Array, wanted: Array) -> Any:
    return np.allclose(got[:, :3], wanted[:, :3])


# ---- count_weights


@exercise(
    cases=lambda rng: [(2, 2), (1, 5), (3, 2), (4, 0), (7, 1), (5, 4), (10, 6)],
    hints=[
        "Check your formula on cases that you know: 6 for d = 2 and p = 2, and p + 1 for d = 1.",
        "It is the number of ways to choose p things from d + p. Python's `math` module can help.",
        "Write `import math`, then use `math.comb(total, chosen)`.",
    ],
    why="The formula treats d and p alike: 3 inputs at degree 2 cost as much as 2 at degree 3.",
)
def count_weights(d: int, p: int) -> int:
    """The number q of features of degree p or less in d inputs, with the constant."""
    import math

    return math.comb(d + p, p)


@count_weights.mistake("One too few. The indices end at q − 1, but the constant counts too.")
def _(d: int, p: int) -> int:
    return count_weights(d, p) - 1


@count_weights.mistake("One too many. The formula has counted the constant already.")
def _(d: int, p: int) -> int:
    return count_weights(d, p) + 1


@count_weights.mistake("That counts the powers of each input alone, and no cross terms.")
def _(d: int, p: int) -> int:
    return d * p + 1


@count_weights.mistake("That lets each power reach p. It is their sum that may not pass p.")
def _(d: int, p: int) -> int:
    return (p + 1) ** d


@count_weights.mistake("That counts the features of degree exactly p. Lower degrees count too.")
def _(d: int, p: int) -> int:
    return math.comb(d + p - 1, p)


@count_weights.mistake(
    "That chooses p of the d inputs, with no repeats and no lower degrees. Choose from more."
)
def _(d: int, p: int) -> Any:
    return math.comb(d, p)


@count_weights.mistake("That chooses d things from p. The total to choose from holds both.")
def _(d: int, p: int) -> Any:
    return math.comb(p, d)


@count_weights.mistake(
    "You multiply by p!. Both factorials belong below the line, so bracket them."
)
def _(d: int, p: int) -> Any:
    return count_weights(d, p) * math.factorial(p) ** 2


@count_weights.mistake(
    "You multiply by d!. Both factorials belong below the line, so bracket them."
)
def _(d: int, p: int) -> Any:
    return count_weights(d, p) * math.factorial(d) ** 2


@count_weights.mistake("That counts ordered choices, but ab and ba are one feature.")
def _(d: int, p: int) -> Any:
    return math.perm(d + p, p)


@count_weights.mistake("That counts every order of the factors, but ab and ba are one feature.")
def _(d: int, p: int) -> Any:
    return (d + 1) ** p


@count_weights.mistake(
    "That counts ordered products of exactly p inputs. Order does not matter; lower degrees do."
)
def _(d: int, p: int) -> Any:
    return d**p


@count_weights.mistake(
    "That counts the powers of each input alone: no cross terms, and no constant."
)
def _(d: int, p: int) -> Any:
    return d * p


@count_weights.mistake("That is right for degree 2 only. The number that you choose depends on p.")
def _(d: int, p: int) -> Any:
    return math.comb(d + p, 2)


@count_weights.mistake(
    "That gives each input p choices of power. There are p + 1, and their sum may not pass p."
)
def _(d: int, p: int) -> Any:
    return p**d


# ---- scaled_powers


def _old_and_new(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([2000.0, 2020]), np.array([2020.0, 2030]), 2
    for n, m, p in [(8, 3, 3), (5, 5, 1), (6, 2, 4)]:
        yield rng.uniform(50, 200, n), rng.uniform(20, 180, m), p


@exercise(
    cases=_old_and_new,
    hints=[
        "Should the features of the year 2020 depend on which other years you ask about?",
        "One of the three arguments is never used. What was it meant for?",
        "The weights were learned on the scale of `x_train`. Take the mean and spread from there.",
    ],
    why="The mean and standard deviation are part of the feature map, fixed once by training.",
)
def scaled_powers(x_train: Array, x_new: Array, p: int) -> Array:
    """The (m, p + 1) features of x_new, for a model fitted to powers of standardised x_train.

    The standard deviation is the one that np.std gives.
    """
    z = (x_new - x_train.mean()) / x_train.std()
    return cu.polynomial_features(z, p)


@scaled_powers.starts_as
def _(x_train: Array, x_new: Array, p: int) -> Array:
    z = (x_new - x_new.mean()) / x_new.std()
    return cu.polynomial_features(z, p)


@scaled_powers.mistake("The centre is right now, but the scale still depends on the new inputs.")
def _(x_train: Array, x_new: Array, p: int) -> Array:
    return cu.polynomial_features((x_new - x_train.mean()) / x_new.std(), p)


@scaled_powers.mistake("The scale is right now, but the centre still depends on the new inputs.")
def _(x_train: Array, x_new: Array, p: int) -> Array:
    return cu.polynomial_features((x_new - x_new.mean()) / x_train.std(), p)


@scaled_powers.mistake("These are the features of the training inputs. We want the new ones'.")
def _(x_train: Array, x_new: Array, p: int) -> Array:
    return scaled_powers(x_train, x_train, p)


@scaled_powers.mistake("You pool old and new inputs, a scale that the weights have never seen.")
def _(x_train: Array, x_new: Array, p: int) -> Array:
    return scaled_powers(np.append(x_train, x_new), x_new, p)


@scaled_powers.mistake("These are raw powers, but the weights expect standardised inputs.")
def _(x_train: Array, x_new: Array, p: int) -> Array:
    return cu.polynomial_features(x_new, p)


@scaled_powers.mistake("Only the mean is divided. Put brackets round the subtraction.")
def _(x_train: Array, x_new: Array, p: int) -> Any:
    return cu.polynomial_features(x_new - x_train.mean() / x_train.std(), p)


@scaled_powers.mistake("Your standard deviation divides by n − 1. `np.std` divides by n.")
def _(x_train: Array, x_new: Array, p: int) -> Any:
    return cu.polynomial_features((x_new - x_train.mean()) / x_train.std(ddof=1), p)


@scaled_powers.mistake("You divide by the variance, which is the square of the spread.")
def _(x_train: Array, x_new: Array, p: int) -> Any:
    return cu.polynomial_features((x_new - x_train.mean()) / x_train.var(), p)


@scaled_powers.mistake("You take the powers first and scale them afterwards. Standardise first.")
def _(x_train: Array, x_new: Array, p: int) -> Any:
    return (cu.polynomial_features(x_new, p) - x_train.mean()) / x_train.std()


# ---- seasonal_features


def _times(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    yield np.array([0.0, 1, 2]), 4.0
    for n, period in [(6, 1.0), (4, 0.5), (1, 12.0)]:
        yield rng.uniform(0, 6, n), period


@exercise(
    cases=_times,
    hints=[
        "`np.sin` repeats every 2π. What must go into it, so that it repeats every `period`?",
        "When t grows by one period, the angle should grow by `2 * np.pi`.",
        "With `angle = 2 * np.pi * t / period`, stack ones, `t`, the sine and the cosine.",
    ],
    why="A sine and a cosine together make a wave of any height, with its peak at any time.",
)
def seasonal_features(t: Array, period: float) -> Array:
    """For times t of shape (n,), the (n, 4) matrix 1, t, sine, cosine, of waves of this period."""
    angle = 2 * np.pi * t / period
    return np.column_stack([np.ones(len(t)), t, np.sin(angle), np.cos(angle)])


@seasonal_features.mistake("Your waves are 2π times too long. A full turn is an angle of 2π.")
def _(t: Array, period: float) -> Array:
    return seasonal_features(t, 2 * np.pi * period)


@seasonal_features.mistake("Your waves are twice too long. An angle of π is only half a turn.")
def _(t: Array, period: float) -> Array:
    return seasonal_features(t, 2 * period)


@seasonal_features.mistake("A longer period makes your waves faster. It should slow them.")
def _(t: Array, period: float) -> Array:
    return seasonal_features(t, 1 / period)


@seasonal_features.mistake("Your waves repeat every 1, whatever the period is.")
def _(t: Array, period: float) -> Array:
    return seasonal_features(t, 1)


@seasonal_features.mistake("The fit would be the same, but the sine should come before the cosine.")
def _(t: Array, period: float) -> Array:
    return seasonal_features(t, period)[:, [0, 1, 3, 2]]


@seasonal_features.mistake("The column of ones is missing, so the fit has no intercept.")
def _(t: Array, period: float) -> Array:
    return seasonal_features(t, period)[:, 1:]


@seasonal_features.mistake("The column t is missing, so the fit can have no trend.")
def _(t: Array, period: float) -> Any:
    return seasonal_features(t, period)[:, [0, 2, 3]]


@seasonal_features.mistake("Your second column is the angle. The trend needs t itself.")
def _(t: Array, period: float) -> Any:
    return seasonal_features(t, period) * [1, 2 * np.pi / period, 1, 1]


@seasonal_features.mistake("Your waves repeat every 2π, whatever the period is.")
def _(t: Array, period: float) -> Any:
    return seasonal_features(t, 2 * np.pi)


@seasonal_features.mistake(
    "Your angle is t times the period. A longer period should slow the waves, with 2π a turn."
)
def _(t: Array, period: float) -> Any:
    return seasonal_features(t, 2 * np.pi / period)


@seasonal_features.mistake(
    "Your angle is in degrees. `np.sin` takes radians, where a full turn is 2π."
)
def _(t: Array, period: float) -> Any:
    return seasonal_features(t, period * np.pi / 180)


@seasonal_features.mistake("You divide by 2π. One period should make the angle grow by 2π.")
def _(t: Array, period: float) -> Any:
    return seasonal_features(t, period * (2 * np.pi) ** 2)


@seasonal_features.mistake(
    "The period divides the height of your waves. It belongs inside the sine and cosine."
)
def _(t: Array, period: float) -> Any:
    return seasonal_features(t, 1) / [1, 1, period, period]


@seasonal_features.symptom(
    "The ones and t are right, and the waves are not. Their angle must grow by 2π in one period."
)
def _(got: Array, wanted: Array) -> Any:
    return np.allclose(got[:, :2], wanted[:, :2])
