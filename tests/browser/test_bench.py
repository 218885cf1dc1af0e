"""The benchmark of controls reaches every kind, and sums up rightly. No time is asserted."""

from types import SimpleNamespace

import pytest

pytestmark = pytest.mark.browser
pytest.importorskip("playwright", reason="the bench extra is not installed")
pytest.importorskip("bqplot", reason="the bench extra is not installed")

from tools.bench.explorers import time_lesson  # noqa: E402
from tools.bench.summary import DRAG, KINDS, PRESET, Results, Use, summary_row  # noqa: E402

EXPLORER = """
from course_utils.explore.style import panels
from course_utils.live import Choice, Explorer, Handle, Sample, Slider

figure, (axes,) = panels()
axes.set(xlim=(0, 40), ylim=(0, 20))

def draw(x, y, colour, seed):
    axes.plot([x, seed], [y, 0], "o-", color=colour)
    return "A line"

controls = dict(
    x=Slider("x", range(41), 5),
    y=Slider("y", range(21), 5),
    colour=Choice("colour", ["red", "blue"]),
    seed=Sample(),
)
presets = {"As it opens": dict(x=5), "Further": dict(x=9)}
Explorer(figure, draw, controls, presets=presets, handles=[Handle(axes, "x", "y")], alt="A line.")
"""


def test_every_kind_of_control_is_timed_once(browser, lab):
    path, results = lab.folder / lab.write(EXPLORER), Results()
    lesson = SimpleNamespace(number="99", name="99_trial", notebook_path=lambda: path)
    time_lesson(browser, lab, lesson, results)
    assert results.missed == []
    assert sorted(use.kind for use in results.uses) == sorted(KINDS)
    assert len(results.idle) == len(results.cells_at_rest) == 1


def test_a_slow_click_and_a_low_rate_are_the_misses():
    clicks = [Use(PRESET, "a", 10, 50), Use(PRESET, "b", 20, 40), Use(PRESET, "c", 30, 45)]
    assert summary_row(clicks) == [PRESET, 3, "20 ms", "30 ms: c", "45 ms", "2.0", 1]
    drags = [Use(DRAG, "a", 60, 20), Use(DRAG, "b", 40, 10)]
    assert summary_row(drags) == [DRAG, 2, "50 frames/s", "40 frames/s: b", "15 frames/s", "3.5", 1]
