"""Figures that follow controls. Nothing here knows about regression."""

from .controls import Choice, Control, Sample, Slider
from .explorer import Explorer
from .lifetime import close_with_cell
from .scene import Caption, Frame, Scene

__all__ = [
    "Caption",
    "Choice",
    "Control",
    "Explorer",
    "Frame",
    "Sample",
    "Scene",
    "Slider",
    "close_with_cell",
]
