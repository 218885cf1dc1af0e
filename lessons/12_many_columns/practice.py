"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("Count the weights")
def count_weights(rng: Generator) -> Worked | None:
    d, (a, b) = int(rng.integers(2, 7)), map(int, rng.choice(range(3, 9), 2, replace=False))
    a1, b1 = a - 1, b - 1
    plain, products = 1 + d + a1 + b1, d * a1
    full = plain + products
    return Worked(
        locals(),
        question=r"A table of houses has $@d$ numerical inputs, a district with $@a$ levels, and "
        r"a type of heating with $@b$ levels. A linear model has an intercept, and one-hot encodes "
        r"each category without its baseline level. How many weights does it have, with the "
        r"intercept? How many does it have if each district also gets its own slope for every "
        r"numerical input?",
        answers={"weights": plain, "weights with the interactions": full},
        steps=[
            r"The district needs $@a - 1 = @a1$ indicators, and the heating $@b - 1 = @b1$.",
            r"With the intercept and the numerical inputs, that is $1 + @d + @a1 + @b1 = @plain$.",
            r"Each numerical input is multiplied by each of the district's indicators. This adds "
            r"$@d \cdot @a1 = @products$ weights, for a total of $@full$.",
        ],
        slips={
            "You kept an indicator for every level. Each category loses its baseline level.": (
                plain + 2,
                plain + 2 + d * a,
            ),
            "You left out the intercept.": (plain - 1, full - 1),
            "The first count is right. The baseline district already has its slopes, so it needs "
            "no interaction terms.": (plain, plain + d * a),
        },
    )


@problem("Read a model with an interaction")
def read_interaction(rng: Generator) -> Worked | None:
    w0, w1, x = rng.integers(2, 10), rng.choice([1, 1.5, 2, 3]), rng.integers(2, 9)
    w2, w3 = rng.choice([-6, -4, -3, 3, 5, 8]), rng.choice([-2, -0.5, 0.5, 1, 2])
    intercept, slope, gap = w0 + w2, float(w1 + w3), float(w2 + w3 * x)
    if slope == 0 or gap == 0:
        return None
    return Worked(
        locals(),
        question=r"A model is $f = w_0 + w_1 x + w_2 z + w_3 x z$, where $z$ is 1 for group B and "
        r"0 for group A. Its weights are $w_0 = @w0$, $w_1 = @w1$, $w_2 = @w2$ and $w_3 = @w3$. "
        r"What is the slope in $x$ for group B? At $x = @x$, what is the prediction for group B "
        r"minus the prediction for group A?",
        answers={"slope for B": slope, "B minus A": gap},
        steps=[
            r"For group A, $z = 0$, so its line has intercept $@w0$ and slope $@w1$.",
            r"For group B, $z = 1$, so its line has intercept $w_0 + w_2 = @intercept$ and slope "
            r"$w_1 + w_3 = @w1 + @(w3) = @slope$.",
            r"Subtracting A's line from B's leaves $w_2 + w_3 x = @w2 + @(w3) \cdot @x = @gap$.",
        ],
        slips={
            "The interaction's weight is the difference between the slopes. Add A's slope to it.": (
                w3,
                gap,
            ),
            "The slope is right. The indicator's weight is the difference only at x = 0.": (
                slope,
                w2,
            ),
            "You left out the interaction term, as if the lines were parallel.": (w1, w2),
            "The slope is right, but you took A minus B.": (slope, -gap),
        },
    )


@problem("Change the baseline level")
def change_baseline(rng: Generator) -> Worked | None:
    w0, (b, c) = 5 * rng.integers(4, 13), rng.choice([-9, -6, -4, -2, 3, 5, 7, 12], 2, False)
    at_b, at_c, new_a, new_c = float(w0 + b), w0 + c, float(-b), float(c - b)
    return Worked(
        locals(),
        question=r"A category has the levels A, B and C, with the indicators $z_A$, $z_B$ and "
        r"$z_C$. With A as the baseline level, least squares gives $f = w_0 + w_B z_B + w_C z_C$, "
        r"where $w_0 = @w0$, $w_B = @b$ and $w_C = @c$. You fit again to the same data, with B as "
        r"the baseline level. Find the new weights.",
        answers={"intercept": at_b, "weight of A": new_a, "weight of C": new_c},
        steps=[
            r"The predictions do not depend on the baseline level. They are $@w0$ for A, "
            r"$@w0 + @(b) = @at_b$ for B, and $@w0 + @(c) = @at_c$ for C.",
            r"The new intercept is the prediction for B, which is $@at_b$.",
            r"Each other weight is a difference from B: $@w0 - @at_b = @new_a$ for A, and "
            r"$@at_c - @at_b = @new_c$ for C.",
        ],
        slips={
            "Your weight for C still compares it with A. It must now compare it with B.": (
                at_b,
                new_a,
                c,
            ),
            "You subtracted the wrong way round. A weight is its level minus the baseline level.": (
                at_b,
                b,
                b - c,
            ),
            "Those are the three predictions. The weights of A and C are differences from B.": (
                at_b,
                w0,
                at_c,
            ),
        },
    )


@problem("Leave an input out")
def leave_out(rng: Generator) -> Worked | None:
    w0, w1, w2 = rng.integers(1, 10), rng.choice([-4, -3, -2, -1, 2, 3]), rng.integers(2, 7)
    a, c = rng.integers(1, 6), rng.choice([-2, -0.5, 0.5, 1.5, 2, 3])
    slope = float(w1 + w2 * c)
    if slope == 0:
        return None
    return Worked(
        locals(),
        question=r"Least squares gives $f = w_0 + w_1 x_1 + w_2 x_2$, with $w_0 = @w0$, "
        r"$w_1 = @w1$ and $w_2 = @w2$. On the same rows, the least-squares line that predicts "
        r"$x_2$ from $x_1$ has intercept $@a$ and slope $@c$. You now predict the target from "
        r"$x_1$ alone, with an intercept. What slope does least squares give?",
        answers={"slope": slope},
        steps=[
            r"When $x_1$ rises by 1 and $x_2$ is held fixed, the prediction changes by $@w1$.",
            r"But $x_2$ is no longer held fixed. Along its line it changes by $c = @c$, and each "
            r"unit of that changes the prediction by $@w2$.",
            r"The slope is the sum of both parts: $w_1 + c\,w_2 = @w1 + @(c) \cdot @w2 = @slope$.",
        ],
        slips={
            "That is the slope with the second input held fixed. Now it moves with the first.": w1,
            "You subtracted the part that comes through the second input. Add it.": w1 - w2 * c,
            "You added the two weights. The second input changes by c, not by 1.": w1 + w2,
            "That is only the part that comes through the second input.": w2 * c,
        },
    )


@problem("Impute, then predict")
def impute_and_predict(rng: Generator) -> Worked | None:
    values = rng.choice(range(1, 30), 8, replace=False)
    train, test, ordered = list(values[:5]), list(values[5:]), sorted(values[:5])
    w0, w1, median = rng.integers(1, 10), rng.choice([0.5, 2, 3]), float(np.median(train))
    prediction = float(w0 + w1 * median)

    def using(value: float) -> tuple[float, float]:
        return value, w0 + w1 * value

    return Worked(
        locals(),
        question=r"In the training set, an input $x$ has the values $@train$. In the test set it "
        r"has the values $@test$, and one gap. The model is $f(x) = @w0 + @w1\,x$. Use median "
        r"imputation, without data leakage. Which value fills the gap, and what is the prediction "
        r"for that row?",
        answers={"imputed value": median, "prediction": prediction},
        steps=[
            r"The imputed value is part of the model, so it comes from the training set alone.",
            r"In order, the training values are $@ordered$. The middle one is $@median$.",
            r"The prediction is $@w0 + @w1 \cdot @median = @prediction$.",
        ],
        slips={
            "You took the median of both sets together, so the test set leaks.": using(
                np.median(values)
            ),
            "You took the median of the test set. Use the training set.": using(np.median(test)),
            "That is the mean of the training values. Use their median.": using(np.mean(train)),
            "That is the middle of the list as given. Sort the values first.": using(train[2]),
        },
    )
