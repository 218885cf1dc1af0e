"""The exercises: each answer, with its cases, hints and typical mistakes."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

import course_utils as cu
from course_utils.arrays import Array
from course_utils.exercises import exercise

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


power_features.add_mistakes({
    "The highest power is missing. `range` stops one short of its end.":
        lambda x, p: np.column_stack([x**j for j in range(p)]),
    "You have p columns, and the last is missing: 0 to p is p + 1 powers.":
        lambda x, p: x[:, None] ** np.arange(p),
    "The column of ones is missing, so every curve would pass through zero.":
        lambda x, p: np.column_stack([x**j for j in range(1, p + 1)]),
    "The columns are in reverse order. The constant comes first.":
        lambda x, p: np.vander(x, p + 1),
    "Each of your rows is a power. Each row should be an example.":
        lambda x, p: np.array([x**j for j in range(p + 1)]),
    "Every power is one too high. The first column is x to the power 0.":
        lambda x, p: x[:, None] ** np.arange(1, p + 2),
    "Your columns are multiples of x. A power is `**`, with two stars.":
        lambda x, p: x[:, None] * np.arange(p + 1),
    "Base and exponent have changed places. It is x that is raised to each power.":
        lambda x, p: np.arange(p + 1) ** x[:, None],
    "Every column is x to the p. The power should change from column to column.":
        lambda x, p: np.column_stack([x**p] * (p + 1)),
    "The ones are there twice, and the highest power is missing. x to the 0 is the ones.":
        lambda x, p: np.column_stack([x**0, *(x**j for j in range(p))]),
    "The ones are there twice. The power 0 makes them already.":
        lambda x, p: np.column_stack([x**0, power_features(x, p)]),
    "Your powers run from 1 to p − 1. They should run from 0 to p.":
        lambda x, p: np.column_stack([x**j for j in range(1, p)]),
    "`x` and the powers are both flat, so they pair off. One of them must be a column.":
        lambda x, p: x ** np.arange(p + 1),
})  # fmt: skip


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


@fit_and_predict.mistake(
    "Your features have no column of ones, so the curve is forced through zero."
)
def _(x: Array, y: Array, p: int, x_new: Array) -> Any:
    w = cu.least_squares(cu.polynomial_features(x, p)[:, 1:], y)
    return cu.polynomial_features(x_new, p)[:, 1:] @ w


fit_and_predict.add_mistakes({
    "These are the predictions at the training inputs, and not the new ones.":
        lambda x, y, p, x_new: fit_and_predict(x, y, p, x),
    "These are the weights. One step is left: use them on the new inputs.":
        lambda x, y, p, x_new: cu.least_squares(cu.polynomial_features(x, p), y),
    "This is the fit of one degree lower. Degree p needs p + 1 columns.":
        lambda x, y, p, x_new: fit_and_predict(x, y, p - 1, x_new),
    "You fit a straight line whatever p is. Transform the inputs first.":
        lambda x, y, p, x_new: fit_and_predict(x, y, 1, x_new),
    "The weights and the powers are in opposite orders. Keep one order in both steps.":
        lambda x, y, p, x_new: cu.polynomial_features(x_new, p) @ np.polyfit(x, y, p),
    "These are the separate terms. A prediction is their sum: `@`, not `*`.":
        lambda x, y, p, x_new: (
            cu.polynomial_features(x_new, p) * cu.least_squares(cu.polynomial_features(x, p), y)
        ),
    "This is the fit of one degree higher. The features of degree p include the constant.":
        lambda x, y, p, x_new: fit_and_predict(x, y, p + 1, x_new),
    "You multiply the raw new inputs by the weights. Apply the feature map to them first.":
        lambda x, y, p, x_new: x_new @ cu.least_squares(cu.polynomial_features(x, p), y),
    "You fit the targets to the new inputs. They belong with `x`.":
        lambda x, y, p, x_new: fit_and_predict(x_new, y, p, x_new),
})  # fmt: skip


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
    why="The interaction term has degree 2, like the squares: its two powers add up to 2.",
)
def six_features(x: Array) -> Array:
    """For x of shape (n, 2) with columns a and b, the (n, 6) matrix 1, a, b, a², ab, b²."""
    a, b = x[:, 0], x[:, 1]
    return np.column_stack([np.ones(len(x)), a, b, a**2, a * b, b**2])


six_features.add_mistakes({
    "The interaction term ab is missing, so the effect of a cannot depend on b.":
        lambda x: six_features(x)[:, [0, 1, 2, 3, 5]],
    "The constant feature is missing.":
        lambda x: six_features(x)[:, 1:],
    "All six are there, but the interaction term ab belongs between the two squares.":
        lambda x: six_features(x)[:, [0, 1, 2, 3, 5, 4]],
    "Your interaction term is doubled. It needs no 2: its weight sets its size.":
        lambda x: six_features(x) * [1, 1, 1, 1, 2, 1],
    "Each of your rows is a feature. Each row should be an example.":
        lambda x: six_features(x).T,
    "You take the first two rows for a and b. The inputs are the columns.":
        lambda x: six_features(x[:2].T),
})  # fmt: skip


@six_features.mistake("Your interaction term is the sum a + b. It should be their product.")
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
    why="Swapping d and p leaves q the same: 3 inputs at degree 2, or 2 inputs at degree 3.",
)
def count_weights(d: int, p: int) -> int:
    """The number q of features of degree p or less in d inputs, with the constant."""
    import math

    return math.comb(d + p, p)


count_weights.add_mistakes({
    "One too few. The indices end at q − 1, but the constant counts too.":
        lambda d, p: count_weights(d, p) - 1,
    "One too many. The formula has counted the constant already.":
        lambda d, p: count_weights(d, p) + 1,
    "That counts the powers of each input alone, and no interaction terms.":
        lambda d, p: d * p + 1,
    "That lets each power reach p. But the sum of the powers must be at most p.":
        lambda d, p: (p + 1) ** d,
    "That counts the features of degree exactly p. Lower degrees count too.":
        lambda d, p: math.comb(d + p - 1, p),
    "That chooses p of the d inputs, so it leaves out repeated factors and lower degrees.":
        lambda d, p: math.comb(d, p),
    "That chooses d things from p. The total to choose from is d + p.":
        lambda d, p: math.comb(p, d),
    "You multiply by p!. Both factorials belong in the denominator, so bracket them.":
        lambda d, p: count_weights(d, p) * math.factorial(p) ** 2,
    "You multiply by d!. Both factorials belong in the denominator, so bracket them.":
        lambda d, p: count_weights(d, p) * math.factorial(d) ** 2,
    "That counts ordered choices, but ab and ba are one feature.":
        lambda d, p: math.perm(d + p, p),
    "That counts every order of the factors, but ab and ba are one feature.":
        lambda d, p: (d + 1) ** p,
    "That counts ordered products of exactly p inputs. Order does not matter; lower degrees do.":
        lambda d, p: d**p,
    "That counts the powers of each input alone: no interaction terms, and no constant.":
        lambda d, p: d * p,
    "That is right for degree 2 only. The number that you choose depends on p.":
        lambda d, p: math.comb(d + p, 2),
    "That gives each input p choices of power. There are p + 1, and their sum is at most p.":
        lambda d, p: p**d,
})  # fmt: skip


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
        "The weights were learned on the scale of `x_train`. Use its mean and standard deviation.",
    ],
    why="The mean and standard deviation are part of the feature map, fixed once by training.",
)
def scaled_powers(x_train: Array, x_new: Array, p: int) -> Array:
    """The (m, p + 1) features of x_new, for a model fitted to powers of standardized x_train.

    The standard deviation is the one that np.std gives.
    """
    z = (x_new - x_train.mean()) / x_train.std()
    return cu.polynomial_features(z, p)


@scaled_powers.starts_as
def _(x_train: Array, x_new: Array, p: int) -> Array:
    z = (x_new - x_new.mean()) / x_new.std()
    return cu.polynomial_features(z, p)


scaled_powers.add_mistakes({
    "The centre is right now, but the scale still depends on the new inputs.":
        lambda x_train, x_new, p: cu.polynomial_features((x_new - x_train.mean()) / x_new.std(), p),
    "The scale is right now, but the centre still depends on the new inputs.":
        lambda x_train, x_new, p: cu.polynomial_features((x_new - x_new.mean()) / x_train.std(), p),
    "These are the features of the training inputs. Return those of the new inputs.":
        lambda x_train, x_new, p: scaled_powers(x_train, x_train, p),
    "You standardize with old and new inputs together. Use the training inputs alone.":
        lambda x_train, x_new, p: scaled_powers(np.append(x_train, x_new), x_new, p),
    "These are raw powers, but the weights expect standardized inputs.":
        lambda x_train, x_new, p: cu.polynomial_features(x_new, p),
    "Only the mean is divided. Put brackets round the subtraction.":
        lambda x_train, x_new, p: cu.polynomial_features(x_new - x_train.mean() / x_train.std(), p),
    "Your standard deviation divides by n − 1. `np.std` divides by n.":
        lambda x_train, x_new, p: cu.polynomial_features(
            (x_new - x_train.mean()) / x_train.std(ddof=1), p
        ),
    "You divide by the variance, which is the square of the standard deviation.":
        lambda x_train, x_new, p: cu.polynomial_features(
            (x_new - x_train.mean()) / x_train.var(), p
        ),
    "You take the powers first and scale them afterwards. Standardize first.":
        lambda x_train, x_new, p: (
            (cu.polynomial_features(x_new, p) - x_train.mean()) / x_train.std()
        ),
})  # fmt: skip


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
    why="A sine and a cosine together make a wave of any amplitude and any phase.",
)
def seasonal_features(t: Array, period: float) -> Array:
    """For times t of shape (n,), the (n, 4) matrix 1, t, sine, cosine, of waves of this period."""
    angle = 2 * np.pi * t / period
    return np.column_stack([np.ones(len(t)), t, np.sin(angle), np.cos(angle)])


seasonal_features.add_mistakes({
    "Your waves are 2π times too long. A full turn is an angle of 2π.":
        lambda t, period: seasonal_features(t, 2 * np.pi * period),
    "Your waves are twice too long. An angle of π is only half a turn.":
        lambda t, period: seasonal_features(t, 2 * period),
    "A longer period makes your waves faster. It should slow them.":
        lambda t, period: seasonal_features(t, 1 / period),
    "Your waves repeat every 1, whatever the period is.":
        lambda t, period: seasonal_features(t, 1),
    "The fit would be the same, but the sine should come before the cosine.":
        lambda t, period: seasonal_features(t, period)[:, [0, 1, 3, 2]],
    "The column of ones is missing, so the fit has no intercept.":
        lambda t, period: seasonal_features(t, period)[:, 1:],
    "The column t is missing, so the fit can have no trend.":
        lambda t, period: seasonal_features(t, period)[:, [0, 2, 3]],
    "Your second column is the angle. The trend needs t itself.":
        lambda t, period: seasonal_features(t, period) * [1, 2 * np.pi / period, 1, 1],
    "Your waves repeat every 2π, whatever the period is.":
        lambda t, period: seasonal_features(t, 2 * np.pi),
    "Your angle is t times the period. A longer period should slow the waves, with 2π a turn.":
        lambda t, period: seasonal_features(t, 2 * np.pi / period),
    "Your angle is in degrees. `np.sin` takes radians, where a full turn is 2π.":
        lambda t, period: seasonal_features(t, period * np.pi / 180),
    "You divide by 2π. One period should make the angle grow by 2π.":
        lambda t, period: seasonal_features(t, period * (2 * np.pi) ** 2),
    "The period divides the amplitude of your waves. It belongs inside the sine and cosine.":
        lambda t, period: seasonal_features(t, 1) / [1, 1, period, period],
})  # fmt: skip


@seasonal_features.symptom(
    "The ones and t are right, and the waves are not. Their angle must grow by 2π in one period."
)
def _(got: Array, wanted: Array) -> Any:
    return np.allclose(got[:, :2], wanted[:, :2])
