"""Validation, cross-validation, and choosing from the curve."""

from functools import cache
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import PARABOLA, WAVE, cars
from course_utils.explore.contours import LineFit
from course_utils.explore.degrees import curve_grid, degree_slider
from course_utils.explore.marks import draw_curve, draw_points
from course_utils.explore.style import (
    BEST,
    BLUE,
    CLOUD,
    FIT,
    GREEN,
    HERE,
    INK,
    PURPLE,
    RED,
    RIVAL,
    SKY,
    TRUTH,
    VALIDATION,
    VALIDATION_CURVE,
    Style,
    data_axes,
    error_axis,
    legend,
    number,
    panels,
    thinned,
)
from course_utils.live import Caption, Choice, Explorer, Handle, Sample, Slider

DEGREES: NDArray[Any] = np.arange(1, 11)
FAINT = Style(color=GREEN, lw=1, alpha=0.3)


def _degree_axes(axes: Axes, **settings: Any) -> None:
    axes.set(xlim=(0.4, 10.6), xticks=DEGREES, xlabel="degree $p$", **settings)


def one_split() -> Explorer:
    """The validation curve of a single split, and the degree that it picks, shuffle by shuffle."""
    data, count = cars(), 40
    shares, grid = {"20%": 0.2, "50%": 0.5}, curve_grid(data.x, 60)
    splits = {s: [data.split(s, seed) for seed in range(count)] for s in shares.values()}
    curves = {
        share: np.array([maths.error_curves(a.x, a.y, b.x, b.y, 10)[1][1:] for a, b in pairs])
        for share, pairs in splits.items()
    }
    figure, (points, errors, tally) = panels(3, width_ratios=[1.1, 1.15, 0.9])
    data_axes(points, data)
    points.plot(data.x, data.y, **CLOUD)  # the validation cars are drawn over their dots
    points.set_title("The fit")
    top = 35
    _degree_axes(errors, ylim=(10, top), ylabel="validation error (mpg²)", title="Validation curve")
    _degree_axes(tally, ylim=(0, 20), ylabel="times chosen", title="Choices so far")
    tally.set_yticks(range(0, 21, 5))
    key = {"training": CLOUD, "validation": VALIDATION, "your degree": FIT.but(marker="o", ms=8)}
    legend(figure, key | {"lowest error": BEST, "earlier shuffles": FAINT})

    def height(shuffle: int, share: float, degree: int) -> float:
        """Of the point that is dragged, which must stay in its panel."""
        return min(curves[share][shuffle - 1, degree - 1], top)

    def draw(shuffle: int, share: float, degree: int) -> str:
        (train, held), so_far = splits[share][shuffle - 1], curves[share][:shuffle]
        winners = DEGREES[so_far.argmin(axis=1)]
        counts = np.bincount(winners, minlength=11)
        fitted = maths.fit_polynomial(train.x, train.y, degree).predict(grid)
        points.plot(held.x, held.y, **VALIDATION)
        cut = draw_curve(points, grid, fitted, **FIT)
        cut |= draw_curve(errors, DEGREES, so_far, **FAINT)
        errors.plot(DEGREES, so_far[-1], **VALIDATION_CURVE)
        errors.plot(degree, height(shuffle, share, degree), **HERE)
        errors.plot(winners[-1], so_far[-1].min(), **BEST.but(zorder=6))
        tally.vlines(DEGREES, 0, counts[1:], color=GREEN, lw=11)
        tally.vlines(winners[-1], counts[winners[-1]] - 1, counts[winners[-1]], color=INK, lw=11)
        return Caption(
            f"Shuffle {shuffle} chooses degree {winners[-1]}.\nIts validation error is "
            f"{so_far[-1].min():.1f}, and your degree {degree} has "
            f"{so_far[-1, degree - 1]:,.1f}. So far {len(set(winners))} of the {len(DEGREES)} "
            "degrees have been chosen." + (" Some curves leave their panel." if cut else ""),
            winners=winners,
            error=so_far[-1, degree - 1],
        )

    return Explorer(
        figure,
        draw,
        {
            "shuffle": Slider("shuffle", range(1, count + 1), 15, play=True),
            "share": Choice("held out", shares),
            "degree": degree_slider(DEGREES, 2),
        },
        presets={"First": dict(shuffle=1), "All forty": dict(shuffle=count)},
        handles=[Handle(errors, "degree", height)],
        alt="The cars with a fitted polynomial, and validation error against degree for many "
        "shuffles. Most curves fall from degree 1 to 2, and are then almost flat. A bar chart "
        "shows that their lowest points lie at many different degrees.",
    )


def fold_by_fold(data: Any = None) -> Explorer:
    """Five-fold cross-validation, a fold at a time, on the cars or your data with one input."""
    own, task, k = data is not None, LineFit.of(data, fewest=10), 5
    data, kind = task.data, "examples" if own else "cars"
    degrees = [p for p in (1, 2, 5) if p == 1 or p + 3 <= len(np.unique(data.x))]
    places, grid = np.arange(1, k + 1), np.linspace(data.x.min(), data.x.max(), 80)
    folds = {
        "shuffled": maths.folds(len(data), k),
        "sorted": np.array_split(np.argsort(data.x, kind="stable"), k),
    }

    @cache
    def one_round(rows: str, degree: int, turn: int) -> tuple[float, Array]:
        """The validation error, and the curve."""
        held = folds[rows][turn]
        model = maths.fit_polynomial(np.delete(data.x, held), np.delete(data.y, held), degree)
        return task.error(data.y[held], model.predict(data.x[held])), model.predict(grid)

    figure, (plan, points, scores) = panels(3, 4.1 if own else 3.7, width_ratios=[0.62, 1.5, 0.9])
    plan.set(xlim=(0.4, k + 0.6), ylim=(k + 0.6, 0.4), xticks=places, yticks=places)
    plan.set(xlabel="fold", ylabel="round", title="The folds")
    plan.spines[:].set_visible(False)

    def draw_round(turn: int, alpha: float) -> None:
        colours = [GREEN if place == turn else BLUE for place in places]
        plan.hlines([turn] * k, places - 0.45, places + 0.45, colors=colours, lw=24, alpha=alpha)
        plan.plot(turn, turn, **VALIDATION.but(ms=9, mec="white", mew=1.5))

    for turn in range(1, k + 1):
        draw_round(turn, alpha=0.2)
    data_axes(points, data)
    shown = thinned(data)
    points.plot(shown.x, shown.y, **CLOUD)  # the held-out rows are drawn over their dots
    points.set_title("This round")
    scores.set(xlim=(0.4, k + 0.6), xticks=places, xlabel="fold", title="Validation errors")
    if own:
        every = [
            one_round(rows, p, turn)[0] for rows in folds for p in degrees for turn in range(k)
        ]
        positive = [error for error in every if error] or [task.spread**2]
        error_axis(scores, min(positive) / 3, 3 * max(positive))
        scores.set_ylabel("error (log scale)")
    else:
        scores.set(yscale="log", ylim=(8, 3000), ylabel="error (mpg², log scale)")
        scores.set_yticks([10, 30, 100, 300, 1000], ["10", "30", "100", "300", "1,000"])
        scores.minorticks_off()
    floor = scores.get_ylim()[0] if own else 0  # where an error of 0 is drawn
    mean_line = Style(color=INK, lw=1.4)
    key = {"training": CLOUD, "validation": VALIDATION, "fit": FIT, "mean so far": mean_line}
    legend(figure, key)

    def draw(fold: int, rows: str, degree: int) -> str:
        errors = [one_round(rows, degree, turn)[0] for turn in range(fold)]
        held, curve = folds[rows][fold - 1], one_round(rows, degree, fold - 1)[1]
        draw_round(fold, alpha=1)
        marked = thinned(data.take(held), 150)
        points.plot(marked.x, marked.y, **VALIDATION.but(ms=5.5))
        points.plot(grid, curve, **FIT)
        scores.plot(places[:fold], np.maximum(errors, floor), **VALIDATION.but(ms=10))
        scores.axhline(max(float(np.mean(errors)), floor), **mean_line)
        so_far = "The cross-validated error is" if fold == k else "The mean so far is"
        low, high = points.get_ylim()
        return Caption(
            f"Round {fold}: the fit to {len(data) - len(held):,} {kind} has an error of "
            f"{number(errors[-1])} on the other {len(held):,}.\n"
            f"{so_far} {number(np.mean(errors))}."
            + (" The fit leaves its panel." if curve.min() < low or curve.max() > high else ""),
            errors=errors,
        )

    return Explorer(
        figure,
        draw,
        {
            "fold": Slider("round", places, 3),
            "rows": Choice("rows", folds.keys()),
            "degree": Choice("degree p", {str(p): p for p in degrees}, degrees[-1]),
        },
        presets={
            "First round": dict(fold=1),
            "All five": dict(fold=k),
            "Sorted rows": dict(fold=k, rows="sorted", degree=degrees[-1]),
        },
        handles=[Handle(plan, lambda fold: fold, lambda fold: fold, moves="fold")],
        alt="A five by five grid in which each round holds out another fold. Beside it, the "
        f"{kind} with this round's fold marked and the curve fitted without it, and each fold's "
        "error.",
    )


def fold_count() -> Explorer:
    """How much the cars' cross-validation curve depends on the shuffle, for each k."""
    data, shuffles = cars(), 8

    def validate(k: int) -> Array:
        runs = [maths.cross_validate(data.x, data.y, DEGREES, k, seed) for seed in range(shuffles)]
        return np.array([run.errors for run in runs])

    curves = {k: validate(k) for k in (2, 3, 5, 10, 15, len(data))}
    figure, (axes,) = panels(height=3.5)
    _degree_axes(axes, ylim=(17.5, 26), ylabel="CV error (mpg²)")
    axes.set_title(f"The same cars, shuffled {shuffles} ways")
    look = FAINT.but(lw=1.5, alpha=0.7)
    legend(figure, {"one shuffle": look, "its lowest error": BEST})

    def draw(k: int) -> str:
        errors = curves[k]
        draw_curve(axes, DEGREES, errors, **look)
        axes.plot(DEGREES[errors.argmin(axis=1)], errors.min(axis=1), **BEST)
        winners = np.unique(DEGREES[errors.argmin(axis=1)])
        return Caption(
            f"With k = {k}, the shuffles differ by up to {np.ptp(errors[:, 1]):.2f} at degree 2.\n"
            f"A fit sees {1 - 1 / k:.1%} of the cars. "
            f"Degrees with the lowest error: {', '.join(map(str, winners))}."
            + (" Some curves leave the panel." if errors.max() > 26 else ""),
            winners=winners,
            errors=errors,
        )

    return Explorer(
        figure,
        draw,
        {"k": Slider("folds k", curves, 5)},
        presets={"Two": dict(k=2), "Ten": dict(k=10), "Leave one out": dict(k=len(data))},
        alt="Eight cross-validation curves for the cars. They lie close together at low degrees, "
        "fall steeply from degree 1 to 2, and differ more at the highest degrees.",
    )


def three_rules() -> Explorer:
    """Three ways to choose a degree from one ten-fold curve."""
    problems, degrees, grid = {"a wave": WAVE, "a parabola": PARABOLA}, range(11), WAVE.grid(80)
    rules = {
        "lowest": (RIVAL, Style(color=PURPLE, marker="v", ms=11, ls="none")),
        "first rise": (Style(color=SKY, lw=2.6, ls=":"), Style(color=SKY, marker="D", ms=8)),
        "one standard error": (FIT, HERE.but(ms=11)),
    }
    figure, (curve, fits) = panels(2, height=4, width_ratios=[1.25, 1])
    curve.set(yscale="log", xlim=(-0.5, 10.5), ylim=(0.025, 1.1), xticks=degrees)
    curve.set(xlabel="degree $p$", ylabel="cross-validated error (log scale)")
    curve.set_yticks([0.035, 0.1, 0.2, 0.5, 1], ["choice", "0.1", "0.2", "0.5", "1"])
    curve.minorticks_off()
    curve.axhspan(0.025, 0.05, color="#EEF1F4", lw=0, zorder=0)
    curve.set_title("The curve, ± one standard error")
    fits.set(xlim=(-1.04, 1.04), ylim=(-2, 2.2), xlabel="$x$", ylabel="$y$", title="Three choices")
    fits.locator_params(nbins=5)
    key = {name: line.but(marker=mark["marker"], ms=8) for name, (line, mark) in rules.items()}
    threshold_line = Style(color=RED, lw=1)
    legend(figure, key | {"its threshold": threshold_line, "true function": TRUTH})

    def draw(n: int, truth: str, seed: int) -> str:
        data = problems[truth].sample(n, seed=seed, inputs="stratified")
        cv = maths.cross_validate(data.x, data.y, degrees, k=10)
        errors, spread = cv.errors, cv.standard_errors
        threshold = errors[cv.lowest] + spread[cv.lowest]
        curve.vlines(degrees, (errors - spread).clip(min=0.001), errors + spread, color=GREEN, lw=1)
        curve.plot(degrees, errors, **VALIDATION_CURVE)
        curve.axhline(threshold, **threshold_line)
        draw_points(fits, data.x, data.y, CLOUD)
        fits.plot(grid, problems[truth].truth(grid), **TRUTH)
        chosen = cv.lowest, cv.first_rise, cv.one_standard_error
        for p, (line, mark), height in zip(
            chosen, rules.values(), (0.044, 0.036, 0.029), strict=True
        ):
            curve.plot(p, height, **mark)
            fits.plot(grid, maths.fit_polynomial(data.x, data.y, p).predict(grid), **line)
        return Caption(
            "Chosen degrees: lowest {}, first rise {}, and one standard error {}.\n".format(*chosen)
            + f"The lowest error is {errors[cv.lowest]:.3f}, with a standard error of "
            f"{spread[cv.lowest]:.3f}. That puts the threshold at {threshold:.3f}."
            + (" The curve leaves its panel." if errors.max() > 1.1 else ""),
            chosen=chosen,
            threshold=threshold,
        )

    return Explorer(
        figure,
        draw,
        {
            "n": Slider("examples n", [20, 30, 40, 50, 60, 80, 100, 150, 200, 300], 60),
            "truth": Choice("true function", problems.keys()),
            "seed": Sample(),
        },
        presets={
            "Parabola": dict(n=60, truth="a parabola"),
            "Few examples": dict(n=20),
            "Many examples": dict(n=300),
        },
        alt="A cross-validation curve that falls at degree 1, rises a little at 2, falls at 3 "
        "and then stays flat, with the choices of three rules marked. Beside it, their fits.",
    )
