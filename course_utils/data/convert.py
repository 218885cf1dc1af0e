"""Accepts data in whichever form the user has it."""

from typing import Any

from .dataset import Dataset


def as_dataset(thing: Any, y: Any = None) -> Dataset:
    """A Dataset from a Dataset, from x and y, from an (x, y) pair, or from a two-column table."""
    if y is not None:
        return Dataset(thing, y)
    if isinstance(thing, Dataset):
        return thing
    if hasattr(thing, "columns") and thing.shape[1] == 2:
        x_name, y_name = map(str, thing.columns)
        return Dataset(thing.iloc[:, 0], thing.iloc[:, 1], (x_name,), y_name)
    if isinstance(thing, tuple | list) and len(thing) == 2:
        return Dataset(*thing)
    raise ValueError(
        f"Cannot use this {type(thing).__name__} as data. Give a pair (x, y) of arrays, "
        "a DataFrame with two columns, or the result of cu.load_csv(...)."
    )
