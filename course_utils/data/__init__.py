"""Synthetic problems, the bundled data sets, and the loader for your own."""

from .bundled import BUNDLED, cars, co2, penguins
from .convert import as_dataset, from_table, usable_columns
from .dataset import Dataset
from .loader import load_csv, read_table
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
    "from_table",
    "load_csv",
    "penguins",
    "read_table",
    "usable_columns",
]
