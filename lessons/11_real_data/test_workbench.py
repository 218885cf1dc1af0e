"""The workbench, used from Python as a student would use it on the page."""

import html
import io
import json
import re

import comm
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import Lasso, LinearRegression
from sklearn.metrics import r2_score
from sklearn.preprocessing import scale

import course_utils as cu
from course_utils.explore import workbench
from course_utils.explore.style import number
from course_utils.lab import PACKAGE
from tools.bench.workbench import STEPS, use
from tools.bench.workbench import table as bench_table

from .explorers.workbench_analysis import Analysis
from .explorers.workbench_upload import upload_limit

pytestmark = pytest.mark.filterwarnings("error")

ODD = ["cost ($) per $100", "<b>x</b>", 'it\'s "quoted" \\']
rng = np.random.default_rng(0)
u = rng.uniform(size=(40, 2))
v = 3 * u[:, 0] ** 2 + u[:, 1] + rng.normal(0, 0.1, 40)
frame = pd.DataFrame(np.column_stack([u, v]), columns=ODD)


def upload(bench, name, text):
    bench.upload.receive(name, text.encode())


def table(x, y, header="a,b", sep=","):
    return "\n".join([header, *(f"{a}{sep}{b}" for a, b in zip(x, y, strict=True))])


def assert_code_reproduces(bench):
    """Run as copied, among variables of the same names as its own. Returns the model."""
    printed = []
    mine = {name: object() for name in ["x", "y", "data", "frame", "train", "test", "model", "cu"]}
    names = mine | {"print": lambda *parts: printed.append(parts[-1])}
    *lines, last = bench.code.splitlines()
    exec("\n".join(lines), names)
    model = eval(last, names)
    assert mine.items() <= names.items()
    assert len(names.keys() - mine.keys() - {"print", "__builtins__"}) == 1  # the function
    error, result = printed[-2], np.atleast_1d(printed[-1])
    assert error == pytest.approx(bench.explorer.facts["error"], rel=1e-6, abs=0)
    bench.reveal.click()
    assert f"MSE {number(result[0])}, RMSE {number(result[0] ** 0.5)}." in bench.result.value
    assert len(result) == 1 or f" to {number(result[2])}," in bench.result.value
    assert html.escape(bench.code) in bench.listing.value
    return model


@pytest.mark.parametrize("name", cu.BUNDLED)
def test_bundled_sets(name):
    bench = workbench()
    bench.data.value = name
    bench.explorer.set(degree=3, penalty=0.01)
    assert f"{cu.BUNDLED[name].y} from {cu.BUNDLED[name].x}" in bench.status.value
    assert_code_reproduces(bench)


def test_a_frame_with_odd_names_and_lasso():
    bench = workbench(frame, x=ODD[:2], y=ODD[2])
    bench.explorer.set(degree=3)
    bench.kind.value = "lasso"
    assert bench.explorer.set(penalty=0.01).caption.startswith("Degree 3, lasso")
    assert_code_reproduces(bench)
    for text in (bench.status, bench.result, bench.listing, bench.coefficients):
        assert "<b>x" not in text.value
        assert "&lt;b&gt;x" in text.value
    bench.inputs.value = [0]
    axes = bench.explorer.scene.figure.axes[0]
    assert (axes.get_xlabel(), axes.get_ylabel()) == (ODD[0], ODD[2])
    assert not axes.xaxis.label.get_parse_math()


def test_columns_that_share_a_name():
    twins = frame.set_axis(["a", "a", "b"], axis=1)
    assert_code_reproduces(workbench(twins, x=1))


def test_a_path_with_an_option(tmp_path):
    path = tmp_path / "café's.csv"
    path.write_text("a;b\n" + "".join(f"{i};{i * i % 7 + 1},250\n" for i in range(20)), "utf-8")
    assert_code_reproduces(workbench(path, y="b", decimal=","))


def test_naming_one_side_picks_another_column_for_the_other():
    assert "mpg from horsepower" not in workbench("cars", y="horsepower").status.value
    assert "year from mpg" in workbench("cars", x="mpg").status.value


@pytest.mark.parametrize(
    ("x", "y"),
    [
        (u, v),
        (1990 + np.arange(40), 1e6 * v),
        (1e-9 * u[:, 0], 1e-9 * v),
        (u[:3, 0], v[:3]),
        (u[:3], v[:3]),
        (np.ones(40), v),
        (u[:, 0], np.zeros(40)),
        (np.arange(100_000), np.sin(np.arange(100_000) / 3e4)),
    ],
    ids=["two", "years", "tiny", "3 rows", "3 rows of two", "same x", "same y", "100,000"],
)
def test_arrays_of_every_scale(x, y):
    bench = workbench((x, y))
    assert_code_reproduces(bench)
    last = [len(spec.values) - 1 for spec in bench.explorer.specs.values()]
    for indices in ([0, 0], [last[0], 0], last):
        svg, caption = bench.explorer.frame_at(indices)
        assert len(svg) < 80_000
        assert len(caption) <= 300
        assert not {"nan", "inf"} & set(caption.replace(".", " ").split())


def test_dates_and_prices_are_readable():
    days = pd.date_range("2024-01-05", periods=40, freq="7D")
    scene = workbench(pd.DataFrame({"day": days, "price": 3e5 + 1e4 * v})).explorer.scene
    scene.backdrop()
    for axes in (scene.figure.axes[0], scene.figure.axes[3]):
        assert "\n2024" in axes.get_xticklabels()[0].get_text()
    assert "320,000" in [label.get_text() for label in scene.figure.axes[0].get_yticklabels()]


def test_nothing_shown_depends_on_the_test_rows():
    x, y, test = u[:, 0].copy(), v.copy(), cu.split(40)[1]
    x[test], y[test] = 50, -1000
    honest, spoiled = workbench((u[:, 0], v)), workbench((x, y))
    assert honest.explorer.scene.backdrop() == spoiled.explorer.scene.backdrop()
    assert honest.explorer.frame_at([4, 3]) == spoiled.explorer.frame_at([4, 3])
    for part in ("status", "result", "coefficients"):
        assert getattr(honest, part).value == getattr(spoiled, part).value


@pytest.mark.parametrize("x", ["a", "b", ["a", "b"]])
def test_gaps_never_move_a_test_row_into_training(x):
    gappy = pd.DataFrame({"a": u[:, 0], "b": u[:, 1], "line": np.arange(40)})
    gappy.loc[::7, "a"] = gappy.loc[3::5, "b"] = np.nan
    complete = set(gappy.dropna(subset=x).line)
    bench = workbench(gappy, x=x, y="line")
    train = sorted(set(cu.split(40)[0]) & complete)
    bench.explorer.set(degree=0)
    assert assert_code_reproduces(bench).predict(u[:1, : np.size(x)]) == pytest.approx(
        np.mean(train)
    )
    error = np.mean([(row - np.mean(train)) ** 2 for row in complete - set(train)])
    assert f"MSE {number(error)}," in bench.result.value


def test_one_split_by_every_route():
    path, columns = cu.BUNDLED["penguins"].path, dict(x="flipper_length_mm", y="body_mass_g")
    benches = [workbench(data, **columns) for data in ["penguins", path, pd.read_csv(path)]]
    benches += [workbench(cu.penguins()), workbench(cu.load_csv(path, **columns))]
    train, test = cu.penguins().split()
    right = np.polynomial.Polynomial.fit(train.x, train.y, 2)
    for bench in benches:
        bench.explorer.set(degree=2)
        assert bench.explorer.facts["residuals"] == pytest.approx(train.y - right(train.x))
        assert assert_code_reproduces(bench).predict(test.x) == pytest.approx(right(test.x))


def test_the_code_keeps_to_its_data_when_the_students_data_change():
    mine, x = frame.copy(), u[:, 0].copy()
    benches = [workbench(mine), workbench((x, v))]
    mine.iloc[:5, 0] = x[:5] = 7
    later = [workbench(mine), workbench((x, v))]
    for bench in benches + later:
        assert_code_reproduces(bench)
    assert workbench(frame.copy()).code == benches[0].code  # so it runs after a restart too
    with pytest.raises(ValueError, match="Run the cell with the workbench first"):
        cu.explore.workbench_data("0123456789")


def test_a_frame_with_numbers_for_labels_and_lists_in_a_column():
    numbered = frame.set_axis([1, 2, 3], axis=1).assign(tags=[["a"]] * 40)
    bench = workbench(numbered, x=1, y=2)
    assert "2 from 1." in bench.status.value
    bench.explorer.set(degree=0)
    assert assert_code_reproduces(bench).predict(0) == pytest.approx(u[cu.split(40)[0], 1].mean())


def test_a_corrected_file_does_not_inherit_a_result():
    bench = workbench()
    upload(bench, "data.csv", table(u[:, 0], 1000 * v))
    bench.reveal.click()
    first = bench.result.value
    for x, y in [(u[:, 0], v), (u[:, 1], 1000 * v)]:
        upload(bench, "data.csv", table(x, y))
        assert "Look" not in bench.result.value
        bench.reveal.click()
        assert bench.result.value.count("Look") == 1
        assert bench.result.value != first
    upload(bench, "data.csv", table(u[:, 0], 1000 * v))
    assert bench.result.value == first


@pytest.mark.parametrize(
    "again",
    [
        table(u[:, 0], v),
        table(u[:, 0], v, "p;q", ";"),
        table(v, u[:, 0], "b,a"),
        table(u[::-1, 0], v[::-1]),
    ],
    ids=["copy", "other header", "columns swapped", "rows reversed"],
)
def test_the_same_data_under_a_new_name_get_no_new_first_look(again):
    bench = workbench()
    upload(bench, "data.csv", table(u[:, 0], v))
    bench.reveal.click()
    first = bench.result.value
    upload(bench, "copy.csv", again)
    assert bench.result.value == first
    bench.explorer.set(degree=7)
    bench.reveal.click()
    assert "Look 2" in bench.result.value


def test_a_look_at_a_dataset_counts_for_the_bundled_set():
    bench = workbench(cu.penguins())
    bench.reveal.click()
    bench.data.value = "penguins"
    assert "Look 1" in bench.result.value


def test_a_column_that_is_empty_in_every_test_row():
    gappy = frame.copy()
    gappy.iloc[cu.split(40)[1], 0] = np.nan
    with pytest.raises(ValueError, match="0 in the test set. Choose columns with fewer gaps"):
        workbench(gappy)


def test_an_upload_starts_past_its_row_labels_and_names_the_columns_it_lacks():
    bench = workbench()
    rows = "".join(f"{i},{900 + i},Leeds,{i % 7},{i * i}\n" for i in range(20))
    upload(bench, "flats.csv", ",Flat ID,town,area,rent\n" + rows)
    assert "rent from area" in bench.status.value
    assert "single value or nothing: 'town'" in html.unescape(bench.status.value)


def test_an_ambiguous_upload_says_where_its_option_goes():
    bench = workbench()
    upload(bench, "odd.csv", "a\tb\n" + "".join(f"{i}\t{i + 1},250\n" for i in range(20)))
    assert "decimal=" in bench.error.value
    assert "beside this notebook" in bench.error.value


def test_looks_are_counted_and_do_not_follow_the_sliders():
    bench = workbench()
    assert "hidden" in bench.result.value
    bench.reveal.click()
    first = bench.result.value
    bench.reveal.click()
    bench.explorer.set(degree=5)
    assert bench.result.value == first
    assert "degree 2" in first
    assert "⚠" not in first
    bench.data.value = "co2"
    assert "hidden" in bench.result.value
    bench.data.value = "cars"
    bench.inputs.value = [5]
    bench.reveal.click()
    assert "looked 2 times" in bench.result.value


def test_an_upload(tmp_path, monkeypatch):
    text = "day;note;sales\n" + "".join(f"2024-01-{i:02};a;{i},5\n" for i in range(1, 29))
    text += "2024-01-29;b;NA\n"
    bench = workbench()
    upload(bench, "shop.csv", text)
    assert "sales from day" in bench.status.value
    assert "Dropped 1 of 29" in bench.status.value
    monkeypatch.chdir(tmp_path)
    (tmp_path / "shop.csv").write_text(text, "utf-8")
    assert_code_reproduces(bench)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("", "empty"),
        ("town,age\nHull,3\nHull,4\n", "a column of numbers"),
        ("a,b\n1,2\n3,4\n", "at least 3"),
        ("a,b\n1,2\n2,<i>\n3,4\n5,6\n", "&lt;i&gt;"),
    ],
)
def test_a_bad_upload_is_told_and_the_picture_stays(text, told):
    bench = workbench()
    before = bench.explorer, bench.code
    upload(bench, "bad.csv", text)
    assert told in bench.error.value
    assert (bench.explorer, bench.code) == before
    assert bench.explorer.widget.comm is not None
    upload(bench, "bad.csv", "a,b\n1,2\n2,3\n3,5\n")
    assert bench.error.value == ""
    assert "b from a" in bench.status.value


def written(bench):
    """The words in the frame, which are the rows of the panel of weights."""
    svg = bench.explorer.frame_at(bench.explorer.indices).svg
    words = [html.unescape(word) for word in re.findall(r">([^<]*)</text>", svg)]
    return dict(zip(words[::2], words[1::2], strict=True))


def test_coefficients_that_cancel_come_with_a_formula_that_predicts():
    bench, train = workbench(cu.co2()), cu.co2().split()[0]
    bench.explorer.set(degree=1)
    assert "<pre" not in bench.coefficients.value
    bench.explorer.set(degree=4)
    (formula,) = re.findall(r"<pre[^>]*>([^<]*)", bench.coefficients.value)
    right = np.polynomial.Polynomial.fit(train.x, train.y, 4)(1980)
    assert eval(html.unescape(formula), {"date": 1980}) == pytest.approx(right, abs=0.01)
    assert ".formula()" in repr(cu.fit_polynomial(train.x, train.y, 4))
    assert ".formula()" not in repr(cu.fit_polynomial(train.x - 1980, train.y, 4))


def test_categories_scores_and_coefficients_agree_with_scikit_learn():
    inputs = ["flipper_length_mm", "species", "sex"]
    bench = workbench("penguins", x=inputs)
    bench.explorer.set(degree=1)
    birds = cu.BUNDLED["penguins"].table()
    train, test = (birds.iloc[rows].dropna(subset=inputs) for rows in cu.split(len(birds)))
    X, X_test = (pd.get_dummies(part[inputs], drop_first=True) for part in (train, test))
    right = LinearRegression().fit(X, train.body_mass_g)
    names = ["flipper_length_mm", "species = Chinstrap", "species = Gentoo", "sex = male"]
    cells = re.findall(r"<td[^>]*>([^<]*)", bench.coefficients.value)
    assert cells[::3] == ["intercept", *names]
    assert cells[1::3] == [number(value, 6) for value in [right.intercept_, *right.coef_]]
    assert written(bench)["sex = male"] == "+" + number(right.coef_[-1] * X.sex_male.std(ddof=0))
    facts, caption = bench.explorer.facts, bench.explorer.caption
    assert facts["baseline"] == pytest.approx(train.body_mass_g.var(), rel=0.02)
    assert (
        f"RMSE {number(facts['error'] ** 0.5)}, against {number(facts['baseline'] ** 0.5)}"
        in caption
    )
    assert f"R² is {1 - facts['error'] / train.body_mass_g.var(ddof=0):.2f}" in caption
    assert_code_reproduces(bench)
    baseline = np.mean((test.body_mass_g - train.body_mass_g.mean()) ** 2) ** 0.5
    score = r2_score(test.body_mass_g, right.predict(X_test))
    assert (
        f"R² is {score:.2f}. The baseline&#x27;s RMSE is {number(baseline)}." in bench.result.value
    )
    again = workbench(cu.penguins(x=inputs))  # a Dataset's indicators are one category again
    assert [option[2] for option in again.inputs.options] == ["", "category", "category"]
    assert again.explorer.set(degree=1).facts["error"] == pytest.approx(facts["error"])
    assert_code_reproduces(again)


def test_the_lasso_shows_what_it_dropped():
    bench = workbench("abalone")
    bench.inputs.value = bench.inputs.all
    bench.kind.value = "lasso"
    explorer, train = bench.explorer, cu.abalone(x=range(8)).split()[0]
    penalty = explorer.specs["penalty"].values[6]
    explorer.set(degree=1, penalty=penalty)
    right = Lasso(penalty / 2, tol=1e-12, max_iter=10**5).fit(scale(train.x), train.y).coef_
    assert explorer.facts["weights"] == pytest.approx(right, abs=1e-6)
    dropped = [name for name, value in written(bench).items() if value == "dropped"]
    names = ["sex = I", "sex = M", *train.frame.columns[1:]]
    assert dropped == [name for name, w in zip(names, right, strict=True) if not w]
    assert 0 < len(dropped) == bench.coefficients.value.count("dropped")
    assert f"keeps {np.count_nonzero(right)} of 9" in explorer.caption
    explorer.set(degree=2)
    assert len(written(bench)) == 21  # twenty, and the rest
    assert_code_reproduces(bench)


@settings(max_examples=12, deadline=None, derandomize=True)
@given(
    st.integers(0, 999), st.integers(12, 200), st.sampled_from(["ridge", "lasso"]), st.booleans()
)
def test_the_stored_fits_are_the_librarys(seed, n, kind, skewed):
    rng = np.random.default_rng(seed)
    a = rng.lognormal(size=n) if skewed else 2000 + rng.normal(size=n)
    mine = pd.DataFrame({"a": a, "g": rng.choice(["p", "q", "r"], n, p=[0.6, 0.35, 0.05])})
    analysis = Analysis(
        cu.from_table(mine.assign(y=np.sin(a) + rng.normal(size=n)), ["a", "g"], "y")
    )
    x, y, penalties = analysis.train.frame, analysis.train.y, analysis.penalties(kind)
    degree, penalty = rng.choice(analysis.degrees[:5]), rng.choice(penalties)
    path = cu.cross_validate_penalty(x, y, degree, penalties, kind=kind)
    mine = analysis.over_penalties(kind, degree).fold_errors
    assert mine[:, :-1] == pytest.approx(path.fold_errors[:, :-1], rel=1e-4)
    right = cu.fit_polynomial(x, y, degree, **{kind: penalty})
    model, weights = analysis.fit(degree, kind, penalty)
    assert model.predict(x) == pytest.approx(right.predict(x), abs=1e-6)
    assert weights[: len(right.weights) - 1] == pytest.approx(right.weights[1:], rel=1e-4, abs=1e-6)


def test_residuals_against_a_category_that_is_no_input_and_has_gaps():
    bench = workbench("penguins", against="species")
    bench.explorer.set(degree=3, penalty=0.01)
    birds = cu.BUNDLED["penguins"].table()
    bench.against.value = list(birds).index("sex")
    assert bench.explorer.caption.startswith("Degree 3, ridge λ = 0.01")
    train = birds.iloc[cu.split(len(birds))[0]].dropna(subset="body_mass_g")
    means = train.assign(r=bench.explorer.facts["residuals"]).groupby("sex").r.mean()
    scene, axes = bench.explorer.scene, bench.explorer.scene.figure.axes[3]
    assert [label.get_text() for label in axes.get_xticklabels()] == list(means.index)
    scene.draw(degree=3, penalty=0.01)
    assert axes.lines[-1].get_ydata()[::3] == pytest.approx(means.to_numpy())
    assert f"lacks {train.sex.isna().sum()} rows" in bench.status.value


def test_ids_are_refused_and_a_level_of_the_test_rows_alone_is_left_out():
    with pytest.raises(ValueError, match="names or ids"):
        workbench("cars", x=["weight", "name"])
    towns = pd.DataFrame({"town": ["Hull", "York"] * 20, "y": v})
    towns.loc[cu.split(40)[1][0], "town"] = "Bath"
    bench = workbench(towns)
    assert "Bath" not in bench.coefficients.value
    assert_code_reproduces(bench)
    assert "training never saw: 1." in bench.result.value


def test_a_new_target_is_unticked():
    bench = workbench("cars", x=["weight", "year"])
    bench.target.value = 5
    assert "weight from year." in bench.status.value
    assert "weight" not in [option[0] for option in bench.inputs.options]
    bench.target.value = 7
    assert "year from weight." in bench.status.value


def test_a_workbook_has_a_menu_of_sheets(tmp_path, monkeypatch):
    with pd.ExcelWriter(file := io.BytesIO()) as book:
        pd.DataFrame({"read me": ["Our sales"]}).to_excel(book, sheet_name="notes", index=False)
        for name, y in [("2023", v), ("Ann's <2024>", 10 * v)]:
            pd.DataFrame({"a": u[:, 0], "b": y}).to_excel(book, sheet_name=name, index=False)
    monkeypatch.chdir(tmp_path)
    (tmp_path / "sales.xlsx").write_bytes(file.getvalue())
    bench = workbench()
    assert bench.sheet.layout.display == "none"
    bench.upload.receive("sales.xlsx", file.getvalue())
    assert (bench.sheet.options, bench.sheet.value) == (("notes", "2023", "Ann's <2024>"), "2023")
    assert bench.sheet.layout.display is None
    first = bench.explorer.facts["error"]
    assert_code_reproduces(bench)
    bench.sheet.value = "notes"
    assert "earlier choice" in bench.error.value
    assert bench.reveal.disabled
    bench.sheet.value = "Ann's <2024>"
    assert bench.explorer.facts["error"] == pytest.approx(100 * first)
    assert "Look" not in bench.result.value
    assert_code_reproduces(bench)
    assert workbench("sales.xlsx", sheet="Ann's <2024>").sheet.value == "Ann's <2024>"


def test_the_benchmark_takes_every_step():
    assert len(use(bench_table(100), ["x0", "town"], iter(range(999)).__next__)) == len(STEPS)


def test_the_stated_upload_limit_is_one_that_the_server_allows(monkeypatch):
    monkeypatch.delenv("JUPYTER_CONFIG_PATH", raising=False)
    assert upload_limit() < 10 * 2**20  # Tornado's default
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", str(PACKAGE / "jupyter"))
    settings = json.loads((PACKAGE / "jupyter/jupyter_server_config.json").read_bytes())
    allowed = settings["ServerApp"]["tornado_settings"]["websocket_max_message_size"]
    assert 50_000_000 == upload_limit() < allowed


def test_bad_choices():
    bench = workbench()
    for inputs in ([], [bench.target.value]):
        bench.inputs.value = inputs
        assert "at least one input" in bench.error.value
        assert bench.reveal.disabled
    bench.inputs.value = [5]
    assert not bench.reveal.disabled
    with pytest.raises(ValueError, match="Did you mean 'weight'"):
        workbench("cars", x="wieght")
    with pytest.raises(ValueError, match="no option 'degree'"):
        workbench(degree=2)


def test_no_widget_is_left_open():
    open_widgets = comm.get_comm_manager().comms
    before = set(open_widgets)
    bench = workbench()
    count = len(open_widgets)
    bench.inputs.value = [5]
    bench.inputs.value = [4]
    assert len(open_widgets) == count
    bench.close()
    assert set(open_widgets) == before


def test_the_code_reads_an_upload_and_not_its_older_namesake(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_text(table(u[:, 0], 1000 * v), encoding="utf-8")
    upload(bench := workbench(), "data.csv", table(u[:, 0], v))
    assert_code_reproduces(bench)


def test_codes_as_a_category_and_as_numbers_are_different_data():
    frame = pd.DataFrame({"group": np.resize([1, 2, 3], len(v)), "y": v})
    bench = workbench(frame.astype({"group": "category"}))
    workbench(frame)
    assert_code_reproduces(bench)


def test_an_option_that_would_do_nothing_is_refused():
    with pytest.raises(ValueError, match="missing= is for a file or a DataFrame"):
        workbench((u[:, 0], v), missing=[-1])


def test_one_extreme_input_does_not_stop_it():
    x = np.append(np.linspace(0, 10, 59), 1e9)
    assert_code_reproduces(workbench((x, 2 * x + np.sin(9 * x))))
