"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .intervals import hundred_intervals, interval_parts, lopsided_misses
from .splits import error_spread, split_lottery, split_ratio
from .two_models import paired_comparison, winners_curse

__all__ = [
    "error_spread",
    "hundred_intervals",
    "interval_parts",
    "lopsided_misses",
    "paired_comparison",
    "split_lottery",
    "split_ratio",
    "winners_curse",
]
