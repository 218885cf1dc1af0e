"""Synthetic problems, the bundled data sets, and the loader for your own."""

from .bundled import BUNDLED, cars, co2, penguins
from .convert import as_dataset
from .dataset import Dataset
from .synthetic import LINE, PARABOLA, WAVE, Problem

__all__ = [
    "BUNDLED",
    "LINE",
    "PARABOLA",
    "WAVE",
    "Dataset",
    "Problem",
    "as_dataset",
    "cars",
    "co2",
    "penguins",
]
