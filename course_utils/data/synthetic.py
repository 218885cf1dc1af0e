"""Made-up problems whose truth is known: y = truth(x) + Gaussian noise."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array, as_count, as_positive
from .dataset import Dataset


@dataclass(frozen=True)
class Problem:
    """A true function on a range of x, and the usual standard deviation of the noise."""

    function: Callable[[Array], Array]
    x_range: tuple[float, float]
    noise: float
    name: str = "sample"

    def truth(self, x: ArrayLike) -> Array:
        """The best possible prediction at x, E[Y | x]."""
        return self.function(np.asarray(x, dtype=float))

    def grid(self, k: int = 200) -> Array:
        """k evenly spaced inputs from one end of the range to the other."""
        return np.linspace(*self.x_range, k)

    def sample(
        self, n: int, noise: float | None = None, seed: int = 0, inputs: str = "even"
    ) -> Dataset:
        """A data set of n examples.

        `inputs` is "even" (a grid), "stratified" (one at random in each of n equal slices) or
        "random" (uniform). For one seed, another `noise` rescales the same draws, and a larger
        n adds to the same random inputs.
        """
        x, Y = self.samples(1, n, noise, seed, inputs)
        return Dataset(x, Y[:, 0], name=self.name)

    def samples(
        self, count: int, n: int, noise: float | None = None, seed: int = 0, inputs: str = "even"
    ) -> tuple[Array, Array]:
        """`count` data sets on the same n inputs: x, and Y with one column a data set."""
        count, n, seed = as_count(count, "count", 1), as_count(n, "n", 1), as_count(seed, "seed")
        noise = as_positive(self.noise if noise is None else noise, "noise", or_zero=True)
        # Inputs and noise each have a generator, so that drawing more of one leaves the other be.
        for_inputs, for_noise = map(np.random.default_rng, np.random.SeedSequence(seed).spawn(2))
        x = self._inputs(n, inputs, for_inputs)
        return x, (self.truth(x) + noise * for_noise.standard_normal((count, n))).T

    def _inputs(self, n: int, kind: str, rng: np.random.Generator) -> Array:
        low, high = self.x_range
        if kind == "even":
            return self.grid(n)
        if kind == "stratified":
            return low + (high - low) * (np.arange(n) + rng.random(n)) / n
        if kind == "random":
            return rng.uniform(low, high, n)
        raise ValueError(f"inputs must be 'even', 'stratified' or 'random', not {kind!r}.")


LINE = Problem(lambda x: 1 + 2 * x, (-1.0, 2.0), noise=0.5, name="line")
WAVE = Problem(lambda x: np.sin(np.pi * x), (-1.0, 1.0), noise=0.3, name="wave")
PARABOLA = Problem(lambda x: -1 + 0.5 * x + 2 * x**2, (-1.0, 1.0), noise=0.3, name="parabola")
