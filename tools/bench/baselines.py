"""An explorer's figure, drawn the usual ways. These run inside the benchmark's notebooks."""

import sys
from typing import Any
from unittest.mock import patch

import ipywidgets as widgets
import numpy as np
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.collections import Collection
from matplotlib.colors import to_hex
from matplotlib.lines import Line2D
from matplotlib.path import Path

import course_utils as cu


def label() -> widgets.Widget:
    """No picture at all: the time of one trip to the kernel and back."""
    slider, text = widgets.IntSlider(8, max=15), widgets.Label("8")
    slider.observe(lambda change: setattr(text, "value", str(change.new)), "value")
    return widgets.VBox([slider, text.add_class("timed")])


def with_interact(name: str) -> widgets.Widget:
    """The explorer's own drawing code under `interact`, which makes a new figure for each value."""
    import matplotlib.pyplot as plt

    plt.close(plt.figure())  # starts the notebook's usual backend
    make, data = getattr(cu.explore, name), cu.cars()
    explorer = make(data)
    main, slider = next(iter(explorer.controls.items()))

    def show(value: Any) -> None:
        with patch.object(sys.modules[make.__module__], "Explorer") as parts:
            make(data)
        figure, draw = parts.call_args.args[:2]
        draw(**explorer.values_at(explorer.indices) | {main: value})
        display(figure)

    slider.unobserve(explorer._control_moved, "index")
    return widgets.VBox([slider, widgets.interactive(show, value=slider).out.add_class("timed")])


def with_bqplot(name: str) -> widgets.Widget:
    """The same panels, lines and points in bqplot. Its frames are all worked out beforehand."""
    import bqplot

    explorer = getattr(cu.explore, name)()
    scene, slider = explorer.scene, next(iter(explorer.controls.values()))
    slider.unobserve(explorer._control_moved, "index")
    frames = []
    for index in range(len(slider.options)):
        with scene._marks(explorer.values_at([index, *explorer.indices[1:]])) as (marks, caption):
            frames.append((_traces(marks), caption))

    def mark_for(trace: dict[str, Any], scales: dict[str, Any]) -> Any:
        kind = bqplot.Lines if trace["joined"] else bqplot.Scatter
        look = {"marker": "circle", "marker_size": 20} if trace["dotted"] else {}
        look = look if trace["joined"] else {"default_size": 25}
        return kind(x=trace["x"], y=trace["y"], scales=scales, colors=[trace["colour"]], **look)

    figures, moving = [], {}
    for axes in scene.figure.axes:
        y_scale = bqplot.LogScale if axes.get_yscale() == "log" else bqplot.LinearScale
        (left, bottom), (right, top) = axes.viewLim.get_points().tolist()
        scales = {"x": bqplot.LinearScale(min=left, max=right), "y": y_scale(min=bottom, max=top)}
        marks = [mark_for(trace, scales) for trace in _traces(axes.get_children())]
        for i, trace in enumerate(frames[slider.index][0]):
            if trace["axes"] is axes:
                moving[i] = mark_for(trace, scales)
                marks.append(moving[i])
        figures.append(_bqplot_panel(axes, scales, marks))
    text = widgets.Label()

    def update(change: Any) -> None:
        traces, text.value = frames[change.new]
        for i, mark in moving.items():
            with mark.hold_sync():
                mark.x, mark.y = traces[i]["x"], traces[i]["y"]

    slider.observe(update, "index")
    panels = widgets.Box(figures, layout={"flex_flow": "row wrap"}).add_class("timed")
    return widgets.VBox([slider, panels, text])


def _bqplot_panel(axes: Axes, scales: dict[str, Any], marks: list[Any]) -> widgets.Widget:
    import bqplot

    x_axis = bqplot.Axis(scale=scales["x"], label=axes.get_xlabel(), grid_lines="none", num_ticks=4)
    y_axis = bqplot.Axis(scale=scales["y"], label=axes.get_ylabel(), grid_lines="none", side="left")
    width, height = np.array(axes.bbox.size) * 100 / 72 + 70
    return bqplot.Figure(
        marks=marks,
        axes=[x_axis, y_axis],
        title=axes.get_title("left"),
        fig_margin={"top": 30, "bottom": 40, "left": 55, "right": 15},
        layout={"width": f"{width:.0f}px", "height": f"{height:.0f}px"},
    )


def _traces(artists: list[Any]) -> list[dict[str, Any]]:
    """The lines and points among some artists. Shading and text are left out."""
    traces = []
    for artist in artists:
        if isinstance(artist, Line2D) and artist.get_transform() == artist.axes.transData:  # type: ignore[union-attr]
            points, colour = np.asarray(artist.get_xydata()), artist.get_color()
            joined, dotted = artist.get_linestyle() != "None", artist.get_marker() != "None"
        elif isinstance(artist, Collection) and not len(artist.get_facecolor()):
            whole = Path.make_compound_path(*artist.get_paths())
            pieces = [[*piece, (np.nan, np.nan)] for piece in whole.to_polygons(closed_only=False)]  # type: ignore[misc]
            points, colour, joined, dotted = np.vstack(pieces), "grey", True, False
        else:
            continue
        look = dict(axes=artist.axes, colour=to_hex(colour), joined=joined, dotted=dotted)
        traces.append(dict(x=points[:, 0], y=points[:, 1], **look))
    return traces
