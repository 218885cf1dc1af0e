"""The exercises: each answer, with its cases, hints and typical mistakes."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

import course_utils as cu
from course_utils.arrays import Array
from course_utils.exercises import exercise
from course_utils.exercises.inputs import regression_inputs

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


@line_through.mistake("The slope is right. Check the sign when you solve for the intercept.")
def _(x: Array, y: Array) -> Array:
    slope = line_through(x, y)[1]
    return np.array([y[0] + slope * x[0], slope])


@line_through.mistake("Your slope is the change in x over the change in y, which is upside down.")
def _(x: Array, y: Array) -> Array:
    slope = (x[1] - x[0]) / (y[1] - y[0])
    return np.array([y[0] - slope * x[0], slope])


@line_through.mistake("The slope has the wrong sign. Subtract in one order above and below.")
def _(x: Array, y: Array) -> Array:
    slope = -line_through(x, y)[1]
    return np.array([y[0] - slope * x[0], slope])


@line_through.mistake(
    "Only one part of your slope is divided. Put brackets round each of the two differences."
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


line_through.add_mistakes({
    "The right numbers in the wrong order: the intercept comes first.":
        lambda x, y: line_through(x, y)[::-1],
    "Your intercept is the height at the first point. It should be the height at x = 0.":
        lambda x, y: np.array([y[0], line_through(x, y)[1]]),
    "You take `x` for one point and `y` for the other. Each holds one coordinate of both.":
        lambda x, y: line_through(np.array([x[0], y[0]]), np.array([x[1], y[1]])),
})  # fmt: skip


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


normal_equations.add_mistakes({
    "These are sums. They give the same weights, but A and b are means.":
        lambda X, y: (X.T @ X, X.T @ y),
    "A is a mean, but b is still a sum. Treat both sides alike.":
        lambda X, y: (X.T @ X / len(y), X.T @ y),
    "Your A is n by n: it pairs examples. It should pair features.":
        lambda X, y: (X @ X.T / len(y), X.T @ y / len(y)),
    "You divide by the number of weights. The means run over the examples.":
        lambda X, y: (X.T @ X / X.shape[1], X.T @ y / X.shape[1]),
    "Both are twice too large. The gradient's 2 stays outside A and b.":
        lambda X, y: (2 * X.T @ X / len(y), 2 * X.T @ y / len(y)),
    "b is a mean, but A is still a sum. Treat both sides alike.":
        lambda X, y: (X.T @ X, X.T @ y / len(y)),
    "A is right, but `*` leaves out the sum over the examples in b.":
        lambda X, y: (X.T @ X / len(y), X.T * y / len(y)),
    "Your A multiplies entry by entry. It needs the matrix product `@`.":
        lambda X, y: (X.T * X / len(y), X.T @ y / len(y)),
    "A is right, but b needs X transposed too, so that the sum runs over the examples.":
        lambda X, y: (X.T @ X / len(y), X @ y / len(y)),
})  # fmt: skip


# ---- solve_for_weights


@exercise(
    cases=_problems,
    hints=[
        "Build A and b as before. You may call your `normal_equations`.",
        "You cannot divide by a matrix, but numpy can solve a square system of equations.",
        "`np.linalg.solve(M, v)` returns the w for which `M @ w` equals `v`.",
    ],
    why="This is the OLS solution. It needs no search and no starting guess.",
)
def solve_for_weights(X: Array, y: Array) -> Solved:
    """The weights that minimize J, shape (q,). Assume that A is invertible."""
    A, b = X.T @ X / len(y), X.T @ y / len(y)
    return np.linalg.solve(A, b)


solve_for_weights.add_mistakes({
    "`/` divides entry by entry, which does not undo a matrix product.":
        lambda X, y: X.T @ y / (X.T @ X),
    "`A**-1` and `1 / A` invert each entry alone. That is not A's inverse.":
        lambda X, y: (X.T @ X) ** -1 @ (X.T @ y),
    "You multiply the inverse by b with `*`, so nothing is added up.":
        lambda X, y: np.linalg.inv(X.T @ X) * (X.T @ y),
    "You solve Xw = y itself, which needs as many examples as weights.":
        lambda X, y: np.linalg.solve(X, y),
    "n times too large. Divide both sides by n, or neither.":
        lambda X, y: len(y) * solve_for_weights(X, y),
    "You multiply b by the matrix. To get w out of Aw = b, that product must be undone.":
        lambda X, y: X.T @ X @ X.T @ y / len(y) ** 2,
    "You multiply Xᵀy by XᵀX. To get w alone, that product must be undone.":
        lambda X, y: X.T @ X @ X.T @ y,
    "The right-hand side must have one entry for each weight. It is b, and not y.":
        lambda X, y: np.linalg.solve(X.T @ X, y),
    "The two arguments have changed places. `np.linalg.solve` takes the matrix first.":
        lambda X, y: np.linalg.solve(X.T @ y, X.T @ X),
    "You have one weight too many. `X` has its column of ones already.":
        lambda X, y: cu.least_squares(cu.design_matrix(X), y),
})  # fmt: skip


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
    why="The residuals add up to zero because they are orthogonal to the column of ones.",
)
def line_residuals(x: Array, y: Array) -> Array:
    """The errors (prediction minus target) of the OLS line. All three arrays have shape (n,)."""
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
    errors = x * (x @ y) / (x @ x) - y
    return errors - errors.mean()


line_residuals.add_mistakes({
    "The line is right. These are its residuals; return the errors, prediction minus target.":
        lambda x, y: -line_residuals(x, y),
    "The slope is right, but your predictions leave out the intercept.":
        lambda x, y: x * cu.least_squares(cu.design_matrix(x), y)[1] - y,
    "These are the predictions. Subtract the targets to get the errors.":
        lambda x, y: line_residuals(x, y) + y,
    "Centring x is not enough: with no intercept, your predictions average 0 and y does not.":
        lambda x, y: line_residuals(x, y) - y.mean(),
    "Your line is flat: the ones have replaced x. It needs both columns.":
        lambda x, y: y.mean() - y,
    "Adding 1 to x only shifts it. The intercept needs a column of its own.":
        lambda x, y: (x + 1) * ((x + 1) @ y) / np.sum((x + 1) ** 2) - y,
    "These are the weights. The errors are the predictions minus the targets.":
        lambda x, y: cu.least_squares(cu.design_matrix(x), y),
})  # fmt: skip


@line_residuals.symptom(
    "Your errors do not add up to zero. Check that the fit and the predictions use an intercept."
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


pseudo_inverse.add_mistakes({
    "This is only the inverse of XᵀX. One more factor must follow it.":
        lambda X: np.linalg.inv(X.T @ X),
    "n times too large. If you use A, its 1/n must be matched on the right.":
        lambda X: len(X) * pseudo_inverse(X),
    "`**-1` and `1 / M` invert each entry alone. That is not M's inverse.":
        lambda X: (X.T @ X) ** -1 @ X.T,
    "This is the transpose. The result must turn n targets into q weights.":
        lambda X: pseudo_inverse(X).T,
    "Right for a square X only: a tall matrix has no ordinary inverse.":
        lambda X: np.linalg.inv(X),
    "XᵀX is never inverted.":
        lambda X: X.T @ X @ X.T,
    "The last factor is X. It must be the transpose, so that the shapes match.":
        lambda X: np.linalg.inv(X.T @ X) @ X,
    "The two factors are joined by `*`, entry by entry. They need a matrix product.":
        lambda X: np.linalg.inv(X.T @ X) * X.T,
    "The two factors are in the wrong order, and order matters in a matrix product.":
        lambda X: X.T @ np.linalg.inv(X.T @ X),
    "You invert XXᵀ, which is n by n and singular for a tall X. Which product is q by q?":
        lambda X: X.T @ np.linalg.inv(X @ X.T),
})  # fmt: skip
