"""The claims of lesson 11, each against what the code computes."""

import math
import re
from contextlib import chdir
from itertools import combinations

import numpy as np
import pytest

import course_utils as cu

train, test = cu.split(392)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("student")


@pytest.fixture(scope="module")
def names(lesson, folder):
    with chdir(folder):
        return lesson.run(solved=True).names


@pytest.fixture(scope="module")
def block(lesson, names):
    """Runs the displayed block that holds these words, after the lesson's own cells."""

    def run(words):
        texts = [cell.source for cell in lesson.cells() if cell.cell_type == "markdown"]
        whole = [c for text in texts for c in re.findall(r"~~~python\n(.*?)~~~", text, re.DOTALL)]
        (code,) = [c for c in whole if words in c]  # a block that is split over cells is not found
        exec(code, after := dict(names))
        return after

    return run


def curve(columns, degrees=range(5), **penalty):
    cars = cu.cars(x=columns).take(train)
    return cu.cross_validate(cars.x, cars.y, degrees, **penalty)


def test_horsepower_gets_degree_two(says):
    power = curve("horsepower", range(11))
    says("from {:.1f} for a constant to {:.1f} for a line and {:.1f} for".format(*power.errors))
    says(f"root, {power.errors[2] ** 0.5:.1f} mpg")
    says(f"those {len(train)} training cars")
    assert power.lowest == power.one_standard_error == 2
    assert power.errors[2:9].max() < power.errors[2] + power.standard_errors[2]
    penalty = cu.explore.workbench().explorer.preset("Penalized").controls["penalty"].value
    assert curve("horsepower", [10], ridge=penalty).errors == pytest.approx(19, abs=0.5)


def test_the_test_cars_are_not_new(says):
    assert set(test) <= set(cu.split(392, 0.25)[1])  # lesson 08's test set
    says(f"these {len(test)} test cars are not new")


def test_the_residuals(names):
    explorer = cu.explore.leftovers()
    assert "against model year" in explorer.caption
    assert "against horsepower" in explorer.preset("Straight line").caption
    assert "against model year" in explorer.preset("Weight alone").caption
    (weight, year), mpg = names["x"][train].T, names["mpg"][train]
    before = names["parabola"].predict(names["power"][train]) - mpg
    after = names["model"].predict(names["x"][train]) - mpg
    assert before[year < 1976].mean() > 1 > -1 > before[year > 1978].mean()
    assert abs(np.corrcoef(year, after)[0, 1]) < 0.01
    assert after[weight < 2500].std() > 1.5 * after[weight > 3500].std()


def test_the_choice_of_inputs(names, says):
    curves = [curve(columns) for columns in names["candidates"]]
    errors = [c.errors[c.one_standard_error] for c in curves]
    assert np.ptp(errors[3:]) < min(c.standard_errors[2] for c in curves[3:])
    assert errors[3] / errors[1] == pytest.approx(0.5, abs=0.05)
    assert curves[3].one_standard_error == 2
    says(f"the {errors[3]:.1f} that cross-validation")
    says(f"That is {cu.count_features(2, 2)} features")
    says(f"six columns would need {cu.count_features(6, 2)}")


def test_the_target():
    assert curve(["displacement", "year"]).errors[3] < 12
    for pair in combinations(["horsepower", "cylinders", "displacement", "acceleration"], 2):
        assert curve(pair, range(10)).errors.min() > 14


def test_the_finding(names, says):
    says("{:.1f} mpg (approximate 95% interval {:.1f} to {:.1f}".format(*np.sqrt(names["error"])))
    says(f"from {len(test)} held-out cars")
    assert names["gain"].low > 3


def test_extrapolation():
    data = cu.co2()
    past = data.take(data.x < 1985)
    misses = np.sqrt(cu.cross_validate(past.x, past.y, range(2, 9)).errors)
    assert misses == pytest.approx(2, abs=0.1)
    forecast = {p: np.polynomial.Polynomial.fit(past.x, past.y, p)(data.x[-1]) for p in (5, 8)}
    assert forecast[5] < data.y.min()
    assert forecast[8] - data.y[-1] > 2000
    assert f"predicts {forecast[5]:.0f} ppm" in cu.explore.extrapolation().caption


def test_scikit_learn_agrees(block, names):
    theirs = block("sklearn")
    assert theirs["cv_errors"] == pytest.approx(curve(["weight", "year"]).errors)
    assert theirs["test_error"] == pytest.approx(names["error"].estimate)


def test_the_penguins(block, says):
    done = block("rows_to_keep")
    says(f"{done['keep'].sum()} penguins stay, and the rule picks degree {done['degree']}")
    says("{:.0f} g (approximate 95% interval {:.0f} to {:.0f}".format(*done["miss"].round(-1)))
    says(f"from {len(done['unseen'])} held-out birds")
    assert np.array_equal(done["mass"][done["unseen"]], cu.penguins().split()[1].y)
    says(f"Chinstraps, by about {done['biases'][1].round(-1):.0f} g")


def test_the_three_ways_to_give_data(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="no file 'houses.csv'"):
        block("houses")
    (tmp_path / "houses.csv").write_text("area,rooms,price\n50,2,9\n70,3,12\n90,3,17\n", "utf-8")
    block("houses")


def test_the_lesson_writes_no_file(names, folder):
    assert list(folder.iterdir()) == []


def test_quiz(key):
    assert key("euros") == "{:.0f} euros, and plausibly {:.0f} to {:.0f}".format(
        *np.sqrt([400, 225, 625])
    )


# A second right answer to each exercise, written another way.


def rows_to_keep(x, y):
    return [not math.isnan(sum(row) + target) for row, target in zip(x, y, strict=True)]


def pick_degree(x, y, highest):
    curve = cu.cross_validate(x, y, np.arange(highest + 1))
    best = curve.errors.argmin()
    return np.flatnonzero(curve.errors <= (curve.errors + curve.standard_errors)[best])[0]


def bias_by_group(y, prediction, groups):
    _, codes = np.unique(groups, return_inverse=True)
    return list(np.bincount(codes, prediction - y) / np.bincount(codes))


def final_report(x, y, train, test, degree):
    X = cu.polynomial_features(cu.standardize(x), degree)
    w = np.linalg.lstsq(X[train], y[train], rcond=None)[0]
    return tuple(max(end, 0) ** 0.5 for end in cu.mean_interval((X[test] @ w - y[test]) ** 2))


@pytest.mark.parametrize("answer", [rows_to_keep, pick_degree, bias_by_group, final_report])
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
