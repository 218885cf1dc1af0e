"""Data leakage: features that are selected before cross-validation."""

from functools import cache

import numpy as np

from course_utils import maths
from course_utils.arrays import Array, Rows
from course_utils.explore.style import (
    GUIDE,
    PURPLE,
    TRUTH,
    VALIDATION,
    VALIDATION_CURVE,
    legend,
    panels,
)
from course_utils.live import Caption, Explorer, Handle, Sample, Slider

EXAMPLES, KEPT, DATA_SETS = 50, 5, 12
WIDTHS = [5, 10, 20, 50, 100, 200, 500, 1000, 2000]
LEAKY = VALIDATION_CURVE.but(color=PURPLE, marker="X", ms=7)


def _best_columns(x: Array, y: Array) -> Rows:
    """The design matrix's columns to keep: the ones, and the features most correlated with y."""
    strength = np.abs((y - y.mean()) @ x) / x.std(axis=0)
    return np.append(0, 1 + np.argsort(strength)[-KEPT:])


@cache  # at most DATA_SETS entries
def noise_predictions(seed: int) -> tuple[Array, Array]:
    """Targets of pure noise, and their held-out predictions: (leaky or honest, width, example)."""
    rng = np.random.default_rng(seed)
    y, x = rng.standard_normal(EXAMPLES), rng.standard_normal((EXAMPLES, max(WIDTHS)))
    X, predictions = maths.design_matrix(x), np.zeros((2, len(WIDTHS), EXAMPLES))
    for i, d in enumerate(WIDTHS):
        peeked = _best_columns(x[:, :d], y)
        for held in maths.folds(EXAMPLES):
            train = np.delete(np.arange(EXAMPLES), held)
            for way, columns in enumerate([peeked, _best_columns(x[train, :d], y[train])]):
                w = np.linalg.lstsq(X[np.ix_(train, columns)], y[train])[0]
                predictions[way, i, held] = X[np.ix_(held, columns)] @ w
    return y, predictions


def leaky_selection() -> Explorer:
    """Selecting five of many useless features, on all the rows or inside each round."""
    runs = map(noise_predictions, range(DATA_SETS))
    errors = np.array([np.mean((predictions - y) ** 2, axis=-1) for y, predictions in runs])
    looks = {"selected on all rows": LEAKY, "selected in each round": VALIDATION_CURVE}
    figure, (leaky, honest, curves) = panels(3, width_ratios=[1, 1, 1.25])
    for axes, title in [(leaky, "With leakage"), (honest, "Without leakage")]:
        axes.plot([-3.5, 3.5], [-3.5, 3.5], **GUIDE)
        axes.set(xlim=(-3.5, 3.5), ylim=(-3.5, 3.5), xlabel="target $y$", title=title)
    leaky.set_ylabel("held-out prediction")
    for mean, look in zip(errors.mean(axis=0), looks.values(), strict=True):
        curves.plot(WIDTHS, mean, **look)
    curves.axhline(1, **TRUTH)
    curves.set(xscale="log", ylim=(0, 2), title=f"Mean of {DATA_SETS} data sets")
    curves.set(xlabel="features $d$ (log scale)", ylabel="cross-validated error")
    curves.set_xticks([10, 100, 1000], ["10", "100", "1,000"])
    legend(figure, looks | {"lowest possible generalization error": TRUTH})

    def draw(d: int, seed: int) -> str:
        (y, predictions), i = noise_predictions(seed), WIDTHS.index(d)
        leaky.plot(y, predictions[0, i], **LEAKY.but(ls="none"))
        honest.plot(y, predictions[1, i], **VALIDATION)
        curves.axvline(d, **GUIDE)
        return Caption(
            f"Selecting {KEPT} of {d:,} features on all rows gives a cross-validated error of "
            f"{errors[seed, 0, i]:.2f}.\nSelecting them in each round gives "
            f"{errors[seed, 1, i]:.2f}. No predictor has a generalization error below 1."
            + (" One data set can fall below 1 by chance." if errors[seed, 1, i] < 1 else ""),
            means=errors[:, :, i].mean(axis=0),
        )

    return Explorer(
        figure,
        draw,
        {"d": Slider("features d", WIDTHS, 500), "seed": Sample(count=DATA_SETS)},
        presets={"No selection": dict(d=KEPT), "Thousands": dict(d=2000)},
        handles=[Handle(curves, "d")],
        alt="With features selected on all rows, held-out predictions of pure noise follow their "
        "targets, and the cross-validated error falls below the lowest possible generalization "
        "error. With features selected in each round, neither happens.",
    )
