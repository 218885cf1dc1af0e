"""The workbench: menus for the data and the columns, around an explorer that they replace."""

from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any

import ipywidgets as widgets

from course_utils.data import BUNDLED, Column, Columns
from course_utils.live import Explorer, close_with_cell, display_live
from course_utils.live.lifetime import close_tree

from .workbench_analysis import Analysis
from .workbench_figure import analysis_explorer
from .workbench_looks import Looks
from .workbench_sources import (
    CELL_OPTIONS,
    FILE_OPTIONS,
    Source,
    bundled_source,
    source_of,
    uploaded_source,
)
from .workbench_upload import Upload

HOW_TO_PASS = (
    "To pass an option, put the file beside this notebook, and run "
    'cu.explore.workbench("its name", option=...) in a cell.'
)
PROSE = '<div style="line-height: 1.4; margin: .3em 0; overflow-wrap: anywhere">{}</div>'
CODE = (
    '<pre style="line-height: 1.4; padding: .6em; white-space: pre-wrap; '
    'background: var(--jp-layout-color2)">{}</pre>'
)


def workbench(
    data: Any = "cars", x: Columns | None = None, y: Column | None = None, **options: Any
) -> "Workbench":
    """The whole method on any table: pick the columns, the degree and the penalty, then test.

    `data` is "cars", "penguins" or "co2", a file's path, a DataFrame, a Dataset or a pair of
    arrays `(x, y)`. `x` and `y` name the columns to start with. Options are those of `load_csv`.
    """
    return Workbench(source_of(data, **options), x, y)


class Workbench:
    """`.widget` is the whole box, and `.explorer` is the figure that it holds at present."""

    explorer: Explorer

    def __init__(self, source: Source, x: Columns | None = None, y: Column | None = None) -> None:
        self.sources = {name: bundled_source(name) for name in BUNDLED}
        self.looks, self._busy = Looks(), False
        self.data = widgets.Dropdown(description="data")
        self.upload = Upload(self._uploaded)
        self.inputs = widgets.SelectMultiple(description="inputs", rows=7)
        self.target = widgets.Dropdown(description="target")
        self.kind = widgets.Dropdown(description="penalty", options=["ridge", "lasso"])
        self.reveal = widgets.Button(description="Test this choice", icon="eye")
        self.error, self.status, self.result, self.listing = (widgets.HTML() for _ in range(4))
        self._holder = widgets.VBox()
        self.widget = self._lay_out()
        close_with_cell(self.close)
        try:
            self._offer(source, *source.choose(x, y))
            self._rebuild()
        except ValueError:
            close_tree(self.widget)
            raise
        for menu in (self.data, self.inputs, self.target, self.kind):
            menu.observe(self._picked, "value")
        self.reveal.on_click(self._test)

    @property
    def code(self) -> str:
        """Python that reproduces what is shown."""
        return self._analysis.code(self._source.code(self._columns), **self._settings())

    def close(self) -> None:
        if hasattr(self, "explorer"):
            self.explorer.close()
        close_tree(self.widget)

    def _lay_out(self) -> widgets.Widget:
        self.kind.layout.width, self.inputs.layout.height = "11em", "auto"
        advice = widgets.HTML("<i>For several inputs, Ctrl-click (⌘-click on a Mac).</i>")

        def row(*children: widgets.Widget) -> widgets.Widget:
            return widgets.Box(children).add_class("cu-row")

        parts = [row(self.data, self.upload), self.error]
        parts += [row(self.inputs, self.target, self.kind), advice, self.status, self._holder]
        parts += [row(self.reveal), self.result, self.listing]
        return widgets.VBox(parts).add_class("cu-explorer").add_class("cu-workbench")

    def _offer(self, source: Source, inputs: list[int], target: int) -> None:
        """Put a source and its columns in the menus."""
        self.sources[source.name] = source
        self.data.options, self.data.value = list(self.sources), source.name
        names = source.names
        columns = [(names[j], j) for j in sorted({*source.usable, *inputs, target})]
        self.inputs.options, self.inputs.value = columns, inputs
        self.target.options, self.target.value = columns, target

    def _chosen(self) -> tuple[Any, ...]:
        menus = self.inputs, self.target, self.kind
        return self.sources[self.data.value], *(menu.value for menu in menus)

    def _rebuild(self) -> None:
        """Analyse what the menus say. If that fails, nothing that is shown changes."""
        source, inputs = self.sources[self.data.value], list(self.inputs.value)
        target = self.target.value
        if not inputs or target in inputs:
            raise ValueError("Choose at least one input, and a target that is not an input.")
        analysis = Analysis(source.load(inputs, target), self.kind.value)
        explorer, earlier = analysis_explorer(analysis), getattr(self, "explorer", None)
        self._holder.children = [explorer.widget]
        if earlier is not None:
            earlier.close()
        self.explorer, self._analysis, self._shown = explorer, analysis, self._chosen()
        self._source, self._columns = source, (*inputs, target)
        sizes = f"{len(analysis.train):,} training rows; {analysis.test_size:,} set aside to test."
        question = f"{source.name}: {source.question(self._columns)}."
        told = [question, sizes, *analysis.notes, source.left_out]
        self.status.value = PROSE.format(escape(" ".join(told)))
        for control in explorer.controls.values():
            control.observe(self._show_code, "index")
        self._show_code()
        self._show_looks()

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """No cell is running, so a problem has to be shown in the box."""
        self._busy, self.error.value = True, ""
        try:
            yield
        except Exception as problem:
            text = f"⚠ {problem} The picture still shows the earlier choice."
            if any(f"{option}=" in text for option in CELL_OPTIONS + FILE_OPTIONS):
                text += f" {HOW_TO_PASS}"
            self.error.value = PROSE.format(f'<b role="alert">{escape(text)}</b>')
        finally:
            self._busy = False
            # A look must not be spent on a choice that the menus no longer show.
            self.reveal.disabled = self._chosen() != self._shown

    def _picked(self, change: Any) -> None:
        if self._busy:  # the menus are being filled
            return
        with self._reporting():
            if change.owner is self.data:
                self._offer(self.sources[change.new], *self.sources[change.new].choose())
            degree = self._settings()["degree"]
            self._rebuild()
            if change.owner is self.kind and degree in self._analysis.degrees:
                self.explorer.set(degree=degree)

    def _uploaded(self, name: str, content: bytes) -> None:
        with self._reporting():
            self.error.value = PROSE.format(f"Reading {escape(name)}…")
            source = uploaded_source(name, content)
            self._offer(source, *source.choose())
            self._rebuild()
            self.error.value = ""

    def _settings(self) -> dict[str, Any]:
        return self.explorer.values_at(self.explorer.indices)

    def _show_code(self, _change: object = None) -> None:
        self.listing.value = CODE.format(escape(self.code))

    def _test(self, _button: object) -> None:
        with self._reporting():
            model = self._analysis.describe(**self._settings())
            result = self._analysis.test(**self._settings())
            self.looks.add(self._source, self._columns, model, result)
            self._show_looks()

    def _show_looks(self) -> None:
        """Every look so far at these data's test rows. Moving a slider changes none of them."""
        looks = self.looks.at(self._source, self._columns)
        lines = [
            f"<b>Look {i}: {escape(look.question)}, {look.model}.</b> {escape(look.result)}"
            for i, look in enumerate(looks, start=1)
        ]
        if len(looks) > 1:
            lines.append(
                f"⚠ You have looked {len(looks)} times. If you choose by these numbers, the "
                "winner's test error will tend to be too low. Report the first look."
            )
        unused = (
            "The test error is hidden. Choose a model first: a test is unbiased only if its rows "
            "have influenced no choice, here or elsewhere."
        )
        self.result.value = "".join(map(PROSE.format, lines or [unused]))

    def _ipython_display_(self) -> None:
        display_live(self.widget, self.explorer.stored_picture())
