"""The claims of lesson 11, each against what the code computes."""

import math
import re
from contextlib import chdir
from itertools import combinations

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics
from sklearn.model_selection import cross_val_score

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


def t_interval(values, confidence=0.95):
    mean = np.mean(values)
    return np.array([mean, *stats.t.interval(confidence, len(values) - 1, mean, stats.sem(values))])


def test_the_cars(claims, names):
    years = names["table"].year
    claims(first_year=years.min(), last_year=years.max())
    claims(training=len(names["train"]), held_out=len(names["held_out"]))
    assert np.array_equal(names["mpg"][names["train"]], cu.cars().split()[0].y)  # as the explorers


def test_horsepower_gets_degree_two(claims):
    explorer = cu.explore.workbench().explorer
    penalized = explorer.preset("Penalized").values_at(explorer.indices)
    power = curve("horsepower", explorer.specs["degree"].values)
    claims(cv_constant=power.errors[0], cv_line=power.errors[1], cv_parabola=power.errors[2])
    claims(top_degree=penalized["degree"], power_degree=power.lowest)
    assert power.lowest == power.one_standard_error
    assert power.errors[2:9].max() < power.errors[2] + power.standard_errors[2] < power.errors[-1]
    ridge = curve("horsepower", [penalized["degree"]], ridge=penalized["penalty"])
    assert ridge.errors == pytest.approx(power.errors[2], abs=0.5)


def test_the_residual_plots(claims, names):
    explorer = cu.explore.leftovers()
    (weight, year), mpg, power = names["x"][train].T, names["mpg"][train], cu.cars().x[train]
    before, fitted = explorer.facts["residuals"], np.polyval(np.polyfit(power, mpg, 2), power)
    claims(residual=before, where={"y_i": mpg, r"\hat f(\mathbf x_i)": fitted})
    assert explorer.facts["strongest"] == "model year"
    assert before[year < 1976].mean() < -1 < 1 < before[year > 1978].mean()

    line = explorer.preset("Straight line").facts
    assert line["strongest"] == "horsepower"
    bend, slope = (np.polyfit(power, line["residuals"], p)[0] for p in (2, 1))
    assert bend > 0
    assert (slope, line["residuals"].mean()) == pytest.approx((0, 0), abs=1e-9)
    assert explorer.preset("Weight alone").facts["strongest"] == "model year"

    after = explorer.preset("Weight and year").facts["residuals"]
    assert after == pytest.approx(mpg - names["model"].predict(names["x"][train]))
    assert abs(np.corrcoef(year, after)[0, 1]) < 0.01
    claims(peak_year=int(max(set(year), key=lambda each: after[year == each].mean())))
    light, heavy = 2500, 3500
    claims(light=light, light_spread=after[weight < light].std())
    claims(heavy=heavy, heavy_spread=after[weight > heavy].std())


def test_the_choice_of_inputs(names, claims):
    curves = [curve(columns) for columns in names["candidates"]]
    errors = [c.errors[c.one_standard_error] for c in curves]
    assert np.ptp(errors[3:]) < min(c.standard_errors[2] for c in curves[3:])
    claims(cv_weight=errors[1], cv_both=errors[2])
    assert errors[3] / errors[1] == pytest.approx(0.5, abs=0.05)
    degree = curves[3].one_standard_error
    assert names["model"].degree == degree
    claims(cv_chosen=errors[3], chosen_degree=degree, weights=math.comb(2 + degree, degree))


def test_the_target(claims):
    goal, degree = 12, 3
    claims(goal=goal, goal_degree=degree)
    assert curve(["displacement", "year"]).errors[degree] < goal
    for pair in combinations(["horsepower", "cylinders", "displacement", "acceleration"], 2):
        assert curve(pair, range(10)).errors.min() > 14


def test_the_scores(claims, names):
    y, prediction = names["mpg"][test], names["prediction"]
    rmse = metrics.root_mean_squared_error(y, prediction)
    mae, r_squared = metrics.mean_absolute_error(y, prediction), metrics.r2_score(y, prediction)
    assert [names[k] for k in ("rmse", "mae", "r_squared")] == pytest.approx([rmse, mae, r_squared])
    r = y - prediction
    where = {"r_i": r, "y_i": y, r"\bar y": y.mean(), "m": len(y), r"\mathrm{MSE}": np.mean(r**2)}
    claims(rmse=rmse, mae=mae, r_squared=r_squared, where=where)
    claims(car_rmse=rmse, car_mae=mae, below_rmse=100 * np.mean(abs(r) < rmse))
    claims(baseline_rmse=math.dist(y, 0 * y + names["mpg"][train].mean()) / len(y) ** 0.5)
    worst = 4
    claims(worst=worst, worst_share=100 * np.sort(r**2)[-worst:].sum() / (r @ r))


def test_the_final_test(claims, names):
    x, y, x_test, y_test = (names[k] for k in ("x_train", "y_train", "x_test", "y_test"))
    claims(patients=len(y) + len(y_test), measurements=x.shape[1], final_rows=len(y_test))

    def residuals(x, y, x_new, y_new, degree):
        return y_new - cu.fit_polynomial(x, y, degree).predict(x_new)

    def cv(p):
        splits = names["folds"].split(x)
        return np.mean([np.mean(residuals(x[a], y[a], x[b], y[b], p) ** 2) for a, b in splits])

    errors = [cv(p) for p in range(3)]
    assert names["cv_errors"] == pytest.approx(errors)
    degree = int(np.argmin(errors))
    losses, baseline = residuals(x, y, x_test, y_test, degree) ** 2, (y_test - y.mean()) ** 2
    confidence = 95
    rmse, low, high = np.sqrt(t_interval(losses, confidence / 100))
    assert np.sqrt(names["error"]) == pytest.approx([rmse, low, high])
    assert names["gain"] == pytest.approx(t_interval(baseline - losses))
    assert names["gain"].low > 0
    assert low < errors[degree] ** 0.5 < rmse
    claims(final_degree=degree, final_cv=errors[degree] ** 0.5, confidence=confidence)
    claims(final_rmse=rmse, final_low=low, final_high=high, final_baseline=baseline.mean() ** 0.5)


def test_no_earlier_lesson_has_seen_the_patients(lesson):
    for folder in lesson.folder.parent.iterdir():
        if folder.name < lesson.folder.name:
            for path in [*folder.rglob("*.md"), *folder.rglob("*.py")]:
                assert "load_diabetes" not in path.read_text(encoding="utf-8"), path


def test_scikit_learn_agrees_on_the_cars(names):
    x, y, rows = names["x"][train], names["mpg"][train], np.arange(len(train))
    options = dict(cv=[(np.delete(rows, held), held) for held in cu.folds(len(y))])
    options["scoring"] = names["scoring"]
    theirs = [-cross_val_score(names["polynomial"](p), x, y, **options).mean() for p in range(5)]
    assert theirs == pytest.approx(curve(["weight", "year"]).errors)
    final = names["polynomial"](2).fit(x, y)
    assert final.predict(names["x"][test]) == pytest.approx(names["prediction"])


def test_extrapolation(claims):
    data, explorer = cu.co2(), cu.explore.extrapolation()
    start, degrees = explorer.values_at(explorer.indices), explorer.specs["degree"].values[2:]
    past = data.take(data.x < start["end"])
    inside = np.sqrt(cu.cross_validate(past.x, past.y, degrees).errors)
    assert inside == pytest.approx(2, abs=0.1)
    claims(cut=start["end"], falling=start["degree"], inside=inside)
    claims(alike_from=degrees[0], alike_to=degrees[-1])
    forecast = {p: np.polynomial.Polynomial.fit(past.x, past.y, p)(data.x[-1]) for p in degrees}
    assert explorer.facts["forecast"] == pytest.approx(forecast[start["degree"]])
    assert forecast[start["degree"]] < data.y.min()
    assert forecast[degrees[-1]] - data.y[-1] > 2000
    parabola = [explorer.set(degree=2, end=end).facts["forecast"] for end in (1970, 1985, 1995)]
    assert np.ptp(parabola) > 5


def test_the_penguins(block, claims):
    done = block("rows_to_keep")
    claims(birds=done["keep"].sum(), bird_degree=done["degree"], bird_rows=len(done["unseen"]))
    rmse, low, high = done["report"]
    claims(bird_rmse=rmse, bird_low=low, bird_high=high, chinstrap=done["biases"][1])
    assert np.unique(done["species"])[1] == "Chinstrap"
    assert np.array_equal(done["mass"][done["unseen"]], cu.penguins().split()[1].y)


def test_the_three_ways_to_give_data(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(ValueError, match="no file 'houses.csv'"):
        block("houses")
    (tmp_path / "houses.csv").write_text("area,rooms,price\n50,2,9\n70,3,12\n90,3,17\n", "utf-8")
    block("houses")


def test_the_lesson_writes_no_file(names, folder):
    assert list(folder.iterdir()) == []


def test_quiz(key, claims):
    mse = np.array([400, 225, 625])
    rmse, low, high = np.sqrt(mse)
    claims(quiz_mse=mse[0], quiz_low=mse[1], quiz_high=mse[2])
    claims(quiz_rmse=rmse, root_low=low, root_high=high)
    assert "RMSE" in key("rmse")
    y, ratio = np.array([-1, 1]), 1.2  # the variance is 1
    claims(quiz_ratio=ratio, quiz_r_squared=metrics.r2_score(y, y + ratio**0.5))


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
    return tuple(max(end, 0) ** 0.5 for end in t_interval((X[test] @ w - y[test]) ** 2))


@pytest.mark.parametrize("answer", [rows_to_keep, pick_degree, bias_by_group, final_report])
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
