"""Why ridge shrinks the weights, and the lasso sets some to zero."""

import numpy as np

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import cars
from course_utils.explore.contours import CONTOUR, draw_rings
from course_utils.explore.style import (
    BEST,
    FIT,
    GREY,
    GUIDE,
    HERE,
    INK,
    SKY,
    TRUTH,
    Style,
    legend,
    number,
    panels,
)
from course_utils.live import Caption, Choice, Explorer, Handle, Slider

SOLVERS = {"Ridge": maths.ridge, "Lasso": maths.lasso}
POWERS = {"Ridge": 2, "Lasso": 1}  # to which each raises the size of a weight
COLUMNS = ["weight", "year", "horsepower", "displacement", "cylinders", "acceleration"]


def penalty_slider(
    low: int, high: int, start: float, per_decade: int, zero: bool = False
) -> Slider:
    """Round values of λ from 10**low to 10**high, about evenly spaced on a log scale."""
    steps = {2: "1 3", 3: "1 2 5", 6: "1 1.5 2 3 5 7"}[per_decade].split()
    values = [float(f"{step}e{power}") for power in range(low, high) for step in steps]
    return Slider("strength λ", [0.0] * zero + values + [10.0**high], start, show="{:g}")


def _standard_cars(columns: list[str]) -> tuple[Array, Array]:
    data = cars(columns)
    return maths.design_matrix(maths.standardize(data.x)), data.y


def disc_and_diamond() -> Explorer:
    """Ridge and lasso for two features of the cars, on the contours of the loss."""
    X, y = _standard_cars(["weight", "year"])
    best = maths.least_squares(X, y)
    tried = np.geomspace(20, 0.01, 60)  # a smaller λ gives a larger region
    reaches = {
        name: [np.linalg.norm(solve(X, y, penalty)[1:], POWERS[name]) for penalty in tried]
        for name, solve in SOLVERS.items()
    }
    angles = np.linspace(0, 2 * np.pi, 73)
    circle = np.array([np.cos(angles), np.sin(angles)])
    figure, frames = panels(2, height=4.4)
    for axes, title in zip(frames, ["Ridge: a disc", "Lasso: a diamond"], strict=True):
        axes.set(xlim=(-10, 4), ylim=(-4.5, 6.5), aspect="equal", title=title)
        axes.set(xlabel="$w_1$, for the car's weight", ylabel="$w_2$, for its year")
        draw_rings(axes, X[:, 1:], best[1:], np.arange(1.5, 15, 1.5) ** 2)
        axes.axhline(0, color=GREY, lw=0.8)
        axes.axvline(0, color=GREY, lw=0.8)
        axes.plot(*best[1:], **BEST)
    allowed, touching = (
        Style(color=SKY, lw=9, alpha=0.5, solid_capstyle="butt"),
        CONTOUR.but(color=INK, lw=1.5),
    )
    key = {"least squares": BEST, "solution": HERE, "its contour of J": touching}
    legend(figure, key | {"weights that meet the constraint": allowed})

    def draw(reach: float) -> str:
        penalties = {name: float(np.interp(reach, reaches[name], tried)) for name in SOLVERS}
        found = [solve(X, y, penalties[name]) for name, solve in SOLVERS.items()]
        for axes, w, norm in zip(frames, found, POWERS.values(), strict=True):
            edge = circle / np.linalg.norm(circle, norm, axis=0) * np.linalg.norm(w[1:], norm)
            axes.fill(*edge, color=SKY, alpha=0.5, lw=0)
            height = maths.loss(X, y, w) - maths.loss(X, y, best)
            draw_rings(axes, X[:, 1:], best[1:], [height])
            axes.lines[-1].set(**touching)
            axes.plot(*w[1:], **HERE)
        ridge, lasso = (
            f"({w[1]:.1f}, {w[2]:.1f}) at λ = {number(penalty, 2)}".replace("-", "−")
            for w, penalty in zip(found, penalties.values(), strict=True)
        )
        where = (
            "an edge, so it keeps both features"
            if found[1][2]
            else "a corner, so it drops the year"
        )
        return Caption(
            f"The lasso's solution is on {where}.\nRidge gives {ridge}. The lasso gives {lasso}.",
            ridge=found[0][1:],
            lasso=found[1][1:],
            penalties=penalties,
        )

    return Explorer(
        figure,
        draw,
        {"reach": Slider("limit c", np.arange(4, 25) / 4, 2.5, show="{:.2f}")},
        presets={"Large c": dict(reach=5), "Small c": dict(reach=1)},
        handles=[Handle(axes, 0, "reach") for axes in frames],
        alt="A contour of the loss touches a disc away from the axes, and touches a diamond at "
        "its corner, where one weight is zero.",
    )


def one_weight() -> Explorer:
    """The penalized loss of one standardized feature, and where its minimum lies."""
    figure, (objective, rule) = panels(2)
    grid = np.linspace(-2, 2, 81)
    objective.set(
        xlim=(-2, 2), ylim=(-0.4, 5), xlabel="weight $w$", ylabel="objective, minus the lowest $J$"
    )
    objective.set_title("The loss plus the penalty")
    objective.axvline(0, color=GREY, lw=0.8)
    rule.plot(grid, grid, **TRUTH)
    rule.set(xlim=(-2.1, 2.1), ylim=(-2, 2), title="Where its minimum is")
    rule.set(xlabel=r"least-squares weight $\hat w$", ylabel="penalized weight")
    for axes in (objective, rule):
        axes.locator_params(nbins=5)
    legend(figure, {"no penalty": TRUTH, "with the penalty": FIT, "its minimum": HERE})
    X = maths.design_matrix([-1, 1])  # the smallest standardized data set

    def draw(plain: float, penalty: float, kind: str) -> str:
        inputs = np.array([-2, -penalty / 2, penalty / 2, 2, plain])  # the corners, then the choice
        outputs = SOLVERS[kind](X, np.outer(X[:, 1], inputs), penalty)[1].round(9)
        w = np.append(grid, outputs[-1])
        heights = (w - plain) ** 2 + penalty * np.abs(w) ** POWERS[kind]
        objective.plot(grid, (grid - plain) ** 2, **TRUTH)
        objective.plot(grid, heights[:-1], **FIT)
        objective.plot(w[-1], heights[-1], **HERE)
        rule.plot(inputs[:-1], outputs[:-1], **FIT)
        rule.plot(plain, w[-1], **HERE)
        verdict = "The minimum has moved towards zero." if w[-1] else "The minimum is exactly zero."
        return Caption(
            f"{verdict}\nLeast squares gives {number(plain)}; "
            f"{kind.lower()} gives {number(w[-1])}.",
            weight=w[-1],
        )

    return Explorer(
        figure,
        draw,
        {
            "plain": Slider("least squares ŵ", np.arange(-18, 19) / 10, 0.6, show="{:.1f}"),
            "penalty": Slider("strength λ", np.arange(1, 7) / 2, 1.5, show="{:.1f}"),
            "kind": Choice("method", {"lasso": "Lasso", "ridge": "Ridge"}),
        },
        presets={"Strong feature": dict(plain=1.5), "Ridge instead": dict(kind="Ridge")},
        handles=[Handle(objective, "plain", 0), Handle(rule, x="plain")],
        alt="A parabola with the L1 penalty added has a corner at zero, and its minimum is at "
        "that corner. Beside it, the lasso's weight is zero over a whole range of inputs.",
    )


def weight_paths() -> Explorer:
    """The weights of six features of the cars, at every penalty."""
    X, y = _standard_cars(COLUMNS)
    slider, fine = penalty_slider(-3, 2, start=2, per_decade=6), np.geomspace(1e-3, 100, 101)
    dashes = ["-", "--", "-.", ":", (0, (6, 1, 1, 1, 1, 1)), (0, (8, 2))]
    styles = [Style(color=f"C{j}", ls=dash) for j, dash in enumerate(dashes)]
    figure, frames = panels(2, height=4.3, sharey=True)
    for axes, (name, solve) in zip(frames, SOLVERS.items(), strict=True):
        paths = np.array([solve(X, y, penalty)[1:] for penalty in fine])
        axes.axhline(0, color=GREY, lw=0.8)
        for path, style in zip(paths.T, styles, strict=True):
            axes.plot(fine, path, **style)
        axes.set(
            xscale="log",
            xlim=(8e-4, 125),
            xlabel="regularization strength $λ$ (log scale)",
            title=name,
        )
        axes.minorticks_off()
    frames[0].set_ylabel("$w_j$ (mpg per standard deviation)")
    names = ["car's weight", *COLUMNS[1:]]
    legend(figure, dict(zip(names, styles, strict=True)))

    def draw(penalty: float) -> str:
        found = [solve(X, y, penalty)[1:] for solve in SOLVERS.values()]
        for axes, w in zip(frames, found, strict=True):
            axes.axvline(penalty, **GUIDE.but(color=INK))
            for value, style in zip(w[w != 0], np.array(styles)[w != 0], strict=True):
                axes.plot(penalty, value, **HERE.but(color=style["color"], ms=8, mew=1))
        kept = [f"{name} {number(w, 2)}" for name, w in zip(names, found[1], strict=True) if w]
        return Caption(
            f"Ridge keeps {np.count_nonzero(found[0])} features, and the lasso keeps {len(kept)}.\n"
            f"The lasso's weights: {', '.join(kept) or 'all zero, so it predicts the mean'}.",
            kept=np.flatnonzero(found[1]).tolist(),
        )

    return Explorer(
        figure,
        draw,
        {"penalty": slider},
        presets={"Small λ": dict(penalty=0.001), "Two features": dict(penalty=5)},
        handles=[Handle(axes, x="penalty") for axes in frames],
        alt="Six weights against the penalty. With ridge they become similar and shrink towards "
        "zero. With the lasso they reach zero one by one, and the car's weight goes last.",
    )
