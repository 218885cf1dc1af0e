"""Explorers for lesson 09: validation, cross-validation, and choosing from the curve."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import PARABOLA, WAVE, cars
from course_utils.explore.marks import draw_curve, draw_points
from course_utils.explore.style import (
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
    legend,
    number,
    panels,
)
from course_utils.live import Choice, Explorer, Sample, Slider

DEGREES: NDArray[Any] = np.arange(1, 11)
FAINT = Style(color=GREEN, lw=1, alpha=0.3)


def _degree_axes(axes: Axes, **settings: Any) -> None:
    axes.set(xlim=(0.4, 10.6), xticks=DEGREES, xlabel="degree $p$", **settings)


def one_split() -> Explorer:
    """The degree that a single validation set picks, for one shuffle after another."""
    data, count = cars(), 40
    shares = {"20%": 0.2, "50%": 0.5}

    def validate(share: float) -> Array:
        splits = [data.split(share, seed) for seed in range(count)]
        return np.array([maths.error_curves(a.x, a.y, b.x, b.y, 10)[1][1:] for a, b in splits])

    curves = {share: validate(share) for share in shares.values()}
    figure, (errors, tally) = panels(2)
    _degree_axes(
        errors, ylim=(10, 35), ylabel="validation error (mpg²)", title="One curve for each shuffle"
    )
    _degree_axes(tally, ylim=(0, 20), ylabel="times chosen", title="The winners so far")
    tally.set_yticks(range(0, 21, 5))
    legend(figure, {"this shuffle": VALIDATION_CURVE, "its lowest": HERE, "earlier ones": FAINT})

    def draw(shuffle: int, share: float) -> str:
        so_far = curves[share][:shuffle]
        winners = DEGREES[so_far.argmin(axis=1)]
        counts = np.bincount(winners, minlength=11)
        draw_curve(errors, DEGREES, so_far[:-1], **FAINT)
        errors.plot(DEGREES, so_far[-1], **VALIDATION_CURVE)
        errors.plot(winners[-1], so_far[-1].min(), **HERE)
        tally.vlines(DEGREES, 0, counts[1:], color=GREEN, lw=18)
        tally.vlines(winners[-1], counts[winners[-1]] - 1, counts[winners[-1]], color=RED, lw=18)
        return (
            f"Shuffle {shuffle} chooses degree {winners[-1]}.\nIts validation error there is "
            f"{so_far[-1].min():.1f}, against {so_far[-1, 1]:.1f} at degree 2. So far "
            f"{len(set(winners))} of the {len(DEGREES)} degrees have won."
            + (" Some curves leave the panel." if so_far.max() > 35 else "")
        )

    return Explorer(
        figure,
        draw,
        {
            "shuffle": Slider("shuffle", range(1, count + 1), 15, play=True),
            "share": Choice("held out", shares),
        },
        presets={"First": dict(shuffle=1), "All forty": dict(shuffle=count)},
        alt="Validation error against degree for many shuffles of the cars. Most curves drop "
        "from degree 1 to 2, then wander. A tally shows their lowest points at many degrees.",
    )


def fold_by_fold() -> Explorer:
    """Five-fold cross-validation on the cars, a fold at a time."""
    data, k = cars(), 5
    places, grid = np.arange(1, k + 1), np.linspace(data.x.min(), data.x.max(), 80)
    folds = {
        "shuffled": maths.folds(len(data), k),
        "sorted": np.array_split(np.argsort(data.x, kind="stable"), k),
    }
    figure, (plan, points, scores) = panels(3, width_ratios=[0.62, 1.5, 0.9])
    plan.set(xlim=(0.4, k + 0.6), ylim=(k + 0.6, 0.4), xticks=places, yticks=places)
    plan.set(xlabel="fold", ylabel="round", title="The plan")
    plan.spines[:].set_visible(False)

    def draw_round(turn: int, alpha: float) -> None:
        colours = [GREEN if place == turn else BLUE for place in places]
        plan.hlines([turn] * k, places - 0.45, places + 0.45, colors=colours, lw=24, alpha=alpha)
        plan.plot(turn, turn, **VALIDATION.but(ms=9, mec="white", mew=1.5))

    for turn in range(1, k + 1):
        draw_round(turn, alpha=0.2)
    data_axes(points, data)
    points.plot(data.x, data.y, **CLOUD)  # the held-out cars are drawn over their dots
    points.set_title("This round")
    scores.set(yscale="log", xlim=(0.4, k + 0.6), ylim=(8, 3000), xticks=places)
    scores.set(xlabel="fold", ylabel="error (mpg², log scale)", title="The scores")
    scores.set_yticks([10, 30, 100, 300, 1000], ["10", "30", "100", "300", "1,000"])
    scores.minorticks_off()
    mean_line = Style(color=INK, lw=1.4)
    key = {"training": CLOUD, "held out": VALIDATION, "fit": FIT, "mean so far": mean_line}
    legend(figure, key)

    def draw(fold: int, rows: str, degree: int) -> str:
        errors = []
        for held in folds[rows][:fold]:
            model = maths.fit_polynomial(np.delete(data.x, held), np.delete(data.y, held), degree)
            errors.append(maths.mse(data.y[held], model.predict(data.x[held])))
        draw_round(fold, alpha=1)
        curve = model.predict(grid)
        points.plot(data.x[held], data.y[held], **VALIDATION.but(ms=5.5))
        points.plot(grid, curve, **FIT)
        scores.plot(places[:fold], errors, **VALIDATION.but(ms=10))
        scores.axhline(float(np.mean(errors)), **mean_line)
        so_far = "The cross-validated error is" if fold == k else "The mean so far is"
        low, high = points.get_ylim()
        return (
            f"Round {fold}: fit on {len(data) - len(held)} cars, and score {number(errors[-1])} on "
            f"the other {len(held)}.\n{so_far} {number(np.mean(errors))}."
            + (" The fit leaves its panel." if curve.min() < low or curve.max() > high else "")
        )

    return Explorer(
        figure,
        draw,
        {
            "fold": Slider("round", places, 3),
            "rows": Choice("rows", folds.keys()),
            "degree": Choice("degree p", {"1": 1, "2": 2, "5": 5}, 5),
        },
        presets={
            "First round": dict(fold=1),
            "All five": dict(fold=k),
            "Sorted rows": dict(fold=k, rows="sorted"),
        },
        alt="A five by five plan in which each round holds out another fold. Beside it, the cars "
        "with this round's fold marked and the curve fitted without it, and each fold's error.",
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
    legend(figure, {"one shuffle": look, "its lowest": HERE.but(ms=8)})

    def draw(k: int) -> str:
        errors = curves[k]
        draw_curve(axes, DEGREES, errors, **look)
        axes.plot(DEGREES[errors.argmin(axis=1)], errors.min(axis=1), **HERE.but(ms=8))
        winners = ", ".join(map(str, np.unique(DEGREES[errors.argmin(axis=1)])))
        return (
            f"With k = {k}, the shuffles differ by up to {np.ptp(errors[:, 1]):.2f} at degree 2.\n"
            f"A fit sees {1 - 1 / k:.1%} of the cars. Degrees that come lowest: {winners}."
            + (" Some curves leave the panel." if errors.max() > 26 else "")
        )

    return Explorer(
        figure,
        draw,
        {"k": Slider("folds k", curves, 5)},
        presets={"Two": dict(k=2), "Ten": dict(k=10), "Leave one out": dict(k=len(data))},
        alt="Eight cross-validation curves for the cars. They lie close together at low degrees, "
        "fall steeply from degree 1 to 2, and fan out at the highest degrees.",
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
    ceiling_line = Style(color=RED, lw=1)
    legend(figure, key | {"its ceiling": ceiling_line, "truth": TRUTH})

    def draw(n: int, truth: str, seed: int) -> str:
        data = problems[truth].sample(n, seed=seed, inputs="stratified")
        cv = maths.cross_validate(data.x, data.y, degrees, k=10)
        errors, spread = cv.errors, cv.standard_errors
        ceiling = errors[cv.lowest] + spread[cv.lowest]
        curve.vlines(degrees, (errors - spread).clip(min=0.001), errors + spread, color=GREEN, lw=1)
        curve.plot(degrees, errors, **VALIDATION_CURVE)
        curve.axhline(ceiling, **ceiling_line)
        draw_points(fits, data.x, data.y, CLOUD)
        fits.plot(grid, problems[truth].truth(grid), **TRUTH)
        chosen = cv.lowest, cv.first_rise, cv.one_standard_error
        for p, (line, mark), height in zip(
            chosen, rules.values(), (0.044, 0.036, 0.029), strict=True
        ):
            curve.plot(p, height, **mark)
            fits.plot(grid, maths.fit_polynomial(data.x, data.y, p).predict(grid), **line)
        return (
            "Lowest chooses degree {}, first rise {}, and one standard error {}.\n".format(*chosen)
            + f"The lowest error is {errors[cv.lowest]:.3f}, with a standard error of "
            f"{spread[cv.lowest]:.3f}. That puts the ceiling at {ceiling:.3f}."
            + (" The curve leaves its panel." if errors.max() > 1.1 else "")
        )

    return Explorer(
        figure,
        draw,
        {
            "n": Slider("examples n", [20, 30, 40, 50, 60, 80, 100, 150, 200, 300], 60),
            "truth": Choice("the truth is", problems.keys()),
            "seed": Sample(),
        },
        presets={"Parabola": dict(truth="a parabola"), "Few": dict(n=20), "Plenty": dict(n=300)},
        alt="A cross-validation curve that falls at degree 1, stalls at 2, falls again at 3 and "
        "then stays level, with the choices of three rules marked. Beside it, their three fits.",
    )
