"""The workbench: menus for the data and the columns, around an explorer that they replace."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from typing import Any
from uuid import uuid4

import ipywidgets as widgets
from IPython.display import display

from course_utils.data import BUNDLED
from course_utils.data.columns import Column, Columns
from course_utils.live import Explorer, close_with_cell
from course_utils.live.explorer import WIDGET_VIEW
from course_utils.live.lifetime import close_tree

from .workbench_analysis import Analysis
from .workbench_figure import analysis_explorer
from .workbench_sources import (
    CELL_OPTIONS,
    FILE_OPTIONS,
    Source,
    bundled_source,
    source_of,
    upload_limit,
    uploaded_source,
)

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
        self.looks: dict[str, dict[str, str]] = defaultdict(dict)  # by source, then by choice
        self._busy, self._still_class = False, f"cu-still-{uuid4().hex}"
        self.data = widgets.Dropdown(description="data")
        self.upload = widgets.FileUpload(description="Upload")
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
        self.upload.observe(self._uploaded, "value")
        for menu in (self.data, self.inputs, self.target, self.kind):
            menu.observe(self._picked, "value")
        self.reveal.on_click(self._test)

    @property
    def code(self) -> str:
        """Python that reproduces what is shown."""
        imports = "import numpy as np\nimport course_utils as cu"
        return f"{imports}\n\n{self._loading}\n{self._analysis.code(**self._settings())}"

    def close(self) -> None:
        if hasattr(self, "explorer"):
            self.explorer.close()
        close_tree(self.widget)

    def _lay_out(self) -> widgets.Widget:
        # The stored picture stays hidden while this box lives, whichever explorer it holds.
        hide = widgets.HTML(f"<style>.{self._still_class} {{ display: none; }}</style>")
        self.kind.layout.width, self.inputs.layout.height = "11em", "auto"
        files = widgets.HTML(f"CSV or .xlsx, up to {upload_limit() // 10**6} MB")
        advice = widgets.HTML("<i>For several inputs, Ctrl-click (⌘-click on a Mac).</i>")

        def row(*children: widgets.Widget) -> widgets.Widget:
            return widgets.Box(children, _dom_classes=["cu-row"])

        parts = [row(self.data, self.upload, files, hide), self.error]
        parts += [row(self.inputs, self.target, self.kind), advice, self.status, self._holder]
        parts += [row(self.reveal), self.result, self.listing]
        return widgets.VBox(parts, _dom_classes=["cu-explorer", "cu-workbench"])

    def _offer(self, source: Source, inputs: list[int], target: int) -> None:
        """Put a source and its columns in the menus."""
        self.sources[source.name] = source
        self.data.options, self.data.value = list(self.sources), source.name
        columns = [(source.names[j], j) for j in sorted({*source.usable, *inputs, target})]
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
        self._name, self._loading = source.name, source.code(inputs, target)
        self._question = f"{source.names[target]} from {', '.join(source.names[j] for j in inputs)}"
        sizes = f"{len(analysis.train):,} training rows; {analysis.test_size:,} set aside to test."
        told = [f"{source.name}: {self._question}.", sizes, *analysis.notes, source.left_out]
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

    def _uploaded(self, change: Any) -> None:
        for file in change.new:
            with self._reporting():
                self.error.value = PROSE.format(f"Reading {escape(file['name'])}…")
                source = uploaded_source(file["name"], file["content"])
                self._offer(source, *source.choose())
                self._rebuild()
                self.error.value = ""
            self.upload.value = ()  # so that the same file can be sent again once it is mended

    def _settings(self) -> dict[str, Any]:
        return self.explorer.values_at(self.explorer.indices)

    def _show_code(self, _change: object = None) -> None:
        self.listing.value = CODE.format(escape(self.code))

    def _test(self, _button: object) -> None:
        with self._reporting():
            choice = f"{self._question}, {self._analysis.describe(**self._settings())}"
            self.looks[self._name][choice] = self._analysis.test(**self._settings())
            self._show_looks()

    def _show_looks(self) -> None:
        """Every look so far at this source's test rows. Moving a slider changes none of them."""
        looks = self.looks[self._name]
        lines = [
            f"<b>Look {i}: {escape(choice)}.</b> {escape(result)}"
            for i, (choice, result) in enumerate(looks.items(), start=1)
        ]
        if len(looks) > 1:
            lines.append(
                f"⚠ You have looked {len(looks)} times. Only the first look is a clean test: if "
                "you pick by these numbers, the winner's will flatter it."
            )
        unused = "The test error is hidden. Settle on a model first: you get one clean look."
        self.result.value = "".join(map(PROSE.format, lines or [unused]))

    def _ipython_display_(self) -> None:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        display({WIDGET_VIEW: view}, raw=True)
        picture = self.explorer.stored_picture()
        picture["text/html"] = f'<div class="{self._still_class}">{picture["text/html"]}</div>'
        display(picture, raw=True)
