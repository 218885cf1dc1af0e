"""One line, parallel lines, or a line of its own for each level of a category."""

from typing import Any

import numpy as np
from matplotlib.ticker import MaxNLocator

from course_utils.explore.style import (
    FIT,
    GUIDE,
    INK,
    MOST_POINTS,
    data_axes,
    legend,
    limits,
    number,
    panels,
)
from course_utils.explore.ticks import readable_ticks
from course_utils.live import Caption, Choice, Explorer, Handle, Slider

from .common import LEVELS, cloud, training_abalone
from .grouped import MODELS, Grouped

ONE, PARALLEL, OWN = MODELS
HEADLINES = {
    ONE: "One line: the model ignores the category.",
    PARALLEL: "Parallel lines: each difference is the same at every x.",
    OWN: "With an interaction, each level has its own slope.",
}


def group_lines(
    data: Any = None, x: str | None = None, y: str | None = None, group: str | None = None
) -> Explorer:
    """A line for each level of a category, on the abalone or on your own data.

    `data` is a DataFrame, whose columns `x`, `y` and `group` may name, or a Dataset, whose first
    numerical input and first category are used. At most the six commonest levels are fitted.
    """
    usual = data is None and x is None and y is None
    if data is None:
        data = training_abalone().replace({"sex": {"F": "female", "I": "infant", "M": "male"}})
    if usual:
        x = "shell weight (g)"
        data = data.rename(columns={"shell_weight": x})
    task = Grouped.of(data, x, y, group)
    points, names = task.points, task.names
    fits = {model: task.fit(model) for model in MODELS}
    spans = [limits(points.x[task.level == j], pad=0) for j in range(len(names))]
    shown = np.random.default_rng(0).permutation(len(points))[:MOST_POINTS]
    view = points.take(shown) if usual else points  # a few huge abalone would crowd the rest
    ends = np.array(limits(view.x, pad=0))
    tiny = 1e-9 * np.abs(points.y).max()  # a smaller difference is only rounding

    figure, (lines, gaps) = panels(2, height=4.3, width_ratios=[1.3, 1])
    for axes in (lines, gaps):
        data_axes(axes, view)
    for j in range(len(names)):
        rows = shown[task.level[shown] == j]
        lines.plot(
            points.x[rows], points.y[rows], **cloud(j).but(alpha=0.3 if len(shown) > 300 else 0.6)
        )
    bottom, top = lines.get_ylim()
    lines.set_ylim(bottom - 0.15 * (top - bottom), top)  # room for the handle
    widest = max(np.ptp(fit.at(ends), axis=0).max() for fit in fits.values())
    reach = 1.1 * min(widest, np.ptp(points.y)) if widest > tiny else 1
    lines.set_title("The predictions")
    gaps.set(ylim=(-reach, reach), title="Minus the baseline level", ylabel="difference")
    readable_ticks(gaps.yaxis)
    key = {_short(name, 24, names).replace("$", r"\$"): LEVELS[j] for j, name in enumerate(names)}
    legend(figure, key, columns=min(len(names), 3))

    def draw(model: str, x0: float, baseline: str) -> str:
        fit, base = fits[model], names.index(baseline)
        here = fit.at(x0)[:, 0]
        for axes, minus in [(lines, 0), (gaps, 1)]:
            axes.axvline(x0, **GUIDE)
            for j, span in enumerate([ends] if model == ONE else spans):
                look = FIT if model == ONE else LEVELS[j].but(marker="", lw=2.6)
                for xs, style in [(ends, look.but(lw=1, alpha=0.5)), (np.array(span), look)]:
                    axes.plot(xs, fit.at(xs)[j] - minus * fit.at(xs)[base], **style)
                dot = look.but(marker=LEVELS[j]["marker"], ms=8, mec=INK, ls="none", zorder=5)
                axes.plot(x0, here[j] - minus * here[base], **dot)

        apart = np.abs(fits[OWN].at(ends) - fits[OWN].at(ends)[base]).sum(axis=1)
        other = max(set(range(len(names))) - {base}, key=lambda j: apart[j])  # the most unlike
        first, second = (_short(names[j], 13, names) for j in (base, other))
        gap, slopes = here[other] - here[base], fit.slopes * (abs(fit.slopes) * np.ptp(ends) > tiny)
        told = f"The slope is {number(slopes[base])}"
        if model == OWN:
            told += f" for {first} and {number(slopes[other])} for {second}"
        if model != ONE:
            told += (
                f". At x = {x0:.12g}, {second} minus {first} is {number(gap * (abs(gap) > tiny))}"
            )
        return Caption(
            f"{HEADLINES[model]}\n{told}. The model has {fit.weights} weights, and its "
            f"training RMSE is {number(fit.rmse * (fit.rmse > tiny))}."
            + f" Levels left out (rare, or constant x): {task.left_out}."
            * bool(task.left_out),
            slopes=dict(zip(names, fit.slopes, strict=True)),
            predictions=dict(zip(names, here, strict=True)),
            gap=gap,
            rmse=fit.rmse,
            left_out=task.left_out,
        )

    low, high = lines.get_xlim()
    ticks = MaxNLocator(100, steps=[1, 2, 5, 10]).tick_values(*ends)
    stops = [float(f"{tick:.12g}") for tick in ticks if low <= tick <= high]
    shared = max(first for first, _ in spans), min(last for _, last in spans)
    wanted = np.clip(stops[len(stops) // 5], *shared)  # where every level has data
    start = min(stops, key=lambda stop: abs(stop - wanted))
    return Explorer(
        figure,
        draw,
        {
            "model": Choice("model", MODELS, PARALLEL),
            "x0": Slider("compare at x", stops, start, show="{:.12g}"),
            "baseline": Choice("baseline level", names),
        },
        handles=[Handle(lines, x="x0"), Handle(gaps, x="x0")],
        presets={
            "Ignore the groups": dict(model=ONE),
            "Own slopes, small x": dict(model=OWN, x0=stops[0], baseline=names[0]),
            "Own slopes, larger x": dict(
                model=OWN, x0=stops[len(stops) * 3 // 5], baseline=names[0]
            ),
            "Another baseline level": dict(model=OWN, baseline=names[1]),
        },
        alt="Points in groups, with a parallel line through each group. Beside them, each line's "
        "difference from the line of the baseline level, which is the same at every input.",
    )


def _short(name: str, width: int, names: list[str]) -> str:
    """A long name loses its end, and gains its number so that no two become the same."""
    return name if len(name) <= width else f"{name[: width - 5]}… ({names.index(name) + 1})"
