"""Controls. Each has a finite list of values, so a picture is named by one index a control."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

import ipywidgets as widgets
import numpy as np


class _Input(widgets.Widget):
    """Knows when a change comes from the page, where the player finds its own frame."""

    following_page = False

    def set_state(self, sync_data: dict[str, Any]) -> None:
        self.following_page = True
        try:
            super().set_state(sync_data)
        finally:
            self.following_page = False


class _Slider(_Input, widgets.SelectionSlider):
    play: widgets.Play | None = None


class _Buttons(_Input, widgets.ToggleButtons):
    pass


class Control:
    """A label, the values on offer with the text shown for each, and the value to start from."""

    def __init__(self, label: str, values: list[Any], texts: list[str], start: Any = None) -> None:
        if not values:
            raise ValueError(f"The control {label!r} needs at least one value.")
        self.label, self.values, self.texts = label, values, texts
        self.start = 0 if start is None else self.index_of(start)

    def index_of(self, value: Any) -> int:
        if value not in self.values:
            raise ValueError(f"{self.label} cannot be {value!r}. Choose from {self.values}.")
        return self.values.index(value)

    def build(self) -> tuple[widgets.Widget, widgets.Widget]:
        """Make the widget that holds the index, and the widget that goes on the page."""
        raise NotImplementedError

    def _selection(self, kind: type[widgets.Widget], **options: Any) -> widgets.Widget:
        pairs = list(zip(self.texts, self.values, strict=True))
        return kind(options=pairs, index=self.start, description=self.label, **options)


class Slider(Control):
    """Numbers in order. `show` is a format such as "{:.2f}", or a function from value to text."""

    def __init__(
        self,
        label: str,
        values: Iterable[float],
        start: float | None = None,
        show: str | Callable[[Any], str] = "{:.4g}",
        play: bool = False,
    ) -> None:
        numbers = np.asarray(list(values)).tolist()
        text_of = show.format if isinstance(show, str) else show
        super().__init__(label, numbers, [text_of(number) for number in numbers], start)
        self.play = play

    def index_of(self, value: Any) -> int:
        """The nearest stop of the slider."""
        low, high = min(self.values), max(self.values)
        slack = 1e-9 * (high - low)
        if not (isinstance(value, Real) and low - slack <= value <= high + slack):
            raise ValueError(f"{self.label} runs from {low:g} to {high:g}; got {value!r}.")
        return int(np.argmin(np.abs(np.subtract(self.values, float(value)))))

    def build(self) -> tuple[widgets.Widget, widgets.Widget]:
        slider = self._selection(_Slider)
        if not self.play:
            return slider, slider
        play = widgets.Play(self.start, max=len(self.values) - 1, interval=200, show_repeat=False)
        slider.play, row = play, widgets.HBox([slider, play])
        row.link = widgets.jslink((slider, "index"), (play, "value"))
        return slider, row


class Choice(Control):
    """A few alternatives: their names, or a dictionary from name to value."""

    def __init__(
        self, label: str, options: Iterable[str] | Mapping[str, Any], start: Any = None
    ) -> None:
        named = options if isinstance(options, Mapping) else {name: name for name in options}
        super().__init__(label, list(named.values()), list(named), start)

    def build(self) -> tuple[widgets.Widget, widgets.Widget]:
        buttons = self._selection(_Buttons)
        return buttons, buttons


class Sample(Control):
    """A button that moves on to the next random seed."""

    def __init__(self, label: str = "New sample", count: int = 100) -> None:
        super().__init__(label, list(range(count)), [str(seed) for seed in range(count)])

    def build(self) -> tuple[widgets.Widget, widgets.Widget]:
        seed = self._selection(_Slider)  # holds the value, and is never shown
        button = widgets.Button(description=self.label, icon="random")
        button.on_click(lambda _: setattr(seed, "index", (seed.index + 1) % len(self.values)))
        return seed, button
