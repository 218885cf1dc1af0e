"""A matplotlib figure in two layers: a backdrop drawn once, and marks drawn for each frame."""

import io
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure
from PIL import Image

from .look import course_look

POINTS_PER_INCH = 72  # the unit of matplotlib's SVG
NO_METADATA = dict.fromkeys(["Creator", "Date", "Format", "Type"])
COORDINATES = re.compile(r' [dxy]="[^"]*"')
SPARE_DIGITS = re.compile(r"(?<=\.\d\d)\d+")


class Caption(str):
    """A caption that also holds its numbers and verdicts by name, for code to read."""

    facts: dict[str, Any]

    def __new__(cls, text: str, /, **facts: Any) -> "Caption":
        caption = super().__new__(cls, text)
        caption.facts = facts
        return caption


class Frame(NamedTuple):
    """What changes when a control moves."""

    svg: str
    caption: str


class Scene:
    """Whatever is on `figure` now is the backdrop.

    `draw(**values)` adds marks to its axes and returns a caption. The marks are taken off again
    afterwards, so a frame depends on the values alone.
    """

    def __init__(self, figure: Figure, draw: Callable[..., str]) -> None:
        self.figure, self.draw = figure, draw
        figure.set_dpi(POINTS_PER_INCH)
        with course_look():
            _freeze(figure)

    def frame(self, **values: Any) -> Frame:
        text = io.StringIO()
        with self._marks(values) as (marks, caption):
            width, height = self.figure.bbox.size
            renderer = RendererSVG(width, height, text, metadata=NO_METADATA)
            for mark in marks:
                mark.draw(renderer)
            renderer.finalize()
        return Frame(_shorten(text.getvalue()), caption)

    def backdrop(self) -> bytes:
        """A PNG without the marks, sharp enough for a projector."""
        with course_look():
            return _png(self._pixels(dpi=200))

    def still(self, **values: Any) -> tuple[bytes, str]:
        """A PNG of both layers, and its caption."""
        with self._marks(values) as (marks, caption):
            for mark in marks:
                mark.set_zorder(mark.get_zorder() + 100)  # above the backdrop, as on the page
            pixels = self._pixels(dpi=130)
        # 256 colours keep notebooks small. Pillow's default method would merge the pale shades.
        return _png(pixels.quantize(method=Image.Quantize.MEDIANCUT)), caption

    @contextmanager
    def _marks(self, values: dict[str, Any]) -> Iterator[tuple[list[Artist], str]]:
        with course_look():
            fixed = set(self._artists())
            try:
                caption = self.draw(**values)
                marks = [artist for artist in self._artists() if artist not in fixed]
                yield sorted(marks, key=Artist.get_zorder), caption
            finally:
                for artist in set(self._artists()) - fixed:
                    artist.remove()
                for axes in self.figure.axes:
                    axes.containers.clear()  # where bar charts pile up
                    axes.set_prop_cycle(None)

    def _artists(self) -> list[Artist]:
        return [artist for axes in self.figure.axes for artist in axes.get_children()]

    def _pixels(self, dpi: int) -> Image.Image:
        uncompressed = io.BytesIO()
        self.figure.savefig(uncompressed, format="tiff", dpi=dpi, facecolor="white")
        return Image.open(uncompressed).convert("RGB")


def _png(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "png", compress_level=3)
    return file.getvalue()


def _freeze(figure: Figure) -> None:
    """Lay the figure out once, and fix its axes so that no mark moves or rescales them."""
    equal = [axes for axes in figure.axes if axes.get_aspect() == 1]
    for axes in figure.axes:
        axes.set(xlim=axes.get_xlim(), ylim=axes.get_ylim(), aspect="auto")
    if engine := figure.get_layout_engine():
        engine.execute(figure)
    figure.set_layout_engine(None)  # under the course's settings, this means no engine
    for axes in equal:  # widen one range until both have one scale, so the panel keeps its size
        view = axes.viewLim
        per_point = np.abs(view.size) / np.array(axes.bbox.size)
        wider = view.expanded(*(per_point.max() / per_point))
        axes.set(xlim=wider.intervalx, ylim=wider.intervaly)


def _shorten(document: str) -> str:
    """The svg element alone, without the layout and digits that no screen can show."""
    svg = re.sub(r"\s*\n\s*", " ", document[document.index("<svg") :])
    return COORDINATES.sub(lambda found: SPARE_DIGITS.sub("", found[0]), svg)
