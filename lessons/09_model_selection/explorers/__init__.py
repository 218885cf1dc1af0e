"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .folds import fold_by_fold, fold_count, one_split, three_rules
from .leak import leaky_selection

__all__ = ["fold_by_fold", "fold_count", "leaky_selection", "one_split", "three_rules"]
