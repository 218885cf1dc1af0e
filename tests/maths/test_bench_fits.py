import numpy as np
import pytest

import course_utils as cu
from tools.bench import fits


def test_both_sides_of_the_benchmark_fit_the_same_curve():
    x, y = fits.sample(500)
    theirs = fits.pipeline(10).fit(x, y).predict(x)
    np.testing.assert_allclose(cu.fit_polynomial(x, y, 10).predict(x), theirs, atol=1e-9)


@pytest.mark.parametrize("task", ["least_squares", "ridge", "lasso"])
def test_both_sides_find_the_same_weights(task):
    ours, theirs = (job() for job in fits.rivals(*fits.table(200, 30))[task])
    np.testing.assert_allclose(ours, [theirs.intercept_, *theirs.coef_], atol=1e-3)


@pytest.mark.parametrize("task", ["least_squares", "ridge", "100 steps of descent"])
def test_a_wide_table_needs_no_square_of_its_columns(task):
    x, y = fits.table(20, 5_000)
    ours, _ = fits.rivals(x * 10.0 ** (np.arange(5_000) % 6), y)[task]
    assert fits.peak_megabytes(ours) < 10 * x.nbytes / 1e6


def test_it_prints_five_tables(capsys):
    fits.main(["--quick"])
    assert capsys.readouterr().out.count("| Times faster |") == 5


def test_a_fit_never_holds_all_the_features():
    x, y = fits.sample(200_000)
    assert fits.peak_megabytes(lambda: cu.fit_polynomial(x, y, 10)) < 200_000 * 11 * 8 / 1e6 / 2
