"""Handles: places on a figure that can be dragged, and that move sliders."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from .controls import Control, Slider
from .tiles import page_box

Coordinate = str | float | Callable[..., Any] | None


@dataclass
class Handle:
    """A grip at the point (x, y) of `axes`.

    A coordinate is the name of a slider, which a drag then sets; or a number; or a function of
    the controls that its arguments name. Leave one out for a line across the axes.
    `moves` names a slider that acts through a function: a drag sets it to the stop that brings the
    grip nearest to the pointer.
    """

    axes: Axes
    x: Coordinate = None
    y: Coordinate = None
    moves: str | None = None

    @property
    def sliders(self) -> list[str]:
        return [name for name in (self.x, self.y, self.moves) if isinstance(name, str)]

    def check(self, specs: Mapping[str, Control]) -> None:
        offered = [name for name, spec in specs.items() if isinstance(spec, Slider)]
        if not self.sliders or set(self.sliders) - set(offered):
            raise ValueError(
                f"A handle needs a slider as x, y or moves, from {offered}; got {self.sliders}."
            )
        used = {name for each in (self.x, self.y) for name in _arguments(each, specs)}
        if unknown := used - specs.keys():
            raise ValueError(f"A handle's function takes {unknown}. Choose from {list(specs)}.")
        if self.moves and (self.moves not in used or self.moves in (self.x, self.y)):
            raise ValueError(f"To move {self.moves!r}, give x or y as a function that takes it.")

    def describe(self, specs: Mapping[str, Control]) -> dict[str, Any]:
        """What the page needs once. A track is the grip's place at each stop of a slider."""
        tracks: list[Any] = []
        if isinstance(self.x, str):
            tracks.append(self._on_page([(x, None) for x in specs[self.x].values]))
        if isinstance(self.y, str):
            tracks.append(self._on_page([(None, y) for y in specs[self.y].values]))
        return {
            "sliders": [list(specs).index(name) for name in self.sliders],
            "tracks": tracks,
            "box": page_box(self.axes.bbox, self.axes.figure),
            "shape": "upright" if self.y is None else "level" if self.x is None else "ring",
        }

    def locate(self, specs: Mapping[str, Control], values: Mapping[str, Any]) -> dict[str, Any]:
        """What the page needs with each frame: the grip's place, and the track of `moves`."""
        stops = [{self.moves: stop} for stop in specs[self.moves].values] if self.moves else []
        x, y = _reader(self.x, specs), _reader(self.y, specs)
        states = [{**values, **stop} for stop in [{}, *stops]]
        place, *track = self._on_page([(x(state), y(state)) for state in states])
        return {"place": place, "track": track}

    def _on_page(self, points: list[tuple[Any, Any]]) -> list[list[float | None]]:
        """Points from the top left of the figure. What is absent or not finite becomes None."""
        data = np.array(points, dtype=float)
        known = np.isfinite(data)
        places = self.axes.transData.transform(np.where(known, data, self.axes.viewLim.min))
        places[:, 1] = self.axes.figure.bbox.height - places[:, 1]
        return np.where(known & np.isfinite(places), places.round(1), np.array(None)).tolist()


def _arguments(coordinate: Coordinate, specs: Mapping[str, Control]) -> list[str]:
    """The controls that a coordinate's function takes."""
    if not callable(coordinate):
        return []
    taken = inspect.signature(coordinate).parameters.values()
    if any(each.kind is each.VAR_KEYWORD for each in taken):
        return list(specs)
    return [each.name for each in taken if each.name in specs or each.default is each.empty]


def _reader(coordinate: Coordinate, specs: Mapping[str, Control]) -> Callable[[Any], Any]:
    """A function from the controls' values to the coordinate."""
    if callable(coordinate):
        names = _arguments(coordinate, specs)
        return lambda values: coordinate(**{name: values[name] for name in names})
    return lambda values: values[coordinate] if isinstance(coordinate, str) else coordinate
