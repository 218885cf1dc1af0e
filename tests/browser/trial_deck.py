"""Three demos with every kind of control, for test_lecture.py. This runs in the kernel."""

from unittest.mock import patch

from course_utils.explore.style import panels
from course_utils.live import Choice, Explorer, Handle, Slider
from tools.lecture import deck as slides
from tools.lecture.demos import Demo


def dot():
    figure, (axes,) = panels()
    axes.set(xlim=(-2, 102), ylim=(-2, 22))

    def draw(x, y, colour):
        axes.plot(x, y, "o", color=colour)
        return f"x={x} y={y} {colour}"

    controls = {
        "x": Slider("x", range(101), 5, play=True),
        "y": Slider("y", range(21), 5),
        "colour": Choice("colour", ["red", "blue"]),
    }
    presets = {"First": dict(x=2, y=8), "Middle": dict(x=10), "Last": dict(x=30, y=15)}
    handles = [Handle(axes, "x", "y")]
    return Explorer(figure, draw, controls, presets=presets, handles=handles, alt="A dot.")


def deck(number):
    demos = [(Demo(f"Demo {i}", f"Question {i}", "x + y", ""), dot()) for i in (1, 2, 3)]
    with patch.object(slides, "staged", return_value=demos):
        return slides.deck(number)
