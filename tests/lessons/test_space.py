import numpy as np
import pytest

from course_utils.explore.space import HALF_SIDES, View
from course_utils.explore.style import panels

RANGES = [(0, 10), (-4, 4), (100, 300)]


def view(turn, tilt):
    return View(panels()[1][0], RANGES, turn, tilt)


def test_from_above_from_the_front_and_from_the_side():
    assert view(0, 90).project(10, -2, 123) == pytest.approx((1, -0.5))
    assert view(0, 0).project(0, 3, 300) == pytest.approx((-1, HALF_SIDES[2]))
    assert view(90, 0).project(7, 2, 200) == pytest.approx((0.5, 0))


def test_a_wire_surface_is_one_line_with_a_gap_after_each_wire():
    seen = view(30, 25)
    x, y = np.meshgrid(np.arange(5), np.arange(3))
    seen.wire(x, y, 100 + x * y, every=2)
    (line,) = seen.axes.lines
    assert np.isnan(line.get_xdata()).sum() == 2 + 3


def test_an_axis_seen_end_on_has_no_label():
    seen = view(0, 90)
    seen.box("a", "b", "c")
    assert {text.get_text() for text in seen.axes.texts} == {"a", "0", "10", "b", "−4", "4"}


def test_the_near_and_far_walls_of_a_band_do_not_cancel():
    seen, angles = view(0, 0), np.linspace(0, 2 * np.pi, 13)
    seen.band(5 + np.cos(angles), np.sin(angles), [[150], [250]])
    (patch,) = seen.axes.patches
    across, up = patch.get_path().vertices.reshape(12, 5, 2)[:, :4].T
    areas = np.sum(across * np.roll(up, -1, axis=0) - up * np.roll(across, -1, axis=0), axis=0) / 2
    assert areas.min() > 0
    assert areas.sum() == pytest.approx(2 * 0.4 * HALF_SIDES[2])
