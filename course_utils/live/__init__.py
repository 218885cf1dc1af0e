"""Figures that follow controls. Nothing here knows about regression."""

from .controls import Choice, Control, Sample, Slider
from .explorer import Explorer
from .handles import Handle
from .lifetime import close_with_cell
from .look import course_look
from .output import display_live
from .scene import Caption, Frame, Scene

__all__ = [
    "Caption",
    "Choice",
    "Control",
    "Explorer",
    "Frame",
    "Handle",
    "Sample",
    "Scene",
    "Slider",
    "close_with_cell",
    "course_look",
    "display_live",
]
