"""An explorer's figure in bqplot, with every frame computed beforehand. This runs in the kernel."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import bqplot
import ipywidgets as widgets
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import Collection, PathCollection
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D

from course_utils.arrays import Array
from course_utils.live import Explorer

GAP = np.full((1, 2), np.nan)  # breaks a line


class Look(NamedTuple):
    """All the lines or points of one look share a bqplot mark, which saves it messages."""

    axes: Any
    colour: str
    joined: bool
    dotted: bool


class Twin:
    """The same panels, lines, points and caption. Shading, bars, arrows and text are left out."""

    def __init__(self, explorer: Explorer, frames: Iterable[Sequence[int]]) -> None:
        scene, self.frames = explorer.scene, []
        for indices in frames:
            with scene._marks(explorer.values_at(indices)) as (marks, caption):
                self.frames.append((traces(marks), str(caption)))
        self.moving: dict[Look, Any] = {}
        looks = dict.fromkeys(look for points, _ in self.frames for look in points)
        panels = [self._panel(axes, looks) for axes in scene.figure.axes]
        self.caption = widgets.Label()
        row = widgets.Box(panels, layout={"flex_flow": "row wrap"})
        self.widget = widgets.VBox([row, self.caption]).add_class("timed")
        self.show(0)

    def show(self, frame: int) -> None:
        points, caption = self.frames[frame]
        for look, mark in self.moving.items():
            with mark.hold_sync():
                mark.x, mark.y = points.get(look, GAP[:0]).T
        self.caption.value = f"{frame}: {caption}"

    def _panel(self, axes: Axes, looks: Iterable[Look]) -> widgets.Widget:
        scales = {
            "x": _scale(axes.get_xscale(), axes.get_xlim()),
            "y": _scale(axes.get_yscale(), axes.get_ylim()),
        }
        fixed = [_mark(look, xy, scales) for look, xy in traces(axes.get_children()).items()]
        moving = {look: _mark(look, GAP[:0], scales) for look in looks if look.axes is axes}
        self.moving |= moving
        x = bqplot.Axis(scale=scales["x"], label=axes.get_xlabel(), grid_lines="none", num_ticks=4)
        y = bqplot.Axis(scale=scales["y"], label=axes.get_ylabel(), grid_lines="none", side="left")
        width, height = np.array(axes.bbox.size) + 70  # with the margins, about the size of ours
        return bqplot.Figure(
            marks=[*fixed, *moving.values()],
            axes=[x, y],
            title=axes.get_title("left"),
            fig_margin={"top": 30, "bottom": 40, "left": 55, "right": 15},
            layout={"width": f"{width:.0f}px", "height": f"{height:.0f}px"},
        )


def traces(artists: Iterable[Artist]) -> dict[Look, Array]:
    """The lines and points among some artists, in data coordinates."""
    found: dict[Look, list[Array]] = defaultdict(list)
    for artist in artists:
        for look, points in _pieces(artist):
            found[look] += [points, GAP] if look.joined else [points[np.isfinite(points).all(1)]]
    return {look: np.vstack(pieces) for look, pieces in found.items()}


def _pieces(artist: Any) -> list[tuple[Look, Array]]:
    if isinstance(artist, Line2D):
        joined, dotted = artist.get_linestyle() != "None", artist.get_marker() not in ("None", "")
        colour, transform = to_hex(artist.get_color()), artist.get_transform()
        pieces: list[Any] = [artist.get_xydata()]
    elif isinstance(artist, PathCollection):
        colour, joined, dotted = "grey", False, True
        transform, pieces = artist.get_offset_transform(), [artist.get_offsets()]
    elif isinstance(artist, Collection) and not len(artist.get_facecolor()):
        colour, joined, dotted, transform = "grey", True, False, artist.get_transform()
        pieces = [
            line for path in artist.get_paths() for line in path.to_polygons(closed_only=False)
        ]
    else:
        return []
    look = Look(artist.axes, colour, joined, dotted)
    to_data = transform - look.axes.transData
    return [(look, to_data.transform(np.asarray(piece, dtype=float))) for piece in pieces]


def _scale(kind: str, limits: tuple[float, float]) -> Any:
    scale = bqplot.LogScale if kind == "log" else bqplot.LinearScale
    return scale(
        min=float(min(limits)), max=float(max(limits)), reverse=bool(limits[0] > limits[1])
    )


def _mark(look: Look, points: Array, scales: dict[str, Any]) -> Any:
    shared = dict(x=points[:, 0], y=points[:, 1], scales=scales, colors=[look.colour])
    if not look.joined:
        return bqplot.Scatter(**shared, default_size=25)
    return bqplot.Lines(**shared, marker="circle" if look.dotted else None, marker_size=20)
