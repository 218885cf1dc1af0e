"""Lays the demos out as slides. This runs in the kernel; its other half is deck.js."""

from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.utils.capture import capture_output

from course_utils.live import Explorer, Sample

from ..lessons import lessons
from .demos import Demo, staged

HERE = Path(__file__).parent


class Clicker(anywidget.AnyWidget):
    """Turns keys into steps through the slides beside it."""

    _esm = (HERE / "deck.js").read_text(encoding="utf-8")
    _css = (HERE / "deck.css").read_text(encoding="utf-8")

    demos: Any = traitlets.List().tag(sync=True)

    def __init__(self, explorers: list[Explorer]) -> None:
        super().__init__(demos=[handles(explorer) for explorer in explorers])
        self.explorers = explorers
        self.openings = [explorer.values_at(explorer.indices) for explorer in explorers]
        self.on_msg(self._show)

    def _show(self, _widget: object, request: dict[str, int], _buffers: object) -> None:
        """Go to a demo's preset or, below 0, to where the lesson's cell left its controls."""
        demo, preset = request["demo"], request["preset"]
        explorer = self.explorers[demo]
        if preset < 0:
            explorer.set(**self.openings[demo])
        else:
            explorer.preset(list(explorer.presets)[preset])


def deck(*numbers: str) -> widgets.Widget:
    with capture_output():  # whatever else the lessons' cells show
        shown = [(lesson, *pair) for lesson in lessons(*numbers) for pair in staged(lesson)]
    slides = [
        slide(demo, explorer, f"{lesson.title} — demo {position} of {len(shown)}")
        for position, (lesson, demo, explorer) in enumerate(shown, start=1)
    ]
    clicker = Clicker([explorer for _, _, explorer in shown])
    return widgets.Box([*slides, clicker], _dom_classes=["cu-deck"])


def slide(demo: Demo, explorer: Explorer, place: str) -> widgets.Widget:
    parts = [
        _text("cu-place", place),
        _text("cu-title", demo.title),
        _text("cu-formula", rf"\(\displaystyle {demo.formula}\)"),
        _text("cu-question", demo.question),
        explorer.widget,
    ]
    return widgets.Box(parts, _dom_classes=["cu-slide"])


def handles(explorer: Explorer) -> dict[str, Any]:
    """What the keys act on. A preset is an index for each control, or None for a sample."""
    starts = {n: None if isinstance(s, Sample) else s.start for n, s in explorer.specs.items()}
    return {
        "controls": [
            {"id": control.model_id, "size": len(control.options)}
            for control in explorer.controls.values()
        ],
        "presets": [list((starts | preset).values()) for preset in explorer.presets.values()],
    }


def _text(role: str, text: str) -> widgets.Widget:
    return widgets.HTMLMath(escape(text), _dom_classes=[role])
