"""Explorers for lesson 02: from one equation an example to the normal equations."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_utils import maths
from course_utils.arrays import Array
from course_utils.explore.contours import LineFit, penguin_axes, penguin_task
from course_utils.explore.marks import draw_points, strokes
from course_utils.explore.space import View, stage
from course_utils.explore.style import (
    BEST,
    BLUE,
    FIT,
    GUIDE,
    HERE,
    INK,
    MOST_POINTS,
    RED,
    RESIDUAL,
    TRAIN,
    Style,
    data_axes,
    legend,
    number,
    panels,
)
from course_utils.live import Caption, Explorer, Handle, Slider

ROWS = [0, 153, 7, 160, 20, 200, 290, 45, 230, 310, 100, 260]  # of the penguins, in order of entry
NEWEST = Style(color=BLUE, marker="o", ms=12, mfc="none", mew=1.5, ls="none")


def one_equation_each() -> Explorer:
    """Each penguin allows one line of points in parameter space. Three such lines rarely meet."""
    everyone = penguin_task(ROWS)
    figure, (points, weights) = panels(2, height=3.9)
    penguin_axes(points, everyone)
    points.set_title("The penguins so far")
    weights.set(xlim=(2, 5.5), ylim=(-0.6, 1.6), xlabel="intercept $w_0$", ylabel="slope $w_1$")
    weights.set_title("One equation for each penguin")
    allowed = Style(color=BLUE, lw=1.2)
    key = {"newest penguin": NEWEST, "OLS line": FIT, "weights that fit one penguin": allowed}
    legend(figure, key | {"OLS weights": BEST})

    def draw(n: int) -> str:
        task, slopes = penguin_task(ROWS[:n]), np.array([-0.6, 1.6])
        x, y = task.data.x, task.y
        intercepts = y[:, None] - np.outer(x, slopes)
        weights.plot(strokes(intercepts), strokes(np.tile(slopes, (n, 1))), **allowed)
        weights.plot(intercepts[-1], slopes, **allowed.but(lw=3))
        points.plot(x, y, **TRAIN, zorder=3)
        points.plot(x[-1], y[-1], **NEWEST)
        if n == 1:
            fan = np.linspace(-0.5, 1.5, 9)
            task.draw_line(points, np.column_stack([y - fan * x, fan]), color=RED, lw=1, alpha=0.5)
            return "One equation, two unknowns: infinitely many solutions.\nAll of them have J = 0."
        points.vlines(x, y, task.X @ task.best, **RESIDUAL)
        task.draw_line(points, task.best, **FIT)
        weights.plot(*task.best, **BEST)
        verdict = "exactly one solution" if n == 2 else "no point lies on every blue line"
        return Caption(
            f"{n} equations, two unknowns: {verdict}.\nThe lowest loss is J = {task.lowest:.3f}, "
            f"at w₀ = {task.best[0]:.2f} and w₁ = {task.best[1]:.2f}.",
            J=task.lowest,
        )

    return Explorer(
        figure,
        draw,
        {"n": Slider("penguins n", range(1, len(ROWS) + 1), 3)},
        presets={"One": dict(n=1), "Two": dict(n=2), "Twelve": dict(n=12)},
        alt="Three penguins that no line passes through. In parameter space each is a "
        "straight line, and the three enclose a triangle instead of meeting in a point.",
    )


def _matrix_frame(axes: Axes, name: str, left: float, columns: int) -> Array:
    """Draw a matrix's brackets and name, and return where its columns go."""
    right = left + 1.9 * columns
    for edge, lip in (left, 0.2), (right, -0.2):
        axes.plot([edge + lip, edge, edge, edge + lip], [1, 1, -1, -1], color=INK, lw=1.3)
    axes.text((left + right) / 2, 1.35, name, ha="center", size=17)
    return left + 1.9 * (np.arange(columns) + 0.5)


def _entry_order(x: Array) -> list[int]:
    """The rows shuffled. The first two have different inputs, so that they fix a line."""
    order = np.random.default_rng(0).permutation(len(x)).tolist()
    order.insert(1, order.pop(int(np.argmax(x[order] != x[order[0]]))))
    return list(order)


def add_points(data: Any = None) -> Explorer:
    """The normal equations in numbers, as the penguins arrive, or your rows with one input."""
    figure, (points, sums) = panels(2, height=3.7 if data is None else 4.1, width_ratios=[1, 1.1])
    everyone: LineFit
    if data is None:
        everyone, kind = penguin_task(), "penguins"
        shuffled = np.random.default_rng(0).permutation(len(everyone.y))
        order = np.array(ROWS + [row for row in shuffled if row not in ROWS])
        penguin_axes(points, everyone)
    else:
        everyone, kind = LineFit.of(data, fewest=3), "examples"
        order = np.array(_entry_order(everyone.data.x))
        data_axes(points, everyone.data)
    points.set_title(f"The {kind} so far")
    sums.set(xlim=(-0.2, 9.3), ylim=(-2.6, 3), title="The normal equations")
    sums.set_axis_off()
    frames = [("$A$", 0, 2), (r"$\hat{\mathbf{w}}$", 4.2, 1), (r"$\mathbf{b}$", 7.2, 1)]
    places = np.concatenate([_matrix_frame(sums, *frame) for frame in frames])
    sums.text(6.65, 0, "=", ha="center", va="center", size=17)
    legend(figure, {kind: TRAIN, "newest": NEWEST, "OLS line": FIT})
    digits = 3 + int(np.log10(max(abs(everyone.y.mean()) / everyone.spread / 5, 1)))

    def written(value: float, scale: float) -> str:
        if data is None:
            return f"{value + 1e-9:z.2f}".replace("-", "−")  # ties round alike on every computer
        return number(value if abs(value) > 1e-8 * scale else 0, digits)

    def draw(n: int) -> str:
        x, X, y = everyone.data.x[order[:n]], everyone.X[order[:n]], everyone.y[order[:n]]
        w = maths.least_squares(X, y)
        if data is None:
            points.plot(x, y, **TRAIN.but(ms=5 if n < 50 else 3))
        else:
            draw_points(points, x[-MOST_POINTS:], y[-MOST_POINTS:])
        points.plot(x[-1], y[-1], **NEWEST)
        everyone.draw_line(points, w, **FIT)
        table = np.column_stack([X.T @ X / n, w, X.T @ y / n])
        scales = [1, 1, everyone.spread, everyone.spread]
        texts = {at: written(value, scales[at[1]]) for at, value in np.ndenumerate(table)}
        size = min(15, 96 / max(map(len, texts.values())))  # to fit between the brackets
        for (row, column), text in texts.items():
            look = Style(ha="center", va="center", size=size, color=RED if column == 2 else INK)
            sums.text(float(places[column]), 0.45 - 0.9 * row, text, **look)
        J = everyone.error(y, X @ w)
        if data is None:
            intercept, slope, ending = f"{w[0]:.2f}", f"{w[1]:.2f}", f"{J:.3f}."
        else:
            intercept, slope = (written(weight, everyone.spread) for weight in w)
            ending = f"{number(J)}. {everyone.units}"
        return Caption(
            f"{n:,} {kind} give two normal equations.\nSolving gives the intercept {intercept} and "
            f"the slope {slope}, with J = {ending}",
            J=J,
        )

    total = len(order)
    counts = [*range(2, 21), 25, 30, 40, 50, 75, 100, 150, 200, 500, 1000, 3000, 10_000, 30_000]
    counts = [count for count in counts if count < total] + [total]
    return Explorer(
        figure,
        draw,
        {"n": Slider(f"{kind} n", counts, min(5, total), show="{:,}", play=True)},
        presets={"Two": dict(n=2), f"All {kind}": dict(n=total)},
        alt=f"A few {kind} with their least-squares line, beside the normal equations written "
        "out in numbers: a two-by-two matrix A, times the weights, equals the vector b.",
    )


def right_angle() -> Explorer:
    """Three examples as one point in space, above the column space of X."""
    x, y = np.array([0.0, 1, 2]), np.array([0.0, 4, 2])
    X = maths.design_matrix(x)
    best = maths.least_squares(X, y)
    # Turn space so that the columns of X lie in the floor. No length or angle changes.
    turned = np.linalg.qr(np.column_stack([X, y]), mode="r")
    turned = np.sign(np.diag(turned))[:, None] * np.asarray(turned)
    columns, target = turned[:, :2], turned[:, 2]
    figure, (points, space) = panels(2, height=4, width_ratios=[1, 1.9])
    points.plot(x, y, **TRAIN.but(ms=8))
    points.set(xlim=(-0.3, 2.3), ylim=(-0.5, 6.5), xticks=x, xlabel="$x$", ylabel="$y$")
    points.set_title("Three residuals…")
    stage(space)
    space.set(xlim=(-1.6, 1.6), ylim=(-0.8, 0.75), title="…are one vector")
    gap = RESIDUAL.but(lw=2.5)
    legend(
        figure, {"targets y": TRAIN, "predictions Xw": HERE, "residuals": gap, "projection": BEST}
    )
    floor = np.tensordot(columns, np.meshgrid(*[np.linspace(0, 2, 5)] * 2), axes=1)

    def draw(w1: float, w0: float, turn: int) -> str:
        w = np.array([w0, w1])
        residuals, here, foot = y - X @ w, columns @ w, columns @ best
        points.vlines(x, y, X @ w, **gap)
        points.plot(x, X @ w, **HERE.but(ls="-", ms=9))
        view = View(space, [(1, 6), (-1.1, 3.9), (-1, 2.75)], turn, tilt=25)
        rim = floor[:, ::4, ::4]
        view.band(rim[0], rim[1], rim[2], color="#EAF0F5", lw=0)
        view.wire(floor[0], floor[1], floor[2])
        for column, name, drop in zip(
            columns.T, ["column of ones", "column x"], [-0.16, 0.08], strict=True
        ):
            view.plot(*np.outer(column, [0, 1]), color=INK, lw=2)
            across, up = view.project(*column)
            space.text(float(across - 0.06), float(up + drop), name, ha="right", size=11)
        view.plot(*np.transpose([target, foot, here]), **GUIDE.but(color=INK))
        view.plot(*np.transpose([target, here]), **gap)
        along = columns[:, 0] if np.allclose(w, best) else here - foot
        sideways, upwards = 0.35 * along / np.linalg.norm(along), np.array([0, 0, 0.35])
        corner = foot + np.array([sideways, sideways + upwards, upwards])
        view.plot(*corner.T, color=INK, lw=1.2)  # the mark of a right angle
        for point, style in (foot, BEST), (here, HERE), (target, TRAIN.but(ms=10)):
            view.plot(*point, **style)
        with_ones, with_x = (number(round(dot, 6)) for dot in X.T @ residuals)
        orthogonal = np.allclose(X.T @ residuals, 0)
        return Caption(
            f"The residual vector is {'' if orthogonal else 'not '}orthogonal to the column space. "
            f"Its length is {np.linalg.norm(residuals):.2f}.\nIts dot product with the column of "
            f"ones is {with_ones}, and with the column x it is {with_x}.",
            x=x,
            y=y,
            residuals=residuals,
            orthogonal=orthogonal,
        )

    return Explorer(
        figure,
        draw,
        {
            "w1": Slider("slope w₁", np.arange(21) / 10, 1.6, show="{:.1f}"),
            "w0": Slider("intercept w₀", np.arange(9) / 4, 1.5, show="{:.2f}"),
            "turn": Slider("turn", range(0, 46, 15), 15, show="{}°"),
        },
        presets={"Too low": dict(w1=0.3, w0=0.5), "Least squares": dict(w1=1, w0=1)},
        handles=[
            Handle(points, x=0, y="w0"),
            Handle(points, x=2, y=lambda w0, w1: w0 + 2 * w1, moves="w1"),
        ],
        alt="The three targets are one point above a plane, the column space. The residual "
        "vector joins the plane to it, and is shortest when it is orthogonal to the plane.",
    )
