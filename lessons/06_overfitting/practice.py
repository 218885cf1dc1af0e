"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("Test errors of two degrees")
def two_test_errors(rng: Generator) -> Worked | None:
    y1, slope = rng.integers(0, 7), rng.choice([-2, -1, 1, 2, 3])
    y2, mean = y1 + 2 * slope, y1 + slope
    x, y = np.sort(rng.choice([-1, 1, 3, 4], 2, replace=False)), rng.integers(0, 10, 2)
    (x3, x4), (y3, y4), (f3, f4) = x, y, y1 + slope * x
    residuals = np.array([y - mean, y - [f3, f4]])
    (a3, a4), (b3, b4) = residuals
    (constant, line), fitted = np.mean(residuals**2, axis=1), slope**2
    if not residuals.all() or np.abs(residuals).max() > 7 or constant == line:
        return None
    winner = int(line < constant)
    return Worked(
        locals(),
        question=r"The training examples $(x, y)$ are $(0, @y1)$ and $(2, @y2)$. The test examples "
        r"are $(@x3, @y3)$ and $(@x4, @y4)$. Fit polynomials of degree 0 and of degree 1 by least "
        r"squares. Find the test error (the mean squared error) of each.",
        answers={"test error of degree 0": constant, "test error of degree 1": line},
        steps=[
            r"Only the training examples are used to fit. Degree 0 predicts the mean of their "
            r"targets, $(@y1 + @(y2))/2 = @mean$. Degree 1 interpolates them: its intercept is "
            r"$@y1$, and its slope is $(@y2 - @y1)/2 = @slope$.",
            r"The test residuals of degree 0 are $@y3 - @(mean) = @a3$ and $@y4 - @(mean) = @a4$. "
            r"Its test error is $(@(a3)^2 + @(a4)^2)/2 = @constant$.",
            r"Degree 1 predicts $@f3$ and $@f4$, so its test residuals are $@b3$ and $@b4$. Its "
            r"test error is $(@(b3)^2 + @(b4)^2)/2 = @line$.",
            r"Degree $@winner$ has the lower test error. The training errors, $@fitted$ and $0$, "
            r"could not tell us that: they never rise with the degree.",
        ],
        slips={
            "These are the training errors. Score the fits on the test examples.": (fitted, 0),
            "You fitted to the test examples. They must play no part in the fit.": (y.var(), 0),
            "You added the squared residuals. The test error is their mean.": (
                2 * constant,
                2 * line,
            ),
            "You averaged the sizes of the residuals. Square them first.": (
                np.abs(residuals).mean(axis=1)
            ),
        },
    )


@problem("An exact generalization error")
def exact_error(rng: Generator) -> Worked | None:
    x, chances = np.arange(3), rng.permutation([0.2, 0.3, 0.5])
    w0, w1, sigma = rng.integers(-2, 3), rng.integers(2, 5), rng.choice([0.5, 2, 3])
    gaps = w0 + w1 * x - x**2
    (p0, p1, p2), (d0, d1, d2), predictions = chances, gaps, list(w0 + w1 * x)
    reducible = chances @ gaps**2
    total = reducible + sigma**2
    if np.count_nonzero(gaps) < 2:
        return None
    return Worked(
        locals(),
        question=r"The input $x$ is 0, 1 or 2, with probabilities $@p0$, $@p1$ and $@p2$. The "
        r"target is $y = x^2 + \varepsilon$. The noise $\varepsilon$ is independent of $x$, with "
        r"mean 0 and standard deviation $\sigma = @sigma$. Under squared loss, find the reducible "
        r"error and the generalization error of the predictor $f(x) = @w0 + @w1 x$.",
        answers={"reducible error": reducible, "generalization error": total},
        steps=[
            r"At the three inputs, $f$ predicts $@predictions$, and the true function is "
            r"$0,\ 1,\ 4$. So $f(x) - f^*(x)$ is $@d0$, $@d1$ and $@d2$.",
            r"The reducible error is the expected square of this difference: "
            r"$@p0 \cdot @(d0)^2 + @p1 \cdot @(d1)^2 + @p2 \cdot @(d2)^2 = @reducible$.",
            r"Add the irreducible error $\sigma^2$: "
            r"$\mathrm{GE}(f) = @reducible + @sigma^2 = @total$.",
        ],
        slips={
            "You added σ. The irreducible error is the variance σ².": (
                reducible,
                reducible + sigma,
            ),
            "You counted the three inputs equally. Multiply each square by its probability.": (
                np.mean(gaps**2) + np.array([0, sigma**2])
            ),
            "You squared the mean difference. Square first, and then take the mean.": (
                (chances @ gaps) ** 2 + np.array([0, sigma**2])
            ),
            "You left out the noise. Even the true function has the error σ².": [reducible] * 2,
        },
    )


@problem("Along a learning curve")
def learning_curve(rng: Generator) -> Worked:
    p, variance = rng.choice([1, 2, 3, 4, 5, 7]), float(rng.choice([2, 3, 4, 6, 8, 12]))
    q = p + 1
    n, more = q * rng.choice([2, 4]), q * rng.choice([5, 8, 10])
    now, later = variance * (1 - q / n), variance * (1 - q / more)
    return Worked(
        locals(),
        question=r"A polynomial of degree $@p$ in one input, with an intercept, can represent the "
        r"true function exactly. We fit it by least squares to $n = @n$ examples with different "
        r"inputs. Its training error (the mean squared error) has the expected value $@now$. Find "
        r"the irreducible error $\sigma^2$, and the expected training error for $n = @more$.",
        answers={"irreducible error": variance, "training error for n = @more": later},
        steps=[
            r"With the intercept, the model has $q = @p + 1 = @q$ weights. It can represent the "
            r"true function, so its expected training error is $\sigma^2 (1 - q/n)$.",
            r"At $n = @n$ this says that $@now = \sigma^2 (1 - @q/@n)$. So $\sigma^2 = @variance$.",
            r"At $n = @more$ it gives $@variance \cdot (1 - @q/@more) = @later$. With more "
            r"examples, the training error rises towards $\sigma^2$.",
        ],
        slips={
            "You used the degree as q. The intercept is a weight too, so q = p + 1.": (
                now / (1 - p / n) * np.array([1, 1 - p / more])
            ),
            "You took the training error as σ². It is lower, since the model fits some noise.": (
                now,
                now * (1 - q / more),
            ),
            "You used 1 + q/n. The training error lies below σ², so the factor is 1 − q/n.": (
                now / (1 + q / n) * np.array([1, 1 + q / more])
            ),
        },
    )


@problem("Interpolation magnifies noise")
def magnified_noise(rng: Generator) -> Worked:
    moved, a, b = rng.permutation(3)
    x, noise = rng.choice([-3, -2, 4, 5, 6]), rng.choice([-0.5, -0.2, 0.1, 0.2, 0.4, 0.5])
    top, bottom = (x - a) * (x - b), (moved - a) * (moved - b)
    change = noise * top / bottom
    return Worked(
        locals(),
        question=r"A parabola interpolates three training examples, whose inputs are 0, 1 and 2. "
        r"We add $@noise$ to the target at $x = @moved$, keep the other two targets, and fit "
        r"again. Find the new prediction minus the old prediction at $x = @x$.",
        answers={"change in the prediction": change},
        steps=[
            r"Both fits pass through their targets. So their difference $d(x)$ is a parabola that "
            r"is zero at $x = @a$ and at $x = @b$. It has the form $d(x) = c\,(x - @a)(x - @b)$.",
            r"At $x = @moved$ the difference is $@noise$. So "
            r"$c\,(@moved - @a)(@moved - @b) = @noise$, and $c = @noise/@(bottom)$.",
            r"At $x = @x$ we have $(@x - @a)(@x - @b) = @top$. So "
            r"$d(@x) = @top \cdot @(noise)/@(bottom) = @change$.",
        ],
        slips={
            "That is the change at the moved example. The curve does not shift as a whole.": noise,
            "The size is right, but the sign is not. Check the sign of each factor.": -change,
            "That is the change for each unit added to the target. Multiply by what was added.": (
                top / bottom
            ),
        },
    )
