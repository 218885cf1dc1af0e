"""Moves every control of every explorer, which nbval never does."""

import ipywidgets
import nbformat
import numpy as np
import pytest

from course_utils.live import Choice, Sample
from tools.lessons import lessons

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module", params=lessons(), ids=lambda lesson: lesson.name)
def shown(request):
    return request.param, request.param.run(solved=True).explorers


def picture(explorer):
    frame = explorer.frame_at(explorer.indices)
    assert len(frame.caption) <= 300, f"too long for three lines: {frame.caption}"
    assert not {"nan", "inf", "-inf"} & set(frame.caption.replace(".", " ").split()), frame.caption
    assert len(frame.svg) < 200_000, "too heavy to move smoothly"
    return frame.svg


def buttons(explorer):
    row = explorer.widget.children[1]
    return {b.description: b for b in row.children if isinstance(b, ipywidgets.Button)}


def test_every_control_changes_the_picture(shown):
    for explorer in shown[1].values():
        for name, spec in explorer.specs.items():
            last = len(spec.values) - 1
            stops = range(last + 1) if isinstance(spec, Choice) else {0, last // 2, last}
            pictures = set()
            explorer.reset()
            for index in stops:
                explorer.controls[name].index = index
                pictures.add(picture(explorer))
            assert len(pictures) == len(stops), f"{spec.label} in: {explorer.alt}"


def test_every_button_changes_the_picture(shown):
    for explorer in shown[1].values():
        start = picture(explorer.reset())
        samples = [spec.label for spec in explorer.specs.values() if isinstance(spec, Sample)]
        pictures = {start}
        for label in [*explorer.presets, *samples]:
            buttons(explorer)[label].click()
            assert picture(explorer) not in pictures, f"{label} in: {explorer.alt}"
            pictures.add(picture(explorer))
        buttons(explorer)["Reset"].click()
        assert picture(explorer) == start


def test_a_frame_depends_on_the_values_alone(shown):
    rng = np.random.default_rng(0)
    for explorer in shown[1].values():
        sizes = np.array([len(spec.values) for spec in explorer.specs.values()])
        corners = [(sizes - 1) * (rng.random(len(sizes)) < 0.5) for _ in range(3)]

        def fixed_parts(axes=explorer.scene.figure.axes):
            return [(a.viewLim.bounds, a.get_title("left"), len(a.get_children())) for a in axes]

        before, first = fixed_parts(), explorer.frame_at(0 * sizes)
        for indices in [sizes - 1, *corners, rng.integers(sizes)]:
            explorer.frame_at(indices)
        assert explorer.frame_at(0 * sizes) == first
        assert fixed_parts() == before


def test_each_explorer_stores_a_picture_with_its_alt_text(shown):
    lesson, explorers = shown
    stored = {cell.id: cell for cell in nbformat.read(lesson.notebook_path(), 4).cells}
    for cell, explorer in explorers.items():
        output, fresh = stored[cell].outputs[-1].data, explorer.reset().stored_picture()
        assert output["image/png"]
        assert (
            output["text/html"].split(" alt=")[1][:60] == fresh["text/html"].split(" alt=")[1][:60]
        )
