"""Dates as decimal years, so that they can serve as an input."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Array


def decimal_years(dates: ArrayLike) -> Array:
    """The year plus the fraction of it gone by: noon on 2 July 2023 is 2023.5."""
    moment = np.asarray(dates, dtype="datetime64[us]")
    year = moment.astype("datetime64[Y]")
    start, end = year.astype(moment.dtype), (year + np.timedelta64(1, "Y")).astype(moment.dtype)
    return 1970 + year.astype(float) + (moment - start) / (end - start)
