"""The lesson's claims, each against what the code computes."""

import re

import numpy as np
import pytest
from numpy.polynomial.legendre import legvander
from scipy import optimize, stats
from sklearn.linear_model import ElasticNet, Lasso, Ridge

import course_utils as cu

from . import exercises
from .explorers.fits import DEGREE, N
from .explorers.weights import COLUMNS

WAVE, cars = cu.WAVE, cu.cars(COLUMNS)
SPREAD = np.linspace(-1, 1, 321)[1::2]  # the middles of equal slices
X, y = cu.design_matrix(cu.standardize(cars.x)), cars.y
A, D = X.T @ X / len(y), np.diag([0] + 6 * [1])
w = np.array([20.0, -3, 2, -1, 0.5, 1.5, -0.7])


def J(w):
    return np.mean((y - X @ w) ** 2)


def slopes(f, w):
    """Central differences, which are exact for a quadratic."""
    return np.array([(f(w + nudge) - f(w - nudge)) / 2 for nudge in np.eye(len(w))])


SYMBOLS = {
    "X": X,
    "n": len(y),
    "A": A,
    "D": D,
    "J": J,
    r"\mathbf b": X.T @ y / len(y),
    r"\mathbf w": w,
    "w_j": w[1:],
    r"\lambda": 0.3,
}


@pytest.fixture(scope="module")
def names(lesson):
    """The variables of the lesson's cells."""
    return lesson.run(solved=True).names


def wave(n, seed=0):
    data = WAVE.sample(n, seed=seed)
    return data.x, data.y


def exact(penalty, degree=DEGREE):
    """Bias² and variance from the linear map that takes targets to predictions. No simulation."""
    x = WAVE.grid(N)
    smoother = cu.fit_polynomial(x, np.eye(N), degree, penalty).predict(SPREAD)
    bias = smoother @ WAVE.truth(x) - WAVE.truth(SPREAD)
    return np.mean(bias**2), WAVE.noise**2 * np.mean(np.sum(smoother**2, axis=1))


def test_a_penalty_prevents_overfitting(claims, names):
    claims(n=N, degree=DEGREE)
    claims(n=len(names["wave"]), degree=len(names["factors"]), features=len(names["w"]))
    assert 100 < abs(cu.fit_polynomial(*wave(N), DEGREE).weights).max() < 1000
    x, Y = WAVE.samples(50, N)
    tiny, low, high = cu.explore.shrinkage().preset("Tiny λ").controls["penalty"].value, 1e-3, 1e-2
    models = [cu.fit_polynomial(x, Y, DEGREE, penalty) for penalty in (0, tiny, low, high, 100)]
    largest = np.array([abs(model.weights).max(axis=0) for model in models])
    train = np.array([np.mean((model.predict(x) - Y) ** 2, axis=0) for model in models])
    new = np.array([np.mean((m.predict(SPREAD).T - WAVE.truth(SPREAD)) ** 2, 1) for m in models])
    assert np.all(largest[1] < largest[0])
    assert np.median(largest[0] / largest[1]) > 5
    assert np.all(np.diff(train, axis=0) > 0)
    assert np.mean(new[2:4].max(axis=0) < new[[0, 4]].min(axis=0)) > 0.9
    claims(tiny=tiny, good_low=low, good_high=high)
    assert abs(models[-1].predict(SPREAD) - Y.mean(axis=0)).max() < 0.05


def test_the_bars_count_the_solvers_zeros():
    explorer = cu.explore.shrinkage()
    assert explorer.preset("Large λ").facts["zeros"] == 0
    penalty = explorer.preset("Lasso").controls["penalty"].value
    for seed in range(5):
        x, targets = wave(N, seed)
        zeros = np.sum(cu.lasso(cu.StandardFeatures(x, DEGREE)(x), targets, penalty)[1:] == 0)
        assert explorer.set(seed=seed).facts["zeros"] == zeros >= 5


def test_the_objectives_and_their_gradients(claims):
    def objective(w):
        return exercises.ridge_objective(X, y, w, 0.3)

    claims(ridge_objective=objective(w), where=SYMBOLS)
    claims(lasso_objective=J(w) + 0.3 * np.linalg.norm(w[1:], 1), where=SYMBOLS)
    claims(l2=np.sum(w[1:] ** 2), where=SYMBOLS)
    extra = slopes(objective, w) - slopes(J, w)
    claims(gradient=slopes(J, w), penalty_gradient=extra, where=SYMBOLS)
    claims(decay=(w - 0.1 * extra)[1] / w[1], where=SYMBOLS | {r"\alpha": 0.1})


def test_the_closed_form(claims):
    model = Ridge(len(y) * 0.3).fit(X[:, 1:], y)
    found = np.append(model.intercept_, model.coef_)
    claims(normal_equations=SYMBOLS[r"\mathbf b"], where=SYMBOLS | {r"\mathbf w": found})
    claims(definite=w @ (A + 0.3 * D) @ w, where=SYMBOLS | {r"\mathbf v": w, "v_j": w[1:]})
    claims(hat=X @ cu.ridge(X, np.eye(len(y)), 0.3), where=SYMBOLS)
    assert found[0] == pytest.approx(y.mean())
    assert exercises.ridge_gradient(X, y, found, 0.3) == pytest.approx(0, abs=1e-9)
    mu, axes = np.linalg.eigh(A[1:, 1:])
    factors = (found[1:] @ axes) / (cu.least_squares(X, y)[1:] @ axes)
    claims(factor=factors, where=SYMBOLS | {r"\mu": mu})
    trace = np.trace(X @ cu.ridge(X, np.eye(len(y)), 0.3))
    claims(df_formula=trace - 1, where=SYMBOLS | {r"\mu_i": mu})  # the intercept counts for 1


def test_the_effective_degrees_of_freedom(claims, names):
    x = WAVE.grid(N)
    penalty = names["mu"][-1] * (1 / names["factors"][-1] - 1)
    df = np.trace(cu.fit_polynomial(x, np.eye(N), DEGREE, penalty).predict(x)) - 1
    assert names["factors"].sum() == pytest.approx(df)
    claims(df=df, df_rounded=df, df_penalty=penalty)


def test_the_trade_and_the_target(claims):
    explorer, noise = cu.explore.penalty_parts(), WAVE.noise**2
    penalties = np.array(explorer.specs["penalty"].values)
    bias, variance = np.transpose([exact(penalty) for penalty in penalties])
    assert np.all(np.diff(variance) < 0)
    assert np.all(np.diff(bias) > -1e-6)
    total = noise + bias + variance
    claims(plain_error=noise + sum(exact(0)), ridge_error=total.min())
    claims(degree_error=noise + min(sum(exact(0, degree)) for degree in range(DEGREE)))
    claims(last_variance=penalties[variance > bias].max(), best_penalty=penalties[total.argmin()])
    claims(first_bias=penalties[variance < bias].min())
    for penalty, expected in zip(penalties[::4], total[::4], strict=True):
        facts = explorer.set(penalty=penalty).facts
        assert [facts["total"], facts["measured"]] == pytest.approx([expected] * 2, rel=0.06)


@pytest.mark.parametrize("c", [1, 2.5, 5, 6])
def test_the_constrained_forms_have_the_penalized_solutions(claims, c):
    facts = cu.explore.disc_and_diamond().set(reach=c).facts
    angles = np.linspace(0, 2 * np.pi, 1441)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    for name, norm in [("ridge", 2), ("lasso", 1)]:
        edge = c * circle / np.linalg.norm(circle, norm, axis=1, keepdims=True)
        losses = np.mean(((y - y.mean())[:, None] - X[:, 1:3] @ edge.T) ** 2, axis=0)
        assert facts[name] == pytest.approx(edge[losses.argmin()], abs=0.03)
    claims(disc=np.linalg.norm(facts["ridge"]) ** 2, where={"w_j": facts["ridge"]})
    claims(diamond=np.linalg.norm(facts["lasso"], 1), where={"w_j": facts["lasso"]})


def test_the_diamond_is_touched_on_an_edge_and_then_a_corner():
    explorer = cu.explore.disc_and_diamond()
    assert explorer.facts["lasso"][1] == 0
    assert explorer.preset("Large c").facts["lasso"].all()
    found = [explorer.set(reach=c).facts for c in explorer.specs["reach"].values[::4]]
    assert all(facts["ridge"].all() for facts in found)
    corners = [facts["lasso"][1] == 0 for facts in found]
    assert corners == sorted(corners, reverse=True)
    penalties = [list(facts["penalties"].values()) for facts in found]
    assert np.all(np.diff(penalties, axis=0) < 0)


def search(plain, penalty, power):
    """The penalized weight of one standardized feature, found on a grid."""
    grid = np.arange(-2000, 2001) / 1000
    return grid[np.argmin((grid - plain) ** 2 + penalty * abs(grid) ** power)]


def test_one_weight(claims, key):
    explorer = cu.explore.one_weight()
    for kind, power in [("Lasso", 1), ("Ridge", 2)]:
        for plain in (-1.5, 0.4, 0.9):
            found = explorer.set(plain=plain, penalty=1, kind=kind).facts["weight"]
            assert found == pytest.approx(search(plain, 1, power))
    where = {r"\hat w": 1.2, r"\lambda": 0.6, "w": 2}
    claims(above=search(1.2, 0.6, 1), ridge_one=search(1.2, 0.6, 2), where=where)
    claims(below=search(-1.2, 0.6, 1), where=where | {r"\hat w": -1.2})
    zeroed = [plain for plain in np.arange(100) / 100 if search(plain, 0.6, 1) == 0]
    claims(threshold=max(zeroed), where=where)
    derivative = slopes(lambda v: (v[0] - 1.2) ** 2 + 0.6 * abs(v[0]), np.array([2.0]))
    claims(derivative=derivative, where=where)
    intercept, plain = cu.least_squares(X[:, :2], y)
    rise = cu.loss(X[:, :2], y, [intercept, 2]) - cu.loss(X[:, :2], y, [intercept, plain])
    claims(parabola=rise, where=where | {r"\hat w": plain})

    ridge, lasso = search(0.4, 1, 2), search(0.4, 1, 1)
    claims(quiz_plain=0.4, quiz_ridge=ridge, quiz_lasso=lasso)
    said = re.findall(r"−?\d[\d.]*", key("one weight"))
    assert said == [f"{ridge:g}", f"{lasso:g}"]


def test_the_lessons_loop_solves_the_lasso(names):
    assert names["w"] == pytest.approx(cu.lasso(X, y, names["penalty"])[1:], abs=1e-4)


def test_the_paths(claims):
    size = [0, 2, 3, 4]
    assert np.corrcoef(cars.x[:, size].T).min() > 0.8
    assert np.ptp(cu.ridge(X, y, 5)[1:][size]) < 0.15 < 6 < np.ptp(cu.ridge(X, y, 0)[1:][size])
    paths = np.array([cu.ridge(X, y, penalty)[1:] for penalty in np.logspace(-3, 2, 11)])
    assert np.all(np.diff(np.sum(paths**2, axis=1)) < 0)
    explorer = cu.explore.weight_paths().preset("Two features")
    claims(two_left=(penalty := explorer.controls["penalty"].value))
    found = cu.lasso(X, y, penalty)
    assert explorer.facts["kept"] == np.flatnonzero(found[1:]).tolist() == [0, 1]
    alone = abs(np.corrcoef(cars.x.T, y)[-1, :-1])
    assert alone.argmax() == 0
    assert alone[3] > 0.8
    order = [0, 6, 5, 4, 3, 2, 1]
    assert cu.lasso(X[:, order], y, penalty) == pytest.approx(found[order])


def test_the_elastic_net_is_sparse_and_keeps_correlated_features():
    found = ElasticNet(3.5, l1_ratio=2.5 / 3.5).fit(X[:, 1:], y).coef_  # λ₁ = 5 and λ₂ = 1
    assert found[[0, 2, 3, 4]].all()
    assert not found.all()


def test_the_map_estimates_are_the_penalized_ones(claims):
    design, targets, sigma, tau = X[::20, :3], y[::20], 3, 0.5
    where = {"n": len(targets), r"\sigma": sigma, r"\tau": tau}
    where |= {"w_j": -0.8, r"\lvert w_j \rvert": 0.8, r"\mathbf w": w[:3]}
    where["J"] = lambda v: cu.loss(design, targets, v)

    def misfit(v):  # minus the log-likelihood, without its constant
        return np.sum(
            stats.norm.logpdf(0, 0, sigma) - stats.norm.logpdf(targets, design @ v, sigma)
        )

    def matching_penalty(prior, solve):
        def surprise(v):
            return misfit(v) - prior.logpdf(v[1:], 0, tau).sum()

        start = cu.least_squares(design, targets)
        mode = optimize.minimize(surprise, start, method="Nelder-Mead").x
        scale = cu.loss(design, targets, mode) / misfit(mode)
        penalty = scale * (prior.logpdf(0, 0, tau) - prior.logpdf(1, 0, tau))
        assert solve(design, targets, penalty) == pytest.approx(mode, abs=2e-3)
        return penalty

    claims(ridge_prior=matching_penalty(stats.norm, cu.ridge), where=where)
    claims(lasso_prior=matching_penalty(stats.laplace, cu.lasso), where=where)
    gaussian, laplace = (np.diff(p.logpdf([0, -0.8], 0, tau)) for p in (stats.norm, stats.laplace))
    claims(gaussian=gaussian, gaussian_term=-gaussian, where=where)
    claims(laplace=laplace, laplace_term=-laplace, where=where)
    where[r"p(\mathbf w)"] = density = stats.norm.pdf(w[1:3], 0, tau).prod()
    claims(minus_log_likelihood=misfit(w[:3]), where=where)
    claims(minus_log_posterior=misfit(w[:3]) - np.log(density), where=where)


def test_twice_the_data_halves_the_penalty():
    def most_probable(design, targets):  # for σ = τ = 1
        return np.linalg.solve(design.T @ design + D, design.T @ targets)

    doubled = np.vstack([X, X]), np.tile(y, 2)
    assert most_probable(X, y) == pytest.approx(cu.ridge(X, y, 1 / len(y)))
    assert most_probable(*doubled) == pytest.approx(cu.ridge(*doubled, 0.5 / len(y)))


def test_smaller_units_escape_the_penalty(claims):
    km, metres = (cu.ridge(X[:, :2] * [1, unit], y, 1)[1] * unit for unit in (1, 1000))
    assert metres == pytest.approx(2 * km, rel=1e-4)
    km, metres = (cu.least_squares(X[:, :2] * [1, unit], y)[1] for unit in (1, 1000))
    claims(unit_change=km / metres)


def test_the_chosen_penalty_varies_and_usually_does_well(claims):
    claims(choice_n=(n := cu.explore.penalty_choice().facts["n"]))
    chosen, errors = [], []
    for seed in range(12):
        data = wave(n, seed)
        chosen.append(cu.cross_validate_penalty(*data, DEGREE, np.logspace(-6, 2, 17)).lowest)
        fit = cu.fit_polynomial(*data, DEGREE, chosen[-1]).predict(SPREAD)
        errors.append(cu.mse(WAVE.truth(SPREAD), fit))
    assert max(chosen) > 10 * min(chosen)
    assert np.median(errors) < WAVE.noise**2 / 2


def test_the_cubic_on_the_cars(claims, names):
    train, test, errors = names["train"], names["test"], names["search"].errors
    claims(cubic_weights=len(names["model"].weights), train_cars=len(train))
    claims(baseline=np.mean((test.y - train.y.mean()) ** 2))
    assert min(errors[0], errors[-1]) > 3 * errors.min()


@pytest.mark.parametrize("seed", range(3))
def test_ridge_rescues_the_cubic_on_any_split(seed):
    train, test = (cars.take(rows) for rows in cu.split(392, 292 / 392, seed))
    best = cu.cross_validate_penalty(train.x, train.y, 3, np.logspace(-4, 2, 13)).lowest
    plain, ridge = (cu.fit_polynomial(train.x, train.y, 3, penalty) for penalty in (0, best))
    assert cu.mse(test.y, plain.predict(test.x)) > 5 * y.var()
    assert cu.mse(test.y, ridge.predict(test.x)) < y.var() / 4


def test_the_conversion_to_scikit_learn():
    assert Ridge(len(y) * 0.3).fit(X[:, 1:], y).coef_ == pytest.approx(cu.ridge(X, y, 0.3)[1:])
    lasso = Lasso(0.3 / 2, tol=1e-10).fit(X[:, 1:], y)
    assert lasso.coef_ == pytest.approx(cu.lasso(X, y, 0.3)[1:], abs=1e-5)


@pytest.mark.parametrize("steps", [10, 100, 1000])
def test_stopping_early_is_much_like_ridge(claims, steps):
    alpha, penalty = 0.01, 1 / (2 * 0.01 * steps)
    early = cu.gradient_descent(X, y, alpha, steps, stop=None).weights[1:]
    assert np.linalg.norm(early - cu.ridge(X, y, penalty)[1:]) < 0.35 * np.linalg.norm(early)

    def factors(mu):  # on data whose least-squares slope is 1
        x = np.sqrt(mu) * np.array([-1, 1])
        data = cu.design_matrix(x), x
        run = cu.gradient_descent(*data, alpha, steps, stop=None)
        return run.weights[1], cu.ridge(*data, penalty)[1]

    where = {r"\alpha": alpha, "t": steps, r"\lambda": penalty}
    claims(early_factor=factors(0.2)[0], early_penalty=penalty, where=where | {r"\mu": 0.2})
    stopped, ridge = factors(1e-10)
    assert stopped / ridge == pytest.approx(1)
    claims(early_small=stopped, ridge_small=ridge, where=where | {r"\mu": 1e-10})


def test_double_descent_depends_on_the_features(claims, names):
    x, Y = WAVE.samples(200, N, seed=1)

    def error(fits):
        return np.mean((fits.T - WAVE.truth(SPREAD)) ** 2)

    errors = [error(legvander(SPREAD, p) @ np.linalg.pinv(legvander(x, p)) @ Y) for p in range(51)]
    peak, beyond = np.argmax(errors), 30
    claims(n=len(names["points"]), peak=peak, beyond=beyond)
    assert errors[3] < min(errors[peak:]) <= errors[50] < errors[peak] / 100
    assert error(cu.fit_polynomial(x, Y, beyond).predict(SPREAD)) > errors[peak]


# A second right answer to each exercise, written another way.


def ridge_objective(X, y, w, penalty):
    errors = [(row @ w - target) ** 2 for row, target in zip(X, y, strict=True)]
    return sum(errors) / len(errors) + sum(penalty * weight**2 for weight in w[1:])


def ridge_gradient(X, y, w, penalty):
    return [
        (ridge_objective(X, y, w + step, penalty) - ridge_objective(X, y, w - step, penalty)) / 2
        for step in np.eye(len(w))
    ]


def ridge_weights(X, y, penalty):
    extra = np.sqrt(len(y) * penalty) * np.eye(X.shape[1])[1:]
    return np.linalg.lstsq(np.vstack([X, extra]), np.append(y, np.zeros(len(extra))))[0]


def shrink_to_zero(values, threshold):
    return [v - threshold if v > threshold else min(v + threshold, 0) for v in values]


@pytest.mark.parametrize("answer", [ridge_objective, ridge_gradient, ridge_weights, shrink_to_zero])
def test_another_right_answer_passes(answer):
    cu.check(answer).require()
