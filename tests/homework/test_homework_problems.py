"""The model answers are right, and the problems' tests tell right answers from wrong ones."""

import re

import numpy as np
import pytest

from tests.homework import oracles
from tests.homework.cells import CODE, PROBLEMS, answered, hard_coded, visible_tests
from tools.homework import SOURCES

MISTAKES = [
    ("weighted_least_squares", "np.sqrt(importance)", "importance"),
    ("leverages", "axis=1", "axis=0"),
    ("exact_step_size", "(2 * curvature)", "curvature"),
    ("exact_step_size", " if curvature > 0 else 0.0", ""),
    ("momentum_path", "X @ path[-1]", "X @ (path[-1] + beta * velocity)"),
    ("momentum_path", "alpha * gradient", "(1 - beta) * alpha * gradient"),
    ("kaczmarz_path", "(X[i] @ X[i])", "np.linalg.norm(X[i])"),
    ("hinge_features", "- knots", "- np.sort(knots)"),
    ("neighbours_predict", "np.abs", ""),
    ("neighbours_bias_variance", "sigma**2", "sigma"),
    ("best_shrinkage", "c**2", "c"),
    ("bagged_predict", "np.mean", "np.median"),
    ("leave_one_out_residuals", "np.sum(Q**2, axis=1)", "X.shape[1] / len(X)"),
    ("r_squared_interval", "y[resamples].var(axis=1)", "y.var()"),
    ("r_squared_interval", "delta / 2", "delta"),
    ("forecast_error", ":i]", ":first]"),
    ("effective_weights", "[0] +", "[1] +"),
    ("elastic_net", "lasso / 2", "lasso"),
    ("elastic_net", "range(1000)", "range(1)"),
]


def random_arguments(seed):
    rng = np.random.default_rng(seed)
    X = np.column_stack([np.ones(9), rng.normal(0.5, 2, size=(9, 1 + seed))])
    x, y, x_new, w = X[:, 1], rng.normal(size=9), rng.normal(size=4), rng.normal(size=2 + seed)
    resamples, size = rng.integers(0, 9, size=(15, 9)), rng.uniform(0.1, 0.9)
    return {
        "weighted_least_squares": (X, y, rng.uniform(0, 3, size=9)),
        "leverages": (X,),
        "exact_step_size": (X, y, w),
        "momentum_path": (X, y, w, 0.03, size, 20),
        "kaczmarz_path": (X, y, w, resamples[0]),
        "hinge_features": (x, x_new),
        "neighbours_predict": (x, y, x_new, 2 + seed),
        "neighbours_bias_variance": (x, np.cos, size, x_new, 2 + seed),
        "best_shrinkage": (y[0], size, 2 + seed),
        "bagged_predict": (lambda x, y, new: np.median(x * y) + new, x, y, x_new, resamples),
        "leave_one_out_residuals": (X, y),
        "r_squared_interval": (y, x, resamples, size),
        "forecast_error": (X, y, 5),
        "effective_weights": (X, size),
        "elastic_net": (X, y, size, 0.2),
    }


@pytest.mark.parametrize("problem", PROBLEMS)
def test_model_answer_agrees_with_another_method(problem):
    model, oracle = answered()[problem], getattr(oracles, problem)
    for seed in range(3):
        arguments = random_arguments(seed)[problem]
        np.testing.assert_allclose(model(*arguments), oracle(*arguments), rtol=1e-6, atol=1e-8)


@pytest.mark.filterwarnings("ignore")  # the libraries remark on the tests' tiny data sets
@pytest.mark.parametrize("problem", PROBLEMS)
def test_another_method_passes_visible_and_hidden_tests(problem, capsys):
    exec(CODE[f"{problem}_tests"], answered() | {problem: getattr(oracles, problem)})
    assert capsys.readouterr().out == "The tests pass.\n"


@pytest.mark.parametrize("problem", PROBLEMS)
def test_hard_coding_passes_only_the_visible_tests(problem):
    namespace = answered(hard_coded(problem))
    exec(visible_tests(problem), namespace)
    with pytest.raises((AssertionError, IndexError)):
        exec(CODE[f"{problem}_tests"], namespace)


@pytest.mark.filterwarnings("ignore:invalid value")
@pytest.mark.parametrize(("problem", "right", "wrong"), MISTAKES)
def test_common_mistakes_are_caught_before_handing_in(problem, right, wrong):
    namespace = answered(CODE[f"{problem}_answer"].replace(right, wrong))
    with pytest.raises(AssertionError, match="Expected"):
        exec(visible_tests(problem), namespace)


def test_no_lesson_or_helper_defines_a_homework_function():
    definition = re.compile(rf"def ({'|'.join(PROBLEMS)})\(")
    root = SOURCES.parent
    for path in [
        *root.glob("course_utils/**/*.py"),
        *root.glob("lessons/**/*.md"),
        *root.glob("lessons/**/*.py"),
    ]:
        assert not definition.search(path.read_text(encoding="utf-8")), path
