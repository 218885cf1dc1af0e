"""Which frames the web edition stores, and how it cuts a figure up for a phone."""

import gzip
import json
from base64 import b64decode
from itertools import combinations, product

import numpy as np
import pytest
from matplotlib.figure import Figure

from course_utils.explore.style import FIT, TRAIN, legend
from course_utils.live import Choice, Explorer, Handle, Sample, Slider
from course_utils.live.tiles import legend_tiles, panel_tiles
from tools.site.frames import packed_frames
from tools.site.plan import plan_within


@pytest.fixture(scope="module")
def explorer():
    figure = Figure()
    axes = figure.subplots()

    def draw(a, b, c, seed):
        axes.plot(*np.random.default_rng([a, b, seed]).random((2, 2 + 10 * b)))
        return f"{a} {b} {c} {seed}"

    controls = {
        "a": Slider("a", range(2)),
        "b": Slider("b", range(20), start=1),
        "c": Choice("c", ["x", "y"]),
        "seed": Sample(),
    }
    presets = {"One": {"b": 7}, "Two": {"a": 1, "b": 13, "c": "y"}, "Lucky": {"seed": 42}}
    return Explorer(figure, draw, controls, alt="", presets=presets).set(b=2)


def reachable(plan):
    """Every setting that some series of clicks leads to, found by trying them all."""
    moves = [{name: index} for name, stops in plan.stops.items() for index in stops]
    moves += [plan.start, *plan.explorer.presets.values()]
    seen, waiting = set(), [plan.start]
    while waiting:
        state = waiting.pop()
        if tuple(state.values()) not in seen:
            seen.add(tuple(state.values()))
            waiting += [state | move for move in moves]
    return {state[1:] for state in seen}


@pytest.mark.parametrize("most_sweeps", [0, 5, 12, 30, 60, 100, 1000])
def test_a_plan_stores_exactly_what_the_reader_can_reach(explorer, most_sweeps):
    plan = plan_within(explorer, most_sweeps)
    assert sorted(reachable(plan)) == plan.settings()
    assert len(plan.settings()) <= max(most_sweeps, 8)  # all that the presets lead to always stays
    assert plan.stops["a"] == [0, 1]
    for state in [plan.start, *plan.explorer.presets.values()]:
        assert all(state[name] in plan.stops[name] for name in plan.stops.keys() & state)


def test_controls_grow_coarse_before_they_go(explorer):
    whole, coarse, bare = (plan_within(explorer, most) for most in (1000, 100, 0))
    assert whole.complete and len(whole.stops["b"]) == 20
    assert not coarse.complete and list(coarse.stops) == ["a", "b", "c", "seed"]
    assert {0, 19} < set(coarse.stops["b"])
    assert not bare.complete and list(bare.stops) == ["a"]


@pytest.mark.parametrize("most_sweeps", [0, 30, 200, 1000])
def test_both_sliders_of_a_handle_stay_and_grow_coarse_last(most_sweeps):
    figure = Figure()
    controls = {name: Slider(name, range(30)) for name in ("main", "other", "x")}
    handles = [Handle(figure.subplots(), x="x", y="main")]
    explorer = Explorer(figure, lambda **_: "", controls, alt="", handles=handles)
    plan = plan_within(explorer, most_sweeps)
    assert len(plan.stops["x"]) == (30 if most_sweeps else 3)
    assert sorted(reachable(plan)) == plan.settings()
    assert plan.count() <= max(most_sweeps, 3)


def test_packed_frames_are_the_notebooks_and_fit_though_later_sweeps_are_larger(explorer):
    plan, sweeps = packed_frames(explorer, most_frames=60, most_bytes=40_000)
    assert sum(map(len, sweeps.values())) <= 40_000
    assert 1 < plan.count() < plan_within(explorer, 30).count()
    for setting, a in product(plan.settings(), range(2)):
        frames = json.loads(gzip.decompress(b64decode(sweeps[",".join(map(str, setting))])))
        assert frames[a] == explorer.page_frame([a, *setting])


def test_tiles_hold_whole_panels_in_reading_order():
    figure = Figure(figsize=(9.6, 5), dpi=72, layout="constrained")
    axes = figure.subplot_mosaic("aa;bc;bd")
    legend(figure, {"data": TRAIN, "fit": FIT})
    figure.draw_without_rendering()
    tiles, keys = panel_tiles(figure), legend_tiles(figure)
    for tile, name in zip(tiles, "abcd", strict=True):
        assert all(tile.contains(*corner) for corner in axes[name].get_tightbbox().corners())
    assert not any(a.fully_overlaps(b) for a, b in combinations(tiles + keys, 2))
    for key, handle in zip(keys, figure.legends[0].legend_handles, strict=True):
        assert all(
            key.contains(*end) for end in handle.get_transform().transform(handle.get_xydata())
        )
