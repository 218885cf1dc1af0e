"""Where whole runs of SGD end, and what they cost."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils import maths
from course_utils.arrays import Array
from course_utils.explore.contours import LineFit, loss_map
from course_utils.explore.style import (
    BEST,
    FIT,
    GUIDE,
    HERE,
    INK,
    PATH,
    RIVAL,
    legend,
    number,
    panels,
)
from course_utils.explore.ticks import readable_ticks
from course_utils.live import Caption, Choice, Explorer, Handle, Sample, Slider

TRAIL = PATH.but(lw=0.8, marker="")
STAR = BEST.but(ms=15, mec="white", mew=0.8, zorder=4)  # drawn again, over the path
FULL = RIVAL.but(marker="D", ms=5, mew=0, lw=1.6)
LATE = 100  # the last steps of a run, over which its excess loss is averaged
GOAL = 1  # an excess loss below this percentage counts as close
CONSTANT_FATES = {
    "unstable": "Unstable: single batches throw the weights far from the minimum.",
    "slow": "Still on the way: with steps this short, gradient noise is not the problem.",
    "close": f"Steady state: SGD keeps moving, with a mean excess loss below {GOAL}%.",
    "steady": "Steady state: SGD gets near the minimum, and keeps moving around it.",
}
DECAY_FATES = {
    "close": f"Close to the minimum: the excess loss is below {GOAL}%.",
    "stalled": "Stalled: the steps became tiny before the weights got near the minimum.",
    "noisy": "Still noisy: the learning rate has not fallen enough.",
}


def excess(task: LineFit, w: Array) -> Array:
    """How far J lies above its lowest value, as a percentage of that value."""
    return 100 * (maths.loss(*task.small, w) / task.lowest - 1)


def excess_axes(axes: Axes, floor: float, top: float = 5000) -> None:
    axes.set(yscale="log", ylim=(floor, top), ylabel="excess loss (log scale)")
    ticks = 10.0 ** np.arange(round(np.log10(floor)), np.log10(top))
    ticks = ticks[:: 1 + len(ticks) // 10]
    axes.set_yticks(ticks, [f"{tick:g}%" for tick in ticks])
    axes.minorticks_off()


def sgd_paths(data: Any = None) -> Explorer:
    """SGD with a constant learning rate, beside full-batch descent with the same rate.

    On the cars, or on your own data with one input.
    """
    task, steps = LineFit.of(data, fewest=10), 300
    if task.lowest < 1e-14 * task.spread**2:
        raise ValueError(
            "A line fits these data exactly, so there is no gradient noise at the minimum. "
            "Choose a target with some noise."
        )

    @cache
    def full_path(alpha: float) -> Array:
        return maths.gradient_descent(*task.small, alpha, steps, start=task.start, stop=None).path

    figure, (weights, curve) = panels(2, height=4, width_ratios=[1.2, 1])
    alphas = np.array([0.01, 0.025, 0.05, 0.1, 0.15, 0.2])
    if data is None:
        sizes = [1, 2, 4, 7, 8, 14, 28, 49, 56, 98]  # these divide 392
        small, large = "Too small", "Too large"
        loss_map(weights, task.X, task.y, around=[(0, 0), (20, 11), (38, -14)], pad=0.06)
        excess_axes(curve, 0.01)
    else:  # the rates reach half the stability limit, as they do for the cars
        alphas = (alphas * round(maths.stable_step(task.X) / 0.4, 1)).round(6)
        sizes = [2**power for power in range(8) if 2**power < len(task.y)]
        small, large = "Small rate", "Large rate"
        loss_map(weights, task.X, task.y, around=[*full_path(alphas[-1]), task.best], pad=0.25)
        readable_ticks(weights.xaxis)
        readable_ticks(weights.yaxis)
        excess_axes(curve, 0.01, max(5000, 2 * float(excess(task, task.start))))
    slowest, _, half, usual, _, fastest = alphas
    weights.set_title("The path")
    curve.set(xlim=(0, steps), xlabel="step $t$", title="The excess loss")
    smooth, level = RIVAL.but(zorder=3), FIT.but(color=INK)
    key = {"SGD": TRAIL, f"mean of its last {LATE}": level, "full-batch descent": smooth}
    legend(figure, key | {"minimum": BEST})

    def draw(B: int, alpha: float, seed: int) -> str:
        path = maths.sgd(task.X, task.y, alpha, steps, B, seed=seed, start=task.start).path
        full = full_path(alpha)
        for points, style in [(path, TRAIL), (full, smooth)]:
            weights.plot(*points.T, **style)
            curve.plot(excess(task, points).clip(1e-6), **style)
        weights.plot(*task.best, **STAR)
        late, late_full = (excess(task, points[-LATE:]).mean() for points in (path, full))
        curve.plot([steps - LATE, steps], [late, late], **level)
        if late > 100 and late > 2 * late_full:
            fate = "unstable"
        elif late < 2 * late_full:
            fate = "slow"
        elif late < GOAL:
            fate = "close"
        else:
            fate = "steady"
        low, high = weights.viewLim.get_points()
        outside = bool(np.any((path < low) | (path > high)))
        return Caption(
            f"{CONSTANT_FATES[fate]}\nOver the last {LATE} steps the excess loss averages "
            f"{number(max(late, 1e-4), 2)}% at α = {alpha:g} and B = {B}."
            + " The path leaves the panel." * outside
            + f" {task.units}" * (data is not None),
            fate=fate,
            steps=steps,
        )

    return Explorer(
        figure,
        draw,
        {
            "B": Slider("batch size B", sizes, 4),
            "alpha": Slider("learning rate α", alphas, usual),
            "seed": Sample("New order"),
        },
        presets={
            "Double the batch": dict(B=8, alpha=usual),
            "Halve the rate": dict(B=4, alpha=half),
            small: dict(B=4, alpha=slowest),
            large: dict(B=1, alpha=fastest),
        },
        alt="A jagged path follows the smooth path of full-batch descent, then keeps moving "
        "around the minimum. Its loss levels off while the full-batch loss keeps falling.",
    )


def settling() -> Explorer:
    """Two ways to make SGD converge: a learning rate schedule, and iterate averaging."""
    task, alpha, B, steps, shown = LineFit.of(), 0.15, 4, 600, 200
    figure, (weights, curve) = panels(2, height=4, width_ratios=[1.2, 1])
    loss_map(weights, task.X, task.y, around=task.best + [(-7, -4), (5, 5)], pad=0.02)
    weights.set_title(f"The last {shown} steps, close up")
    excess_axes(curve, 0.001)
    curve.set(xlim=(0, steps), xlabel="step $t$", title="The excess loss")
    constant = RIVAL.but(lw=0.7, ls="-", alpha=0.7)
    legend(
        figure,
        {"constant learning rate": constant, "schedule (latest or averaged)": FIT, "minimum": BEST},
    )

    @lru_cache(maxsize=32)
    def path_for(decay: float | None, seed: int) -> Array:
        return maths.sgd(task.X, task.y, alpha, steps, B, seed=seed, decay=decay).path

    @cache
    def stalls(C: float) -> bool:
        """Whether this schedule would stop short even with no gradient noise."""
        full = maths.gradient_descent(*task.small, alpha, steps, decay=C, stop=None)
        return bool(excess(task, full.weights) > GOAL)

    def draw(C: float, average: bool, seed: int) -> str:
        plain, path = path_for(None, seed), path_for(C, seed)
        if average:  # each point becomes the mean of the later half of the path up to it
            sums, ends = np.cumsum([(0, 0), *path], axis=0), np.arange(1, len(path) + 1)
            path = (sums[ends] - sums[ends // 2]) / (ends - ends // 2)[:, None]
        for points, style in [(plain, constant), (path, FIT.but(lw=1.3))]:
            weights.plot(*points[-shown:].T, **style)
            curve.plot(np.arange(0, steps + 1, 2), excess(task, points[::2]), **style)
        weights.plot(*task.best, **STAR.but(zorder=2))
        weights.plot(*path[-1], **HERE.but(ms=6, mew=0.8))
        late, late_plain = (excess(task, points[-LATE:]).mean() for points in (path, plain))
        if late < GOAL:
            fate = "close"
        elif stalls(C):
            fate = "stalled"
        else:
            fate = "noisy"
        return Caption(
            f"{DECAY_FATES[fate]}\nOver the last {LATE} steps the excess loss averages "
            f"{number(late, 2)}%, against {number(late_plain, 2)}% at a constant rate. The rate "
            f"falls from {alpha} to {number(alpha * C / (C + steps), 2)}, with B = {B}."
            + " The run ends outside the panel."
            * (not weights.viewLim.contains(*path[-1])),
            fate=fate,
        )

    constants = [3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 10_000]
    return Explorer(
        figure,
        draw,
        {
            "C": Slider("decay constant C", constants, 30, show="{:,}"),
            "average": Choice("weights", {"latest": False, "averaged": True}),
            "seed": Sample("New order"),
        },
        presets={
            "Fast decay": dict(C=5, average=False),
            "Slow decay": dict(C=10_000, average=False),
            "Averaged": dict(C=10_000, average=True),
        },
        alt="With a constant learning rate the weights scatter widely. With a decaying one they "
        "stay very near the minimum, and the loss keeps falling.",
    )


def race() -> Explorer:
    """SGD against full-batch descent, when both may read the same number of rows."""
    task, epochs, alpha, C = LineFit.of(), 60, 0.2, 30
    X, y, n = task.X, task.y, len(task.y)
    full = maths.gradient_descent(X, y, maths.best_step(X), epochs, stop=None).path
    figure, (weights, curve) = panels(2, height=4, width_ratios=[1.1, 1])
    loss_map(weights, X, y, around=[*full, (36, -12)], pad=0.06)
    weights.set_title("Two paths, for the same work")
    excess_axes(curve, 0.0001)
    curve.axhline(GOAL, **GUIDE)
    curve.set(xlim=(0, epochs + 2), xlabel=f"work, in epochs of {n} rows", title="The excess loss")
    curve.plot(excess(task, full), **FULL.but(marker="", alpha=0.3))
    legend(figure, {"SGD": TRAIL.but(lw=1.6), "full-batch descent": FULL, "minimum": BEST})

    @lru_cache(maxsize=8)
    def path_for(B: int, seed: int, length: int) -> Array:
        return maths.sgd(X, y, alpha, length * n // B, B, seed=seed, decay=C).path

    def draw(work: int, B: int, seed: int) -> str:
        path = path_for(B, seed, 10 if work <= 10 else epochs)[: work * n // B + 1]
        ours, theirs = excess(task, path[:: n // B]), excess(task, full[: work + 1])
        weights.plot(*full[: work + 1].T, **FULL)
        weights.plot(*path.T, **TRAIL.but(lw=1.1))
        weights.plot(*path[-1], **HERE.but(ms=8))
        curve.plot(theirs, **FULL.but(markevery=[-1], ms=8))
        curve.plot(ours, **FIT.but(lw=1.6))
        curve.plot(work, ours[-1], **HERE)
        told = [
            f"{number(e, 2)}%" if e > 1e-4 else "below the chart" for e in (ours[-1], theirs[-1])
        ]
        leader = "SGD" if ours[-1] < theirs[-1] else "full-batch descent"
        return Caption(
            f"After {work * n:,} rows each, {leader} is ahead.\n"
            f"SGD has taken {len(path) - 1:,} steps, and its excess loss is {told[0]}. "
            f"Full-batch descent has taken {work}, and its excess loss is {told[1]}. "
            f"SGD's schedule has α₀ = {alpha} and C = {C}.",
            sgd_leads=ours[-1] < theirs[-1],
            steps=len(path) - 1,
            excess=ours[-1],
        )

    return Explorer(
        figure,
        draw,
        {
            "work": Slider("epochs", range(1, epochs + 1), 4, play=True),
            "B": Choice("batch size B", {"8": 8, "28": 28, "98": 98}),
            "seed": Sample("New order"),
        },
        presets={"One epoch": dict(work=1), "Long run": dict(work=epochs)},
        handles=[Handle(curve, x="work")],
        alt="After four epochs SGD is near the minimum, while full-batch descent has "
        "taken four zigzag steps and is still far away.",
    )
