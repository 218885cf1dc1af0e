"""Explorers for lesson 02: two ways in which the exact answer can be fragile."""

import numpy as np

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import LINE
from course_utils.explore.contours import CONTOUR, draw_rings
from course_utils.explore.marks import strokes
from course_utils.explore.style import (
    BEST,
    FIT,
    GREY,
    GUIDE,
    HERE,
    RED,
    RIVAL,
    TRAIN,
    TRUTH,
    Style,
    legend,
    number,
    panels,
)
from course_utils.live import Explorer, Sample, Slider


def pull_a_point() -> Explorer:
    """How far the least-squares line follows one point, by where that point stands."""
    sample, places = LINE.sample(12), np.arange(-6, 15) / 2
    before = maths.least_squares(maths.design_matrix(sample.x), sample.y)
    ends = maths.design_matrix([-3.5, 7.5])

    def design(place: float) -> Array:
        return maths.design_matrix(np.append(sample.x, place))

    def leverage(place: float) -> float:  # the fit at the last point, when it alone is lifted by 1
        X = design(place)
        return float(X[-1] @ maths.least_squares(X, np.eye(len(X))[-1]))

    figure, (points, curve) = panels(2, height=4.3, width_ratios=[1.9, 1])
    points.plot(sample.x, sample.y, **TRAIN)
    points.plot(ends[:, 1], ends @ before, **RIVAL)
    points.set(xlim=ends[:, 1], ylim=(-15, 25), xlabel="$x$", ylabel="$y$", title="One stray point")
    curve.plot(places, [leverage(place) for place in places], color=GREY)
    curve.set(xlim=ends[:, 1], ylim=(0, 1), title="How much the line follows")
    curve.set(xlabel="the stray point's $x$", ylabel="leverage", xticks=range(-2, 8, 2))
    move = GUIDE.but(color=RED, lw=1.6)
    legend(
        figure, {"stray point": HERE, "its move": move, "fit with it": FIT, "fit without it": RIVAL}
    )

    def draw(lift: float, place: float) -> str:
        X = design(place)
        height = X[-1] @ before + lift
        w, share = maths.least_squares(X, np.append(sample.y, height)), leverage(place)
        points.plot(ends[:, 1], ends @ w, **FIT)
        points.plot([place, place], [height - lift, height], **move)
        points.plot(place, height, **HERE)
        curve.plot(place, share, **HERE)
        return (
            f"At x = {number(place)} the line follows {share:.0%} of the point's move.\nThe slope "
            f"was {before[1]:.2f} and is now {w[1]:.2f}. The point moved by {number(lift)}, and "
            f"ends {abs(height - X[-1] @ w):.1f} from the new line."
        )

    return Explorer(
        figure,
        draw,
        {
            "lift": Slider("move it up by", np.arange(-16, 17) / 2, -8, show="{:.1f}"),
            "place": Slider("place it at x", places, 4, show="{:.1f}"),
        },
        presets={
            "In the middle": dict(place=0.5),
            "Far out": dict(place=7),
            "Far out, in line": dict(place=7, lift=0),
        },
        alt="One point, far to the right of twelve others and below their trend, turns the line "
        "towards itself. Its leverage grows with its distance from the middle of the inputs.",
    )


def collinear_features() -> Explorer:
    """Fits to the same inputs with fresh noise, as two features become copies of each other."""
    n, fits, truth = 30, 20, np.array([1.0, 1.0])
    raw = maths.design_matrix(np.random.default_rng(0).uniform(size=(n, 2)))
    first, other = np.sqrt(n) * np.linalg.qr(raw).Q[:, 1:].T  # mean 0, spread 1, uncorrelated
    figure, (inputs, weights, outputs) = panels(3, height=3.7, width_ratios=[1, 1.2, 1])
    inputs.set(xlim=(-3, 3), ylim=(-3, 3), xlabel="$x_1$", ylabel="$x_2$", title="The features")
    weights.set(xlim=(-4, 6), ylim=(-4, 6), xlabel="$w_1$", ylabel="$w_2$", title="The weights")
    weights.set_aspect("equal")
    outputs.plot([-5, 5], [-5, 5], **TRUTH.but(lw=1))
    outputs.set(xlim=(-5, 5), ylim=(-5, 5), xlabel="true mean of $y$", ylabel="prediction")
    outputs.set(title="The predictions", xticks=[-4, 0, 4], yticks=[-4, 0, 4])
    fit, spread = Style(color=RED, marker="o", ms=5, mew=0, ls="none"), Style(color=RED, lw=2)
    key = {f"{fits} fits": fit, "true weights": BEST, "contours of one fit's J": CONTOUR}
    legend(figure, key | {"range of predictions": spread})
    rises = np.array([0.4, 1.2, 2.4, 4, 6]) ** 2

    def draw(correlation: float, seed: int) -> str:
        X = np.column_stack([first, correlation * first + np.sqrt(1 - correlation**2) * other])
        means = X @ truth
        W = maths.least_squares(
            X, means[:, None] + np.random.default_rng(seed).normal(size=(n, fits))
        )
        inputs.plot(*X.T, **TRAIN)
        if correlation < 1:
            draw_rings(weights, X, W[:, 0], rises)
        else:  # the ellipses have opened into straight lines, along which w1 + w2 is constant
            sums = W[:, 0].sum() + np.append(np.sqrt(rises), -np.sqrt(rises))
            across = np.tile(weights.get_xlim(), (len(sums), 1))
            weights.plot(strokes(across), strokes(sums[:, None] - across), **CONTOUR)
        weights.plot(*W, **fit)
        weights.plot(*truth, **BEST.but(ms=11, zorder=3))
        outputs.vlines(means, (X @ W).min(axis=1), (X @ W).max(axis=1), **spread)
        outside = fits - int(weights.viewLim.count_contains(W.T))
        swing, wobble = np.sqrt([maths.mse(W[0], truth[0]), np.mean((X @ W - means[:, None]) ** 2)])
        if correlation == 1:
            return (
                "The data fix only w₁ + w₂, so each fit shown is the shortest of many.\n"
                f"A prediction is typically off by {wobble:.2f}."
            )
        headline = f"w₁ is typically off by {swing:.2f}, and a prediction by {wobble:.2f}."
        return (
            f"{headline}\nAcross the {fits} fits, w₁ runs from {number(W[0].min(), 2)} to "
            f"{number(W[0].max(), 2)}, and w₁ + w₂ from {number(W.sum(axis=0).min(), 2)} to "
            f"{number(W.sum(axis=0).max(), 2)}."
            + f" Fits off the panel: {outside}."
            * (outside > 0)
        )

    correlations = [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999, 1]
    return Explorer(
        figure,
        draw,
        {"correlation": Slider("correlation", correlations, 0.99), "seed": Sample()},
        presets={
            "Unrelated": dict(correlation=0),
            "Nearly twins": dict(correlation=0.998),
            "Exact twins": dict(correlation=1),
        },
        alt="Two features that nearly coincide make the loss a long valley. Twenty fits scatter "
        "far along it, while their predictions stay close to the truth.",
    )
