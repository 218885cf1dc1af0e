"""The explorers that take a student's data, on the awkward data that students have."""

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
    "dates": pd.DataFrame({"day": pd.date_range("2024-01-01", periods=40), "sales": -bend}),
    "ten rows at two places": (np.repeat([0, 1], 5), bend[::4]),
    "one far input": (np.append(u[1:], 300), bend),
    "tiny": (1e-9 * (1 + u), 1e-9 * bend),
    "three rows": ([1, 2, 4], [3, 1, 2]),
    "repeated x": (np.repeat([10, 20, 30, 40], 10), bend),
    "constant y": (u, np.full(40, 1e-9)),
    "exact line": (u, 3 - 2 * u),
    "many rows": (large, np.sin(6 * large) + rng.normal(0, 0.3, large.size)),
}
FEWEST_ROWS = {"degree": 2, "overfitting": 2, "step_size": 2, "fit_by_hand": 2, "add_points": 3}
FEWEST_ROWS |= dict.fromkeys(
    ["sgd_paths", "bootstrap_fits", "split_lottery", "fold_by_fold", "penalty_choice"], 10
)
every_explorer = pytest.mark.parametrize("name", FEWEST_ROWS)
draws_the_data = pytest.mark.parametrize("name", [n for n in FEWEST_ROWS if n != "sgd_paths"])
in_any_units = pytest.mark.parametrize("case", ["prices", "timestamps", "tiny", "many rows"])


def make(name, data):
    if name not in dir(cu.explore):
        pytest.skip(f"no lesson offers {name}")
    return getattr(cu.explore, name)(data=data)


@cache
def built(name, case):
    return make(name, DATA[case])


def close(value):
    return pytest.approx(value, rel=0.005, abs=0)


def error(fitted, scored, p):
    return cu.mse(scored.y, Chebyshev.fit(fitted.x, fitted.y, p)(scored.x))


def refusal(name, case):
    """Words of the message, if this explorer cannot work on these data."""
    if len(cu.as_dataset(DATA[case])) < FEWEST_ROWS[name]:
        return f"at least {FEWEST_ROWS[name]} rows"
    return name == "sgd_paths" and case in ("constant y", "exact line") and "fits these data"


def is_unique(explorer):
    return explorer.facts.get("unique", explorer.facts.get("verdict") != "free")


def lowest_loss(explorer):
    """The height of the level line in the panel of the loss."""
    (panel,) = [axes for axes in explorer.scene.figure.axes if axes.get_yscale() == "log"]
    return panel.lines[0].get_ydata()[0]


@every_explorer
@pytest.mark.parametrize("case", [case for case in DATA if case != "repeated x"])
def test_the_axes_suit_the_data_and_every_control_works(name, case):
    if told := refusal(name, case):
        with pytest.raises(ValueError, match=told):
            built(name, case)
        return
    data, explorer = cu.as_dataset(DATA[case]), built(name, case)
    if name != "sgd_paths":  # which draws only the weights
        points = next(a for a in explorer.scene.figure.axes if a.get_ylabel() == data.y_name)
        for values, (low, high) in [(data.x, points.get_xlim()), (data.y, points.get_ylim())]:
            assert low < values.min() <= values.max() < high
            assert high - low < 4 * (np.ptp(values) or 2 * abs(values[0]))
    for axes in explorer.scene.figure.axes:
        assert not (axes.get_yscale() == "log" and axes.yaxis_inverted())
    last = [len(spec.values) - 1 for spec in explorer.specs.values()]
    for indices in [[0] * len(last), last]:
        frame = explorer.frame_at(indices)
        assert not re.search(r"\b(nan|inf)\b", frame.caption + frame.svg)
        assert len(frame.caption) <= 300
        assert len(frame.svg) < 60_000
        for handle in explorer.handles:
            place = handle.locate(explorer.specs, explorer.values_at(indices))["place"]
            assert place != [None, None]


@draws_the_data
def test_names_are_shown_as_typed(name):
    figure = built(name, "prices").scene.figure
    points = next(axes for axes in figure.axes if axes.get_ylabel() == NAMES[1])
    assert points.get_xlabel() == NAMES[0]
    assert not points.xaxis.label.get_parse_math()
    assert not points.yaxis.label.get_parse_math()


@draws_the_data
def test_long_names_stay_inside_the_figure(name):
    long = "Median sale price of detached houses in the county, adjusted for inflation ($)"
    figure = make(name, cu.Dataset(u, bend, (long,), long)).scene.figure
    figure.draw_without_rendering()
    labels = [axis.label for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)]
    named = [label for label in labels if label.get_text().replace("\n", " ") == long]
    assert len(named) >= 2
    for label in named:
        assert all(figure.bbox.contains(*at) for at in label.get_window_extent().corners())


@pytest.mark.parametrize("case", ["years", "prices", "timestamps", "tiny", "many rows"])
def test_the_errors_are_those_of_every_row(case):
    data = cu.as_dataset(DATA[case])
    train, test = map(data.take, cu.split(len(data), 0.25))

    assert built("degree", case).set(p=9).facts["error"] == close(error(data, data, 9))
    explorer = built("overfitting", case).set(p=9)
    assert explorer.facts["training"] == close(error(train, train, 9))
    assert explorer.facts["test"] == close(error(train, test, 9))
    assert lowest_loss(built("step_size", case)) == close(error(data, data, 1))


@pytest.mark.parametrize("name", ["degree", "overfitting"])
def test_moving_the_degree_fits_nothing_again(name, monkeypatch):
    explorer = built(name, "years")
    monkeypatch.setattr(degrees, "fit_degrees", None)
    assert len({explorer.set(p=p).caption for p in [0, 7, 15]}) == 3


@pytest.mark.parametrize(
    ("name", "case", "fixed"),
    [
        ("degree", "three rows", 2),
        ("degree", "repeated x", 3),
        ("overfitting", "three rows", 1),
        ("overfitting", "repeated x", 3),
    ],
)
def test_it_says_when_the_data_do_not_fix_the_fit(name, case, fixed):
    explorer = built(name, case)
    assert explorer.specs["p"].values[-1] == fixed + 2
    assert is_unique(explorer.set(p=fixed))
    assert not is_unique(explorer.set(p=fixed + 1))


@pytest.mark.parametrize("case", ["constant y", "exact line"])
def test_a_perfect_fit_has_error_zero(case):
    assert built("overfitting", case).set(p=5).facts["test"] == 0
    assert built("degree", case).set(p=12).facts["error"] == 0
    assert lowest_loss(built("step_size", case)) == 0


@every_explorer
@pytest.mark.parametrize(
    ("data", "told"),
    [((0 * u, bend), "is the same"), ((np.eye(40, 3), bend), "one input"), (7, "pair")],
)
def test_unusable_data_are_refused(name, data, told):
    with pytest.raises(ValueError, match=told):
        make(name, data)


@in_any_units
def test_the_loss_to_beat_can_be_beaten_by_hand(case):
    data, explorer = cu.as_dataset(DATA[case]), built("fit_by_hand", case).reset()
    assert not explorer.facts["beaten"]
    w0, w1 = np.polynomial.polynomial.polyfit(data.x - explorer.facts["origin"], data.y, 1)
    facts = explorer.set(w0=w0, w1=w1).facts
    assert facts["beaten"]
    assert 1 <= facts["J"] / error(data, data, 1) < 1.2
    for handle in explorer.handles:
        x, y = handle.locate(explorer.specs, explorer.values_at(explorer.indices))["place"]
        assert handle.axes.bbox.contains(x, explorer.scene.figure.bbox.height - y)


@in_any_units
def test_the_normal_equations_end_with_every_row(case):
    data, explorer = cu.as_dataset(DATA[case]), built("add_points", case)
    assert explorer.preset("All examples").facts["J"] == close(error(data, data, 1))


def test_the_first_two_rows_fix_a_line():
    assert built("add_points", "ten rows at two places").preset("Two").facts["J"] == 0


@in_any_units
def test_sgd_gets_near_the_minimum(case):
    assert built("sgd_paths", case).reset().facts["fate"] in ("steady", "close")


@in_any_units
def test_the_bootstrap_finds_the_standard_error_of_a_mean(case):
    y, explorer = cu.as_dataset(DATA[case]).y, built("bootstrap_fits", case)
    assert 0.7 < explorer.set(degree=0).facts["common"] / (y.std() / np.sqrt(len(y))) < 1.3


@in_any_units
def test_the_test_errors_are_those_of_every_test_row(case):
    expected = error(*cu.as_dataset(DATA[case]).split(0.25, seed=1), 2)
    assert built("split_lottery", case).set(shuffle=2).facts["errors"][1] == close(expected)


@in_any_units
def test_the_folds_errors_are_those_of_every_held_out_row(case):
    data, explorer = cu.as_dataset(DATA[case]), built("fold_by_fold", case)
    rows = np.arange(len(data))
    rounds = [(np.delete(rows, held), held) for held in cu.folds(len(data))]
    expected = [error(data.take(train), data.take(held), 2) for train, held in rounds]
    assert explorer.set(fold=5, rows="shuffled", degree=2).facts["errors"] == close(expected)


@in_any_units
def test_new_folds_cross_validate_the_same_rows(case):
    data, explorer = cu.as_dataset(DATA[case]), built("penalty_choice", case)
    expected = cu.cross_validate(data.x, data.y, [12], seed=1, ridge=0.1).errors[0]
    assert explorer.set(penalty=0.1, seed=1).facts["error"] == close(expected)
