"""Tick labels on anyone's data are true, and clear of each other."""

from datetime import datetime, timedelta
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import course_utils as cu
from course_utils.explore.style import data_axes, panels
from course_utils.live import course_look

quick = settings(max_examples=15, deadline=None, derandomize=True, phases=["explicit", "generate"])


@course_look()
def ticks(data):
    """Each axis's places and labels, in a narrow panel."""
    figure, (axes, *_) = panels(3)
    data_axes(axes, data)
    figure.draw_without_rendering()
    for axis in (axes.xaxis, axes.yaxis):
        labels = axis.get_ticklabels()
        boxes = [label.get_window_extent() for label in labels]
        assert len(boxes) >= 2 and not axis.get_offset_text().get_text()
        assert not any(a.overlaps(b) for a, b in pairwise(boxes))
    return [
        (a.get_ticklocs(), [t.get_text() for t in a.get_ticklabels()])
        for a in (axes.xaxis, axes.yaxis)
    ]


def read(label):
    plain = label.replace("−", "-").replace(",", "")
    return float(plain.replace("M", "e6").replace("B", "e9").replace("T", "e12"))


@quick
@given(st.floats(-9, 9), st.integers(-12, 18), st.floats(-7, 1))
@example(3, 5, -0.5)
@example(0.7, 9, 1)
@example(1.7, 9, -6)
@example(-1.1875, -3, -2.64)
def test_numbers(digits, power, spread):
    values = 10.0**power * (digits + np.array([0, 10**spread]))
    for places, labels in ticks(cu.Dataset(values, values)):
        said = [read(text) + read(labels[0]) * text.startswith("+") for text in labels]
        assert said == pytest.approx(places, rel=0, abs=1e-3 * np.ptp(values))


def dated(start, length):
    frame = pd.DataFrame({"day": [start + length * i / 9 for i in range(10)], "y": range(10)})
    return ticks(cu.from_table(frame).take(slice(None)))[0]


@quick
@given(st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1)), st.floats(1, 9))
def test_dates_are_never_shown_as_decimal_years(start, power):
    _, labels = dated(start.replace(microsecond=0), timedelta(seconds=9 * round(10**power / 9)))
    assert not any(mark in label for label in labels for mark in ".+,")


@pytest.mark.parametrize(
    ("days", "form"), [(360, "%b\n%Y"), (6, "%d %b\n%Y"), (0.25, "%H:%M\n%d %b %Y")]
)
def test_a_dates_label_names_its_place(days, form):
    places, labels = dated(datetime(2024, 2, 27), timedelta(days))
    since_new_year = datetime.strptime(labels[0], form) - datetime(2024, 1, 1)
    assert places[0] == pytest.approx(2024 + since_new_year / timedelta(366), abs=1e-9)
