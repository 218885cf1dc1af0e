"""Which rows and cells of a table are examples, and that every route to it agrees."""

import io
import re
import zipfile

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import course_utils as cu
from tools.bench.loader import text_files

SEEDED = settings(derandomize=True, deadline=None, max_examples=40)
TOWNS = "N,1,10/S,2,20/E,3,30"


def load(text, *columns, **options):
    """A slash stands for a line break, except in 01/2024."""
    return cu.load_csv(re.sub(r"(?<!/0\d)/", "\n", text).encode("utf-8"), *columns, **options)


def numbers(data):
    return [data.x.tolist(), data.y.tolist()]


def workbook(rows, formats=None, **edits):
    """`edits` maps the end of a part's name to a change of its bytes."""
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cell, number_format in (formats or {}).items():
        book.active[cell].number_format = number_format
    book.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as old, zipfile.ZipFile(edited := io.BytesIO(), "w") as new:
        for name in old.namelist():
            changes = [edit for key, edit in edits.items() if key in name or key == "every"]
            new.writestr(name, changes[0](old.read(name)) if changes else old.read(name))
    return edited.getvalue()


@pytest.mark.parametrize(
    ("rows", "count"),
    [
        (f"{TOWNS}/Total,6,60/Average,2,20/Max,3,30", 3),
        (f"{TOWNS}/Min,1,10/Median,2,20/Mean,2,20/SD,1,10", 4),
        (f"{TOWNS}/Total (all towns),6,60", 1),
        (f"{TOWNS}/Yhteensä,6,60/Keskiarvo,2,20", 2),
        (f"{TOWNS}/,6,60", 1),
        (f"{TOWNS}/Total,6.2,64", 1),
        (f"{TOWNS}/Mean,2,20/SE,0.58,5.77/N,3,3", 3),
        (f"{TOWNS}/Total,,60", 1),
        (f"{TOWNS}/,Total,60", 1),
        (f"All,6,60/{TOWNS}", 1),
        (f"Total,6,60/Mean,2,20/{TOWNS}", 2),
        (f"{TOWNS}/,,60", 1),
        (f"{TOWNS}/,2,20", 1),
        (f"Yhteensä,6,60/Keskiarvo,2,20/Suurin,3,30/{TOWNS}", 3),
        ("N,1,10/N,2,20/N Total,3,30/S,3,30/S Total,3,30/Grand Total,6,60", 3),
        ("N Total,3,30/N,1,10/N,2,20/S Total,3,30/S,3,30", 2),
        (f"{TOWNS}/Total,5.9,59", 1),
        (f"{TOWNS}/Grand Total,2.4,17", 1),  # a pivot table's weighted mean
        (f"{TOWNS}/Mean,2,20/Skewness,0,0/Range,2,20", 3),
        ("N,1,10/N,2,20/N Max,2,20/S,3,30/S Max,3,30", 2),
    ],
)
def test_summary_rows_are_left_out_aloud(rows, count, capsys):
    assert numbers(load(f"town,a,b/{rows}", "a", "b")) == [[1, 2, 3], [10, 20, 30]]
    more = f" and {count - 1} more" * (count > 1)
    assert re.search(rf"Left out line \d+{more}: a total", capsys.readouterr().out)


def test_a_total_that_does_not_add_up_is_kept_aloud(capsys):
    assert len(load(f"firm,a,b/{TOWNS}/Total,2,50", "a", "b")) == 4
    assert "Kept line 5, 'Total', since its numbers are not sums" in capsys.readouterr().out


@pytest.mark.parametrize("how", ["sum", "mean", "max"])
def test_the_margin_of_a_pivot_table_is_named_by_its_index(how):
    cars = cu.BUNDLED["cars"].table()
    pivot = cars.pivot_table(["mpg", "weight"], "cylinders", aggfunc=how, margins=True)
    assert cu.from_table(pivot, "mpg", "weight").x.tolist() == pivot.mpg[:-1].tolist()


@SEEDED
@given(seed=st.integers(0, 999), sizes=st.lists(st.integers(4, 30), min_size=2, max_size=6))
def test_the_means_of_groups_are_found_in_any_language(seed, sizes):
    rng = np.random.default_rng(seed)
    groups = [pd.DataFrame(rng.uniform(10, 5000, (size, 2)).round(1)) for size in sizes]
    means = [group.mean().round(2).to_frame().T.assign(town="Keskiarvo") for group in groups]
    parts = [part for g, m in zip(groups, means, strict=True) for part in (g.assign(town="Ely"), m)]
    assert numbers(cu.from_table(pd.concat(parts), "0", "1")) == np.vstack(groups).T.tolist()


def test_summary_rows_can_be_kept():
    assert load(f"town,a,b/{TOWNS}/Total,6,60", "a", "b", keep_summaries=True).y[-1] == 60


@pytest.mark.parametrize(
    "rows",
    [
        "1,2/2,4/3,6",
        "1,10/2,20/3,30/6,60",
        "1,3/3,7/2,5",
        "1,1/1,3/2,4/3,7/5,11/8,18/13,29/21,47/34,76/55,123/89,199",
        "/".join(f"{2**k},{3 * 2**k + 1}" for k in range(20)),
        "-1,5.1/1,9.3/-1,4.7/1,9.9/0,7.0",
        "Shell,380,90/BP,240,67/Eni,130,32/Total,260,101",
        "Total,900,200/BP,240,67/Eni,130,32/Shell,380,90",
        "std,3,7/std,3,7/turbo,4,9/std,1,2",
        "poor,1,2/good,3,4/average,2,3/average,5,1/average,3,2",
        "A,27,31/B,11,24/C,42,35/D,5,93/All Saints,21,12",
        "A,1,3/B,3,1/C,1,1/D,3,3/Total,2,2",
        "poor,3,2/poor,4,3/average,4,2/poor,4,5",
        "poor,1,3,2/good,3,5,4/Average,2,4,7",
        "Ann,5,3/Bo,6,3/Max,2,2",
        "Ann,7,10/Bo,10,4/Max Roe,10,10",
        "Ann,7,10/Bo,10,4/Max,10,10/Zoe,3,8",
        "# 1,3,7/# 2,5,4/# 3,9,9",
        "3,1/-2,1/-2,1/1,2",
        "A,4,5/B,8,8/C,12,13",
        "5.5,0.30001/5.1,-0.4/6.3,1.2/7.4,1.10001/7.1,-0.3",
        "a,1,2/b,3,2/Nothing was seen at all on the day of the visit,4,4/d,2,9",
        "a,0,0/b,2,1/SE,1,0/" + "/".join(f"c,{k % 7 + 3},{k % 5 + 4}" for k in range(20)),
    ],
)
def test_honest_rows_stay(rows):
    assert len(load(rows, -2, -1)) == rows.count("/") + 1


@SEEDED
@given(
    seed=st.integers(0, 999),
    n=st.integers(5, 60),
    how=st.sampled_from(["sum", "mean"]),
    first=st.booleans(),
)
def test_a_summary_with_no_label_is_found_by_its_arithmetic(seed, n, how, first):
    rows = np.random.default_rng(seed).uniform(10, 5000, (n, 3)).round(1)
    parts = [rows, getattr(rows, how)(axis=0).round(2)][:: -1 if first else 1]
    data = cu.from_table(pd.DataFrame(np.vstack(parts)), 0, 2)
    assert numbers(data) == rows[:, ::2].T.tolist()


@SEEDED
@given(
    seed=st.integers(0, 999),
    n=st.integers(5, 60),
    block=st.permutations(["min", "max", "mean", "std", "count"]),
    first=st.booleans(),
)
def test_statistics_with_no_labels_are_found_in_any_order(seed, n, block, first):
    rows = pd.DataFrame(np.random.default_rng(seed).uniform(10, 5000, (n, 2)).round(1))
    parts = [rows.assign(town="Ely"), rows.agg(block).round(2)][:: -1 if first else 1]
    assert numbers(cu.from_table(pd.concat(parts), "0", "1")) == rows.T.to_numpy().tolist()


@pytest.mark.parametrize("width", [2, 12])
def test_a_sum_under_the_last_column_alone_is_found(width):
    rows = np.random.default_rng(0).integers(100, 999, (9, width))
    frame = pd.DataFrame(np.vstack([rows, [*[np.nan] * (width - 1), rows[:, -1].sum()]]))
    assert cu.from_table(frame, width - 1, width - 1).y.tolist() == rows[:, -1].tolist()


def test_a_compact_pivot_table_has_its_subtotals_above_and_its_total_below():
    rows = "North,46,515/Ely,12,135/York,34,380/South,83,905/Bath,56,610/Rye,27,295"
    assert load(f"town,a,b/{rows}/Grand Total,129,1420", "a", "b").x.tolist() == [12, 34, 56, 27]


def test_small_subtotals_in_any_language_bear_each_other_out():
    rows = "N,1,10/N,2,20/Välisumma,3,30/S,3,30/S,4,40/Välisumma,7,70/Yhteensä,10,100"
    assert load(f"r,a,b/{rows}", "a", "b").x.tolist() == [1, 2, 3, 4]


@SEEDED
@given(seed=st.integers(0, 999), sizes=st.lists(st.integers(3, 30), min_size=2, max_size=6))
def test_subtotals_with_no_label_are_found(seed, sizes):
    rng = np.random.default_rng(seed)
    groups = [rng.integers(100, 90_000, (size, 2)) for size in sizes]
    parts = [part for group in groups for part in (group, group.sum(axis=0))]
    frame = pd.DataFrame(np.vstack([*parts, np.vstack(groups).sum(axis=0)]))
    assert numbers(cu.from_table(frame)) == np.vstack(groups).T.tolist()


@SEEDED
@given(seed=st.integers(0, 999), n=st.integers(2, 40), top=st.sampled_from([2, 6, 50, 10**4]))
def test_random_rows_all_stay(seed, n, top):
    frame = pd.DataFrame(np.random.default_rng(seed).integers(0, top, (n, 3)))
    assert len(cu.from_table(frame, 0, 1)) == n


@pytest.mark.parametrize(
    ("values", "code", "is_missing"),
    [
        ([-3.2, 1.5], -999, True),
        ([333.4, 332.4], -999.99, True),
        ([46, 230, 100], 9999, True),
        ([1, 2, 5, 4], 99, True),
        ([0, 40, 5200, 800, 13], -999, True),
        ([1, 2, 5, 4], 98, True),
        ([18, 80, 45], 888, True),
        ([2.1, 2.6, 2.4], -999.25, True),
        ([18, 80, 45], 98, False),
        ([250, 1200, 640], 999, False),
        ([990, 991, 992], 999, False),
        ([19, 29, 49], 999, False),
        ([18, 80, 45], 99, False),
        ([-1500, 300, 2000], -999, False),
    ],
)
def test_a_run_of_nines_far_from_the_rest_is_missing(values, code, is_missing, capsys):
    text = "x,y/" + "/".join(f"{i},{value}" for i, value in enumerate([code, *values]))
    assert load(text).y.tolist() == [code] * (not is_missing) + values
    assert (f"{code} was taken as missing" in capsys.readouterr().out) == is_missing
    assert load(text, missing=[]).y[0] == code
    assert load(text, missing=[code]).y.tolist() == values


@pytest.mark.parametrize(
    "text",
    [
        "#,x,y/no,s,V/1,1.5,10/2,2.5,20",
        "# made by me today/# x y/1.5 10/2.5 20/# end of 2 rows",
        "x,y/1.5,10/2.5,20/Total,31",
        "x,y/s,V/1.5,10/2.5,20",
        "x,y,z/Time taken,Reading,Note/a,b,c/1.5,10,0/2.5,20,0",
        '"x" "y"/"1" 1.5 10/"7" 2.5 20',
        "x\ty/1\t1.5\t10/2\t2.5\t20",
        'note,x,y/"a;1;2;3",1.5,10/"b;4;5;6",2.5,20',
        'x,y,note/1.5,10,"On May 5, 2009, about 10,000 left,/as, of course, planned"/2.5,20,ok',
        "x,y/1.5,10/# one, two, three, 4/2.5,20/Source: a, b, 2020",
    ],
)
def test_more_layouts_load_under_their_names(text):
    frame = cu.read_table(text.replace("/", "\n").encode("utf-8"))
    assert {"x", "y"} <= set(frame.columns)
    assert numbers(load(text, "x", "y")) == numbers(cu.from_table(frame, "x", "y"))
    assert numbers(load(text, "x", "y")) == [[1.5, 2.5], [10, 20]]


def test_any_row_of_labels_can_name_the_columns():
    assert load("time,reading/seconds,volts/0,1/1,3", "time", "reading").y_name == "reading"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("day,temp/1,20,5/2,21,3", "Line 2 has 3 cells"),
        ("x,y/Jan-01,5/Jan-02,7/Jan-03,9", "Line 2.*a month and a day"),
        ("t v/1 2 ok/2 4 ok", "Line 2 has 3 cells"),
        ('item,x,y/pipe,1,2/",2,4/",3,5/b,4,6', "Line 3 has a quote"),
        ('x,item,y/1,pipe,2/2,",4/3,",5/4,b,6', "Line 3 has a quote"),
        ("x,y/1,2/3,5//Rain/day,mm/1,7", "Line 6, 'day . mm', looks like the header of a second"),
        ("x,y/" + "1,2/" * 300 + "1,2,3", "Line 302 has 3 cells"),
    ],
)
def test_doubtful_lines_are_named(text, message):
    with pytest.raises(ValueError, match=message):
        load(text, 0, 1)


def test_the_header_that_pandas_writes_for_unnamed_columns():
    text = pd.DataFrame([[10, 11.5], [13, 14.5]]).to_csv(lineterminator="/")
    assert numbers(load(text, "0", "1")) == [[10, 13], [11.5, 14.5]]


def test_evenly_spaced_years_are_a_header():
    text = "country,1990,2000,2010/Chad,6,8.3,11.9/Peru,22.1,26.7,29.2"
    assert numbers(load(text, "1990", "2010")) == [[6, 22.1], [11.9, 29.2]]
    titled = "Source,World Bank//Updated,2024-06-28//" + text
    assert numbers(load(titled, "1990", "2010")) == [[6, 22.1], [11.9, 29.2]]
    with pytest.raises(ValueError, match="Cannot tell whether line 1"):
        load("Ann,1990,2000,2003/Bo,6,8,11", 1, 2)


def test_a_number_is_a_label_where_the_labels_are_numbers():
    frame = pd.DataFrame([[1, 2, 3], [4, 5, 7]], columns=[1, 2, 3])
    assert numbers(cu.from_table(frame, 1, 2)) == [[1, 4], [2, 5]]
    with pytest.raises(ValueError, match="no column 0"):
        cu.from_table(frame, 0, 1)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["TRUE", "false"], [1, 0]),
        (['"$250,000"', '"$310,000"'], [250_000, 310_000]),
        (["Jan-24", "Jan-25"], [2024, 2025]),
        (["01/2024", "07/2023"], [2024, 2023 + 181 / 365]),
        (["2020-Q1", "Q3 2023", "2021Q1"], [2020, 2023 + 181 / 365, 2021]),
        (["202312", "202401", "202501"], [2023 + 334 / 365, 2024, 2025]),
        (["01jan2024", "02jul2023"], [2024, 2023 + 182 / 365]),
        (["2023-07-02 12:00:00 PM EDT", "2024-01-01 12:00:00 AM GMT+1"], [2023.5, 2024]),
        (["54 m²", "71.5 m²"], [54, 71.5]),
        (["3", ":", "***", "#NULL!", "5"], [3, 5]),
        (["195001", "200013", "210005"], [195001, 200013, 210005]),
    ],
)
def test_more_kinds_of_cell(cells, expected):
    assert load("x,y/" + "/".join(f"{cell},1" for cell in cells)).x == pytest.approx(
        expected, abs=1e-9
    )


def test_months_with_a_point_are_dates_if_the_name_says_so():
    rows = "11.2023,1/12.2023,2/01.2024,3"
    assert load(f"Monat,y/{rows}").x == pytest.approx([2023 + 304 / 365, 2023 + 334 / 365, 2024])
    assert load(f"dose,y/{rows}").x.tolist() == [11.2023, 12.2023, 1.2024]


def test_a_minus_is_a_level_beside_a_plus_and_otherwise_a_gap():
    assert len(load("x,y/+,1/-,2/+,5/-,3")) == 4
    assert len(load("x,y/a,1/-,2/b,5/a,3")) == 3


def test_a_list_of_choices_does_not_set_the_decimal_mark():
    assert load('x,y,picks/1.234,2,"1,2"/2.125,3,"3,1"', "x", "y").x.tolist() == [1.234, 2.125]


def test_a_workbook_reads_as_it_shows():
    rows = [["date", "y"], [20231231, 0.07], [20240101, 0.01234]]
    book = cu.load_csv(workbook(rows, {"B2": "0%", "B3": "0.000%"}))
    assert numbers(book) == numbers(load("date,y/2023-12-31,7%/2024-01-01,1.234%"))
    assert cu.load_csv(workbook(rows, {"B2": '0"%"', "B3": r"0\%"})).y[0] == 0.07


def strict(part):
    usual = rb"schemas.openxmlformats.org/(spreadsheetml|officeDocument)/2006/(main|relationships)"
    return re.sub(usual, rb"purl.oclc.org/ooxml/\1/\2", part).replace(
        b"<workbook ", b'<workbook conformance="strict" '
    )


@pytest.mark.parametrize(
    "edits",
    [
        {"styles": lambda part: part.replace(b"</fills>", b"<fill/></fills>")},
        {"styles": lambda part: part.replace(b"<xf ", b'<xf odd="1" ')},
        {"every": strict},
    ],
)
def test_odd_workbooks_load(edits):
    content = workbook([["x", "y"], [1, 0.5], [2, 0.25]], {"B2": "0.0%", "B3": "0%"}, **edits)
    assert numbers(cu.load_csv(content)) == [[1, 2], [50, 25]]


@pytest.mark.parametrize("saved", [b"<v/>", b"<v>0</v>"])
def test_a_formula_that_was_never_calculated_is_named(saved):
    rows = [["x", "y", "z"], [1, "=A2*2", 5], [2, "=A3*2", 6]]
    content = workbook(rows, sheet1=lambda part: re.sub(rb"<v ?/>|<v></v>", saved, part))
    assert numbers(cu.load_csv(content, "x", "z")) == [[1, 2], [5, 6]]
    with pytest.raises(ValueError, match="Line 2, column 'y'.*no saved value"):
        cu.load_csv(content, "x", "y")


def test_an_accent_far_down_a_file_sets_the_encoding():
    text = "x,y\n" + "1,2\n" * 20_000 + "3,4 €\n"
    assert cu.load_csv(text.encode("cp1252")).y[-1] == cu.load_csv(text.encode("utf-8")).y[-1] == 4


def test_every_route_gives_one_split():
    bundled = cu.BUNDLED["penguins"]
    frame, columns = pd.read_csv(bundled.path), (bundled.x, bundled.y)
    untidy = pd.concat([frame[:9], frame[:0].reindex([0]), frame[9:]])
    untidy = pd.concat([untidy, frame.select_dtypes("number").sum().to_frame().T])
    untidy.to_excel(book := io.BytesIO(), index=False)
    files = [bundled.path, book.getvalue(), untidy.to_csv(index=False).encode("utf-8")]
    routes = [cu.load_csv(file, *columns) for file in files]
    routes += [cu.from_table(t, *columns) for t in (frame, untidy, *map(cu.read_table, files))]
    for data in routes:
        assert list(map(numbers, data.split())) == list(map(numbers, cu.penguins().split()))


def test_the_benchmarks_files_load_alike_by_both_routes():
    for name, text, _ in text_files(3000):
        fast = cu.load_csv(text.encode("utf-8"), "x", "y")
        typed = cu.from_table(cu.read_table(text.encode("utf-8")), "x", "y")
        assert (numbers(fast), fast.notes) == (numbers(typed), typed.notes), name
        assert len(fast.kept) == 3000, name
