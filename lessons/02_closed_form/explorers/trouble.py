"""Explorers for lesson 02: outliers and collinearity, which make the weights unreliable."""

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
    ORANGE,
    RED,
    RIVAL,
    TEST,
    TRAIN,
    TRUTH,
    Style,
    legend,
    number,
    panels,
)
from course_utils.live import Caption, Explorer, Handle, Sample, Slider

NEW_INPUT = np.array([1.0, -1.0])  # its two features are not alike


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

    def target(place: float, lift: float) -> float:
        return float(before[0] + before[1] * place + lift)

    figure, (points, curve) = panels(2, height=4.3, width_ratios=[1.9, 1])
    points.plot(sample.x, sample.y, **TRAIN)
    points.plot(ends[:, 1], ends @ before, **RIVAL)
    points.set(xlim=ends[:, 1], ylim=(-15, 25), xlabel="$x$", ylabel="$y$", title="One outlier")
    curve.plot(places, [leverage(place) for place in places], color=GREY)
    curve.set(xlim=ends[:, 1], ylim=(0, 1), title="Its leverage")
    curve.set(xlabel="the red point's $x$", ylabel="leverage $H_{ii}$", xticks=range(-2, 8, 2))
    move = GUIDE.but(color=RED, lw=1.6)
    legend(
        figure, {"your point": HERE, "its shift": move, "fit with it": FIT, "fit without it": RIVAL}
    )

    def draw(lift: float, place: float) -> str:
        X, height = design(place), target(place, lift)
        w, share = maths.least_squares(X, np.append(sample.y, height)), leverage(place)
        points.plot(ends[:, 1], ends @ w, **FIT)
        points.plot([place, place], [height - lift, height], **move)
        points.plot(place, height, **HERE)
        curve.plot(place, share, **HERE)
        residual = height - X[-1] @ w
        return Caption(
            f"At x = {number(place)} the leverage is {share:.2f}.\nThe slope is {w[1]:.2f} with "
            f"the point, and {before[1]:.2f} without it. The point is shifted by {number(lift)}, "
            f"and its residual is {number(round(residual, 1))}.",
            leverage=share,
            turn=w[1] - before[1],
            residual=residual,
        )

    return Explorer(
        figure,
        draw,
        {
            "lift": Slider("shift in y", np.arange(-16, 17) / 2, -5, show="{:.1f}"),
            "place": Slider("input x", places, 4, show="{:.1f}"),
        },
        presets={
            "In the middle": dict(place=0.5, lift=-8),
            "Far out": dict(place=7, lift=-8),
            "Far out, no shift": dict(place=7, lift=0),
        },
        handles=[Handle(points, x="place", y=target, moves="lift")],
        alt="One point, far to the right of twelve others and below their trend, turns the line "
        "towards itself. Its leverage grows with its distance from the middle of the inputs.",
    )


def collinear_features() -> Explorer:
    """Fits to the same inputs with fresh noise, as two features become copies of each other."""
    n, fits, truth = 30, 20, np.array([1.0, 1.0])
    raw = maths.design_matrix(np.random.default_rng(0).uniform(size=(n, 2)))
    first, other = np.sqrt(n) * np.linalg.qr(raw).Q[:, 1:].T  # mean 0, spread 1, uncorrelated
    figure, (inputs, weights, outputs) = panels(3, height=4, width_ratios=[1, 1.2, 1])
    inputs.set(xlim=(-3, 3), ylim=(-3, 3), xlabel="$x_1$", ylabel="$x_2$", title="The features")
    weights.set(xlim=(-4, 6), ylim=(-4, 6), xlabel="$w_1$", ylabel="$w_2$", title="The weights")
    weights.set_aspect("equal")
    outputs.plot([-5, 5], [-5, 5], **TRUTH.but(lw=1))
    outputs.set(
        xlim=(-5, 5), ylim=(-5, 5), xlabel="true mean $f^*(\\mathbf{x})$", ylabel="prediction"
    )
    outputs.set(title="The predictions", xticks=[-4, 0, 4], yticks=[-4, 0, 4])
    fit, spread = Style(color=RED, marker="o", ms=5, mew=0, ls="none"), Style(color=RED, lw=2)
    key = {f"{fits} fits": fit, "true parameter": BEST, "contours of one fit's J": CONTOUR}
    new_spread = spread.but(color=ORANGE, lw=4)
    ranges = {"range of fitted values": spread, "range at the new input": new_spread}
    legend(figure, key | {"new input": TEST.but(ms=9)} | ranges, columns=3)
    inputs.plot(*NEW_INPUT, **TEST.but(ms=9))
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
        fitted_error = np.sqrt(np.mean((X @ W - means[:, None]) ** 2))
        if correlation == 1:
            return (
                "The data determine only w₁ + w₂, so each fit shown is a minimum-norm solution.\n"
                f"The fitted values are {fitted_error:.2f} from the true means (root mean square). "
                "The data say nothing about the prediction at the new input."
            )
        new = NEW_INPUT @ W
        outputs.vlines(NEW_INPUT @ truth, new.min(), new.max(), **new_spread, zorder=3)
        weight_error = np.sqrt(maths.mse(W[0], truth[0]))
        new_error = np.sqrt(maths.mse(new, NEW_INPUT @ truth))
        outside = fits - int(weights.viewLim.count_contains(W.T))
        return Caption(
            f"Distance from the true value: {weight_error:.2f} for w₁, and {fitted_error:.2f} for "
            f"the fitted values.\nAt the new input it is {new_error:.2f}. Each distance is a root "
            f"mean square over the {fits} fits."
            + f" Fits off the panel: {outside}."
            * (outside > 0),
            weights=W,
            weight_error=weight_error,
            fitted_error=fitted_error,
            new_error=new_error,
        )

    correlations = [0, 0.3, 0.5, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.998, 0.999, 1]
    return Explorer(
        figure,
        draw,
        {"correlation": Slider("correlation", correlations, 0.99), "seed": Sample()},
        presets={
            "Uncorrelated": dict(correlation=0),
            "Nearly collinear": dict(correlation=0.998),
            "Exactly collinear": dict(correlation=1),
        },
        alt="Two features that nearly coincide make the contours long and thin. Twenty fits "
        "scatter along them. Their fitted values agree, but their predictions at a new input, "
        "whose features differ, vary widely.",
    )
