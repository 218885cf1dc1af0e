"""The algorithms that the course teaches: numpy in, numpy out, no drawing.

Read them in the lessons' order: linear, scaling, descent, features, polynomial, evaluation,
selection, penalties. You can skip `numerics`, which guards against rounding and saves time.
"""

# ruff: noqa: F401
from typing import TYPE_CHECKING

from .descent import batches, gradient_descent, sgd
from .evaluation import (
    BiasVariance,
    Interval,
    bias_variance,
    error_interval,
    mean_interval,
    paired_interval,
    r_squared,
    rmse,
    split,
)
from .features import StandardFeatures, count_features, polynomial_features
from .linear import (
    best_step,
    curvatures,
    design_matrix,
    gradient,
    least_squares,
    loss,
    mse,
    stable_step,
)
from .numerics.many import PolynomialFits, fit_polynomials
from .numerics.runs import Run
from .penalties import lasso, ridge, soft_threshold
from .polynomial import PolynomialModel, fit_polynomial
from .scaling import Scaler, standardize
from .selection import (
    CrossValidation,
    cross_validate,
    cross_validate_penalty,
    error_curves,
    first_rise,
    folds,
    lowest,
    one_standard_error,
)

if not TYPE_CHECKING:  # the functions and classes above, without their modules
    __all__ = [name for name, value in globals().items() if callable(value)]
