"""Fits on tables with categories, against scikit-learn, and what such a model shows."""

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import cross_val_score
from sklearn.preprocessing import PolynomialFeatures, scale

import course_utils as cu

shells = cu.abalone(["length", "sex", "height"]).take(slice(300))
frame, y = shells.frame, shells.y


def features(x, degree):
    """scikit-learn's, less those with two factors from the category in columns 1 and 2."""
    powers = PolynomialFeatures(degree, include_bias=False).fit(x)
    return powers.transform(x)[:, powers.powers_[:, 1:3].sum(axis=1) < 2]


def test_abalone_gives_the_published_fit():
    data = cu.abalone(list(cu.BUNDLED["abalone"].table().columns[:-1]))
    model = cu.fit_polynomial(data.frame, data.y, 1)
    assert data.frame.sex.value_counts().to_dict() == {"M": 1528, "I": 1342, "F": 1307}
    assert model.feature_names[:4] == ["intercept", "sex = I", "sex = M", "length"]
    assert model.coefficients[:3] == pytest.approx([3.8946, -0.8249, 0.0577], abs=5e-5)
    assert cu.r_squared(data.y, model.predict(data.frame)) == pytest.approx(0.53788, abs=5e-6)


@pytest.mark.parametrize("degree", [1, 2, 3])
def test_coefficients_match_scikit_learn(degree):
    oracle = LinearRegression(tol=0).fit(features(shells.x, degree), y)
    model = cu.fit_polynomial(frame, y, degree)
    assert model.determined
    assert_allclose(model.coefficients, [oracle.intercept_, *oracle.coef_], rtol=1e-6)
    assert_allclose(model.features(frame) @ model.weights, model.predict(frame))
    assert_allclose(frame.eval(model.formula(), engine="python"), model.predict(frame), atol=1e-4)


@pytest.mark.parametrize(
    ("penalty", "oracle"), [({"ridge": 0.1}, Ridge(30)), ({"lasso": 0.1}, Lasso(0.05, tol=1e-12))]
)
def test_penalties_see_each_feature_once(penalty, oracle):
    X = scale(features(scale(shells.x), 2))
    assert_allclose(
        cu.fit_polynomial(frame, y, 2, **penalty).weights[1:], oracle.fit(X, y).coef_, atol=1e-7
    )
    assert_allclose(
        cu.fit_polynomial(shells.x, y, 2, **penalty).predict(shells.x), oracle.predict(X)
    )


def test_a_plain_arrays_coefficients_line_up_with_polynomial_features():
    model = cu.fit_polynomial(shells.x, y, 2)
    assert model.determined and model.rank == 12
    assert_allclose(
        cu.polynomial_features(shells.x, 2) @ model.coefficients, model.predict(shells.x)
    )
    assert_allclose(model.features(shells.x) @ model.weights, model.predict(shells.x))
    for values in (model.coefficients, model.weights):
        assert np.array(model.feature_names)[values == 0].tolist() == ["x2²", "x2 × x3", "x3²"]
    assert not cu.fit_polynomial([0, 1, 1], [1, 2, 3], 2).determined


def test_the_limit_counts_the_smaller_set():
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"t": rng.normal(size=600), "town": pd.Categorical(np.arange(600) % 40)})
    for x in (table, np.c_[table.t, pd.get_dummies(table.town, drop_first=True)]):
        assert len(cu.fit_polynomial(x, table.t, 3).coefficients) == 4 + 39 * 3
    with pytest.raises(ValueError, match="at least .* limit is 5,000"):
        cu.fit_polynomial(rng.integers(0, 2, (60, 50)), np.ones(60), 10)


@pytest.mark.parametrize("options", [{}, {"k": 40}, {"ridge": 0.1}, {"lasso": 0.1}])
def test_cross_validation_refits_each_fold(options):
    x, t, penalty = frame[:40], y[:40], {k: v for k, v in options.items() if k != "k"}
    x = x[["length", "sex"]]
    errors = []
    for rows in cu.folds(40, options.get("k", 5)):
        model = cu.fit_polynomial(x.drop(rows), np.delete(t, rows), 2, **penalty)
        errors.append(cu.mse(t[rows], model.predict(x.iloc[rows])))
    assert_allclose(cu.cross_validate(x, t, [1, 2], **options).fold_errors[:, 1], errors)


@pytest.mark.parametrize("rare", ["A", "Z"])
def test_a_level_that_a_fold_lacks_does_not_stop_the_run(rare):
    x = frame.assign(sex=[rare, *frame.sex[1:]])
    usual = cu.cross_validate(frame, y, [1, 2]).errors
    assert_allclose(cu.cross_validate(x, y, [1, 2]).errors, usual, rtol=0.1)
    assert_allclose(cu.cross_validate(x, y, [1], k=300).errors, usual[0], rtol=0.1)
    for kind in ("ridge", "lasso"):
        assert_allclose(
            cu.cross_validate_penalty(x, y, 2, [1e-4], kind=kind).errors, usual[1], rtol=0.1
        )


def test_error_curves_encode_the_test_set_as_the_training_set():
    males = (frame.sex == "M").to_numpy()
    _, errors = cu.error_curves(frame, y, frame[males].iloc[:, ::-1], y[males], 2)
    assert errors[2] == pytest.approx(
        cu.mse(y[males], cu.fit_polynomial(frame, y, 2).predict(frame)[males])
    )


def test_a_model_prints_its_coefficients_by_name():
    model = cu.fit_polynomial(frame[["length", "sex"]], y, 2)
    assert model.feature_names[3:] == ["sex = M", "length²", "length × sex = I", "length × sex = M"]
    rows = [line.strip().rsplit(maxsplit=1) for line in repr(model).splitlines()[1:-1]]
    assert [name for name, _ in rows] == model.feature_names
    assert_allclose([float(value) for _, value in rows], model.coefficients, rtol=1e-5)
    assert "baseline of sex is F" in repr(model)


def test_names_stay_text_and_long_models_are_shortened():
    model = cu.fit_polynomial({"<b>x</b>": [1, 2, 3, 4], "k": ["<i>", "z", "z", "z"]}, y[:4], 1)
    assert "&lt;b&gt;x" in model._repr_html_() and "<i>" not in model._repr_html_()
    wide = repr(cu.fit_polynomial(np.random.default_rng(0).normal(size=(9, 200)), y[:9], 1))
    assert len(wide.splitlines()) < 50 and "all 201" in wide


def test_species_and_sex_bring_a_line_to_308_grams():
    birds = cu.penguins(["flipper_length_mm", "species", "sex"])
    train = birds.take(cu.split(len(birds))[0])
    parts = [(np.setdiff1d(range(len(train)), rows), rows) for rows in cu.folds(len(train))]
    scoring = "neg_mean_squared_error"
    scores = cross_val_score(LinearRegression(), train.x, train.y, cv=parts, scoring=scoring)
    [error] = cu.cross_validate(train.frame, train.y, [1]).errors
    assert error == pytest.approx(-scores.mean()) and round(np.sqrt(error)) == 308


@pytest.mark.parametrize(
    "cells",
    [
        pd.Series([True, False] * 3),
        pd.Series([4, 6, 8] * 2, dtype="category"),
        pd.Series([1.0, 2.0] * 3, dtype="category"),
        pd.Series(["F", "M", "f", "m", "F", "M "]),
    ],
    ids=["true or false", "codes", "1 and 2", "spellings"],
)
def test_a_formula_and_a_plain_array_agree_with_the_table(cells):
    table = pd.DataFrame({"x": [1.0, 4, 2, 8, 5, 7], "kind": cells})
    model = cu.fit_polynomial(table, [3, 20, 9, 31, 12, 40], 1)
    assert_allclose(table.eval(model.formula()), model.predict(table), rtol=1e-4)
    assert_allclose(model.predict(table.to_numpy()), model.predict(table))
    assert_allclose(model.predict(table.iloc[1].tolist()), model.predict(table)[1])
    alone = cu.fit_polynomial(table[["kind"]], table.x, 1)
    assert_allclose(alone.predict(cells[:2].tolist()), alone.predict(table)[:2])


def test_indicator_columns_and_dates_go_by_position_too():
    data = cu.penguins(x=["flipper_length_mm", "sex"])
    model = cu.fit_polynomial(data.frame, data.y, 1)
    assert_allclose(model.predict(data.x), model.predict(data.frame))
    months = cu.load_csv(b"month,y\n202001,1\n202101,2\n202201,3")
    model = cu.fit_polynomial(months.frame, months.y, 1)
    assert_allclose([model.predict(202301), model.predict(2023.0)], 4)
