"""The direction of a step, and what one step does."""

import numpy as np

from course_utils import maths
from course_utils.explore.contours import CONTOUR, OWN_CONTOUR, LineFit, draw_rings, loss_map
from course_utils.explore.marks import arrow
from course_utils.explore.style import (
    BEST,
    FIT,
    HERE,
    INK,
    PATH,
    RED,
    TRUTH,
    Style,
    legend,
    number,
    panels,
)
from course_utils.live import Caption, Explorer, Handle, Slider


def downhill() -> Explorer:
    """The direction of steepest descent at any point of the cars' loss."""
    task = LineFit.of()
    figure, (weights, data) = panels(2, height=4)
    loss_map(weights, task.X, task.y, around=[(0, -22), (50, 12)], pad=0.1)
    weights.set_title("Contours of the loss")
    task.draw_data(data)
    data.set_title("The line at that point")
    beeline = Style(color=INK, lw=0.8)
    key = {"your weights": HERE, "their contour": OWN_CONTOUR, "way to the minimum": beeline}
    legend(figure, key | {"minimum": BEST, "your line": FIT})

    def draw(w0: float, w1: float) -> str:
        w = np.array([w0, w1])
        slope, to_best = maths.gradient(task.X, task.y, w), task.best - w
        down = -slope / np.linalg.norm(slope)
        J = float(maths.loss(task.X, task.y, w))
        draw_rings(weights, task.X, task.best, [J - task.lowest], **OWN_CONTOUR)
        weights.plot(*np.array([w, task.best]).T, **beeline)
        arrow(weights, w, w + 8 * down)
        weights.plot(*w, **HERE)
        task.draw_line(data, w, **FIT)
        miss = np.degrees(np.arccos(min(1, down @ to_best / np.linalg.norm(to_best))))
        return Caption(
            f"The direction of steepest descent misses the minimum by {miss:.0f}°.\n"
            f"Here J = {number(J)} and the gradient is "
            f"({number(slope[0])}, {number(slope[1])}). The arrow shows the direction of −∇J.",
            miss=miss,
        )

    return Explorer(
        figure,
        draw,
        {"w0": Slider("intercept w₀", range(51), 8), "w1": Slider("slope w₁", range(-20, 11), -4)},
        handles=[Handle(weights, x="w0", y="w1")],
        presets={
            "Line too low": dict(w0=14, w1=-15),
            "Line too high": dict(w0=49, w1=-8),
            "On the long axis": dict(w0=11, w1=7),
        },
        alt="Elliptical contours of the loss, with an arrow that crosses them at a right angle "
        "and misses the lowest point. Beside them, the cars and the line for those weights.",
    )


def descent_steps() -> Explorer:
    """One run of gradient descent, a step at a time, from any start."""
    task, alpha = LineFit.of(), 0.15
    figure, (weights, data) = panels(2, height=4)
    loss_map(weights, task.X, task.y, around=[(0, -28), (58, 12)], pad=0.08)
    weights.set_title("The path of the weights")
    task.draw_data(data)
    task.draw_line(data, task.best, **TRUTH)
    data.set_title("The lines for those weights")
    earlier = Style(color=RED, lw=1, alpha=0.3)
    key = {"steps so far": PATH, "current line": FIT, "earlier lines": earlier}
    legend(figure, key | {"least-squares line": TRUTH})

    def draw(t: int, w0: float, w1: float) -> str:
        path = maths.gradient_descent(*task.small, alpha, t, start=(w0, w1), stop=None).path
        w, slope = path[-1], maths.gradient(task.X, task.y, path[-1])
        weights.plot(*path.T, **PATH)
        weights.plot(*w, **HERE)
        task.draw_line(data, path[-7:], **earlier)
        task.draw_line(data, w, **FIT)
        return (
            f"Step {t}: J = {maths.loss(task.X, task.y, w):.1f}, and the lowest possible is "
            f"{task.lowest:.1f}.\nThe gradient has length {number(np.linalg.norm(slope), 2)}, "
            f"so with α = {alpha} the next step has length "
            f"{number(alpha * np.linalg.norm(slope), 2)}."
        )

    return Explorer(
        figure,
        draw,
        {
            "t": Slider("step t", range(61), 6, play=True),
            "w0": Slider("starting w₀", range(0, 59, 2), 0),
            "w1": Slider("starting w₁", range(-28, 13, 2), 0),
        },
        handles=[Handle(weights, x="w0", y="w1")],
        presets={"Start": dict(t=0), "First step": dict(t=1), "End": dict(t=60)},
        alt="A path of shrinking steps crosses the contours of the loss, then turns towards "
        "the minimum, while the matching line swings towards the least-squares line.",
    )


def overshoot() -> Explorer:
    """Descent on a parabola, where each step multiplies the offset by 1 - 2 alpha mu."""
    figure, (parabola, errors) = panels(2, height=3.9)
    parabola.set(xlim=(-2, 2), ylim=(-0.15, 4), title="Steps on a parabola")
    parabola.set(xlabel="offset $e$", ylabel=r"loss above its minimum, $\mu e^2$")
    errors.axhline(0, **TRUTH)
    errors.set(xlim=(-0.3, 10.3), ylim=(-2, 2), title="The offset, step by step")
    errors.set(xlabel="step $t$", ylabel="offset $e$")
    for axes in parabola, errors:
        axes.locator_params(nbins=6, integer=True)
    first = HERE.but(mfc="white", mec=RED, mew=2)
    legend(figure, {"the loss": CONTOUR.but(lw=2), "start": first, "ten steps": PATH.but(ms=6)})
    grid = np.linspace(-2, 2, 81)

    def draw(alpha: float, mu: float) -> str:
        X = np.sqrt([[mu]])  # one example and one weight, for which J = mu * w**2
        e = maths.gradient_descent(X, [0], alpha, 10, start=[1], stop=None).path[:, 0]
        parabola.plot(grid, mu * grid**2, **CONTOUR.but(lw=2))
        parabola.plot(e, mu * e**2, **PATH.but(ms=6))
        errors.plot(e, **PATH.but(ms=6))
        parabola.plot(1, mu, **first)
        errors.plot(0, 1, **first)
        factor = round(e[1], 6)
        fates = {
            factor > 0: "It shrinks, and keeps its sign.",
            factor == 0: "One step lands on the minimum.",
            -1 < factor < 0: "It shrinks, and changes sign every step.",
            factor == -1: "It oscillates between two points for ever.",
            factor < -1: "It changes sign and grows: the run diverges, off the panels.",
        }
        return Caption(
            f"Each step multiplies the offset by 1 − 2αμ = {number(factor)}.\n"
            f"{fates[True]} For this parabola the limit is α = 1/μ = {number(1 / mu)}.",
            factor=factor,
        )

    return Explorer(
        figure,
        draw,
        {
            "alpha": Slider("learning rate α", np.arange(1, 25) / 20, 0.85, show="{:.2f}"),
            "mu": Slider("coefficient μ", np.arange(1, 11) / 4, 1, show="{:.2f}"),
        },
        handles=[Handle(errors, x=1, y=lambda alpha, mu: 1 - 2 * alpha * mu, moves="alpha")],
        presets={
            "Slow": dict(alpha=0.1, mu=1),
            "One step": dict(alpha=0.5, mu=1),
            "At the limit": dict(alpha=1, mu=1),
            "Diverges": dict(alpha=1.05, mu=1),
        },
        alt="Steps hop from side to side down a parabola. Beside it, the offset changes sign and "
        "shrinks by the same factor at every step.",
    )
