"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("The normal equations for three points")
def three_points(rng: Generator) -> Worked | None:
    x = np.sort(rng.choice(np.arange(-1, 5), 3, replace=False))
    w0, w1 = rng.choice([-2.0, -1, 1, 2, 3, 4]), rng.choice([-2.0, -1, 1, 2, 3])
    r = np.roll(x, 1) - np.roll(x, 2)  # orthogonal to the ones and to x
    y = w0 + w1 * x + rng.choice([-1, 1]) * r / np.gcd.reduce(r)
    (x1, x2, x3), (y1, y2, y3), X = x, y, np.column_stack([np.ones(3), x])
    sx, sxx, sy, sxy, gram, right = x.sum(), x @ x, y.sum(), x @ y, X.T @ X, X.T @ y
    left, rest, ends = 3 * sxx - sx**2, 3 * sxy - sx * sy, (y3 - y1) / (x3 - x1)
    if sx < 2 or 0 in (sy, sxy) or np.abs(y).max() > 10:
        return None
    return Worked(
        locals(),
        question=r"Fit the line $f(x) = w_0 + w_1 x$ by least squares to the three examples "
        r"$(x, y) = (@x1, @y1)$, $(@x2, @y2)$ and $(@x3, @y3)$. Write down the normal equations, "
        r"and solve them.",
        answers={"intercept": w0, "slope": w1},
        steps=[
            r"The design matrix is $X = @X$, and the targets are $\mathbf y = @y$. So "
            r"$X^\top X = @gram$ and $X^\top \mathbf y = @right$.",
            r"Multiplied by $n$, the normal equations are $X^\top X \mathbf w = X^\top \mathbf y$. "
            r"The first is $3w_0 + @sx w_1 = @sy$, and the second is $@sx w_0 + @sxx w_1 = @sxy$.",
            r"Multiply the second by $3$, and subtract $@sx$ times the first. This leaves "
            r"$@left w_1 = @rest$, so $\hat w_1 = @w1$.",
            r"The first equation now gives $\hat w_0 = (@sy - @sx \cdot @(w1))/3 = @w0$.",
        ],
        slips={
            "The two weights are in the wrong order. The intercept comes first.": (w1, w0),
            "You used only the diagonal of XᵀX. Each equation contains both weights.": (
                sy / 3,
                sxy / sxx,
            ),
            "That line joins the two outer points. Least squares uses all three.": (
                y1 - ends * x1,
                ends,
            ),
            "You divided XᵀX by n, but not Xᵀy. Divide both, or neither.": (3 * w0, 3 * w1),
            "The slope is right. For the intercept, subtract slope × mean x from mean y.": (
                (sy + sx * w1) / 3,
                w1,
            ),
        },
    )


@problem("Two missing residuals")
def missing_residuals(rng: Generator) -> Worked | None:
    x = np.sort(rng.choice(np.arange(1, 7), 4, replace=False))
    (x1, x2, x3, x4), (r1, r2) = x, rng.choice([-3, -2, -1, 1, 2, 3], 2)
    xs, total, moment, gap = list(x), -(r1 + r2), -(x1 * r1 + x2 * r2), x4 - x3
    rest = moment - x3 * total
    r4 = rest / gap
    r3 = total - r4
    if rest % gap or 0 in (total, moment, r3, r4) or abs(r3) > 9:
        return None
    return Worked(
        locals(),
        question=r"A line with an intercept is fitted by least squares to four examples, whose "
        r"inputs are $@xs$. The first two residuals are $r_1 = @r1$ and $r_2 = @r2$. Find the "
        r"other two, $r_3$ and $r_4$.",
        answers={"third residual": r3, "fourth residual": r4},
        steps=[
            r"The residuals are orthogonal to the column of ones: $@r1 + @(r2) + r_3 + r_4 = 0$. "
            r"So $r_3 + r_4 = @total$.",
            r"They are also orthogonal to the inputs: "
            r"$@x1 \cdot @(r1) + @x2 \cdot @(r2) + @x3 r_3 + @x4 r_4 = 0$. "
            r"So $@x3 r_3 + @x4 r_4 = @moment$.",
            r"Subtract $@x3$ times the first equation from the second: "
            r"$(@x4 - @x3)\, r_4 = @moment - @x3 \cdot @(total) = @rest$. So $r_4 = @r4$.",
            r"Then $r_3 = @total - @(r4) = @r3$.",
        ],
        slips={
            "Both signs are wrong. The four residuals must add up to zero.": (-r3, -r4),
            "The two residuals are in the wrong order.": (r4, r3),
            "These add up correctly, but the residuals must be orthogonal to the inputs too.": (
                total / 2,
                total / 2,
            ),
        },
    )


@problem("The leverage of an example")
def leverage(rng: Generator) -> Worked | None:
    some = rng.integers(-3, 4, 4)
    offsets, mean = np.sort([*some, -some.sum()]), rng.integers(3, 9)
    x, i, spread = mean + offsets, rng.integers(5), offsets @ offsets
    own, offset, change = x[i], offsets[i], rng.choice([5, 10, 20])
    if spread > 20 or offset == 0 or np.sum(x == own) > 1 or len(set(x)) < 3:
        return None
    xs, squares, h = list(x), " + ".join(map(str, offsets**2)), 1 / 5 + offset**2 / spread
    rise = h * change

    def with_leverage(value: float) -> tuple[float, float]:
        return value, value * change

    return Worked(
        locals(),
        question=r"A line with an intercept is fitted by least squares to five examples, whose "
        r"inputs are $@xs$. Find the leverage of the example at $x = @own$. Its target is then "
        r"raised by $@change$, and the line is fitted again. By how much does its fitted value "
        r"rise?",
        answers={"leverage": h, "rise of the fitted value": rise},
        steps=[
            r"The mean input is $\bar x = @mean$, so "
            r"$\sum_k (x_k - \bar x)^2 = @squares = @spread$.",
            r"The leverage is $H_{ii} = \frac1n + \frac{(x_i - \bar x)^2}{\sum_k (x_k - \bar x)^2} "
            r"= \frac15 + \frac{(@own - @mean)^2}{@spread} = @h$.",
            r"Since $\hat{\mathbf y} = H\mathbf y$, the fitted value rises by the leverage times "
            r"the change in the target: $@h \cdot @change = @rise$.",
        ],
        slips={
            "You left out the term 1/n, which comes from the intercept.": with_leverage(h - 1 / 5),
            "You did not subtract the mean from the inputs.": (
                with_leverage(1 / 5 + own**2 / (x @ x))
            ),
            "You divided by the variance of the inputs. The denominator is a sum, not a mean.": (
                with_leverage(1 / 5 + offset**2 / x.var())
            ),
            "The leverage is right. Your second number is the rise of the residual.": (
                h,
                change - rise,
            ),
        },
    )


@problem("The minimum-norm solution")
def minimum_norm(rng: Generator) -> Worked | None:
    c, w1 = rng.choice([-3, -2, 2, 3, 4]), rng.choice([-3, -2, -1, -0.5, 0.5, 1, 1.5, 2, 3, 4])
    w2, length = c * w1, 1 + c**2
    slope = length * w1
    return Worked(
        locals(),
        question=r"With one feature $x_1$ and no intercept, least squares gives the predictor "
        r"$f = @slope x_1$. We add a second feature, which is exactly $x_2 = @c x_1$, and fit "
        r"$f = w_1 x_1 + w_2 x_2$. Of all the least-squares solutions, find the one with the "
        r"smallest $w_1^2 + w_2^2$.",
        answers={"weight of feature 1": w1, "weight of feature 2": w2},
        steps=[
            r"The new feature does not change the column space, so the fitted values stay the "
            r"same. The solutions are therefore all the weights with "
            r"$w_1 + @(c) \cdot w_2 = @slope$.",
            r"These form a line in parameter space, and the vector $(1, @c)$ is orthogonal to it. "
            r"So its nearest point to the origin is a multiple of that vector: "
            r"$w_2 = @c \cdot w_1$.",
            r"Substituting gives $(1 + @(c)^2)\, w_1 = @slope$. So $w_1 = @slope/@length = @w1$, "
            r"and $w_2 = @c \cdot @(w1) = @w2$.",
        ],
        slips={
            "Halving the weight is right only when the two columns are identical.": (
                slope / 2,
                slope / 2,
            ),
            "That is a solution, but using the second feature too gives a smaller norm.": (
                slope,
                0,
            ),
            "That is a solution in which the features contribute equally. Its norm is not the "
            "smallest.": (slope / 2, slope / (2 * c)),
            "That is a solution with equal weights. Its norm is not the smallest.": (
                slope / (1 + c),
                slope / (1 + c),
            ),
        },
    )
