"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("One step on a mini-batch")
def batch_step(rng: Generator) -> Worked | None:
    x, y = rng.permutation([-2, -1, 1, 2, 3]), rng.integers(-3, 9, 5)
    w, alpha = rng.choice([-2, -1, 1, 2, 3], 2), rng.choice([0.05, 0.1, 0.2])
    rows = np.sort(rng.choice(5, 2, replace=False))
    errors = w[0] + w[1] * x - y
    gradients = 2 * errors[:, None] * np.column_stack([np.ones(5), x])
    (i, j), (xi, xj), (yi, yj), (ei, ej) = rows + 1, x[rows], y[rows], errors[rows]
    (w0, w1), (gi, gj), g = w, gradients[rows], gradients[rows].mean(axis=0)
    xs, ys, new = list(x), list(y), w - alpha * g
    if not (ei and ej and g.all() and new.round(9).all()):
        return None
    return Worked(
        locals(),
        question=r"Examples 1 to 5 have the inputs $x = @xs$ and the targets $y = @ys$. The model "
        r"is $f(x) = w_0 + w_1 x$, with $w_0 = @w0$ and $w_1 = @w1$. The loss on one example is "
        r"$(f(x) - y)^2$. Take one step of SGD with learning rate $\alpha = @alpha$. Use the "
        r"**mean** gradient of the mini-batch that holds examples $@i$ and $@j$.",
        answers={"new intercept": new[0], "new slope": new[1]},
        steps=[
            r"The gradient of one example is $2(f(x) - y)\,(1,\ x)^\top$.",
            r"For example $@i$, $f(x) - y = @w0 + @(w1) \cdot @(xi) - @(yi) = @ei$. So its "
            r"gradient is $2 \cdot @(ei) \cdot (1,\ @xi)^\top = @gi$.",
            r"For example $@j$, $f(x) - y = @w0 + @(w1) \cdot @(xj) - @(yj) = @ej$. So its "
            r"gradient is $2 \cdot @(ej) \cdot (1,\ @xj)^\top = @gj$.",
            r"The mean of the two gradients is $\mathbf g = @g$.",
            r"The new weights are $\mathbf w - \alpha\,\mathbf g = @w - @alpha @g = @new$.",
        ],
        slips={
            "Your step goes along the gradient, not against it. Check the signs.": w + alpha * g,
            "You summed the two gradients. Divide their sum by the batch size.": w - 2 * alpha * g,
            "Your step is half the right length. Did you leave out the 2 from the square?": (
                w - alpha * g / 2
            ),
            "You divided by the size of the data set. Divide by the batch size.": (
                w - alpha * g * 2 / 5
            ),
            "That is the full-batch step. Use only the two examples of the mini-batch.": (
                w - alpha * gradients.mean(axis=0)
            ),
        },
    )


@problem("Steps and epochs")
def count_steps(rng: Generator) -> Worked:
    B, epochs = int(rng.choice([20, 30, 40, 50, 80, 200])), int(rng.integers(3, 10))
    full, left = int(rng.integers(4, 16)), 10 * int(rng.integers(1, B // 10))
    n, each = full * B + left, full + 1
    steps = epochs * each
    return Worked(
        locals(),
        question=r"A training set has $n = @n$ examples, and the batch size is $B = @B$. In each "
        r"epoch, SGD uses every example exactly once, so the last batch of an epoch may be "
        r"smaller. How many steps does SGD take in $@epochs$ epochs?",
        answers={"steps": steps},
        steps=[
            r"Since $@n = @full \cdot @B + @left$, an epoch has $@full$ full batches, and one "
            r"last batch of $@left$ examples.",
            r"Each batch gives one step, so an epoch takes $@each$ steps.",
            r"So $@epochs$ epochs take $@epochs \cdot @each = @steps$ steps.",
        ],
        slips={
            "You left out the last, smaller batch of each epoch.": epochs * full,
            "That is the number of steps in one epoch.": each,
            "That counts the examples that are read. One step reads a whole batch.": epochs * n,
        },
    )


@problem("The mean and variance of a mini-batch gradient")
def gradient_variance(rng: Generator) -> Worked | None:
    mean, B = float(rng.choice([-4, -3, -2, 2, 3, 4])), int(rng.choice([2, 5, 8, 10]))
    offsets = rng.choice([-5, -4, -3, -2, -1, 1, 2, 3, 4, 5], 4, replace=False)
    if offsets.sum():
        return None
    gradients, differences, squares = list(mean + offsets), list(offsets), list(offsets**2)
    total, square_total, s2 = 4 * mean, sum(squares), np.mean(squares)
    variance = s2 / B
    return Worked(
        locals(),
        question=r"A model has one weight, and the training set has four examples. At the current "
        r"weight, their gradients are $@gradients$. We draw $B = @B$ examples at random, **with "
        r"replacement**, and $g$ is the mean of their gradients. Find the expected value and the "
        r"variance of $g$.",
        answers={"expected value": mean, "variance": variance},
        steps=[
            r"A draw picks each example with probability $1/4$, so its expected gradient is "
            r"$@total/4 = @mean$. The mean of $B$ draws has the same expected value.",
            r"The gradients differ from $@mean$ by $@differences$. The squares of these "
            r"differences are $@squares$. So one draw has variance $s^2 = @square_total/4 = @s2$.",
            r"The draws are independent, so their mean has variance "
            r"$s^2/B = @s2/@B = @variance$.",
        ],
        slips={
            "That is the variance of one draw. The mean of B draws varies less.": (mean, s2),
            "You divided by B². But the sum of the B draws has variance Bs², not s².": (
                mean,
                s2 / B**2,
            ),
            "You divided the variance by √B. That is the rule for the standard deviation.": (
                mean,
                s2 / B**0.5,
            ),
            "You divided by n − 1. Each example has probability 1/n, so s² divides by n.": (
                mean,
                variance * 4 / 3,
            ),
            "You squared the gradients without subtracting their mean first.": (
                mean,
                (s2 + mean**2) / B,
            ),
        },
    )


@problem("A learning rate schedule")
def decay_constant(rng: Generator) -> Worked:
    first, C = rng.choice([0.1, 0.2, 0.4, 0.6, 0.8]), float(rng.choice([10, 20, 25, 50, 100]))
    fall, later_fall = rng.choice([4, 5]), rng.choice([8, 10, 20])
    t, later_t, multiple = C * (fall - 1), C * (later_fall - 1), fall - 1
    rate, later = first / fall, first / later_fall
    return Worked(
        locals(),
        question=r"SGD uses the schedule $\alpha_t = \alpha_0\, C/(C + t)$, with "
        r"$\alpha_0 = @first$. At step $t = @t$ the learning rate is $@rate$. Find the decay "
        r"constant $C$, and the learning rate at step $t = @later_t$.",
        answers={"decay constant": C, "later learning rate": later},
        steps=[
            r"Rearrange the schedule: $(C + t)/C = \alpha_0/\alpha_t = @first/@rate = @fall$.",
            r"So $C + @t = @fall\,C$, which gives $C = @t/@multiple = @C$.",
            r"At the later step, $\alpha_t = @first \cdot @C/(@C + @later_t) = @later$.",
        ],
        slips={
            "You used C/t for the factor. Its denominator is C + t.": (
                t / fall,
                first * t / fall / later_t,
            ),
            "C is right. In the learning rate, you left out the factor α₀.": (C, 1 / later_fall),
            "C is right. The schedule multiplies α₀, not the learning rate of an earlier step.": (
                C,
                rate / later_fall,
            ),
        },
    )


@problem("The excess loss in the steady state")
def steady_state(rng: Generator) -> Worked:
    alpha, B = rng.choice([0.01, 0.02, 0.04]), int(rng.choice([4, 8, 10, 20]))
    rate_factor, batch_factor = rng.choice([0.25, 0.5, 2]), int(rng.choice([4, 5, 10]))
    new_alpha, new_B, excess = alpha * rate_factor, B * batch_factor, rng.choice([2, 4, 6, 8])
    new_excess = excess * rate_factor / batch_factor
    return Worked(
        locals(),
        question=r"SGD runs with the constant learning rate $\alpha = @alpha$ and the batch size "
        r"$B = @B$. In the steady state, its expected excess loss is $@excess$. Estimate the "
        r"steady-state excess loss for $\alpha = @new_alpha$ and $B = @new_B$. Assume that both "
        r"learning rates are small, and that the batches are drawn with replacement.",
        answers={"excess loss": new_excess},
        steps=[
            r"For a small learning rate, the steady-state excess loss is about proportional to "
            r"$\alpha/B$.",
            r"The learning rate is multiplied by $@new_alpha/@alpha = @rate_factor$, and the "
            r"batch size by $@new_B/@B = @batch_factor$.",
            r"So the excess loss becomes about "
            r"$@excess \cdot @rate_factor/@batch_factor = @new_excess$.",
        ],
        slips={
            "You used √B. The excess loss follows the variance of the gradient, which has 1/B.": (
                excess * rate_factor / batch_factor**0.5
            ),
            "You multiplied by the change in B. A larger batch lowers the excess loss.": (
                excess * rate_factor * batch_factor
            ),
            "You allowed for the new batch size, but not for the new learning rate.": (
                excess / batch_factor
            ),
        },
    )
