"""Repeats an experiment on hundreds of data sets and draws the outcome."""

from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.path import Path

from .. import maths
from ..arrays import Array
from ..data import WAVE
from .marks import draw_curve, strokes
from .style import INK, PURPLE, RIVAL, SKY, TEST, TRUTH, Style, number

# A learner fits each row of (x, y) with each of its settings, and predicts at the inputs `at`.
Learner = Callable[[Array, Array, Array], Array]  # (x, y, at) -> (settings, data sets, points)

SETS, SHOWN = 500, 20  # data sets in a simulation, and how many of their fits are drawn
CURVE = -np.cos(np.linspace(0, np.pi, 61))  # inputs to draw on, closest where the fits bend most
SPREAD = np.linspace(-1, 1, 321)[1::2]  # inputs to average over: the middles of equal slices

OTHER_FITS = Style(color=SKY, lw=1, alpha=0.6)
MEAN_FIT = RIVAL.but(lw=3, ls="-")
MEASURED = TEST.but(ms=8, mec=INK, mew=0.7)
ARROW = Path([(-1, -6), (-1, 1), (-4, 1), (0, 6), (4, 1), (1, 1), (1, -6)])
TOO_TALL = Style(color=INK, marker=ARROW, ms=11, mew=0, ls="none")
BLOCK = Style(lw=9, solid_capstyle="butt")
PARTS = {
    "noise": BLOCK.but(color="#D5D5D5"),
    "bias²": BLOCK.but(color=PURPLE),
    "variance": BLOCK.but(color=SKY),
}


def data_sets(n: int, noise: float, inputs: str = "even", seed: int = 0) -> tuple[Array, Array]:
    """x and y from the wave, one row a data set. Random inputs are drawn afresh for each row."""
    x, Y = WAVE.samples(SETS, n, noise, seed)
    if inputs == "even":
        return np.tile(x, (SETS, 1)), Y.T
    drawn = np.random.default_rng(seed).uniform(-1, 1, (SETS, n))
    return drawn, WAVE.truth(drawn) + (Y.T - WAVE.truth(x))  # the same noise at other inputs


def average_parts(predictions: Array, truth: Array, sigma: float) -> Array:
    """Noise, bias² and variance, each averaged over the points."""
    _, bias_squared, variance = maths.bias_variance(predictions, truth)
    return np.array([sigma**2, bias_squared.mean(), variance.mean()])


def decompose(fits: Array, split: Callable[..., Any] = average_parts) -> Array:
    """The three parts for each setting, shape (settings, 3), from a learner's fits on SPREAD."""
    return np.array([split(predictions, WAVE.truth(SPREAD), WAVE.noise) for predictions in fits])


def measure_error(learner: Learner, n: int, inputs: str, seed: int) -> Array:
    """The mean test error of each setting, from fresh training sets and test examples.

    It shares no data with `data_sets(seed=seed)`, so it is a real test of their decomposition.
    """
    x_test, y_test = WAVE.samples(SETS, len(SPREAD), seed=seed + 1000, inputs="stratified")
    fits = learner(*data_sets(n, WAVE.noise, inputs, seed + 2000), x_test)
    return np.array([np.mean((predictions - y_test.T) ** 2) for predictions in fits])


def wave_axes(axes: Axes, title: str) -> None:
    axes.set(xlim=(-1.04, 1.04), ylim=(-2, 2), xlabel="$x$", ylabel="$y$", title=title)
    axes.set(xticks=[-1, 0, 1], yticks=range(-2, 3))


def draw_truth(axes: Axes) -> None:
    axes.plot(CURVE, WAVE.truth(CURVE), **TRUTH, zorder=3)


def draw_bundle(axes: Axes, fits: Array) -> None:
    """Some of the fits on CURVE, the mean of them all, and the true function."""
    draw_curve(axes, CURVE, fits[:SHOWN], **OTHER_FITS)
    draw_curve(axes, CURVE, fits.mean(axis=0, keepdims=True), **MEAN_FIT)
    draw_truth(axes)


def draw_stack(axes: Axes, settings: Array, parts: Array, measured: Array, width: float) -> None:
    """A bar of three parts for each setting, and the error that was measured on its own."""
    ceiling, totals = axes.get_ylim()[1], parts.sum(axis=1)
    parts = parts / np.maximum(totals / ceiling, 1)[:, None]  # a tall bar keeps its proportions
    tops = np.cumsum(parts, axis=1)
    for top, part, style in zip(tops.T, parts.T, PARTS.values(), strict=True):
        ends = np.column_stack([top - part, top])
        axes.plot(np.repeat(settings, 3), strokes(ends), **style.but(lw=width))
    if (tall := settings[totals > ceiling]).size:
        axes.plot(tall, np.full(len(tall), 0.95 * ceiling), **TOO_TALL)
    axes.plot(settings, measured.clip(0, 2 * ceiling), **MEASURED.but(ms=min(8, 0.8 * width)))


def describe(parts: Array, measured: float, ceiling: float) -> str:
    """The sum, in numbers for a caption."""
    noise, bias, variance, total = (figures(value) for value in (*parts, parts.sum()))
    return (
        f"Noise {noise} + bias² {bias} + variance {variance} = {total}. "
        f"Measured on its own, the test error is {figures(measured)}."
        + (" Bars with an arrow are shrunk to fit." if parts.sum() > ceiling else "")
    )


def figures(error: float) -> str:
    return f"{error:.3f}" if abs(error) < 10 else number(error, 2)
