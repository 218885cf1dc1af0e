"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("Residuals and the mean squared error")
def empirical_error(rng: Generator) -> Worked | None:
    x = np.sort(rng.choice([-2, -1, 1, 2, 3, 4], 4, replace=False))
    w0, w1 = rng.choice([-2, -1, 1, 2, 3, 5]), rng.choice([-2, -1, 2, 3])
    r = rng.choice([-3, -2, -1, 1, 2, 3], 4)
    predictions = w0 + w1 * x
    y, first, rss = predictions + r, float(r[0]), r @ r
    xs, ys, fs, rs = list(x), list(y), list(predictions), list(r)
    squares, J = " + ".join(map(str, r**2)), rss / 4
    return Worked(
        locals(),
        question=r"Four examples have the inputs $@xs$ and, in the same order, the targets $@ys$. "
        r"A line has the intercept $w_0 = @w0$ and the slope $w_1 = @w1$. Find the residual of the "
        r"first example, and the mean squared error $J$.",
        answers={"first residual": first, "J": J},
        steps=[
            r"The predictions are $f(x) = @w0 + @(w1) \cdot x$, which gives $@fs$.",
            r"A residual is the target minus the prediction. So the residuals are $@rs$, and the "
            r"first is $@first$.",
            r"$J$ is the mean of their squares: $J = (@squares)/4 = @rss/4 = @J$.",
        ],
        slips={
            "J is right, but the residual is the target minus the prediction.": (-first, J),
            "That is the residual sum of squares. J divides it by n.": (first, rss),
            "You averaged the absolute residuals. J averages their squares.": (
                first,
                np.abs(r).mean(),
            ),
            "You divided the sum of squares by 2n. In this course J is not halved.": (first, J / 2),
            "You took the square root. J is the mean of the squares itself.": (first, J**0.5),
        },
    )


@problem("A Gaussian log-likelihood")
def log_likelihood(rng: Generator) -> Worked | None:
    sigma = rng.choice([2, 4, 10])
    r = rng.choice([-4, -3, -2, -1, 1, 2, 3, 4], 4) * sigma / 2
    rs, rss, variance = list(r), r @ r, sigma**2
    log, fit = np.log(2 * np.pi * variance), rss / (2 * variance)
    total = -2 * log - fit
    return Worked(
        locals(),
        question=r"A line has the residuals $@rs$ on four examples. The model has independent "
        r"Gaussian noise with standard deviation $\sigma = @sigma$. Find the log-likelihood "
        r"$\log L$, with the natural logarithm.",
        answers={"log L": total},
        steps=[
            r"The logarithms of the $n = 4$ densities add up to "
            r"$\log L = -\frac n2 \log(2\pi\sigma^2) - \frac{1}{2\sigma^2} \sum_i r_i^2$.",
            r"The variance is $\sigma^2 = @variance$, so $\log(2\pi\sigma^2) \approx @log$.",
            r"The squared residuals add up to $@rss$, and $@rss/(2 \cdot @variance) = @fit$.",
            r"So $\log L \approx -2 \cdot @log - @fit \approx @total$.",
        ],
        slips={
            "You used σ where the formula has the variance σ².": (
                -2 * np.log(2 * np.pi * sigma) - rss / (2 * sigma)
            ),
            "You counted the term with the logarithm once. Every example adds it.": -log / 2 - fit,
            "You divided the squared residuals by σ². The formula has 2σ².": -2 * log - 2 * fit,
            "You used the logarithm to base 10. Use the natural one, ln on a calculator.": (
                -2 * log / np.log(10) - fit
            ),
            "That is the negative log-likelihood. Check the sign.": -total,
        },
    )


@problem("The most likely noise level")
def noise_estimate(rng: Generator) -> Worked | None:
    n, d = rng.choice([5, 6, 8, 10, 12]), rng.integers(2, 4)
    variance = rng.choice([0.25, 1.5, 2, 2.25, 3, 4, 5, 6.25, 9, 16])
    rss, sigma = n * variance, variance**0.5
    equals = "=" if (2 * sigma).is_integer() else r"\approx"
    return Worked(
        locals(),
        question=r"Least squares fits an intercept and $@d$ more weights to $n = @n$ examples. "
        r"The residual sum of squares is $@rss$. Assume iid Gaussian noise, and find the maximum "
        r"likelihood estimate of its standard deviation $\sigma$.",
        answers={"estimate of σ": sigma},
        steps=[
            r"The likelihood is highest at $\hat\sigma^2 = J(\hat{\mathbf w})$, the mean squared "
            r"error of the fit. The number of weights does not appear in this formula.",
            r"So $\hat\sigma^2 = @rss/@n = @variance$.",
            r"The standard deviation is $\hat\sigma = \sqrt{@variance} @equals @sigma$.",
        ],
        slips={
            "That is the estimate of the variance. Take its square root.": variance,
            "That is the norm of the residuals. Divide by n before you take the root.": rss**0.5,
            "You divided by n − 1. Maximum likelihood divides by n.": (rss / (n - 1)) ** 0.5,
            "You divided by n minus the number of weights. Maximum likelihood divides by n.": (
                (rss / (n - d - 1)) ** 0.5
            ),
        },
    )


@problem("The best possible prediction")
def best_prediction(rng: Generator) -> Worked | None:
    values = np.sort(rng.choice(11, 3, replace=False))
    shares = [(0.5, 0.25, 0.25), (0.6, 0.2, 0.2), (0.5, 0.3, 0.2), (0.6, 0.3, 0.1)]
    chances = rng.permutation(shares[rng.integers(4)])
    (y1, y2, y3), (p1, p2, p3), mean = values, chances, round(float(chances @ values), 9)
    if not mean.is_integer() or mean in values:
        return None

    def loss(c: float) -> float:
        return float(chances @ (values - c) ** 2)

    (s1, s2, s3), variance, mode = (values - mean) ** 2, loss(mean), values[chances.argmax()]
    return Worked(
        locals(),
        question=r"At one input $\mathbf x$, the target $Y$ is $@y1$ with probability $@p1$, "
        r"$@y2$ with probability $@p2$, and $@y3$ with probability $@p3$. Which prediction has the "
        r"lowest expected squared loss? How large is that expected loss?",
        answers={"prediction": mean, "expected loss": variance},
        steps=[
            r"Under squared loss, the best prediction is the conditional mean: "
            r"$f^*(\mathbf x) = @p1 \cdot @y1 + @p2 \cdot @y2 + @p3 \cdot @y3 = @mean$.",
            r"The three possible losses are $(@y1 - @mean)^2 = @s1$, $(@y2 - @mean)^2 = @s2$ and "
            r"$(@y3 - @mean)^2 = @s3$.",
            r"Their expectation is $@p1 \cdot @s1 + @p2 \cdot @s2 + @p3 \cdot @s3 = @variance$. "
            r"This is $\mathrm{Var}(Y \mid \mathbf x)$.",
        ],
        slips={
            "That is the most probable value. Under squared loss, the mean is better.": (
                mode,
                loss(mode),
            ),
            "You treated the three values as equally likely. Use their probabilities.": (
                values.mean(),
                values.var(),
            ),
            "The prediction is right. The loss is the mean of (Y − prediction)², not of Y².": (
                mean,
                loss(0),
            ),
            "The prediction is right. Its loss is the variance, not the standard deviation.": (
                mean,
                variance**0.5,
            ),
        },
    )
