"""The means by which tests check a lesson's numbers and formulas."""

import os
import re
import shutil
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from course_utils import catalog
from tools.claims import agrees, marks, unchecked_numbers
from tools.tex import evaluate

rng = np.random.default_rng(0)
X, y, w = rng.normal(size=(5, 2)), rng.normal(size=5), rng.normal(size=2)
WHERE = {"X": X, r"\mathbf y": y, "y_i": y, r"\mathbf w": w, "n": 5, r"\mu_{\max}": 4.0}
WHERE |= {"J": lambda v: np.mean((X @ v - y) ** 2), r"\mathbb E": np.mean}


@pytest.mark.parametrize(
    ("tex", "value"),
    [
        (r"\frac{2}{n} X^\top (X\mathbf w - \mathbf y)", 0.4 * X.T @ (X @ w - y)),
        (r"(X^\top X)^{-1} X^\top \mathbf y", np.linalg.lstsq(X, y)[0]),
        (r"\tfrac1n \left\|X\mathbf w - \mathbf y\right\|^2", np.mean((X @ w - y) ** 2)),
        (r"\frac12 \sum_{i=1}^{n} y_i^2 - 1", y @ y / 2 - 1),
        (r"\mathbf w^\top X^\top X \mathbf w / n", np.mean((X @ w) ** 2)),
        (r"\mathbf w \mathbf w^\top", np.outer(w, w)),
        (r"\|\mathbf w\|_1 + 2|-3|", np.abs(w).sum() + 6),
        (r"J(2\mathbf w)", np.mean((2 * X @ w - y) ** 2)),
        (r"\mathbb E[y_i]^2", y.mean() ** 2),
        (r"-10.5/\mu_{\max}", -2.625),
        (r"\log \sqrt{2\pi} + \binom{n}{2}", np.log(2 * np.pi) / 2 + 10),
    ],
)
def test_formulas(tex, value):
    assert evaluate(tex, WHERE) == pytest.approx(value)
    assert agrees(tex, value, WHERE)
    assert not agrees(f"2({tex})", value, WHERE)


def test_an_unknown_symbol_is_named():
    with pytest.raises(ValueError, match="kappa"):
        evaluate(r"1/\kappa", WHERE)


@pytest.mark.parametrize(
    ("written", "right", "wrong"),
    [
        ("0.393", 0.3934, 0.3936),
        ("21", 21, 12),
        ("40", 40.4, 41.0),
        ("100", 100, 101),
        ("240,000", 243_000.0, 246_000.0),
        ("−7.89", -7.892, 7.89),
        (r"8.07 \times 10^{-5}", 8.071e-5, 8.09e-5),
        ("Four", 4, 5),
        ("ridge", "ridge", "lasso"),
    ],
)
def test_numbers_agree_to_the_digits_written(written, right, wrong):
    assert agrees(written, right, {})
    assert not agrees(written, wrong, {})


@settings(derandomize=True, max_examples=50)
@given(st.floats(-1e4, 1e4), st.integers(1, 4))
def test_rounding_agrees_and_a_wrong_last_digit_does_not(value, places):
    assert agrees(f"{value:.{places}f}", value, {})
    assert not agrees(f"{value + 2 * 10**-places:.{places}f}", value, {})


def test_marks(tmp_path):
    text = (
        "At $a = [[a: 0.2]]$, [[example: 30]] or 45 steps give $[[b: E[Y]]]$; `x[[3]]`, lesson 04."
    )
    (tmp_path / "lesson.md").write_text(text, encoding="utf-8")
    assert catalog.text(tmp_path, "lesson.md").startswith(
        "At $a = 0.2$, 30 or 45 steps give $E[Y]$; `x[[3]]`"
    )
    assert marks(text) == {"a": ["0.2"], "b": ["E[Y]"]}
    assert unchecked_numbers(text) == ["45"]


def test_a_wrong_number_or_formula_fails_a_lessons_tests_and_a_rewording_does_not(tmp_path):
    edits = {
        "formula": (r"[[limit: \frac{1}{", r"[[limit: \frac{2}{"),
        "number": ("[[target_steps: 21]]", "[[target_steps: 12]]"),
        "wording": (" the ", " this "),
    }
    for name, (old, new) in edits.items():
        text = shutil.copytree(catalog.folder_of("03"), tmp_path / "copies" / name) / "lesson.md"
        assert old in text.read_text(encoding="utf-8")
        text.write_text(text.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    shutil.copy(catalog.FOLDER / "conftest.py", tmp_path / "copies")
    options = ["--import-mode=importlib", "-rA", "-k", "test_the_limit or test_the_target"]
    report = subprocess.run(
        [sys.executable, "-m", "pytest", "--rootdir=.", *options],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(catalog.FOLDER.parent)},
        capture_output=True,
    ).stdout.decode(errors="replace")
    failed = re.findall(r"^FAILED copies.(\w+)\S+::(\w+)", report, flags=re.MULTILINE)
    assert sorted(failed) == [("formula", "test_the_limit"), ("number", "test_the_target")], report
    assert "4 passed" in report
