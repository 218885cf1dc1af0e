"""The algorithms that the course teaches: numpy in, numpy out, no drawing.

Read them in the lessons' order: linear, scaling, descent, features, polynomial, evaluation,
selection, penalties. You can skip `numerics`, which guards against rounding and saves time.
"""

from .descent import batches, gradient_descent, sgd
from .evaluation import (
    BiasVariance,
    Interval,
    bias_variance,
    error_curves,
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
    first_rise,
    folds,
    lowest,
    one_standard_error,
)

__all__ = [
    "BiasVariance",
    "CrossValidation",
    "Interval",
    "PolynomialFits",
    "PolynomialModel",
    "Run",
    "Scaler",
    "StandardFeatures",
    "batches",
    "best_step",
    "bias_variance",
    "count_features",
    "cross_validate",
    "cross_validate_penalty",
    "curvatures",
    "design_matrix",
    "error_curves",
    "error_interval",
    "first_rise",
    "fit_polynomial",
    "fit_polynomials",
    "folds",
    "gradient",
    "gradient_descent",
    "lasso",
    "least_squares",
    "loss",
    "lowest",
    "mean_interval",
    "mse",
    "one_standard_error",
    "paired_interval",
    "polynomial_features",
    "r_squared",
    "ridge",
    "rmse",
    "sgd",
    "soft_threshold",
    "split",
    "stable_step",
    "standardize",
]
