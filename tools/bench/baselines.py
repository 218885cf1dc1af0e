"""An explorer's figure, drawn the usual ways. These run inside the benchmark's notebooks."""

import gc
import sys
from functools import cache
from typing import Any
from unittest.mock import patch

import ipywidgets as widgets
from IPython.display import display

import course_utils as cu
from course_utils.live import Explorer
from course_utils.live.lifetime import close_tree

from .twin import Twin

DRAG_FRAMES = 8  # of a drag, shown over and over: computing them all would take too long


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
    """The explorer's main slider, over its twin."""
    explorer = getattr(cu.explore, name)()
    slider = next(iter(explorer.controls.values()))
    slider.unobserve(explorer._control_moved, "index")
    twin = Twin(explorer, [[index, *explorer.indices[1:]] for index in range(len(slider.options))])
    twin.show(slider.index)
    slider.observe(lambda change: twin.show(change.new), "index")
    return widgets.VBox([slider, twin.widget])


@cache
def stage() -> widgets.Box:
    """Where the twins appear, at the end of a lesson."""
    return widgets.VBox().add_class("stage")


@cache
def explorers() -> list[Explorer]:
    """Those that the lesson has shown. Each gets the class explorer-N on the page."""
    shown = [e for e in gc.get_objects() if type(e) is Explorer and "widget" in vars(e)]
    for number, explorer in enumerate(shown):
        explorer.widget.add_class(f"explorer-{number}")
    return shown


def replay(number: int, clicked: list[list[int]], dragged: list[list[list[int]]]) -> None:
    """Put on the stage the twin of an explorer, with the frames that it has just shown.

    A click on any of the first three controls shows the next of `clicked`. Each drag gets a slider.
    """
    loops = [frames[:: -(-len(frames) // DRAG_FRAMES)] for frames in dragged]
    twin = Twin(explorers()[number], sum(loops, clicked))
    upcoming = iter(range(1, len(clicked)))
    button = widgets.Button(description="Next")
    choice = widgets.ToggleButtons(options=["One", "Other"])
    slider = widgets.SelectionSlider(options=range(11))
    button.on_click(lambda _: twin.show(next(upcoming)))
    for control in (choice, slider):
        control.observe(lambda _: twin.show(next(upcoming)), "index")
    rows = [widgets.HBox([button, choice, slider])]
    first = len(clicked)
    for frames, loop in zip(dragged, loops, strict=True):
        rows.append(_drag_slider(twin, len(frames), range(first, first + len(loop))))
        first += len(loop)
    before = stage().children
    stage().children = [widgets.VBox([*rows, twin.widget]).add_class(f"twin-{number}")]
    for widget in before:
        close_tree(widget)


def _drag_slider(twin: Twin, stops: int, frames: range) -> widgets.Widget:
    """The label says which stop the picture has reached."""
    slider = widgets.SelectionSlider(options=range(stops), layout={"width": "800px"})
    reached = widgets.Label("0")

    def follow(change: Any) -> None:
        twin.show(frames[change.new % len(frames)])
        reached.value = str(change.new)

    slider.observe(follow, "index")
    return widgets.HBox([slider, reached.add_class("reached")]).add_class("drag")
