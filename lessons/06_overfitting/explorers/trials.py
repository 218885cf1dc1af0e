"""Training and test error against the degree: how lesson 06 measures and draws them."""

from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes

from course_utils.arrays import Array
from course_utils.data import WAVE, Dataset
from course_utils.explore.degrees import EveryDegree
from course_utils.explore.style import (
    FIT,
    GUIDE,
    INK,
    TEST_CURVE,
    TRAIN_CURVE,
    TRUTH,
    thinned,
)

FLOOR = GUIDE.but(color=INK, lw=1.5)
WAVE_KEY = {"true function": TRUTH, "irreducible error σ²": FLOOR}
FAIR_TEST = 25  # with fewer test points, the shape of the curve is largely luck
NEARLY = 1.15  # a test error within this factor of the lowest counts as just as good


@dataclass
class Trial:
    """Every degree, fitted to one training set and scored on one test set."""

    fits: EveryDegree
    train_errors: Array
    test_errors: Array
    n: int
    m: int
    train_shown: Dataset
    test_shown: Dataset

    @classmethod
    def of(cls, train: Dataset, test: Dataset, highest: int) -> "Trial":
        fits = EveryDegree(train, highest)
        errors = fits.errors(train), fits.errors(test)
        return cls(fits, *errors, len(train), len(test), thinned(train), test.take(slice(60)))

    @classmethod
    def on_wave(cls, n: int, sigma: float, seed: int, highest: int) -> "Trial":
        """One training input in each of n equal slices, and 2,000 test inputs anywhere."""
        train = WAVE.sample(n, sigma, seed, "stratified")
        return cls.of(train, WAVE.sample(2000, sigma, seed + 1000, "random"), highest)

    def verdict(self, p: int) -> tuple[str, str]:
        """What the errors say about degree p: a word for code, and a sentence for the caption."""
        good = self.test_errors <= NEARLY * self.test_errors.min()
        if p > self.fits.fixed:
            return (
                "free",
                f"The data do not fix degree {p}: this is one of many equally close fits.",
            )
        if self.test_errors[p] == 0:
            return "exact", f"Degree {p} predicts every test point exactly."
        if self.m < FAIR_TEST:
            return "unsure", f"So small a test set says little about degree {p}. Try other splits."
        if good[p]:
            return "good", f"Degree {p} does about as well on the test set as any degree."
        if p < good.argmax():
            return "underfits", f"Degree {p} underfits: a higher degree lowers both errors."
        return "overfits", f"Degree {p} overfits: a lower degree has a lower test error."

    def draw_errors(self, axes: Axes, size: float = 6) -> None:
        degrees, low = np.arange(len(self.train_errors)), axes.get_ylim()[0]
        for errors, style in [(self.train_errors, TRAIN_CURVE), (self.test_errors, TEST_CURVE)]:
            axes.plot(degrees, np.maximum(errors, low / 1e6), **style.but(ms=size))  # log 0 is -∞
            if (zero := degrees[errors == 0]).size:
                hollow = style.but(ms=size, ls="none", mew=1, mfc="white", clip_on=False)
                axes.plot(zero, np.full(zero.size, low), **hollow)

    def mark_degree(self, axes: Axes, p: int) -> bool:
        """Pick out one degree on both curves. Returns whether an error is off the chart."""
        axes.axvline(p, **FIT.but(lw=1.2, zorder=1))
        errors = np.array([self.train_errors[p], self.test_errors[p]])
        shown = errors.clip(*axes.get_ylim())
        for error, place, style in zip(errors, shown, [TRAIN_CURVE, TEST_CURVE], strict=True):
            face = style["color"] if error == place else "white"
            axes.plot(p, place, **style.but(ms=11, mew=1.5, mfc=face, clip_on=False))
        return bool(np.any(shown != errors))


def draw_wave(axes: Axes, grid: Array) -> None:
    axes.plot(grid, WAVE.truth(grid), **TRUTH)
    axes.set(xlim=(-1.04, 1.04), ylim=(-2.4, 2.4), xlabel="$x$", ylabel="$y$")
    axes.locator_params(nbins=5)
