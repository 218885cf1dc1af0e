"""The claims of lesson 07, each against what the code computes."""

import statistics

import numpy as np
import pytest

import course_utils as cu
from course_utils.explore import resampling as sim

from . import exercises

WAVE, cars = cu.WAVE, cu.cars()


def exact(degree, n=15, at=sim.SPREAD):
    """Bias and variance from the linear map that takes targets to predictions. No simulation."""
    x = WAVE.grid(n)
    smoother = np.vander(at, degree + 1) @ np.linalg.pinv(np.vander(x, degree + 1))
    return smoother @ WAVE.truth(x) - WAVE.truth(at), 0.09 * np.sum(smoother**2, axis=1)


def total(degree, n=15):
    bias, variance = exact(degree, n)
    return 0.09 + np.mean(bias**2 + variance)


@pytest.fixture(scope="module")
def parts():
    return cu.explore.error_parts()


@pytest.fixture(scope="module")
def names(lesson):
    return lesson.run(solved=True).names


@pytest.mark.parametrize("inputs", ["even", "random"])
def test_fitting_all_at_once_is_least_squares(inputs):
    x, y = sim.data_sets(30, 0.3, inputs)
    fits = cu.fit_polynomials(x, y, 12).predict(sim.CURVE, range(13))
    for degree, row in [(0, 0), (3, 7), (12, 499)]:
        alone = cu.fit_polynomial(x[row], y[row], degree).predict(sim.CURVE)
        assert fits[degree, row] == pytest.approx(alone, abs=1e-6)
    assert np.std(y - WAVE.truth(x)) == pytest.approx(0.3, rel=0.02)
    assert np.array_equal(x[0], x[1]) == (inputs == "even")


def test_the_setting(claims, names, parts):
    n, sets = names["Y"].shape
    claims(n=n, sets=sets, sigma=WAVE.noise, irreducible=parts.facts["parts"][0])
    claims(n=parts.reset().controls["n"].value, sets=sim.SETS, cars=len(cars))
    claims(wave=WAVE.truth(sim.CURVE), where={"x": sim.CURVE})


def test_three_people_usually_agree_on_a_wrong_line(claims):
    people = cu.explore.three_people()
    assert people.facts["cause"] == "bias"
    shown = [
        (people.preset(name).facts, people.controls["degree"].value) for name in people.presets
    ]
    assert [facts["cause"] for facts, _ in shown] == ["bias", None, "variance"]
    cubic, top = shown[1][1], shown[2][1]
    claims(cubic=cubic, top=top)
    runs = [
        [people.scene.draw(degree=p, seed=s).facts for p in (0, 1, cubic, top)] for s in range(8)
    ]
    apart, off = (np.array([[f[name] for f in run] for run in runs]) for name in ("apart", "off"))
    assert np.all(off[:, :2] > apart[:, :2])
    assert np.all(off.argmin(axis=1) == 2)
    assert np.all(apart.argmax(axis=1) == 3)


def test_the_histograms(claims, names):
    claims(crossings=np.count_nonzero(np.diff(np.sign(exact(1)[0]))))
    explorer = cu.explore.prediction_spread()
    start, x0 = explorer.facts, explorer.controls["x0"].value
    claims(chosen_x=x0)
    claims(chosen_x=names["chosen_x"])
    assert start["bias"] == pytest.approx(exact(1, at=np.array([x0]))[0][0], abs=0.02)
    assert start["bias"] < -5 * start["variance"] ** 0.5
    line, middle, edge = (explorer.preset(name).facts for name in explorer.presets)
    claims(flexible=explorer.controls["degree"].value)
    assert abs(line["bias"]) < 0.02
    assert edge["variance"] > 10 * middle["variance"]
    assert all(facts["bias"] ** 2 < 0.02 * facts["variance"] for facts in (middle, edge))
    assert explorer.handles[0].sliders == ["x0"]


def test_the_definitions_and_the_decomposition(claims):
    """Every fit meets both values of the new noise, so the means are exact expectations."""
    x, Y = WAVE.samples(40, 15)
    fits, true = np.repeat(cu.fit_polynomial(x, Y, 1).predict(0.45), 2), WAVE.truth(0.45)
    noise = np.tile([-0.3, 0.3], 40)
    mean, variance, y = statistics.fmean(fits), statistics.pvariance(fits), true + noise
    where = {r"\mathbb E": np.mean, r"\mathbb E_D": np.mean, r"\sigma": 0.3, "y": y}
    where |= {r"\hat f(x)": fits, r"\bar f(x)": mean, "f^*(x)": true}
    where |= {r"\mathrm{Bias}(x)": mean - true, r"\mathrm{Var}(x)": variance}
    where |= {r"\varepsilon": noise, "c": true - mean, "v": mean - fits}
    where |= {r"\hat w": fits, "w^*": true, r"\mathrm{Var}": np.var}
    claims(mean_fit=mean, bias=np.mean(fits - true), variance=variance, where=where)
    claims(residual=y - fits, decomposition=cu.mse(y, fits), where=where)
    claims(estimator=np.mean((fits - true) ** 2), where=where)


def test_what_data_and_noise_change(claims):
    fits = cu.explore.many_fits()
    start, noisy = fits.facts, fits.set(noise=0.6).facts
    assert start["mostly"] == "bias"
    assert noisy["bias2"] == pytest.approx(start["bias2"], abs=0.004)
    claims(doubled=noisy["variance"] / start["variance"])
    cubic, flexible, fed, line = (fits.preset(name).facts for name in fits.presets)
    claims(more_data=fits.controls["n"].value / fits.reset().controls["n"].value)
    claims(flexible=fits.preset("Degree 11").controls["degree"].value)
    assert [each["mostly"] for each in (cubic, flexible, line)] == ["noise", "variance", "bias"]
    assert line["bias2"] == pytest.approx(start["bias2"], rel=0.1)
    assert flexible["variance"] > 4 * fed["variance"]
    assert (flexible["off_chart"], line["off_chart"]) == ("variance", "bias²")
    assert all(abs(sim.SPREAD[exact(p)[1].argmax()]) > 0.85 for p in range(1, 13))
    assert total(1, 1500) - 0.09 == pytest.approx(start["bias2"], rel=0.1)


@pytest.mark.parametrize("degree", [5, 9])
def test_each_weight_adds_the_same_variance(claims, degree):
    x, Y = WAVE.samples(4000, 15)
    variance, lower = (exact(p, at=x)[1] for p in (degree, degree - 1))
    where = {r"\sigma": 0.3, "n": 15, "q": degree + 1}
    claims(mean_variance=variance.mean(), total_variance=variance.sum(), where=where)
    claims(per_weight=variance.mean() - lower.mean(), where=where)
    noise = 0.3 * np.eye(15)  # the noise of each example in turn; their variances add
    training = np.sum((noise - cu.fit_polynomial(x, noise, degree).predict(x)) ** 2) / 15
    claims(expected_training=training, where=where)
    fits = cu.fit_polynomial(x, Y, degree).predict(x)
    assert fits.var(axis=1).mean() == pytest.approx(variance.mean(), rel=0.03)
    assert np.mean((fits - Y) ** 2) == pytest.approx(training, rel=0.03)


@pytest.mark.parametrize("seed", range(3))
def test_bars_and_triangles_both_match_the_exact_error(parts, seed):
    for degree in (0, 1, 3, 7, 12):
        facts = parts.reset().set(degree=degree, seed=seed).facts
        both = [facts["parts"].sum(), facts["measured"]]
        assert both == pytest.approx([total(degree)] * 2, rel=0.04 + degree / 120)
        assert parts.handles[0].y(**parts.values_at(parts.indices)) == min(facts["measured"], 0.7)


def test_the_trade_off(claims, parts):
    errors, bias2 = zip(*[(total(p), np.mean(exact(p)[0] ** 2)) for p in range(13)], strict=True)
    best = np.argmin(errors)
    less_biased = next(p for p in range(13) if bias2[p] < bias2[best] / 50)
    claims(best=best, lowest=errors[best], less_biased=less_biased)
    assert parts.preset("Best").controls["degree"].value == best
    assert exact(2)[0] == pytest.approx(exact(1)[0])
    assert errors[2] > errors[1]


def test_the_target(claims, parts):
    target, impossible = 0.11, 0.08
    winners = {n: [p for p in range(13) if total(p, n) < target] for n in parts.specs["n"].values}
    n = min(n for n in winners if winners[n])
    *safe, borderline = winners[n]
    claims(target=target, impossible=impossible, enough=n, borderline=borderline)
    claims(winners_from=safe[0], winners_to=safe[-1])
    assert total(borderline, n) > 0.98 * target
    assert impossible < WAVE.noise**2


def test_random_inputs_make_the_estimates_wild(claims, parts):
    runs = [parts.set(n=60, seed=s).preset("Random inputs").facts for s in range(4)]
    claims(wild=parts.controls["degree"].value, others=parts.controls["n"].value - 1)
    variances = [facts["parts"][2] for facts in runs]
    assert min(variances) > 1000
    assert max(variances) > 5 * min(variances)
    assert 1 < parts.set(degree=1).facts["parts"][2] / exact(1)[1].mean() < 10


def test_crowded_inputs_cost_more_than_they_are_rare(claims):
    def fits(h):
        return cu.fit_polynomial(np.linspace(0, h, 15), np.eye(15), 9)

    def variance(h):
        return np.sum(fits(h).predict(1.0) ** 2)

    def top_weight(h):
        return np.linalg.norm(np.polyfit(np.linspace(0, h, 15), np.eye(15), 9)[0])

    def chance(h):
        return 15 * h**14 - 14 * h**15  # that 15 uniform inputs span less than h of their range

    def as_power(f):
        """The power of h that f follows for small h, at h = 2."""
        return 2.0 ** round(np.log2(f(0.002) / f(0.001)))

    spans = np.ptp(np.random.default_rng(0).random((50_000, 15)), axis=1)
    assert np.mean(spans < 0.8) == pytest.approx(chance(0.8), rel=0.05)
    claims(chance=as_power(chance), top_weight=as_power(top_weight), where={"h": 2})
    product = as_power(lambda h: chance(h) * variance(h))
    claims(cost=as_power(variance), product=product, where={"h": 2})


@pytest.mark.parametrize("seed", range(3))
def test_the_trade_off_on_the_cars(claims, names, seed):
    shape = names["small_sets"].shape
    rows = np.random.default_rng(seed).integers(len(cars), size=shape)
    tables = cu.fit_polynomials(cars.x[rows], cars.y[rows], 3).predict(cars.x, range(4))
    shared = np.mean((cars.y - tables.mean(axis=1)) ** 2, axis=1)
    errors = np.mean((cars.y - tables) ** 2, axis=(1, 2))
    assert errors == pytest.approx(shared + tables.var(axis=1).mean(axis=1))
    claims(small_n=shape[1], cars_best=errors.argmin())
    assert shared[0] > shared[1] > 1.2 * shared[2]
    assert abs(shared[3] - shared[2]) < 0.1 * (errors[3] - errors[2])


def test_the_students_function_draws_the_bars(parts):
    task = exercises.three_parts
    assert cu.explore.error_parts(task.answer).caption == parts.reset().caption
    buggy = cu.explore.error_parts(task.buggy)
    assert buggy.facts["disagree"]
    assert buggy.facts["parts"][1] < 0.0005
    assert "returns nothing yet" in cu.explore.error_parts(lambda *_: ...).caption


def test_the_bootstrap_on_the_cars(claims, names):
    rows = np.random.default_rng(0).integers(len(cars), size=(2000, len(cars)))
    claims(distinct=100 * np.mean([len(np.unique(each)) for each in rows]) / len(cars))
    claims(boot_n=len(names["only"]))
    fits = cu.explore.bootstrap_fits()
    X = cu.design_matrix(cars.x)
    line = cu.least_squares(X, cars.y)
    influence = [1, 230] @ np.linalg.pinv(X) * (cars.y - X @ line)  # the sandwich formula
    rare = fits.preset("Line").facts["rare"]
    assert rare == pytest.approx(np.linalg.norm(influence), rel=0.2)
    assert np.all((cars.y - X @ line)[cars.x > 200] > 2 * rare)
    assert fits.preset("Degree 10").facts["rare"] > 2 * rare


@pytest.mark.parametrize("seed", range(4))
def test_the_bootstrap_finds_the_spread_and_misses_the_bias(seed):
    def predictions(x, y):
        return cu.fit_polynomials(x, y, 1).predict(0.45)

    x, y = sim.data_sets(200, 0.3, "random", seed)
    rows = np.random.default_rng(seed).integers(200, size=(200, 200))
    new, boot = predictions(x, y), predictions(x[0, rows], y[0, rows])
    assert boot.std() == pytest.approx(new.std(), rel=0.25)
    assert abs(boot.mean() - new[0, 0]) < 0.02 < 0.5 < abs(new.mean() - WAVE.truth(0.45))


def test_quiz_on_adding_the_parts(key, claims):
    true, sigma, mean, sd = 5, 1, 3, 3
    rng = np.random.default_rng(0)
    targets, predictions = rng.normal(true, sigma, 100_000), rng.normal(mean, sd, 100_000)
    error, reducible = cu.mse(targets, predictions), np.mean((predictions - true) ** 2)
    assert float(key("adding the parts")) == round(error)
    claims(quiz_true=true, quiz_sigma=sigma, quiz_mean=mean, quiz_sd=sd, quiz_error=error)
    claims(quiz_noise=targets.var(), quiz_variance=predictions.var(), quiz_reducible=reducible)
    sizes = sigma + abs(mean - true) + sd
    claims(quiz_bias2=(mean - true) ** 2, quiz_unsquared=sizes, quiz_squared_sum=sizes**2)


def test_quiz_on_two_estimators(key, claims):
    rng = np.random.default_rng(0)
    a, b = rng.normal(0, 2, 100_000), rng.normal(1, 2**0.5, 100_000)  # both estimate 0
    claims(quiz_a=a.var(), quiz_b=b.var(), quiz_b_bias=b.mean(), quiz_b_error=np.mean(b**2))
    assert key("two estimators")[0] == ("A" if np.mean(a**2) < np.mean(b**2) else "B")


def test_a_cubic_usually_beats_degree_twelve():
    x, Y = WAVE.samples(300, 15)
    misses = [
        cu.fit_polynomial(x, Y, p).predict(sim.SPREAD).T - WAVE.truth(sim.SPREAD) for p in (3, 12)
    ]
    assert np.mean(np.mean(misses[0] ** 2, axis=1) < np.mean(misses[1] ** 2, axis=1)) > 0.9


# A second right answer to each exercise, written another way.


def predictions_by_set(x, Y, degree, x_new):
    return (np.vander(x_new, degree + 1) @ np.polyfit(x, Y, degree)).T


def squared_bias(predictions, truth):
    return [(t - statistics.fmean(c)) ** 2 for c, t in zip(predictions.T, truth, strict=True)]


def fit_variance(predictions):
    return [statistics.pvariance(column.tolist()) for column in predictions.T]


def three_parts(predictions, truth, sigma):
    variance = np.mean(fit_variance(predictions))
    return [sigma * sigma, np.mean((predictions - truth) ** 2) - variance, variance]


@pytest.mark.parametrize("answer", [predictions_by_set, squared_bias, fit_variance, three_parts])
def test_another_right_answer_passes(answer):
    cu.check(answer).require()


def test_fitting_every_data_set_at_once_passes():
    def predictions_by_set(x, Y, degree, x_new):
        return cu.fit_polynomial(x, Y, degree).predict(x_new).T

    cu.check(predictions_by_set).require()
