"""Where the workbench's data come from. Every kind of source offers the same few things."""

import hashlib
import os
import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from course_utils.data import (
    BUNDLED,
    Column,
    Columns,
    Dataset,
    as_dataset,
    find_columns,
    from_table,
    listing,
    read_table,
    usable_columns,
)

CELL_OPTIONS = ("decimal", "dayfirst", "missing", "keep_summaries")  # for `from_table`
FILE_OPTIONS = ("header", "sep", "sheet")  # for `read_table`
ROW_LABEL = re.compile(r"(.*[ _])?id|index|row|no\.?|#|column 1|unnamed: 0", re.IGNORECASE)


@dataclass(eq=False)
class Source:
    """A table. Its `columns` go by position: the inputs, then the target."""

    name: str
    labels: list[Any]  # a DataFrame's need not be text
    usable: list[int]  # the columns of numbers or dates
    load: Callable[[list[int], int], Dataset]
    usual: tuple[list[int], int]  # the inputs and the target to start with
    call: str  # Python that loads the same, up to the arguments x and y
    options: dict[str, Any] = field(default_factory=dict)  # the arguments after those
    remark: str = ""  # what the call needs
    _digests: dict[tuple[int, ...], str] = field(default_factory=dict, init=False)

    @property
    def names(self) -> list[str]:
        return [str(label) for label in self.labels]

    def choose(self, x: Columns | None = None, y: Column | None = None) -> tuple[list[int], int]:
        """The positions of these inputs and this target, or of the usual ones."""
        inputs, target = self.usual
        if x is not None:
            *inputs, _ = find_columns(x, -1, self.labels)
        if y is not None:
            _, target = find_columns(-1, y, self.labels)
        if y is None and target in inputs:
            target = next((j for j in reversed(self.usable) if j not in inputs), target)
        if x is None:
            others = [j for j in self.usable if j != target]
            inputs = [j for j in inputs if j != target] or others[:1]
        return list(dict.fromkeys(inputs)), target

    def question(self, columns: tuple[int, ...]) -> str:
        *inputs, target = (str(self.labels[j]) for j in columns)
        return f"{target} from {', '.join(inputs)}"

    def code(self, columns: tuple[int, ...]) -> str:
        """Python that loads these columns into `data`: by name, unless two share one."""
        names = self.names
        *x, y = [names[j] if names.count(names[j]) == 1 else j for j in columns]
        arguments = {"x": x[0] if len(x) == 1 else x, "y": y} | self.options
        typed = ", ".join(f"{name}={value!r}" for name, value in arguments.items())
        return f"# {self.remark}\n" * bool(self.remark) + f"data = {self.call}{typed})"

    def digest(self, columns: tuple[int, ...]) -> str:
        """The same for the same examples, in any order and from any kind of source."""
        if columns not in self._digests:
            data = self.load(list(columns[:-1]), columns[-1])
            table = np.column_stack([data.x, data.y]) + 0.0  # adding zero turns -0.0 into 0.0
            self._digests[columns] = _digest(table[np.lexsort(table.T)])
        return self._digests[columns]

    @property
    def left_out(self) -> str:
        """A sentence on the columns that the menus lack, if there are any."""
        usable = set(self.usable)
        names = [name for j, name in enumerate(self.names) if j not in usable]
        return f"Not offered, as they hold text or nothing: {listing(names, 6)}." if names else ""


_given: dict[str, Source] = {}  # copies of the data that came from memory, by their content


def workbench_data(key: str, x: Columns | None = None, y: Column | None = None) -> Dataset:
    """The arrays, Dataset or DataFrame that a workbench was given. Its code shows the key."""
    if key not in _given:
        raise ValueError(
            f"No workbench has been given the data {key!r} since Python started. Run the cell with "
            "the workbench first. If your data have changed, copy its code again."
        )
    source = _given[key]
    *inputs, target = find_columns(x, y, source.names)
    return source.load(inputs, target)


def source_of(data: Any, **options: Any) -> Source:
    """For the name of a bundled set, a path, a DataFrame, a Dataset or a pair of arrays."""
    for option in options.keys() - {*CELL_OPTIONS, *FILE_OPTIONS}:
        known = ", ".join(CELL_OPTIONS + FILE_OPTIONS)
        raise ValueError(f"There is no option {option!r}. Choose from x, y, {known}.")
    if isinstance(data, str) and data in BUNDLED:
        return bundled_source(data)
    if isinstance(data, str | os.PathLike):
        frame = read_table(data, **{k: options[k] for k in FILE_OPTIONS if k in options})
        return _table_source(frame, f"cu.load_csv({os.fspath(data)!r}, ", options)
    return _frame_source(data, options) if hasattr(data, "columns") else _array_source(data)


def uploaded_source(name: str, content: bytes) -> Source:
    source = _table_source(read_table(content, name), f"cu.load_csv({name!r}, ", {})
    return replace(source, remark="Put the file in the same folder as this notebook.")


def bundled_source(name: str) -> Source:
    bundle = BUNDLED[name]
    names = list(bundle.labels)
    return Source(
        name,
        names,
        list(range(len(names))),
        load=lambda inputs, target: bundle.load([names[j] for j in inputs], names[target]),
        usual=([names.index(bundle.x)], names.index(bundle.y)),
        call=f"cu.BUNDLED[{name!r}].load(",
    )


def _table_source(frame: Any, call: str, options: dict[str, Any]) -> Source:
    name, labels = frame.attrs.get("name", "your table"), list(frame.columns)
    names = [str(label) for label in labels]
    frame = frame.set_axis(names, axis=1)  # so that a number is always a position
    numeric = set(usable_columns(frame))
    usable = [j for j, column in enumerate(names) if column in numeric]
    if len(usable) < 2:
        raise ValueError(
            f"Regression needs two columns of numbers or dates, and {name} has {len(usable)}. "
            "Give a table with a row for each example and a column for each quantity."
        )
    for_cells = {k: options[k] for k in CELL_OPTIONS if k in options}
    measured = [j for j in usable if not ROW_LABEL.fullmatch(names[j])]
    first, *_, last = measured if len(measured) > 1 else usable

    def load(inputs: list[int], target: int) -> Dataset:
        return from_table(frame, inputs, target, **for_cells)

    return Source(name, labels, usable, load, ([first], last), call, options)


def _frame_source(frame: Any, options: dict[str, Any]) -> Source:
    from pandas.util import hash_pandas_object

    source = _table_source(frame.copy(), "", options)
    columns = [column.map(str) if column.dtype == object else column for _, column in frame.items()]
    return _remembered(source, *(hash_pandas_object(c, index=False).to_numpy() for c in columns))


def _array_source(given: Any) -> Source:
    data = as_dataset(given)
    table, names = np.column_stack([data.x, data.y]), [*data.x_names, data.y_name]
    positions = list(range(len(names)))

    def load(inputs: list[int], target: int) -> Dataset:
        """All else stays, and with it the record of dropped rows that decides the split."""
        x, y, x_names = table[:, inputs], table[:, target], tuple(names[j] for j in inputs)
        return replace(data, x=x, y=y, x_names=x_names, y_name=names[target])

    source = Source("your data", names, positions, load, (positions[:-1], positions[-1]), "")
    return _remembered(source, table, np.asarray([] if data.kept is None else data.kept))


def _remembered(source: Source, *content: np.ndarray) -> Source:
    """Data in memory may have no name, or lose it later. So the offered code asks by content."""
    key = _digest(*content, np.array(repr((source.names, source.options))))[:10]
    call = f"cu.explore.workbench_data({key!r}, "
    remark = "The data that you gave to the workbench. Keep this cell below that one."
    _given[key] = replace(source, call=call, options={}, remark=remark)
    return _given[key]


def _digest(*arrays: np.ndarray) -> str:
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()
