"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("A shrunken mean")
def shrunken_mean(rng: Generator) -> Worked | None:
    mu, guess = rng.integers(2, 11, 2)
    c, sigma, n = rng.choice([0.2, 0.4, 0.6, 0.8]), rng.choice([2, 3, 4]), rng.choice([2, 4, 5, 10])
    rest, of_mean = 1 - c, sigma**2 / n
    centre = c * mu + rest * guess
    bias, variance = centre - mu, c**2 * of_mean
    error = bias**2 + variance
    if not 0 < abs(mu - guess) <= 4 or abs(error - of_mean) < 1e-9:
        return None
    verdict = "lower" if error < of_mean else "higher"
    return Worked(
        locals(),
        question=r"We have $n = @n$ independent targets. Each has the mean $\mu = @mu$ and the "
        r"standard deviation $\sigma = @sigma$. To estimate $\mu$, we shrink their mean $\bar y$ "
        r"towards the fixed guess $@guess$: $\hat\mu = @c\,\bar y + @rest \cdot @guess$. Find the "
        r"bias of $\hat\mu$, with its sign, and its variance.",
        answers={"bias": bias, "variance": variance},
        steps=[
            r"The mean $\bar y$ has the expectation $@mu$ and the variance "
            r"$\sigma^2/n = @sigma^2/@n = @of_mean$.",
            r"So $\mathbb E[\hat\mu] = @c \cdot @mu + @rest \cdot @guess = @centre$, and the bias "
            r"is $@centre - @mu = @bias$.",
            r"Adding a constant does not change a variance, and a factor is squared. So the "
            r"variance is $@c^2 \cdot @of_mean = @variance$.",
            r"The mean squared error is $@(bias)^2 + @variance = @error$. That is @verdict than "
            r"the $@of_mean$ of the unbiased $\bar y$.",
        ],
        slips={
            "The bias is the estimator's mean minus the true value. You have the opposite sign.": (
                -bias,
                variance,
            ),
            "A factor c multiplies a variance by c², not by c.": (bias, c * of_mean),
            "You used the variance of one target. The mean of n targets has the variance σ²/n.": (
                bias,
                n * variance,
            ),
            "You used σ where the variance needs σ².": (bias, variance / sigma),
        },
    )


@problem("The three parts at one input")
def parts_at_one_input(rng: Generator) -> Worked | None:
    fits, truth, sigma = rng.integers(1, 10, 4), rng.integers(2, 9), rng.choice([0.5, 2, 3])
    mean, variance = fits.mean(), fits.var()
    bias, listed, squares = mean - truth, list(fits), list((fits - mean) ** 2)
    squared, summed = bias**2, 4 * variance
    total = sigma**2 + squared + variance
    if mean % 1 or not 2 <= abs(bias) <= 4 or not variance:
        return None
    return Worked(
        locals(),
        question=r"Depending on its training set, a learning method makes one of four predictions "
        r"at an input $x$: $@listed$. Each of the four has probability $\tfrac14$. The true "
        r"function is $f^*(x) = @truth$, and the noise has the standard deviation "
        r"$\sigma = @sigma$. Find the squared bias, the variance, and the expected squared error "
        r"on a new example at $x$.",
        answers={"squared bias": squared, "variance": variance, "expected error": total},
        steps=[
            r"The mean fit is the mean of the four predictions, $\bar f(x) = @mean$. The bias is "
            r"$@mean - @truth = @bias$, and its square is $@squared$.",
            r"The squared distances of the predictions from the mean fit are $@squares$. The "
            r"variance is their mean, $@summed/4 = @variance$.",
            r"The expected error is $\sigma^2 + \mathrm{Bias}^2 + \mathrm{Var} = "
            r"@sigma^2 + @squared + @variance = @total$.",
        ],
        slips={
            "You left out the irreducible error σ².": (squared, variance, total - sigma**2),
            "You added σ. The irreducible error is σ².": (
                squared,
                variance,
                squared + variance + sigma,
            ),
            "You measured the spread around the true function. Measure it around the mean fit.": (
                squared,
                variance + squared,
                total + squared,
            ),
            "You divided by 3. These four values are the whole distribution, so divide by 4.": (
                squared,
                summed / 3,
                total + variance / 3,
            ),
        },
    )


@problem("When the larger model wins")
def break_even(rng: Generator) -> Worked | None:
    low, extra = rng.integers(1, 4), rng.integers(2, 6)
    sigma, squared = rng.choice([0.5, 2, 3]), rng.choice([0.05, 0.1, 0.2, 0.25, 0.5])
    high, noise = low + extra, sigma**2
    q_low, q_high, cost = low + 1, high + 1, noise * extra
    n = round(cost / squared, 9)
    if n % 1 or n <= q_high:
        return None
    return Worked(
        locals(),
        question=r"We fit polynomials in one input by least squares, with a fixed design of $n$ "
        r"different inputs. The noise has the standard deviation $\sigma = @sigma$. Average every "
        r"error over these inputs. Degree $@high$ has no bias. Assume that degree $@low$ has a "
        r"squared bias of $@squared$ for every $n$. At which $n$ do the two degrees have the same "
        r"expected error on new targets?",
        answers={"n": int(n)},
        steps=[
            r"With $q$ weights, the average variance is $\sigma^2 q/n$. Here $\sigma^2 = @noise$, "
            r"and the two models have $@q_low$ and $@q_high$ weights.",
            r"The expected errors are $@noise + @squared + @noise \cdot @q_low/n$ for degree "
            r"$@low$, and $@noise + @noise \cdot @q_high/n$ for degree $@high$.",
            r"They are equal when $@squared = @noise \cdot (@q_high - @q_low)/n$, so "
            r"$n = @cost/@squared = @n$. With more examples than that, degree $@high$ is better.",
        ],
        slips={
            "You used σ. The variance of the fit is σ²q/n.": n / sigma,
            "You left out the variance of the smaller model. Only the extra weights count.": (
                noise * q_high / squared
            ),
            "You squared the bias again. The given number is already its square.": n / squared,
        },
    )


@problem("A bootstrap by hand")
def bootstrap_by_hand(rng: Generator) -> Worked | None:
    y = 3 * rng.choice(5, 3, replace=False) + rng.integers(1, 4)  # every mean is a whole number
    rows = rng.integers(1, 4, (4, 3))
    samples = y[rows - 1]
    means = samples.mean(axis=1)
    centre, variance = means.mean(), means.var()
    if len(set(means)) < 3 or centre % 0.5:
        return None
    (y1, y2, y3), (r1, r2, r3, r4), (s1, s2, s3, s4) = y, rows.tolist(), samples.tolist()
    listed, squares, summed = list(means), list((means - centre) ** 2), 4 * variance
    return Worked(
        locals(),
        question=r"Rows 1, 2 and 3 of a data set have the targets $@y1$, $@y2$ and $@y3$. A method "
        r"predicts the mean of its training targets. Four bootstrap samples consist of the rows "
        r"$(@r1)$, $(@r2)$, $(@r3)$ and $(@r4)$. Find the bootstrap estimate of the variance of "
        r"the prediction. Use the number of bootstrap samples, 4, as the divisor.",
        answers={"variance": variance},
        steps=[
            r"A row counts as often as it is drawn. So the samples have the targets $(@s1)$, "
            r"$(@s2)$, $(@s3)$ and $(@s4)$.",
            r"Their four predictions are $@listed$, and the mean of these is $@centre$.",
            r"The squared distances from that mean are $@squares$. The variance is "
            r"$@summed/4 = @variance$.",
        ],
        slips={
            "That is the variance of the targets. Take the variance of the four predictions.": (
                y.var()
            ),
            "You divided by 3. The question asks for the divisor 4.": summed / 3,
            "That is the standard deviation. The variance is its square.": np.sqrt(variance),
            "You counted a repeated row once. It counts as often as it is drawn.": (
                np.var([np.unique(sample).mean() for sample in samples])
            ),
        },
    )
