"""The lesson's claims, each against what the code computes."""

import re
import statistics

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression
from sklearn.metrics import r2_score
from sklearn.model_selection import cross_val_score

import course_utils as cu

from .explorers.coefficients import COLUMNS, FEW, SAMPLES


def fitted(frame, y):
    """The intercept and then the coefficients, by pandas and scikit-learn."""
    model = LinearRegression().fit(pd.get_dummies(frame, drop_first=True), y)
    return np.array([model.intercept_, *model.coef_])


def cv_rmse(model, x, y):
    folds = [(np.setdiff1d(np.arange(len(y)), rows), rows) for rows in cu.folds(len(y))]
    return np.sqrt(-cross_val_score(model, x, y, cv=folds, scoring="neg_mean_squared_error").mean())


@pytest.fixture(scope="module")
def names(lesson):
    return lesson.run(solved=True).names


def test_the_advised_type_gives_postcodes_indicators(claims):
    claims(name_type=(advised := "category"))
    postcodes = pd.DataFrame({"code": [10115, 20095, 80331] * 2}).astype(advised)
    model = cu.fit_polynomial(postcodes, [1, 9, 3] * 2, 1)
    assert model.predict(postcodes) == pytest.approx([1, 9, 3] * 2)


def test_codes_against_one_hot(claims, names):
    birds, explorer = names["birds"], cu.explore.codes()
    mass, means = birds["body_mass_g"], birds.groupby("species")["body_mass_g"].mean()
    code = birds["species"].map({"Adelie": 1, "Chinstrap": 2, "Gentoo": 3}).to_numpy(float)
    error = np.polyval(np.polyfit(code, mass, 1), 2) - means["Chinstrap"]
    assert explorer.facts["error"] == pytest.approx(error)
    assert explorer.facts["rmse"] > 1.05 * explorer.facts["one_hot"]
    near = explorer.preset("Beside Adelie").facts
    assert near["one_hot"] <= near["rmse"] < 1.002 * near["one_hot"]
    w = fitted(birds[["species"]], mass)
    where = {"w_0": w[0], "w_1": w[1], "w_2": w[2], "z_1": np.eye(3)[1], "z_2": np.eye(3)[2]}
    claims(code_error=error, one_hot=means.to_numpy(), where=where)
    every = cu.design_matrix(pd.get_dummies(birds["species"]).to_numpy(float))
    claims(indicators=np.linalg.matrix_rank(every) - 1, where={"K": len(means)})


def test_species_and_sex_help(claims, names):
    birds, mass = names["birds"], names["birds"]["body_mass_g"]
    x = pd.get_dummies(birds[["flipper_length_mm", "species", "sex"]], drop_first=True)
    both, alone = (cv_rmse(LinearRegression(), each, mass) for each in (x, x.iloc[:, :1]))
    claims(flipper_rmse=alone, bird_rmse=both)
    residuals = mass - LinearRegression().fit(x, mass).predict(x)
    assert residuals.groupby(birds["species"]).mean().abs().max() < 1e-6


@pytest.fixture(scope="module")
def uncleaned(names):
    return names["table"].loc[names["train"].index]


def test_the_table(claims, names, uncleaned):
    source, table = cu.BUNDLED["abalone"].table(), names["table"]
    claims(abalone=len(source), scale=table["length"].sum() / source["length"].sum())
    claims(tallest=uncleaned["height"].max(), longest=table["length"].max())
    assert (uncleaned["height"] == 0).sum() == 1
    claims(dropped=len(uncleaned) - len(names["complete"]))


def test_the_lines_of_the_groups(claims, names):
    train, explorer = names["train"], cu.explore.group_lines()
    parallel = fitted(train[["shell_weight", "sex"]], train["rings"])
    assert explorer.facts["gap"] == pytest.approx(parallel[2])
    claims(parallel_gap=-parallel[2])
    groups = train.groupby(train["sex"].map({"F": "female", "I": "infant", "M": "male"}))
    lines = {s: np.polyfit(g["shell_weight"], g["rings"], 1) for s, g in groups}
    for baseline in lines:
        facts = explorer.set(model="own slopes", x0=60, baseline=baseline).facts
        assert facts["predictions"] == pytest.approx({s: w @ [60, 1] for s, w in lines.items()})
    claims(infant_slope=lines["infant"][0], female_slope=lines["female"][0])
    light = train[train["shell_weight"] < 40]
    females = light[light["sex"] == "F"]
    assert (light["sex"] == "I").sum() > 0.7 * (train["sex"] == "I").sum()
    claims(light=40, light_female_slope=np.polyfit(females["shell_weight"], females["rings"], 1)[0])

    two = train[train["sex"] != "M"]
    x, z = two["shell_weight"], 1.0 * (two["sex"] == "I")
    w = fitted(pd.DataFrame({"x": x, "z": z, "xz": x * z}), two["rings"])
    where = {f"w_{j}": w[j] for j in range(4)} | {"x": 60, "z": np.array([0, 1])}
    female, infant = facts["predictions"]["female"], facts["predictions"]["infant"]
    claims(interaction=[female, infant], other_line=infant, gap=infant - female, where=where)
    claims(crossing=np.roots(lines["infant"] - lines["female"])[0], slope_gap=w[3], where=where)
    claims(gap_at_zero=explorer.set(x0=0, baseline="female").facts["gap"])


def test_the_model_prints_its_coefficients(claims, names):
    train = names["train"]
    w = fitted(train[["shell_weight", "shucked_weight", "sex"]], train["rings"])
    assert all(name in str(names["model"]) for name in ("shell_weight", "sex = I", "sex = M"))
    assert names["model"].predict(names["new"])[0] == pytest.approx(w @ [1, 20, 30, 1, 0])
    assert w[2] < 0
    claims(shell_coefficient=w[1])


def test_coefficients_as_inputs_join(claims, names):
    x, y = names["train"][COLUMNS], names["train"]["rings"]
    x, explorer = (x - x.mean()) / x.std(ddof=0), cu.explore.coefficients()
    facts = {k: explorer.set(inputs=k).facts for k in (1, 2, 3, 6)}
    for k, shown in facts.items():
        assert shown["weights"] == pytest.approx(fitted(x.iloc[:, :k], y)[1:])
        assert np.polyfit(*shown["residuals"].T, 1)[0] == pytest.approx(shown["weights"][0])
    (alone,), (w1, w2) = facts[1]["weights"], facts[2]["weights"]
    c = np.polyfit(x["shucked_weight"], x["shell_weight"], 1)[0]
    claims(meat_alone=alone, meat_beside=w1, shell_beside=w2, shell_on_meat=c)
    claims(omitted=alone, where={r"\hat w_1": w1, r"\hat w_2": w2, "c": c})
    claims(rmse_alone=cv_rmse(LinearRegression(), x.iloc[:, :1], y))
    claims(rmse_six=cv_rmse(LinearRegression(), x, y))
    claims(rmse_alone=facts[1]["rmse"], rmse_six=facts[6]["rmse"])

    # The bars against the large-sample formula for a standard error under unequal noise.
    X, widths = cu.design_matrix(x.to_numpy()), {k: np.ptp(facts[k]["ranges"], 1) for k in facts}
    errors = np.linalg.norm(np.linalg.pinv(X) * (y.to_numpy() - X @ fitted(x, y)), axis=1)[1:]
    assert widths[6] == pytest.approx(2 * 1.96 * errors, rel=0.2)
    claims(samples=SAMPLES, middle=95, wider=widths[6][0] / widths[1][0])
    assert np.all(np.ptp(explorer.set(rows=FEW).facts["ranges"], 1) > widths[6])
    low, high = explorer.scene.figure.axes[0].get_xlim()
    for k in range(1, len(COLUMNS) + 1):
        ranges = explorer.set(inputs=k).facts["ranges"]
        assert low < ranges.min() < ranges.max() < high


def test_simpsons_paradox(names):
    explorer = cu.explore.group_lines(names["birds"], "bill_depth_mm", "body_mass_g", "species")
    start = explorer.values_at(explorer.indices)["x0"]
    for _, depths in names["birds"].groupby("species")["bill_depth_mm"]:
        assert depths.min() <= start <= depths.max()
    assert min(explorer.set(model="own slopes").facts["slopes"].values()) > 0
    assert max(explorer.set(model="one line").facts["slopes"].values()) < 0


def test_the_comparison(claims, names, uncleaned):
    complete, inputs, pipeline = names["complete"], names["inputs"], names["pipeline"]
    *others, without_sex, best = (
        cu.cross_validate(complete[columns], complete["rings"], range(3))
        for columns in names["candidates"].values()
    )
    assert best.lowest == 2
    assert 0 < without_sex.errors[2] - best.errors[2] < best.standard_errors[2]
    assert all(curve.errors.min() > without_sex.errors[1] for curve in others)
    rmse = cv_rmse(pipeline, complete[inputs], complete["rings"])
    assert rmse**2 == pytest.approx(best.errors[2])  # the pipeline is the same model
    assert np.sqrt(-names["scores"].mean()) == pytest.approx(rmse, rel=0.02)
    raw = np.sqrt(cu.cross_validate(uncleaned[inputs], uncleaned["rings"], [1, 2]).errors)
    assert raw[1] > raw[0]
    claims(cv_best=rmse, cv_uncleaned=raw[1])


def test_the_finding(claims, names):
    train, test, inputs = names["train"], names["test"], names["inputs"]
    filled = [part[inputs].fillna({"height": train["height"].median()}) for part in (train, test)]
    predicted = cu.fit_polynomial(filled[0], train["rings"], 2).predict(filled[1])
    assert predicted == pytest.approx(names["predicted"])
    squares = (test["rings"] - predicted) ** 2
    rmse, low, high = np.sqrt(squares.mean() + 1.963 * squares.sem() * np.array([0, -1, 1]))
    claims(test_rmse=rmse, test_low=low, test_high=high, confidence=95, test_rows=len(test))
    claims(test_baseline=np.sqrt(np.mean((test["rings"] - train["rings"].mean()) ** 2)))
    claims(test_r_squared=r2_score(test["rings"], predicted))


def test_a_new_level_is_refused(names):
    train, strange = names["train"], names["new"].assign(sex="X")
    for model in (names["model"], clone(names["pipeline"]).fit(train, train["rings"])):
        with pytest.raises(ValueError, match="'X'"):
            model.predict(strange)


def test_predictions_are_saved_only_on_request_and_overwrite_nothing(
    lesson, names, tmp_path, monkeypatch
):
    (cell,) = [c.source for c in lesson.cells() if c.cell_type == "code" and "to_csv" in c.source]
    monkeypatch.chdir(tmp_path)
    exec(cell, dict(names))
    assert list(tmp_path.iterdir()) == []
    exec(cell.replace("False", "True", 1), dict(names))
    (saved,) = tmp_path.iterdir()
    pd.testing.assert_frame_equal(pd.read_csv(saved), names["result"])
    saved.write_text("mine", encoding="utf-8")
    with pytest.raises(FileExistsError):
        exec(cell.replace("False", "True", 1), dict(names))
    assert saved.read_text(encoding="utf-8") == "mine"


def test_quiz(key, claims):
    x, z = 5, np.array([0, 1])
    adult, infant = np.column_stack([[1, 1], [x, x], z, x * z]) @ [4, 2, -3, 1]
    claims(quiz_x=x, quiz_model=[adult, infant], quiz_gap=infant - adult, where={"x": x, "z": z})
    assert float(key("interaction")) == infant - adult


# Own data

u = np.linspace(0, 1, 48)
side = np.tile(["left", "right"], 24)
target = 1 + u + (side == "right") * (2 + 3 * u) + np.random.default_rng(0).normal(0, 0.2, 48)
LONG = "A very long name of a level, which costs $5 or $6: number "
TABLES = {
    "gaps": dict(x=np.where(u > 0.9, np.nan, u), g=[None, *side[1:]], y=target),
    "true and false": dict(x=u, g=side == "left", y=target),
    "dates": dict(x=pd.date_range("2020-01-01", periods=48, freq="MS"), g=side, y=target),
    "timestamps": dict(x=1.7e9 + 3600 * u, g=side, y=1e6 + target),
    "tiny": dict(x=1e-9 * u, g=side, y=1e-9 * target),
    "constant y": dict(x=u, g=side, y=np.full(48, 3.0)),
    "many long names": dict(x=u, g=[LONG + str(i % 8) for i in range(48)], y=-1e7 * target),
    "a level of one row": dict(x=u, g=["alone", *side[1:]], y=target),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("case", TABLES)
def test_awkward_tables(case):
    explorer = cu.explore.group_lines(pd.DataFrame(TABLES[case]))
    for preset in explorer.presets:
        frame = explorer.preset(preset).frame_at(explorer.indices)
        assert not re.search(r"\b(nan|inf)\b", frame.caption + frame.svg)
        assert len(frame.caption) <= 300
    assert explorer.facts["left_out"] == {"many long names": 2, "a level of one row": 1}.get(
        case, 0
    )


def test_a_dataset_and_a_table_give_each_level_its_own_fit():
    table = cu.BUNDLED["cars"].table()
    slopes = {name: np.polyfit(g["weight"], g["mpg"], 1)[0] for name, g in table.groupby("origin")}
    for given in [(table, "weight", "mpg", "origin"), (cu.cars(x=["origin", "weight"]),)]:
        explorer = cu.explore.group_lines(*given).set(model="own slopes")
        assert explorer.facts["slopes"] == pytest.approx(slopes)


@pytest.mark.parametrize(
    ("given", "told"),
    [
        ((pd.DataFrame(dict(x=u, y=target)),), "needs a category"),
        ((pd.DataFrame(dict(x=u, g=np.arange(48) % 3, y=target)), "x", "y", "g"), "astype"),
        ((pd.DataFrame(dict(x=1.5 * (side == "left"), g=side, y=target)),), "must vary"),
        ((cu.cars(),), "a category"),
        ((cu.cars(), "weight"), "Leave out"),
        (((u, target),), "DataFrame"),
    ],
)
def test_unusable_data_are_refused(given, told):
    with pytest.raises(ValueError, match=told):
        cu.explore.group_lines(*given)


# A second right answer to each exercise, written another way.


def one_hot(train, new):
    return [[int(word == level) for level in sorted(set(train))[1:]] for word in new]


def interaction_design(x, Z):
    return [[1, value, *z, *(value * z)] for value, z in zip(x, Z, strict=True)]


def r_squared_of(y, prediction):
    return 1 - statistics.fmean((y - prediction) ** 2) / statistics.pvariance(y)


def impute(train, test):
    return SimpleImputer(strategy="median").fit(train).transform(test)


def test_true_and_false_for_indicators_is_named():
    def one_hot(train, new):
        return new[:, None] == np.unique(train)[1:]

    assert "astype" in cu.check(one_hot).message


@pytest.mark.parametrize("answer", [one_hot, interaction_design, r_squared_of, impute])
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
