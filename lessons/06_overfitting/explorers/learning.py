"""Learning curves for lesson 06: the two errors against the number of examples."""

import numpy as np

from course_utils import maths
from course_utils.arrays import Array
from course_utils.data import WAVE, Dataset
from course_utils.explore.degrees import curve_grid, draw_training
from course_utils.explore.marks import draw_curve
from course_utils.explore.style import FIT, TEST_CURVE, TRAIN_CURVE, legend, panels
from course_utils.live import Choice, Explorer, Handle, Sample, Slider

from .trials import FLOOR, WAVE_KEY, draw_wave

SIZES = [10, 12, 15, 20, 25, 30, 50, 70, 100, 150, 200, 300]


def _evenly(count: int, n: int, seed: int = 0) -> tuple[Array, Array]:
    """Data sets on the middles of n equal slices. A grid with both ends would overweight them."""
    x, Y = WAVE.samples(count, 2 * n + 1, seed=seed)
    return x[1::2], Y[1::2]


def average_errors(n: int, p: int) -> tuple[float, float]:
    """Training and generalization error on the wave, averaged over 300 sets with even inputs."""
    x, Y = _evenly(300, n)
    model, everywhere = maths.fit_polynomial(x, Y, p), WAVE.grid(401)[1::2]
    gaps = model.predict(everywhere) - WAVE.truth(everywhere)[:, None]
    return float(np.mean((model.predict(x) - Y) ** 2)), float(WAVE.noise**2 + np.mean(gaps**2))


def learning_curves() -> Explorer:
    """What more data does to the two errors of one degree."""
    grid, degrees = curve_grid(WAVE.grid(), 80), {"1": 1, "3": 3, "5": 5, "9": 9}
    errors = {(n, p): average_errors(n, p) for n in SIZES for p in degrees.values()}
    figure, (points, chart) = panels(2, height=4)
    draw_wave(points, grid)
    points.set_title("One training set of this size")
    chart.axhline(WAVE.noise**2, **FLOOR)
    chart.set(xscale="log", xlim=(9, 330), ylim=(0, 0.45), title="The learning curves")
    chart.set(xlabel="examples $n$ (log scale)", ylabel="mean squared error")
    chart.set_xticks([10, 30, 100, 300], ["10", "30", "100", "300"])
    chart.minorticks_off()
    key = {"training": TRAIN_CURVE, "generalization": TEST_CURVE, "fit": FIT}
    legend(figure, key | WAVE_KEY)

    def draw(n: int, p: int, sample: int) -> str:
        data = Dataset(*_evenly(1, n, sample))
        draw_training(points, data)
        curve = maths.fit_polynomial(data.x, data.y, p).predict(grid)
        leaves = draw_curve(points, grid, curve, **FIT)
        training, general = np.transpose([errors[size, p] for size in SIZES])
        chart.axvline(n, **FIT.but(lw=1.2))
        chart.plot(SIZES, training, **TRAIN_CURVE, clip_on=False)
        chart.plot(SIZES, general, **TEST_CURVE)
        best = min(degrees.values(), key=lambda degree: errors[n, degree][1])
        return (
            f"With {n} examples, degree {p} averages training error {errors[n, p][0]:.3f} and "
            f"generalization error {errors[n, p][1]:.3f}.\nThe irreducible error is "
            f"{WAVE.noise**2:.3f}. Of these four degrees, {best} generalizes best at this size."
            + " The fit leaves its panel." * leaves
            + " The generalization error is off the chart." * (errors[n, p][1] > 0.45)
        )

    return Explorer(
        figure,
        draw,
        {
            "n": Slider("examples n", SIZES, 20),
            "p": Choice("degree p", degrees, 9),
            "sample": Sample(),
        },
        presets={"Degree 9, large n": dict(n=300, p=9), "Degree 1, large n": dict(n=300, p=1)},
        handles=[Handle(chart, x="n")],
        alt="A wavy fit to twenty points. Beside it, as the number of examples grows, the "
        "training error rises and the generalization error falls, both towards the irreducible "
        "error.",
    )
