import numpy as np

import course_utils as cu
from tools.bench import fits


def test_both_sides_of_the_benchmark_fit_the_same_curve():
    x, y = fits.sample(500)
    theirs = fits.pipeline(10).fit(x, y).predict(x)
    np.testing.assert_allclose(cu.fit_polynomial(x, y, 10).predict(x), theirs, atol=1e-9)


def test_it_prints_three_tables(capsys):
    fits.main(["--quick"])
    assert capsys.readouterr().out.count("| Times faster |") == 3


def test_a_fit_never_holds_all_the_features():
    x, y = fits.sample(200_000)
    assert fits.peak_megabytes(lambda: cu.fit_polynomial(x, y, 10)) < 200_000 * 11 * 8 / 1e6 / 2
