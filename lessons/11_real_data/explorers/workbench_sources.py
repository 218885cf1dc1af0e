"""Where the workbench's data come from. Every kind of source offers the same few things."""

import hashlib
import io
import os
import re
import zipfile
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np

from course_utils.data import (
    BUNDLED,
    Column,
    Columns,
    Dataset,
    as_dataset,
    category_columns,
    find_columns,
    from_table,
    listing,
    read_table,
    usable_columns,
)
from course_utils.data.loader.files import open_source
from course_utils.encoding import Input

CELL_OPTIONS = ("decimal", "dayfirst", "missing", "keep_summaries")  # for `from_table`
FILE_OPTIONS = ("header", "sep", "sheet")  # for `read_table`
ROW_LABEL = re.compile(r"(.*[ _])?id|index|row|no\.?|#|column 1|unnamed: 0", re.IGNORECASE)


@dataclass(eq=False)
class Source:
    """A table. Its `columns` go by position: the inputs, then the target."""

    name: str
    labels: list[Any]  # a DataFrame's need not be text
    usable: list[int]  # the columns of numbers or dates
    categories: list[int]
    load: Callable[[list[int], int], Dataset]
    usual: tuple[list[int], int]  # the inputs and the target to start with
    call: str  # Python that loads the same, up to the arguments x and y
    options: dict[str, Any] = field(default_factory=dict)  # the arguments after those
    remark: str = ""  # what the call needs
    sheets: list[str] = field(default_factory=list)  # of a workbook
    sheet: str | None = None
    open_sheet: Callable[[str], "Source"] | None = None
    _digests: dict[tuple[int, ...], str] = field(default_factory=dict, init=False)

    @property
    def names(self) -> list[str]:
        return [str(label) for label in self.labels]

    @property
    def offered(self) -> list[int]:
        """The columns that can be inputs."""
        return sorted({*self.usable, *self.categories})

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
            others = [j for j in self.usable + self.categories if j != target]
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
        offered = set(self.offered)
        names = [name for j, name in enumerate(self.names) if j not in offered]
        reason = "Not offered, as they hold names, ids, a single value or nothing"
        return f"{reason}: {listing(names, 6)}." if names else ""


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
    bundled = isinstance(data, str) and data in BUNDLED
    if isinstance(data, str | os.PathLike) and not bundled:
        file, name = open_source(data)
        with file:  # read now, so that every sheet comes from the same version of the file
            return _file_source(file.read(), name, os.fspath(data), options)
    if hasattr(data, "columns"):
        return _frame_source(data, options)
    for option in options:
        raise ValueError(f"{option}= is for a file or a DataFrame. These data are read already.")
    return bundled_source(data) if bundled else _array_source(data)


def uploaded_source(name: str, content: bytes) -> Source:
    """Its code reads the file by name, unless that would find another version of it."""
    if os.path.isfile(name) and Path(name).read_bytes() != content:
        remark = "The file that you uploaded. It differs from the one beside this notebook."
        return _file_source(content, name, None, {}, remark)
    remark = "Put the file in the same folder as this notebook."
    return _file_source(content, name, name, {}, remark)


@cache
def bundled_source(name: str) -> Source:
    bundle = BUNDLED[name]
    names = list((table := bundle.table()).columns)
    return Source(
        name,
        names,
        [names.index(column) for column in bundle.labels],
        [names.index(column) for column in category_columns(table)],
        load=lambda inputs, target: bundle.load([names[j] for j in inputs], names[target]),
        usual=([names.index(bundle.x)], names.index(bundle.y)),
        call=f"cu.BUNDLED[{name!r}].load(",
    )


def _file_source(
    content: bytes, name: str, path: str | None, options: dict[str, Any], remark: str = ""
) -> Source:
    """For a workbook, the sheet in `options`, or else the loader's choice or any that will do."""
    sheets = _sheets(content)

    def read(sheet: str | None) -> Source:
        layout = {k: options[k] for k in FILE_OPTIONS if k in options} | {"sheet": sheet}
        frame = read_table(content, name, **layout)
        notes = list(frame.attrs.get("notes", ()))
        for each in sheets:  # the menu takes the place of the loader's note
            if notes and notes[0].startswith(f"Read the sheet {each!r}."):
                sheet, frame.attrs["notes"] = each, notes[1:]
        given = options | ({"sheet": sheet} if sheet else {})
        source = _table_source(frame, f"cu.load_csv({path!r}, ", given)
        source = source if path else _remembered(source, np.frombuffer(content, np.uint8))
        menu = list(dict.fromkeys([*sheets, sheet])) if sheet else []
        return replace(source, remark=remark, sheets=menu, sheet=sheet, open_sheet=read)

    try:
        return read(options.get("sheet"))
    except ValueError:
        for sheet in [] if "sheet" in options else sheets:
            with suppress(ValueError):
                return read(sheet)
        raise


def _sheets(content: bytes) -> list[str]:
    """The visible sheets. Any other file has none, and the loader says what is wrong with it."""
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as book, book.open("xl/workbook.xml") as part:
            found = ElementTree.fromstring(part.read(10_000_000)).iterfind(".//{*}sheet")
        return [each.attrib["name"] for each in found if each.get("state", "visible") == "visible"]
    except (zipfile.BadZipFile, KeyError, SyntaxError):
        return []


def _table_source(frame: Any, call: str, options: dict[str, Any]) -> Source:
    name, labels = frame.attrs.get("name", "your table"), list(frame.columns)
    names = [str(label) for label in labels]
    frame = frame.set_axis(names, axis=1)  # so that a number is always a position
    numbered = frame.set_axis(range(len(names)), axis=1)  # two columns may share a name
    usable, categories = (list(map(int, f(numbered))) for f in (usable_columns, category_columns))
    if not usable or len({*usable, *categories}) < 2:
        raise ValueError(
            "Regression needs a column of numbers to predict, and another column of numbers, dates "
            f"or categories. Of these, {name} has {len(usable)} of numbers or dates. "
            "Give a table with a row for each example and a column for each quantity."
        )
    for_cells = {k: options[k] for k in CELL_OPTIONS if k in options}
    measured = [j for j in usable if not ROW_LABEL.fullmatch(names[j])]
    last = (measured or usable)[-1]
    first = next(j for j in measured + categories + usable if j != last)

    def load(inputs: list[int], target: int) -> Dataset:
        return from_table(frame, inputs, target, **for_cells)

    return Source(name, labels, usable, categories, load, ([first], last), call, options)


def _frame_source(frame: Any, options: dict[str, Any]) -> Source:
    from pandas.api.types import is_hashable
    from pandas.util import hash_pandas_object

    frame = frame.copy()
    for j in np.flatnonzero(frame.dtypes == np.dtype(object)):  # a list in a cell is read as text
        frame.isetitem(j, frame.iloc[:, j].map(lambda c: c if is_hashable(c) else str(c)))
    source = _table_source(frame, "", options)
    columns = [column.map(str) if column.dtype == object else column for _, column in frame.items()]
    return _remembered(source, *(hash_pandas_object(c, index=False).to_numpy() for c in columns))


def _array_source(given: Any) -> Source:
    data = as_dataset(given)
    table = np.column_stack([data.x, data.y])
    columns = [*data.inputs, Input(data.y_name, dated=data.y_name in data.dates)]
    parts = np.split(table, np.cumsum([len(c.labels) for c in data.inputs]), axis=1)
    names = [column.label or str(column.name) for column in columns]
    numeric = [j for j, column in enumerate(columns) if not column.levels]
    categories = [j for j, column in enumerate(columns) if len(column.levels) > 1]

    def load(inputs: list[int], target: int) -> Dataset:
        """All else stays, and with it the record of dropped rows that decides the split."""
        if target not in numeric:
            raise ValueError(f"{names[target]!r} is a category. Choose a target of numbers.")
        x, y = np.hstack([parts[j] for j in inputs]), parts[target][:, 0]
        chosen = tuple(columns[j] for j in inputs)
        x_names = tuple(label for column in chosen for label in column.labels)
        return replace(data, x=x, y=y, x_names=x_names, y_name=names[target], inputs=chosen)

    *inputs, target = range(len(names))
    source = Source("your data", names, numeric, categories, load, (inputs, target), "")
    kept = np.asarray([] if data.kept is None else data.kept)
    return _remembered(source, table, kept, np.array(repr(columns)))


def _remembered(source: Source, *content: np.ndarray) -> Source:
    """Data in memory may have no name, or lose it later. So the offered code asks by content."""
    key = _digest(*content, np.array(repr((source.names, source.categories, source.options))))[:10]
    call = f"cu.explore.workbench_data({key!r}, "
    remark = "The data that you gave to the workbench. Keep this cell below that one."
    _given[key] = replace(source, call=call, options={}, remark=remark)
    return _given[key]


def _digest(*arrays: np.ndarray) -> str:
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()
