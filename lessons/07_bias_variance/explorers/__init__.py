"""The explorers of this lesson. Each is `cu.explore.NAME`."""

from .bootstrap import bootstrap_fits
from .spread import error_parts, many_fits, prediction_spread, three_people

__all__ = ["bootstrap_fits", "error_parts", "many_fits", "prediction_spread", "three_people"]
