"""An explorer: a scene, its controls and presets, and how they appear in a notebook."""

from base64 import b64encode
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from html import escape
from typing import Any
from uuid import uuid4

import ipywidgets as widgets
from IPython.display import display
from matplotlib.figure import Figure

from .controls import Control, Sample
from .lifetime import close_tree, close_with_cell
from .player import Player, key_of, png_url
from .scene import Frame, Scene

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class Explorer:
    """A figure that follows controls. Make it the last expression of a cell to show it.

    `draw` takes one keyword for each control, adds marks to the figure, and returns a caption in
    plain text, whose first line is its headline. The first control is the main one. A preset names
    the values that differ from the start. `alt` describes the figure to those who cannot see it.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str],
        controls: Mapping[str, Control],
        *,
        alt: str,
        presets: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        self.scene, self.specs, self.alt = Scene(figure, draw), dict(controls), alt
        self.presets = {name: self._indices_of(values) for name, values in (presets or {}).items()}
        self.controls: dict[str, widgets.Widget] = {}
        self._shown: dict[str, widgets.Widget] = {}
        self._player: Player | None = None
        self._moving_several = False
        self._still_class = f"cu-still-{uuid4().hex}"
        for name, spec in self.specs.items():
            self.controls[name], self._shown[name] = spec.build()
            self.controls[name].observe(self._control_moved, "index")
        close_with_cell(self.close)

    @property
    def indices(self) -> list[int]:
        return [control.index for control in self.controls.values()]

    @property
    def caption(self) -> str:
        return self.frame_at(self.indices).caption

    @property
    def facts(self) -> dict[str, Any]:
        """The named values behind the caption, if `draw` returned a `Caption`."""
        return dict(getattr(self.caption, "facts", {}))

    def values_at(self, indices: Sequence[int]) -> dict[str, Any]:
        specs = zip(self.specs.items(), indices, strict=True)
        return {name: spec.values[index] for (name, spec), index in specs}

    def frame_at(self, indices: Sequence[int]) -> Frame:
        return self.scene.frame(**self.values_at(indices))

    def set(self, **values: Any) -> "Explorer":
        """Move the named controls, and redraw once."""
        self._move(self._indices_of(values))
        return self

    def preset(self, name: str) -> "Explorer":
        """Go to a preset. The sample stays as it is."""
        if name not in self.presets:
            raise ValueError(f"There is no preset {name!r}. Choose from {list(self.presets)}.")
        starts = {key: spec.start for key, spec in self.specs.items() if type(spec) is not Sample}
        self._move(starts | self.presets[name])
        return self

    def reset(self) -> "Explorer":
        self._move({name: spec.start for name, spec in self.specs.items()})
        return self

    def close(self) -> None:
        for widget in [*self.controls.values(), *self._shown.values()]:
            close_tree(widget)
        if self._player is not None:
            close_tree(self.widget)

    @cached_property
    def widget(self) -> widgets.Widget:
        """The controls, the buttons and the picture, in one box."""
        self._player = Player(
            self.frame_at,
            drawn=self._current_frame(),
            backdrop=png_url(self.scene.backdrop()),
            shape=self.scene.figure.get_size_inches().tolist(),
            alt=self.alt,
            still_class=self._still_class,
            controls=[{"id": c.model_id, "size": len(c.options)} for c in self.controls.values()],
        )
        inputs, buttons = [], [_button(name, self.preset, name) for name in self.presets]
        for name, shown in self._shown.items():
            if isinstance(self.specs[name], Sample):
                buttons.append(shown)
            else:
                inputs.append(shown.add_class(f"cu-for-{self.controls[name].model_id}"))
        buttons.append(_button("Reset", self.reset, icon="undo"))
        rows = [
            widgets.Box(inputs, _dom_classes=["cu-row"]),
            widgets.Box(buttons, _dom_classes=["cu-row", "cu-buttons"]),
        ]
        return widgets.VBox([*rows, self._player], _dom_classes=["cu-explorer"])

    def stored_picture(self) -> dict[str, str]:
        """The output that a saved notebook shows. It is hidden while the widget lives."""
        png, caption = self.scene.still(**self.values_at(self.indices))
        headline, _, detail = escape(caption).partition("\n")
        page = (
            f'<div class="{self._still_class}">'
            f'<img src="{png_url(png)}" alt="{escape(self.alt)}" width="960">'
            f"<p><b>{headline}</b><br>{detail}</p>"
            "<p><i>This is a stored picture. Run the cell to move its controls.</i></p></div>"
        )
        return {"text/html": page, "image/png": b64encode(png).decode(), "text/plain": caption}

    def _ipython_display_(self) -> None:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        display({WIDGET_VIEW: view}, raw=True)
        display(self.stored_picture(), raw=True)

    def _indices_of(self, values: Mapping[str, Any]) -> dict[str, int]:
        for name in values.keys() - self.specs.keys():
            raise ValueError(f"There is no control {name!r}. Choose from {list(self.specs)}.")
        return {name: self.specs[name].index_of(value) for name, value in values.items()}

    def _move(self, indices: Mapping[str, int]) -> None:
        self._moving_several = True
        try:
            for name, index in indices.items():
                self.controls[name].index = index
        finally:
            self._moving_several = False
        self._redraw()

    def _control_moved(self, change: Any) -> None:
        # ipywidgets locks a value that came from the page. There, the player finds its own frame.
        if "index" not in change.owner._property_lock and not self._moving_several:
            self._redraw()

    def _current_frame(self) -> dict[str, Any]:
        indices = self.indices
        return {key_of(indices): self.frame_at(indices)._asdict()}

    def _redraw(self) -> None:
        frame = self._current_frame()
        if self._player is not None:
            self._player.drawn = frame


def _button(
    label: str, action: Callable[..., object], *args: str, icon: str = ""
) -> widgets.Button:
    button = widgets.Button(description=label, icon=icon)
    button.on_click(lambda _: action(*args))
    return button
