"""Making descent converge, and knowing when it has."""

import numpy as np

from course_utils import maths
from course_utils.data import LINE
from course_utils.explore.contours import CONTOUR, LineFit, draw_rings, loss_map
from course_utils.explore.style import (
    BEST,
    FIT,
    GUIDE,
    INK,
    PATH,
    RED,
    TRAIN,
    TRUTH,
    Style,
    legend,
    number,
    panels,
)
from course_utils.live import Caption, Choice, Explorer, Handle, Slider


def stretch() -> Explorer:
    """How the units and the zero of a feature shape the contours, and what that costs."""
    sample = LINE.sample(30)
    z, y = maths.standardize(sample.x), sample.y
    figure, (points, weights, curve) = panels(3, height=4, width_ratios=[1, 1.3, 1])
    points.axvline(0, **GUIDE)
    points.set(xlim=(-8, 11), ylim=(-3, 7), xlabel="feature $x$", ylabel="$y$", title="The data")
    weights.plot(0, 0, **BEST)
    weights.set(xlim=(-4, 4), ylim=(-3.4, 3.4), aspect="equal", title="The path")
    weights.set(xlabel="offset of $w_0$", ylabel="offset of $w_1$")
    curve.set(xlim=(0, 60), ylim=(0, 105), title="The distance to go")
    curve.set(xlabel="step $t$", ylabel="% of the first distance")
    key = {"descent at the best fixed rate": PATH, "contours of J": CONTOUR, "minimum": BEST}
    legend(figure, key)

    def draw(spread: float, mean: float, standardize: bool) -> str:
        x = mean + spread * z
        x = maths.standardize(x) if standardize else x
        X = maths.design_matrix(x)
        best, (flat, steep) = maths.least_squares(X, y), maths.curvatures(X)
        alpha, start = maths.best_step(X), best + (-3.2, 1)
        errors = maths.gradient_descent(X, y, alpha, 60, start=start, stop=None).path - best
        distance = np.linalg.norm(errors, axis=1)
        points.plot(x, y, **TRAIN)
        draw_rings(weights, X, (0, 0), steep * np.array([0.3, 0.7, 1.2, 1.8, 2.5, 3.3, 4.2]) ** 2)
        weights.plot(*errors.T, **PATH)
        curve.plot(100 * distance / distance[0], **FIT)
        shrink = max(distance[1] / distance[0], 1e-9)  # the same factor at every step
        needed = int(np.ceil(np.log(0.01) / np.log(shrink)))
        return Caption(
            f"Condition number {number(steep / flat)}: closing 99% of the distance takes "
            f"{needed:,} step{'s' * (needed > 1)}.\nThe eigenvalues of A are {number(steep)} and "
            f"{number(flat)}, and the best fixed learning rate is α = {number(alpha)}.",
            kappa=steep / flat,
            steps=needed,
            alpha=alpha,
        )

    return Explorer(
        figure,
        draw,
        {
            "spread": Slider("std. dev. of x", np.arange(2, 41) / 10, 3.5, show="{:.1f}"),
            "mean": Slider("mean of x", np.arange(9) / 2, 0, show="{:.1f}"),
            "standardize": Choice("feature", {"as it is": False, "standardized": True}),
        },
        presets={
            "Small scale": dict(spread=0.3, mean=0, standardize=False),
            "Large mean": dict(spread=1, mean=3, standardize=False),
            "Standardized": dict(spread=1, mean=3, standardize=True),
        },
        alt="A widely spread feature makes the contours long and thin. Descent zigzags across "
        "them, and the distance to the minimum falls slowly.",
    )


def schedule() -> Explorer:
    """A learning rate that decays as alpha_0 * C / (C + t)."""
    task, steps = LineFit.of(), 60
    limit, t = maths.stable_step(task.X), np.arange(steps)
    figure, (sizes, weights) = panels(2, height=3.9)
    sizes.axhspan(limit, 1.05, color=RED, alpha=0.08, lw=0)
    sizes.axhline(limit, **TRUTH)
    sizes.set(xlim=(0, steps), ylim=(0, 1.05), title="The schedule")
    sizes.set(xlabel="step $t$", ylabel=r"learning rate $\alpha_t$")
    loss_map(weights, task.X, task.y, around=[(0, 0), (32, -8), (20, 24), (20, -20)], pad=0.08)
    weights.set_title("The path")
    legend(figure, {"descent": PATH, "stability limit": TRUTH, "minimum": BEST})

    def draw(C: float, alpha: float) -> str:
        run = maths.gradient_descent(task.X, task.y, alpha, steps, decay=C, stop=None)
        alphas = alpha * C / (C + t)
        sizes.plot(t, alphas, **FIT)
        weights.plot(*run.path.T, **PATH)
        above, end = int(np.sum(alphas > limit)), run.losses[-1]
        if end > run.losses[0]:
            verdict = "Diverged: the learning rate stayed above the limit for too long."
        elif end < 1.01 * task.lowest:
            verdict = "Converged: J is within 1% of its lowest value."
        else:
            verdict = "Still on the way when the steps ran out."
        peak = run.losses.max()
        detour = f" On the way it rose to {number(peak)}." * bool(peak > max(run.losses[0], end))
        return Caption(
            f"{verdict}\nAfter {run.steps} steps J = {number(end)}; the lowest is "
            f"{number(task.lowest)}.{detour} "
            f"The schedule has {above} of its {steps} steps above the limit.",
            losses=run.losses,
            above=above,
        )

    return Explorer(
        figure,
        draw,
        {
            "C": Slider("decay constant C", [1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 70, 100, 200], 15),
            "alpha": Slider("first rate α₀", np.arange(1, 21) / 20, 0.45, show="{:.2f}"),
        },
        handles=[Handle(sizes, x=0, y="alpha")],
        presets={"Decays too soon": dict(C=1, alpha=0.3), "α₀ = 1": dict(C=50, alpha=1)},
        alt="A learning rate that starts above the stability limit and decays below it. The path "
        "zigzags outwards at first, then settles on the minimum.",
    )


RULES: dict[str, tuple[str, Style]] = {
    "step": ("short step", Style(marker="s", ms=10)),
    "loss": ("small change in J", Style(marker="D", ms=9)),
    "gradient": ("small gradient", Style(marker="o", ms=17)),
}


def stopping() -> Explorer:
    """Where three stopping rules end the same run."""
    task, tolerance = LineFit.of(), 0.1
    figure, (weights, curve) = panels(2, height=3.9)
    loss_map(weights, task.X, task.y, around=[(0, 0), (32, -8), (15, 12)], pad=0.12)
    weights.set_title("Where each criterion stops")
    curve.axhline(task.lowest, **TRUTH)
    curve.set(xscale="log", xlim=(0.8, 4000), ylim=(-30, 650), title="When it stops")
    curve.set(xlabel="step $t$ (log scale)", ylabel="$J$")
    hollow = Style(color=INK, mfc="none", mew=2, ls="none", zorder=3)
    key = {name: hollow.but(**shape) for name, shape in RULES.values()}
    legend(figure, {"descent": FIT} | key | {"lowest loss": TRUTH})

    def draw(alpha: float) -> str:
        runs = {
            rule: maths.gradient_descent(*task.small, alpha, 4000, stop=rule, tolerance=tolerance)
            for rule in RULES
        }
        longest = max(runs.values(), key=lambda run: len(run.path))
        weights.plot(*longest.path.T, color=RED, lw=1.6)
        curve.plot(np.arange(1, len(longest.path)), longest.losses[1:], **FIT)
        ends = []
        for rule, run in runs.items():
            name, shape = RULES[rule]
            weights.plot(*run.weights, **hollow.but(**shape))
            curve.plot(len(run.path) - 1, run.losses[-1], **hollow.but(**shape))
            ends.append(
                f"A {name} stops it at step {run.steps:,}, with J = {number(run.losses[-1])}."
            )
        early = [rule for rule, run in runs.items() if run.losses[-1] > 1.05 * task.lowest]
        who = ["No criterion stops", "One criterion stops", "Two criteria stop", "All three stop"]
        return Caption(
            f"{who[len(early)]} more than 5% above the lowest J, which is {number(task.lowest)}.\n"
            f"{' '.join(ends)} Small means below {tolerance}.",
            early=early,
        )

    alphas = [0.005, 0.007, 0.01, 0.015, 0.02, 0.03, 0.05, 0.07, 0.1, 0.15, 0.2, 0.3]
    return Explorer(
        figure,
        draw,
        {"alpha": Slider("learning rate α", alphas, 0.01)},
        presets={"Tiny rate": dict(alpha=0.005), "Good rate": dict(alpha=0.2)},
        alt="One path to the minimum with three markers on it. The rules that watch the step "
        "and the loss stop well short; the one that watches the gradient stops at the minimum.",
    )
