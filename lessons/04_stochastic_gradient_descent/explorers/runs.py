"""Explorers for lesson 04: where whole runs of SGD end, and what they cost."""

from functools import lru_cache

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
from course_utils.live import Choice, Explorer, Sample, Slider

TRAIL = PATH.but(lw=0.8, marker="")
STAR = BEST.but(ms=15, mec="white", mew=0.8, zorder=4)  # drawn again, over the cloud
FULL = RIVAL.but(marker="D", ms=5, mew=0, lw=1.6)


def excess(task: LineFit, w: Array) -> Array:
    """How far J lies above its lowest value, as a percentage of that value."""
    return 100 * (maths.loss(task.X, task.y, w) / task.lowest - 1)


def excess_axes(axes: Axes, floor: float) -> None:
    axes.set(yscale="log", ylim=(floor, 5000), ylabel="excess loss (log scale)")
    ticks = [tick for tick in (0.0001, 0.001, 0.01, 0.1, 1, 10, 100, 1000) if tick >= floor]
    axes.set_yticks(ticks, [f"{tick:g}%" for tick in ticks])
    axes.minorticks_off()


def sgd_paths() -> Explorer:
    """SGD with a constant step, beside full-batch descent with the same step."""
    task, steps = LineFit.of(), 300
    figure, (weights, curve) = panels(2, height=4, width_ratios=[1.2, 1])
    loss_map(weights, task.X, task.y, around=[(0, 0), (20, 11), (38, -14)], pad=0.06)
    weights.set_title("The path")
    excess_axes(curve, 0.01)
    curve.set(xlim=(0, steps), xlabel="step $t$", title="The loss, above its lowest")
    smooth, level = RIVAL.but(zorder=3), FIT.but(color=INK)
    key = {"SGD": TRAIL, "mean of its last 100": level, "full-batch descent": smooth}
    legend(figure, key | {"lowest loss": BEST})

    def draw(B: int, alpha: float, seed: int) -> str:
        path = maths.sgd(task.X, task.y, alpha, steps, B, seed=seed).path
        full = maths.gradient_descent(task.X, task.y, alpha, steps, stop=None).path
        for points, style in [(path, TRAIL), (full, smooth)]:
            weights.plot(*points.T, **style)
            curve.plot(excess(task, points).clip(1e-6), **style)
        weights.plot(*task.best, **STAR)
        late, late_full = (excess(task, points[-100:]).mean() for points in (path, full))
        curve.plot([steps - 100, steps], [late, late], **level)
        if late > 100 and late > 2 * late_full:
            verdict = "Thrown about: single batches fling the weights far from the star."
        elif late < 2 * late_full:
            verdict = "Still on the way: with steps this short, noise is not the problem."
        elif late < 1:
            verdict = "A tight cloud: SGD stays within about 1% of the lowest loss."
        else:
            verdict = "A cloud: SGD reaches the star's neighbourhood, and keeps moving."
        outside = not all(weights.viewLim.contains(*w) for w in path)
        return (
            f"{verdict}\nOver the last 100 steps the excess loss averages "
            f"{number(max(late, 1e-4), 2)}% at α = {alpha:g} and B = {B}."
            + " The path leaves the map."
            * outside
        )

    alphas = [0.01, 0.025, 0.05, 0.1, 0.15, 0.2]
    return Explorer(
        figure,
        draw,
        {
            "B": Slider("batch size B", [1, 2, 4, 7, 8, 14, 28, 49, 56, 98], 4),  # divide 392
            "alpha": Slider("step size α", alphas, 0.1),
            "seed": Sample("New order"),
        },
        presets={
            "Double the batch": dict(B=8),
            "Halve the step": dict(alpha=0.05),
            "Timid": dict(alpha=0.01),
            "Reckless": dict(B=1, alpha=0.2),
        },
        alt="A jagged path follows the smooth path of full-batch descent, then wanders in a cloud "
        "round the minimum. Its loss levels off while the full-batch loss keeps falling.",
    )


def settling() -> Explorer:
    """Two ways out of the cloud: a decaying step, and averaging the path."""
    task, alpha, B, steps, shown = LineFit.of(), 0.15, 4, 600, 200
    figure, (weights, curve) = panels(2, height=4, width_ratios=[1.2, 1])
    loss_map(weights, task.X, task.y, around=task.best + [(-7, -4), (5, 5)], pad=0.02)
    weights.set_title(f"The last {shown} steps, close up")
    excess_axes(curve, 0.001)
    curve.set(xlim=(0, steps), xlabel="step $t$", title="The loss, above its lowest")
    constant = RIVAL.but(lw=0.7, ls="-", alpha=0.7)
    legend(
        figure,
        {"constant step": constant, "decaying step, or its average": FIT, "lowest loss": BEST},
    )

    @lru_cache(maxsize=32)
    def path_for(decay: float | None, seed: int) -> Array:
        return maths.sgd(task.X, task.y, alpha, steps, B, seed=seed, decay=decay).path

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
        late, late_plain = (excess(task, points[-100:]).mean() for points in (path, plain))
        full = maths.gradient_descent(task.X, task.y, alpha, steps, decay=C, stop=None)
        if late < 1:
            verdict = "Settled: the excess loss is below 1%."
        elif excess(task, full.weights) > 1:
            verdict = "Stalled: the steps faded before the weights arrived."
        else:
            verdict = "Still a cloud: the steps have not shrunk enough."
        return (
            f"{verdict}\nOver the last 100 steps the excess loss averages {number(late, 2)}%, "
            f"against {number(late_plain, 2)}% for the constant step. The step falls from "
            f"{alpha} to {number(alpha * C / (C + steps), 2)}, with B = {B}."
            + " The run ends off the map."
            * (not weights.viewLim.contains(*path[-1]))
        )

    patience = [3, 5, 7, 10, 15, 20, 30, 50, 100, 200, 500, 1000, 10_000]
    return Explorer(
        figure,
        draw,
        {
            "C": Slider("patience C", patience, 30, show="{:,}"),
            "average": Choice("weights", {"latest": False, "averaged": True}),
            "seed": Sample("New order"),
        },
        presets={
            "Too hasty": dict(C=5),
            "Too patient": dict(C=10_000),
            "Averaged": dict(C=10_000, average=True),
        },
        alt="With a constant step the weights wander in a wide cloud. With a decaying step they "
        "stay in a small knot on the minimum, and the loss keeps falling.",
    )


def race() -> Explorer:
    """SGD against full-batch descent, when both may read the same number of rows."""
    task, epochs, alpha, C = LineFit.of(), 60, 0.2, 30
    X, y, n = task.X, task.y, len(task.y)
    full = maths.gradient_descent(X, y, maths.best_step(X), epochs, stop=None).path
    figure, (weights, curve) = panels(2, height=4, width_ratios=[1.1, 1])
    loss_map(weights, X, y, around=[*full, (36, -12)], pad=0.06)
    weights.set_title("The same work, spent two ways")
    excess_axes(curve, 0.0001)
    curve.axhline(1, **GUIDE)
    curve.set(xlim=(0, epochs), xlabel=f"work, in epochs of {n} rows", title="Who is ahead?")
    curve.plot(excess(task, full), **FULL.but(marker="", alpha=0.3))
    legend(figure, {"SGD": TRAIL.but(lw=1.6), "full-batch descent": FULL, "lowest loss": BEST})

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
        return (
            f"After {work * n:,} rows each, "
            f"{'SGD' if ours[-1] < theirs[-1] else 'full-batch descent'} is ahead.\n"
            f"SGD has taken {len(path) - 1:,} steps, and its excess loss is {told[0]}. "
            f"Full-batch descent has taken {work}, and its excess loss is {told[1]}."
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
        alt="After four passes over the data SGD is at the minimum, while full-batch descent has "
        "taken four zigzag steps and is still far away.",
    )
