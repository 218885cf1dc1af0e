"""Dates as decimal years, so that they can serve as an input."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arrays import Array


def decimal_years(dates: ArrayLike) -> Array:
    """The year plus the fraction of it gone by: noon on 2 July 2023 is 2023.5."""
    moment = np.asarray(dates, dtype="datetime64[us]")
    year = moment.astype("datetime64[Y]")
    start, end = year.astype(moment.dtype), (year + np.timedelta64(1, "Y")).astype(moment.dtype)
    return 1970 + year.astype(float) + (moment - start) / (end - start)


def as_dates(years: Array) -> NDArray[np.datetime64]:
    """The reverse of `decimal_years`, to the millisecond."""
    year = (np.floor(years) - 1970).astype(int).astype("datetime64[Y]")
    start, end = np.array([year, year + np.timedelta64(1, "Y")], dtype="datetime64[ms]")
    return start + np.round(years % 1 * (end - start).astype(float)).astype("timedelta64[ms]")
