"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("A ridge weight")
def ridge_line(rng: Generator) -> Worked | None:
    some, y = rng.integers(-3, 4, 3), rng.integers(0, 10, 4)
    x, penalty = np.sort([*some, -some.sum()]), rng.choice([0.5, 1, 1.5, 2, 3])
    xs, ys, sxx, sxy, sy = list(x), list(y), x @ x, x @ y, y.sum()
    a, b, w0 = sxx / 4, sxy / 4, sy / 4
    if not 4 < sxx < 30 or abs(sxy) < 4 or sy % 2:
        return None
    w1, plain = b / (a + penalty), b / a
    return Worked(
        locals(),
        question=r"Four examples have the inputs $@xs$ and, in the same order, the targets $@ys$. "
        r"Fit $f(x) = w_0 + w_1 x$ by ridge regression: minimize $J + \lambda w_1^2$, where $J$ "
        r"is the mean squared error and $\lambda = @penalty$. The inputs have mean zero. Use them "
        r"as they are, without standardizing.",
        answers={"intercept": w0, "slope": w1},
        steps=[
            r"The weights solve $(A + \lambda D)\,\mathbf w = \mathbf b$. Since $\bar x = 0$, the "
            r"two equations are $w_0 = \bar y$ and $(\overline{x^2} + \lambda)\, w_1 = "
            r"\overline{xy}$, where a bar marks a mean.",
            r"The intercept is not penalized: $w_0 = @sy/4 = @w0$.",
            r"The other means are $\overline{x^2} = @sxx/4 = @a$ and "
            r"$\overline{xy} = @sxy/4 = @b$.",
            r"So $w_1 = @b/(@a + @penalty) = @w1$. This is closer to zero than the least-squares "
            r"slope, $@plain$.",
        ],
        slips={
            "You added λ to the sum of the x². J is a mean, so add λ to their mean.": (
                w0,
                sxy / (sxx + penalty),
            ),
            "You penalized the intercept too. Only the slope has a penalty.": (
                w0 / (1 + penalty),
                w1,
            ),
            "That is the least-squares slope. Add λ to its denominator.": (w0, plain),
            "Dividing the least-squares slope by 1 + λ is right only if x has variance 1.": (
                w0,
                plain / (1 + penalty),
            ),
        },
    )


@problem("A lasso weight")
def lasso_weight(rng: Generator) -> Worked | None:
    size, sign = rng.integers(6, 31) / 10, rng.choice([-1, 1])
    penalty = rng.choice([0.4, 0.6, 0.8, 1, 1.2, 2, 3])
    plain, half, limit = sign * size, penalty / 2, 2 * size
    weight, towards = sign * (size - half), "-" if sign > 0 else "+"
    if size - half < 0.15:
        return None
    return Worked(
        locals(),
        question=r"A model has an intercept and one standardized feature, whose least-squares "
        r"weight is $\hat w = @plain$. The lasso minimizes $J + \lambda |w|$, where $J$ is the "
        r"mean squared error. Find its weight $w$ for $\lambda = @penalty$. Also find the smallest "
        r"$\lambda$ that makes this weight zero.",
        answers={"lasso weight": weight, "smallest λ that gives zero": limit},
        steps=[
            r"Up to a constant, the objective is $(w - \hat w)^2 + \lambda |w|$. Its minimum comes "
            r"from soft thresholding, with the threshold $\lambda/2 = @half$.",
            r"Since $|\hat w| = @size$ is above the threshold, the weight moves towards zero by "
            r"that amount: $w = @plain @towards @half = @weight$.",
            r"The weight is zero when $|\hat w| \le \lambda/2$. So the smallest such $\lambda$ is "
            r"$2 \cdot @size = @limit$.",
        ],
        slips={
            "You used the threshold λ. The derivative of the square has a 2, so it is λ/2.": (
                sign * max(size - penalty, 0),
                size,
            ),
            "You moved the weight away from zero. The penalty moves it towards zero.": (
                sign * (size + half),
                limit,
            ),
            "That is the ridge weight. The lasso subtracts, and does not divide.": (
                plain / (1 + penalty),
                limit,
            ),
            "The weight is right. It becomes zero when λ/2, not λ, reaches |ŵ|.": (weight, size),
        },
    )


@problem("Shrinkage and degrees of freedom")
def shrinkage_factors(rng: Generator) -> Worked | None:
    mu = np.sort(rng.choice([0.5, 1, 2, 3, 4, 6, 8, 9], 3, replace=False))[::-1]
    penalty, plain = rng.choice([1, 2, 3, 4]), rng.choice([-6, -3, 2, 4, 6, 10])
    factors = mu / (mu + penalty)
    (m1, m2, m3), (f1, f2, f3), df = mu, factors, factors.sum()
    shrunk, rounded = f3 * plain, round(df, 3)
    return Worked(
        locals(),
        question=r"A model has three features with mean zero. Without the intercept, "
        r"$A = X^\top X/n$ has the eigenvalues $@m1$, $@m2$ and $@m3$. Along the eigenvector of "
        r"the smallest one, the least-squares weights have the component $@plain$. Ridge "
        r"regression minimizes $J + \lambda \sum_{j \ge 1} w_j^2$, with $\lambda = @penalty$. Find "
        r"the same component of the ridge weights, and the effective degrees of freedom. Do not "
        r"count the intercept.",
        answers={"component": shrunk, "degrees of freedom": df},
        steps=[
            r"Ridge multiplies the component along each eigenvector by $\mu/(\mu + \lambda)$. The "
            r"factors are $@m1/(@m1 + @penalty) = @f1$, $@m2/(@m2 + @penalty) = @f2$ and "
            r"$@m3/(@m3 + @penalty) = @f3$.",
            r"The last belongs to the smallest eigenvalue, so the component becomes "
            r"$@f3 \cdot @(plain) = @shrunk$.",
            r"The effective degrees of freedom are the sum of the factors: "
            r"$@f1 + @f2 + @f3 \approx @rounded$.",
        ],
        slips={
            "You used λ/(μ + λ), which is the share that ridge removes.": (plain - shrunk, 3 - df),
            "You added 1 for the intercept, which is not counted here.": (shrunk, df + 1),
            "For the component, you used the factor of the largest eigenvalue.": (f1 * plain, df),
            "You averaged the factors. The degrees of freedom are their sum.": (shrunk, df / 3),
        },
    )


@problem("From a prior to a penalty")
def prior_penalty(rng: Generator) -> Worked | None:
    n, sigma = rng.choice([10, 20, 25, 40, 50, 100]), rng.integers(2, 7)
    tau = rng.choice([0.1, 0.2, 2])
    variance, square = sigma**2, tau**2
    ridge, lasso = variance / (n * square), 2 * variance / (n * tau)
    return Worked(
        locals(),
        question=r"A linear model has $n = @n$ examples, and Gaussian noise with standard "
        r"deviation $\sigma = @sigma$. The weights, apart from the intercept, have independent "
        r"priors with $\tau = @tau$. With the prior $\propto \exp(-w_j^2/(2\tau^2))$, the MAP "
        r"estimate minimizes $J + \lambda \sum_{j \ge 1} w_j^2$, where $J$ is the mean squared "
        r"error. With the prior $\propto \exp(-|w_j|/\tau)$, it minimizes "
        r"$J + \lambda \sum_{j \ge 1} |w_j|$. Find $\lambda$ in each case.",
        answers={"λ for ridge": ridge, "λ for the lasso": lasso},
        steps=[
            r"The MAP estimate minimizes $\frac{n}{2\sigma^2} J - \log p(\mathbf w)$. Multiply by "
            r"$2\sigma^2/n$, so that $J$ stands alone. Here $\sigma^2 = @variance$.",
            r"The Gaussian prior adds $w_j^2/(2\tau^2)$ for each weight. So "
            r"$\lambda = \sigma^2/(n\tau^2) = @variance/(@n \cdot @square) = @ridge$.",
            r"The Laplace prior adds $|w_j|/\tau$ for each weight. So "
            r"$\lambda = 2\sigma^2/(n\tau) = 2 \cdot @variance/(@n \cdot @tau) = @lasso$.",
        ],
        slips={
            "Those values suit a sum of squared errors. J is a mean, so divide by n.": (
                n * ridge,
                n * lasso,
            ),
            "You used σ where the likelihood has the variance σ².": (ridge / sigma, lasso / sigma),
            "Ridge is right. The Laplace prior has no 2 to cancel the 2 in 2σ²/n.": (
                ridge,
                lasso / 2,
            ),
            "The lasso is right. The Gaussian prior has τ², and you used τ.": (ridge * tau, lasso),
        },
    )
