"""The lesson's claims, each against what the code computes."""

import re
import statistics

import numpy as np
import pytest

import course_utils as cu
from tools.tex import evaluate

from . import exercises
from .explorers.trouble import NEW_INPUT

penguins = cu.penguins()
x, y = penguins.x / 10 - 19, penguins.y / 1000
X, best = cu.design_matrix(x), np.polyfit(x, y, 1)[::-1]
A, b = exercises.normal_equations(X, y)
w, identity = np.array([1.0, -2]), np.eye(len(y))
responses = np.polyfit(x, identity, 1)[::-1]  # column i: the weights when only target i is 1


def J(w):
    return np.mean((y - X @ w) ** 2)


def slopes(f, w, h=1e-2):
    """Central differences, which are exact for a quadratic."""
    return np.array([(f(w + nudge) - f(w - nudge)) / (2 * h) for nudge in h * np.eye(len(w))])


def numbers(option):
    return [float(part) for part in option.replace("−", "-").split(",")]


def listed(values):
    return ", ".join(f"{value:g}" for value in values)


SYMBOLS = {
    "X": X,
    "n": len(y),
    "A": A,
    "H": X @ responses,
    "X^+": np.linalg.pinv(X),
    "X_{ij}": x,
    "r_i": y - X @ w,
    r"\mathbf b": b,
    r"\mathbf y": y,
    r"\mathbf w": w,
    r"\hat{\mathbf w}": best,
    r"\hat{\mathbf y}": X @ best,
    r"\hat w_1": best[1],
    r"\bar x": x.mean(),
    r"\bar y": y.mean(),
    **dict.fromkeys(["x", "x_i", "x_k"], x),
    **dict.fromkeys(["y", "y_i", "y_k"], y),
}


@pytest.fixture(scope="module")
def names(lesson):
    untimed = {cell.id for cell in lesson.cells(solved=True) if not cell.metadata.get("tags")}
    return lesson.run(solved=True, only=untimed).names


def test_only_two_penguins_fit_exactly():
    explorer = cu.explore.one_equation_each()
    assert explorer.preset("Two").facts["J"] == 0
    assert all(explorer.set(n=n).facts["J"] > 0.01 for n in range(3, 13))


def test_the_gradient(claims, names):
    claims(penguins=len(names["y"]), origin=penguins.x[0] / 10 - names["x"][0])
    claims(residual_derivative=slopes(lambda v: y - X @ v, w)[1], where=SYMBOLS)
    claims(mse=cu.mse(y, X @ w), partial=slopes(J, w)[1], gradient=slopes(J, w), where=SYMBOLS)
    hessian = slopes(lambda v: slopes(J, v), w)
    claims(a=hessian / 2, b=-slopes(J, np.zeros(2)) / 2, where=SYMBOLS)


def test_simple_linear_regression(claims, names):
    claims(a01=A[0, 1], a11=A[1, 1], b0=b[0], b1=b[1], where=SYMBOLS)
    claims(intercept=best[0], slope=best[1], where=SYMBOLS)
    assert names["slope"] == pytest.approx(best[1])
    explorer = cu.explore.add_points().preset("All penguins")
    shown = re.findall(r">([\d.]+)</text>", explorer.frame_at(explorer.indices).svg)
    assert shown == [f"{value:.2f}" for value in np.column_stack([A, best, b]).ravel()]


def test_the_right_angle(claims):
    explorer = cu.explore.right_angle()
    assert not explorer.facts["orthogonal"]
    facts = explorer.preset("Least squares").facts
    inputs, targets, shortest = facts["x"], facts["y"], facts["residuals"]
    assert facts["orthogonal"]
    assert shortest == pytest.approx(targets - np.polyval(np.polyfit(inputs, targets, 1), inputs))
    claims(three_x=listed(inputs), three_y=listed(targets))
    claims(mean_x=inputs.mean(), mean_y=targets.mean())
    flat, steep = (2, 0), (0.5, 1.5)
    claims(flat_intercept=flat[0], flat_slope=flat[1])
    claims(steep_intercept=steep[0], steep_slope=steep[1])
    for w0, w1 in flat, steep:
        residuals = explorer.set(w0=w0, w1=w1).facts["residuals"]
        assert residuals.sum() == 0 != residuals @ inputs
        assert residuals @ residuals > shortest @ shortest


def test_the_projection(claims, names):
    claims(split=y - X @ w, pythagoras=len(y) * J(w), where=SYMBOLS)
    hat = X @ responses
    claims(fitted=np.polyval(best[::-1], x), hat=hat, leverage=np.diag(hat), where=SYMBOLS)
    assert names["residuals"] == pytest.approx(y - hat @ y)


def test_the_pseudo_inverse(claims):
    claims(weights=best, pseudo_inverse=responses, identity=np.eye(2), where=SYMBOLS)
    assert exercises.pseudo_inverse(X) == pytest.approx(responses)
    claims(square_inverse=exercises.pseudo_inverse(X[:2]), where={"X": X[:2]})


def test_leverage(claims):
    explorer = cu.explore.pull_a_point()
    for preset in explorer.presets:
        facts = explorer.preset(preset).facts
        place, lift = (explorer.controls[name].value for name in ["place", "lift"])
        gaps = np.append(cu.LINE.grid(12), place)
        gaps -= gaps.mean()
        assert facts["leverage"] == pytest.approx(1 / len(gaps) + gaps[-1] ** 2 / (gaps @ gaps))
        assert facts["turn"] == pytest.approx(lift * gaps[-1] / (gaps @ gaps), abs=1e-9)
        assert (abs(facts["turn"]) > 1e-9) == (preset == "Far out")
        if preset == "Far out":
            claims(far_place=place, far_lift=-lift, far_residual=facts["residual"])


def test_the_slope_changes_most_at_a_middling_distance(claims):
    explorer = cu.explore.pull_a_point()
    places = [place for place in explorer.specs["place"].values if place > 0]
    claims(largest_turn=max(places, key=lambda at: abs(explorer.set(place=at).facts["turn"])))


def test_collinearity_spares_only_the_predictions_at_similar_inputs(claims):
    explorer = cu.explore.collinear_features()
    for seed in range(10):
        apart = explorer.set(seed=seed).preset("Uncorrelated").facts
        alike = explorer.preset("Nearly collinear").facts
        assert alike["weight_error"] > 8 * apart["weight_error"]
        assert alike["new_error"] > 8 * apart["new_error"]
        assert alike["fitted_error"] == pytest.approx(apart["fitted_error"])
        assert alike["weights"][0].min() < 0 < apart["weights"][0].min()
    claims(fits=alike["weights"].shape[1], new_x1=NEW_INPUT[0], new_x2=NEW_INPUT[1])
    claims(new_prediction=NEW_INPUT @ w, where={"w_1": w[0], "w_2": w[1]})


def test_rank_and_the_minimum_norm_solution(claims, names):
    claims(quadratic_form=w @ A @ w, where=SYMBOLS | {r"\mathbf v": w})
    twice = names["twice"]
    assert cu.least_squares(twice, y) == pytest.approx([best[0], best[1] / 2, best[1] / 2])
    U, s, Vt = np.linalg.svd(twice, full_matrices=False)
    reciprocals = [1 / value if value > 1e-9 else 0 for value in s]
    where = {"U": U, "S": np.diag(s), "S^+": np.diag(reciprocals), "V": Vt.T}
    shortest = np.transpose([cu.least_squares(twice, targets) for targets in identity])
    claims(svd=twice, gram=twice.T @ twice, general_inverse=shortest, where=where)


def test_the_normal_equations_fail_where_a_solver_does_not(claims, names):
    close, targets = names["close"], names["targets"]
    gap = float(close[1, 0] - close[1, 1])
    claims(gap=gap, gap_squared=gap**2, digits=-np.log10(np.finfo(float).eps))
    claims(condition=np.linalg.cond(close), condition_squared=np.linalg.cond(close) ** 2)
    with pytest.raises(np.linalg.LinAlgError):
        np.linalg.inv(close.T @ close)
    with pytest.raises(np.linalg.LinAlgError):
        np.linalg.solve(close.T @ close, close.T @ targets)
    for weights in np.linalg.lstsq(close, targets)[0], cu.least_squares(close, targets):
        w1, w2 = weights.round(4)
        assert w1.is_integer() and w2.is_integer()
        claims(close_w1=w1, close_w2=w2)


def multiplications(n, d):
    """How many it takes to build A, and to turn it into the identity by plain elimination."""
    table = np.random.default_rng(0).normal(size=(n, d))
    products = table[:, :, None] * table[:, None, :]
    A, count = products.mean(axis=0), 0
    for j, row in enumerate(np.eye(d)):
        change = np.outer(A[:, j] - row, A[j] / A[j, j])
        A, count = A - change, count + change.size
    assert np.allclose(A, np.eye(d))
    return products.size, count


def test_the_cost(claims, key):
    d = 100_000
    claims(many_features=d, gigabytes=d**2 * np.dtype(float).itemsize / 1e9)
    n, d = 1000, 5
    (build, solve), (build_more, solve_more) = multiplications(n, d), multiplications(n, 2 * d)
    claims(entries=build / n, elimination=solve, operations=build + solve, where={"n": n, "d": d})
    claims(build_growth=build_more / build, solve_growth=solve_more / solve)
    assert int(key("cost")) == round((build_more + solve_more) / (build + solve))


def test_ols_is_unbiased_and_has_the_lower_variance(claims, names):
    # Noise in one example at a time, of either sign: mean zero, uncorrelated, and not Gaussian.
    sigma, true_w = 0.4, names["true_w"]
    noises = sigma * np.sqrt(len(y)) * np.hstack([identity, -identity])
    estimates = np.polyfit(x, (X @ true_w)[:, None] + noises, 1)[::-1]
    where = SYMBOLS | {r"\mathbf w^*": true_w, r"\sigma": sigma}
    claims(noisy_weights=estimates[:, 0], where=where | {r"\boldsymbol\varepsilon": noises[:, 0]})
    claims(mean_weights=estimates.mean(axis=1), covariance=np.cov(estimates, ddof=0), where=where)
    ols, two_points = names["ols"], names["two_points"]
    claims(simulated_slope=[true_w[1], ols.mean(), two_points.mean()])
    exact = np.sqrt(2) * sigma / np.ptp(x) / estimates[1].std()
    claims(spread_ratio=[exact, two_points.std() / ols.std()])


def test_quiz_on_the_equations(key, claims):
    inputs = np.ones((1000, 4))
    A, b = exercises.normal_equations(cu.design_matrix(inputs), inputs[:, 0])
    assert int(key("number of equations")) == len(b)
    claims(quiz_n=len(inputs), quiz_d=inputs.shape[1], quiz_entries=A.size)
    three = cu.design_matrix([0, 1, 2])
    dots = [list(three.T @ r) for r in (numbers(key("possible residuals")), [-1, 0, 1], [1, 2, -1])]
    assert dots == [[0, 0], [0, 2], [2, 0]]
    again = np.polyval(np.polyfit(x, X @ best, 1), x)
    formula = re.search(r"\$(.+?)\$", key("projecting twice"))[1]
    assert evaluate(formula, SYMBOLS) == pytest.approx(again)


def test_quiz_on_collinearity_and_leverage(key, claims):
    both = np.column_stack([X, x / 2.54])
    assert np.linalg.matrix_rank(both) == 2
    assert both @ cu.least_squares(both, y) == pytest.approx(X @ best)
    assert responses[1] == pytest.approx((x - x.mean()) / (len(x) * x.var()), abs=1e-9)
    inputs = np.array([0, 1, 2, 3, 9])
    turns = np.abs(np.polyfit(inputs, np.eye(len(inputs)), 1)[0])
    assert int(key("leverage")) == inputs[turns.argmax()]
    claims(quiz_inputs=listed(inputs), quiz_centre=inputs[turns < 1e-9].item())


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
