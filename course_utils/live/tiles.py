"""Cuts a wide figure into its panels and its legend's entries, which a narrow page stacks."""

import io
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.figure import Figure, SubFigure
from matplotlib.text import Text
from matplotlib.transforms import Bbox, BboxBase

from .look import course_look

ACROSS, UP = 0, 1
PHONE = 460  # points; a wider panel must shrink so far on a phone that it needs larger type


@course_look()
def tiles(figure: Figure, address: Callable[[bytes], str]) -> dict[str, Any]:
    """The panels and the legend's entries, for the player."""
    panels = []
    for box in panel_tiles(figure):
        box, png = _in_larger_type(figure, box) if box.width > PHONE else (box, None)
        panels.append({"box": page_box(box, figure), "picture": png and address(png)})
    keys = [{"box": page_box(box, figure)} for box in legend_tiles(figure)]
    return {"panels": panels, "keys": keys}


def page_box(box: BboxBase, figure: Figure | SubFigure) -> list[float]:
    """Left, top, width and height, in points from the top left of the figure."""
    return [round(float(size), 1) for size in (box.x0, figure.bbox.y1 - box.y1, *box.size)]


def panel_tiles(figure: Figure) -> list[Bbox]:
    """Rectangles that share out the figure above its legend, in reading order, cutting no panel."""
    parts = [part.get_tightbbox() for part in [*figure.axes, *figure.texts] if part.get_visible()]
    boxes = [box for box in parts if box is not None] or [figure.bbox.frozen()]
    floor = max((legend.get_window_extent().y1 for legend in figure.legends), default=0)
    floor = max(0, min(floor, *(box.y0 for box in boxes)))
    return _cut(Bbox([[0, floor], figure.bbox.max]), boxes)


def legend_tiles(figure: Figure) -> list[Bbox]:
    """A rectangle round each entry of the figure's legend: its symbol and its words."""
    tiles = []
    for legend in figure.legends:
        legend.draw(RendererSVG(*figure.bbox.size, io.StringIO()))  # this places its entries
        for text in legend.get_texts():
            words = text.get_window_extent()
            symbol = (legend.handlelength + legend.handletextpad) * legend.prop.get_size()
            tiles.append(Bbox([[words.x0 - symbol, words.y0], words.max]).padded(5, 3))
    return tiles


def _in_larger_type(figure: Figure, tile: Bbox) -> tuple[Bbox, bytes]:
    """A tile's backdrop drawn again, and its new box. The axes stay put, so the marks still fit."""
    parts = [part for part in [*figure.axes, *figure.texts, *figure.legends] if part.get_visible()]
    others = [part for part in parts if not tile.fully_overlaps(part.get_window_extent())]
    texts = [text for part in parts if part not in others for text in part.findobj(Text)]
    sizes, png = [float(text.get_fontsize()) for text in texts], io.BytesIO()
    try:
        for part in others:
            part.set_visible(False)
        for text, size in zip(texts, sizes, strict=True):
            text.set_fontsize(size * tile.width / PHONE)
        inches = figure.get_tightbbox().padded(0.05)
        figure.savefig(png, format="png", dpi=130, bbox_inches=inches)
    finally:
        for part in others:
            part.set_visible(True)
        for text, size in zip(texts, sizes, strict=True):
            text.set_fontsize(size)
    return Bbox(inches.get_points() * figure.dpi), png.getvalue()


def _cut(region: Bbox, boxes: list[Bbox]) -> list[Bbox]:
    for direction in (UP, ACROSS):
        if gaps := _gaps(boxes, direction):
            edges, tiles = [region.min[direction], *gaps, region.max[direction]], []
            strips = list(pairwise(edges))
            for low, high in reversed(strips) if direction == UP else strips:
                corners = region.get_points().copy()
                corners[:, direction] = low, high
                inside = [box for box in boxes if low < _middle(box, direction) < high]
                tiles += _cut(Bbox(corners), inside)
            return tiles
    return [region]


def _middle(box: Bbox, direction: int) -> float:
    return float(box.min[direction] + box.max[direction]) / 2


def _gaps(boxes: list[Bbox], direction: int) -> list[float]:
    """The middle of each empty band between the boxes."""
    spans = sorted((box.min[direction], box.max[direction]) for box in boxes)
    gaps, reached = [], spans[0][1]
    for low, high in spans[1:]:
        if low > reached:
            gaps.append((reached + low) / 2)
        reached = max(reached, high)
    return gaps
