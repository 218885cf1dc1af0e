"""A whole run of descent at each learning rate."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from course_utils import maths
from course_utils.arrays import Array
from course_utils.explore.contours import LineFit, loss_map, round_number
from course_utils.explore.own import Unusable, call_own
from course_utils.explore.style import BEST, FIT, INK, PATH, RED, RIVAL, TRUTH, legend, number
from course_utils.live import Caption, Explorer, Handle, Slider

STEPS = 40
FATES = [  # the fraction of the stability limit at which each begins
    (0, "slow", "Too slow: the steps are stable, but short."),
    (0.4, "good", "A good learning rate: the run converges quickly and smoothly."),
    (0.7, "oscillates", "Oscillating: each step crosses the ellipses, but the loss still falls."),
    (1, "diverges", "Diverging: past the stability limit, the oscillation grows at every step."),
]


def step_size(
    data: Any = None,
    *,
    gradient: Callable[..., Any] | None = None,
    descend: Callable[..., Any] | None = None,
) -> Explorer:
    """Gradient descent at every learning rate, on the cars or on your own data with one input.

    Your `gradient(X, y, w)` or `descend(X, y, w, step_size, steps)` can drive the picture.
    """
    task = LineFit.of(data)
    X, y, limit = task.X, task.y, maths.stable_step(task.X)
    tick = round_number(limit / 80)
    alphas = tick * np.arange(1, round(1.15 * limit / tick))
    figure = Figure(figsize=(9.6, 4.7), layout="constrained")
    layout = figure.subplot_mosaic("ggg;wpc", height_ratios=[1.6, 11], width_ratios=[1.35, 1, 0.9])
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
    halo = RIVAL.but(ls="-", lw=5, alpha=0.6)  # wide, so that it shows under a path that matches
    key = {
        "your descent" if own else "descent": PATH,
        "least-squares weights": BEST,
        "their line and loss": TRUTH,
    }
    legend(figure, key | ({"correct descent": halo} if own else {}))

    def own_path(alpha: float) -> Array:
        if descend:
            return call_own(descend, X, y, task.start, alpha, STEPS, shape=(None, 2))
        slope = partial(call_own, gradient, shape=(2,)) if gradient else None
        run = maths.gradient_descent(
            X, y, alpha, STEPS, start=task.start, stop=None, gradient=slope
        )
        return run.path

    def draw(alpha: float) -> str:
        path = correct_path(alpha)
        _, fate, verdict = [row for row in FATES if alpha >= row[0] * limit][-1]
        same = None
        gauge.plot(alpha, 0.3, "v", color=INK, ms=11, clip_on=False)
        if own:
            weights.plot(*path.T, **halo)
            curve.plot(maths.loss(*task.small, path), **halo.but(lw=7))
            try:
                correct, path = path, own_path(alpha)
            except Unusable as problem:
                return Caption(f"Only the correct descent is drawn.\n{problem}", problem=problem)
            same = path.shape == correct.shape and np.allclose(
                path, correct, atol=1e-6 * first**0.5
            )
            verdict = (
                f"Your path is right. {verdict}" if same else "Your path is not the correct one."
            )
        far = 1e6 * np.sqrt(first)  # off every panel, but safe to square
        path = np.nan_to_num(path - task.best, nan=far).clip(-far, far) + task.best
        losses = np.asarray(maths.loss(*task.small, path))
        weights.plot(*path.T, **PATH)
        task.draw_line(points, path, color=RED, lw=0.7, alpha=0.3)
        task.draw_line(points, path[-1], **FIT)
        curve.plot(losses, **FIT)
        close = np.flatnonzero(losses <= 1.01 * floor)
        arrival = (
            f"The run is within 1% of that from step {close[0]}"
            if close.size
            else "The run is not yet within 1%"
        )
        if not weights.viewLim.contains(*path[-1]):
            arrival = "The run has left the panel"
        if task.lowest < floor:  # 1% of next to nothing is no fair target
            arrival = "A line fits these data all but exactly"
        end = losses[-1] if losses[-1] > 1e-20 * first else task.lowest
        return Caption(
            f"{verdict}\nAfter {len(path) - 1} steps J = {number(end)}; the "
            f"lowest is {number(task.lowest)}. {arrival}. "
            f"The stability limit is α = {number(limit)}." + f" {task.units}" * (data is not None),
            fate=fate,
            matches=same,
            losses=losses,
            close_from=min(close, default=None),
        )

    fractions = {"Slow": 0.05, "Good": 0.51, "Oscillate": 0.965, "Diverge": 1.04}

    return Explorer(
        figure,
        draw,
        {"alpha": Slider("learning rate α", alphas, 0.79 * limit, show="{:.3f}")},
        handles=[Handle(gauge, x="alpha", y=0.3)],
        presets={name: dict(alpha=fraction * limit) for name, fraction in fractions.items()},
        alt="Three views of one run of gradient descent: a path that zigzags down the contours "
        "of the loss, the line it ends on over the data, and the loss falling step by step.",
    )


def _draw_gauge(axes: Axes, limit: float, end: float) -> None:
    """A strip that shows what each learning rate does, with the stability limit marked."""
    edges = [begins * limit for begins, _, _ in FATES] + [end]
    shades = ["#EEF1F4", "#DCE4EB", "#EEF1F4", "#F5D5D6"]
    for (left, right), (_, name, _), shade in zip(pairwise(edges), FATES, shades, strict=True):
        axes.fill_between([left, right], -1, 0, color=shade, lw=0)
        axes.text((left + right) / 2, -0.55, name, ha="center", va="center", size=11)
    axes.vlines(limit, -1, 0, color=RED)
    axes.set(xlim=(0, end), ylim=(-1, 0.6), yticks=[])
    axes.set_xticks([0, limit], ["α = 0", f"limit {number(limit)}"])
    axes.spines[:].set_visible(False)
