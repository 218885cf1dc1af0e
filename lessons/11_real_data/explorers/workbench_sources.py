"""Where the workbench's data come from. Every kind of source offers the same few things."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_utils import catalog
from course_utils.data import BUNDLED, Dataset, as_dataset, from_table, read_table, usable_columns
from course_utils.data.columns import Column, Columns, find_columns, listing

CELL_OPTIONS = ("decimal", "dayfirst")  # for `from_table`; the others are for `read_table`
FILE_OPTIONS = ("header", "sep", "sheet")
JUPYTER_SETTINGS = catalog.PACKAGE / "jupyter"
ROW_LABEL = re.compile(r"(.*[ _])?id|index|row|no\.?|#|column 1|unnamed: 0", re.IGNORECASE)


@dataclass
class Source:
    """A table whose columns go by position. `load` and `code` take the inputs and the target."""

    name: str
    names: list[str]
    usable: list[int]  # the columns of numbers or dates
    load: Callable[[list[int], int], Dataset]
    code: Callable[[list[int], int], str]  # lines of Python that load the same into `data`
    usual: tuple[list[int], int]  # the inputs and the target to start with

    def choose(self, x: Columns | None = None, y: Column | None = None) -> tuple[list[int], int]:
        """The positions of these inputs and this target, or of the usual ones."""
        usual_x, usual_y = self.usual
        *inputs, target = find_columns(
            usual_x if x is None else x, usual_y if y is None else y, self.names
        )
        if y is None and target in inputs:
            target = next((j for j in reversed(self.usable) if j not in inputs), target)
        if x is None:
            others = [j for j in self.usable if j != target]
            inputs = [j for j in inputs if j != target] or others[:1]
        return list(dict.fromkeys(inputs)), target

    @property
    def left_out(self) -> str:
        """A sentence on the columns that the menus lack, if there are any."""
        names = [self.names[j] for j in sorted(set(range(len(self.names))) - set(self.usable))]
        return f"Not offered, as they hold text or nothing: {listing(names, 6)}." if names else ""


def source_of(data: Any, **options: Any) -> Source:
    """For the name of a bundled set, a path, a DataFrame, a Dataset or a pair of arrays."""
    for option in options.keys() - {*CELL_OPTIONS, *FILE_OPTIONS}:
        known = ", ".join(CELL_OPTIONS + FILE_OPTIONS)
        raise ValueError(f"There is no option {option!r}. Choose from x, y, {known}.")
    if isinstance(data, str) and data in BUNDLED:
        return bundled_source(data)
    if isinstance(data, str | os.PathLike):
        frame = read_table(data, **{k: options[k] for k in FILE_OPTIONS if k in options})
        return _table_source(frame, f"cu.load_csv({os.fspath(data)!r}, ", "", options)
    if hasattr(data, "columns"):
        options = {k: options[k] for k in CELL_OPTIONS if k in options}
        return _table_source(data, "cu.from_table(frame, ", "# frame is your DataFrame\n", options)
    return _array_source(data)


def upload_limit() -> int:
    """In bytes. Jupyter drops a larger upload unless it has the settings that run.py gives it."""
    settings = os.environ.get("JUPYTER_CONFIG_PATH", "").split(os.pathsep)
    return 50_000_000 if str(JUPYTER_SETTINGS) in settings else 10_000_000


def uploaded_source(name: str, content: bytes) -> Source:
    if len(content) > upload_limit():
        raise ValueError(
            f"{name} is larger than the {upload_limit() // 10**6} MB that an upload may be. Put it "
            f"beside this notebook, and run cu.explore.workbench({name!r}) in a cell."
        )
    remark = "# Put the file in the same folder as this notebook.\n"
    return _table_source(read_table(content, name), f"cu.load_csv({name!r}, ", remark, {})


def bundled_source(name: str) -> Source:
    bundle = BUNDLED[name]
    names = list(bundle.labels)
    return Source(
        name,
        names,
        list(range(len(names))),
        load=lambda inputs, target: bundle.load([names[j] for j in inputs], names[target]),
        code=lambda *columns: f"data = cu.BUNDLED[{name!r}].load({_arguments(names, *columns)})",
        usual=([names.index(bundle.x)], names.index(bundle.y)),
    )


def _table_source(frame: Any, call: str, remark: str, options: dict[str, Any]) -> Source:
    name, names = frame.attrs.get("name", "your table"), [str(name) for name in frame.columns]
    numeric = set(usable_columns(frame))
    usable = [j for j, column in enumerate(names) if column in numeric]
    if len(usable) < 2:
        raise ValueError(
            f"Regression needs two columns of numbers or dates, and {name} has {len(usable)}. "
            "Give a table with a row for each example and a column for each quantity."
        )
    for_cells = {k: options[k] for k in CELL_OPTIONS if k in options}
    typed = "".join(f", {option}={value!r}" for option, value in options.items())
    measured = [j for j in usable if not ROW_LABEL.fullmatch(names[j])]
    first, *_, last = measured if len(measured) > 1 else usable
    return Source(
        name,
        names,
        usable,
        load=lambda inputs, target: from_table(frame, inputs, target, **for_cells),
        code=lambda *columns: f"{remark}data = {call}{_arguments(names, *columns)}{typed})",
        usual=([first], last),
    )


def _array_source(given: Any) -> Source:
    data = as_dataset(given)
    table, names = np.column_stack([data.x, data.y]), [*data.x_names, data.y_name]
    positions = list(range(len(names)))

    def load(inputs: list[int], target: int) -> Dataset:
        labels = tuple(names[j] for j in inputs)
        return Dataset(table[:, inputs], table[:, target], labels, names[target], notes=data.notes)

    def code(inputs: list[int], target: int) -> str:
        return (
            "table = np.column_stack([x, y])  # x and y are your arrays\n"
            f"data = cu.Dataset(table[:, {inputs}], table[:, {target}])"
        )

    return Source("your arrays", names, positions, load, code, (positions[:-1], positions[-1]))


def _arguments(names: list[str], inputs: list[int], target: int) -> str:
    """Columns by name, or by position where two share a name."""
    *x, y = [names[j] if names.count(names[j]) == 1 else j for j in [*inputs, target]]
    return f"x={x[0] if len(x) == 1 else x!r}, y={y!r}"
