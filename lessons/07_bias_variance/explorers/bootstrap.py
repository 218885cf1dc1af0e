"""The bootstrap for lesson 07: variance from a single data set."""

from functools import lru_cache
from typing import Any

import numpy as np

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import Dataset
from course_utils.explore.contours import LineFit
from course_utils.explore.degrees import degree_slider
from course_utils.explore.marks import draw_curve
from course_utils.explore.resampling import OTHER_FITS, SHOWN
from course_utils.explore.style import (
    CLOUD,
    FIT,
    SKY,
    data_axes,
    legend,
    number,
    panels,
    thinned,
)
from course_utils.explore.ticks import readable_ticks
from course_utils.live import Caption, Explorer, Sample

ROWS_AT_ONCE = 200_000  # over all the bootstrap samples that are fitted together


def _refit(data: Dataset, top: int, resamples: int, seed: int, at: Array) -> Array:
    """The predictions of the bootstrap fits, in shape (degrees, resamples, inputs)."""
    rows = np.random.default_rng(seed).integers(len(data), size=(resamples, len(data)))
    groups = np.array_split(rows, min(1 + rows.size // ROWS_AT_ONCE, resamples))
    fits = (maths.fit_polynomials(data.x[group], data.y[group], top) for group in groups)
    return np.concatenate([each.predict(at, range(top + 1)) for each in fits], axis=1)


def bootstrap_fits(data: Any = None) -> Explorer:
    """Fits to data sets drawn with replacement from the cars, or from your data with one input."""
    own, task = data is not None, LineFit.of(data, fewest=10)
    data, kind = task.data, "examples" if own else "cars"
    top = min(10, len(np.unique(data.x)) // 2)  # a bootstrap sample lacks a third of the rows
    start = min(3, top) if own else 5
    resamples = 200 if len(data) <= 10_000 else max(SHOWN, 40)
    grid, middle = np.linspace(data.x.min(), data.x.max(), 61), np.median(data.x)
    end = "largest" if grid[-1] - middle >= middle - grid[0] else "smallest"
    quoted = [middle, grid[-1] if end == "largest" else grid[0]] if own else [100, 230]
    whole = maths.fit_polynomials([data.x], [data.y], top)

    @lru_cache(maxsize=8)
    def refit(seed: int) -> Array:
        return _refit(data, top, resamples, seed, np.append(grid, quoted))

    def deviations(degree: int, seed: int) -> Array:
        found = refit(seed)[degree].std(axis=0)
        return np.where(found > 1e-8 * task.spread, found, 0.0)  # or it is only rounding

    figure, (curves, spread) = panels(2, height=3.9, width_ratios=[1.4, 1])
    shown = thinned(data)
    curves.plot(shown.x, shown.y, **CLOUD.but(alpha=0.3 if len(data) > 100 else 0.8))
    data_axes(curves, data)
    curves.set_title(f"{SHOWN} of {resamples} bootstrap fits")
    if own:
        ceiling = min(2 * deviations(start, 0).max() or task.spread, 2 * task.spread)
        data_axes(spread, data)
        spread.set_ylabel("standard deviation")
        readable_ticks(spread.yaxis)
    else:
        ceiling = 4
        curves.set_ylim(0, 50)
        spread.set(xlim=curves.get_xlim(), xlabel=data.x_name, yticks=range(5))
        spread.set_ylabel("standard deviation (mpg)")
    spread.set(ylim=(0, ceiling), title="How much they vary")
    key = {kind: CLOUD, f"fit to all the {kind}": FIT.but(lw=1.6), "bootstrap fit": OTHER_FITS}
    legend(figure, key)

    def draw(degree: int, seed: int) -> str:
        sizes, (common, rare) = np.split(deviations(degree, seed), [len(grid)])
        draw_curve(curves, grid, refit(seed)[degree, :SHOWN, :-2], **OTHER_FITS.but(alpha=0.9))
        draw_curve(curves, grid, whole.predict(grid, degree), **FIT.but(lw=1.6))
        spread.fill_between(grid, sizes.clip(0, 12.5 * ceiling), color=SKY, lw=0)
        if own:
            here, usual = "the median input", number(common, 2)
            there = f"the {end} input it is {number(rare, 2)}"
        else:
            here, usual = "100 horsepower", f"{common:.1f} mpg"
            there = f"230 horsepower, where cars are few, it is {rare:.1f} mpg"
        return Caption(
            f"At {here}, the bootstrap predictions have a standard deviation of {usual}.\n"
            f"At {there}. Neither number says whether the curve has the right shape."
            + (" The right panel cuts off its peak." if sizes.max() > ceiling else ""),
            common=common,
            rare=rare,
        )

    named = {"Line": 1, "Parabola": 2} | ({f"Degree {top}": top} if top > 2 else {})
    return Explorer(
        figure,
        draw,
        {"degree": degree_slider(range(top + 1), start), "seed": Sample("Resample")},
        presets={name: dict(degree=p) for name, p in named.items() if p <= top},
        alt="Fits to bootstrap samples of the data, and their standard deviation at each input."
        if own
        else "Fits to bootstrap samples of the cars agree where cars are many, and spread out at "
        "both ends. Beside them, their standard deviation rises at both ends.",
    )
