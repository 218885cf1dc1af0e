"""Names, row labels and masks say something about the numbers, and must not be ignored."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import course_utils as cu

frame = pd.DataFrame(np.random.default_rng(0).normal(size=(12, 3)), columns=["a", "b", "c"])
y = frame.a + 100 * frame.b - frame.c**2
FITTED = {
    "model": lambda x: cu.fit_polynomial(x, y, 2).predict,
    "ridge": lambda x: cu.fit_polynomial(x, y, 2, ridge=0.1).predict,
    "a model's features": lambda x: cu.fit_polynomial(x, y, 2).features,
    "scaler": cu.Scaler.fit,
    "features": lambda x: cu.StandardFeatures(x, 2),
}


@pytest.mark.parametrize("fit", FITTED.values(), ids=FITTED)
@settings(derandomize=True, deadline=None, max_examples=6, database=None)
@given(st.sampled_from(["abc", (2, 0, 1)]), st.permutations(range(3)))
def test_columns_match_by_name(fit, names, order):
    named = frame.set_axis(list(names), axis=1)
    apply, expected = fit(named), fit(frame.to_numpy())(frame.to_numpy())
    mixed = named.iloc[:, order]
    for rows in (mixed, mixed.assign(note="spare"), mixed.to_dict("list"), frame.to_numpy()):
        assert_allclose(apply(rows), expected)
    for row in (mixed.iloc[3], mixed.iloc[3].to_dict()):
        assert_allclose(np.squeeze(apply(row)), expected[3])


@pytest.mark.parametrize("fit", FITTED.values(), ids=FITTED)
@pytest.mark.parametrize(
    ("new", "message"),
    [
        (frame[["a", "b"]], r"lacks \['c'\]"),
        (frame.rename(columns={"a": "A"}), r"lacks \['a'\].*'A'"),
        (frame[["a", "b", "c", "a"]], "repeats a name"),
        ({"a": 1, "b": 2}, r"lacks \['c'\]"),
    ],
)
def test_a_wrong_name_is_named(fit, new, message):
    with pytest.raises(ValueError, match=message):
        fit(frame)(new)


def test_one_named_input():
    model = cu.fit_polynomial(frame[["a"]], 2 * frame.a, 1)
    for new in (frame.a, frame[["a"]], pd.Series(frame.a.to_numpy()), {"a": frame.a}):
        assert_allclose(model.predict(new), 2 * frame.a)
    assert_allclose(model.predict(frame[["a"]].iloc[1]), 2 * frame.a[1])
    assert_allclose(model.predict({"a": 4}), 8)
    with pytest.raises(ValueError, match=r"lacks \['a'\]"):
        model.predict(frame.b)


def test_error_curves_match_by_name():
    train, test = cu.error_curves(frame, y, frame[["c", "a", "b"]], y, 1)
    assert_allclose(test, train)


PAIRED = [
    cu.mse,
    cu.rmse,
    cu.r_squared,
    cu.Dataset,
    cu.as_dataset,
    cu.least_squares,
    cu.error_interval,
    lambda x, y: cu.fit_polynomial(x, y, 1),
    lambda x, y: cu.cross_validate(x, y, [1]),
    lambda x, y: cu.cross_validate_penalty(x, y, 1, [1]),
    lambda x, y: cu.error_curves([1, 2], [1, 2], x, y, 1),
    lambda x, y: cu.paired_interval(np.ones(len(x)), x, y),
    lambda x, y: cu.gradient_descent(x, y, 0.1),
    lambda x, y: cu.ridge(x, y, 1),
    lambda x, y: cu.lasso(x, y, 1),
    lambda x, y: cu.loss(x, y, [1]),
]


@pytest.mark.parametrize("call", PAIRED)
def test_rows_whose_labels_disagree_are_refused(call):
    for x, targets in [(frame.a.sort_values(), y), (frame.a.drop(2), y.drop(5))]:
        with pytest.raises(ValueError, match="row labels"):
            call(x, targets)


def test_rows_that_are_only_numbered_pair_by_position():
    held_out = y[[7, 2, 9]]
    assert cu.mse(held_out, pd.Series(held_out.to_numpy())) == 0


hidden = np.ma.masked_equal([1, 3, 5, -999, 9, 11], -999)


@pytest.mark.parametrize("call", PAIRED)
def test_a_masked_target_or_input_is_refused(call):
    for pair in [(np.arange(6), hidden), (hidden, np.arange(6))]:
        with pytest.raises(ValueError, match="masked"):
            call(*pair)


@pytest.mark.parametrize("values", [hidden, [hidden, hidden], list(hidden)])
@pytest.mark.parametrize("call", [cu.standardize, cu.design_matrix, cu.mean_interval, cu.lowest])
def test_a_mask_is_seen_in_any_container(call, values):
    with pytest.raises(ValueError, match="masked"):
        call(values)


def test_a_mask_that_hides_nothing_is_harmless():
    assert cu.standardize(np.ma.masked_equal([1, 3], -999)).tolist() == [-1, 1]


def test_weights_with_names_match_by_name():
    w = pd.Series({"c": 3, "a": 1, "b": 2})
    assert cu.loss(frame, y, w) == pytest.approx(cu.mse(y, frame @ w))
    assert cu.gradient_descent(frame, y, 0.1, 0, start=w).weights.tolist() == [1, 2, 3]


def test_named_tuples_and_lists_of_rows_match_by_name():
    table = pd.DataFrame({"a": [1.0, 2, 4], "b": [7.0, 1, 3]})
    model, turned = cu.fit_polynomial(table, 3 * table.a, 1), table[["b", "a"]]
    for rows in (list(turned.itertuples()), turned.to_dict("records"), list(turned.iloc)):
        assert_allclose(model.predict(rows), [3, 6, 12])
        assert_allclose(model.predict(rows[0]), 3)
    with pytest.raises(ValueError, match="lacks"):
        cu.fit_polynomial(table[["a"]], table.b, 1).predict(table[["b"]].iloc[0])


def test_series_in_a_dict_must_pair_up_too():
    a = pd.Series([1.0, 2, 4])
    model = cu.fit_polynomial({"a": a, "b": a**2}, a, 1)
    for call in (
        lambda: cu.fit_polynomial({"a": a[::-1]}, a, 1),
        lambda: cu.fit_polynomial({"a": a, "b": a[::-1]}, [1, 2, 3], 1),
        lambda: model.predict({"a": a, "b": a[::-1]}),
    ):
        with pytest.raises(ValueError, match="row labels"):
            call()
