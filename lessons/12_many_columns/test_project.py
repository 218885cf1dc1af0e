"""The project notebook, untouched and with only its first cell changed."""

from contextlib import chdir

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LinearRegression

import course_utils as cu
from tools.build import Project
from tools.claims import CLAIM

pytestmark = pytest.mark.filterwarnings("error", "ignore:.*non-interactive")


def run(lesson, folder, changes=""):
    """The variables at the end, and what was printed."""
    first, *rest = [c.source for c in Project(lesson.folder).cells() if c.cell_type == "code"]
    printed = []
    names = {"print": lambda *parts: printed.append(" ".join(map(str, parts)))}
    plt.switch_backend("agg")
    with chdir(folder):
        for source in [first, changes, *rest]:
            exec(source, names)
    for figure in map(plt.figure, plt.get_fignums()):
        figure.draw_without_rendering()
    plt.close("all")
    return names, "\n".join(printed)


def test_the_example_agrees_with_scikit_learn(lesson, tmp_path):
    names, printed = run(lesson, tmp_path)
    birds = pd.read_csv(names["FILE"])[[*names["INPUTS"], names["TARGET"]]]
    train, test = (birds.iloc[rows].dropna() for rows in cu.split(len(birds)))
    (X, y), (X_test, y_test) = (
        (pd.get_dummies(part.iloc[:, :-1], drop_first=True), part.iloc[:, -1])
        for part in (train, test)
    )
    right = LinearRegression().fit(X, y)
    assert names["choice"] == "all inputs"
    assert names["predicted"] == pytest.approx(right.predict(X_test))
    assert f"R²: {right.score(X_test, y_test):.2f}" in printed
    assert "the model beats the baseline." in printed
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("inputs", [["day", "cost ($) per $_", "shop"], ["shop"], "day"])
def test_a_file_with_dates_gaps_a_rare_level_and_nothing_to_find(lesson, tmp_path, inputs):
    rng, n = np.random.default_rng(1), 80
    table = pd.DataFrame({"day": pd.date_range("2024-01-20", periods=n).strftime("%d/%m/%Y")})
    table["cost ($) per $_"] = np.where(np.arange(n) % 9, rng.normal(size=n), np.nan)
    table["shop"], table["sales"] = rng.choice(["Hull", "York"], n), rng.normal(size=n)
    table.loc[cu.split(n)[1][:2], "shop"] = "Bath"
    table.to_csv(tmp_path / "mine.csv", index=False, sep=";", decimal=",")
    _, printed = run(lesson, tmp_path, f"FILE, INPUTS, TARGET = 'mine.csv', {inputs!r}, 'sales'")
    assert "does not show that the model beats" in printed
    assert ("never saw" in printed) == ("shop" in inputs)
    assert "nan" not in printed.split()


def test_the_rubric_adds_up_to_100(lesson):
    rubric = Project(lesson.folder).marked.partition("## Rubric")[2]
    assert sum(int(points) for _, points in CLAIM.findall(rubric)) == 100
