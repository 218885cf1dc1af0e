"""Explorers for lesson 01: the Gaussian noise model, and why the errors are squared."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import LINE, penguins
from course_utils.explore.marks import strokes
from course_utils.explore.style import (
    BEST,
    BLUE,
    CLOUD,
    FIT,
    GREY,
    GUIDE,
    HERE,
    INK,
    RED,
    SKY,
    TRAIN,
    TRUTH,
    Style,
    legend,
    number,
    panels,
)
from course_utils.live import Choice, Explorer, Sample, Slider

BELL = Style(color=GREY, lw=1.3)


def density(miss: ArrayLike, sigma: float) -> Array:
    """The height of a Gaussian bell at this distance from its centre."""
    return np.exp(-np.square(miss) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


def draw_bells(axes: Axes, x: Array, centres: Array, sigma: float, scale: float) -> None:
    """A bell on its side at each x, `scale` wide for each unit of density."""
    miss = sigma * np.linspace(-3.2, 3.2, 33)
    outline = strokes(x[:, None] + scale * density(miss, sigma)), strokes(centres[:, None] + miss)
    axes.fill(*outline, color=GREY, alpha=0.2, lw=0)
    axes.plot(*outline, **BELL)


def noise_model() -> Explorer:
    """Data made by a line plus Gaussian noise."""
    figure, (points, misses) = panels(2, height=3.9, width_ratios=[2, 1])
    ends = np.array([-1.2, 2.7])
    points.plot(ends, LINE.truth(ends), **TRUTH)
    points.set(xlim=(-1.2, 2.7), ylim=(-5.5, 9.5), xlabel="$x$", ylabel="$y$")
    points.set_title("The same bell at every x")
    misses.set(
        xlim=(-4.5, 4.5), ylim=(0, 1.6), yticks=[0, 0.5, 1, 1.5], title="All the noise together"
    )
    misses.set(xlabel=r"noise $\varepsilon$", ylabel="density")
    band, stray = Style(color=SKY, alpha=0.25, lw=0), TRAIN.but(mfc="white", mew=1.3)
    key = {"true line": TRUTH, "Gaussian density": BELL, "±σ": band.but(lw=10)}
    legend(figure, key | {"points inside": TRAIN, "points outside": stray})
    places = np.array([-1.0, 0, 1, 2])

    def draw(sigma: float, seed: int) -> str:
        sample = LINE.sample(60, sigma, seed, inputs="random")
        noise = sample.y - LINE.truth(sample.x)
        draw_bells(points, places, LINE.truth(places), sigma, scale=0.5)
        points.fill_between(ends, LINE.truth(ends) - sigma, LINE.truth(ends) + sigma, **band)
        misses.axvspan(-sigma, sigma, **band)
        inside = np.abs(noise) < sigma
        points.plot(sample.x[inside], sample.y[inside], **TRAIN)
        points.plot(sample.x[~inside], sample.y[~inside], **stray)
        heights, edges = np.histogram(noise, sigma * np.arange(-15, 16, 2) / 3, density=True)
        misses.stairs(heights, edges, fill=True, color=BLUE, alpha=0.45)
        grid = sigma * np.linspace(-4, 4, 61)
        misses.plot(grid, density(grid, sigma), **BELL.but(lw=2))
        return (
            f"{inside.sum()} of the {len(noise)} points lie within σ of the line, "
            f"and {np.sum(np.abs(noise) < 2 * sigma)} within 2σ.\nIn the long run the shares are "
            f"68% and 95%. This sample's noise has standard deviation "
            f"{noise.std():.2f}, against σ = {sigma:.2f}."
        )

    return Explorer(
        figure,
        draw,
        {"sigma": Slider("noise σ", np.arange(8, 29) / 20, 0.7, show="{:.2f}"), "seed": Sample()},
        presets={"Quiet": dict(sigma=0.4), "Noisy": dict(sigma=1.4)},
        alt="Identical bell curves stand along a straight line, and points scatter about it. "
        "A histogram of their distances from the line follows the same bell.",
    )


def likeliest_slope() -> Explorer:
    """The likelihood and the squared error of each slope, with the intercept held at its truth."""
    figure = Figure(figsize=(9.6, 4.3), layout="constrained")
    points, top, bottom = figure.subplot_mosaic("pt;pb", width_ratios=[1.3, 1]).values()
    points.set(xlim=(-1.2, 2.7), ylim=(-3.5, 8.5), xlabel="$x$", ylabel="$y$")
    points.set_title("Each bar is one point's density")
    top.set(xlim=(1, 3), ylim=(0, 1.15), xticklabels=[], ylabel="$L$ / its peak")
    top.set_title("Likelihood: the product of the bars")
    bottom.set(xlim=(1, 3), ylim=(0, 2.2), xlabel="slope $w_1$", ylabel="$J$")
    bottom.set_title("Mean squared error")
    bar = Style(color=BLUE, lw=2.5)
    legend(figure, {"your line": FIT, "its bells": BELL, "density": bar, "best slope": BEST})

    def draw(w1: float, sigma: float, seed: int) -> str:
        sample = LINE.sample(6, seed=seed)
        x, rise = sample.x, sample.y - 1
        (best,) = maths.least_squares(x, rise)
        slopes = np.append(np.linspace(1, 3, 101), [best, w1])
        log_L = np.log(density(np.outer(slopes, x) - rise, sigma)).sum(axis=1)
        J = maths.loss(x, rise, slopes[:, None])
        draw_bells(points, x, 1 + w1 * x, sigma, scale=0.45)
        points.plot([-1.2, 2.7], 1 + w1 * np.array([-1.2, 2.7]), **FIT.but(lw=2))
        points.hlines(sample.y, x, x + 0.45 * density(w1 * x - rise, sigma), **bar)
        points.plot(x, sample.y, **TRAIN.but(ms=6))
        for axes, curve in (top, np.exp(log_L - log_L[-2])), (bottom, J):
            axes.axvline(best, **GUIDE)
            axes.plot(slopes[:-2], curve[:-2], color=INK, lw=1.5)
            axes.plot(best, curve[-2], **BEST)
            axes.plot(w1, curve[-1], **HERE, clip_on=bool(curve[-1] > 2.2))
        return (
            f"The likelihood is highest, and J lowest, at the same slope: {best:.2f}.\n"
            f"At your slope log L = {number(log_L[-1])} and J = {number(J[-1])}"
            f"{' (off the panel)' * bool(J[-1] > 2.2)}. "
            f"At the star they are {number(log_L[-2])} and {number(J[-2])}."
        )

    return Explorer(
        figure,
        draw,
        {
            "w1": Slider("slope w₁", np.arange(20, 61) / 20, 1.6, show="{:.2f}"),
            "sigma": Slider("assumed σ", [0.35, 0.5, 0.7, 1, 1.4], 0.7),
            "seed": Sample(),
        },
        presets={"Far too steep": dict(w1=2.8), "Wide bells": dict(sigma=1.4)},
        alt="Six points, each under a bell centred on the line. Beside them, the likelihood "
        "peaks at exactly the slope where the mean squared error is lowest.",
    )


def best_guess() -> Explorer:
    """Among penguins with one flipper length, the mean mass has the lowest squared error."""
    birds = penguins()
    flippers, masses, guesses = birds.x / 10, birds.y / 1000, np.arange(56, 117) / 20
    figure, (points, curve) = panels(2, height=3.8)
    points.plot(flippers, masses, **CLOUD.but(alpha=0.15))
    points.set(xlabel="flipper length (cm)", ylabel="body mass (kg)", title="One flipper length")
    curve.set(xlim=(2.7, 5.9), ylim=(0, 2), title="The price of each guess")
    curve.set(xlabel="guess $c$ (kg)", ylabel="mean squared error (kg²)")
    curve.locator_params(nbins=5)
    extra = Style(color=RED, lw=2)
    key = {"the group": TRAIN, "its mean": BEST, "its variance": TRUTH, "your guess": HERE}
    legend(figure, key | {"cost of missing the mean": extra})

    def draw(guess: float, flipper: float) -> str:
        group = masses[flippers == flipper]
        error = maths.mse(group, guess)
        points.plot(np.full(len(group), flipper), group, **TRAIN)
        curve.axhline(group.var(), **TRUTH)
        curve.plot(guesses, maths.loss(np.ones(len(group)), group, guesses[:, None]), color=GREY)
        points.plot(flipper, group.mean(), **BEST)
        curve.plot(group.mean(), group.var(), **BEST)
        points.plot(flipper, guess, **HERE)
        curve.vlines(guess, group.var(), error, **extra)
        curve.plot(guess, error, **HERE)
        return (
            f"Guessing {guess:.2f} kg for these {len(group)} penguins costs {error:.3f}"
            f"{', off the panel' * (error > 2)}.\nUp to rounding, that is their variance, "
            f"{group.var():.3f}, plus "
            f"{(guess - group.mean()) ** 2:.3f} for missing their mean of {group.mean():.2f} kg."
        )

    return Explorer(
        figure,
        draw,
        {
            "guess": Slider("guess c (kg)", guesses, 4.5, show="{:.2f}"),
            "flipper": Choice("flipper", {f"{cm:g} cm": cm for cm in (19, 19.5, 21, 21.5)}),
        },
        presets={"Near the mean": dict(guess=3.7), "Longer flippers": dict(flipper=21.5)},
        alt="Penguins with the same flipper length differ in mass. The squared error of one "
        "guess for them all is a parabola, lowest at their mean, where it equals their variance.",
    )
