"""The gradient of one example, and of a mini-batch."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from course_utils import maths
from course_utils.arrays import Array, Rows
from course_utils.explore.contours import LineFit, loss_map
from course_utils.explore.marks import arrow, strokes
from course_utils.explore.own import Unusable, call_own
from course_utils.explore.style import (
    BEST,
    BLUE,
    FIT,
    HERE,
    INK,
    PATH,
    RED,
    RIVAL,
    TRAIN,
    TRUTH,
    Style,
    legend,
    number,
    panels,
)
from course_utils.live import Caption, Explorer, Handle, Sample, Slider

CHOSEN = TRAIN.but(ms=11, mec=INK, mew=2, zorder=5)
BATCH_SIZES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 392]
DOTS = PATH.but(ls="none", ms=5)
FAN = 60  # batches in one picture
NOISE_RANGE = (0.3, 200)


def one_car_steps() -> Explorer:
    """Descent in which every step sees a single car."""
    task, alpha, steps = LineFit.of(), 0.1, 80
    X, y = task.X, task.y
    figure, (data, weights) = panels(2, height=4)
    task.draw_data(data)
    data.set_title("The line moves towards one car")
    loss_map(weights, X, y, around=[(0, 0), (20, 12), (36, -14)], pad=0.08)
    weights.set_title("The path of the weights")
    before, exact = FIT.but(lw=1.2, alpha=0.5), Style(color=BLUE, lw=1.6, ls=":")
    key = {"this car": CHOSEN, "line before": before, "line after": FIT}
    legend(figure, key | {"weights that fit this car": exact, "minimum": BEST})

    def draw(t: int, seed: int) -> str:
        run = maths.sgd(X, y, alpha, t, seed=seed)
        stream = maths.batches(len(y), 1, seed)  # the same cars in the same order as the run
        (car,) = [next(stream) for _ in range(t)][-1]
        old, new = run.path[-2:]
        data.plot(task.data.x[car], y[car], **CHOSEN)
        task.draw_line(data, old, **before)
        task.draw_line(data, new, **FIT)
        weights.axline((y[car], 0), (y[car] - X[car, 1], 1), **exact)
        weights.plot(*run.path.T, **PATH.but(lw=0.9, ms=3, alpha=0.45))
        weights.plot(*run.path[-2:].T, **FIT)
        weights.plot(*new, **HERE.but(ms=8))
        was, now = run.losses[-2:]
        residuals = y[car] - run.path[-2:] @ X[car]
        return Caption(
            f"Step {t} {'raised' if now > was else 'lowered'} J, from {was:.1f} to {now:.1f}.\n"
            f"This car's residual was {number(residuals[0], 2)} mpg, and is now "
            f"{number(residuals[1], 2)}. "
            f"Steps that raised J so far: {np.sum(np.diff(run.losses) > 0)} of {t}. "
            f"The minimum of J is {task.lowest:.1f}.",
            raised=now > was,
        )

    return Explorer(
        figure,
        draw,
        {"t": Slider("step t", range(1, steps + 1), 12, play=True), "seed": Sample("New order")},
        presets={"First car": dict(t=1), "Last car": dict(t=steps)},
        alt="One car is marked, and the line has moved towards it, away from most of the others. "
        "On the contours of the loss, a jagged path heads roughly for the minimum.",
    )


def _noise(slopes: Array, full: Array) -> Array:
    """The root-mean-square distance from the full gradient, over the first axis of `slopes`."""
    return np.sqrt(np.mean(np.sum((slopes - full) ** 2, axis=-1), axis=0)).round(6)


@lru_cache(maxsize=8)
def _orders(n: int, seed: int) -> Rows:
    """A shuffle in each row. Its first B entries are a batch."""
    rng = np.random.default_rng(seed)
    return np.array([rng.permutation(n) for _ in range(FAN)])


def gradient_fan(gradient: Callable[..., Any] | None = None) -> Explorer:
    """The steps that many mini-batches would take, around the full-batch step.

    Your `gradient(X, y, w, rows)` can drive the picture.
    """
    task, alpha = LineFit.of(), 0.2
    X, y, n = task.X, task.y, len(task.y)
    sizes = np.array(BATCH_SIZES[:-1])  # the last has no noise, and so no place on a log scale
    figure, (weights, curve) = panels(2, height=4.1, width_ratios=[1.35, 1])
    loss_map(weights, X, y, around=[(14, -14), (38, 7)], pad=0.04)
    weights.set_title(f"The steps of {FAN} mini-batches")
    curve.set(xscale="log", yscale="log", xlim=(0.8, 500), ylim=NOISE_RANGE)
    curve.set(xlabel="batch size $B$ (log scale)", ylabel="size (log scale)")
    curve.set_title("The gradient noise")
    curve.set_xticks([1, 4, 16, 64, 256], ["1", "4", "16", "64", "256"])
    curve.set_yticks([1, 3, 10, 30, 100], ["1", "3", "10", "30", "100"])
    curve.minorticks_off()
    ray = PATH.but(lw=0.6, alpha=0.5)
    mean = RIVAL.but(marker="X", ms=11, mec=INK, mew=0.8, ls="none")
    key = {"your batch steps" if gradient else "batch steps": ray, "their mean": mean}
    legend(figure, key | {"full-batch step": Style(color=INK), "s/√B": TRUTH, "measured": DOTS})

    def own_slopes(own: Callable[..., Any], w: Array, batches: Rows) -> Array:
        slopes = np.array([call_own(own, X, y, w, rows, shape=(2,)) for rows in batches])
        return np.nan_to_num(slopes, nan=1e6).clip(-1e6, 1e6)

    def draw(B: int, w0: float, w1: float, seed: int) -> str:
        w, orders = np.array([w0, w1]), _orders(n, seed)
        singles = 2 * (X @ w - y)[:, None] * X  # one row for each car
        full = singles.mean(axis=0).round(9)
        length, s = np.linalg.norm(full), _noise(singles, full)
        if length:
            arrow(weights, w, w - alpha * full)
        weights.plot(*w, **HERE.but(ms=8, zorder=4))
        curve.plot([1, n], s / np.sqrt([1, n]), **TRUTH)
        if gradient:
            try:
                slopes = own_slopes(gradient, w, orders[:, :B])
            except Unusable as problem:
                curve.axvline(B, color=RED, lw=1)
                return Caption(f"Only the full-batch step is drawn.\n{problem}", problem=problem)
        else:
            sums = singles[orders].cumsum(axis=1)
            curve.plot(sizes, _noise(sums[:, sizes - 1] / sizes[:, None], full), **DOTS)
            slopes = sums[:, B - 1] / B
        tips = w - alpha * slopes
        across, up = np.stack(np.broadcast_arrays(w, tips)).T
        weights.plot(strokes(across), strokes(up), **ray.but(marker=""))
        weights.plot(*tips.T, **ray.but(ls="none", alpha=0.8))
        weights.plot(*tips.mean(axis=0), **mean, zorder=5)
        noise = float(_noise(slopes, full))
        shown = float(np.clip(noise, *NOISE_RANGE))
        curve.plot(B, shown, **HERE, clip_on=False)
        outside = sum(not weights.viewLim.contains(*tip) for tip in tips)
        return Caption(
            f"With B = {B}, the gradient noise has size {number(noise, 2)}.\n"
            f"Independent draws would give s/√B = {number(s / np.sqrt(B), 2)}. The full gradient "
            f"has length {number(length, 2)}. Steps are drawn for α = {alpha}."
            + f" Steps that end outside the panel: {outside}." * (outside > 0)
            + " The measured noise is off its scale." * (shown != noise),
            noise=noise,
            length=length,
            slopes=slopes,
            off_scale=shown != noise,
        )

    best0, best1 = task.best  # the sliders count from here, so that they can reach the minimum
    return Explorer(
        figure,
        draw,
        {
            "B": Slider("batch size B", BATCH_SIZES, 4),
            "w0": Slider("intercept w₀", best0 + np.arange(-17, 6), best0 - 15, show="{:.1f}"),
            "w1": Slider("slope w₁", best1 + np.arange(-5, 15), best1 - 2, show="{:.1f}"),
            "seed": Sample("New batches"),
        },
        presets={
            "One car": dict(B=1),
            "16 cars": dict(B=16),
            "Every car": dict(B=n),
            "At the minimum": dict(B=4, w0=best0, w1=best1),
        },
        handles=[Handle(curve, x="B"), Handle(weights, "w0", "w1")],
        alt="The steps of many random mini-batches spread around the full-batch step, and their "
        "mean lies at its tip. Beside them, the gradient noise falls as one over the square root "
        "of the batch size.",
    )
