"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("RMSE and MAE")
def rmse_and_mae(rng: Generator) -> Worked | None:
    y, r = rng.integers(10, 30, 4), rng.choice([-6, -4, -3, -2, -1, 1, 2, 3, 5, 7], 4)
    targets, predictions, residuals = list(y), list(y - r), list(r)
    squares, sizes = np.sum(r**2), np.abs(r).sum()
    mse, mae = squares / 4, sizes / 4
    rmse, rounded = np.sqrt(mse), np.sqrt(mse).round(2)
    equals = "=" if rmse == rounded else r"\approx"
    if rmse < 1.05 * mae:
        return None
    return Worked(
        locals(),
        question=r"Four held-out examples have the targets $@targets$. A model predicts "
        r"$@predictions$, in the same order. Find its RMSE and its MAE.",
        answers={"RMSE": rmse, "MAE": mae},
        steps=[
            r"The residuals, target minus prediction, are $@residuals$.",
            r"Their squares add up to $@squares$, so the MSE is $@squares/4 = @mse$. The RMSE is "
            r"$\sqrt{@mse} @equals @rounded$.",
            r"Their absolute values add up to $@sizes$, so the MAE is $@sizes/4 = @mae$.",
        ],
        slips={
            "Your first number is the MSE. Take its square root.": (mse, mae),
            "You divided by 4 after taking the root. Take the mean first.": (rmse / 2, mae),
            "You let the signs cancel. The MAE averages the absolute values.": (rmse, r.mean()),
            "You added over the examples. Both scores use the mean.": (2 * rmse, sizes),
        },
    )


@problem("R² on held-out rows")
def held_out_r_squared(rng: Generator) -> Worked | None:
    mean, offsets = rng.integers(8, 20), rng.integers(-5, 6, 3)
    y, r = mean + np.append(offsets, -offsets.sum()), rng.integers(-3, 4, 4)
    trained = mean + rng.choice([-3, -2, 2, 3])
    left, spread = np.sum(r**2), np.sum((y - mean) ** 2)
    if spread not in (8, 10, 16, 20, 32, 40, 50) or np.count_nonzero(r) < 3 or left == spread:
        return None
    targets, predictions, residuals, distances = list(y), list(y - r), list(r), list(y - mean)
    score = 1 - left / spread
    verdict = "better" if score > 0 else "worse"
    return Worked(
        locals(),
        question=r"A model was fitted to training targets whose mean is $@trained$. Four held-out "
        r"examples have the targets $@targets$, and the model predicts $@predictions$, in the same "
        r"order. Find the coefficient of determination, $R^2$, on the held-out examples.",
        answers={"R²": score},
        steps=[
            r"The residuals are $@residuals$, and their squares add up to $@left$.",
            r"$R^2$ uses the mean of the targets being scored, $\bar y = @mean$. The targets "
            r"differ from it by $@distances$, and these squares add up to $@spread$.",
            r"So $R^2 = 1 - @left/@spread = @score$. On these examples, the model is @verdict than "
            r"always predicting $\bar y$.",
        ],
        slips={
            "You used the training mean. R² uses the mean of the targets being scored.": (
                1 - left / np.sum((y - trained) ** 2)
            ),
            "That is the fraction that is not explained. Subtract it from 1.": left / spread,
            "You divided a mean by a sum. Use two sums, or two means.": 1 - left / 4 / spread,
            "You divided two root mean squares. R² compares squared errors.": (
                1 - np.sqrt(left / spread)
            ),
        },
    )


@problem("An interval for the RMSE")
def rmse_interval(rng: Generator) -> Worked | None:
    rmse, root, s = rng.integers(3, 11), rng.choice([5, 8, 10, 20]), 10 * rng.integers(2, 17)
    mse, m, error = rmse**2, root**2, s / root
    if not mse <= s <= 2.5 * mse or 2 * error > 0.8 * mse or error % 0.5:
        return None
    sides = np.array([-2, 2])
    low, high = ends = mse + sides * error
    first, last = np.sqrt(ends).round(2)
    return Worked(
        locals(),
        question=r"On $m = @m$ test examples, the squared residuals have the mean $@mse$ and the "
        r"sample standard deviation $s = @s$. Find an approximate 95% interval for the RMSE. Start "
        r"from the interval for the MSE that reaches 2 standard errors to each side.",
        answers={"lower end": np.sqrt(low), "upper end": np.sqrt(high)},
        steps=[
            r"The standard error of the MSE is $s/\sqrt m = @s/@root = @error$.",
            r"So the interval for the MSE is $@mse \pm 2 \cdot @error$, from $@low$ to $@high$.",
            r"The square root keeps numbers in order. So the interval for the RMSE runs from "
            r"$\sqrt{@low} \approx @first$ to $\sqrt{@high} \approx @last$.",
        ],
        slips={
            "That is the interval for the MSE. Take the square root of each end.": ends,
            "You put the margin of the MSE around the RMSE. Find the ends first, then the roots.": (
                rmse + sides * error
            ),
            "You took the root of the margin by itself. Find the ends first, then the roots.": (
                rmse + sides / 2 * np.sqrt(2 * error)
            ),
            "You divided s by m. The standard error is s/√m.": np.sqrt(mse + sides * s / m),
        },
    )


@problem("A pattern in the residuals")
def group_pattern(rng: Generator) -> Worked | None:
    a, b = rng.integers(-2, 8, 2), rng.integers(-6, 3, 3)
    mean_a, mean_b, r = a.mean(), b.mean(), np.append(a, b)
    if mean_a % 1 or mean_b % 1 or not mean_a > 0 > mean_b or not (a.var() and b.var()):
        return None
    new = np.append(a - mean_a, b - mean_b)
    old_sum, new_sum, listed = np.sum(r**2), np.sum(new**2), list(new)
    before, after, in_a, in_b = old_sum / 5, new_sum / 5, list(a), list(b)
    return Worked(
        locals(),
        question=r"A model does not use the species. Its training residuals (target minus "
        r"prediction) are $@in_a$ for two birds of species A, and $@in_b$ for three birds of "
        r"species B. We add one constant to all the predictions for A, and another to those for B. "
        r"Find the best constant for B, and the lowest mean squared error over the five birds.",
        answers={"constant for B": mean_b, "mean squared error": after},
        steps=[
            r"Adding a constant to a prediction subtracts it from the residual. Under squared "
            r"loss, the best constant is the group's mean residual: $@mean_a$ for A, and "
            r"$@mean_b$ for B.",
            r"The new residuals are $@listed$. Their squares add up to $@new_sum$.",
            r"The mean squared error falls from $@old_sum/5 = @before$ to $@new_sum/5 = @after$. "
            r"So a part of what looked like noise came from a missing input.",
        ],
        slips={
            "Check the sign. Negative residuals mean that the predictions must fall.": (
                -mean_b,
                after,
            ),
            "That is the error before the constants are added.": (mean_b, before),
            "You added the squared residuals. Divide by the number of birds.": (mean_b, new_sum),
            "You averaged the errors of the two species. Average over the five birds.": (
                mean_b,
                (a.var() + b.var()) / 2,
            ),
        },
    )
