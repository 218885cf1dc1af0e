"""Turns what a user passes into float arrays, or says what is wrong with it."""

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
