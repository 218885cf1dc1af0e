"""Category columns, from the file to the fit and on to predictions for another file."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal

import course_utils as cu

SALES = """day,shop,open,staff,sold
31/01/2024, North,TRUE,2,11
01/02/2024,North,false,3,12
02/02/2024,north ,True,5,18
03/02/2024,None,TRUE,4,21
04/02/2024,None,FALSE,1,13
05/02/2024,east,TRUE,2,9
06/02/2024,east,FALSE,7,20
07/02/2024,NA,TRUE,3,10
08/02/2024,#DIV/0!,TRUE,3,10
"""
INPUTS = ["day", "shop", "open", "staff"]


@pytest.fixture(params=["load_csv", "read_table", "workbook"])
def sales(request, tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text(SALES, encoding="utf-8")
    if request.param == "read_table":
        return cu.from_table(cu.read_table(path), INPUTS, "sold")
    if request.param == "workbook":
        table = pd.read_csv(path, keep_default_na=False, parse_dates=["day"], dayfirst=True)
        table.to_excel(path := tmp_path / "sales.xlsx", index=False)
    return cu.load_csv(path, INPUTS, "sold")


def test_levels_become_named_indicators(sales):
    assert sales.x_names == ("day", "shop = None", "shop = North", "open = True", "staff")
    assert sales.x[:, 1:4].T.tolist() == [
        [0, 0, 0, 1, 1, 0, 0],
        [1, 1, 1, 0, 0, 0, 0],
        [1, 0, 1, 1, 0, 1, 0],
    ]
    assert "2 in 'shop'" in " ".join(sales.notes) and "baseline" in " ".join(sales.notes)


def test_the_frame_has_the_original_columns_of_its_own_rows(sales):
    frame = sales.take([5, 0]).frame
    assert list(frame.columns) == INPUTS
    assert frame.shop.tolist() == ["east", "North"] and frame.staff.tolist() == [2, 2]
    assert frame.day.tolist() == [pd.Timestamp("2024-02-05"), pd.Timestamp("2024-01-31")]


@pytest.mark.parametrize("read", [cu.read_table, pd.read_csv])
def test_predictions_for_a_file_as_typed(read, tmp_path):
    old, new = tmp_path / "old.csv", tmp_path / "new.csv"
    old.write_text(SALES, encoding="utf-8")
    new.write_text("id, staff,open,shop,day\na,7,false, EAST,06/02/2024\n", encoding="utf-8")
    data = cu.load_csv(old, INPUTS, "sold")
    expected = cu.fit_polynomial(data.x, data.y, 1).predict(data.x[6])
    for frame in (data.frame, cu.read_table(old)[INPUTS][:7]):
        model = cu.fit_polynomial(frame, data.y, 1)
        assert_allclose(model.predict(read(new)), expected)
        for day in ("2024-02-06", pd.Timestamp("2024-02-06"), 20240206, data.x[6, 0]):
            row = {"shop": "east", "day": day, "staff": 7, "open": 0}
            assert_allclose(model.predict(row), expected)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"shop": "West"}, "'shop': 'West' is a level.*never saw.*'east', 'None', 'North'"),
        ({"shop": ["east", None]}, "Row 1, column 'shop'.*missing"),
        ({"staff": "7x"}, "'staff': '7x' is not a number"),
        ({"staff": "2024-01-01"}, "'staff'.*is a date"),
        ({"staff": np.inf}, "not finite"),
        ({"staff": np.ma.masked_equal([1, 2], 2)}, "Row 1, column 'staff'.*missing"),
        ({"day": 45292}, "'day'.*not a date"),
        ({"staff": [1, 2], "open": [True] * 3}, "differ in length"),
    ],
)
def test_a_bad_new_cell_is_named(change, message):
    data = cu.from_table(cu.read_table(SALES.encode()), INPUTS, "sold")
    model = cu.fit_polynomial(data.frame, data.y, 1)
    with pytest.raises(ValueError, match=message):
        model.predict({"shop": "east", "day": "2024-03-01", "staff": 7, "open": True} | change)


@pytest.mark.parametrize("use", [cu.from_table, lambda f, x, y: cu.fit_polynomial(f[[x]], f[y], 1)])
def test_typos_and_ids_are_no_categories(use):
    rows = np.arange(300)
    frame = pd.DataFrame({"id": [f"p{i}" for i in rows], "age": rows.astype(str), "y": rows % 7})
    frame = frame.assign(same="a", ok=rows % 2 == 0, size=pd.Categorical(rows % 3))
    frame.loc[150, "age"] = "15o"
    for x, message in [("id", "300 levels.*ids"), ("age", "'15o' is not a"), ("same", "every row")]:
        with pytest.raises(ValueError, match=message):
            use(frame, x, "y")
    assert cu.category_columns(frame) == ["ok", "size"]


def test_numbers_of_category_type_are_levels_in_order_of_size():
    frame = pd.DataFrame({"gears": pd.Categorical([12.0, 4, 6, 4]), "y": [3, 1, 7, 1]})
    assert cu.from_table(frame).x_names == ("gears = 6", "gears = 12")
    assert cu.as_dataset(frame.gears, frame.y).x_names == ("gears = 6", "gears = 12")
    assert_allclose(cu.fit_polynomial(frame.gears, frame.y, 1).predict({"gears": [6, 12]}), [7, 3])


@settings(derandomize=True, deadline=None, max_examples=20, database=None)
@given(st.lists(st.sampled_from(["a", " A", "b", "B ", "ｂ", "c d", "C  d"]), max_size=12))
def test_a_category_alone_predicts_each_levels_mean(cells):
    frame = pd.DataFrame({"kind": ["a", "b", *cells]})
    y = pd.Series(np.arange(len(frame)) ** 2.0)
    means = y.groupby(frame.kind.str.normalize("NFKC").str.lower().str.replace(" ", "")).transform(
        "mean"
    )
    model = cu.fit_polynomial(frame, y, 3)
    assert model.determined
    assert_allclose(model.predict(frame), means, atol=1e-9)


@pytest.mark.parametrize(("name", "x"), [("penguins", ["sex", "island"]), ("cars", ["origin"])])
def test_bundled_categories_agree_with_the_loader(name, x):
    bundled = cu.BUNDLED[name]
    ours, loaded = bundled.load(x), cu.from_table(bundled.table(), x, bundled.y)
    assert ours.x_names == loaded.x_names
    assert_array_equal(ours.split()[1].x, loaded.split()[1].x)


def test_a_bundled_table_keeps_its_gaps():
    assert cu.BUNDLED["penguins"].table().sex.isna().sum() == 11
    assert cu.category_columns(cu.BUNDLED["cars"].table()) == ["origin"]


def test_bundled_categories_need_no_pandas():
    code = "import sys, course_utils as cu; cu.abalone('sex'); assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(cu.__file__).parents[1])
