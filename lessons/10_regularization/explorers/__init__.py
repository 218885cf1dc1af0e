"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .fits import penalty_choice, penalty_parts, shrinkage
from .weights import disc_and_diamond, one_weight, weight_paths

__all__ = [
    "disc_and_diamond",
    "one_weight",
    "penalty_choice",
    "penalty_parts",
    "shrinkage",
    "weight_paths",
]
