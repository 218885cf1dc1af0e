"""Lays the demos out as slides. This runs in the kernel; its other half is deck.js."""

from html import escape
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets as widgets
import traitlets
from IPython.utils.capture import capture_output

from course_utils.live import Explorer

from ..lessons import lessons
from .demos import Demo, staged

HERE = Path(__file__).parent


class Clicker(anywidget.AnyWidget):
    """Turns keys into steps through the slides beside it."""

    _esm = (HERE / "deck.js").read_text(encoding="utf-8")
    _css = (HERE / "deck.css").read_text(encoding="utf-8")

    demos: Any = traitlets.List().tag(sync=True)


def deck(*numbers: str) -> widgets.Widget:
    with capture_output():  # whatever else the lessons' cells show
        shown = [(lesson, *pair) for lesson in lessons(*numbers) for pair in staged(lesson)]
    slides = [
        slide(demo, explorer, f"{lesson.title} — demo {position} of {len(shown)}")
        for position, (lesson, demo, explorer) in enumerate(shown, start=1)
    ]
    clicker = Clicker(demos=[steering(explorer) for _, _, explorer in shown])
    return widgets.Box([*slides, clicker]).add_class("cu-deck")


def slide(demo: Demo, explorer: Explorer, place: str) -> widgets.Widget:
    parts = [
        _text("cu-place", place),
        _text("cu-title", demo.title),
        _text("cu-formula", rf"\(\displaystyle {demo.formula}\)"),
        _text("cu-question", demo.question),
        explorer.widget,
    ]
    return widgets.Box(parts).add_class("cu-slide")


def steering(explorer: Explorer) -> dict[str, Any]:
    """What the keys act on. A preset has an index for each control, or None to leave it alone."""
    controls = explorer.controls
    return {
        "controls": [{"id": c.model_id, "size": len(c.options)} for c in controls.values()],
        "plays": [play.model_id for c in controls.values() if (play := getattr(c, "play", None))],
        "opening": explorer.indices,
        "presets": [
            [preset.get(name) for name in controls] for preset in explorer.presets.values()
        ],
    }


def _text(role: str, text: str) -> widgets.Widget:
    return widgets.HTMLMath(escape(text)).add_class(role)
