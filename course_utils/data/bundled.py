"""The real data sets that come with the course. sets/README.md has their credits."""

import csv
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from ..arrays import Array, listing
from ..encoding import Input
from .categories import find_levels
from .columns import Column, Columns, complete_rows, find_columns
from .dataset import Dataset
from .dates import decimal_years

SETS = Path(__file__).parent / "sets"


@dataclass(frozen=True)
class BundledSet:
    """A bundled file, its usual input and target, and an axis label for each column of numbers."""

    path: Path
    x: str
    y: str
    credit: str
    labels: dict[str, str]

    def load(self, x: Columns | None = None, y: Column | None = None) -> Dataset:
        """The rows that have both `x` and `y`. These files are tidy, so pandas is not needed."""
        names, *rows = csv.reader(self.path.read_text(encoding="utf-8").splitlines())
        chosen = find_columns(self.x if x is None else x, self.y if y is None else y, names)
        if (target := names[chosen[-1]]) not in self.labels:
            usable = listing(list(self.labels))
            raise ValueError(f"{target!r} holds text, not numbers. Choose y from {usable}.")
        columns = [self._column(names[j], [row[j] for row in rows]) for j in chosen]
        return replace(complete_rows(columns, self.path.stem), dates=())  # CO₂'s axis is in years

    def table(self) -> Any:
        """Every row and column as a DataFrame, with its gaps."""
        import pandas as pd

        dates = ["date"] if "date" in self.labels else None
        return pd.read_csv(self.path, encoding="utf-8", parse_dates=dates)

    def _column(self, name: str, cells: list[str]) -> tuple[Input, Array]:
        if name not in self.labels:
            return find_levels(name, *np.unique(cells, return_inverse=True))
        column = Input(name, dated=name == "date", label=self.labels[name])
        if column.dated:
            return column, decimal_years(cells)
        return column, np.array([float(cell or "nan") for cell in cells])


BUNDLED = {
    "penguins": BundledSet(
        SETS / "penguins.csv",
        x="flipper_length_mm",
        y="body_mass_g",
        credit="Palmer penguins: Horst, Hill and Gorman; Palmer Station LTER. CC0.",
        labels={
            "bill_length_mm": "bill length (mm)",
            "bill_depth_mm": "bill depth (mm)",
            "flipper_length_mm": "flipper length (mm)",
            "body_mass_g": "body mass (g)",
            "year": "year",
        },
    ),
    "cars": BundledSet(
        SETS / "cars.csv",
        x="horsepower",
        y="mpg",
        credit="Auto MPG: Quinlan; UCI Machine Learning Repository, from StatLib. CC BY 4.0.",
        labels={
            "mpg": "fuel economy (mpg)",
            "cylinders": "cylinders",
            "displacement": "displacement (cubic inches)",
            "horsepower": "horsepower",
            "weight": "weight (lb)",
            "acceleration": "0 to 60 mph (s)",
            "year": "model year",
        },
    ),
    "co2": BundledSet(
        SETS / "co2.csv",
        x="date",
        y="co2",
        credit="Mauna Loa weekly CO₂: Keeling and Whorf; Scripps. Public domain.",
        labels={"date": "year", "co2": "CO₂ (ppm)"},
    ),
    "abalone": BundledSet(
        SETS / "abalone.csv",
        x="shell_weight",
        y="rings",
        credit="Abalone: Nash, Sellers, Talbot, Cawthorn and Ford (1994); UCI Machine Learning "
        "Repository, doi:10.24432/C55C7W. CC BY 4.0.",
        labels={
            "length": "length (mm/200)",
            "diameter": "diameter (mm/200)",
            "height": "height (mm/200)",
            "whole_weight": "whole weight (g/200)",
            "shucked_weight": "shucked weight (g/200)",
            "viscera_weight": "viscera weight (g/200)",
            "shell_weight": "shell weight (g/200)",
            "rings": "rings",
        },
    ),
}


def penguins(x: Columns | None = None, y: Column | None = None) -> Dataset:
    """Antarctic penguins; by default body_mass_g against flipper_length_mm.

    The other columns are bill_length_mm, bill_depth_mm, year, species, island and sex.
    """
    return BUNDLED["penguins"].load(x, y)


def cars(x: Columns | None = None, y: Column | None = None) -> Dataset:
    """Cars of 1970 to 1982; by default mpg against horsepower.

    The other columns are cylinders, displacement, weight, acceleration, year and origin.
    """
    return BUNDLED["cars"].load(x, y)


def co2() -> Dataset:
    """Weekly CO₂ in the air at Mauna Loa, 1958 to 2001, against the date in decimal years."""
    return BUNDLED["co2"].load()


def abalone(x: Columns | None = None, y: Column | None = None) -> Dataset:
    """Tasmanian sea snails; by default the shell's rings, which tell its age, against shell_weight.

    The other columns are sex, length, diameter, height, whole_weight, shucked_weight and
    viscera_weight. Multiply by 200 for millimetres and grams.
    """
    return BUNDLED["abalone"].load(x, y)
