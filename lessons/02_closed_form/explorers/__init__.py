"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .equations import add_points, one_equation_each, right_angle
from .trouble import collinear_features, pull_a_point

__all__ = ["add_points", "collinear_features", "one_equation_each", "pull_a_point", "right_angle"]
