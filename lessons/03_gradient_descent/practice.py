"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("Two steps of gradient descent")
def two_steps(rng: Generator) -> Worked | None:
    x, y = rng.choice([1, 2, 3], 2, replace=False), rng.integers(-3, 9, 2)
    start, alpha = rng.integers(-2, 4), rng.choice([0.05, 0.1, 0.25])
    (x1, x2), (y1, y2), a, b = x, y, x @ x / 2, x @ y / 2

    def after(steps: int, rate: float) -> float:
        return float(b / a + (1 - 2 * rate * a) ** steps * (start - b / a))

    first, second = after(1, alpha), after(2, alpha)
    slope, next_slope = 2 * (a * start - b), 2 * (a * first - b)
    if alpha * a >= 1 or abs(next_slope) < 1e-9:
        return None
    return Worked(
        locals(),
        question=r"The model $f(x) = wx$ has one weight. The examples $(x, y)$ are $(@x1, @y1)$ "
        r"and $(@x2, @y2)$, and $J$ is their mean squared error. Start at $w = @start$, and take "
        r"two steps of gradient descent with learning rate $\alpha = @alpha$.",
        answers={"w after one step": first, "w after two steps": second},
        steps=[
            r"The derivative is $J'(w) = \frac2n \sum_i x_i (w x_i - y_i) = 2(aw - b)$, where $a$ "
            r"is the mean of $x_i^2$ and $b$ is the mean of $x_i y_i$. Here $a = @a$ and $b = @b$.",
            r"At the start, $J' = 2(@a \cdot @(start) - @(b)) = @slope$. So the first step gives "
            r"$w = @start - @alpha \cdot @(slope) = @first$.",
            r"There, $J' = 2(@a \cdot @(first) - @(b)) = @next_slope$. So the second step gives "
            r"$w = @first - @alpha \cdot @(next_slope) = @second$.",
        ],
        slips={
            "You added the gradient. Descent subtracts it.": (after(1, -alpha), after(2, -alpha)),
            "Your derivative lacks the factor 2 from the square, or you divided by n twice.": (
                after(1, alpha / 2),
                after(2, alpha / 2),
            ),
            "You differentiated the sum of the squared errors. J is their mean.": (
                after(1, 2 * alpha),
                after(2, 2 * alpha),
            ),
            "You used the first derivative twice. Compute it again at the new weight.": (
                first,
                first - alpha * slope,
            ),
        },
    )


@problem("The largest stable learning rate")
def stable_rate(rng: Generator) -> Worked | None:
    largest = rng.choice([4, 5, 8, 10, 16, 20, 25])
    smallest = rng.integers(1, largest - 1)
    diagonal, off = (largest + smallest) / 2, (largest - smallest) / 2
    A, limit = np.array([[diagonal, off], [off, diagonal]]), 1 / largest
    return Worked(
        locals(),
        question=r"For some data, $A = X^\top X/n = @A$. Gradient descent on the mean squared "
        r"error converges from every start exactly when $\alpha$ is below a limit. Find it.",
        answers={"the limit": limit},
        steps=[
            r"The eigenvalues solve $\det(A - \mu I) = (@diagonal - \mu)^2 - @off^2 = 0$. So "
            r"$\mu = @diagonal \pm @off$, which gives $@smallest$ and $@largest$.",
            r"Along each eigenvector, a step multiplies the offset from the minimum by "
            r"$1 - 2\alpha\mu$. That lies between $-1$ and $1$ when $0 < \alpha < 1/\mu$.",
            r"The largest eigenvalue gives the strictest condition: "
            r"$\alpha < 1/@largest = @limit$.",
        ],
        slips={
            "You used the smallest eigenvalue. The largest one fails first.": 1 / smallest,
            "The rule with a 2 on top is for the Hessian's eigenvalue, which is twice that of A.": (
                2 * limit
            ),
            "That rate removes one part of the offset in a single step. The limit is where the "
            "factor reaches −1.": limit / 2,
            "You used the largest entry of A. The limit comes from its eigenvalues.": 1 / diagonal,
        },
    )


@problem("The best fixed learning rate")
def best_rate(rng: Generator) -> Worked | None:
    small, kappa = rng.choice([0.5, 1, 2, 5]), float(rng.choice([1.5, 3, 4, 7, 9, 19]))
    large = kappa * small
    alpha, factor = 1 / (small + large), (kappa - 1) / (kappa + 1)
    return Worked(
        locals(),
        question=r"The eigenvalues of $A = X^\top X/n$ are $@small$ and $@large$. Which fixed "
        r"learning rate converges fastest in the long run? With it, by what factor does each "
        r"step multiply the distance to the minimum?",
        answers={"learning rate": alpha, "factor": factor},
        steps=[
            r"The two parts of the offset are multiplied by $1 - 2\alpha \cdot @small$ and "
            r"$1 - 2\alpha \cdot @large$. The best $\alpha$ gives these opposite signs and the "
            r"same size, so that neither part lags behind.",
            r"Their sum is then zero: $2 - 2\alpha(@small + @large) = 0$, so $\alpha = @alpha$.",
            r"The factor is $1 - 2 \cdot @alpha \cdot @small = @factor$. This equals "
            r"$(\kappa - 1)/(\kappa + 1)$, for the condition number $\kappa = @kappa$.",
        ],
        slips={
            "The rule with a 2 on top is for the Hessian's eigenvalues, twice those of A.": (
                2 * alpha,
                factor,
            ),
            "That learning rate is the stability limit, where one part never shrinks.": (
                1 / large,
                factor,
            ),
            "The learning rate is right. The factor is 1 − 2αμ, and you left out the 2.": (
                alpha,
                1 - alpha * small,
            ),
        },
    )
