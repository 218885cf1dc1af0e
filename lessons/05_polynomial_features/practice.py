"""Problems for pen and paper, with fresh numbers each time."""

import math

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("Least squares with a basis function")
def fit_a_square(rng: Generator) -> Worked | None:
    x = np.sort(rng.choice(4, 3, replace=False) * rng.choice([-1, 1], 3))
    w0, w1 = float(rng.choice([-3, -2, -1, 1, 2, 3, 4, 5])), float(rng.choice([-2, -1, 1, 2]))
    X = np.column_stack([np.ones(3), x**2])
    y = X @ [w0, w1] + rng.choice([-1, 1]) * np.cross(*X.T)  # residuals orthogonal to the columns
    (x1, x2, x3), (y1, y2, y3), gram, right = x, y, X.T @ X, X.T @ y
    (squares, fourths), (b0, b1) = gram[1], right
    left_over, right_over = 3 * fourths - squares**2, 3 * b1 - squares * b0
    if np.abs(y).max() > 15:
        return None
    return Worked(
        locals(),
        question=r"Fit $f(x) = w_0 + w_1 x^2$ by least squares to the three examples "
        r"$(x, y) = (@x1, @y1)$, $(@x2, @y2)$ and $(@x3, @y3)$. The model has no term in $x$ "
        r"itself.",
        answers={"w0": w0, "w1": w1},
        steps=[
            r"The feature map is $\boldsymbol\phi(x) = (1,\ x^2)^\top$, so the design matrix is "
            r"$X = @X$.",
            r"Then $X^\top X = @gram$ and $X^\top \mathbf y = @right$. The factor $1/n$ cancels "
            r"from the normal equations, which are $3w_0 + @squares w_1 = @b0$ and "
            r"$@squares w_0 + @fourths w_1 = @b1$.",
            r"Multiply the second equation by $3$, and subtract $@squares$ times the first. That "
            r"leaves $@left_over w_1 = @right_over$, so $w_1 = @w1$.",
            r"The first equation then gives $w_0 = (@b0 - @squares \cdot @(w1))/3 = @w0$.",
        ],
        slips={
            "You fitted a line in x. The second column of X must hold x².": (
                np.polyfit(x, y, 1)[::-1].round(9)
            ),
            "You solved for each weight alone. Each normal equation holds both weights.": (
                b0 / 3,
                b1 / fourths,
            ),
            "The two weights have changed places. The intercept is w₀.": (w1, w0),
        },
    )


@problem("A model with an interaction term")
def interaction_slope(rng: Generator) -> Worked | None:
    w = rng.choice([-3.0, -2, -1, 1, 2, 3], 6)
    (w0, w1, w2, w3, w4, w5), (a, b) = w, rng.choice([-2, -1, 2, 3], 2, replace=False)
    phi = np.array([1, a, b, a * a, a * b, b * b])
    weights, features, terms = list(w), list(phi), list(w * phi)
    prediction, slope = w @ phi, w1 + 2 * w3 * a + w4 * b
    if not (prediction and slope):
        return None
    return Worked(
        locals(),
        question=r"A model has the feature map $\boldsymbol\phi(\mathbf x) = (1,\ x_1,\ x_2,\ "
        r"x_1^2,\ x_1x_2,\ x_2^2)^\top$ and the weights $\mathbf w = (@weights)^\top$. At "
        r"$x_1 = @a$ and $x_2 = @b$, find the prediction $f$, and the slope "
        r"$\partial f/\partial x_1$.",
        answers={"prediction": prediction, "slope": slope},
        steps=[
            r"At this input the features are $\boldsymbol\phi = (@features)^\top$.",
            r"Multiply each by its weight, which gives $@terms$. The prediction is their sum, "
            r"$@prediction$.",
            r"Three terms contain $x_1$: they are $w_1x_1$, $w_3x_1^2$ and $w_4x_1x_2$. So "
            r"$\partial f/\partial x_1 = w_1 + 2w_3x_1 + w_4x_2$.",
            r"The weights are numbered from $w_0$, so that is "
            r"$@w1 + 2 \cdot @(w3) \cdot @(a) + @(w4) \cdot @(b) = @slope$.",
        ],
        slips={
            "The prediction is right. Your slope leaves out the interaction term.": (
                prediction,
                slope - w4 * b,
            ),
            "The prediction is right. In the slope, the derivative of x₁² is 2x₁.": (
                prediction,
                slope - w3 * a,
            ),
            "The prediction is right. Along x₁, the derivative of x₁x₂ is x₂, not x₁.": (
                prediction,
                slope + w4 * (a - b),
            ),
            "The slope is right. Your prediction leaves out the intercept.": (
                prediction - w0,
                slope,
            ),
        },
    )


@problem("Counting polynomial features")
def count_terms(rng: Generator) -> Worked:
    d, p = int(rng.integers(3, 16)), int(rng.integers(2, 5))
    total, q, additive = d + p, math.comb(d + p, p), 1 + d * p
    above = r" \cdot ".join(str(total - k) for k in range(p))
    below, interactions = r" \cdot ".join(str(p - k) for k in range(p)), q - additive
    return Worked(
        locals(),
        question=r"A polynomial model has $d = @d$ inputs, and all the terms of degree $@p$ or "
        r"less. How many weights does it have? How many are left if we remove every interaction "
        r"term? Count the intercept both times.",
        answers={"all weights": q, "without interactions": additive},
        steps=[
            r"The full model has $q = \binom{d + p}{p} = \binom{@total}{@p} = "
            r"\frac{@above}{@below} = @q$ weights.",
            r"Without interaction terms, each input keeps its powers from $1$ to $@p$. With the "
            r"intercept, that makes $1 + @d \cdot @p = @additive$ weights.",
            r"So $@q - @additive = @interactions$ of the features are interaction terms.",
        ],
        slips={
            "Your first count has only the terms of degree exactly p. Lower degrees count too.": (
                math.comb(total - 1, p),
                additive,
            ),
            "Your first count lets each power reach p. The sum of the powers is at most p.": (
                (p + 1) ** d,
                additive,
            ),
            "You also removed the higher powers. A power of one input is not an interaction.": (
                q,
                1 + d,
            ),
            "Your second count has an intercept for each input. They all share one.": (
                q,
                d * (p + 1),
            ),
        },
    )


@problem("Predicting with a standardized input")
def standardized_prediction(rng: Generator) -> Worked | None:
    mean, s = rng.choice([10, 20, 30, 50]), rng.choice([2, 4, 10])
    z, w = rng.choice([-2, -1.5, -0.5, 0.5, 1.5, 2]), rng.choice([-4, -2, 2, 3, 4, 6], 3)
    (w0, w1, w2), x, variance, square = w, mean + s * z, s**2, z**2

    def f(value: float) -> float:
        return float(w0 + w1 * value + w2 * value**2)

    prediction = f(z)
    if not (prediction and x):
        return None
    return Worked(
        locals(),
        question=r"The training inputs have mean $@mean$ and variance $@variance$. We "
        r"standardized them, and called the result $z$. The fit is $w_0 + w_1 z + w_2 z^2$, with "
        r"$w_0 = @w0$, $w_1 = @w1$ and $w_2 = @w2$. Predict at the new input $x = @x$, which is "
        r"in the original units.",
        answers={"prediction": prediction},
        steps=[
            r"The standard deviation of the training inputs is $\sqrt{@variance} = @s$.",
            r"A new input goes through the same feature map, so $z = (@x - @mean)/@s = @z$, and "
            r"$z^2 = @square$.",
            r"The prediction is $@w0 + @(w1) \cdot @(z) + @(w2) \cdot @square = @prediction$.",
        ],
        slips={
            "You used x in place of z. Standardize the new input first.": f(x),
            "You subtracted the mean, but did not divide by the standard deviation.": f(x - mean),
            "You divided by the variance. Divide by its square root.": f(z / s),
            "Your z has the wrong sign. Subtract the mean from x.": f(-z),
        },
    )
