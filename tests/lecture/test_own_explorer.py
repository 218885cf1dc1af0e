"""Follows docs/own-explorer.md: its cells and its note make a lesson, which is run."""

import re

import numpy as np

import tools.lecture.demos
from tools.lessons import ROOT, Lesson


def test_the_page_works_as_written(tmp_path):
    page = (ROOT / "docs" / "own-explorer.md").read_text(encoding="utf-8")
    table, own_data, new_explorer, note = re.findall(r"```\w+\n(.*?)```", page, flags=re.DOTALL)
    assert len(new_explorer.splitlines()) <= 15
    lesson = Lesson(tmp_path / "99_trees")
    lesson.folder.mkdir()
    (lesson.folder / "trees.csv").write_text(table, encoding="utf-8")
    cells = [f"{note}```python\n{code}```\n" for code in (own_data, new_explorer)]
    (lesson.folder / "lesson.md").write_text("\n".join(["# Trees\n", *cells]), encoding="utf-8")

    (_, descent), (demo, typo) = tools.lecture.demos.staged(lesson)

    assert "girth (cm)" in [axes.get_xlabel() for axes in descent.scene.figure.axes]
    assert "Diverging" in descent.preset("Diverge").caption
    assert demo.title == "One bad point"
    x, y = np.loadtxt(table.splitlines(), delimiter=",", skiprows=1).T
    assert f" {np.polyfit(x, y, 1)[0]:.3f} m" in typo.caption
    slope = np.polyfit(x, [*y[:-1], 2], 1)[0]
    assert slope < 0
    assert f" {slope:.3f} m" in typo.preset("A lost digit").caption
