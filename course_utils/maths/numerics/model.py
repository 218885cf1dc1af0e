"""A polynomial that was fitted in one basis, written in the others that a reader may want."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ...arrays import Array, Names
from ..features import StandardFeatures
from .basis import Basis, convert
from .compressed import Compressed, to_standard
from .formula import write_formula


@dataclass(frozen=True, eq=False, repr=False)
class Polynomial:
    degree: int
    x: Array  # the training inputs, (n, d)
    basis: Basis
    basis_weights: Array
    names: Names = None

    @cached_property
    def coefficients(self) -> Array:
        """The q weights of `polynomial_features(x, degree)`.

        Far from x = 0 their terms cancel and lose digits, so predict with `predict`.
        """
        powers = Basis.powers(np.zeros(self.basis.d), np.ones(self.basis.d), self.degree)
        with np.errstate(over="ignore", invalid="ignore"):
            raw = convert(self.basis_weights, self.basis, powers)
        if not np.isfinite(raw).all():
            raise ValueError("The raw coefficients overflow. Rescale x, or use .weights instead.")
        return raw

    @cached_property
    def features(self) -> StandardFeatures:
        """The standardized feature map: `features(x) @ weights` is the prediction."""
        return StandardFeatures(self.x, self.degree, self.names)

    @cached_property
    def weights(self) -> Array:
        """The q weights of the standardized features. Penalties act on `weights[1:]`."""
        return to_standard(self.basis_weights, self.basis, self.features)

    @cached_property
    def rank(self) -> int:
        """How many of the q features are independent on the training inputs."""
        return len(Compressed.of_inputs(self.x, self.degree).independent)

    @property
    def determined(self) -> bool:
        """Whether the data alone fix every weight."""
        return self.rank == len(self.basis_weights)

    def formula(self, names: str | Sequence[str] | None = None) -> str:
        """A Python expression such as "1 + 2*x", with enough digits to reproduce the curve."""
        return write_formula(self.basis, self.basis_weights, self.x, names)

    def __repr__(self) -> str:
        return f"{type(self).__name__}(degree={self.degree}, inputs={self.basis.d})"
