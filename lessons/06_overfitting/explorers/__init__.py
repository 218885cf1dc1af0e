"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .fits import degree_gallery, new_points, overfitting
from .learning import learning_curves

__all__ = ["degree_gallery", "learning_curves", "new_points", "overfitting"]
