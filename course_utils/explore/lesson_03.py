"""Explorers for lesson 03: the direction and the size of a step."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .. import maths
from ..arrays import Array
from ..live import Choice, Explorer, Slider
from .contours import LineFit, loss_map, round_number
from .lesson_03_tuning import schedule, stopping, stretch
from .own import Unusable, call_own
from .style import (
    BEST,
    FIT,
    GUIDE,
    HERE,
    INK,
    PATH,
    RED,
    RIVAL,
    TRUTH,
    legend,
    number,
    panels,
)

__all__ = ["descent_steps", "downhill", "overshoot", "schedule", "step_size", "stopping", "stretch"]

STEPS = 40
FATES = [  # the fraction of the stability limit at which each begins
    (0, "crawls", "Crawling: the steps are safe, but short."),
    (0.4, "good", "A good step size: into the valley at once, then along it."),
    (0.7, "zigzags", "Zigzagging: each step jumps the valley, but lands a little lower."),
    (1, "diverges", "Diverging: past the stability limit, each jump across the valley is longer."),
]


def arrow(axes: Axes, tail: Array, tip: Array) -> None:
    look = dict(arrowstyle="-|>", color=INK, lw=2, shrinkA=0, shrinkB=0, mutation_scale=18)
    axes.annotate("", tuple(tip), tuple(tail), arrowprops=look, annotation_clip=False, zorder=4)


def downhill() -> Explorer:
    """The direction of steepest descent at any point of the cars' loss."""
    task = LineFit.of()
    figure, (weights, data) = panels(2, height=4)
    loss_map(weights, task.X, task.y, around=[(0, -22), (50, 12)], pad=0.1)
    weights.set_title("Every line is a point")
    task.draw_data(data)
    data.set_title("The line at that point")
    legend(figure, {"your weights": HERE, "your line": FIT, "lowest loss": BEST})

    def draw(w0: float, w1: float) -> str:
        w = np.array([w0, w1])
        slope, to_best = maths.gradient(task.X, task.y, w), task.best - w
        down = -slope / np.linalg.norm(slope)
        weights.plot(*np.array([w, task.best]).T, **GUIDE.but(color=INK))
        arrow(weights, w, w + 8 * down)
        weights.plot(*w, **HERE)
        task.draw_line(data, w, **FIT)
        miss = np.degrees(np.arccos(min(1, down @ to_best / np.linalg.norm(to_best))))
        return (
            f"The steepest way down misses the star by {miss:.0f}°.\n"
            f"Here J = {number(float(maths.loss(task.X, task.y, w)))} and the gradient is "
            f"({number(slope[0])}, {number(slope[1])}). The arrow shows the direction of −∇J."
        )

    return Explorer(
        figure,
        draw,
        {"w0": Slider("intercept w₀", range(51), 8), "w1": Slider("slope w₁", range(-20, 11), -4)},
        presets={
            "Line too low": dict(w0=14, w1=-15),
            "Line too high": dict(w0=49, w1=-8),
            "On the valley floor": dict(w0=11, w1=7),
        },
        alt="Elliptical contours of the loss, with an arrow that crosses them at a right angle "
        "and misses the lowest point. Beside them, the cars and the line for those weights.",
    )


def descent_steps() -> Explorer:
    """One run of gradient descent, a step at a time, from a choice of starts."""
    task, alpha = LineFit.of(), 0.15
    starts = {"zero": (0, 0), "too high": (52, 14), "too steep": (22, -28), "far corner": (58, -26)}
    paths = {
        name: maths.gradient_descent(task.X, task.y, alpha, 60, start=start, stop=None).path
        for name, start in starts.items()
    }
    figure, (weights, data) = panels(2, height=4)
    loss_map(weights, task.X, task.y, around=list(starts.values()), pad=0.08)
    weights.set_title("The weights walk downhill")
    task.draw_data(data)
    task.draw_line(data, task.best, **TRUTH)
    data.set_title("The line follows")
    legend(figure, {"steps so far": PATH, "current line": FIT, "least-squares line": TRUTH})

    def draw(t: int, start: str) -> str:
        path = paths[start][: t + 1]
        w, slope = path[-1], maths.gradient(task.X, task.y, path[-1])
        weights.plot(*path.T, **PATH)
        weights.plot(*w, **HERE)
        task.draw_line(data, path[-7:], color=RED, lw=1, alpha=0.3)
        task.draw_line(data, w, **FIT)
        return (
            f"Step {t}: J = {maths.loss(task.X, task.y, w):.1f}, and the lowest possible is "
            f"{task.lowest:.1f}.\nThe gradient has length {number(np.linalg.norm(slope), 2)}, "
            f"so with α = {alpha} the next step has length "
            f"{number(alpha * np.linalg.norm(slope), 2)}."
        )

    return Explorer(
        figure,
        draw,
        {"t": Slider("step t", range(61), 6, play=True), "start": Choice("start", starts.keys())},
        presets={"Start": dict(t=0), "First step": dict(t=1), "End": dict(t=60)},
        alt="A path of shrinking steps drops into the valley of the loss and follows it towards "
        "the minimum, while the matching line swings towards the least-squares line.",
    )


def step_size(
    data: Any = None,
    *,
    gradient: Callable[..., Any] | None = None,
    descend: Callable[..., Any] | None = None,
) -> Explorer:
    """Gradient descent at every step size, on the cars or on your own data with one input.

    Your `gradient(X, y, w)` or `descend(X, y, w, step_size, steps)` can drive the picture.
    """
    task = LineFit.of(data)
    X, y, limit = task.X, task.y, maths.stable_step(task.X)
    tick = round_number(limit / 80)
    alphas = tick * np.arange(1, round(1.15 * limit / tick))
    figure = Figure(figsize=(9.6, 4.5), layout="constrained")
    layout = figure.subplot_mosaic("ggg;wpc", height_ratios=[1, 11], width_ratios=[1.35, 1, 0.9])
    gauge, weights, points, curve = layout.values()
    _draw_gauge(gauge, limit, alphas[-1] + tick)

    def correct_path(alpha: float) -> Array:
        return maths.gradient_descent(*task.small, alpha, STEPS, start=task.start, stop=None).path

    if data is None:
        loss_map(weights, X, y, around=[task.start, task.best], pad=0.3)
    else:  # the first jump may go any way
        loss_map(weights, X, y, around=[*correct_path(limit)[:2], task.best], pad=0.15)
    weights.set_title("The path")
    task.draw_data(points)
    task.draw_line(points, task.best, **TRUTH)
    points.set_title("The lines it tries")
    first = float(maths.loss(X, y, task.start))
    floor = max(task.lowest, 1e-6 * first)  # a perfect fit has no place on a log axis
    curve.set(yscale="log", xlim=(0, STEPS), ylim=(floor / 1.5, first * 8), title="The loss")
    curve.set(xlabel="step $t$", ylabel="$J$ (log scale)")
    curve.axhline(task.lowest, **TRUTH)
    own = gradient or descend
    key = {"your descent" if own else "descent": PATH, "least squares": TRUTH, "its weights": BEST}
    legend(figure, key | ({"correct descent": RIVAL} if own else {}))

    def own_path(alpha: float) -> Array:
        if descend:
            return call_own(descend, X, y, task.start, alpha, STEPS, shape=(None, 2))
        slope = lambda *args: call_own(own, *args, shape=(2,))  # type: ignore[arg-type]  # noqa: E731
        run = maths.gradient_descent(
            X, y, alpha, STEPS, start=task.start, stop=None, gradient=slope
        )
        return run.path

    def draw(alpha: float) -> str:
        path = correct_path(alpha)
        verdict = [words for begins, _, words in FATES if alpha >= begins * limit][-1]
        gauge.plot(alpha, 0, "v", color=INK, ms=11, clip_on=False)
        if own:
            weights.plot(*path.T, **RIVAL)
            curve.plot(maths.loss(*task.small, path), **RIVAL)
            try:
                correct, path = path, own_path(alpha)
            except Unusable as problem:
                return f"Only the correct descent is drawn.\n{problem}"
            if path.shape != correct.shape or not np.allclose(
                path, correct, atol=1e-6 * first**0.5
            ):
                verdict = "Your path is not the correct one."
        far = 1e6 * np.sqrt(first)  # off every panel, but safe to square
        path = np.nan_to_num(path - task.best, nan=far).clip(-far, far) + task.best
        losses = np.asarray(maths.loss(*task.small, path))
        weights.plot(*path.T, **PATH)
        task.draw_line(points, path, color=RED, lw=0.7, alpha=0.3)
        task.draw_line(points, path[-1], **FIT)
        curve.plot(losses, **FIT)
        close = np.flatnonzero(losses <= 1.01 * floor)
        arrival = f"within 1% of it from step {close[0]}" if close.size else "not yet within 1%"
        if task.lowest < floor:  # 1% of next to nothing is no fair target
            arrival = "a line fits these data all but exactly"
        shift = f" − {task.origin:.12g}" if task.origin else ""
        units = f" The input is x{shift}, in units of {task.unit:g}."
        end = losses[-1] if losses[-1] > 1e-20 * first else task.lowest
        return (
            f"{verdict}\nAfter {len(path) - 1} steps J = {number(end)}; the "
            f"lowest is {number(task.lowest)}: {arrival}. "
            f"The stability limit is α = {number(limit)}."
            + (units.replace("− -", "+ ") if data is not None else "")
        )

    fractions = {"Crawl": 0.05, "Good": 0.51, "Zigzag": 0.965, "Diverge": 1.04}

    return Explorer(
        figure,
        draw,
        {"alpha": Slider("step size α", alphas, 0.79 * limit, show="{:.3f}")},
        presets={name: dict(alpha=fraction * limit) for name, fraction in fractions.items()},
        alt="Three views of one run of gradient descent: a path that zigzags down the contours "
        "of the loss, the line it ends on over the data, and the loss falling step by step.",
    )


def _draw_gauge(axes: Axes, limit: float, end: float) -> None:
    """A strip that shows what each step size does, with the stability limit marked."""
    edges = [begins * limit for begins, _, _ in FATES] + [end]
    shades = ["#EEF1F4", "#DCE4EB", "#EEF1F4", "#F5D5D6"]
    for (left, right), (_, name, _), shade in zip(pairwise(edges), FATES, shades, strict=True):
        axes.axvspan(left, right, color=shade, lw=0)
        axes.text((left + right) / 2, -0.55, name, ha="center", va="center", size=11)
    axes.axvline(limit, color=RED)
    axes.set(xlim=(0, end), ylim=(-1, 0), yticks=[])
    axes.set_xticks([0, limit], ["α = 0", f"limit {number(limit)}"])
    axes.spines[:].set_visible(False)


def overshoot() -> Explorer:
    """Descent on a parabola, where each step multiplies the error by 1 - 2 alpha mu."""
    figure, (bowl, errors) = panels(2)
    bowl.set(xlim=(-2, 2), ylim=(-0.15, 4), title="Hopping on a parabola")
    bowl.set(xlabel="error $e$", ylabel=r"$\mu e^2$")
    errors.axhline(0, **TRUTH)
    errors.set(xlim=(-0.3, 10.3), ylim=(-2, 2), title="The error, step by step")
    errors.set(xlabel="step $t$", ylabel="error $e$")
    grid = np.linspace(-2, 2, 81)

    def draw(alpha: float, mu: float) -> str:
        X = np.sqrt([[mu]])  # one example and one weight, for which J = mu * w**2
        e = maths.gradient_descent(X, [0], alpha, 10, start=[1], stop=None).path[:, 0]
        bowl.plot(grid, mu * grid**2, color="#8FA3B3")
        bowl.plot(e, mu * e**2, **PATH.but(ms=6))
        errors.plot(e, **PATH.but(ms=6))
        factor = round(e[1], 6)
        fates = {
            factor > 0: "It shrinks, and keeps its sign.",
            factor == 0: "One step lands on the minimum.",
            -1 < factor < 0: "It shrinks, and changes sign every step.",
            factor == -1: "It bounces between two points for ever.",
            factor < -1: "It changes sign and grows: the run diverges.",
        }
        return (
            f"Each step multiplies the error by 1 − 2αμ = {number(factor)}.\n"
            f"{fates[True]} For this parabola the limit is α = 1/μ = {number(1 / mu)}."
        )

    return Explorer(
        figure,
        draw,
        {
            "alpha": Slider("step size α", np.arange(1, 25) / 20, 0.85, show="{:.2f}"),
            "mu": Slider("curvature μ", np.arange(1, 11) / 4, 1, show="{:.2f}"),
        },
        presets={
            "Creep": dict(alpha=0.1),
            "Bull's-eye": dict(alpha=0.5),
            "Stuck": dict(alpha=1),
            "Escape": dict(alpha=1.05),
        },
        alt="Steps hop from side to side down a parabola. Beside it, the error changes sign and "
        "shrinks by the same factor at every step.",
    )
