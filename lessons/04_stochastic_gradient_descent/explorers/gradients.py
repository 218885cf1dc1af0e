"""Explorers for lesson 04: what a step learns from a few examples."""

from collections.abc import Callable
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
from course_utils.live import Choice, Explorer, Sample, Slider

CHOSEN = TRAIN.but(ms=11, mec=INK, mew=2, zorder=5)
BATCH_SIZES = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 392]
DOTS = PATH.but(ls="none", ms=5)
FAN = 60  # batches in one picture


def one_car_steps() -> Explorer:
    """Descent in which every step sees a single car."""
    task, alpha, steps = LineFit.of(), 0.1, 80
    X, y = task.X, task.y
    figure, (data, weights) = panels(2, height=4)
    task.draw_data(data)
    data.set_title("One car pulls the line")
    loss_map(weights, X, y, around=[(0, 0), (20, 12), (36, -14)], pad=0.08)
    weights.set_title("The weights follow")
    before, pleased = FIT.but(lw=1.2, alpha=0.5), Style(color=BLUE, lw=1.6, ls=":")
    key = {"this car": CHOSEN, "line before": before, "line after": FIT}
    legend(figure, key | {"weights that fit this car": pleased, "lowest loss": BEST})

    def draw(t: int, seed: int) -> str:
        run = maths.sgd(X, y, alpha, t, seed=seed)
        stream = maths.batches(len(y), 1, seed)  # the same cars in the same order as the run
        (car,) = [next(stream) for _ in range(t)][-1]
        old, new = run.path[-2:]
        data.plot(task.data.x[car], y[car], **CHOSEN)
        task.draw_line(data, old, **before)
        task.draw_line(data, new, **FIT)
        weights.axline((y[car], 0), (y[car] - X[car, 1], 1), **pleased)
        weights.plot(*run.path.T, **PATH.but(lw=0.9, ms=3, alpha=0.45))
        weights.plot(*run.path[-2:].T, **FIT)
        weights.plot(*new, **HERE.but(ms=8))
        was, now = run.losses[-2:]
        misses = np.abs(run.path[-2:] @ X[car] - y[car])
        return (
            f"Step {t} {'raised' if now > was else 'lowered'} J, from {was:.1f} to {now:.1f}.\n"
            f"The line missed this car by {misses[0]:.1f} mpg, and now by {misses[1]:.1f}. "
            f"Steps that raised J so far: {np.sum(np.diff(run.losses) > 0)} of {t}. "
            f"The lowest J is {task.lowest:.1f}."
        )

    return Explorer(
        figure,
        draw,
        {"t": Slider("step t", range(1, steps + 1), 12, play=True), "seed": Sample("New order")},
        presets={"First car": dict(t=1), "Last car": dict(t=steps)},
        alt="One car is marked, and the line has moved towards it, away from most of the others. "
        "On the map of the loss, a jagged path heads roughly for the minimum.",
    )


def _noise(slopes: Array, true: Array) -> float:
    """The root of the mean squared distance from the rows of `slopes` to the true gradient."""
    return round(float(np.sqrt(np.mean(np.sum((slopes - true) ** 2, axis=1)))), 6)


def gradient_fan(gradient: Callable[..., Any] | None = None) -> Explorer:
    """The steps that many batches propose, around the true one.

    Your `gradient(X, y, w, rows)` can drive the picture.
    """
    task, alpha = LineFit.of(), 0.2
    X, y, n = task.X, task.y, len(task.y)
    places = {"on the hillside": np.array([17.0, -10.0]), "at the star": task.best}
    figure, (weights, curve) = panels(2, height=4.1, width_ratios=[1.35, 1])
    loss_map(weights, X, y, around=[(14, -14), (38, 7)], pad=0.04)
    weights.set_title(f"The steps that {FAN} batches propose")
    curve.set(xscale="log", yscale="log", xlim=(0.8, 500), ylim=(0.3, 80), title="How far off?")
    curve.set(xlabel="batch size $B$ (log scale)", ylabel="gradient noise (log scale)")
    curve.set_xticks([1, 4, 16, 64, 256], ["1", "4", "16", "64", "256"])
    curve.set_yticks([1, 3, 10, 30], ["1", "3", "10", "30"])
    curve.minorticks_off()
    ray, mean = (
        PATH.but(lw=0.6, alpha=0.5),
        RIVAL.but(marker="X", ms=11, mec=INK, mew=0.8, ls="none"),
    )
    key = {"your batch steps" if gradient else "batch steps": ray, "their mean": mean}
    legend(figure, key | {"true step": Style(color=INK), "s/√B": TRUTH, "measured": DOTS})

    singles = {  # one row for each car
        place: np.array([maths.gradient(X[[i]], y[[i]], w) for i in range(n)])
        for place, w in places.items()
    }

    def slopes_of(place: str, batches: Rows) -> Array:
        if gradient:
            w = places[place]
            slopes = np.array([call_own(gradient, X, y, w, rows, shape=(2,)) for rows in batches])
            return np.nan_to_num(slopes, nan=1e6).clip(-1e6, 1e6)
        return singles[place][batches].mean(axis=1)

    def draw(B: int, place: str, seed: int) -> str:
        w, rng = places[place], np.random.default_rng(seed)
        orders = np.array([rng.permutation(n) for _ in range(FAN)])
        true = maths.gradient(X, y, w).round(9)
        length, s = np.linalg.norm(true), _noise(singles[place], true)
        if length:
            arrow(weights, w, w - alpha * true)
        curve.plot([1, n], s / np.sqrt([1, n]), **TRUTH)
        try:
            slopes = slopes_of(place, orders[:, :B])
        except Unusable as problem:
            curve.axvline(B, color=RED, lw=1)
            weights.plot(*w, **HERE)
            return f"Only the true step is drawn.\n{problem}"
        if not gradient:
            sizes = BATCH_SIZES[:-1]  # the last has no noise, and so no place on a log scale
            curve.plot(
                sizes, [_noise(slopes_of(place, orders[:, :k]), true) for k in sizes], **DOTS
            )
        tips = w - alpha * slopes
        across, up = np.stack(np.broadcast_arrays(w, tips)).T
        weights.plot(strokes(across), strokes(up), **ray.but(marker=""))
        weights.plot(*tips.T, **ray.but(ls="none", alpha=0.8))
        weights.plot(*tips.mean(axis=0), **mean, zorder=5)
        noise = _noise(slopes, true)
        curve.plot(B, np.clip(noise, 0.3, 80), **HERE, clip_on=False)
        outside = sum(not weights.viewLim.contains(*tip) for tip in tips)
        return (
            f"A batch of {B} typically misses the true gradient by {number(noise, 2)}.\n"
            f"The true gradient has length {number(length, 2)}. Independent draws would miss it "
            f"by {number(s / np.sqrt(B), 2)}. Steps are drawn for α = {alpha}."
            + f" Steps that end off the map: {outside}." * (outside > 0)
            + " The measured noise is off its scale." * (not 0.3 <= noise <= 80)
        )

    return Explorer(
        figure,
        draw,
        {
            "B": Slider("batch size B", BATCH_SIZES, 4),
            "place": Choice("the weights are", places.keys()),
            "seed": Sample("New batches"),
        },
        presets={
            "One car": dict(B=1),
            "16 cars": dict(B=16),
            "Every car": dict(B=n),
            "At the minimum": dict(place="at the star"),
        },
        alt="A fan of steps, one for each random batch, spreads around the true step, and their "
        "mean lies at its tip. Beside it, the noise falls as one over the root of the batch size.",
    )
