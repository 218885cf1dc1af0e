"""Problems for pen and paper, with fresh numbers each time."""

import numpy as np
from numpy.random import Generator

from course_utils.exercises import Worked, problem


@problem("An interval from five losses")
def five_losses(rng: Generator) -> Worked | None:
    some, error, t = rng.integers(-4, 5, 4), rng.integers(6, 13), 2.78
    offsets = rng.permutation([*some, -some.sum()])
    losses, spread = list(error + offsets), offsets @ offsets
    squares, variance = " + ".join(map(str, offsets**2)), spread / 4
    standard_error = (variance / 5) ** 0.5
    margin = t * standard_error
    low, high = error - margin, error + margin
    if spread < 10 or min(losses) < 1 or low < margin / 2:  # a low end near 0 magnifies rounding
        return None

    def ends(half: float) -> tuple[float, float]:
        return error - half, error + half

    return Worked(
        locals(),
        question=r"A predictor has the losses $@losses$ on $m = 5$ test examples. Find the 95% "
        r"confidence interval for its generalization error. Use the sample standard deviation, "
        r"with divisor $m - 1$, and Student's quantile $t = @t$.",
        answers={"lower end": low, "upper end": high},
        steps=[
            r"The test error is the mean loss, $\mathrm{TE} = @error$.",
            r"Add the squared distances of the losses from it, and divide by $m - 1$: "
            r"$s^2 = (@squares)/4 = @variance$.",
            r"The estimated standard error is $s/\sqrt m = \sqrt{@variance/5} \approx "
            r"@standard_error$. So the margin of error is $@t \cdot @standard_error \approx "
            r"@margin$.",
            r"The interval is $@error \pm @margin$, from about $@low$ to about $@high$. With so "
            r"few examples, its coverage may be well below 95%.",
        ],
        slips={
            "Your margin is t times s. Divide s by √m, to get the standard error.": (
                ends(margin * 5**0.5)
            ),
            "You divided s by m. The standard error is s/√m.": ends(margin / 5**0.5),
            "Your margin is one standard error. Multiply it by t.": ends(standard_error),
            "Your s has the divisor m. Use m − 1.": ends(margin * 0.8**0.5),
        },
    )


@problem("The size of a test set")
def examples_needed(rng: Generator) -> Worked | None:
    root, margin = 2 * int(rng.integers(5, 21)), rng.choice([0.2, 0.5, 2, 3])
    s, m = root * margin / 2, root**2
    return Worked(
        locals(),
        question=r"The losses of a predictor have a standard deviation of $s = @s$. You want a "
        r"95% confidence interval of the form $\mathrm{TE} \pm @margin$, or a shorter one. What is "
        r"the smallest number of test examples that gives this? Use $t = 2$, and assume that $s$ "
        r"stays the same.",
        answers={"number of test examples": m},
        steps=[
            r"The margin of error is $t\,s/\sqrt m$, so we need "
            r"$2 \cdot @s/\sqrt m \le @margin$.",
            r"Solve for the root: $\sqrt m \ge 2 \cdot @s/@margin = @root$.",
            r"Square both sides: $m \ge @root^2 = @m$.",
        ],
        slips={
            "That is √m. The margin falls with the square root of m, so square your result.": root,
            "That makes one standard error equal to the margin. The margin is t of them.": m / 4,
            "You squared s and the margin, but not t.": m / 2,
            "That makes the whole interval as short as the margin. The margin is half of it.": (
                4 * m
            ),
        },
    )


@problem("A paired comparison")
def paired_losses(rng: Generator) -> Worked | None:
    some, mean, t = rng.integers(-2, 3, 3), rng.choice([-3.0, -2, -1, 1, 2, 3, 4]), 3.18
    offsets, b = rng.permutation([*some, -some.sum()]), rng.choice(np.arange(2, 21), 4, False)
    a = b + mean + offsets
    of_a, of_b, differences, variance = list(a), list(b), list(a - b), offsets @ offsets / 3
    squares, standard_error = " + ".join(map(str, offsets**2)), (variance / 4) ** 0.5
    margin, unpaired = t * standard_error, t * ((a.var(ddof=1) + b.var(ddof=1)) / 4) ** 0.5
    low, high = mean - margin, mean + margin
    verdict = "excludes 0, so the difference is"
    if low < 0 < high:
        verdict = "includes 0, so the difference is not"
    if variance == 0 or a.min() < 1 or unpaired < margin or abs(abs(mean) - margin) < 0.1:
        return None
    return Worked(
        locals(),
        question=r"On $m = 4$ test examples, model A has the losses $@of_a$. On the same examples, "
        r"in the same order, model B has the losses $@of_b$. Make a paired comparison of A minus "
        r"B: find the mean difference, and its margin of error at 95% confidence. Use the divisor "
        r"$m - 1$ for the standard deviation, and Student's quantile $t = @t$.",
        answers={"mean difference": mean, "margin of error": margin},
        steps=[
            r"The differences $\Delta_i = \ell_i^A - \ell_i^B$ are $@differences$. Their mean is "
            r"$\bar\Delta = @mean$.",
            r"Add their squared distances from that mean, and divide by $m - 1$: "
            r"$s_\Delta^2 = (@squares)/3 = @variance$.",
            r"The margin of error is $t\, s_\Delta/\sqrt m = @t \cdot \sqrt{@variance}/2 \approx "
            r"@margin$.",
            r"The interval runs from about $@low$ to about $@high$. It @verdict statistically "
            r"significant at level $0.05$.",
        ],
        slips={
            "You added the variances of the two models. Use the variance of the differences.": (
                mean,
                unpaired,
            ),
            "The margin is right, but you took B minus A.": (-mean, margin),
            "Your margin is t times the standard deviation. Divide it by √m.": (mean, 2 * margin),
            "That is the standard error. Multiply it by t.": (mean, standard_error),
            "Your standard deviation has the divisor m. Use m − 1.": (mean, margin * 0.75**0.5),
        },
    )


@problem("A guaranteed interval")
def hoeffding_margin(rng: Generator) -> Worked | None:
    M, m = rng.choice([2, 4, 5, 10, 20]), rng.choice([50, 100, 200, 250, 500, 1000])
    level = rng.choice([90, 95, 98, 99])
    delta = (100 - level) / 100
    ratio, log, twice = 2 / delta, np.log(2 / delta), 2 * m
    margin = M * (log / twice) ** 0.5
    return Worked(
        locals(),
        question=r"Every possible loss of a predictor lies between $0$ and $@M$. It is tested on "
        r"$m = @m$ independent examples. Use Hoeffding's inequality to find the margin of error "
        r"of an interval $\mathrm{TE} \pm \text{margin}$ whose coverage is at least @level%.",
        answers={"margin of error": margin},
        steps=[
            r"Hoeffding's margin is $M\sqrt{\ln(2/\delta)/(2m)}$. Here the bound is $M = @M$, and "
            r"a coverage of @level% means $\delta = @delta$.",
            r"So $\ln(2/\delta) = \ln @ratio \approx @log$.",
            r"The margin is about $@M \sqrt{@log/@twice} \approx @margin$.",
        ],
        slips={
            "That margin is for losses between 0 and 1. Multiply it by the bound M.": margin / M,
            "You used ln(1/δ). The interval can miss on two sides, which gives ln(2/δ).": (
                M * (np.log(1 / delta) / twice) ** 0.5
            ),
            "You used the logarithm to base 10. Use the natural one, ln.": (
                margin / np.log(10) ** 0.5
            ),
            "You left out the square root.": M * log / twice,
            "Your margin is √2 times too large. Check the 2m under the root.": margin * 2**0.5,
        },
    )
