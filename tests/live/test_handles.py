"""A handle lies on the mark that `draw` puts at the same data coordinates."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils.explore.style import panels
from course_utils.live import Choice, Explorer, Handle, Slider


def marked(where, scale="linear", **handle):
    figure, (_, axes) = panels(2)
    axes.set(xlim=(0.5, 12), ylim=(0.5, 120), xscale=scale, yscale=scale)

    def draw(a, b, c):
        axes.plot(*where(a, b), "o")
        return ""

    controls = {
        "a": Slider("a", range(11), 1),
        "b": Slider("b", range(1, 11)),
        "c": Choice("c", "xy"),
    }
    return Explorer(figure, draw, controls, alt="", handles=[Handle(axes, **handle)])


def mark(explorer, indices):
    svg = ElementTree.fromstring(explorer.frame_at(indices).svg)
    (use,) = svg.iter("{http://www.w3.org/2000/svg}use")
    return pytest.approx([float(use.get("x")), float(use.get("y"))], abs=0.11)


@settings(max_examples=8, deadline=None, derandomize=True)
@given(st.integers(1, 10), st.integers(0, 9), st.sampled_from(["linear", "log"]))
def test_two_sliders_as_coordinates(a, b, scale):
    explorer = marked(lambda a, b: (a, b), scale, x="a", y="b")
    across, up = explorer.page_setup()["handles"][0]["tracks"]
    assert [across[a][0], up[b][1]] == mark(explorer, [a, b, 0])
    assert explorer.page_frame([a, b, 0])["handles"][0]["place"] == mark(explorer, [a, b, 0])


def test_a_slider_that_acts_through_a_function():
    explorer = marked(lambda a, b: (4, a + 4 * b), x=4, y=lambda a, b: a + 4 * b, moves="b")
    track = explorer.page_frame([3, 0, 0])["handles"][0]["track"]
    assert track == [mark(explorer, [3, b, 0]) for b in range(10)]


def test_zero_on_a_log_axis_and_nan_can_be_sent_to_the_page():
    explorer = marked(lambda a, b: (a, b), "log", x="a", y=lambda **values: np.nan)
    sent = json.dumps([explorer.page_setup(), explorer.page_frame([0, 0, 0])], allow_nan=False)
    x, y = json.loads(sent)[1]["handles"][0]["place"]
    assert x < explorer.page_setup()["handles"][0]["box"][0] and y is None


@pytest.mark.parametrize(
    ("handle", "cause"),
    [
        ({"x": 1, "y": 2}, "needs a slider"),
        ({"x": "c"}, "needs a slider"),
        ({"x": "a", "y": lambda typo: 1}, "typo"),
        ({"x": 1, "y": lambda a: a, "moves": "b"}, "function that takes it"),
    ],
)
def test_a_bad_handle_is_named(handle, cause):
    with pytest.raises(ValueError, match=cause):
        marked(None, **handle)
