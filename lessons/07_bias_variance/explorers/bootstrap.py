"""The bootstrap for lesson 07: variance from a single data set."""

from functools import lru_cache

import numpy as np

from course_utils import maths
from course_utils.data import cars
from course_utils.explore.degrees import degree_slider
from course_utils.explore.marks import draw_curve
from course_utils.explore.resampling import OTHER_FITS, SHOWN
from course_utils.explore.style import CLOUD, FIT, SKY, data_axes, legend, panels
from course_utils.live import Caption, Explorer, Sample


def bootstrap_fits() -> Explorer:
    """Fits to data sets that are drawn, with replacement, from the cars."""
    data, top, resamples = cars(), 10, 200
    power = np.linspace(data.x.min(), data.x.max(), 61)
    own = maths.fit_polynomials([data.x], [data.y], top)
    figure, (curves, spread) = panels(2, height=3.9, width_ratios=[1.4, 1])
    curves.plot(data.x, data.y, **CLOUD.but(alpha=0.3))
    data_axes(curves, data)
    curves.set(ylim=(0, 50), title=f"{SHOWN} of {resamples} bootstrap fits")
    spread.set(xlim=curves.get_xlim(), ylim=(0, 4), xlabel=data.x_name, yticks=range(5))
    spread.set(ylabel="standard deviation (mpg)", title="How much they vary")
    key = {"cars": CLOUD, "fit to all the cars": FIT.but(lw=1.6), "bootstrap fit": OTHER_FITS}
    legend(figure, key)

    @lru_cache(maxsize=8)
    def refit(seed: int) -> maths.PolynomialFits:
        rows = np.random.default_rng(seed).integers(len(data), size=(resamples, len(data)))
        return maths.fit_polynomials(data.x[rows], data.y[rows], top)

    def draw(degree: int, seed: int) -> str:
        fits = refit(seed).predict(power, degree)
        draw_curve(curves, power, fits[:SHOWN], **OTHER_FITS.but(alpha=0.9))
        draw_curve(curves, power, own.predict(power, degree), **FIT.but(lw=1.6))
        spread.fill_between(power, fits.std(axis=0).clip(0, 50), color=SKY, lw=0)
        common, rare = refit(seed).predict([100, 230], degree).std(axis=0)
        return Caption(
            f"At 100 horsepower, the bootstrap predictions have a standard deviation of "
            f"{common:.1f} mpg.\nAt 230 horsepower, where cars are few, it is {rare:.1f} mpg. "
            "Neither number says whether the curve has the right shape."
            + (" The right panel cuts off its peak." if fits.std(axis=0).max() > 4 else ""),
            common=common,
            rare=rare,
        )

    return Explorer(
        figure,
        draw,
        {"degree": degree_slider(range(top + 1), 5), "seed": Sample("Resample")},
        presets={"Line": dict(degree=1), "Parabola": dict(degree=2), "Degree 10": dict(degree=10)},
        alt="Fits to bootstrap samples of the cars agree where cars are many, and spread out at "
        "both ends. Beside them, their standard deviation rises at both ends.",
    )
