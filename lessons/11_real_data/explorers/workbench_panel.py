"""The workbench: menus for the data and the columns, around an explorer that they replace."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets
import numpy as np

from course_utils.data import BUNDLED, Column, Columns, find_columns
from course_utils.live import Explorer, close_with_cell, display_live
from course_utils.live.lifetime import close_tree

from .workbench_analysis import Analysis, describe
from .workbench_figure import analysis_explorer
from .workbench_looks import Looks
from .workbench_sources import (
    CELL_OPTIONS,
    FILE_OPTIONS,
    ROW_LABEL,
    Source,
    bundled_source,
    source_of,
    uploaded_source,
)
from .workbench_text import alert, code_html, coefficients_html, looks_html, prose
from .workbench_ticks import Ticks
from .workbench_upload import Upload

HOW_TO_PASS = (
    "To pass an option, put the file beside this notebook, and run "
    'cu.explore.workbench("its name", option=...) in a cell.'
)
PREDICTION = -1  # in the menu of columns for the residual plot


def workbench(
    data: Any = "cars",
    x: Columns | None = None,
    y: Column | None = None,
    *,
    against: Column | None = None,
    **options: Any,
) -> "Workbench":
    """The whole method on any table: pick the columns, the degree and the penalty, then test.

    `data` is "cars", "penguins", "co2" or "abalone", a file's path, a DataFrame, a Dataset or a
    pair of arrays `(x, y)`. `x`, `y` and `against` name the inputs, the target and the residual
    plot's column to start with. Options are those of `load_csv`.
    """
    return Workbench(source_of(data, **options), x, y, against)


class Workbench:
    """`.widget` is the whole box, and `.explorer` is the figure that it holds at present."""

    explorer: Explorer

    def __init__(
        self, source: Source, x: Columns | None, y: Column | None, against: Column | None
    ) -> None:
        self.sources: dict[str, Source | None] = dict.fromkeys(BUNDLED)  # these load when chosen
        self.looks, self._busy = Looks(), False
        self._shown: tuple[Any, ...] = ()
        self.data, self.sheet, self.target, self.against = (
            widgets.Dropdown(description=name, layout={"width": "auto", "max_width": "24em"})
            for name in ("data", "sheet", "target", "residuals against")
        )
        self.upload, self.inputs = Upload(self._uploaded), Ticks()
        self.kind = widgets.Dropdown(description="penalty", options=["ridge", "lasso"])
        self.reveal = widgets.Button(description="Test this choice", icon="eye")
        self.error, self.status, self.result = (widgets.HTML() for _ in range(3))
        self.coefficients, self.listing = widgets.HTML(), widgets.HTML()
        self._holder = widgets.VBox()
        self.widget = self._lay_out()
        close_with_cell(self.close)
        try:
            self._offer(source, x, y, against)
            self._rebuild()
        except ValueError:
            close_tree(self.widget)
            raise
        for menu in (self.data, self.sheet, self.inputs, self.target, self.kind, self.against):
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
        def row(*children: widgets.Widget) -> widgets.Widget:
            return widgets.Box(children).add_class("cu-row")

        self.kind.layout.width = "auto"
        parts = [row(self.data, self.sheet, self.upload), row(self.target, self.kind, self.against)]
        parts += [self.inputs, self.error, self.status, self._holder, row(self.reveal), self.result]
        parts += [self.coefficients, self.listing]
        return widgets.VBox(parts).add_class("cu-explorer").add_class("cu-workbench")

    def _offer(
        self, source: Source, x: Columns | None = None, y: Column | None = None, against: Any = None
    ) -> None:
        """Put a source and its columns in the menus."""
        (inputs, target), names = source.choose(x, y), source.names
        self.sources[source.name] = self._offered = source
        self.data.options, self.data.value = list(self.sources), source.name
        self.sheet.options, self.sheet.value = source.sheets, source.sheet
        self.sheet.layout.display = None if len(source.sheets) > 1 else "none"
        self.target.options = [(names[j], j) for j in sorted({*source.usable, target})]
        self.target.value = target
        usual = inputs[0] if len(inputs) == 1 else PREDICTION
        named = None if against is None else find_columns([against], -1, source.labels)[0]
        self._offer_inputs(inputs, usual if named is None else named)

    def _offer_inputs(self, inputs: list[int], against: int) -> None:
        """Every column but the target."""
        source, names, target = self._offered, self._offered.names, self.target.value
        others = sorted({*source.offered, *inputs, against} - {target, PREDICTION})
        with self.inputs.hold_sync():
            self.inputs.options = [
                (names[j], j, "category" * (j in source.categories)) for j in others
            ]
            self.inputs.all = [j for j in others if not ROW_LABEL.fullmatch(names[j])]
            self.inputs.value = inputs
        self.against.options = [("the prediction", PREDICTION), *((names[j], j) for j in others)]
        self.against.value = against if against in others else PREDICTION

    def _chosen(self) -> tuple[Any, ...]:
        columns = (*self.inputs.value, self.target.value)
        return self._offered, columns, self.sheet.value, self.kind.value

    def _rebuild(self) -> None:
        """Analyse what the menus say. If that fails, nothing that is shown changes."""
        source, columns, sheet, kind = chosen = self._chosen()
        *inputs, target = columns
        if sheet != source.sheet:
            raise ValueError(f"The sheet {sheet!r} cannot be used. Choose another.")
        if not inputs or target in inputs:
            raise ValueError("Tick at least one input, and choose a target that is not an input.")
        same = chosen[:2] == self._shown[:2]
        analysis = self._analysis if same else Analysis(source.load(inputs, target))
        against, column = self.against.value, None
        if against != PREDICTION:
            column = analysis.beside(source.load([against], target))
        explorer = analysis_explorer(analysis, kind, column)
        if same:  # the sliders stay, but one kind's λ means nothing to the other
            now = self._settings()
            explorer.set(degree=now["degree"], penalty=now["penalty"] * (kind == now["kind"]))
        self._holder.children = [explorer.widget]
        if self._shown:
            self.explorer.close()
        self.explorer, self._source, self._columns = explorer, source, columns
        self._analysis: Analysis = analysis
        self._shown = chosen
        sizes = f"{len(analysis.train):,} training rows; {analysis.test_size:,} set aside to test."
        told = [f"{source.name}: {source.question(columns)}.", sizes, *analysis.notes]
        if column and (gaps := np.isnan(column[1]).sum()):
            told.append(f"The residual plot lacks {gaps:,} rows with no {source.names[against]!r}.")
        self.status.value = prose(" ".join([*told, source.left_out]))
        for control in explorer.controls.values():
            control.observe(self._show_model, "index")
        self._show_model()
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
            self.error.value = alert(text)
        finally:
            self._busy = False
            # A look must not be spent on a choice that the menus no longer show.
            self.reveal.disabled = self._chosen() != self._shown

    def _picked(self, change: Any) -> None:
        if self._busy:  # the menus are being filled
            return
        with self._reporting():
            if change.owner is self.data:
                self._offer(self.sources[change.new] or bundled_source(change.new))
            elif change.owner is self.sheet and self._offered.open_sheet:
                self._offer(self._offered.open_sheet(change.new))
            elif change.owner is self.target:
                inputs = [j for j in self.inputs.value if j != change.new] or [change.old]
                self._offer_inputs(inputs, self.against.value)
            self._rebuild()

    def _uploaded(self, name: str, content: bytes) -> None:
        with self._reporting():
            self.error.value = prose(f"Reading {name}…")
            self._offer(uploaded_source(name, content))
            self._rebuild()
            self.error.value = ""

    def _settings(self) -> dict[str, Any]:
        return self.explorer.values_at(self.explorer.indices) | {"kind": self._shown[-1]}

    def _show_model(self, _change: object = None) -> None:
        now = self._settings()
        model, weights = self._analysis.fit(**now)
        in_use = weights[: self._analysis.fits.count(now["degree"]) - 1]
        selects = now["kind"] == "lasso" and now["penalty"] > 0
        self.coefficients.value = coefficients_html(model, in_use, selects)
        self.listing.value = code_html(self.code)

    def _test(self, _button: object) -> None:
        with self._reporting():
            result = self._analysis.test(**self._settings())
            self.looks.add(self._source, self._columns, describe(**self._settings()), result)
            self._show_looks()

    def _show_looks(self) -> None:
        """Every look so far at these data's test rows. Moving a slider changes none of them."""
        self.result.value = looks_html(self.looks.at(self._source, self._columns))

    def _ipython_display_(self) -> None:
        display_live(self.widget, self.explorer.stored_picture())
