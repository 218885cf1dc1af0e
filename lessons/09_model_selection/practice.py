"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("Three-fold cross-validation")
def three_folds(rng: Generator) -> Worked | None:
    centres = rng.choice([4, 6, 8, 10], 3, replace=False) + rng.integers(2)
    folds = centres[:, None] + rng.choice([-3, -2, -1, 1, 2, 3], (3, 1)) * [-1, 1]
    fits = (folds.sum() - folds.sum(axis=1)) / 4

    def errors_of(predictions: np.ndarray) -> np.ndarray:
        return np.mean((folds - predictions[:, None]) ** 2, axis=1)

    def answers_from(errors: np.ndarray) -> tuple[float, float]:
        return errors[0], errors.mean()

    (y1, y2, y3, y4, y5, y6), (f1, f2, f3), errors = folds.ravel(), fits, errors_of(fits)
    (E1, E2, E3), cv = errors, errors.mean()
    return Worked(
        locals(),
        question=r"A method fits a polynomial of degree 0: it predicts the mean of its training "
        r"targets. Fold 1 has the targets $@y1$ and $@y2$, fold 2 has $@y3$ and $@y4$, and fold 3 "
        r"has $@y5$ and $@y6$. Run three-fold cross-validation. Find the mean squared error $E_1$ "
        r"on fold 1, and the cross-validated error.",
        answers={"error on fold 1": E1, "cross-validated error": cv},
        steps=[
            r"Round 1 fits on folds 2 and 3, and predicts $(@y3 + @y4 + @y5 + @y6)/4 = @f1$. So "
            r"$E_1 = \big((@y1 - @f1)^2 + (@y2 - @f1)^2\big)/2 = @E1$.",
            r"Round 2 predicts $(@y1 + @y2 + @y5 + @y6)/4 = @f2$. So "
            r"$E_2 = \big((@y3 - @f2)^2 + (@y4 - @f2)^2\big)/2 = @E2$.",
            r"Round 3 predicts $(@y1 + @y2 + @y3 + @y4)/4 = @f3$. So "
            r"$E_3 = \big((@y5 - @f3)^2 + (@y6 - @f3)^2\big)/2 = @E3$.",
            r"The cross-validated error is their mean: $\mathrm{CV} = (@E1 + @E2 + @E3)/3 = @cv$.",
        ],
        slips={
            "You predicted the mean of all six targets. Each fit must leave its fold out.": (
                answers_from(errors_of(np.full(3, folds.mean())))
            ),
            "You fitted on the held-out fold itself. Fit on the other two folds.": (
                answers_from(errors_of(centres))
            ),
            "You added the squared errors within a fold. Take their mean.": (2 * E1, 2 * cv),
            "You added the errors of the three folds. CV is their mean.": (E1, 3 * cv),
        },
    )


@problem("Leave one out")
def leave_one_out(rng: Generator) -> Worked | None:
    x, y = np.cumsum([rng.integers(3), *rng.integers(1, 3, 2)]), rng.integers(0, 8, 3)
    (x1, x2, x3), (y1, y2, y3) = x, y
    slopes = np.array([(y3 - y2) / (x3 - x2), (y3 - y1) / (x3 - x1), (y2 - y1) / (x2 - x1)])
    predictions = y[[1, 0, 0]] + slopes * (x - x[[1, 0, 0]])
    (s1, s2, s3), (f1, f2, f3), r = slopes, predictions, y - predictions
    if np.any(slopes % 1) or 0 in slopes or 0 in r or np.abs(r).max() > 9:
        return None
    (r1, r2, r3), cv = r, np.mean(r**2)
    training = np.mean((y - np.polyval(np.polyfit(x, y, 1), x)) ** 2)
    return Worked(
        locals(),
        question=r"The three examples $(x, y)$ are $(@x1, @y1)$, $(@x2, @y2)$ and $(@x3, @y3)$. "
        r"A method fits a line, with an intercept, by least squares. Find its leave-one-out "
        r"cross-validated error, with the squared loss.",
        answers={"cross-validated error": cv},
        steps=[
            r"Each round fits two points, so its line passes through both. Without the first "
            r"example, the slope is $@s1$. The prediction at $x = @x1$ is "
            r"$@y2 + @(s1) \cdot (@x1 - @x2) = @f1$, and the residual is $@y1 - @(f1) = @r1$.",
            r"Without the second example, the slope is $@s2$. The prediction at $x = @x2$ is "
            r"$@y1 + @(s2) \cdot (@x2 - @x1) = @f2$, and the residual is $@y2 - @(f2) = @r2$.",
            r"Without the third example, the slope is $@s3$. The prediction at $x = @x3$ is "
            r"$@y1 + @(s3) \cdot (@x3 - @x1) = @f3$, and the residual is $@y3 - @(f3) = @r3$.",
            r"So $\mathrm{CV} = \big(@(r1)^2 + @(r2)^2 + @(r3)^2\big)/3 = @cv$.",
        ],
        slips={
            "That is the training error of one line, fitted to all three examples.": training,
            "You added the three losses. CV is their mean.": 3 * cv,
            "You averaged the absolute residuals. Square them.": np.abs(r).mean(),
            "Each line has no error on its own two points. Test it on the point left out.": 0.0,
        },
    )


@problem("The one-standard-error rule")
def simplest_within(rng: Generator) -> Worked | None:
    some, lowest, best = rng.integers(-4, 5, 3), rng.integers(7, 16), int(rng.integers(4, 6))
    offsets = rng.permutation([*some, -some.sum()])
    before = np.sort(rng.choice([0.3, 0.6, 1, 1.5, 2.2, 3, 5, 9], best - 1, replace=False))[::-1]
    after = np.sort(rng.choice([0.2, 0.4, 0.8, 2.5], 6 - best, replace=False))
    curve = lowest + np.concatenate([before, [0], after])
    errors, fold_errors, variance = list(curve), list(lowest + offsets), offsets @ offsets / 3
    squares, standard_error = " + ".join(map(str, offsets**2)), (variance / 4) ** 0.5

    def choice(width: float) -> tuple[float, int]:
        return width, 1 + int(np.argmax(curve <= lowest + width))

    threshold, degree = lowest + standard_error, choice(standard_error)[1]
    its_error = curve[degree - 1]
    if degree in (1, best) or min(fold_errors) < 1 or np.abs(curve - threshold).min() < 0.1:
        return None
    return Worked(
        locals(),
        question=r"Four-fold cross-validation gives the errors $@errors$ for the degrees 1 to 6, "
        r"in that order. At degree @best, the errors on the four folds are $@fold_errors$. Find "
        r"the standard error that the one-standard-error rule uses, and the degree that the rule "
        r"chooses. Use the divisor $k - 1$ for the standard deviation.",
        answers={"standard error": standard_error, "degree": degree},
        steps=[
            r"The lowest cross-validated error is $@lowest$, at degree @best. It is the mean of "
            r"the four fold errors, so their variance is $s^2 = (@squares)/3 = @variance$.",
            r"The standard error is $s/\sqrt k = \sqrt{@variance}/2 \approx @standard_error$.",
            r"The threshold is about $@lowest + @standard_error \approx @threshold$.",
            r"The lowest degree whose error is not above the threshold is degree @degree, with "
            r"the error $@its_error$.",
        ],
        slips={
            "That is the standard deviation s of the fold errors. Divide it by √k.": (
                choice(2 * standard_error)
            ),
            "You divided s by k. The standard error is s/√k.": choice(standard_error / 2),
            "Your s has the divisor k. Use k − 1.": choice(standard_error * 0.75**0.5),
            "That degree has the lowest error. The rule takes the simplest below the threshold.": (
                standard_error,
                best,
            ),
        },
    )


@problem("Counting rows and fits")
def rows_and_fits(rng: Generator) -> Worked | None:
    total, percent = 100 * int(rng.integers(2, 13)), int(rng.choice([10, 20, 25]))
    k, highest = int(rng.integers(3, 6)), int(rng.integers(2, 7))
    test, candidates = total * percent // 100, highest + 1
    n, rounds = total - test, k * candidates
    fold, fits = n // k, rounds + 1
    seen = n - fold
    if n % k:
        return None
    return Worked(
        locals(),
        question=r"You have $@total$ examples, and set @percent% of them aside as the test set. "
        r"On the rest, you compare all the degrees from 0 to @highest by @k-fold cross-validation. "
        r"Then you refit the chosen degree. On how many examples is each fit of the "
        r"cross-validation trained? How many fits do you make in all, including the refit?",
        answers={"examples in each fit": seen, "number of fits": fits},
        steps=[
            r"The test set takes $@test$ examples, which leaves $n = @n$.",
            r"Each fold has $@n/@k = @fold$ examples. A fit uses all the folds but one: "
            r"$@n - @fold = @seen$ examples.",
            r"From 0 to @highest there are @candidates degrees. Each is fitted once in each round, "
            r"and the refit is one more fit: $@candidates \cdot @k + 1 = @fits$.",
        ],
        slips={
            "You cross-validated on all the examples. The test set must stay out.": (
                total * (k - 1) / k,
                fits,
            ),
            "That is the size of the held-out fold. The fit uses all the other folds.": (
                fold,
                fits,
            ),
            "Only the refit uses that many examples. Each round leaves one fold out.": (n, fits),
            "You are one fit short. Count the refit too.": (seen, rounds),
            "You counted one degree too few. Degree 0 is a candidate too.": (seen, fits - k),
        },
    )
