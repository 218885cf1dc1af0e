"""Dataset, the bundled sets and the synthetic problems."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import course_utils as cu


@pytest.mark.parametrize(
    ("load", "n", "slope", "intercept"),
    [(cu.penguins, 342, 49.685566, -5780.831358), (cu.cars, 392, -0.157845, 39.935861)],
)
def test_bundled_sets_give_the_published_lines(load, n, slope, intercept, capsys):
    data = load()
    assert len(data) == n
    assert_allclose(np.polyfit(data.x, data.y, 1), [slope, intercept], atol=1e-6)
    assert capsys.readouterr().out == ""


def test_co2_is_in_decimal_years():
    data = cu.co2()
    assert len(data) == 2284 - 59
    assert data.x[0] == pytest.approx(1958 + (31 + 28 + 28) / 365, abs=1e-9)


@pytest.mark.parametrize("name", cu.BUNDLED)
def test_the_loader_agrees_on_every_bundled_column(name):
    bundled = cu.BUNDLED[name]
    frame = cu.read_table(bundled.path)
    assert cu.usable_columns(frame) == list(bundled.labels)
    for column in bundled.labels:
        assert_array_equal(cu.from_table(frame, column, bundled.y).x, bundled.load(column).x)


def test_bundled_columns_can_be_chosen():
    assert cu.cars(x=["Weight", "year"]).x[0].tolist() == [3504, 1970]
    with pytest.raises(ValueError, match="holds text.*bill_length_mm"):
        cu.penguins(y="species")


def test_bundled_sets_do_not_import_pandas():
    code = "import sys, course_utils as cu; cu.co2(); assert 'pandas' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=Path(cu.__file__).parents[1])


def test_take_keeps_names_and_pairs():
    data = cu.Dataset([1, 2, 3], [4, 5, 6], ("t",), "v")
    assert data.take([2, 0]).y.tolist() == [6, 4]
    assert data.take(data.x > 1).x.tolist() == [2, 3]
    assert repr(data.take(slice(1))) == "<data: v against t, n = 1>"


def test_as_dataset_takes_each_form():
    frame = pd.DataFrame({"t": [1, 2], "v": [3, 4]})
    for arguments in [(frame,), (frame.t, frame.v), (([1, 2], [3, 4]),), ([[1], [2]], [[3], [4]])]:
        data = cu.as_dataset(*arguments)
        assert (data.x.tolist(), data.y.tolist(), data.x.dtype) == ([1, 2], [3, 4], float)
    assert cu.as_dataset(frame.t, frame.v).x_name == "t"
    assert cu.as_dataset(data) is data


@pytest.mark.parametrize(
    ("thing", "message"),
    [
        (([1, 2], [1]), "x has 2 rows and y has 1"),
        (([1, np.nan], [1, 2]), "nan"),
        (([], []), "empty"),
        ((["a"], [1]), "numbers"),
        ("cars.csv", "load_csv"),
        (pd.DataFrame({"a": [1], "b": [2], "c": [3]}), "'a', 'b', 'c'"),
    ],
)
def test_as_dataset_names_the_fault(thing, message):
    with pytest.raises(ValueError, match=message):
        cu.as_dataset(thing)


@pytest.mark.parametrize("inputs", ["even", "stratified", "random"])
def test_noise_only_rescales_the_draws(inputs):
    small, large = (cu.WAVE.sample(9, noise, seed=3, inputs=inputs) for noise in (0.1, 0.4))
    truth = np.sin(np.pi * small.x)
    assert_allclose(large.y - truth, 4 * (small.y - truth))
    assert not np.allclose(small.y, cu.WAVE.sample(9, 0.1, seed=4, inputs=inputs).y)


def test_more_random_points_keep_the_earlier_ones():
    few, many = (cu.LINE.sample(n, inputs="random") for n in (5, 50))
    assert_array_equal([few.x, few.y], [many.x[:5], many.y[:5]])


def test_stratified_inputs_fall_one_in_each_slice():
    x = cu.LINE.sample(12, inputs="stratified").x
    assert np.histogram(x, 12, range=(-1, 2))[0].tolist() == [1] * 12


def test_samples_are_independent_about_the_truth():
    x, Y = cu.LINE.samples(20_000, 4)
    assert_allclose(Y.mean(axis=1), 1 + 2 * x, atol=0.02)
    assert_allclose(np.cov(Y), 0.25 * np.eye(4), atol=0.02)


@pytest.mark.parametrize("bad", [{"n": 0}, {"n": 2.5}, {"noise": -1}, {"inputs": "grid"}])
def test_bad_sample_arguments_are_named(bad):
    with pytest.raises(ValueError, match=f"^{next(iter(bad))} "):
        cu.WAVE.sample(**{"n": 5, **bad})
