"""An explorer: a scene, its controls and presets, and how they appear in a notebook."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure

from .controls import Choice, Control, Sample
from .handles import Handle
from .lifetime import close_tree, close_with_cell
from .output import WIDGET_VIEW as WIDGET_VIEW
from .output import display_live, stored_output
from .player import Player, key_of, png_url
from .scene import Frame, Scene
from .tiles import tiles


class Explorer:
    """A figure that follows controls. Make it the last expression of a cell to show it.

    `draw` takes one keyword for each control, adds marks to the figure, and returns a caption in
    plain text, whose first line is its headline. The first control is the main one. A preset sets
    the controls that it names. `alt` describes the figure to those who cannot see it.
    """

    def __init__(
        self,
        figure: Figure,
        draw: Callable[..., str],
        controls: Mapping[str, Control],
        *,
        alt: str,
        presets: Mapping[str, Mapping[str, Any]] | None = None,
        handles: Iterable[Handle] = (),
    ) -> None:
        self.scene, self.specs, self.alt = Scene(figure, draw), dict(controls), alt
        self.presets = {name: self._indices_of(values) for name, values in (presets or {}).items()}
        self.handles = list(handles)
        for handle in self.handles:
            handle.check(self.specs)
        self.controls: dict[str, widgets.Widget] = {}
        self._shown: dict[str, widgets.Widget] = {}
        self._player: Player | None = None
        self._moving_several = False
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
        """Go to a preset. The controls that it does not name stay as they are."""
        if name not in self.presets:
            raise ValueError(f"There is no preset {name!r}. Choose from {list(self.presets)}.")
        self._move(self.presets[name])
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
        setup = self.page_setup()
        for described, control in zip(setup["controls"], self.controls.values(), strict=True):
            play = getattr(control, "play", None)
            described |= {"id": control.model_id, "play": play and play.model_id}
        self._player = Player(self.page_frame, setup=setup, drawn=self._current_frame())
        inputs, buttons = [], [_button(name, self.preset, name) for name in self.presets]
        for name, shown in self._shown.items():
            if isinstance(self.specs[name], Sample):
                buttons.append(shown)
            else:
                inputs.append(shown.add_class(f"cu-for-{self.controls[name].model_id}"))
        buttons.append(_button("Reset", self.reset, icon="undo"))
        rows = [widgets.Box(row).add_class("cu-row") for row in (inputs, buttons)]
        rows[1].add_class("cu-buttons")
        return widgets.VBox([*rows, self._player]).add_class("cu-explorer")

    def page_setup(self, address: Callable[[bytes], str] = png_url) -> dict[str, Any]:
        """All that the player needs but the frames. `address` gives a picture its URL."""

        def button(label: str, indices: Mapping[str, int]) -> dict[str, Any]:
            return {"label": label, "sets": [indices.get(name) for name in self.specs]}

        specs = list(self.specs.values())
        samples = [i for i, spec in enumerate(specs) if isinstance(spec, Sample)]
        return {
            "backdrop": address(self.scene.backdrop()),
            "size": [float(length) for length in self.scene.figure.bbox.size],
            "alt": self.alt,
            **tiles(self.scene.figure, address),
            "controls": [_describe(name, spec) for name, spec in self.specs.items()],
            "handles": [handle.describe(self.specs) for handle in self.handles],
            "buttons": [
                *(button(label, indices) for label, indices in self.presets.items()),
                *({"label": specs[i].label, "advances": i} for i in samples),
                {"label": "Reset", "sets": [spec.start for spec in specs]},
            ],
        }

    def page_frame(self, indices: Sequence[int]) -> dict[str, Any]:
        """A frame as the player takes it: with the places of the handles."""
        values = self.values_at(indices)
        places = [handle.locate(self.specs, values) for handle in self.handles]
        return self.frame_at(indices)._asdict() | {"handles": places}

    def stored_picture(self) -> dict[str, str]:
        """The output that a saved notebook shows."""
        return stored_output(*self.scene.still(**self.values_at(self.indices)), self.alt)

    def _ipython_display_(self) -> None:
        display_live(self.widget, self.stored_picture())

    def _indices_of(self, values: Mapping[str, Any]) -> dict[str, int]:
        for name in values.keys() - self.specs.keys():
            raise ValueError(f"There is no control {name!r}. Choose from {list(self.specs)}.")
        return {name: self.specs[name].index_of(value) for name, value in values.items()}

    def _move(self, indices: Mapping[str, int]) -> None:
        for control in self.controls.values():
            if play := getattr(control, "play", None):
                play.playing = False
        self._moving_several = True
        try:
            for name, index in indices.items():
                self.controls[name].index = index
        finally:
            self._moving_several = False
        self._redraw()

    def _control_moved(self, change: Any) -> None:
        if not (change.owner.following_page or self._moving_several):
            self._redraw()

    def _current_frame(self) -> dict[str, Any]:
        indices = self.indices
        return {key_of(indices): self.page_frame(indices)}

    def _redraw(self) -> None:
        frame = self._current_frame()
        if self._player is not None:
            self._player.drawn = frame


def _describe(name: str, spec: Control) -> dict[str, Any]:
    kind = (
        "sample" if isinstance(spec, Sample) else "choice" if isinstance(spec, Choice) else "slider"
    )
    stops = list(range(len(spec.values)))  # the web edition may offer fewer
    return {"id": name, "kind": kind, "label": spec.label, "texts": spec.texts, "stops": stops}


def _button(
    label: str, action: Callable[..., object], *args: str, icon: str = ""
) -> widgets.Button:
    button = widgets.Button(description=label, icon=icon)
    button.on_click(lambda _: action(*args))
    return button
