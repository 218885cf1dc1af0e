from fractions import Fraction

import numpy as np
import pytest


@pytest.fixture
def exact_least_squares():
    """Solves the normal equations in fractions: an oracle with no rounding at all."""

    def solve(X, y):
        X = np.array([[Fraction(value) for value in row] for row in X])
        system = np.column_stack([X.T @ X, X.T @ np.array([Fraction(value) for value in y])])
        for i in range(len(system)):
            system[i] /= system[i, i]
            for j in set(range(len(system))) - {i}:
                system[j] -= system[j, i] * system[i]
        return system[:, -1].astype(float)

    return solve
