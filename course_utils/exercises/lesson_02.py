"""Exercises for lesson 02."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import course_utils as cu

from ..arrays import Array
from .exercise import exercise
from .inputs import regression_inputs

Solved = NDArray[np.floating]  # what np.linalg returns

# ---- line_through


def _pairs(rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    yield np.array([1.0, 3]), np.array([5.0, 9])
    yield np.array([4.0, 0]), np.array([1.0, 3])
    yield np.array([-1.0, 2]), np.array([7.0, 7])
    yield rng.normal(size=2), rng.normal(size=2)


@exercise(
    cases=_pairs,
    hints=[
        "Subtract one point's equation from the other's, and the intercept drops out.",
        "The slope is the change in y over the change in x. Then return to either equation.",
        "Once you have the slope, `y[0] = intercept + slope * x[0]` has one unknown left.",
    ],
    why="If the two x are equal, this divides by zero: such points cannot fix a slope.",
)
def line_through(x: Array, y: Array) -> Array:
    """[intercept, slope] of the line through (x[0], y[0]) and (x[1], y[1]). The two x differ."""
    slope = (y[1] - y[0]) / (x[1] - x[0])
    return np.array([y[0] - slope * x[0], slope])


@line_through.mistake("The right numbers in the wrong order: the intercept comes first.")
def _(x: Array, y: Array) -> Array:
    return line_through(x, y)[::-1]


@line_through.mistake(
    "Your intercept is the height at the first point. It should be the height at x = 0."
)
def _(x: Array, y: Array) -> Array:
    return np.array([y[0], line_through(x, y)[1]])


@line_through.mistake("The slope is right. Check the sign when you solve for the intercept.")
def _(x: Array, y: Array) -> Array:
    slope = line_through(x, y)[1]
    return np.array([y[0] + slope * x[0], slope])


@line_through.mistake("Your slope is the run over the rise, which is upside down.")
def _(x: Array, y: Array) -> Array:
    slope = (x[1] - x[0]) / (y[1] - y[0])
    return np.array([y[0] - slope * x[0], slope])


@line_through.mistake("The slope has the wrong sign. Subtract in one order above and below.")
def _(x: Array, y: Array) -> Array:
    slope = -line_through(x, y)[1]
    return np.array([y[0] - slope * x[0], slope])


@line_through.mistake(
    "Only one part of your slope is divided. Put brackets round the rise and round the run."
)
def _(x: Array, y: Array) -> Any:
    slope = y[1] - y[0] / x[1] - x[0]
    return [y[0] - slope * x[0], slope]


@line_through.mistake("The slope is right. For the intercept, take x and y from the same point.")
def _(x: Array, y: Array) -> Any:
    slope = line_through(x, y)[1]
    return [y[1] - slope * x[0], slope]


@line_through.mistake(
    "The slope is right, but your intercept mixes the x of one point with the y of the other."
)
def _(x: Array, y: Array) -> Any:
    slope = line_through(x, y)[1]
    return [y[0] - slope * x[1], slope]


@line_through.mistake("The slope is right, but x and y have changed places in your intercept.")
def _(x: Array, y: Array) -> Any:
    slope = line_through(x, y)[1]
    return [x[0] - slope * y[0], slope]


@line_through.mistake(
    "You take `x` for one point and `y` for the other. Each holds one coordinate of both."
)
def _(x: Array, y: Array) -> Any:
    return line_through(np.array([x[0], y[0]]), np.array([x[1], y[1]]))


@line_through.symptom(
    "The slope is right, and the intercept is not. Put one point into y = intercept + slope · x."
)
def _(got: Array, wanted: Array) -> Any:
    return np.isclose(got[1], wanted[1])


# ---- normal_equations


def _problems(rng: np.random.Generator) -> list[tuple[Array, Array]]:
    return [(X, y) for X, y, _ in regression_inputs(rng)]


@exercise(
    cases=_problems,
    hints=[
        "Neither A nor b has a side of length n, so the products must sum over the examples.",
        "`X.T` has shape (q, n). Multiply it by something with n rows, using `@`.",
        "A is `X.T @ X / len(y)`, and b is built in the same way. Return `A, b`.",
    ],
    why="Every entry is a mean over the examples, so A and b keep their size as the data grow.",
)
def normal_equations(X: Array, y: Array) -> tuple[Array, Array]:
    """A with shape (q, q) and b with shape (q,), for a design matrix X with shape (n, q)."""
    n = len(y)
    return X.T @ X / n, X.T @ y / n


@normal_equations.mistake("These are sums. They give the same weights, but A and b are means.")
def _(X: Array, y: Array) -> tuple[Array, Array]:
    return X.T @ X, X.T @ y


@normal_equations.mistake("A is a mean, but b is still a sum. Treat both sides alike.")
def _(X: Array, y: Array) -> tuple[Array, Array]:
    return X.T @ X / len(y), X.T @ y


@normal_equations.mistake("Your A is n by n: it pairs examples. It should pair features.")
def _(X: Array, y: Array) -> tuple[Array, Array]:
    return X @ X.T / len(y), X.T @ y / len(y)


@normal_equations.mistake("You divide by the number of weights. The means run over the examples.")
def _(X: Array, y: Array) -> tuple[Array, Array]:
    return X.T @ X / X.shape[1], X.T @ y / X.shape[1]


@normal_equations.mistake("Both are twice too large. The gradient's 2 stays outside A and b.")
def _(X: Array, y: Array) -> tuple[Array, Array]:
    return 2 * X.T @ X / len(y), 2 * X.T @ y / len(y)


@normal_equations.mistake("b is a mean, but A is still a sum. Treat both sides alike.")
def _(X: Array, y: Array) -> Any:
    return X.T @ X, X.T @ y / len(y)


@normal_equations.mistake("A is right, but `*` leaves out the sum over the examples in b.")
def _(X: Array, y: Array) -> Any:
    return X.T @ X / len(y), X.T * y / len(y)


@normal_equations.mistake("Your A multiplies entry by entry. It needs the matrix product `@`.")
def _(X: Array, y: Array) -> Any:
    return X.T * X / len(y), X.T @ y / len(y)


@normal_equations.mistake(
    "A is right, but b needs X transposed too, so that the sum runs over the examples."
)
def _(X: Array, y: Array) -> Any:
    return X.T @ X / len(y), X @ y / len(y)


# ---- solve_for_weights


@exercise(
    cases=_problems,
    hints=[
        "Build A and b as before. You may call your `normal_equations`.",
        "You cannot divide by a matrix, but numpy can solve a square system of equations.",
        "`np.linalg.solve(M, v)` returns the w for which `M @ w` equals `v`.",
    ],
    why="No search and no starting guess: the same few operations find the bottom of every bowl.",
)
def solve_for_weights(X: Array, y: Array) -> Solved:
    """The weights that minimise J, shape (q,). Assume that there is only one answer."""
    A, b = X.T @ X / len(y), X.T @ y / len(y)
    return np.linalg.solve(A, b)


@solve_for_weights.mistake("`/` divides entry by entry, which does not undo a matrix product.")
def _(X: Array, y: Array) -> Array:
    return X.T @ y / (X.T @ X)


@solve_for_weights.mistake("`A**-1` and `1 / A` invert each entry alone. That is not A's inverse.")
def _(X: Array, y: Array) -> Array:
    return (X.T @ X) ** -1 @ (X.T @ y)


@solve_for_weights.mistake("You multiply the inverse by b with `*`, so nothing is added up.")
def _(X: Array, y: Array) -> Solved:
    return np.linalg.inv(X.T @ X) * (X.T @ y)


@solve_for_weights.mistake("You solve Xw = y itself, which needs as many examples as weights.")
def _(X: Array, y: Array) -> Solved:
    return np.linalg.solve(X, y)


@solve_for_weights.mistake("n times too large. Divide both sides by n, or neither.")
def _(X: Array, y: Array) -> Array:
    return len(y) * solve_for_weights(X, y)


@solve_for_weights.mistake(
    "You multiply b by the matrix. To get w out of Aw = b, that product must be undone."
)
def _(X: Array, y: Array) -> Any:
    return X.T @ X @ X.T @ y / len(y) ** 2


@solve_for_weights.mistake("You multiply Xᵀy by XᵀX. To get w alone, that product must be undone.")
def _(X: Array, y: Array) -> Any:
    return X.T @ X @ X.T @ y


@solve_for_weights.mistake(
    "The right-hand side must have one entry for each weight. It is b, and not y."
)
def _(X: Array, y: Array) -> Any:
    return np.linalg.solve(X.T @ X, y)


@solve_for_weights.mistake(
    "The two arguments have changed places. `np.linalg.solve` takes the matrix first."
)
def _(X: Array, y: Array) -> Any:
    return np.linalg.solve(X.T @ y, X.T @ X)


@solve_for_weights.mistake("You have one weight too many. `X` has its column of ones already.")
def _(X: Array, y: Array) -> Any:
    return cu.least_squares(cu.design_matrix(X), y)


# ---- line_residuals


def _scatters(rng: np.random.Generator) -> Iterator[tuple[Array, Array]]:
    yield np.array([0.0, 1, 2]), np.array([1.0, 3, 2])
    for n in [5, 9, 4]:
        yield rng.normal(1, 2, size=n), rng.normal(3, 1, size=n)


@exercise(
    cases=_scatters,
    hints=[
        "Which column of X forces the residuals to add up to zero?",
        "Print `X` and `w`. How many weights does a line have?",
        "The solver uses X as it is given. `cu.design_matrix` adds what is missing.",
    ],
    why="Without feature zero the line must pass through the origin, and nothing balances it.",
)
def line_residuals(x: Array, y: Array) -> Array:
    """Prediction minus target for the least-squares line. x, y and the result have shape (n,)."""
    X = cu.design_matrix(x)
    w = cu.least_squares(X, y)
    return X @ w - y


@line_residuals.starts_as
def _(x: Array, y: Array) -> Array:
    X = x.reshape(-1, 1)
    w = cu.least_squares(X, y)
    return X @ w - y


@line_residuals.mistake(
    "They add up to zero now, but the slope was still fitted with no intercept."
)
def _(x: Array, y: Array) -> Array:
    residuals = x * (x @ y) / (x @ x) - y
    return residuals - residuals.mean()


@line_residuals.mistake("The line is right. In this course a residual is prediction minus target.")
def _(x: Array, y: Array) -> Array:
    return -line_residuals(x, y)


@line_residuals.mistake("The slope is right, but your predictions leave out the intercept.")
def _(x: Array, y: Array) -> Array:
    return x * cu.least_squares(cu.design_matrix(x), y)[1] - y


@line_residuals.mistake("These are the predictions. The residuals compare them with the targets.")
def _(x: Array, y: Array) -> Array:
    return line_residuals(x, y) + y


@line_residuals.mistake(
    "Centring x is not enough: with no intercept, your predictions average 0 and y does not."
)
def _(x: Array, y: Array) -> Any:
    return line_residuals(x, y) - y.mean()


@line_residuals.mistake("Your line is flat: the ones have replaced x. It needs both columns.")
def _(x: Array, y: Array) -> Any:
    return y.mean() - y


@line_residuals.mistake("Adding 1 to x only shifts it. The intercept needs a column of its own.")
def _(x: Array, y: Array) -> Any:
    return (x + 1) * ((x + 1) @ y) / np.sum((x + 1) ** 2) - y


@line_residuals.mistake(
    "These are the weights. The residuals compare the predictions with the targets."
)
def _(x: Array, y: Array) -> Any:
    return cu.least_squares(cu.design_matrix(x), y)


@line_residuals.symptom(
    "Your residuals do not add up to zero, so the line still has no intercept of its own."
)
def _(got: Array, wanted: Array) -> Any:
    return not np.isclose(got.sum(), 0)


# ---- pseudo_inverse


@exercise(
    cases=lambda rng: [(X,) for X, _ in _problems(rng)],
    hints=[
        "Check the shapes on paper: (q, q) times (q, n) gives (q, n).",
        "`np.linalg.inv` inverts a square matrix. Which product of X with itself is (q, q)?",
        "Invert `X.T @ X`, and multiply by `X.T` on the right.",
    ],
    why="It depends on the inputs alone. Column i says how the weights respond to target i.",
)
def pseudo_inverse(X: Array) -> Solved:
    """The pseudo-inverse, shape (q, n), of an (n, q) matrix X. Assume that A is invertible."""
    return np.linalg.solve(X.T @ X, X.T)


@pseudo_inverse.mistake("This is only the inverse of XᵀX. One more factor must follow it.")
def _(X: Array) -> Solved:
    return np.linalg.inv(X.T @ X)


@pseudo_inverse.mistake("n times too large. If you use A, its 1/n must be matched on the right.")
def _(X: Array) -> Array:
    return len(X) * pseudo_inverse(X)


@pseudo_inverse.mistake("`**-1` and `1 / M` invert each entry alone. That is not M's inverse.")
def _(X: Array) -> Array:
    return (X.T @ X) ** -1 @ X.T


@pseudo_inverse.mistake("This is the transpose. The result must turn n targets into q weights.")
def _(X: Array) -> Array:
    return pseudo_inverse(X).T


@pseudo_inverse.mistake("Right for a square X only: a tall matrix has no ordinary inverse.")
def _(X: Array) -> Solved:
    return np.linalg.inv(X)


@pseudo_inverse.mistake("XᵀX is never inverted.")
def _(X: Array) -> Any:
    return X.T @ X @ X.T


@pseudo_inverse.mistake("The last factor is X. It must be the transpose, for the sizes to meet.")
def _(X: Array) -> Any:
    return np.linalg.inv(X.T @ X) @ X


@pseudo_inverse.mistake(
    "The two factors are joined by `*`, entry by entry. They need a matrix product."
)
def _(X: Array) -> Any:
    return np.linalg.inv(X.T @ X) * X.T


@pseudo_inverse.mistake(
    "The two factors are in the wrong order, and order matters in a matrix product."
)
def _(X: Array) -> Any:
    return X.T @ np.linalg.inv(X.T @ X)


@pseudo_inverse.mistake(
    "You invert XXᵀ, which is n by n and singular for a tall X. Which product is q by q?"
)
def _(X: Array) -> Any:
    return X.T @ np.linalg.inv(X @ X.T)
