"""The problems' keys by another route, and the derivations' algebra."""

import numpy as np
import pytest
import sympy as sp
from scipy import optimize, stats

import course_utils as cu

from . import practice


def test_empirical_error(draws):
    for given, (first, J) in draws(practice.empirical_error):
        predictions = np.polyval([given.w1, given.w0], given.xs)
        assert predictions[0] + first == given.ys[0]
        assert pytest.approx(cu.mse(given.ys, predictions)) == J
        assert first != 0


def test_log_likelihood(draws):
    rows = [(g.rs, [g.sigma], total) for g, (total,) in draws(practice.log_likelihood)]
    residuals, sigma, totals = map(np.array, zip(*rows, strict=True))
    assert totals == pytest.approx(stats.norm.logpdf(residuals, scale=sigma).sum(axis=1))
    assert np.all(residuals != 0) and np.all(sigma != 1)


def test_noise_estimate(draws):
    for given, (sigma,) in draws(practice.noise_estimate):
        near = sigma * np.array([1, 0.999, 1.001])
        assert np.argmax(near**-given.n * np.exp(-given.rss / (2 * near**2))) == 0
        assert given.n > given.d + 1


def test_best_prediction(draws):
    grid = np.linspace(0, 10, 201)
    for given, answers in draws(practice.best_prediction):
        twenty = np.repeat(given.values, np.rint(20 * given.chances).astype(int))
        losses = np.mean((twenty - grid[:, None]) ** 2, axis=1)
        assert answers == pytest.approx([grid[losses.argmin()], losses.min()])
        assert len(twenty) == 20 and answers[0] not in twenty


def test_laplace_noise(claims):
    b, *sizes = sp.symbols("b a1:4", positive=True)
    mean = sum(sizes) / 3
    log = sp.expand_log(sp.log(sp.prod(sp.exp(-a / b) / (2 * b) for a in sizes)))
    assert sp.simplify(log - (-3 * sp.log(2 * b) - 3 * mean / b)) == 0
    assert sp.simplify(log.diff(b) - 3 * (mean - b) / b**2) == 0

    r = np.array([0.5, -2, 1.1])
    at, densities = (
        dict(zip([b, *sizes], [0.7, *abs(r)], strict=True)),
        stats.laplace.pdf(r, 0, 0.7),
    )
    claims(
        laplace_density=densities,
        laplace_likelihood=densities.prod(),
        laplace_log=np.log(densities).sum(),
        laplace_derivative=float(log.diff(b).subs(at)),
        laplace_scale=stats.laplace.fit(r, floc=0)[1],
        where={"b": 0.7, "n": 3, "r_i": r, r"\varepsilon": r}
        | dict.fromkeys([r"M(\mathbf w)", "M_0"], abs(r).mean()),
    )


def test_a_line_through_the_origin(claims):
    w, true = sp.symbols("w true")
    x, noise = sp.Matrix(sp.symbols("x1:4")), sp.Matrix(sp.symbols("e1:4"))
    r = true * x + noise - w * x
    derivative = (r.dot(r) / 3).diff(w)
    (best,) = sp.solve(derivative, w)
    assert sp.cancel(best - true - x.dot(noise) / x.dot(x)) == 0
    gain = sum(best.diff(e) ** 2 for e in noise)  # the variance, for noise of variance 1
    assert sp.cancel(gain - 1 / x.dot(x)) == 0

    xs, es = np.array([1, -2, 4]), np.array([0.3, 0.5, -0.9])
    at, ys = dict(zip([*x, *noise, true, w], [*xs, *es, 1.5, 0.2], strict=True)), 1.5 * xs + es
    claims(
        origin_slope=optimize.lsq_linear(xs[:, None], ys).x[0],
        origin_derivative=float(derivative.subs(at)),
        origin_mean=float(best.subs(dict.fromkeys(noise, 0)).subs(at)),
        origin_variance=9 * float(gain.subs(at)),
        where={"x_i": xs, "y_i": ys, r"\varepsilon_i": es}
        | {"w^*": 1.5, "w": 0.2, "n": 3, r"\sigma": 3},
    )
