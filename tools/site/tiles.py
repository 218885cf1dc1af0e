"""Cuts a wide figure into its panels and its legend's entries, which a phone shows in rows."""

from itertools import pairwise

from matplotlib.figure import Figure
from matplotlib.transforms import Bbox

ACROSS, UP = 0, 1


def panel_tiles(figure: Figure) -> list[Bbox]:
    """Rectangles that share out the figure above its legend, in reading order, cutting no panel."""
    parts = [part.get_tightbbox() for part in [*figure.axes, *figure.texts] if part.get_visible()]
    boxes = [box for box in parts if box is not None]
    floor = max((legend.get_window_extent().y1 for legend in figure.legends), default=0)
    floor = max(0, min(floor, *(box.y0 for box in boxes)))
    return _cut(Bbox([[0, floor], figure.bbox.max]), boxes)


def legend_tiles(figure: Figure) -> list[Bbox]:
    """A rectangle round each entry of the figure's legend: its symbol and its words."""
    figure.draw_without_rendering()  # a legend places its entries when it is drawn
    tiles = []
    for legend in figure.legends:
        for text in legend.get_texts():
            words = text.get_window_extent()
            symbol = (legend.handlelength + legend.handletextpad) * legend.prop.get_size()
            tiles.append(Bbox([[words.x0 - symbol, words.y0], words.max]).padded(5, 3))
    return tiles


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
