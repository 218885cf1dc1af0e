"""A polynomial that was fitted in one basis, written in the others that a reader may want."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from html import escape

import numpy as np

from ...arrays import Array
from ...encoding import Encoding
from ..features import StandardFeatures, count_features
from .basis import Basis, convert, newton_basis
from .compressed import Compressed, to_standard
from .formula import names_as_code, write_formula
from .terms import MAX_FEATURES, NO_PAIRS

MOST_ROWS, MOST_TARGETS = 40, 5  # that a model prints
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass(frozen=True, eq=False, repr=False)
class Polynomial:
    degree: int
    x: Array  # the training inputs, encoded: (n, d)
    basis: Basis
    basis_weights: Array
    encoding: Encoding

    @cached_property
    def _listed(self) -> tuple[Basis, Array]:
        """A plain array's weights line up with `polynomial_features`: 0 for what is left out."""
        if self.encoding.inputs or count_features(self.basis.d, self.degree) > MAX_FEATURES:
            return self.basis, self.basis_weights
        every, used = replace(self.basis, idle=NO_PAIRS), set(self.basis.terms)
        weights = np.zeros((len(every.terms), *self.basis_weights.shape[1:]))
        weights[[term in used for term in every.terms]] = self.basis_weights
        return every, weights

    @cached_property
    def feature_names(self) -> list[str]:
        """What each of `coefficients` and `weights` multiplies: "intercept", "x", "x²", …"""
        names = self.encoding.labels
        return [
            " × ".join(names[j] + str(p).translate(RAISED) * (p > 1) for j, p in powers.items())
            if powers
            else "intercept"
            for powers in map(Counter, self._listed[0].terms)
        ]

    @cached_property
    def coefficients(self) -> Array:
        """The weights of the raw powers and products, in the data's own units.

        Far from x = 0 their terms cancel and lose digits, so predict with `predict`.
        """
        basis, weights = self._listed
        with np.errstate(over="ignore", invalid="ignore"):
            raw = convert(weights, basis, basis.about(np.zeros(basis.d)))
        if not np.isfinite(raw).all():
            raise ValueError("The raw coefficients overflow. Rescale x, or use .weights instead.")
        return raw

    @cached_property
    def features(self) -> StandardFeatures:
        """The standardized feature map: `features(x) @ weights` is the prediction.

        At a high degree with an extreme outlier, its terms cancel as raw powers do.
        """
        features = StandardFeatures(self.x, self.degree, self._listed[0].idle)
        features.encoding = self.encoding
        return features

    @cached_property
    def weights(self) -> Array:
        """The weights of the standardized features. Penalties act on `weights[1:]`."""
        basis, weights = self._listed
        return to_standard(weights, basis, self.features)

    @cached_property
    def rank(self) -> int:
        """How many of the features are independent on the training inputs."""
        basis = newton_basis(self.x, self.degree, self.basis.idle)
        return len(Compressed(self.x, np.zeros(len(self.x)), basis).independent)

    @property
    def determined(self) -> bool:
        """Whether the data alone fix every weight."""
        return self.rank == len(self.basis_weights)

    @property
    def cancels(self) -> bool:
        """Whether the raw terms dwarf the predictions, so rounded `coefficients` are no use."""
        return bool(np.any(abs(self.coefficients[0]) > 1e3 * abs(self.basis_weights).sum(axis=0)))

    def formula(self, names: str | Sequence[str] | None = None) -> str:
        """A Python expression such as "1 + 2*x", with enough digits to reproduce the curve."""
        names = names_as_code(self.encoding) if names is None else names
        return write_formula(self.basis, self.basis_weights, self.x, names)

    def __repr__(self) -> str:
        lines = [f"Polynomial of degree {self.degree}, fitted to {len(self.x):,} rows"]
        try:
            values = self.coefficients.reshape(len(self.feature_names), -1) + 0.0  # no −0
        except ValueError as error:
            return f"{lines[0]}\n{error}"
        names, shown = self.feature_names[:MOST_ROWS], values[:MOST_ROWS, :MOST_TARGETS]
        for name, row in zip(names, shown, strict=True):
            lines.append(f"  {name:{max(map(len, names))}}" + "".join(f"{v:14.6g}" for v in row))
        if shown.size < values.size:
            lines.append(f"… .coefficients has all {values.size:,}, named in .feature_names.")
        if self.cancels:
            lines.append("These large terms nearly cancel, so the rounded values predict badly.")
            lines.append("Use .predict(x), or .formula().")
        inputs = self.encoding.inputs[:MOST_ROWS]
        lines += [f"The baseline of {c.name} is {c.levels[0]}." for c in inputs if c.levels]
        return "\n".join(lines + [f"{c.name} is in decimal years." for c in inputs if c.dated])

    def _repr_html_(self) -> str:
        return f"<pre>{escape(repr(self))}</pre>"
