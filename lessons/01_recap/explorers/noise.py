"""Explorers for lesson 01: the Gaussian noise model, and why the residuals are squared."""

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
from course_utils.live import Caption, Choice, Explorer, Handle, Sample, Slider

GAUSSIAN = Style(color=GREY, lw=1.3)


def density(residual: ArrayLike, sigma: float) -> Array:
    """The Gaussian density at this distance from the mean."""
    return np.exp(-np.square(residual) / (2 * sigma**2)) / (sigma * np.sqrt(2 * np.pi))


def draw_gaussians(axes: Axes, x: Array, centres: Array, sigma: float, scale: float) -> None:
    """A Gaussian on its side at each x, `scale` wide for each unit of density."""
    gap = sigma * np.linspace(-3.2, 3.2, 33)
    outline = strokes(x[:, None] + scale * density(gap, sigma)), strokes(centres[:, None] + gap)
    axes.fill(*outline, color=GREY, alpha=0.2, lw=0)
    axes.plot(*outline, **GAUSSIAN)


def noise_model() -> Explorer:
    """Data made by a line plus Gaussian noise."""
    figure, (points, histogram) = panels(2, height=3.9, width_ratios=[2, 1])
    ends = np.array([-1.2, 2.7])
    points.plot(ends, LINE.truth(ends), **TRUTH)
    points.set(xlim=(-1.2, 2.7), ylim=(-5.5, 9.5), xlabel="$x$", ylabel="$y$")
    points.set_title("The same noise distribution at every x")
    histogram.set(
        xlim=(-4.5, 4.5), ylim=(0, 1.6), yticks=[0, 0.5, 1, 1.5], title="Histogram of the noise"
    )
    histogram.set(xlabel=r"noise $\varepsilon$", ylabel="density")
    band, stray = Style(color=SKY, alpha=0.25, lw=0), TRAIN.but(mfc="white", mew=1.3)
    key = {"true line": TRUTH, "Gaussian density": GAUSSIAN, "±σ": band.but(lw=10)}
    legend(figure, key | {"points inside": TRAIN, "points outside": stray})
    places = np.array([-1.0, 0, 1, 2])
    true_w = maths.least_squares(maths.design_matrix(ends), LINE.truth(ends))

    def draw(sigma: float, seed: int) -> str:
        sample = LINE.sample(60, sigma, seed, inputs="random")
        noise = sample.y - LINE.truth(sample.x)
        draw_gaussians(points, places, LINE.truth(places), sigma, scale=0.5)
        points.fill_between(ends, LINE.truth(ends) - sigma, LINE.truth(ends) + sigma, **band)
        histogram.axvspan(-sigma, sigma, **band)
        inside = np.abs(noise) < sigma
        points.plot(sample.x[inside], sample.y[inside], **TRAIN)
        points.plot(sample.x[~inside], sample.y[~inside], **stray)
        heights, edges = np.histogram(noise, sigma * np.arange(-15, 16, 2) / 3, density=True)
        histogram.stairs(heights, edges, fill=True, color=BLUE, alpha=0.45)
        grid = sigma * np.linspace(-4, 4, 61)
        histogram.plot(grid, density(grid, sigma), **GAUSSIAN.but(lw=2))
        w = maths.least_squares(maths.design_matrix(sample.x), sample.y)
        return Caption(
            f"{inside.sum()} of the {len(noise)} points lie within σ of the true line.\n"
            f"The true parameter is w* = ({true_w[0]:g}, {true_w[1]:g}). "
            f"From this sample, least squares estimates ŵ = ({w[0]:.2f}, {w[1]:.2f}).",
            inside=inside.sum(),
            sample=sample,
            estimate=w,
        )

    return Explorer(
        figure,
        draw,
        {"sigma": Slider("noise σ", np.arange(8, 29) / 20, 0.7, show="{:.2f}"), "seed": Sample()},
        presets={"Small σ": dict(sigma=0.4), "Large σ": dict(sigma=1.4)},
        handles=[Handle(histogram, x="sigma")],
        alt="Identical Gaussian curves stand along a straight line, and points scatter about it. "
        "A histogram of the noise follows the same Gaussian density.",
    )


def likeliest_slope() -> Explorer:
    """The likelihood and the loss of each slope, with the intercept fixed at its true value."""
    figure = Figure(figsize=(9.6, 4.3), layout="constrained")
    points, top, bottom = figure.subplot_mosaic("pt;pb", width_ratios=[1.3, 1]).values()
    points.set(xlim=(-1.2, 2.7), ylim=(-3.5, 8.5), xlabel="$x$", ylabel="$y$")
    points.set_title("Each bar is one example's density")
    top.set(xlim=(1, 3), ylim=(0, 1.15), xticklabels=[], ylabel="$L$ / max $L$")
    top.set_title("Likelihood: the product of the bars")
    bottom.set(xlim=(1, 3), ylim=(0, 2.2), xlabel="slope $w_1$", ylabel="$J$")
    bottom.set_title("Mean squared error")
    bar = Style(color=BLUE, lw=2.5)
    legend(figure, {"your line": FIT, "Gaussian": GAUSSIAN, "density": bar, "MLE": BEST})

    def draw(w1: float, sigma: float, seed: int) -> str:
        sample = LINE.sample(6, seed=seed)
        x, rise = sample.x, sample.y - 1
        (best,) = maths.least_squares(x, rise)
        slopes = np.append(np.linspace(1, 3, 101), [best, w1])
        log_L = np.log(density(rise - np.outer(slopes, x), sigma)).sum(axis=1)
        J = maths.loss(x, rise, slopes[:, None])
        draw_gaussians(points, x, 1 + w1 * x, sigma, scale=0.45)
        points.plot([-1.2, 2.7], 1 + w1 * np.array([-1.2, 2.7]), **FIT.but(lw=2))
        points.hlines(sample.y, x, x + 0.45 * density(rise - w1 * x, sigma), **bar)
        points.plot(x, sample.y, **TRAIN.but(ms=6))
        for axes, curve in (top, np.exp(log_L - log_L[-2])), (bottom, J):
            axes.axvline(best, **GUIDE)
            axes.plot(slopes[:-2], curve[:-2], color=INK, lw=1.5)
            axes.plot(best, curve[-2], **BEST)
            axes.plot(w1, curve[-1], **HERE, clip_on=bool(curve[-1] > 2.2))
        return Caption(
            f"The likelihood is highest, and J lowest, at the same slope: {best:.2f}.\n"
            f"At your slope log L = {number(log_L[-1])} and J = {number(J[-1])}"
            f"{' (off the panel)' * bool(J[-1] > 2.2)}. "
            f"At the MLE they are {number(log_L[-2])} and {number(J[-2])}.",
            mle=best,
            highest=log_L[-2],
        )

    return Explorer(
        figure,
        draw,
        {
            "w1": Slider("slope w₁", np.arange(20, 61) / 20, 1.6, show="{:.2f}"),
            "sigma": Slider("assumed σ", [0.35, 0.5, 0.7, 1, 1.4], 0.7),
            "seed": Sample(),
        },
        presets={"Too steep": dict(w1=2.8), "Large σ": dict(sigma=1.4)},
        handles=[Handle(points, x=2.4, y=lambda w1: 1 + 2.4 * w1, moves="w1")],
        alt="Six points, each under a Gaussian centred on the line. Beside them, the likelihood "
        "peaks at exactly the slope where the mean squared error is lowest.",
    )


def best_guess() -> Explorer:
    """Among penguins with one flipper length, the mean mass has the lowest squared error."""
    birds = penguins()
    flippers, masses, guesses = birds.x / 10, birds.y / 1000, np.arange(56, 117) / 20
    figure, (points, curve) = panels(2, height=3.8)
    points.plot(flippers, masses, **CLOUD.but(alpha=0.15))
    points.set(xlabel="flipper length (cm)", ylabel="body mass (kg)", title="One flipper length")
    curve.set(xlim=(2.7, 5.9), ylim=(0, 2), title="The error of each prediction")
    curve.set(xlabel="prediction $c$ (kg)", ylabel="mean squared error (kg²)")
    curve.locator_params(nbins=5)
    extra = Style(color=RED, lw=2)
    key = {"the group": TRAIN, "its mean": BEST, "its variance": TRUTH, "your prediction": HERE}
    legend(figure, key | {"(mean − c)²": extra})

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
        variance, excess = group.var(), (group.mean() - guess) ** 2
        return Caption(
            f"Predicting {guess:.2f} kg for these {len(group)} penguins gives a mean squared error "
            f"of {error:.3f}{', off the panel' * (error > 2)}.\nUp to rounding, that is their "
            f"variance, {variance:.3f}, plus {excess:.3f}, the squared distance from their mean "
            f"of {group.mean():.2f} kg.",
            count=len(group),
            error=error,
            variance=variance,
            excess=excess,
        )

    return Explorer(
        figure,
        draw,
        {
            "guess": Slider("prediction c", guesses, 4.5, show="{:.2f}"),
            "flipper": Choice("flipper", {f"{cm:g} cm": cm for cm in (19, 19.5, 21, 21.5)}),
        },
        presets={
            "Near the mean": dict(guess=3.7, flipper=19),
            "Longer flippers": dict(flipper=21.5),
        },
        handles=[Handle(points, x=lambda flipper: flipper, y="guess")],
        alt="Penguins with the same flipper length differ in mass. The mean squared error "
        "of one prediction is a parabola, lowest at their mean, where it equals their variance.",
    )
