"""The claims of lesson 02, each against what the code computes."""

import re
import statistics

import numpy as np
import pytest

import course_utils as cu

from . import exercises

penguins = cu.penguins()
x, y = penguins.x / 10 - 19, penguins.y / 1000
X, best = cu.design_matrix(x), np.polyfit(x, y, 1)[::-1]


def numbers(caption):
    return [float(text) for text in re.findall(r"-?\d+(?:\.\d+)?", caption.replace("−", "-"))]


def test_only_two_penguins_fit_exactly():
    explorer = cu.explore.one_equation_each()
    assert "J = 0.000" in explorer.preset("Two").caption
    assert all(numbers(explorer.set(n=n).caption)[1] > 0.01 for n in range(3, 13))


def test_the_gradient_and_the_four_means():
    A, b = exercises.normal_equations(X, y)
    w = np.array([1.0, -2])
    slopes = [(cu.mse(y, X @ (w + h)) - cu.mse(y, X @ (w - h))) / 2e-4 for h in 1e-4 * np.eye(2)]
    assert 2 * (A @ w - b) == pytest.approx(slopes)
    assert A.ravel() == pytest.approx([1, x.mean(), x.mean(), np.mean(x**2)])
    assert b == pytest.approx([y.mean(), np.mean(x * y)])
    assert (b[1] - A[0, 1] * b[0]) / (A[1, 1] - A[0, 1] ** 2) == pytest.approx(best[1])
    explorer = cu.explore.add_points().preset("Everyone")
    shown = re.findall(r">([\d.]+)</text>", explorer.frame_at(explorer.indices).svg)
    assert shown == [f"{value:.2f}" for value in np.column_stack([A, best, b]).ravel()]


def test_the_right_angle_and_the_target(says):
    explorer = cu.explore.right_angle()
    assert "right angle" not in explorer.caption
    assert "right angle" in explorer.preset("Least squares").caption
    assert numbers(explorer.caption) == [round(6**0.5, 2), 0, 0]
    for w0, w1 in [(2, 0), (0.5, 1.5)]:
        length, with_ones, with_x = numbers(explorer.set(w0=w0, w1=w1).caption)
        assert with_ones == 0 != with_x and length > 2.45
    says("intercept 2 with slope 0, or 0.5 with 1.5")


def test_pythagoras():
    w = np.array([1.0, -2])
    assert cu.mse(y, X @ w) == pytest.approx(cu.mse(y, X @ best) + cu.mse(X @ w, X @ best))


def test_the_pseudo_inverse():
    pseudo_inverse = exercises.pseudo_inverse
    assert pseudo_inverse(X) @ X == pytest.approx(np.eye(2))
    assert pseudo_inverse(X[:2]) == pytest.approx(np.linalg.inv(X[:2]))


def test_leverage(says):
    explorer = cu.explore.pull_a_point()
    for preset in explorer.presets:
        place, share, before, after, lift, left = numbers(explorer.preset(preset).caption)
        gaps = np.append(cu.LINE.grid(12), place)
        gaps -= gaps.mean()
        assert share == round(100 * (1 / 13 + gaps[-1] ** 2 / (gaps @ gaps)))
        assert after - before == pytest.approx(lift * gaps[-1] / (gaps @ gaps), abs=0.011)
        assert (before != after) == (preset == "Far out")
        if preset == "Far out":
            says(f"is {-lift:g} off the trend, but ends only {left} from")


def test_collinear_weights_swing_and_predictions_do_not():
    explorer = cu.explore.collinear_features()
    for seed in range(10):
        apart = numbers(explorer.set(seed=seed).preset("Unrelated").caption)
        twins = numbers(explorer.preset("Nearly twins").caption)
        assert twins[0] > 8 * apart[0]
        assert twins[1] == apart[1]
        assert twins[3] < 0 < apart[3]  # the lowest w1


def test_twins_share_the_slope():
    shared = cu.least_squares(np.column_stack([X, x]), y)
    assert shared == pytest.approx([best[0], best[1] / 2, best[1] / 2])


def test_the_inverse_fails_where_a_solver_does_not():
    close = np.array([[1, 1], [1e-9, 0], [0, 1e-9]])
    with pytest.raises(np.linalg.LinAlgError):
        np.linalg.inv(close.T @ close)
    for weights in (
        np.linalg.lstsq(close, close @ [1, 2])[0],
        cu.least_squares(close, close @ [1, 2]),
    ):
        assert weights == pytest.approx([1, 2], abs=1e-4)


def test_the_size_of_a(says):
    says(f"fills {100_000**2 * np.dtype(float).itemsize / 1e9:.0f} GB")


def test_quiz(key):
    assert key("million") == str(cu.design_matrix(np.ones((9, 4))).shape[1])
    three = cu.design_matrix([0, 1, 2])
    dots = {text: list(three.T @ numbers(text)) for text in ["1, −2, 1", "−1, 0, 1", "1, 2, −1"]}
    assert list(dots.values()) == [[0, 0], [0, 2], [2, 0]]
    assert dots[key("could be its")] == [0, 0]
    both = np.column_stack([X, x / 2.54])
    assert np.linalg.matrix_rank(both) == 2
    assert both @ cu.least_squares(both, y) == pytest.approx(X @ best)


def test_the_slope_swings_most_at_a_middling_distance(says):
    explorer = cu.explore.pull_a_point()
    places = [place for place in explorer.specs["place"].values if place > 0]
    widest = min(places, key=lambda place: numbers(explorer.set(place=place).caption)[3])
    says(f"beyond about $x = {widest:g}$")


def test_quiz_on_trouble_and_cost(key):
    pulls = np.polyfit(x, y[:, None] + 10 * np.eye(len(y)), 1)[0] - best[1]
    assert pulls == pytest.approx(10 * (x - x.mean()) / (len(x) * x.var()), abs=1e-9)
    assert key("10 too high") == "At an input far from the others"
    n, d = 10**6, 10
    growth = (n * (2 * d) ** 2 + (2 * d) ** 3) / (n * d**2 + d**3)
    assert key("double the number") == f"{growth:.0f}"


# A second right answer to each exercise, written another way.


def line_through(x, y):
    slope, intercept = np.polyfit(x, y, 1)
    return intercept, slope


def normal_equations(X, y):
    return [np.mean([np.outer(row, row) for row in X], axis=0), np.mean(X.T * y, axis=1)]


def solve_for_weights(X, y):
    return np.linalg.lstsq(X, y)[0]


def line_residuals(x, y):
    slope, intercept = statistics.linear_regression(x, y)
    return intercept + slope * x - y


def pseudo_inverse(X):
    return np.linalg.pinv(X)


@pytest.mark.parametrize(
    "answer", [line_through, normal_equations, solve_for_weights, line_residuals, pseudo_inverse]
)
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
