"""Synthetic problems, the bundled data sets, and the loader for your own."""

from ..arrays import listing as listing
from .bundled import BUNDLED, abalone, cars, co2, penguins
from .columns import Column as Column
from .columns import Columns as Columns
from .columns import find_columns as find_columns
from .dataset import Dataset
from .loader import as_dataset, from_table, load_csv, read_table, usable_columns
from .synthetic import LINE, PARABOLA, WAVE, Problem
from .typed import category_columns

__all__ = [
    "BUNDLED",
    "LINE",
    "PARABOLA",
    "WAVE",
    "Dataset",
    "Problem",
    "abalone",
    "as_dataset",
    "cars",
    "category_columns",
    "co2",
    "from_table",
    "load_csv",
    "penguins",
    "read_table",
    "usable_columns",
]
