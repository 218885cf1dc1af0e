"""The three explorers that take a student's data, on the awkward data that students have."""

import re
from functools import cache

import numpy as np
import pandas as pd
import pytest
from numpy.polynomial import Chebyshev

import course_utils as cu
from course_utils.explore import degrees

pytestmark = pytest.mark.filterwarnings("error")

rng = np.random.default_rng(0)
u, large = np.linspace(0, 1, 40), rng.uniform(0, 1, 100_000)
bend = 1 + u + 2 * u**2 + rng.normal(0, 0.2, 40)
NAMES = "<b>x</b>", "cost ($) per $100"
DATA = {
    "years": (np.arange(1985, 2025), bend),
    "prices": pd.DataFrame(dict(zip(NAMES, [50 + 200 * u, 2e6 * bend], strict=True))),
    "timestamps": (1.7e9 + 3600 * u, 1e6 + bend),
    "tiny": (1e-9 * (1 + u), 1e-9 * bend),
    "three rows": ([1, 2, 4], [3, 1, 2]),
    "repeated x": (np.repeat([10, 20, 30, 40], 10), bend),
    "constant y": (u, np.full(40, 1e-9)),
    "exact line": (u, 3 - 2 * u),
    "many rows": (large, np.sin(6 * large) + rng.normal(0, 0.3, large.size)),
}
EXPLORERS = [cu.explore.degree, cu.explore.overfitting, cu.explore.step_size]
every_explorer = pytest.mark.parametrize("make", EXPLORERS)


@cache
def built(make, case):
    return make(DATA[case])


def is_unique(explorer):
    return explorer.facts.get("unique", explorer.facts.get("verdict") != "free")


def lowest_loss(explorer):
    """The height of the level line in the panel of the loss."""
    (panel,) = [axes for axes in explorer.scene.figure.axes if axes.get_yscale() == "log"]
    return panel.lines[0].get_ydata()[0]


@every_explorer
@pytest.mark.parametrize("case", DATA)
def test_the_axes_suit_the_data_and_every_control_works(make, case):
    data, explorer = cu.as_dataset(DATA[case]), built(make, case).reset()
    points = next(a for a in explorer.scene.figure.axes if a.get_ylabel() == data.y_name)
    for values, (low, high) in [(data.x, points.get_xlim()), (data.y, points.get_ylim())]:
        assert low < values.min() <= values.max() < high
        assert high - low < 4 * (np.ptp(values) or 2 * abs(values[0]))
    last = [len(spec.values) - 1 for spec in explorer.specs.values()]
    for indices in [[0] * len(last), last]:
        frame = explorer.frame_at(indices)
        assert not re.search(r"\b(nan|inf)\b", frame.caption + frame.svg)
        assert len(frame.caption) <= 300
        assert len(frame.svg) < 60_000


@every_explorer
def test_names_are_shown_as_typed(make):
    figure = built(make, "prices").scene.figure
    points = next(axes for axes in figure.axes if axes.get_ylabel() == NAMES[1])
    assert points.get_xlabel() == NAMES[0]
    assert not points.xaxis.label.get_parse_math()
    assert not points.yaxis.label.get_parse_math()


@every_explorer
def test_long_names_stay_inside_the_figure(make):
    name = "Median sale price of detached houses in the county, adjusted for inflation ($)"
    figure = make(cu.Dataset(u, bend, (name,), name)).scene.figure
    figure.draw_without_rendering()
    labels = [axis.label for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)]
    named = [label for label in labels if label.get_text().replace("\n", " ") == name]
    assert len(named) >= 2
    for label in named:
        assert all(figure.bbox.contains(*at) for at in label.get_window_extent().corners())


@pytest.mark.parametrize("case", ["years", "prices", "timestamps", "tiny", "many rows"])
def test_the_errors_are_those_of_every_row(case):
    data = cu.as_dataset(DATA[case])
    train, test = map(data.take, cu.split(len(data), 0.25))

    def error(fitted, scored, p):
        return cu.mse(scored.y, Chebyshev.fit(fitted.x, fitted.y, p)(scored.x))

    def close(value):
        return pytest.approx(value, rel=0.005, abs=0)

    assert built(cu.explore.degree, case).set(p=9).facts["error"] == close(error(data, data, 9))
    explorer = built(cu.explore.overfitting, case).set(p=9)
    assert explorer.facts["training"] == close(error(train, train, 9))
    assert explorer.facts["test"] == close(error(train, test, 9))
    assert lowest_loss(built(cu.explore.step_size, case)) == close(error(data, data, 1))


@pytest.mark.parametrize("make", EXPLORERS[:2])
def test_moving_the_degree_fits_nothing_again(make, monkeypatch):
    explorer = built(make, "years")
    monkeypatch.setattr(degrees, "fit_degrees", None)
    assert len({explorer.set(p=p).caption for p in [0, 7, 15]}) == 3


@pytest.mark.parametrize(
    ("make", "case", "fixed"),
    [
        (cu.explore.degree, "three rows", 2),
        (cu.explore.degree, "repeated x", 3),
        (cu.explore.overfitting, "three rows", 1),
        (cu.explore.overfitting, "repeated x", 3),
    ],
)
def test_it_says_when_the_data_do_not_fix_the_fit(make, case, fixed):
    explorer = built(make, case)
    assert explorer.specs["p"].values[-1] == fixed + 2
    assert is_unique(explorer.set(p=fixed))
    assert not is_unique(explorer.set(p=fixed + 1))


@pytest.mark.parametrize("case", ["constant y", "exact line"])
def test_a_perfect_fit_has_error_zero(case):
    assert built(cu.explore.overfitting, case).set(p=5).facts["test"] == 0
    assert built(cu.explore.degree, case).set(p=12).facts["error"] == 0
    assert lowest_loss(built(cu.explore.step_size, case)) == 0


@every_explorer
@pytest.mark.parametrize(
    ("data", "told"),
    [(([2, 2, 2], [1, 2, 3]), "is the same"), ((np.eye(3), [1, 2, 3]), "one input"), (7, "pair")],
)
def test_unusable_data_are_refused(make, data, told):
    with pytest.raises(ValueError, match=told):
        make(data)
